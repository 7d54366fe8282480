//! The emulated RP2040. Its clock and its channel to the host are two registers that the runner
//! adds, since the emulator's own timers count neither stalls nor a branch's true cost.
//!
//! A real chip would also need its second-stage boot loader and its clocks.

use core::arch::{asm, global_asm};

/// The cycles so far, without stalls.
const CYCLES: *const u32 = 0x6000_0000 as _;
const CHANNEL: *mut u8 = 0x6000_0004 as _;

// The runner stops when the core reaches `thimble_trap`.
global_asm!(
    ".section .start, \"ax\"",
    ".word _stack_start, _start, thimble_trap, thimble_trap",
    ".global _start, thimble_trap",
    ".thumb_func",
    "_start: bl {start}",
    ".thumb_func",
    "thimble_trap: b .",
    start = sym super::start::start,
);

pub(crate) fn init() {}

#[unsafe(export_name = "thimble_timed")]
#[inline(never)]
pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    let before = cycles();
    work.run();
    cycles().wrapping_sub(before)
}

/// In assembly, since without optimisation `read_volatile` would be a call.
#[inline(always)]
fn cycles() -> u32 {
    let cycles;
    // SAFETY: the runner answers at this address, and a read changes nothing.
    unsafe { asm!("ldr {}, [{}]", out(reg) cycles, in(reg) CYCLES, options(nostack)) };
    cycles
}

pub(crate) fn stack_used() -> u32 {
    0
}

pub(super) fn send(bytes: &[u8]) {
    for &byte in bytes {
        // SAFETY: the runner takes bytes at this address, as fast as they come.
        unsafe { CHANNEL.write_volatile(byte) };
    }
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
