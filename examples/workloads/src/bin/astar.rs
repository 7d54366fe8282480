//! Grid A* on a baked level.

#![cfg_attr(target_os = "none", no_std, no_main)]

use nav_core::BakedGrid;
use thimble_harness::Meter;
use thimble_workloads::{baked, keep};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    let Ok(level) = BakedGrid::open(baked!("keep.grid")) else { panic!("not a grid") };
    keep::run_errands(meter, &level);
}
