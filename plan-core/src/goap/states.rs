//! A problem as the search engine sees it: states are nodes, and actions are links.

use core::marker::PhantomData;

use nav_core::search::goal::{Goal, Where};
use nav_core::{Cost, Space};

use super::{Problem, State};

/// A state, and the number of the action that led to it. Only the state counts for equality.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Reached<S> {
    pub(super) state: S,
    pub(super) action: u16,
}

impl<S> Reached<S> {
    pub(super) const fn first(state: S) -> Self {
        Self { state, action: 0 }
    }
}

impl<S: PartialEq> PartialEq for Reached<S> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<S: State> State for Reached<S> {
    const ZERO: Self = Self::first(S::ZERO);
    const IS_TAGGED: bool = true;

    #[inline(always)]
    fn key(&self) -> u32 {
        self.state.key()
    }
}

pub(super) struct States<'a, P>(pub(super) &'a P);

impl<P: Problem> Space for States<'_, P> {
    type Node = Reached<P::State>;

    #[inline]
    fn link_count(&self, _: Self::Node) -> u32 {
        self.0.actions().len().min(u16::MAX.into()) as u32
    }

    #[inline]
    fn link(&self, from: Self::Node, index: u32) -> Option<(Self::Node, Cost)> {
        let action = index as u16;
        let (state, cost) =
            self.0.apply(from.state, *self.0.actions().get(usize::from(action))?)?;
        (state != from.state).then_some((Reached { state, action }, cost))
    }

    #[inline]
    fn link_credits(&self) -> u16 {
        self.0.credits()
    }
}

/// Stands in for that where only the route is read, since an iterator can borrow it from the planner.
#[derive(Clone, Debug)]
pub(super) struct Unlinked<S>(pub(super) PhantomData<S>);

impl<S: State> Space for Unlinked<S> {
    type Node = Reached<S>;

    fn link_count(&self, _: Self::Node) -> u32 {
        0
    }

    fn link(&self, _: Self::Node, _: u32) -> Option<(Self::Node, Cost)> {
        None
    }
}

pub(super) fn goal<'a, P: Problem>(problem: &'a P) -> impl Goal<States<'a, P>> {
    Where::new(|it: Reached<P::State>| problem.is_goal(it.state))
        .with_estimate(|it: Reached<P::State>| problem.estimate(it.state))
        .with_credits(problem.credits())
}
