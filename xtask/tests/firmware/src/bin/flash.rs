//! Reads 1,000 words of a table: twice in the first frame, and once in the second.

#![no_std]
#![no_main]

use core::hint::black_box;

thimble_harness::workload!(run);

static TABLE: [u32; 1_000] = [7; 1_000];

fn run(meter: &mut thimble_harness::Meter) {
    let new = meter.call(20_000, sum);
    let cached = meter.call(20_000, sum);
    meter.end_frame();
    let next_frame = meter.call(20_000, sum);
    meter.answer(new + cached + next_frame);
}

#[inline(never)]
fn sum() -> u32 {
    black_box(&TABLE).iter().sum()
}
