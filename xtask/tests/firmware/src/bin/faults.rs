//! Runs an undefined instruction on the board.

#![cfg_attr(target_os = "none", no_std, no_main)]

thimble_harness::workload!(run);

fn run(_: &mut thimble_harness::Meter) {
    // SAFETY: the core takes a fault, and the run ends.
    #[cfg(target_os = "none")]
    unsafe {
        core::arch::asm!("udf #0");
    }
}
