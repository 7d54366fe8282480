//! Breadth-first search in the keep.

#![no_std]
#![no_main]

use nav_core::search::Strategy;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::general::{self, KeepSearch};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<KeepSearch<160>> = ConstStaticCell::new(KeepSearch::new());

fn run(meter: &mut Meter) {
    general::run_round(meter, SEARCH.take(), Strategy::BREADTH_FIRST);
}
