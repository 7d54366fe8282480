//! Meters a game's frame function as a whole.

#![no_std]
#![no_main]

use thimble_test_firmware::update;

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.set_frame_credits(2_000);
    for _ in 0..5 {
        let agents = meter.frame(update);
        meter.answer(agents);
    }
}
