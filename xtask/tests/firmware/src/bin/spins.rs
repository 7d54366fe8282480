//! Never returns from a call on the board.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.call(0, || while core::hint::black_box(cfg!(target_os = "none")) {});
}
