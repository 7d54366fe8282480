//! Heist: steal the diamond and get out, past twelve guards.
//!
//! Each frame is one [`Game::press`], which moves the thief, and one [`Game::think`], which is all the AI.
//! Neither reads a clock, so the same buttons give the same game on the console and on the host.
//!
//! | Module | Shows |
//! |---|---|
//! | `museum` | a level from Tiled, baked in `build.rs`, and doors as an overlay |
//! | `orders` | an HTN domain |
//! | `guard` | its actions, as orders to a crowd |
//! | `watch` | a crowd on tiles, one planner and a scheduler, in one budget |
//! | `alarm` | multi-agent smart terrain |
//! | `torch` | sight that walls block |
//! | `lock` | minimax |

#![no_std]
#![forbid(unsafe_code)]

mod alarm;
mod game;
mod guard;
pub mod lock;
pub mod museum;
mod orders;
mod thief;
pub mod torch;
mod watch;

pub use game::{Game, Screen, button};
pub use guard::Guard;
pub use orders::Task;
pub use thief::Thief;
pub use watch::{GUARDS, Watch};
