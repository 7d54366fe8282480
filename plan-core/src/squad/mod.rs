//! Agents that work together.
//!
//! | To | Use |
//! |---|---|
//! | give each task to the best candidate | [`Manager`] |
//! | cap how many attack at once | [`Tokens`] |
//! | pass messages and orders | [`Radio`] |
//!
//! `plan-core/examples/orders.rs` uses all three, in a chain of command.

mod manager;
mod radio;
mod tokens;

pub use manager::Manager;
pub use radio::{Listener, Missed, Radio};
pub use tokens::Tokens;
