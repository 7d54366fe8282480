//! The same work at a fair price and at a tenth of it, frame after frame.

#![no_std]
#![no_main]

use core::hint::black_box;

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.set_frame_credits(50_000);
    for _ in 0..200 {
        let fair = meter.call(3_000, || hash(black_box(200)));
        let cheap = meter.call(300, || hash(black_box(200)));
        meter.answer(fair + cheap);
    }
}

#[inline(never)]
fn hash(rounds: u32) -> u32 {
    (0..rounds).fold(0, stir) >> 8
}

#[inline(always)]
fn stir(hash: u32, round: u32) -> u32 {
    (hash.rotate_left(5) ^ round).wrapping_mul(77)
}
