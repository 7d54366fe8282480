//! A grid that reads the game's own tiles in place.

use core::fmt;

use super::grid::{RING_BY_CELL_CREDITS, ring_by_cell};
use super::{Corners, Grid, Moves};
use crate::geometry::Cell;

/// A view of the game's tiles, row by row, as a [`Grid`]. It copies nothing, so make one whenever
/// you need it.
///
/// ```
/// use nav_core::{Cell, Grid, Moves, TileMap};
///
/// static TILES: [[u16; 3]; 2] = [[0, 40, 0], [0, 2, 0]];
/// let level = TileMap::new(TILES.as_flattened(), 3, |&tile| tile < 32).with_moves(Moves::Four);
/// assert!(!level.is_open(Cell::new(1, 0)) && level.is_open(Cell::new(1, 1)));
/// ```
#[derive(Clone, Copy)]
pub struct TileMap<'a, T, F> {
    tiles: &'a [T],
    width: u16,
    height: u16,
    moves: Moves,
    test_credits: u16,
    is_open: F,
}

impl<'a, T, F: Fn(&T) -> bool> TileMap<'a, T, F> {
    /// Rows of `width` tiles, of which `is_open` picks those that can be walked on. Only whole
    /// rows count.
    #[inline]
    pub const fn new(tiles: &'a [T], width: u16, is_open: F) -> Self {
        let height = match tiles.len().checked_div(width as usize) {
            Some(rows) if rows <= u16::MAX as usize => rows as u16,
            Some(_) => u16::MAX,
            None => 0,
        };
        // A part of a row is dropped here, so that no later step has to think of it.
        let tiles = match tiles.split_at_checked(height as usize * width as usize) {
            Some((whole_rows, _)) => whole_rows,
            None => tiles,
        };
        Self { tiles, width, height, moves: Moves::Eight(Corners::Never), test_credits: 4, is_open }
    }

    /// Allows other steps than the default eight with no corner cut.
    #[inline]
    #[must_use]
    pub const fn with_moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// States what one call of `is_open` costs. The default, 4, is a comparison; a look-up in a
    /// table of tile properties is about 10.
    #[inline]
    #[must_use]
    pub const fn with_test_credits(mut self, credits: u16) -> Self {
        self.test_credits = credits;
        self
    }

    /// The three rows of the 3 × 3 block round a cell, unless it lies on the map's edge.
    #[inline(always)]
    fn block(&self, cell: Cell) -> Option<[&[T; 3]; 3]> {
        let (width, x) = (usize::from(self.width), usize::from(cell.x));
        if x == 0 || x + 1 >= width {
            return None;
        }
        // In the first row this wraps, and so falls outside the tiles like the last row.
        let corner = usize::from(cell.y).wrapping_sub(1).wrapping_mul(width).wrapping_add(x - 1);
        let above = self.tiles.get(corner..)?;
        let level = above.get(width..)?;
        let below = level.get(width..)?;
        Some([above.first_chunk()?, level.first_chunk()?, below.first_chunk()?])
    }
}

impl<T, F: Fn(&T) -> bool> Grid for TileMap<'_, T, F> {
    #[inline]
    fn width(&self) -> u16 {
        self.width
    }

    #[inline]
    fn height(&self) -> u16 {
        self.height
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        let index = || usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell) && self.tiles.get(index()).is_some_and(&self.is_open)
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        let Some([[nw, n, ne], [w, _, e], [sw, s, se]]) = self.block(cell) else {
            return ring_by_cell(self, cell);
        };
        let add = |ring: u8, tile| ring << 1 | u8::from((self.is_open)(tile));
        add(add(add(add(add(add(add(add(0, w), sw), s), se), e), ne), n), nw)
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: Cell) -> u32 {
        let reading = if self.block(cell).is_some() { 60 } else { RING_BY_CELL_CREDITS };
        reading + 8 * u32::from(self.test_credits)
    }
}

impl<T, F> fmt::Debug for TileMap<'_, T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileMap")
            .field("width", &self.width)
            .field("height", &self.height)
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
