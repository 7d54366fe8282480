//! A crowd crosses a village of 400 waypoints by the plain matrix. An operation is one move.

#![no_std]
#![no_main]

use nav_core::MatrixTable;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, tables};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(table) = MatrixTable::open(baked!("village.matrix")) else { panic!("not a table") };
    tables::walk(meter, &table, 333);
}
