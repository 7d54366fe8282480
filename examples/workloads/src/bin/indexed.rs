//! A crowd crosses a town of 1,000 waypoints by the 4-bit table. An operation is one move.

#![no_std]
#![no_main]

use nav_core::IndexedTable;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(table) = IndexedTable::open(baked!("town.indexed")) else { panic!("not a table") };
    tables::walk(meter, &table, 333);
}
