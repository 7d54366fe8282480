//! A 32-bit RISC-V core on QEMU's `virt`: `minstret` for time, and the 16550 UART for `defmt`.

use core::arch::{asm, global_asm};

const UART_DATA: *mut u8 = 0x1000_0000 as _;
const UART_STATUS: *mut u8 = 0x1000_0005 as _;
const UART_EMPTY: u8 = 0x20;

global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start: la t0, 3f",
    "csrw mtvec, t0",
    // QEMU's flash is RAM. This locks it, up to the stack's end, as read and execute only.
    "la t0, _start",
    "srli t0, t0, 2",
    "csrw pmpaddr0, t0",
    "la t0, _stack_end",
    "srli t1, t0, 2",
    "csrw pmpaddr1, t1",
    "li t1, 0x8D00",
    "csrw pmpcfg0, t1",
    "la sp, _stack_start",
    "li t1, {paint}",
    "2: sw t1, 0(t0)",
    "addi t0, t0, 4",
    "bltu t0, sp, 2b",
    "tail {start}",
    ".balign 4",
    "3: mv a0, sp",
    "csrr a1, mepc",
    "la sp, _stack_start",
    "tail {fault}",
    paint = const super::firmware::PAINT,
    start = sym super::start::start,
    fault = sym super::firmware::fault,
);

pub(crate) fn init() {}

#[inline(never)]
pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    let before = instructions();
    work.run();
    instructions().wrapping_sub(before)
}

fn instructions() -> u32 {
    let count;
    // SAFETY: it reads a counter, and touches nothing else.
    unsafe { asm!("csrr {}, minstret", out(reg) count) };
    count
}

pub(super) fn send(bytes: &[u8]) {
    for &byte in bytes {
        // SAFETY: these are the board's registers, and nothing else in a workload uses them.
        unsafe {
            while UART_STATUS.read_volatile() & UART_EMPTY == 0 {}
            UART_DATA.write_volatile(byte);
        }
    }
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
