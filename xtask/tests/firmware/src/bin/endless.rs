//! Steps a job that is never done.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.finish(|_| core::task::Poll::<()>::Pending);
}
