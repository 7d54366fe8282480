//! Depth-first decomposition on an explicit stack.
//!
//! The top branch is the plan being made, and each one below is a choice to go back to. A piece of
//! work tries one method or one action.

use core::fmt;
use core::task::Poll;

use budget_core::Budget;
use heapless::{Vec, VecView};

use super::agenda::{self, END, Slot};
use super::domain::{Attempt, Defined, Definition, Domain};

/// What the planner's own work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ATTEMPT: u32 = 260;
    pub(super) const SUBTASK: u32 = 60;
    pub(super) const BRANCH: u32 = 100;
    pub(super) const BYTE_COPIED: u32 = 2;
}

/// A plan was made. Read it with [`Planner::actions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Planned {
    /// The number of actions.
    pub actions: u32,
    /// Whether the planner was stopped first. The actions can be done, but may lead nowhere.
    pub is_partial: bool,
    /// Whether some choice was passed over for lack of memory. The plan is sound, but a larger
    /// planner may find one by an earlier method.
    pub hit_limit: bool,
}

/// Why there is no plan. After any of these the planner can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// Every choice was tried.
    NoPlan,
    /// Some decomposition had more than `TASKS` tasks. There may be a plan.
    TooManyTasks,
    /// Some decomposition had more open choices than `CHOICES` allows. There may be a plan.
    TooManyChoices,
    /// `step` was called before `start`.
    NotStarted,
}

impl PlanError {
    /// Whether a planner with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::TooManyTasks | Self::TooManyChoices)
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPlan => "there is no plan",
            Self::TooManyTasks => "the planner ran out of tasks; raise TASKS, or end a recursion",
            Self::TooManyChoices => "the planner ran out of choices; raise CHOICES",
            Self::NotStarted => "the planner has not been started",
        })
    }
}

impl core::error::Error for PlanError {}

/// A plan in the making.
#[derive(Clone, Debug)]
#[repr(align(4))]
struct Branch<S> {
    state: S,
    /// How many alternatives of the agenda's first task have been tried.
    tried: u32,
    agenda: u16,
    slots_used: u16,
    actions: u16,
    last_action: u16,
}

/// What outlives a branch.
#[derive(Clone, Debug)]
struct Progress {
    first_action: u16,
    is_started: bool,
    is_stopped: bool,
    ran_out_of_tasks: bool,
    ran_out_of_choices: bool,
}

impl Progress {
    const IDLE: Self = Self {
        first_action: 0,
        is_started: false,
        is_stopped: false,
        ran_out_of_tasks: false,
        ran_out_of_choices: false,
    };

    const fn failure(&self) -> PlanError {
        match self {
            Self { is_started: false, .. } => PlanError::NotStarted,
            Self { ran_out_of_tasks: true, .. } => PlanError::TooManyTasks,
            Self { ran_out_of_choices: true, .. } => PlanError::TooManyChoices,
            _ => PlanError::NoPlan,
        }
    }
}

/// Plans for any [`Domain`] with state `S` and tasks `T`, a little each frame.
///
/// `TASKS` bounds the tasks in a decomposition, compound ones included; each takes a `T` and 4
/// bytes. `CHOICES` is one more than the choices that can be open at once; each takes an `S` and
/// 12 bytes. A decomposition that outgrows either is passed over and the fact is reported, so even
/// endless recursion ends.
///
/// The state is copied at `start`. If the domain changes in mid-plan, planning still ends, and
/// each condition held when it was tested.
#[derive(Clone, Debug)]
pub struct Planner<S, T, const TASKS: usize, const CHOICES: usize> {
    progress: Progress,
    slots: Vec<Slot<T>, TASKS>,
    branches: Vec<Branch<S>, CHOICES>,
}

