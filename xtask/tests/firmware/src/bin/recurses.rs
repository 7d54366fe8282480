//! Needs a megabyte of stack, which only the host has.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.answer(descend(1_000));
}

fn descend(depth: u32) -> u32 {
    let frame = core::hint::black_box([depth; 256]);
    if depth == 0 { 0 } else { descend(depth - 1) + core::hint::black_box(&frame)[0] }
}
