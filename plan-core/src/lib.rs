//! State machines, behaviour trees and planners, which decide what a character does next. They use no heap, cannot panic, and
//! spread long work over frames.
//!
//! | Module | You write | It gives |
//! |---|---|---|
//! | [`machine`] | states, and what each does about each event | the current state |
//! | [`tree`](mod@tree) | behaviours in order of priority | the action to run this frame |
//! | [`htn`] | tasks, and the ways to break each down | a plan, and an executor to run it |
//! | `goap`, with the feature of that name | actions with costs, and goals | the cheapest plan, and an executor to run it |
//! | [`squad`] | tasks, and how well each member suits them | who does what, turns to attack, and messages |
//!
//! `docs/planning.md` compares them, and writes one guard each way.

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![warn(clippy::return_self_not_must_use)]

mod actor;
mod course;
#[cfg(feature = "goap")]
pub mod goap;
pub mod htn;
pub mod machine;
mod random;
mod setbacks;
pub mod squad;
pub mod tree;

pub use actor::{Actor, Status};
pub use budget_core::baked::BakedError;
pub use budget_core::{Budget, NoSuchAgent};
#[doc(hidden)]
pub use setbacks::Avoiding;
pub use setbacks::Setbacks;
