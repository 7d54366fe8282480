//! Goal-oriented action planning: the cheapest row of actions that leads to a goal.
//!
//! It is A* forwards over the game's own states, on `nav-core`'s engine (Orkin, "Three States and a
//! Plan", GDC 2006, searches backwards, which needs states to be lists of facts).
//!
//! ```
//! use plan_core::goap::{Cost, Planner, Problem};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Action { GetAxe, Chop, Gather }
//!
//! const AXE: u8 = 1;
//! const WOOD: u8 = 2;
//!
//! struct Firewood;
//!
//! impl Problem for Firewood {
//!     type State = u8;
//!     type Action = Action;
//!
//!     fn actions(&self) -> &[Action] { &[Action::GetAxe, Action::Chop, Action::Gather] }
//!
//!     fn apply(&self, has: u8, action: Action) -> Option<(u8, Cost)> {
//!         match action {
//!             Action::GetAxe => Some((has | AXE, Cost(2))),
//!             Action::Chop => (has & AXE != 0).then_some((has | WOOD, Cost(4))),
//!             Action::Gather => Some((has | WOOD, Cost(8))),
//!         }
//!     }
//!
//!     fn is_goal(&self, has: u8) -> bool { has & WOOD != 0 }
//! }
//!
//! let mut planner = Planner::<u8, 16, 16>::new();
//! assert_eq!(planner.find(&Firewood, 0)?.cost, Cost(6));
//! assert!(planner.actions(&Firewood).eq([Action::GetAxe, Action::Chop]));
//! # Ok::<(), plan_core::goap::PlanError>(())
//! ```

mod executor;
mod states;

use core::fmt;
use core::marker::PhantomData;
use core::task::Poll;

use budget_core::{Budget, Queue};
pub use nav_core::Cost;
use nav_core::SearchError;
use nav_core::search::{Hashed, Search, Strategy};
pub use nav_core::space::Node as State;

pub use self::executor::Executor;
use self::states::{Reached, States, Unlinked, goal};
#[doc(no_inline)]
pub use crate::course::Progress;

/// What an agent can do, and what it wants. Lend the same one to each step of a plan.
pub trait Problem {
    /// An unsigned integer of flags, a byte array, or your own struct. For that, implement [`State`]:
    /// `ZERO` is any value, best all zeros, and `key` packs or hashes the fields into a `u32`.
    type State: State;

    /// Usually an enum.
    type Action: Copy;

    /// All that might be done, up to 65,535. Give the same list for as long as a plan is made and read.
    fn actions(&self) -> &[Self::Action];

    /// The state after an action and what that costs, or `None` if it cannot be done.
    fn apply(&self, state: Self::State, action: Self::Action) -> Option<(Self::State, Cost)>;

    /// Whether a plan may end in this state.
    fn is_goal(&self, state: Self::State) -> bool;

    /// A guess at the cost from here to the goal. A good one saves much time and memory. The plan is
    /// the cheapest if it is never too high.
    fn estimate(&self, state: Self::State) -> Cost {
        let _ = state;
        Cost(0)
    }

    /// What a call of `apply`, `is_goal` or `estimate` costs, in credits.
    fn credits(&self) -> u16 {
        30
    }

    /// For an [`Executor`]: how much this goal is wanted. Add a margin while it `is_pursued`, so that two do not take turns.
    fn urgency(&self, state: Self::State, is_pursued: bool) -> i32 {
        let _ = (state, is_pursued);
        0
    }

    /// For an [`Executor`]: whether an action runs to its end, however urgent another goal becomes.
    fn is_uninterruptible(&self, action: Self::Action) -> bool {
        let _ = action;
        false
    }
}

/// A plan was made. Read it with [`Planner::actions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Planned<S> {
    /// The state after the last action.
    pub state: S,
    /// What all the actions cost.
    pub cost: Cost,
    /// Whether the planner was stopped before it reached a goal.
    pub is_partial: bool,
}

/// Why there is no plan. After any of these the planner can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// Every state that can be reached was tried.
    NoPlan,
    /// The search met more than `STATES` states. There may be a plan.
    TooManyStates,
    /// More than `OPEN` states were waiting. There may be a plan.
    OpenListFull,
    /// The plan is longer than the executor's `STEPS`.
    TooManySteps,
    /// A plan would cost more than [`Cost::MAX`].
    CostOverflow,
    /// `step` was called before `start`.
    NotStarted,
}

