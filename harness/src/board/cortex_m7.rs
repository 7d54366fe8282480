//! A Cortex-M7 on QEMU's MPS2 AN500: timer 0 for time, and UART0 for `defmt`.

use core::arch::global_asm;

use cortex_m_rt as _;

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

// The faulting address is in the stacked frame, unless the stack is what failed.
global_asm!(
    ".section .HardFault.user, \"ax\"",
    ".global HardFault",
    ".thumb_func",
    "HardFault: mov r0, sp",
    "ldr r2, =_stack_end",
    "cmp r0, r2",
    "it hi",
    "ldrhi r1, [r0, #24]",
    "ldr r2, =_stack_start",
    "mov sp, r2",
    "b {fault}",
    ".pool",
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
