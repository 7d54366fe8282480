//! The game as the device loads it. Its entry point is in the library.

#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate pdex;

/// The simulator loads the library, and has no use for this.
#[cfg(not(target_os = "none"))]
fn main() {}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
