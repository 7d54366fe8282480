//! Grid A* on a baked level.

#![no_std]
#![no_main]

use thimble_harness::Meter;
use thimble_workloads::{astar, keep};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    astar::run_errands(meter, &keep::grid());
}
