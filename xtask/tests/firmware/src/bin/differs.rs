//! Gives an answer that depends on the machine.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    meter.answer(usize::BITS);
}
