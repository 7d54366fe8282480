//! How a game describes its tasks.
//!
//! A definition is code that runs each time the planner meets the task. Each run tries a few
//! alternatives and only counts the others, so a task with a hundred methods still comes in small
//! pieces, and no table of methods is stored anywhere.

mod action;
mod methods;
mod order;

use core::fmt;

use heapless::VecView;

pub use self::action::{Conditions, Effects};
pub use self::methods::Methods;
pub use self::order::{AnyOrder, InOrder, Subtasks, any_order, in_order};
use super::agenda::{Expansion, ROOT, Slot};
use super::trace::{Event, Trace};

/// A game's tasks and how each is done. `&self` holds what planning cannot change, such as the
/// level.
pub trait Domain {
    /// What actions change. The planner keeps a copy for each open choice, so keep it small.
    type State: Clone + PartialEq;

    /// A task with its arguments: usually an enum.
    type Task: Copy + PartialEq;

    /// Says whether `task` is an [action](Definition::action) or has [methods](Definition::method).
    fn define(&self, task: Self::Task, it: Definition<'_, Self>) -> Defined;

    /// A condition that must hold for as long as a task runs, from its first step to its last; or `None` if it has none,
    /// whatever the state. The planner tests it as it takes the task up, and an executor in every frame. To give a
    /// method one, make a task of its subtasks. In a plan, each such task takes one of the executor's `STEPS`.
    #[inline(always)]
    fn during(&self, task: Self::Task, state: &Self::State) -> Option<bool> {
        let _ = (task, state);
        None
    }

    /// What it costs to try this action, or one method of this task, in credits. The default suits a
    /// few comparisons.
    fn credits(&self, task: Self::Task) -> u16 {
        let _ = task;
        60
    }

    /// Hears of each method tried and each condition that failed. Print it on the host, or give it
    /// to `defmt` on a board. Unless you write this, neither code nor names are left in the program.
    #[inline(always)]
    fn trace(&self, trace: Trace<'_, Self::Task>) {
        let _ = trace;
    }
}

/// Which parts of an action's definition count this time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moment {
    Planning,
    Starting,
    Running,
    Succeeding,
}

/// Where to go on among a task's alternatives. All zeros is the first; the rest is the definition's
/// own business.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(super) struct Cursor {
    pub(super) narrow: u16,
    pub(super) wide: u32,
}

impl Cursor {
    pub(super) const FIRST: Self = Self { narrow: 0, wide: 0 };
}

/// A task waiting for its definition.
pub struct Definition<'a, D: Domain + ?Sized> {
    pub(super) domain: &'a D,
    pub(super) state: &'a mut D::State,
    pub(super) slots: &'a mut VecView<Slot<D::Task>, u16>,
    pub(super) task: D::Task,
    /// The task's slot.
    pub(super) at: u16,
    pub(super) cursor: &'a mut Cursor,
    pub(super) seed: &'a u32,
    pub(super) moment: Moment,
    /// The task would only repeat itself, so no method may be tried.
    pub(super) is_barred: bool,
    /// The task may not be left for later.
    pub(super) is_eager: bool,
    /// No other task can come between this one's subtasks.
    pub(super) is_sequential: bool,
    pub(super) is_shuffled: bool,
}

/// A finished definition, for the planner.
#[derive(Debug)]
pub struct Defined {
    pub(super) attempt: Attempt,
    /// Whether the cursor is at another alternative.
    pub(super) has_more: bool,
    /// How many times [`Domain::credits`] is owed.
    pub(super) work: u16,
}

/// What came of one run of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    Refused,
    Acted,
    /// Only as it starts.
    ActedUninterruptibly,
    Postponed,
    /// The subtasks have been pushed.
    Decomposed {
        method: Expansion,
        is_ordered: bool,
    },
    OutOfSlots,
}

impl Defined {
    /// For a task with no alternatives.
    #[inline]
    pub(super) fn last(attempt: Attempt, work: u16) -> Self {
        Self { attempt, has_more: false, work }
    }
}

impl<'a, D: Domain + ?Sized> Definition<'a, D> {
    /// A primitive task. Its conditions follow, and then its effects.
    #[inline]
    pub fn action(self) -> Conditions<'a, D> {
        Conditions::new(self)
    }

    /// A compound task, and its first [method](Methods::method).
    #[inline]
    pub fn method<S: Subtasks<D::Task>>(
        self,
        name: &str,
        subtasks: impl FnOnce(&D::State) -> Option<S>,
    ) -> Methods<'a, D> {
        self.methods().method(name, subtasks)
    }

    /// A compound task, and its first [family of methods](Methods::method_for_each).
    #[inline]
    pub fn method_for_each<X, S: Subtasks<D::Task>>(
        self,
        name: &str,
        options: &[X],
        subtasks: impl FnMut(&D::State, &X) -> Option<S>,
    ) -> Methods<'a, D> {
        self.methods().method_for_each(name, options, subtasks)
    }

    /// A compound task, and its first [family of methods, best first](Methods::method_by_score).
    #[inline]
    pub fn method_by_score<X, S: Subtasks<D::Task>>(
        self,
        name: &str,
        options: &[X],
        score: impl Fn(&D::State, &X) -> Option<i32>,
        subtasks: impl FnOnce(&D::State, &X) -> S,
    ) -> Methods<'a, D> {
        self.methods().method_by_score(name, options, score, subtasks)
    }

    /// A compound task with no methods yet, for adding them in a loop.
    #[inline]
    pub fn methods(self) -> Methods<'a, D> {
        Methods::new(self, false)
    }

    /// The methods that follow, and their options, are tried in a random order, from
    /// [the planner's seed](super::Planner::set_seed). They all have the same priority.
    #[inline]
    #[must_use]
    pub fn shuffled(self) -> Self {
        Self { is_shuffled: true, ..self }
    }

    /// A compound task that is not decomposed until the plan reaches it. Meanwhile it stands in the
    /// plan like an action, whose effect is what the rest of the plan `expects` of it.
    ///
    /// If it then has no plan, the executor looks for another way, leaving nothing for later. Once
    /// decomposed, its steps all have its own priority: its methods do not interrupt one another.
    #[inline]
    pub fn later(self, expects: impl FnOnce(&mut D::State)) -> Methods<'a, D> {
        let is_postponed = self.at != ROOT && !self.is_eager;
        if is_postponed {
            expects(self.state);
        }
        Methods::new(self, is_postponed)
    }

    /// The same for a domain that this one is a view of.
    #[inline(always)]
    pub(crate) fn of<E>(self, domain: &'a E) -> Definition<'a, E>
    where
        E: Domain<State = D::State, Task = D::Task> + ?Sized,
    {
        let Self { state, slots, task, at, cursor, seed, moment, .. } = self;
        let Self { is_barred, is_eager, is_sequential, is_shuffled, .. } = self;
        Definition {
            domain,
            state,
            slots,
            task,
            at,
            cursor,
            seed,
            moment,
            is_barred,
            is_eager,
            is_sequential,
            is_shuffled,
        }
    }

    #[inline(always)]
    pub(super) fn trace(&self, event: Event<'_>) {
        self.domain.trace(Trace { task: self.task, event, slots: self.slots, at: self.at });
    }
}

impl<D: Domain + ?Sized> fmt::Debug for Definition<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("moment", &self.moment).finish_non_exhaustive()
    }
}
