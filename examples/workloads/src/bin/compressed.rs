//! Crowds cross the keep and a town of 1,000 waypoints by compressed tables. An operation is one
//! move.

#![no_std]
#![no_main]

use nav_core::CompressedTable;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    for bytes in [baked!("keep.compressed"), baked!("town.compressed")] {
        let Ok(table) = CompressedTable::open(bytes) else { panic!("not a table") };
        tables::walk(meter, &table, 150);
    }
}
