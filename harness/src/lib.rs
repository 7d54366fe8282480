//! Lets a workload time itself. The same source runs on the host and on a board, and
//! `cargo xtask budget` reads what it reports.
//!
//! ```
//! #![no_std]
//! #![no_main]
//!
//! use thimble_harness::Meter;
//!
//! thimble_harness::workload!(run);
//!
//! fn run(meter: &mut Meter) {
//!     meter.set_frame_credits(200_000);
//!     for number in 0..100_u32 {
//!         let root = meter.call(300, || number.isqrt());
//!         meter.answer(root);
//!     }
//! }
//! ```
//!
//! A report is lines of text, sent through `defmt` on a board. Each begins with `thimble: `.
//!
//! | Line | Sent |
//! |---|---|
//! | `call CYCLES CREDITS FILE:LINE` | After each timed call, with the feature `profile` |
//! | `frame CYCLES CREDITS SPENT` | After each frame |
//! | `done OPERATIONS CHECKSUM WORST_PIECE STACK` | At the end |
//! | `panic`, `endless`, `overflow`, `fault ADDRESS`, `whole` | In place of that. `whole` ends a piece run that meets [`Meter::frame`] |

#![no_std]
// Rust has no ready-made `core` for this target, so it is built with unstable features anyway.
#![cfg_attr(board = "mips", feature(asm_experimental_arch))]

mod board;
#[cfg(feature = "c")]
mod c;
mod meter;
mod work;

#[cfg(feature = "c")]
#[doc(hidden)]
pub use c::run as run_c;
pub use meter::Meter;

/// Makes `fn(&mut Meter)` the entry point of a `#![no_std]` and `#![no_main]` program.
#[macro_export]
macro_rules! workload {
    ($run:path) => {
        #[unsafe(export_name = "main")]
        extern "C" fn __thimble_main() -> ! {
            $crate::run($run)
        }
    };
}

#[doc(hidden)]
#[inline(never)]
pub fn run(workload: fn(&mut Meter)) -> ! {
    board::init();
    let mut meter = Meter::new();
    // Hidden from the optimiser, so that the harness is the same code in every image.
    core::hint::black_box(workload)(&mut meter);
    meter.report();
    board::halt()
}
