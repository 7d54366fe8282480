//! The C interface as a static library. Only this needs a panic handler, so it is a crate of its own.

#![no_std]

use thimble_capi as _;

/// Nothing in the library can reach this: `tests/no-panic` links only if that is so.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
