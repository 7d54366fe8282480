//! A 32-bit RISC-V core on QEMU's `virt`: `minstret` for time, and the 16550 UART for `defmt`.

use core::arch::{asm, global_asm};

const UART_DATA: *mut u8 = 0x1000_0000 as _;
const UART_STATUS: *mut u8 = 0x1000_0005 as _;
const UART_EMPTY: u8 = 0x20;

/// Where the runner puts its stack probes. `xtask`'s `board/probes.rs` has their layout.
const PROBES: *const u32 = PROBES_ADDRESS as _;
const PROBES_ADDRESS: usize = 0x8100_0000;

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
    "tail {start}",
    // The trap handler. It saves its registers in the three spare words before the first probe.
    ".balign 4",
    "3: csrw mscratch, t0",
    "li t0, {probes}",
    "sw t1, 4(t0)",
    "sw t2, 8(t0)",
    "sw t3, 12(t0)",
    "csrr t1, mepc",
    "sub t2, t1, t0",
    "srli t2, t2, 20",
    "bnez t2, 5f",
    // At a probe's end.
    "la t2, _stack_start",
    "sub t2, t2, sp",
    "lw t3, 0(t0)",
    "bleu t2, t3, 4f",
    "sw t2, 0(t0)",
    "4: lw t1, 4(t1)",
    "j 7f",
    // Looks for the probe that stands for this address.
    "5: mv t2, t0",
    "6: addi t2, t2, 16",
    "lw t3, 0(t2)",
    "beqz t3, 8f",
    "bne t3, t1, 6b",
    "addi t1, t2, 4",
    "7: csrw mepc, t1",
    "lw t1, 4(t0)",
    "lw t2, 8(t0)",
    "lw t3, 12(t0)",
    "csrr t0, mscratch",
    "mret",
    // A real fault.
    "8: mv a0, sp",
    "mv a1, t1",
    "la sp, _stack_start",
    "tail {fault}",
    probes = const PROBES_ADDRESS,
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

pub(crate) fn stack_used() -> u32 {
    // SAFETY: it is RAM that only the trap handler writes.
    unsafe { PROBES.read_volatile() }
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
