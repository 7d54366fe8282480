//! The definition of an action. The types put conditions before effects, so an action that is
//! refused has changed nothing.

use super::{Attempt, Defined, Definition, Domain, Moment};
use crate::htn::trace::Event;

/// An action's conditions so far.
#[derive(Debug)]
#[must_use = "end the action with `.done()`"]
pub struct Conditions<'a, D: Domain + ?Sized>(Effects<'a, D>);

/// An action's effects so far.
#[derive(Debug)]
#[must_use = "end the action with `.done()`"]
pub struct Effects<'a, D: Domain + ?Sized> {
    definition: Definition<'a, D>,
    is_met: bool,
    is_uninterruptible: bool,
}

impl<'a, D: Domain + ?Sized> Conditions<'a, D> {
    #[inline]
    pub(super) fn new(definition: Definition<'a, D>) -> Self {
        Self(Effects { definition, is_met: true, is_uninterruptible: false })
    }

    /// Must hold when the action starts. `name` is for [traces](Domain::trace).
    #[inline]
    pub fn when(self, name: &str, holds: impl FnOnce(&D::State) -> bool) -> Self {
        let is_due = matches!(self.0.definition.moment, Moment::Planning | Moment::Starting);
        self.check(is_due, name, holds)
    }

    /// Must hold when the action starts and in each frame that it runs, or the executor aborts it.
    #[inline]
    pub fn during(self, name: &str, holds: impl FnOnce(&D::State) -> bool) -> Self {
        let is_due = self.0.definition.moment != Moment::Succeeding;
        self.check(is_due, name, holds)
    }

    /// Once it has started, no other plan or task takes its place, and no task above it [lapses](Domain::during), until it
    /// ends. Its own `during` and [`Executor::abort`](crate::htn::Executor::abort) still stop it.
    #[inline]
    pub const fn uninterruptible(mut self) -> Self {
        self.0.is_uninterruptible = true;
        self
    }

    #[inline]
    fn check(mut self, is_due: bool, name: &str, holds: impl FnOnce(&D::State) -> bool) -> Self {
        if self.0.is_met && is_due && !holds(self.0.definition.state) {
            self.0.is_met = false;
            self.0.definition.trace(Event::Unmet(name));
        }
        self
    }

    /// The first [effect](Effects::does).
    #[inline]
    pub fn does(self, effect: impl FnOnce(&mut D::State)) -> Effects<'a, D> {
        self.0.does(effect)
    }

    /// The first effect, and [only an expected one](Effects::expects).
    #[inline]
    pub fn expects(self, effect: impl FnOnce(&mut D::State)) -> Effects<'a, D> {
        self.0.expects(effect)
    }

    /// The action has no effects.
    #[inline]
    pub fn done(self) -> Defined {
        self.0.done()
    }
}

impl<D: Domain + ?Sized> Effects<'_, D> {
    /// Changes the planner's state, and the real one when the action succeeds. By then the world may
    /// have moved on: only the [`during`](Conditions::during) conditions are known to hold.
    #[inline]
    pub fn does(self, effect: impl FnOnce(&mut D::State)) -> Self {
        if self.is_met && matches!(self.definition.moment, Moment::Planning | Moment::Succeeding) {
            effect(self.definition.state);
        }
        self
    }

    /// Changes only the planner's state. Whether it comes true is for the game's senses to say.
    #[inline]
    pub fn expects(self, effect: impl FnOnce(&mut D::State)) -> Self {
        if self.is_met && self.definition.moment == Moment::Planning {
            effect(self.definition.state);
        }
        self
    }

    /// There are no more effects.
    #[inline]
    pub fn done(self) -> Defined {
        let attempt = match self.definition.moment {
            _ if !self.is_met => Attempt::Refused,
            Moment::Starting if self.is_uninterruptible => Attempt::ActedUninterruptibly,
            _ => Attempt::Acted,
        };
        Defined::last(attempt, 1)
    }
}
