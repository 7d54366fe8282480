//! The emulated RP2040: SysTick for time, and UART0 for `defmt`.
//!
//! A real chip would also need its second-stage boot loader, clocks, pins and baud rate.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::SYST;
use cortex_m_rt::{STACK_PAINT_VALUE, exception};
pub(crate) use defmt::println as report;

const RESETS_CLEAR: *mut u32 = 0x4000_F000 as _;
const RESET_UART0: u32 = 1 << 22;
const UART0_DATA: *mut u32 = 0x4003_4000 as _;
const UART0_CONTROL: *mut u32 = 0x4003_4030 as _;
const UART_ENABLE_TRANSMIT: u32 = 0x101;

const SYSTICK_BITS: u32 = 24;
const SYSTICK_TOP: u32 = (1 << SYSTICK_BITS) - 1;
const SYSTICK_STOPPED: u32 = 0b100;
const SYSTICK_SILENT: u32 = 0b101;
const SYSTICK_RUNNING: u32 = 0b111;

/// The runner sets this word in the image before its second run.
#[unsafe(no_mangle)]
static THIMBLE_PIECE_RUN: u32 = 0;

static WRAPS: AtomicU32 = AtomicU32::new(0);

pub(crate) fn init() {
    // SAFETY: these are the chip's registers, and nothing else in a workload uses them.
    unsafe {
        RESETS_CLEAR.write_volatile(RESET_UART0);
        UART0_CONTROL.write_volatile(UART_ENABLE_TRANSMIT);
        (*SYST::PTR).rvr.write(SYSTICK_TOP);
    }
}

#[inline(never)]
pub(crate) fn time(work: &mut dyn crate::work::Work) -> u32 {
    WRAPS.store(0, Relaxed);
    // SAFETY: as in `init`.
    let count = unsafe {
        let systick = &*SYST::PTR;
        systick.cvr.write(0);
        // The emulator interrupts at every reload, and the first is no wrap.
        systick.csr.write(SYSTICK_SILENT);
        systick.csr.write(SYSTICK_RUNNING);
        work.run();
        // Stopped first, so that the count and the wraps belong together.
        systick.csr.write(SYSTICK_STOPPED);
        systick.cvr.read()
    };
    WRAPS.load(Relaxed) << SYSTICK_BITS | (SYSTICK_TOP - count)
}

#[exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed) + 1, Relaxed);
}

pub(crate) fn stack_used() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: the start-up code painted all of this RAM, and the scan ends at the first word used.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    (top.addr() - word.addr()) as u32
}

pub(crate) fn is_piece_run() -> bool {
    // SAFETY: a reference is valid to read. The read is volatile because the runner sets the word.
    unsafe { core::ptr::read_volatile(&THIMBLE_PIECE_RUN) != 0 }
}

pub(crate) fn halt() -> ! {
    loop {
        cortex_m::asm::nop();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    report!("thimble: panic");
    halt()
}

#[defmt::global_logger]
struct Uart;

// SAFETY: one core runs, and no interrupt handler logs, so frames cannot interleave. The raw
// encoding needs no framing.
unsafe impl defmt::Logger for Uart {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    #[inline(never)]
    unsafe fn write(bytes: &[u8]) {
        for &byte in bytes {
            // SAFETY: as in `init`. The emulator takes bytes as fast as they come.
            unsafe { UART0_DATA.write_volatile(byte.into()) };
        }
    }
}
