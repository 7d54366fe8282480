//! A roadmap's graph without the links that an overlay has cut.

use budget_core::Budget;

use crate::geometry::{Cell, Cost, Direction, Point, area};
use crate::space::{Grid, Link, LinkKind, NodeId, Roads, Space};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const LINK: u32 = 420;
    pub(super) const EDIT: u32 = 110;
    pub(super) const NEAR_EDIT: u32 = 300;
}

/// How many edits one piece tries a link against.
const BATCH: u32 = 6;

/// The low bits of a cursor count batches of edits, and the rest links.
const BATCH_BITS: u32 = 12;

/// A space whose links, but for the first `extra` of each node, are those of the roadmap.
pub(super) struct OpenLinks<'a, S, G> {
    pub(super) space: &'a S,
    pub(super) extra: u32,
    pub(super) roads: &'a G,
    /// Whether a cell that has changed cuts a link from a point.
    pub(super) cuts: fn(&G, Cell, [Point; 2], &Link) -> bool,
}

impl<S: Space<Node = NodeId>, G: Roads> OpenLinks<'_, S, G> {
    /// Whether one of a batch of edits cuts a link: `None` if there are more to try.
    fn is_cut(&self, node: NodeId, index: u32, batch: u32, budget: &mut Budget) -> Option<bool> {
        let graph = self.roads.roadmap().waypoints();
        budget.charge(credits::LINK);
        let link = index.checked_sub(self.extra).and_then(|index| graph.link_at(node, index));
        let Some(link) = link else { return Some(false) };
        let ends @ [from, to] = [node, link.to].map(|it| graph.position(it).unwrap_or_default());
        let columns = from.x.min(to.x).saturating_sub(1) >> 8..=from.x.max(to.x) >> 8;
        for index in batch * BATCH..(batch + 1) * BATCH {
            budget.charge(credits::EDIT);
            let Some(cell) = self.roads.edited_cell(index) else { return Some(false) };
            if columns.contains(&cell.x.into()) {
                budget.charge(credits::NEAR_EDIT + u32::from(self.roads.is_open_credits()));
                let is_end =
                    || ends.iter().any(|end| end.cell() == cell) && !self.roads.is_open(cell);
                let is_teleport = link.kind == LinkKind::Teleport;
                if is_teleport && is_end()
                    || !is_teleport && (self.cuts)(self.roads, cell, ends, &link)
                {
                    return Some(true);
                }
            }
        }
        // No grid lists so many edits.
        (batch + 1 == 1 << BATCH_BITS).then_some(true)
    }
}

/// Seen from above, a link is cut by a shut cell that its line touches.
pub(super) fn cuts_line(roads: &impl Roads, cell: Cell, [from, to]: [Point; 2], _: &Link) -> bool {
    let rows = from.y.min(to.y).saturating_sub(1) >> 8..=from.y.max(to.y) >> 8;
    let breadth = || (u64::from(from.x.abs_diff(to.x)) + u64::from(from.y.abs_diff(to.y))) << 7;
    rows.contains(&cell.y.into())
        && area(from, to, cell.centre()).unsigned_abs() <= breadth()
        && is_shut(roads, cell)
}

/// Seen from the side, a link is cut when the floor goes from under an end, or by a shut cell in the box round it.
pub(super) fn cuts_flight(roads: &impl Roads, cell: Cell, ends: [Point; 2], link: &Link) -> bool {
    let [from, to] = ends.map(Point::cell);
    if [from, to].iter().any(|end| end.neighbour(Direction::South) == cell)
        && !roads.roadmap().is_open(cell)
    {
        return roads.is_open(cell);
    }
    let top = top_row([from, to], link.cost);
    let is_on_the_way = match link.kind {
        LinkKind::Fall => cell.x == to.x || cell == from,
        _ => (from.x.min(to.x)..=from.x.max(to.x)).contains(&cell.x),
    };
    is_on_the_way
        && (top..=from.y.max(to.y).into()).contains(&cell.y.into())
        && is_shut(roads, cell)
}

/// The highest row that a link of a side view passes. It costs a step for each column and row on its way.
pub(super) fn top_row([from, to]: [Cell; 2], cost: Cost) -> u32 {
    // 43,691 / 2¹⁹ is a twelfth.
    let steps = (cost.0.min(0xFFFF) * 43_691) >> 19;
    let rows = steps.saturating_sub(from.x.abs_diff(to.x).into());
    (u32::from(from.y) + u32::from(to.y)).saturating_sub(rows) / 2
}

fn is_shut(roads: &impl Roads, cell: Cell) -> bool {
    !roads.is_open(cell) && roads.roadmap().is_open(cell)
}

impl<S: Space<Node = NodeId>, G: Roads> Space for OpenLinks<'_, S, G> {
    type Node = NodeId;

    const IS_CONSISTENT: bool = S::IS_CONSISTENT;

    fn link_count(&self, node: NodeId) -> u32 {
        self.space.link_count(node)
    }

    /// A search asks `visit_links`, which leaves out those that are cut.
    fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        self.space.link(node, index)
    }

    fn estimate(&self, from: NodeId, to: NodeId) -> Cost {
        self.space.estimate(from, to)
    }

    fn distance(&self, from: NodeId, to: NodeId) -> Cost {
        self.space.distance(from, to)
    }

    fn contains(&self, node: NodeId) -> bool {
        self.space.contains(node)
    }

    fn node_count(&self) -> u32 {
        self.space.node_count()
    }

    fn estimate_credits(&self) -> u16 {
        self.space.estimate_credits()
    }

    fn visit_links(
        &self,
        node: NodeId,
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(NodeId, u32),
    ) -> Option<u32> {
        let (index, batch) = (first >> BATCH_BITS, first % (1 << BATCH_BITS));
        if self.roads.edited_cell(0).is_none() {
            return self
                .space
                .visit_links(node, index, budget, visit)?
                .checked_mul(1 << BATCH_BITS);
        }
        let Some(is_cut) = self.is_cut(node, index, batch, budget) else { return Some(first + 1) };
        budget.charge(self.space.link_credits().into());
        if let Some((to, cost)) = self.space.link(node, index).filter(|_| !is_cut) {
            visit(to, cost.0);
        }
        Some(index + 1)
            .filter(|&next| next < self.space.link_count(node))?
            .checked_mul(1 << BATCH_BITS)
    }
}
