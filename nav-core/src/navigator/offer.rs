//! The places that an agent can choose between.

use crate::geometry::{Cell, Cost};

/// Something in the level that is worth going to. It takes 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Offer {
    /// Where it is.
    pub cell: Cell,
    /// How much further it is worth walking than one with none: 12 for each straight step.
    pub reward: Cost,
    /// What it meets, numbered as the game likes.
    pub desire: u8,
}

impl Offer {
    /// An offer that meets desire 0.
    pub const fn new(cell: Cell, reward: Cost) -> Self {
        Self { cell, reward, desire: 0 }
    }

    /// The same for another desire.
    #[must_use]
    pub const fn with_desire(self, desire: u8) -> Self {
        Self { desire, ..self }
    }
}
