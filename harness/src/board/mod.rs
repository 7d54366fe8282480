//! What differs from board to board. Each file supplies:
//!
//! | Item | Does |
//! |---|---|
//! | `init()` | starts the timer and the channel to the host |
//! | `time(work) -> u32` | the cycles that `work` takes, plus a constant |
//! | `stack_used() -> u32` | the deepest that the stack has been, or zero if the runner watches it |
//! | `halt() -> !` | ends the run |
//! | `send(bytes)` | passes bytes to the host |
//!
//! Where the runner follows the program counter, the first call that the function `thimble_timed` makes
//! is the work. The runner counts from there to the return.
//!
//! From `send`, `firmware.rs` makes the rest, which the host and `unrun.rs` have of their own:
//!
//! | Item | Does |
//! |---|---|
//! | `is_piece_run() -> bool` | whether this run steps jobs one piece at a time |
//! | `frame_credits() -> u32` | the credits that `budgets.toml` gives a frame, or zero |
//! | `report!(…)` | sends a line to the host |

#[cfg(not(any(board = "host", board = "unrun")))]
mod firmware;
#[cfg(not(any(board = "host", board = "unrun", board = "mips")))]
mod start;
#[cfg_attr(board = "host", path = "host.rs")]
#[cfg_attr(board = "unrun", path = "unrun.rs")]
#[cfg_attr(board = "rp2040", path = "rp2040.rs")]
#[cfg_attr(board = "gba", path = "gba.rs")]
#[cfg_attr(board = "cortex_m7", path = "cortex_m7.rs")]
#[cfg_attr(board = "riscv32", path = "riscv32.rs")]
#[cfg_attr(board = "mips", path = "mips.rs")]
mod this;

#[cfg(not(any(board = "host", board = "unrun")))]
pub(crate) use firmware::{frame_credits, is_piece_run, report};
#[cfg(any(board = "host", board = "unrun"))]
pub(crate) use this::{frame_credits, is_piece_run, report};
pub(crate) use this::{halt, init, stack_used, time};

/// Runs the constructors of C++'s statics, where no system has.
#[cfg(feature = "c")]
pub(crate) fn construct_statics() {
    #[cfg(not(any(board = "host", board = "unrun", board = "mips")))]
    {
        unsafe extern "C" {
            static _constructors: extern "C" fn();
            static _constructors_end: extern "C" fn();
        }
        let mut next = core::hint::black_box(&raw const _constructors);
        while next < &raw const _constructors_end {
            // SAFETY: the linker script has listed them there.
            unsafe { next.read()() };
            next = next.wrapping_add(1);
        }
    }
}
