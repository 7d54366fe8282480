//! What planning comes to.

use core::fmt;

use super::agenda::{Fate, ROOT, Slot};
use super::search::Progress;

/// A plan was made. Read it with [`Planner::actions`](super::Planner::actions).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Planned {
    /// The number of actions, and of tasks left for later.
    pub length: u32,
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
    /// Some decomposition had more than `CHOICES` open choices. There may be a plan.
    TooManyChoices,
    /// The plan is longer than the executor's `STEPS`.
    TooManySteps,
    /// The state has fewer words than a baked problem's facts need.
    TooManyFacts,
    /// `step` was called before `start`.
    NotStarted,
}

impl PlanError {
    /// Whether larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        !matches!(self, Self::NoPlan | Self::NotStarted)
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPlan => "there is no plan",
            Self::TooManyTasks => "the planner ran out of tasks; raise TASKS, or end a recursion",
            Self::TooManyChoices => "the planner ran out of choices; raise CHOICES",
            Self::TooManySteps => "the plan does not fit the executor; raise STEPS",
            Self::TooManyFacts => "the problem's facts do not fit the state; give it more words",
            Self::NotStarted => "the planner has not been started",
        })
    }
}

impl core::error::Error for PlanError {}

/// One task of a plan's decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Part<T> {
    /// Counts from 0, the task that planning began with. A method's subtasks follow one another.
    pub id: u32,
    /// The task.
    pub task: T,
    /// The task whose method gave this one.
    pub parent: Option<u32>,
    /// What became of it.
    pub role: Role,
}

/// What became of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Role {
    /// It is a step of the plan.
    Action,
    /// It is a step of the plan, to be decomposed [later](super::Definition::later).
    Later,
    /// It was decomposed by this of its methods, counted from 0 as they are written.
    Method(u32),
}

impl<T: Copy> Part<T> {
    pub(super) fn new(id: u16, slot: &Slot<T>) -> Self {
        let role = match slot.fate.kind() {
            Fate::ACTION => Role::Action,
            Fate::LATER => Role::Later,
            _ => Role::Method(slot.fate.number().into()),
        };
        let parent = (id != ROOT).then_some(slot.parent.into());
        Self { id: id.into(), task: slot.task, parent, role }
    }
}

/// The actions chosen so far, which are linked through their slots.
#[inline]
pub(super) fn steps<'a, T: Copy>(
    progress: &Progress,
    slots: &'a [Slot<T>],
) -> impl Iterator<Item = Part<T>> + Clone + use<'a, T> {
    let mut next = progress.first_action;
    (0..progress.branch.actions).map_while(move |_| {
        let slot = slots.get(usize::from(next))?;
        Some(Part::new(core::mem::replace(&mut next, slot.fate.number()), slot))
    })
}
