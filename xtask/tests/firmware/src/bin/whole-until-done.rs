//! Meters a game's frame function as a job that is done once it has got round to someone.

#![no_std]
#![no_main]

use core::task::Poll;

use thimble_test_firmware::update;

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.set_frame_credits(2_000);
    for _ in 0..5 {
        let agents = meter.finish(|budget| match update(budget) {
            0 => Poll::Pending,
            agents => Poll::Ready(agents),
        });
        meter.answer(agents);
    }
}