impl<S: Clone, T: Copy, const TASKS: usize, const CHOICES: usize> Planner<S, T, TASKS, CHOICES> {
    /// An idle planner. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(TASKS >= 1 && TASKS <= END as usize, "TASKS must be from 1 to 65,535") };
        const { assert!(CHOICES >= 1, "CHOICES must be at least 1") };
        Self { progress: Progress::IDLE, slots: Vec::new(), branches: Vec::new() }
    }

    /// Begins to plan `task` from `state`, dropping any other plan.
    #[inline]
    pub fn start(&mut self, state: S, task: T) {
        self.progress = Progress { is_started: true, ..Progress::IDLE };
        self.slots.clear();
        self.branches.clear();
        // `new` made sure of room for one of each.
        let agenda = agenda::prepend(&mut self.slots, [task], END).unwrap_or(END);
        let root = Branch { state, tried: 0, agenda, slots_used: 1, actions: 0, last_action: END };
        let _ = self.branches.push(root);
    }

    /// Plans while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        budget: &mut Budget,
    ) -> Poll<Result<Planned, PlanError>> {
        step(domain, &mut self.progress, &mut self.slots, &mut self.branches, budget)
    }

    /// Plans to the end in one call.
    #[inline]
    pub fn find<D: Domain<State = S, Task = T> + ?Sized>(
        &mut self,
        domain: &D,
        state: S,
        task: T,
    ) -> Result<Planned, PlanError> {
        self.start(state, task);
        budget_core::finish(|budget| self.step(domain, budget))
    }

    /// Settles for the actions chosen so far: the next step delivers them, marked
    /// [partial](Planned::is_partial).
    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }

    /// The plan's actions in order. While planning, those chosen so far.
    pub fn actions(&self) -> impl Iterator<Item = T> + Clone + use<'_, S, T, TASKS, CHOICES> {
        let slot = |index: u16| self.slots.get(usize::from(index));
        core::iter::successors(slot(self.progress.first_action), move |last| slot(last.next_action))
            .take(self.branches.last().map_or(0, |branch| branch.actions.into()))
            .map(|slot| slot.task)
    }

    /// The state after those actions. `None` if there is no plan.
    pub fn state(&self) -> Option<&S> {
        self.branches.last().map(|branch| &branch.state)
    }
}

impl<S: Clone, T: Copy, const TASKS: usize, const CHOICES: usize> Default
    for Planner<S, T, TASKS, CHOICES>
{
    fn default() -> Self {
        Self::new()
    }
}

fn step<D: Domain + ?Sized>(
    domain: &D,
    progress: &mut Progress,
    slots: &mut VecView<Slot<D::Task>>,
    branches: &mut VecView<Branch<D::State>>,
    budget: &mut Budget,
) -> Poll<Result<Planned, PlanError>> {
    loop {
        let has_room_to_choose = !branches.is_full();
        let Some(branch) = branches.last_mut() else { return Poll::Ready(Err(progress.failure())) };
        let first = slots.get(usize::from(branch.agenda)).filter(|_| !progress.is_stopped);
        let Some(&Slot { task, next: rest, .. }) = first else {
            return Poll::Ready(Ok(Planned {
                actions: branch.actions.into(),
                is_partial: branch.agenda != END,
                hit_limit: progress.failure().is_out_of_memory(),
            }));
        };
        if !budget.spend(credits::ATTEMPT.saturating_add(domain.credits(task))) {
            return Poll::Pending;
        }
        slots.truncate(branch.slots_used.into());
        let definition = Definition { state: &mut branch.state, slots, rest, tried: branch.tried };
        let Defined { attempt, has_more } = domain.define(task, definition);
        branch.tried = branch.tried.saturating_add(1);
        let slots_used = slots.len() as u16;
        let subtasks = u32::from(slots_used - branch.slots_used);
        budget.charge(subtasks * credits::SUBTASK);
        match attempt {
            Attempt::Acted => {
                match slots.get_mut(usize::from(branch.last_action)) {
                    Some(last) => last.next_action = branch.agenda,
                    None => progress.first_action = branch.agenda,
                }
                (branch.last_action, branch.agenda, branch.tried) = (branch.agenda, rest, 0);
                branch.actions += 1;
            }
            Attempt::Decomposed { agenda } if has_more && has_room_to_choose => {
                budget
                    .charge(credits::BRANCH + credits::BYTE_COPIED * size_of::<D::State>() as u32);
                let chosen = Branch { agenda, slots_used, tried: 0, ..branch.clone() };
                let _ = branches.push(chosen);
            }
            Attempt::Decomposed { agenda } => {
                progress.ran_out_of_choices |= has_more;
                (branch.agenda, branch.slots_used, branch.tried) = (agenda, slots_used, 0);
            }
            Attempt::Refused | Attempt::OutOfSlots => {
                progress.ran_out_of_tasks |= matches!(attempt, Attempt::OutOfSlots);
                if !has_more {
                    branches.truncate(branches.len() - 1);
                }
            }
        }
    }
}
