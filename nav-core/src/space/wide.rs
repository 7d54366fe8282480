//! A level as an agent wider than a cell sees it.

use super::grid::ring_of_block;
use super::{Grid, Moves};
use crate::geometry::{Cell, Direction};

/// What one row under the agent costs on a Cortex-M0+, apart from reading it.
const ROW_CREDITS: u32 = 40;

/// A view of a [`Grid`] for a square agent, `SIDE` cells wide, from 2 to 4. A cell is open if the
/// agent fits with its north-west corner there. It takes no memory and follows every change of the
/// level; for a fixed level, baking with a radius is faster, and has no such limit.
///
/// ```
/// use nav_core::{Cell, Grid, TileMap, Wide};
///
/// let level = TileMap::new(b"..#\
///                            ...", 3, |&tile| tile != b'#');
/// let tank = Wide::<_, 2>::new(&level);
/// assert!(tank.is_open(Cell::new(0, 0)) && !tank.is_open(Cell::new(1, 0)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Wide<'a, G, const SIDE: u16> {
    grid: &'a G,
}

impl<'a, G: Grid, const SIDE: u16> Wide<'a, G, SIDE> {
    /// The view of that level.
    pub const fn new(grid: &'a G) -> Self {
        const { assert!(2 <= SIDE && SIDE <= 4, "SIDE must be from 2 to 4") };
        Self { grid }
    }

    /// A bit for each of so many places along a row at which the agent's top row of cells is open.
    #[inline(always)]
    fn runs(&self, first: Cell, count: u16) -> u32 {
        let bits = self.grid.row(first, count.wrapping_add(SIDE - 1));
        (1..SIDE).fold(bits, |all, dx| all & bits >> dx)
    }

    /// What that costs for so many rows.
    #[inline(always)]
    fn runs_credits(&self, first: Cell, count: u16, rows: u16) -> u32 {
        let credits = |dy| {
            let first = Cell::new(first.x, first.y.wrapping_add(dy));
            self.grid.row_credits(first, count.wrapping_add(SIDE - 1)).saturating_add(ROW_CREDITS)
        };
        (0..rows).fold(0, |sum, dy| sum.saturating_add(credits(dy)))
    }
}

impl<G: Grid, const SIDE: u16> Grid for Wide<'_, G, SIDE> {
    fn width(&self) -> u16 {
        self.grid.width()
    }

    fn height(&self) -> u16 {
        self.grid.height()
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.row(cell, 1) != 0
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    /// Each row of the level is read once, for all the places that cover it.
    #[inline(never)]
    fn neighbours(&self, cell: Cell) -> u8 {
        let first = cell.neighbour(Direction::NorthWest);
        let mut block = [7; 3];
        for dy in 0..SIDE + 2 {
            let runs = self.runs(Cell::new(first.x, first.y.wrapping_add(dy)), 3) as usize;
            for (top, places) in (0..).zip(&mut block) {
                *places &= if dy.wrapping_sub(top) < SIDE { runs } else { 7 };
            }
        }
        ring_of_block(block)
    }

    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let credits = self.runs_credits(cell.neighbour(Direction::NorthWest), 3, SIDE + 2);
        credits.saturating_add(30 * u32::from(SIDE + 2)).min(u16::MAX.into()) as u16
    }

    fn row(&self, first: Cell, count: u16) -> u32 {
        let (mut places, mut dy) = (u32::MAX, 0);
        while dy < SIDE && places != 0 {
            places &= self.runs(Cell::new(first.x, first.y.wrapping_add(dy)), count);
            dy += 1;
        }
        places
    }

    fn row_credits(&self, first: Cell, count: u16) -> u32 {
        self.runs_credits(first, count, SIDE)
    }

    fn edits_hash(&self) -> u16 {
        self.grid.edits_hash()
    }

    fn is_open_credits(&self) -> u16 {
        self.grid.is_open_credits().saturating_add(12).saturating_mul(SIDE * SIDE)
    }

    fn edited_cell(&self, index: u32) -> Option<Cell> {
        // Sixteen indices to an edit cover the largest square with no division.
        let cell = self.grid.edited_cell(index / 16)?;
        let back = |at: u16, by: u32| at.saturating_sub((by as u16 % 4).min(SIDE - 1));
        Some(Cell::new(back(cell.x, index), back(cell.y, index / 4)))
    }
}
