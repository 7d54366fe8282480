//! The proof that the libraries cannot panic. The panic handler calls a symbol that does not
//! exist, so the image links only if the compiler has removed every path to it. `.ci/run` builds
//! it; it is never run.
//!
//! Every input, and every job's state, comes from [`any`], so the compiler can assume nothing.

#![no_std]
#![no_main]

mod adversary;
mod agents;
mod budget;
mod nav;
mod plan;
mod search;
mod space;
mod table;

use core::hint::black_box;

// `build.rs` keeps each of its functions.
use thimble_capi as _;

/// A value about which the compiler knows only its type.
fn any<T>() -> T {
    // SAFETY: this program never runs.
    unsafe { black_box(core::ptr::dangling::<T>()).read() }
}

/// Makes the compiler compute a value.
fn keep<T>(value: T) {
    black_box(value);
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    budget::call_everything();
    nav::call_everything();
    search::call_everything();
    space::call_everything();
    table::call_everything();
    agents::call_everything();
    plan::call_everything();
    adversary::call_everything();
    if cfg!(feature = "control") {
        keep(any::<&[u8]>()[any::<usize>()]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_possible() -> !;
    }
    a_panic_is_possible()
}
