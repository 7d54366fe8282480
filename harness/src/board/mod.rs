//! What differs from board to board. Each file supplies:
//!
//! | Item | Does |
//! |---|---|
//! | `init()` | starts the timer and the channel to the host |
//! | `time(work) -> u32` | the cycles that `work` takes, plus a constant |
//! | `stack_used() -> u32` | the deepest that the stack has been |
//! | `is_piece_run() -> bool` | whether this run steps jobs one piece at a time |
//! | `report!(…)` | sends a line to the host |
//! | `halt() -> !` | ends the run |

#[cfg_attr(not(target_os = "none"), path = "host.rs")]
#[cfg_attr(all(target_os = "none", target_arch = "arm"), path = "rp2040.rs")]
mod this;

pub(crate) use this::{halt, init, is_piece_run, report, stack_used, time};
