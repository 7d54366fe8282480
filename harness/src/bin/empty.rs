//! The workload that does nothing. Taking its sizes from another's leaves what that one added.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(_: &mut thimble_harness::Meter) {}
