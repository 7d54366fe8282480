//! A level as an agent wider than a cell sees it.

use super::{Grid, Moves};
use crate::geometry::Cell;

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

    /// The cells under the agent's corners, clockwise from the north-west.
    #[inline(always)]
    fn corner(cell: Cell, corner: u32) -> Cell {
        let offset = |corners: u16| (corners >> (corner % 4) & 1) * (SIDE - 1);
        Cell::new(cell.x.wrapping_add(offset(0b0110)), cell.y.wrapping_add(offset(0b1100)))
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
        let at = |dx, dy| Cell::new(cell.x.saturating_add(dx), cell.y.saturating_add(dy));
        (0..SIDE).all(|dy| (0..SIDE).all(|dx| self.grid.is_open(at(dx, dy))))
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    /// The rings round the agent's four corners hold every cell along its edges.
    #[inline(never)]
    fn neighbours(&self, cell: Cell) -> u8 {
        // Each corner gives the diagonal beyond it, the first cell along the side that begins there,
        // the last along the side that ends there, and the cell after each of those two.
        let [mut diagonals, mut firsts, mut lasts, mut seconds, mut last_but_ones] = [0_u8; 5];
        let mut diagonal = 1_u8;
        for corner in 0..4 {
            let ring = self.grid.neighbours(Self::corner(cell, corner));
            diagonals |= ring & diagonal;
            firsts |= ring & diagonal.rotate_left(1);
            lasts |= ring & diagonal.rotate_right(1);
            seconds |= ring & diagonal.rotate_left(2);
            last_but_ones |= ring & diagonal.rotate_right(2);
            diagonal = diagonal.rotate_left(2);
        }
        let middles =
            if SIDE > 2 { seconds.rotate_right(1) & last_but_ones.rotate_left(1) } else { u8::MAX };
        let (heads, tails) = (firsts & middles, lasts & middles);
        heads & tails | diagonals & heads >> 1 & tails.rotate_left(1)
    }

    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let ring = |corner| self.grid.neighbours_credits(Self::corner(cell, corner));
        ring(0).saturating_add(ring(2)).saturating_mul(2).saturating_add(560)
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
