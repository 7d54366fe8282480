//! A level as an agent wider than a cell sees it.

use super::grid::{STRETCH_CREDITS, Stretch, ring_of_block, stretch_by_cell};
use super::{Grid, Moves};
use crate::geometry::Cell;

/// What each kind of work costs on a Cortex-M0+, apart from reading the level.
mod credits {
    pub(super) const CELL: u32 = 105;
    pub(super) const RING: u32 = 220;
}

/// The cell to the north-west, or the nearest that is on the map.
const fn before(cell: Cell) -> Cell {
    Cell::new(cell.x.saturating_sub(1), cell.y.saturating_sub(1))
}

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
}

/// What three baked rows cost under an overlay, and how many cells of a row are read after more than that.
const CHEAP_ROWS_CREDITS: u32 = 900;
const SHORT_STRETCH: u16 = 10;

impl<G: Grid, const SIDE: u16> Grid for Wide<'_, G, SIDE> {
    fn width(&self) -> u16 {
        self.grid.need_squares();
        self.grid.width()
    }

    fn height(&self) -> u16 {
        self.grid.height()
    }

    fn is_open(&self, cell: Cell) -> bool {
        let [a, b, c, d, ..] = self.grid.square(cell, SIDE).0;
        u32::from_le_bytes([a, b, c, d]) == (((1 << SIDE) - 1) * 0x0101_0101) >> (32 - 8 * SIDE)
    }

    fn probe(&self, cell: Cell) -> (bool, u32) {
        (self.is_open(cell), self.grid.square_credits(cell, SIDE).saturating_add(credits::CELL))
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    /// One square of the level holds all the places that the agent can step to.
    #[inline(never)]
    fn neighbours(&self, cell: Cell) -> u8 {
        let mut rows = u64::from_le_bytes(self.grid.square(before(cell), SIDE + 2).0);
        // Along the west and north edges, the square begins a cell later.
        rows = if cell.x == 0 { rows << 1 } else { rows };
        rows = if cell.y == 0 { rows << 8 } else { rows };
        let across = (1..SIDE).fold(rows, |fits, _| fits & fits >> 1);
        let fits = (1..SIDE).fold(across, |fits, _| fits & fits >> 8) as u32;
        ring_of_block([fits & 7, fits >> 8 & 7, fits >> 16 & 7].map(|row| row as usize))
    }

    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let credits =
            self.grid.square_credits(before(cell), SIDE + 2).saturating_add(credits::RING);
        credits.min(u16::MAX.into()) as u16
    }

    /// The agent fits where it does in each of its rows.
    fn stretch(&self, first: Cell, _: u16) -> Stretch {
        let columns = u32::from(self.width().saturating_sub(first.x));
        let mut all = Stretch { open: u32::MAX, count: 32, credits: credits::CELL };
        for y in first.y..first.y.saturating_add(SIDE) {
            if y >= self.height() {
                return Stretch { open: 0, count: 32, ..all };
            } else if all.credits >= 2 * STRETCH_CREDITS {
                all.count = 0;
                break;
            }
            // Once the rows have been dear, the rest are short.
            let most = if all.credits > CHEAP_ROWS_CREDITS { SHORT_STRETCH } else { 32 };
            let row = self.grid.stretch(Cell::new(first.x, y), most);
            (all.open, all.count) = (all.open & row.open, all.count.min(row.count));
            all.credits = all.credits.saturating_add(row.credits);
        }
        let (open, count) = match columns <= all.count {
            true => (all.open & u32::MAX.wrapping_shr(32_u32.wrapping_sub(columns)), all.count),
            false => (all.open, all.count.saturating_sub(u32::from(SIDE) - 1)),
        };
        if count == 0 {
            let rest = stretch_by_cell(self, first, 1);
            return Stretch { credits: rest.credits.saturating_add(all.credits), ..rest };
        }
        Stretch { open: (1..SIDE).fold(open, |fits, _| fits & fits >> 1), count, ..all }
    }

    fn edits_hash(&self) -> u16 {
        self.grid.edits_hash()
    }

    fn is_open_credits(&self) -> u16 {
        // A row costs its dearest cell, and a plain one for each of the rest.
        let row = self.grid.is_open_credits().saturating_add(20 * SIDE);
        row.saturating_mul(SIDE)
    }

    fn edited_cell(&self, index: u32) -> Option<Cell> {
        // Sixteen indices to an edit cover the largest square with no division.
        let cell = self.grid.edited_cell(index / 16)?;
        let back = |at: u16, by: u32| at.saturating_sub((by as u16 % 4).min(SIDE - 1));
        Some(Cell::new(back(cell.x, index), back(cell.y, index / 4)))
    }

    fn is_baked(&self) -> bool {
        self.grid.is_baked()
    }
}
