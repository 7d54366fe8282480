//! Panics everywhere.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(_: &mut thimble_harness::Meter) {
    panic!("the guard fell over");
}
