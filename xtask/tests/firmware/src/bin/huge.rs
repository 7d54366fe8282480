//! Has more statics than the board has RAM.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

static mut WORLD: [u8; 5_000_000] = [0; 5_000_000];

fn run(_: &mut thimble_harness::Meter) {
    core::hint::black_box(&raw mut WORLD);
}
