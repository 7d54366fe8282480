//! The workload that does nothing. It links all of the harness, so that taking its sizes from
//! another workload's leaves only what that one added.

#![cfg_attr(target_os = "none", no_std, no_main)]

use core::hint::black_box;
use core::task::Poll;

use thimble_harness::Meter;

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(black_box(1));
    meter.call(black_box(0), || ());
    meter.finish(|_| Poll::Ready(()));
    meter.answer(black_box(0));
}
