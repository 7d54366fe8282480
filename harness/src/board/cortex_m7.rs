//! A Cortex-M7 on QEMU's MPS2 AN500: timer 0 for time, and UART0 for `defmt`.

use core::arch::global_asm;

const TIMER_CONTROL: *mut u32 = 0x4000_0000 as _;
const TIMER_VALUE: *mut u32 = 0x4000_0004 as _;
const TIMER_RELOAD: *mut u32 = 0x4000_0008 as _;

const UART_DATA: *mut u32 = 0x4000_4000 as _;
const UART_STATE: *mut u32 = 0x4000_4004 as _;
const UART_CONTROL: *mut u32 = 0x4000_4008 as _;
const UART_DIVIDER: *mut u32 = 0x4000_4010 as _;
const UART_FULL: u32 = 1;

/// The timer runs at 25 MHz, and `-icount shift=7` makes each instruction 128 ns long. With over
/// three ticks to an instruction, rounding gives the exact count.
const TICK_NS: u64 = 40;
const INSTRUCTION_NS: u64 = 128;

const COPROCESSOR_ACCESS: u32 = 0xE000_ED88;
const FLOATING_POINT_ON: u32 = 0xF << 20;

/// Where the runner puts its stack probes. `xtask`'s `board/probes.rs` has their layout.
const PROBES: *const u32 = PROBES_ADDRESS as _;
const PROBES_ADDRESS: usize = 0x6000_0000;

global_asm!(
    ".section .start, \"ax\"",
    ".word _stack_start, _start, thimble_trap, thimble_trap",
    ".global _start",
    ".thumb_func",
    "_start: ldr r0, ={access}",
    "mov r1, #{floating_point}",
    "str r1, [r0]",
    "dsb",
    "isb",
    "b {start}",
    // The core has stacked r0 to r3, r12, lr, pc and xPSR, unless the stack is what failed.
    ".thumb_func",
    "thimble_trap: mov r0, sp",
    "ldr r2, =_stack_end",
    "cmp r0, r2",
    "bls 5f",
    "ldr r1, [sp, #24]",
    "mov r2, #{probes}",
    "sub r3, r1, r2",
    "lsrs r3, #20",
    "bne 3f",
    // At a probe's end. The stacked frame may hold floating-point registers, and a word of padding.
    "tst lr, #16",
    "ite eq",
    "addeq r0, #104",
    "addne r0, #32",
    "ldr r3, [sp, #28]",
    "ubfx r3, r3, #9, #1",
    "add r0, r0, r3, lsl #2",
    "ldr r3, =_stack_start",
    "subs r0, r3, r0",
    "ldr r3, [r2]",
    "cmp r0, r3",
    "it hi",
    "strhi r0, [r2]",
    "ldr r2, [r1, #4]",
    "b 4f",
    // Looks for the probe that stands for this address.
    "3: ldr r3, [r2, #16]!",
    "cbz r3, 5f",
    "cmp r3, r1",
    "bne 3b",
    "adds r2, #4",
    "4: str r2, [sp, #24]",
    "bx lr",
    // A real fault. Its report may meet probes, so it is made after a return from this handler.
    "5: ldr r2, =_stack_start - 32",
    "mov sp, r2",
    "ldr r2, ={fault}",
    "bic r2, #1",
    "mov r3, #1 << 24",
    "strd r0, r1, [sp]",
    "strd r2, r3, [sp, #24]",
    "mvn lr, #6",
    "bx lr",
    ".pool",
    access = const COPROCESSOR_ACCESS,
    floating_point = const FLOATING_POINT_ON,
    probes = const PROBES_ADDRESS,
    start = sym super::start::start,
    fault = sym super::firmware::fault,
);

pub(crate) fn init() {
    // SAFETY: these are the board's registers, and nothing else in a workload uses them.
    unsafe {
        UART_DIVIDER.write_volatile(16);
        UART_CONTROL.write_volatile(1);
        TIMER_RELOAD.write_volatile(u32::MAX);
        TIMER_CONTROL.write_volatile(1);
    }
}

#[inline(never)]
pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    // SAFETY: as in `init`.
    let ticks = unsafe {
        let before = TIMER_VALUE.read_volatile();
        work.run();
        before.wrapping_sub(TIMER_VALUE.read_volatile())
    };
    ((u64::from(ticks) * TICK_NS + INSTRUCTION_NS / 2) / INSTRUCTION_NS) as u32
}

pub(crate) fn stack_used() -> u32 {
    // SAFETY: it is RAM that only the trap handler writes.
    unsafe { PROBES.read_volatile() }
}

pub(super) fn send(bytes: &[u8]) {
    for &byte in bytes {
        // SAFETY: as in `init`.
        unsafe {
            while UART_STATE.read_volatile() & UART_FULL != 0 {}
            UART_DATA.write_volatile(byte.into());
        }
    }
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
