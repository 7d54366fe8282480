//! What a search needs to know about a grid.

use super::Moves;
use crate::geometry::{Cell, Direction};

/// The most columns or rows in a grid that can be searched.
pub const MAX_SIDE: u16 = 4_096;

/// The most cells in a grid that can be searched. With [`MAX_SIDE`], it keeps every estimate of a
/// distance within 16 bits.
pub const MAX_CELLS: u32 = 1 << 22;

/// A rectangle of cells, each open or solid.
///
/// [`TileMap`](super::TileMap) and [`BakedGrid`](super::BakedGrid) cover most games. For any
/// other storage, three methods are enough:
///
/// ```
/// use nav_core::{Cell, Grid};
///
/// /// A bit for each wall.
/// struct Room([u16; 12]);
///
/// impl Grid for Room {
///     fn width(&self) -> u16 { 16 }
///     fn height(&self) -> u16 { 12 }
///     fn is_open(&self, cell: Cell) -> bool {
///         let row = self.0.get(usize::from(cell.y));
///         cell.x < 16 && row.is_some_and(|walls| walls >> cell.x & 1 == 0)
///     }
/// }
/// ```
pub trait Grid {
    /// The number of columns.
    fn width(&self) -> u16;

    /// The number of rows.
    fn height(&self) -> u16;

    /// Whether an agent can stand here. It must be `false` for any cell off the map.
    fn is_open(&self, cell: Cell) -> bool;

    /// The steps that an agent may take.
    fn moves(&self) -> Moves {
        Moves::default()
    }

    /// The ring of open cells round a cell on the map: bit `direction as u8` for each
    /// [`Direction`]. A search spends much of its time here, so override it if you can do better
    /// than eight calls of [`is_open`](Self::is_open).
    fn neighbours(&self, cell: Cell) -> u8 {
        ring_by_cell(self, cell)
    }

    /// What [`neighbours`](Self::neighbours) costs for this cell, in credits.
    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let _ = cell;
        RING_BY_CELL_CREDITS
    }

    /// Whether a cell is on the map.
    fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width() && cell.y < self.height()
    }
}

pub(super) const RING_BY_CELL_CREDITS: u16 = 420;

#[inline(never)]
pub(super) fn ring_by_cell(grid: &(impl Grid + ?Sized), cell: Cell) -> u8 {
    let is_open = |bit| grid.is_open(cell.neighbour(Direction::from_bits(bit)));
    (0..8).fold(0, |ring, bit| ring | u8::from(is_open(bit)) << bit)
}
