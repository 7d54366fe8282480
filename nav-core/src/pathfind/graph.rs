//! The search that both roadmap pathfinders run, and the reading of its route.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::doors::OpenLinks;
use crate::geometry::{Cost, Point};
use crate::search::{Found, LinkCursor, Numbered, Search, SearchError};
use crate::space::{LinkKind, NodeId, Roads, Space, Waypoints};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const NODE: u32 = 300;
    pub(super) const KIND: u32 = 150;
}

/// How many links one piece looks through.
const BATCH: u32 = 8;

/// The search of a roadmap's graph.
pub(super) type GraphSearch<const NODES: usize, const OPEN: usize> =
    Search<Numbered<NodeId, NODES>, OPEN>;

/// Goes on with a search whose route will end at `end`.
pub(super) fn search_on<const NODES: usize, const OPEN: usize>(
    search: &mut GraphSearch<NODES, OPEN>,
    space: &OpenLinks<'_, impl Space<Node = NodeId>, impl Roads>,
    end: Point,
    budget: &mut Budget,
) -> Poll<Result<Found<Point>, SearchError>> {
    Poll::Ready(match ready!(search.resume(space, budget)) {
        Ok(found) => Ok(Found::new(end, found.cost)),
        Err(SearchError::NoPath) => Err(no_way(space.roads)),
        Err(why) => Err(why),
    })
}

/// The graph of an edited level may lack a way that its cells have.
pub(super) fn no_way(roads: &impl Roads) -> SearchError {
    roads.edited_cell(0).map_or(SearchError::NoPath, |_| SearchError::Blocked)
}

/// Reads the route that such a search found: each node, and how it is reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodeCursor {
    links: LinkCursor<NodeId>,
    /// The ends of the link whose kind is being looked for, and the next of the first end's links.
    pending: Option<([NodeId; 2], u32)>,
}

impl NodeCursor {
    pub(super) const fn new(links: LinkCursor<NodeId>) -> Self {
        Self { links, pending: None }
    }

    /// Gives the link's ends, its kind and its cost. One that the graph does not have joins an end to it, and is a walk.
    pub(super) fn next<const NODES: usize, const OPEN: usize>(
        &mut self,
        search: &GraphSearch<NODES, OPEN>,
        graph: &Waypoints<'_>,
        budget: &mut Budget,
    ) -> Poll<Option<([NodeId; 2], LinkKind, Cost)>> {
        while budget.spend(credits::NODE) {
            let pending = self.pending.take();
            let pending = pending.or_else(|| Some((search.next_link(&mut self.links, graph)?, 0)));
            let Some(([from, to], first)) = pending else { return Poll::Ready(None) };
            let cost = search.cost_to(graph, to).0.wrapping_sub(search.cost_to(graph, from).0);
            for index in first..first.saturating_add(BATCH) {
                budget.charge(credits::KIND);
                match graph.link_at(from, index) {
                    Some(link) if (link.to, link.cost.0) != (to, cost) => {}
                    link => {
                        let kind = link.map_or(LinkKind::Walk, |it| it.kind);
                        return Poll::Ready(Some(([from, to], kind, Cost(cost))));
                    }
                }
            }
            self.pending = Some(([from, to], first.saturating_add(BATCH)));
        }
        Poll::Pending
    }
}
