//! Actions that have failed lately, and a view of a domain without them.

use heapless::Vec;

use crate::htn::{Defined, Definition, Domain, Trace};

/// Up to `ACTIONS` actions that an agent avoids for a while, because they failed. Each takes a `T` and 2 bytes.
///
/// ```
/// use plan_core::Setbacks;
///
/// let mut setbacks = Setbacks::<&str, 4>::new();
/// setbacks.add("the first bed", 60);
/// assert!(!setbacks.elapse(59) && setbacks.contains("the first bed"));
/// assert!(setbacks.elapse(1) && !setbacks.contains("the first bed"));
/// ```
#[derive(Clone, Debug)]
pub struct Setbacks<T, const ACTIONS: usize>(Vec<(T, u16), ACTIONS>);

impl<T: Copy + PartialEq, const ACTIONS: usize> Setbacks<T, ACTIONS> {
    /// None. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// Avoids an action for so many frames. If there is no room, it takes the place of the one that ends soonest.
    pub fn add(&mut self, action: T, frames: u16) {
        if self.contains(action) || self.0.push((action, frames)).is_err() {
            let place = self.0.iter_mut().min_by_key(|it| (it.0 != action, it.1));
            place.into_iter().for_each(|place| *place = (action, frames));
        }
    }

    /// Lets frames pass. Returns whether an action may be tried again, for which an executor should `reconsider`.
    pub fn elapse(&mut self, frames: u16) -> bool {
        let before = self.0.len();
        for index in (0..before).rev() {
            let Some((_, left)) = self.0.get_mut(index) else { continue };
            *left = left.saturating_sub(frames);
            if *left == 0 {
                let last = self.0.pop();
                self.0.get_mut(index).into_iter().zip(last).for_each(|(place, last)| *place = last);
            }
        }
        self.0.len() < before
    }

    /// Whether it is being avoided.
    pub fn contains(&self, action: T) -> bool {
        self.0.iter().any(|it| it.0 == action)
    }

    /// An HTN's domain, or a goal for GOAP, in which those actions cannot be done.
    pub const fn on<'a, D: ?Sized>(&'a self, domain: &'a D) -> Avoiding<'a, D, T, ACTIONS> {
        Avoiding { domain, setbacks: self }
    }
}

impl<T: Copy + PartialEq, const ACTIONS: usize> Default for Setbacks<T, ACTIONS> {
    fn default() -> Self {
        Self::new()
    }
}

/// See [`Setbacks::on`].
#[derive(Debug)]
#[doc(hidden)]
pub struct Avoiding<'a, D: ?Sized, T, const ACTIONS: usize> {
    domain: &'a D,
    setbacks: &'a Setbacks<T, ACTIONS>,
}

impl<D: ?Sized, T, const ACTIONS: usize> Avoiding<'_, D, T, ACTIONS> {
    fn with_looking(&self, credits: u16) -> u16 {
        let each = 16 + 4 * size_of::<T>();
        credits.saturating_add(self.setbacks.0.len().wrapping_mul(each) as u16)
    }
}

impl<D: Domain + ?Sized, const ACTIONS: usize> Domain for Avoiding<'_, D, D::Task, ACTIONS> {
    type State = D::State;
    type Task = D::Task;

    #[inline]
    fn define(&self, task: D::Task, it: Definition<'_, Self>) -> Defined {
        self.domain.define(task, it.of(self.domain))
    }

    #[inline]
    fn during(&self, task: D::Task, state: &D::State) -> Option<bool> {
        if self.setbacks.contains(task) { Some(false) } else { self.domain.during(task, state) }
    }

    #[inline]
    fn credits(&self, task: D::Task) -> u16 {
        self.with_looking(self.domain.credits(task))
    }

    #[inline]
    fn trace(&self, trace: Trace<'_, D::Task>) {
        self.domain.trace(trace);
    }
}

#[cfg(feature = "goap")]
impl<P, const ACTIONS: usize> crate::goap::Problem for Avoiding<'_, P, P::Action, ACTIONS>
where
    P: crate::goap::Problem<Action: PartialEq>,
{
    type State = P::State;
    type Action = P::Action;

    fn actions(&self) -> &[P::Action] {
        self.domain.actions()
    }

    fn apply(&self, state: P::State, action: P::Action) -> Option<(P::State, nav_core::Cost)> {
        self.domain.apply(state, action).filter(|_| !self.setbacks.contains(action))
    }

    fn is_goal(&self, state: P::State) -> bool {
        self.domain.is_goal(state)
    }

    fn estimate(&self, state: P::State) -> nav_core::Cost {
        self.domain.estimate(state)
    }

    fn credits(&self) -> u16 {
        self.with_looking(self.domain.credits())
    }

    fn urgency(&self, state: P::State, is_pursued: bool) -> i32 {
        self.domain.urgency(state, is_pursued)
    }

    fn is_uninterruptible(&self, action: P::Action) -> bool {
        self.domain.is_uninterruptible(action)
    }
}
