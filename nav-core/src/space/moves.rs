//! Which steps an agent may take on a grid.

use super::Grid;
use crate::geometry::{Cell, Direction};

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

/// Of the ring of open neighbours round a cell, those that one step reaches.
#[inline(always)]
pub(crate) fn allowed(grid: &(impl Grid + ?Sized), cell: Cell, ring: u8) -> u8 {
    match grid.stagger() {
        Some(stagger) => ring & stagger.ring(cell),
        None => grid.moves().allowed(ring),
    }
}

/// The steps from an open cell.
#[inline(always)]
pub(crate) fn ways_from(grid: &(impl Grid + ?Sized), cell: Cell) -> u8 {
    allowed(grid, cell, grid.neighbours(cell))
}

/// Whether a step is longer than a straight one. Among hexagons, none is.
#[inline(always)]
pub(crate) fn is_long(grid: &(impl Grid + ?Sized), way: Direction) -> bool {
    way.is_diagonal() && grid.stagger().is_none()
}

/// Which parts of a move to a neighbouring cell may be made, by the grid's rule for corners.
pub(crate) fn free_axes(grid: &impl Grid, here: Cell, there: Cell, prefers_x: bool) -> [bool; 2] {
    if here == there {
        return [true; 2];
    }
    let is_open = |x, y| Cell::new(x, y) == here || grid.is_open(Cell::new(x, y));
    let (across, down) = (is_open(there.x, here.y), is_open(here.x, there.y));
    let is_clear = match grid.moves() {
        _ if here.x == there.x || here.y == there.y => across && down,
        _ if grid.stagger().is_some_and(|it| it.distance(here, there) > 1) => false,
        Moves::Eight(Corners::Always) => grid.is_open(there),
        Moves::Eight(Corners::OneOpen) => (across || down) && grid.is_open(there),
        _ => across && down && grid.is_open(there),
    };
    let keeps_x = across && (!down || prefers_x);
    [is_clear || keeps_x, is_clear || down && !keeps_x]
}
