//! What planning comes to.

use core::fmt;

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
    pub lacked_memory: bool,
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
