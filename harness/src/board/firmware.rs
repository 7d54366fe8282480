//! What every emulated board does alike: settings, faults, panics and `defmt`.

pub(crate) use defmt::println as report;

use super::this::{halt, send};

// The runner sets these words in the image.
#[unsafe(no_mangle)]
static THIMBLE_PIECE_RUN: u32 = 0;
#[unsafe(no_mangle)]
static THIMBLE_FRAME_CREDITS: u32 = 0;

pub(crate) fn is_piece_run() -> bool {
    setting(&THIMBLE_PIECE_RUN) != 0
}

pub(crate) fn frame_credits() -> u32 {
    setting(&THIMBLE_FRAME_CREDITS)
}

fn setting(word: &u32) -> u32 {
    // SAFETY: a reference is valid to read. The read is volatile because the runner sets the word.
    unsafe { core::ptr::read_volatile(word) }
}

/// Where a board's trap handler goes, on a fresh stack. Below the stack is no memory to write.
#[cfg(any(board = "cortex_m7", board = "riscv32"))]
pub(super) extern "C" fn fault(stack_pointer: usize, address: usize) -> ! {
    unsafe extern "C" {
        static _stack_end: u32;
    }
    if stack_pointer <= (&raw const _stack_end).addr() {
        report!("thimble: overflow");
    } else {
        report!("thimble: fault {=usize}", address);
    }
    halt()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    report!("thimble: panic");
    halt()
}

#[defmt::global_logger]
struct Channel;

// SAFETY: one core runs, and no interrupt handler logs, so frames cannot interleave. The raw
// encoding needs no framing.
unsafe impl defmt::Logger for Channel {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    #[inline(never)]
    unsafe fn write(bytes: &[u8]) {
        send(bytes);
    }
}
