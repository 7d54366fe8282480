//! What differs from board to board. Each file supplies:
//!
//! | Item | Does |
//! |---|---|
//! | `init()` | starts the timer and the channel to the host |
//! | `time(work) -> u32` | the cycles that `work` takes, plus a constant |
//! | `halt() -> !` | ends the run |
//! | `send(bytes)` | passes bytes to the host |
//!
//! From `send`, `firmware.rs` makes the rest, which the host and `unrun.rs` have of their own:
//!
//! | Item | Does |
//! |---|---|
//! | `stack_used() -> u32` | the deepest that the stack has been |
//! | `is_piece_run() -> bool` | whether this run steps jobs one piece at a time |
//! | `frame_credits() -> u32` | the credits that `budgets.toml` gives a frame, or zero |
//! | `report!(…)` | sends a line to the host |

#[cfg(not(any(board = "host", board = "unrun")))]
mod firmware;
#[cfg(any(board = "gba", board = "riscv32"))]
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
pub(crate) use firmware::{frame_credits, is_piece_run, report, stack_used};
#[cfg(any(board = "host", board = "unrun"))]
pub(crate) use this::{frame_credits, is_piece_run, report, stack_used};
pub(crate) use this::{halt, init, time};
