//! Running a plan, and knowing when to make another.

mod adoption;
mod rank;

use core::task::{Poll, ready};

use budget_core::Budget;
use heapless::{Deque, Vec};

use self::adoption::{Adoption, Phase};
use self::rank::{Contest, Rank};
use super::agenda::ROOT;
use super::answer::PlanError;
use super::define::{Attempt, Cursor, Definition, Domain, Moment};
use super::planner::Planner;
use crate::actor::{Actor, Status};

/// What starting the planner costs on a Cortex-M0+.
const START_CREDITS: u32 = 600;
const BYTE_CREDITS: u32 = 4;

/// What an [`Executor`] did in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress {
    /// Nothing: it needs to [`think`](Executor::think) first.
    Thinking,
    /// It ticked an action, and the plan goes on.
    Acting,
    /// The plan has been carried out. The next `think` makes another.
    Done,
    /// An action failed, or a condition did not hold. The next `think` makes another plan.
    Broken,
    /// Nothing: planning failed, and is not tried again until the state changes.
    Stuck(PlanError),
}

/// For a plan that is a leaf of a [tree](mod@crate::tree). It fails only if there is no plan.
impl From<Progress> for Status {
    #[inline]
    fn from(outcome: Progress) -> Self {
        match outcome {
            Progress::Thinking | Progress::Acting | Progress::Broken => Self::Running,
            Progress::Done => Self::Success,
            Progress::Stuck(_) => Self::Failure,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Step<T> {
    task: T,
    is_later: bool,
    rank: Rank,
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Control {
    phase: Phase,
    /// The planner is decomposing the first step, which was left for later.
    is_detailing: bool,
    /// The first step has been started.
    is_running: bool,
    /// What was last planned from still counts.
    is_current: bool,
    /// The plan is for a task that is no longer wanted.
    is_outdated: bool,
    /// The plan is empty, which `tick` has yet to report.
    is_done: bool,
    is_stuck: bool,
    /// A task left for later had no plan, so none is left for later until the next plan ends.
    details_all: bool,
    failure: PlanError,
    /// The planner's, when it was last found busy.
    pulse: u8,
    /// The planner's, when it was started for this executor.
    ticket: u16,
    contest: Contest,
    adoption: Adoption,
    /// The rank of the step that is being decomposed.
    inherited: Rank,
}

/// One agent's plan, of up to `STEPS` actions: it runs them, and replans when the plan ends or breaks
/// or the state changes. Each step takes a `T` and 13 bytes; the rest, an `S`, two `T`s and about 60.
///
/// A running plan carries on while a new one is made, and gives way only to one of higher priority.
/// That is one which, on the way down from the top task to the running action, takes an earlier method
/// of some task. The top six levels count, and a task that recurs counts as its latest lap. If the new
/// plan begins with the running action, that carries on.
///
/// ```
/// use plan_core::htn::{Defined, Definition, Domain, Executor, Progress, Planner};
/// use plan_core::{Actor, Budget, Status};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Task { Live, Flee, Doze }
///
/// struct Rabbit;
///
/// impl Domain for Rabbit {
///     type State = bool; // Whether it sees a fox.
///     type Task = Task;
///
///     fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
///         match task {
///             Task::Live => it
///                 .method("danger", |&fox| fox.then_some([Task::Flee]))
///                 .method("peace", |_| Some([Task::Doze]))
///                 .done(),
///             Task::Flee | Task::Doze => it.action().done(),
///         }
///     }
/// }
///
/// struct Body { woken: bool }
///
/// impl Actor<Task> for Body {
///     fn tick(&mut self, _: Task) -> Status { Status::Running }
///     fn abort(&mut self, task: Task) { self.woken = task == Task::Doze }
/// }
///
/// let mut planner = Planner::<bool, Task, 8, 2>::new(); // One for the whole warren.
/// let (mut executor, mut body) = (Executor::<bool, Task, 4>::new(), Body { woken: false });
/// for mut fox in [false, false, true] {
///     // Once a frame:
///     let _ = executor.think(&mut planner, &Rabbit, &fox, Task::Live, &mut Budget::new(5_000));
///     assert_eq!(executor.tick(&Rabbit, &mut fox, &mut body), Progress::Acting);
/// }
/// assert!(body.woken && executor.running() == Some(Task::Flee));
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Executor<S, T, const STEPS: usize> {
    control: Control,
    /// An action that has lost its place, and has yet to be told.
    interrupted: Vec<T, 1, u8>,
    /// What was last planned, and from where.
    asked: Vec<(T, S), 1, u8>,
    steps: Deque<Step<T>, STEPS>,
}

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Executor<S, T, STEPS> {
    /// What a [`tick`](Self::tick) and a [`think`](Self::think) with nothing to do cost together, apart
    /// from the game's own code. Neither charges for it.
    pub const FRAME_CREDITS: u32 = 900 + BYTE_CREDITS * size_of::<S>() as u32;

    /// An executor with no plan. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let control = Control {
            phase: Phase::Idle,
            is_detailing: false,
            is_running: false,
            is_current: false,
            is_outdated: false,
            is_done: false,
            is_stuck: false,
            details_all: false,
            pulse: 0,
            failure: PlanError::NoPlan,
            ticket: 0,
            contest: Contest::NEW,
            adoption: Adoption::NONE,
            inherited: Rank::EMPTY,
        };
        Self { control, interrupted: Vec::new(), asked: Vec::new(), steps: Deque::new() }
    }

    /// Plans `task` from `state` if there is a reason to, while `budget` lasts. It is ready when one
    /// plan has been made and weighed, or none is needed. A failure is returned once.
    ///
    /// Agents can share a planner, and all call this in every frame: while one is planning, the others
    /// wait. One that stops calling loses its turn, and begins again when it comes back.
    ///
    /// A plan is made from the state as it was when planning began; if that has changed by the end,
    /// another follows. A different `task` replaces the running plan, whatever their priorities.
    pub fn think<D, const TASKS: usize, const CHOICES: usize>(
        &mut self,
        planner: &mut Planner<S, T, TASKS, CHOICES>,
        domain: &D,
        state: &S,
        task: T,
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>>
    where
        D: Domain<State = S, Task = T> + ?Sized,
    {
        let is_same_task = self.asked.first().is_some_and(|(asked, _)| *asked == task);
        let is_overtaken = planner.ticket() != self.control.ticket;
        if self.control.phase != Phase::Idle && (is_overtaken || !is_same_task) {
            self.interrupt();
        }
        if self.control.phase == Phase::Idle {
            let later = self.steps.front().filter(|step| step.is_later);
            let later = later.filter(|_| is_same_task && !self.control.is_outdated);
            if later.is_none() && is_same_task && self.has_planned_from(state) {
                return Poll::Ready(Ok(()));
            }
            let last_seen = core::mem::replace(&mut self.control.pulse, planner.pulse());
            let is_taken = is_overtaken && planner.pulse() & 1 != 0 && planner.pulse() != last_seen;
            if is_taken || !budget.spend(START_CREDITS + 2 * BYTE_CREDITS * size_of::<S>() as u32) {
                return Poll::Pending;
            }
            planner.start(state.clone(), later.map_or(task, |step| step.task));
            let control = &mut self.control;
            control.details_all &= is_same_task;
            planner.set_eager(control.details_all);
            (control.phase, control.ticket) = (Phase::Planning, planner.ticket());
            (control.is_detailing, control.is_stuck) = (later.is_some(), false);
            control.contest = Contest::NEW;
            if later.is_none() {
                control.is_outdated |= !is_same_task;
                control.is_current = true;
                self.asked.clear();
                let _ = self.asked.push((task, state.clone()));
            }
        }
        planner.set_busy(true);
        let planned = ready!(planner.step(domain, budget));
        let adopt = |plan: super::Planned| {
            self.adopt(&planner.slots, planner.first_action(), plan.length as u16, budget)
        };
        let answer = ready!(planned.map_or_else(|why| Poll::Ready(Err(why)), adopt));
        planner.set_busy(false);
        self.control.phase = Phase::Idle;
        if let Err(why) = answer {
            self.fail(why);
        }
        Poll::Ready(answer)
    }

    /// Runs one frame of the plan: at most one action gets a tick. When it succeeds, what it
    /// [`does`](super::Effects::does) is done to `state`, and that alone is no reason to replan.
    pub fn tick<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        state: &mut S,
        actor: &mut impl Actor<T>,
    ) -> Progress {
        self.tell_ousted(actor);
        let control = &mut self.control;
        let is_ready = control.is_running || !control.phase.is_adopting();
        let step = self.steps.front().filter(|step| is_ready && !step.is_later);
        let Some(&Step { task, .. }) = step else {
            return match core::mem::take(&mut control.is_done) {
                true => self.end(Progress::Done),
                false if control.is_stuck => Progress::Stuck(control.failure),
                false => Progress::Thinking,
            };
        };
        let moment = if control.is_running { Moment::Running } else { Moment::Starting };
        if !consult(domain, state, task, moment) {
            self.abort(actor);
            return Progress::Broken;
        }
        if !core::mem::replace(&mut control.is_running, true) {
            actor.start(task);
        }
        let status = actor.tick(task);
        control.is_running = status == Status::Running;
        match status {
            Status::Running => Progress::Acting,
            Status::Failure => self.end(Progress::Broken),
            Status::Success => {
                let is_foreseen = self.control.phase == Phase::Idle && self.has_planned_from(state);
                consult(domain, state, task, Moment::Succeeding);
                if is_foreseen && let Some((_, from)) = self.asked.first_mut() {
                    from.clone_from(state);
                }
                self.steps.pop_front();
                self.control.contest = Contest::NEW;
                let is_done = self.steps.is_empty() && !self.control.phase.is_adopting();
                if is_done { self.end(Progress::Done) } else { Progress::Acting }
            }
        }
    }

    /// Drops the plan, and aborts its running action.
    pub fn abort(&mut self, actor: &mut impl Actor<T>) {
        self.end(Progress::Broken);
        self.tell_ousted(actor);
    }

    /// Makes the next `think` plan again although the state is the same: the domain has changed.
    pub const fn reconsider(&mut self) {
        self.control.is_current = false;
    }

    /// The action that has started and not yet ended.
    pub fn running(&self) -> Option<T> {
        self.steps.front().filter(|_| self.control.is_running).map(|step| step.task)
    }

    /// What is left of the plan, with the running action.
    pub fn plan(&self) -> impl Iterator<Item = T> + use<'_, S, T, STEPS> {
        let is_whole = !self.control.phase.is_adopting();
        self.steps.iter().filter(move |_| is_whole).map(|step| step.task)
    }

    fn has_planned_from(&self, state: &S) -> bool {
        self.control.is_current && self.asked.first().is_some_and(|(_, from)| from == state)
    }

    /// Whatever was being planned began before the end, and would do the same things again.
    fn end(&mut self, outcome: Progress) -> Progress {
        self.drop_plan();
        let control = &mut self.control;
        (control.phase, control.is_current) = (Phase::Idle, false);
        (control.is_stuck, control.details_all) = (false, false);
        outcome
    }

    /// A plan that cannot be bettered goes on, but not one that cannot be finished.
    fn fail(&mut self, why: PlanError) {
        if self.control.is_detailing || self.control.is_outdated {
            self.drop_plan();
        }
        let control = &mut self.control;
        if control.is_detailing {
            (control.is_current, control.details_all) = (false, true);
        } else if self.steps.is_empty() {
            (control.is_stuck, control.details_all, control.failure) = (true, false, why);
        }
    }

    fn interrupt(&mut self) {
        if self.control.phase.is_adopting() {
            self.drop_plan();
        }
        (self.control.phase, self.control.is_current) = (Phase::Idle, false);
    }

    fn drop_plan(&mut self) {
        if let Some(task) = self.running() {
            // There is room, since each tick tells the last one before it starts another.
            let _ = self.interrupted.push(task);
        }
        self.steps.clear();
        let control = &mut self.control;
        (control.is_running, control.is_outdated, control.is_done) = (false, false, false);
    }

    fn tell_ousted(&mut self, actor: &mut impl Actor<T>) {
        if let Some(task) = self.interrupted.pop() {
            actor.abort(task);
        }
    }
}

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Default
    for Executor<S, T, STEPS>
{
    fn default() -> Self {
        Self::new()
    }
}

/// Runs the parts of an action's definition that belong to this moment. Returns whether its
/// conditions hold.
#[inline(never)]
fn consult<D: Domain + ?Sized>(
    domain: &D,
    state: &mut D::State,
    task: D::Task,
    moment: Moment,
) -> bool {
    let definition = Definition {
        domain,
        state,
        slots: &mut Vec::<_, 0>::new(),
        task,
        at: ROOT,
        cursor: &mut { Cursor::FIRST },
        seed: &0,
        moment,
        is_barred: true,
        is_eager: false,
        is_sequential: true,
        is_shuffled: false,
    };
    domain.define(task, definition).attempt == Attempt::Acted
}
