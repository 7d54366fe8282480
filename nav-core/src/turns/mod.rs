//! Turn-based games, on squares and on hexagons. Costs here are the game's own points, and not a [`Cost`](crate::Cost).
//!
//! | To know | Use |
//! |---|---|
//! | where a unit can go, and by which path | [`Reach`] |
//! | what it can strike from there | [`Strikes`] |
//! | what a side could do to each cell in its next turn | [`Threat`] |
//! | where each of a side's units should go, and whom it should strike | [`Tactician`] |
//!
//! For the fog of war, see [`FieldOfView`](crate::tactics::FieldOfView).

mod advance;
mod battle;
mod choice;
mod flood;
mod range;
mod reach;
mod strikes;
mod tactician;
mod threat;

pub use self::battle::{Battle, Order, Prospect, Tactics, Unit};
pub use self::flood::Passage;
pub use self::reach::{Reach, reach_cells};
pub use self::strikes::Strikes;
pub use self::tactician::Tactician;
pub use self::threat::Threat;

/// For `thimble-capi`, and not API: a reach without its array, whose size C gives at run time.
#[doc(hidden)]
pub mod bare {
    pub use super::flood::Slot;
    pub use super::reach::{Reached, Reacher};
}
