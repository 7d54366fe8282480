//! Makes twelve calls of 100 credits, and answers once for each frame that they fill.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.set_frame_credits(1_200);
    for call in 0..12 {
        meter.call(100, || {});
        if !meter.has_credit() {
            meter.answer(call);
        }
    }
}
