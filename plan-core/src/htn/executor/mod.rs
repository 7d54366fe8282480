//! Running a plan. `thinking` has the rules by which another takes its place.

mod acting;
mod draft;
mod rank;
mod thinking;

use heapless::Vec;

use self::draft::{Drafting, Note};
use self::rank::Contest;
use super::answer::PlanError;
use crate::course::Course;

/// What comparing or copying one byte of a state costs on a Cortex-M0+.
const BYTE_CREDITS: u32 = 4;

/// What the planner is working on for an executor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Aim {
    /// A plan for the top task, to weigh against the one that is running.
    Rival,
    /// The plan that it would make if nothing had changed, and the digest of the rival's methods.
    Control(u32),
    /// The rival again, which is now known to come of a change.
    Proven,
    /// The steps of the next task, which was left for later.
    Detail,
}

/// How far it has come with that.
#[derive(Clone, Debug)]
#[repr(u8)]
enum Phase {
    Idle,
    Starting,
    Searching,
    Weighing(Contest),
    /// The next slot, and the digest of those before it.
    Digesting(u16, u32),
    Drafting(Drafting),
}

/// What it knows of the state that the running plan expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Foresight {
    /// It has no use: the domain has changed, or no plan has been made.
    Void,
    /// No step has been done, so that is the state which the plan was made from.
    Fresh,
    Advanced,
}

/// One agent's plan, of up to `STEPS` actions: it runs them, and replans when the plan ends or breaks
/// or the state changes. Each step takes twice a `T` and 14 bytes; the rest, two `S`s, two `T`s and about 60.
///
/// A running action carries on while a new plan is made, and gives way only to one of higher priority.
/// That is one which, on the way down from the top task to that action, takes an earlier method
/// of some task. The top six levels count, and a task that recurs counts as its latest lap. If the new
/// plan begins with the running action, that carries on. No further step starts until the two have been weighed.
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
    /// What was last planned from still counts.
    is_current: bool,
    /// The plan is for a task that is no longer wanted.
    is_outdated: bool,
    /// It has been kept through a change, which may yet outrank one of its later steps.
    is_doubted: bool,
    /// A task left for later had no plan, so none is left for later until the next plan ends.
    details_all: bool,
    foresight: Foresight,
    aim: Aim,
    phase: Phase,
    /// What was last planned, and from where.
    asked: Vec<(T, S), 1, u8>,
    /// The state that the plan was made from, with the effects of its steps so far.
    foreseen: Vec<S, 1, u8>,
    course: Course<T, Note, PlanError, STEPS>,
}

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Executor<S, T, STEPS> {
    /// What a [`tick`](Self::tick) and a [`think`](Self::think) with nothing to do cost together, apart
    /// from the game's own code. Neither charges for it.
    pub const FRAME_CREDITS: u32 = 960 + BYTE_CREDITS * size_of::<S>() as u32;

    /// An executor with no plan. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            is_current: false,
            is_outdated: false,
            is_doubted: false,
            details_all: false,
            foresight: Foresight::Void,
            aim: Aim::Rival,
            phase: Phase::Idle,
            asked: Vec::new(),
            foreseen: Vec::new(),
            course: Course::new(),
        }
    }

    /// Makes the next `think` plan again although the state is the same: the domain has changed.
    pub const fn reconsider(&mut self) {
        (self.is_current, self.foresight) = (false, Foresight::Void);
    }

    /// The action that has started and not yet ended.
    pub fn running(&self) -> Option<T> {
        self.course.running()
    }

    /// The action that failed in the last tick, for [`Setbacks`](crate::Setbacks).
    pub fn failed(&self) -> Option<T> {
        self.course.failed()
    }

    /// What is left of the plan, with the running action.
    pub fn plan(&self) -> impl Iterator<Item = T> + use<'_, S, T, STEPS> {
        self.course.plan().steps().iter().map(|step| step.task)
    }

    /// Whether it has the planner or is in line for it. Others wait meanwhile, so let it think in every frame.
    pub const fn is_in_line(&self) -> bool {
        self.course.ticket.is_in_line()
    }

    fn has_planned_from(&self, state: &S) -> bool {
        self.is_current && self.asked.first().is_some_and(|(_, from)| from == state)
    }
}

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Default
    for Executor<S, T, STEPS>
{
    fn default() -> Self {
        Self::new()
    }
}
