//! Crowds cross the keep and a mansion of 2,000 waypoints by area tables. An operation is one move.

#![no_std]
#![no_main]

use nav_core::AreaTable;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    for bytes in [baked!("keep.area"), baked!("mansion.area")] {
        let Ok(table) = AreaTable::open(bytes) else { panic!("not a table") };
        tables::walk(meter, &table, 150);
    }
}
