//! What to do: planning with no heap and no panic, a little each frame.
//!
//! [`htn`] turns a task into a list of actions, by methods that you write in plain Rust.

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

pub mod htn;

pub use budget_core::Budget;
