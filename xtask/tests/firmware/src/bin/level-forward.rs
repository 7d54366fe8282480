//! Paths by a `WeightedSearch`.

#![no_std]
#![no_main]

use nav_core::search::WeightedSearch;

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    thimble_test_firmware::weighted_paths(meter, &mut WeightedSearch::<{ 65 * 81 }, 352>::new());
}
