//! An operation is one move. Agents keep node numbers, so finding those is not timed.

use nav_core::{BakedTable, Cell, IndexedTable, NextMove};
use thimble_harness::Meter;

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let Ok(table) = IndexedTable::open(bytes) else { panic!("not a table") };
    for (start, goal) in queries {
        let ends = table.node_at(start).zip(table.node_at(goal));
        let Some((mut at, goal)) = ends else { continue };
        while at != goal {
            let next = meter.call(IndexedTable::NEXT_CREDITS, || table.next(at, goal));
            meter.answer(next.map_or(u32::MAX, |node| node.0));
            at = next.unwrap_or(goal);
        }
    }
}
