//! How a game describes its tasks.
//!
//! A definition is code that runs each time the planner meets the task. Each run tries one
//! alternative and only counts the others, so a task with a hundred methods still comes in small
//! pieces, and no table of methods is stored anywhere.

use core::fmt;

use heapless::VecView;

use super::agenda::{self, Slot};

/// A game's tasks and how each is done. `&self` holds what planning cannot change, such as the
/// level.
pub trait Domain {
    /// What actions change. The planner keeps a copy for each open choice, so keep it small.
    type State: Clone;

    /// A task with its arguments: usually an enum.
    type Task: Copy;

    /// Says whether `task` is an [action](Definition::action) or has [methods](Definition::method).
    fn define(&self, task: Self::Task, it: Definition<'_, Self>) -> Defined;

    /// What one call of [`define`](Self::define) costs for this task, with one condition or
    /// effect, in credits. The default suits a few comparisons.
    fn credits(&self, task: Self::Task) -> u32 {
        let _ = task;
        100
    }
}

/// A task waiting for its definition.
pub struct Definition<'a, D: Domain + ?Sized> {
    pub(super) state: &'a mut D::State,
    pub(super) slots: &'a mut VecView<Slot<D::Task>>,
    /// The tasks that wait behind this one.
    pub(super) rest: u16,
    /// How many alternatives have been tried already.
    pub(super) tried: u32,
}

/// A compound task's methods so far. End them with [`done`](Self::done).
#[must_use = "end the methods with `.done()`"]
pub struct Methods<'a, D: Domain + ?Sized> {
    definition: Definition<'a, D>,
    /// `None` until the alternative whose turn it is has been reached.
    attempt: Option<Attempt>,
    has_more: bool,
}

/// A finished definition, for the planner.
#[derive(Debug)]
pub struct Defined {
    pub(super) attempt: Attempt,
    pub(super) has_more: bool,
}

/// What came of trying one alternative.
#[derive(Clone, Copy, Debug)]
pub(super) enum Attempt {
    Refused,
    Acted,
    Decomposed { agenda: u16 },
    OutOfSlots,
}

impl<'a, D: Domain + ?Sized> Definition<'a, D> {
    /// A primitive task: if `condition` holds, it joins the plan and `effect` changes the state.
    #[inline]
    pub fn action(
        self,
        condition: impl FnOnce(&D::State) -> bool,
        effect: impl FnOnce(&mut D::State),
    ) -> Defined {
        let attempt = if condition(self.state) {
            effect(self.state);
            Attempt::Acted
        } else {
            Attempt::Refused
        };
        Defined { attempt, has_more: false }
    }

    /// A compound task, and its first [method](Methods::method).
    #[inline]
    pub fn method<S: IntoIterator<Item = D::Task>>(
        self,
        name: &str,
        subtasks: impl FnOnce(&D::State) -> Option<S>,
    ) -> Methods<'a, D> {
        self.methods().method(name, subtasks)
    }

    /// A compound task, and its first [family of methods](Methods::method_for_each).
    #[inline]
    pub fn method_for_each<X, S: IntoIterator<Item = D::Task>>(
        self,
        name: &str,
        options: &[X],
        subtasks: impl FnOnce(&D::State, &X) -> Option<S>,
    ) -> Methods<'a, D> {
        self.methods().method_for_each(name, options, subtasks)
    }

    /// A compound task with no methods yet, for adding them in a loop.
    #[inline]
    pub fn methods(self) -> Methods<'a, D> {
        Methods { definition: self, attempt: None, has_more: false }
    }
}

impl<D: Domain + ?Sized> Methods<'_, D> {
    /// A way to do the task. `subtasks` returns what to do instead, in order, or `None` if the
    /// method does not apply in this state. `name` appears in `defmt` traces.
    #[inline]
    pub fn method<S: IntoIterator<Item = D::Task>>(
        self,
        name: &str,
        subtasks: impl FnOnce(&D::State) -> Option<S>,
    ) -> Self {
        self.method_for_each(name, &[()], |state, ()| subtasks(state))
    }

    /// One method for each of `options`, in order: each airport, each weapon, each door. They are
    /// a slice, so that backtracking can go straight to the next:
    /// `it.method_for_each("arm", &[Sword, Bow], |_, &weapon| Some([Task::Take(weapon)]))`.
    #[inline]
    pub fn method_for_each<X, S: IntoIterator<Item = D::Task>>(
        mut self,
        name: &str,
        options: &[X],
        subtasks: impl FnOnce(&D::State, &X) -> Option<S>,
    ) -> Self {
        let Definition { state, slots, rest, tried } = &mut self.definition;
        if self.attempt.is_some() {
            self.has_more |= !options.is_empty();
        } else if let Ok(index) = usize::try_from(*tried)
            && let Some(option) = options.get(index)
        {
            let attempt =
                match subtasks(state, option).map(|tasks| agenda::prepend(slots, tasks, *rest)) {
                    None => Attempt::Refused,
                    Some(None) => Attempt::OutOfSlots,
                    Some(Some(agenda)) => Attempt::Decomposed { agenda },
                };
            trace(name, index, !matches!(attempt, Attempt::Refused));
            (self.attempt, self.has_more) = (Some(attempt), index + 1 < options.len());
        } else {
            *tried -= options.len() as u32;
        }
        self
    }

    /// There are no more methods.
    #[inline]
    pub fn done(self) -> Defined {
        Defined { attempt: self.attempt.unwrap_or(Attempt::Refused), has_more: self.has_more }
    }
}

#[inline(always)]
fn trace(_method: &str, _option: usize, _applies: bool) {
    #[cfg(feature = "defmt")]
    defmt::trace!("method {=str} #{=usize} applies: {=bool}", _method, _option, _applies);
}

impl<D: Domain + ?Sized> fmt::Debug for Definition<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Definition").field("tried", &self.tried).finish_non_exhaustive()
    }
}

impl<D: Domain + ?Sized> fmt::Debug for Methods<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Methods").field("attempt", &self.attempt).finish_non_exhaustive()
    }
}
