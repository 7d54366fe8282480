//! Which steps an agent may take on a grid.

/// When a diagonal step may pass the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Corners {
    /// Both must be open: an agent never clips a wall.
    #[default]
    Never,
    /// One must be open: an agent cuts corners, but does not slip between two walls.
    OneOpen,
    /// Only the cell it steps on must be open.
    Always,
}

/// The steps allowed on a grid. The default is eight, with no corner cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Diagonals too.
    Eight(Corners),
}

impl Default for Moves {
    fn default() -> Self {
        Self::Eight(Corners::Never)
    }
}

impl Moves {
    /// Every rule. Baked data stores a rule as its place in this list.
    pub const ALL: [Self; 4] = [
        Self::Eight(Corners::Never),
        Self::Eight(Corners::OneOpen),
        Self::Eight(Corners::Always),
        Self::Four,
    ];

    /// Of a [ring of open neighbours](super::Grid::neighbours), those that one step reaches.
    ///
    /// ```
    /// use nav_core::{Direction::*, Moves};
    ///
    /// let open = 1 << North as u8 | 1 << NorthEast as u8;
    /// assert_eq!(Moves::default().allowed(open), 1 << North as u8);
    /// ```
    #[inline]
    pub const fn allowed(self, ring: u8) -> u8 {
        const STRAIGHT: u8 = 0b1010_1010;
        let (before, after) = (ring.rotate_left(1), ring.rotate_right(1));
        ring & match self {
            Self::Four => STRAIGHT,
            Self::Eight(Corners::Never) => STRAIGHT | (before & after),
            Self::Eight(Corners::OneOpen) => STRAIGHT | before | after,
            Self::Eight(Corners::Always) => u8::MAX,
        }
    }
}
