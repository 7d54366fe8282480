//! Reserves 6,000 bytes of stack, and writes none of it.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.call(0, || {
        core::hint::black_box(&core::mem::MaybeUninit::<[u8; 6_000]>::uninit());
    });
}
