//! A crowd that keeps cells, not node numbers, crosses the keep by its compressed table. An operation
//! is one move.

#![no_std]
#![no_main]

use nav_core::{BakedTable, CompressedTable, NextMove};
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(table) = CompressedTable::open(baked!("keep.compressed")) else { panic!("not a table") };
    let trips = tables::trips(150, table.node_count());
    for (mut at, goal) in trips.filter_map(|(from, to)| table.cell_of(from).zip(table.cell_of(to)))
    {
        while at != goal {
            let next = meter.call(CompressedTable::NEXT_CELL_CREDITS, || table.next(at, goal));
            at = next.unwrap_or(goal);
            meter.answer(u32::from(at.y) << 16 | u32::from(at.x));
        }
    }
}
