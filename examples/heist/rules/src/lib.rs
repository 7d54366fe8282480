//! Heist: steal the diamond and get out, past six guards.
//!
//! Each frame is one [`Game::press`], which moves everyone, and one [`Game::think`], which is all the AI.
//! Neither reads a clock, so the same buttons give the same game on the console and on the host.
//!
//! | Module | Shows |
//! |---|---|
//! | `museum` | a level from Tiled, baked in `build.rs`, and doors as an overlay |
//! | `orders` | an HTN domain |
//! | `guard` | its actions, and walking by a look-up table |
//! | `watch` | six guards in one budget, and a sliced search round a shut door |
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
pub mod torch;
mod walker;
mod watch;

pub use game::{Game, Screen, button};
pub use guard::Guard;
pub use orders::Task;
pub use walker::Walker;
pub use watch::{GUARDS, Watch};