impl PlanError {
    /// Whether a planner with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::TooManyStates | Self::OpenListFull | Self::TooManySteps)
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPlan => "there is no plan",
            Self::TooManyStates => "the planner met too many states; raise STATES",
            Self::OpenListFull => "too many states were waiting; raise OPEN",
            Self::TooManySteps => "the plan does not fit the executor; raise STEPS",
            Self::CostOverflow => "the plan's cost is too large to count",
            Self::NotStarted => "the planner has not been started",
        })
    }
}

impl core::error::Error for PlanError {}

/// Plans for any [`Problem`] with states `S`, a little each frame.
///
/// It takes an `S` and 12 bytes for each of the `STATES` that it can meet, up to 65,535; 8 for each
/// of the `OPEN` that can wait at once; and about 450 more.
#[derive(Clone, Debug)]
pub struct Planner<S: State, const STATES: usize, const OPEN: usize> {
    search: Search<Hashed<Reached<S>, STATES>, OPEN>,
    unlinked: Unlinked<S>,
    /// Of the executors that share it, and whether one of those started it last.
    queue: Queue,
    is_lent: bool,
}

impl<S: State, const STATES: usize, const OPEN: usize> Planner<S, STATES, OPEN> {
    /// An idle planner. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            search: Search::new(),
            unlinked: Unlinked(PhantomData),
            queue: Queue::new(),
            is_lent: false,
        }
    }

    /// Begins to plan from `state` in constant time, dropping any other plan.
    #[inline]
    pub fn start(&mut self, problem: &impl Problem<State = S>, state: S) {
        // Only a level can refuse a start.
        let _ = self.search.start(
            &States(problem),
            Reached::first(state),
            &goal(problem),
            Strategy::A_STAR,
        );
        self.is_lent = false;
    }

    /// Plans while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step(
        &mut self,
        problem: &impl Problem<State = S>,
        budget: &mut Budget,
    ) -> Poll<Result<Planned<S>, PlanError>> {
        self.search.step(&States(problem), &goal(problem), budget).map(|answer| match answer {
            Ok(found) => Ok(Planned {
                state: found.end.state,
                cost: found.cost,
                is_partial: found.is_partial,
            }),
            Err(SearchError::NoPath) => Err(PlanError::NoPlan),
            Err(SearchError::TooManyNodes) => Err(PlanError::TooManyStates),
            Err(SearchError::OpenListFull) => Err(PlanError::OpenListFull),
            Err(SearchError::CostOverflow) => Err(PlanError::CostOverflow),
            Err(_) => Err(PlanError::NotStarted),
        })
    }

    /// Plans to the end in one call: after `start`, or after `stop`.
    #[inline]
    pub fn finish(&mut self, problem: &impl Problem<State = S>) -> Result<Planned<S>, PlanError> {
        budget_core::finish(|budget| self.step(problem, budget))
    }

    /// Starts and finishes.
    #[inline]
    pub fn find(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
    ) -> Result<Planned<S>, PlanError> {
        self.start(problem, state);
        self.finish(problem)
    }

    /// Settles for the state explored so far whose [estimate](Problem::estimate) is least: further
    /// steps deliver the plan that leads there. It also works after a failure.
    #[inline]
    pub fn stop(&mut self) {
        self.search.stop();
    }

    /// The plan's actions in order, as they were found, whatever has changed since: none if there is no plan yet.
    pub fn actions<P: Problem<State = S>>(
        &self,
        problem: &P,
    ) -> impl Iterator<Item = P::Action> + Clone {
        let action =
            |reached: Reached<S>| problem.actions().get(usize::from(reached.action)).copied();
        self.search.route(&self.unlinked).skip(1).map_while(action)
    }

    /// Why there is no plan: the actions that cannot be done in any state that the search met. If there are none, no
    /// action gives what the goal asks for. It does not pause, and may try each action in each state.
    pub fn impossible_actions<P: Problem<State = S>>(
        &self,
        problem: &P,
    ) -> impl Iterator<Item = P::Action> {
        problem.actions().iter().copied().filter(|&action| {
            self.search.nodes_met().all(|reached| problem.apply(reached.state, action).is_none())
        })
    }

    /// The least `STATES` with which this search would have come this far.
    pub const fn peak_states(&self) -> usize {
        self.search.peak_nodes()
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.search.peak_open()
    }
}

impl<S: State, const STATES: usize, const OPEN: usize> Default for Planner<S, STATES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
