//! All that the general engine asks of the world: a space and a goal, or a view of rooms.

use budget_core::Budget;

use crate::search::goal::Goal;
use crate::space::{Node, Onward, Space};

pub(in crate::search) trait Problem {
    type Node: Node;

    /// Whether a closed node can be left closed.
    const IS_CONSISTENT: bool = true;
    /// Whether the closest node will do if no goal can be reached.
    const SETTLES: bool = false;
    /// See [`Space::IS_GRID`].
    const IS_GRID: bool;

    fn number(&self, node: Self::Node) -> u32;

    /// Whether to look up the ends of a node's links as they are listed, even in a hashed table.
    #[inline(always)]
    fn is_worth_glances(&self, _: Self::Node) -> bool {
        Self::IS_GRID
    }

    /// See [`Space::visit_onward`].
    fn visit_links(
        &self,
        at: (Self::Node, Onward<Self::Node>),
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Self::Node, u32),
    ) -> Option<u32>;

    /// If a route may end here, how much worse that is than the best place to end.
    fn arrival(&self, node: Self::Node) -> Option<u32>;

    fn estimate(&self, node: Self::Node) -> u32;

    fn distance(&self, node: Self::Node) -> u32;

    /// What an estimate costs, and what an arrival and a distance cost together.
    fn credits(&self) -> (u32, u32);
}

pub(in crate::search) struct Query<'a, S, G> {
    pub(in crate::search) space: &'a S,
    pub(in crate::search) goal: &'a G,
}

impl<S: Space, G: Goal<S>> Problem for Query<'_, S, G> {
    type Node = S::Node;
    const IS_CONSISTENT: bool = G::IS_CONSISTENT;
    const SETTLES: bool = G::SETTLES;
    const IS_GRID: bool = S::IS_GRID;

    #[inline(always)]
    fn number(&self, node: S::Node) -> u32 {
        self.space.number(node)
    }

    #[inline(always)]
    fn visit_links(
        &self,
        at: (S::Node, Onward<S::Node>),
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(S::Node, u32),
    ) -> Option<u32> {
        self.space.visit_onward(at, first, budget, visit)
    }

    #[inline(always)]
    fn arrival(&self, node: S::Node) -> Option<u32> {
        self.goal.arrival(node)
    }

    #[inline(always)]
    fn estimate(&self, node: S::Node) -> u32 {
        self.goal.estimate(self.space, node)
    }

    #[inline(always)]
    fn distance(&self, node: S::Node) -> u32 {
        self.goal.distance(self.space, node)
    }

    #[inline(always)]
    fn credits(&self) -> (u32, u32) {
        self.goal.credits(self.space)
    }
}
