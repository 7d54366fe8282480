//! Runs an undefined instruction on the board.

#![no_std]
#![no_main]

thimble_harness::workload!(run);

fn run(_: &mut thimble_harness::Meter) {
    // SAFETY: the core takes a fault, and the run ends.
    #[cfg(target_os = "none")]
    unsafe {
        #[cfg(target_arch = "arm")]
        core::arch::asm!(".inst.n 0xDE00");
        #[cfg(target_arch = "riscv32")]
        core::arch::asm!("unimp");
    }
}
