//! The Game Boy Advance in mGBA: two cascaded timers for time, and mGBA's debug log for `defmt`.

use core::arch::global_asm;

const WAIT_CONTROL: *mut u16 = 0x0400_0204 as _;
/// 3 wait states for a first access to the cartridge, 1 for the next, and prefetch on. `agb` and
/// most commercial games set the same.
const WAIT_3_1_PREFETCH: u16 = 0x4317;

const LOW_COUNT: *mut u16 = 0x0400_0108 as _;
const LOW_CONTROL: *mut u16 = 0x0400_010A as _;
const HIGH_COUNT: *mut u16 = 0x0400_010C as _;
const HIGH_CONTROL: *mut u16 = 0x0400_010E as _;
const TIMER_ON: u16 = 0x80;
const TIMER_CASCADE: u16 = 0x04;

const LOG_TEXT: *mut [u8; 2] = 0x04FF_F600 as _;
const LOG_FLAGS: *mut u16 = 0x04FF_F700 as _;
const LOG_ENABLE: *mut u16 = 0x04FF_F780 as _;
const LOG_PASSWORD: u16 = 0xC0DE;
const LOG_SEND_DEBUG: u16 = 0x104;
const BYTES_A_LINE: usize = 64;

global_asm!(
    ".section .start, \"ax\"",
    ".arm",
    ".global _start",
    "_start: b 1f",
    // The cartridge's header.
    ".space 188",
    "1: ldr sp, =_stack_start",
    "ldr r0, ={start}",
    "bx r0",
    ".pool",
    start = sym super::start::start,
);

pub(crate) fn init() {
    // SAFETY: these are the console's registers, and nothing else in a workload uses them.
    unsafe {
        WAIT_CONTROL.write_volatile(WAIT_3_1_PREFETCH);
        LOG_ENABLE.write_volatile(LOG_PASSWORD);
    }
}

#[inline(never)]
pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    // SAFETY: as in `init`. A timer starts from zero when it is switched on.
    unsafe {
        HIGH_CONTROL.write_volatile(0);
        HIGH_CONTROL.write_volatile(TIMER_ON | TIMER_CASCADE);
        LOW_CONTROL.write_volatile(TIMER_ON);
        thimble_timed(work);
        LOW_CONTROL.write_volatile(0);
        u32::from(HIGH_COUNT.read_volatile()) << 16 | u32::from(LOW_COUNT.read_volatile())
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
fn thimble_timed(work: &mut dyn crate::work::Work) {
    work.run();
    // Or else the call would be a jump, and would not return here.
    core::hint::black_box(());
}

pub(crate) fn stack_used() -> u32 {
    0
}

/// The log takes text, so the bytes go in hexadecimal.
pub(super) fn send(bytes: &[u8]) {
    let digit = |value: u8| b"0123456789abcdef"[usize::from(value & 15)];
    for line in bytes.chunks(BYTES_A_LINE) {
        // SAFETY: as in `init`. The log holds 256 characters, and is cleared when it is sent.
        unsafe {
            for (at, &byte) in line.iter().enumerate() {
                LOG_TEXT.add(at).write_volatile([digit(byte >> 4), digit(byte)]);
            }
            LOG_FLAGS.write_volatile(LOG_SEND_DEBUG);
        }
    }
}

pub(crate) fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
