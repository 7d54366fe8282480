//! Playing worse on purpose, in the way that people do: by not looking far, and by not thinking of
//! every move. Neither needs to know the scale of the game's evaluation.

use budget_core::random;

/// How well an opponent plays, from 0 to 100.
///
/// Below 100 it looks less far ahead and overlooks some of its moves, but plays the best of those that
/// it did think of. From [`MEDIUM`](Self::MEDIUM) up it never misses a win in one move, nor a way out
/// of a loss in one. That holds for both searches, unless a `stop` or a depth of 1 keeps them from
/// looking two plies ahead. [`Minimax`](crate::Minimax) may put off a [win on points](crate::Outcome::WinBy)
/// for a larger one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Difficulty {
    /// 100 less the level, so that all zeros is full strength.
    handicap: u8,
}

impl Difficulty {
    /// Level 0.
    pub const BEGINNER: Self = Self::new(0);
    /// Level 25.
    pub const EASY: Self = Self::new(25);
    /// Level 50.
    pub const MEDIUM: Self = Self::new(50);
    /// Level 75.
    pub const HARD: Self = Self::new(75);
    /// Level 100, which is the default: no mistakes.
    pub const FULL: Self = Self::new(100);

    /// A level above 100 counts as that.
    pub const fn new(level: u8) -> Self {
        Self { handicap: 100_u8.saturating_sub(level) }
    }

    /// From 0 to 100.
    pub const fn level(self) -> u8 {
        100_u8.saturating_sub(self.handicap)
    }

    /// Whether it looks at every move and every reply before it overlooks anything.
    pub(crate) const fn is_careful(self) -> bool {
        self.handicap <= Self::MEDIUM.handicap
    }

    /// The most plies that it looks ahead: from 1 to 7, below full strength.
    pub(crate) const fn depth(self) -> u8 {
        match self.level() {
            ..13 => 1,
            13..26 => 2,
            level => level / 13,
        }
    }

    /// How many of so many playouts it makes: half for each 12 levels down, roughly.
    pub(crate) const fn playouts(self, most: u32) -> u32 {
        let halvings = (self.handicap as u32 * 21).div_ceil(256);
        (most.saturating_sub(1) >> (halvings % 32)) + 1
    }

    /// Draws whether a move is overlooked: 0.75% of the time for each level down.
    #[inline]
    pub(crate) const fn overlooks(self, seed: &mut u32) -> bool {
        random::draw(133, seed) < self.handicap as u16
    }
}
