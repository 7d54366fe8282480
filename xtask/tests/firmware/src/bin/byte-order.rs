//! Gives an answer that differs on a big-endian machine.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.answer(u32::from_ne_bytes([1, 2, 3, 4]));
}
