//! Has more statics than the board has RAM.

#![cfg_attr(target_os = "none", no_std, no_main)]

thimble_harness::workload!(run);

static mut WORLD: [u8; 300_000] = [0; 300_000];

fn run(_: &mut thimble_harness::Meter) {
    core::hint::black_box(&raw mut WORLD);
}
