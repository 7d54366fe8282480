//! A crowd crosses a town of 1,000 waypoints by the 4-bit table. An operation is one move.

#![cfg_attr(target_os = "none", no_std, no_main)]

use nav_core::{IndexedTable, NodeId};
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    let Ok(table) = IndexedTable::open(baked!("town.indexed")) else { panic!("not a table") };
    meter.set_frame_credits(FRAME_CREDITS);
    for walker in 0..333 {
        // The first walker is bound for the crossing that is cut off.
        let (mut at, goal) = (NodeId(3 * walker), NodeId(999 - (walker * 37 % 512)));
        while at != goal {
            let next = meter.call(IndexedTable::NEXT_CREDITS, || table.next(at, goal));
            meter.answer(next.map_or(u32::MAX, |node| node.0));
            at = next.unwrap_or(goal);
        }
    }
}
