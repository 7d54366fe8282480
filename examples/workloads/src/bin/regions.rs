//! Labels the keep's regions, and checks trips between its posts and to its vault. An operation is
//! one labelling with those checks.

#![no_std]
#![no_main]

use nav_core::search::Regions;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, POSTS, VAULT};

thimble_harness::workload!(run);

static REGIONS: ConstStaticCell<Regions<256>> = ConstStaticCell::new(Regions::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, regions) = (keep::grid(), REGIONS.take());
    let _ = meter.call(150, || regions.start(&level));
    assert!(meter.finish(|budget| regions.step(&level, budget)).is_ok());
    meter.answer(regions.peak_runs() as u32);
    for (start, goal) in keep::round().chain([(POSTS[0], VAULT)]) {
        assert_eq!(meter.call(700, || regions.check(start, goal)).is_ok(), goal != VAULT);
    }
}
