//! The diamonds of a staggered isometric map, which are squares that have been turned.

use super::{Cell, Stagger};

/// Converts between the editor's columns and rows on a staggered isometric map, and the cells of its level.
///
/// The level is an ordinary grid, with the columns running down to the right of the screen and the rows down to the left, as on an
/// isometric map. Its corners, which lie beyond the map, are solid.
///
/// ```
/// use nav_core::geometry::Diamonds;
/// use nav_core::{Cell, Direction, Stagger};
///
/// let map = Diamonds::new(Stagger::OddRows, 8);
/// let beside = map.to_cell(Cell::new(2, 0)).neighbour(Direction::East);
/// assert_eq!(map.to_tile(beside), Cell::new(2, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Diamonds {
    stagger: Stagger,
    /// The level's row whose first axial coordinate is zero.
    row: u16,
}

impl Diamonds {
    /// For a map with that layout, and so many columns in the editor.
    pub const fn new(stagger: Stagger, columns: u16) -> Self {
        let last = columns.saturating_sub(1);
        let row =
            if stagger.shifts_columns() { (last + stagger.parity() as u16) / 2 } else { last };
        Self { stagger, row }
    }

    /// The map's layout.
    pub const fn stagger(self) -> Stagger {
        self.stagger
    }

    /// The level's cell for the editor's column and row.
    pub const fn to_cell(self, tile: Cell) -> Cell {
        let [q, r] = self.stagger.axial(tile);
        Cell::new((q + r) as u16, (self.row as i32 + self.sign() * q) as u16)
    }

    /// The editor's column and row for a cell of the level. In the level's corners, that is off the map.
    pub const fn to_tile(self, cell: Cell) -> Cell {
        let q = self.sign() * (cell.y as i32 - self.row as i32);
        self.stagger.cell([q, cell.x as i32 - q])
    }

    const fn sign(self) -> i32 {
        if self.stagger.shifts_columns() { 1 } else { -1 }
    }
}
