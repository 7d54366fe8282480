//! What the game says of its units, and what it is told to do with them.

use core::ops::RangeInclusive;

use super::Passage;
use super::reach::PASSAGE_CREDITS;
use crate::geometry::Cell;

/// One unit, as it is now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Unit {
    /// Where it stands.
    pub cell: Cell,
    /// The units of every other side are its enemies.
    pub side: u8,
    /// Any number for the way that it moves, such as on foot or by air. Units with one gait have the same
    /// [terrain costs](Tactics::terrain_cost).
    pub gait: u8,
    /// What it can spend on a move.
    pub points: u8,
    /// How many [steps](crate::Grid::steps_between) away it can strike.
    pub range: RangeInclusive<u8>,
    /// What it adds to the threat on each cell that it can strike.
    pub power: u16,
}

/// The game's units, numbered from zero.
pub trait Battle {
    /// One more than the greatest number.
    fn unit_count(&self) -> usize;

    /// A unit, or `None` if it has fallen.
    fn unit(&self, unit: usize) -> Option<Unit>;

    /// What an open cell is to a unit, with everyone where they stand.
    fn passage(&self, unit: usize, cell: Cell) -> Passage;

    /// What one call of that costs, in credits.
    fn passage_credits(&self) -> u16 {
        PASSAGE_CREDITS
    }
}

/// What a [`Tactician`](super::Tactician) asks besides.
pub trait Tactics: Battle {
    /// What a unit could do is worth so much; the higher the better. `None` rules it out. If all is ruled out, the unit advances.
    fn score(&self, prospect: &Prospect) -> Option<i32>;

    /// What an open cell costs a unit when nobody is near, or `None` if it can never enter. A unit advances by these costs.
    fn terrain_cost(&self, unit: usize, cell: Cell) -> Option<u8>;

    /// Where a unit advances to. By default that is whichever enemy it is cheapest to get to. With its own cell, it holds its ground.
    fn goal(&self, unit: usize) -> Option<Cell> {
        let _ = unit;
        None
    }

    /// Whether a unit is also offered its own side as targets, as a healer is. By default none is.
    fn helps_friends(&self, unit: usize) -> bool {
        let _ = unit;
        false
    }

    /// What one call of [`score`](Self::score) costs, in credits.
    fn score_credits(&self) -> u16 {
        60
    }
}

/// One thing that a unit could do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Prospect {
    /// Its number.
    pub unit: usize,
    /// Where it would move to.
    pub place: Cell,
    /// The points that this takes.
    pub cost: u8,
    /// Its enemies' threat on that cell, when the turn began.
    pub threat: u16,
    /// Whom it would strike from there. Each place is also offered with nobody, for a unit that would rather flee or hide.
    pub target: Option<usize>,
}

/// What a unit is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Order {
    /// Its number.
    pub unit: usize,
    /// Where it moves to. That may be where it stands.
    pub place: Cell,
    /// Whom it then strikes, if anyone.
    pub target: Option<usize>,
}

/// What asking for a unit costs on a Cortex-M0+, rounded up.
pub(super) const UNIT_CREDITS: u32 = 205;
