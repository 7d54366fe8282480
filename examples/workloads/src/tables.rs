//! Crowds that walk by look-up tables. An operation is one move.

use nav_core::{BakedTable, NextMove, NodeId, TableError};
use thimble_harness::Meter;

/// So many trips between nodes spread over the level. The first is bound for the last node.
pub fn trips(count: u32, nodes: u32) -> impl Iterator<Item = (NodeId, NodeId)> {
    let pick = move |seed: u32| ((seed & 0xFFFF) * nodes) >> 16;
    (0..count).map(move |it| (NodeId(pick(it * 25_173)), NodeId(nodes - 1 - pick(it * 40_503))))
}

/// Counts a move, and returns where the walker then stands: at the goal if it gives up.
pub fn count(meter: &mut Meter, next: Result<NodeId, TableError>, goal: NodeId) -> NodeId {
    meter.answer(next.map_or(u32::MAX, |node| node.0));
    next.unwrap_or(goal)
}

/// Walks so many trips to their ends.
#[inline]
pub fn walk<T: BakedTable>(meter: &mut Meter, table: &T, walkers: u32) {
    for (mut at, goal) in trips(walkers, table.node_count()) {
        while at != goal {
            let next = meter.call(T::NEXT_CREDITS, || NextMove::next(table, at, goal));
            at = count(meter, next, goal);
        }
    }
}
