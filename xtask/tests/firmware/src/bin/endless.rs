//! Steps a job that is never done.

#![cfg_attr(target_os = "none", no_std, no_main)]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.finish(|_| core::task::Poll::<()>::Pending);
}
