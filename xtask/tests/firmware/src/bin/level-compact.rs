//! Paths by a `CompactSearch`.

#![no_std]
#![no_main]

use nav_core::search::{CompactSearch, padded_cells};

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    thimble_test_firmware::weighted_paths(
        meter,
        &mut CompactSearch::<{ padded_cells(65, 81) }, 352>::new(),
    );
}
