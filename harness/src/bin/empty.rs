//! The workload that does nothing. Taking its sizes from another's leaves what that one added.

#![cfg_attr(target_os = "none", no_std, no_main)]

thimble_harness::workload!(run);

fn run(_: &mut thimble_harness::Meter) {}
