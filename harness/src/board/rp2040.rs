//! The emulated RP2040: SysTick for time, and UART0 for `defmt`.
//!
//! A real chip would also need its second-stage boot loader, clocks, pins and baud rate.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m::peripheral::SYST;
use cortex_m_rt::exception;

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

pub(super) fn send(bytes: &[u8]) {
    for &byte in bytes {
        // SAFETY: as in `init`. The emulator takes bytes as fast as they come.
        unsafe { UART0_DATA.write_volatile(byte.into()) };
    }
}

pub(crate) fn halt() -> ! {
    loop {
        cortex_m::asm::nop();
    }
}
