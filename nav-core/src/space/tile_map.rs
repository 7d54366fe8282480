//! A grid that reads the game's own tiles in place.

use core::fmt;

use super::grid::{
    RING_BY_CELL_CREDITS, ROW_CREDITS, SQUARE_CREDITS, STRETCH_CREDITS, Square, Stretch,
    ring_by_cell, square_by_rows, stretch_by_cell,
};
use super::{Corners, Grid, Moves};
use crate::geometry::Cell;

/// So that the price of eight tests fits 16 bits.
const MAX_TEST_CREDITS: u16 = 8_000;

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
    pub const fn new(tiles: &'a [T], width: u16, is_open: F) -> Self {
        let height = match tiles.len().checked_div(width as usize) {
            Some(rows) if rows <= u16::MAX as usize => rows as u16,
            Some(_) => u16::MAX,
            None => 0,
        };
        Self::with_height(tiles, width, height, is_open)
    }

    /// For `thimble-capi`, and not API: the same with no division, for tiles that fill the rows.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn with_height(tiles: &'a [T], width: u16, height: u16, is_open: F) -> Self {
        Self { tiles, width, height, moves: Moves::Eight(Corners::Never), test_credits: 4, is_open }
    }

    /// Allows other steps than the default eight with no corner cut.
    #[must_use]
    pub const fn with_moves(mut self, moves: Moves) -> Self {
        self.moves = moves;
        self
    }

    /// States what one call of `is_open` costs. The default, 4, is a comparison; a look-up in a
    /// table of tile properties is about 10. More than 8,000 counts as that.
    #[must_use]
    pub const fn with_test_credits(mut self, credits: u16) -> Self {
        self.test_credits = if credits < MAX_TEST_CREDITS { credits } else { MAX_TEST_CREDITS };
        self
    }

    /// Whether all eight neighbours of a cell are on the map.
    #[inline(always)]
    fn is_inland(&self, cell: Cell) -> bool {
        let is_between =
            |at: u16, size: u16| u32::from(at).wrapping_sub(1) < u32::from(size.saturating_sub(2));
        is_between(cell.x, self.width) && is_between(cell.y, self.height)
    }

    /// The ring round an inland cell.
    #[inline(always)]
    fn inland_ring(&self, cell: Cell) -> Option<u8> {
        let width = usize::from(self.width);
        let corner = (usize::from(cell.y) - 1) * width + usize::from(cell.x) - 1;
        let block = self.tiles.get(corner..)?.get(..2 * width + 3)?;
        let add = |ring: u8, tile| ring + ring + u8::from((self.is_open)(tile));
        let ([nw, n, ne], [sw, s, se]) = (block.first_chunk()?, block.last_chunk()?);
        let (w, e) = (block.get(width)?, block.get(width + 2)?);
        Some(add(add(add(add(add(add(add(add(0, w), sw), s), se), e), ne), n), nw))
    }
}

impl<T, F: Fn(&T) -> bool> Grid for TileMap<'_, T, F> {
    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn is_open(&self, cell: Cell) -> bool {
        let index = || usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell) && self.tiles.get(index()).is_some_and(&self.is_open)
    }

    fn moves(&self) -> Moves {
        self.moves
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        if self.is_inland(cell) {
            self.inland_ring(cell).unwrap_or(0)
        } else {
            ring_by_cell(self, cell)
        }
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let reading = if self.is_inland(cell) { 110 } else { RING_BY_CELL_CREDITS };
        reading + 8 * self.test_credits
    }

    fn is_open_credits(&self) -> u16 {
        26 + self.test_credits
    }

    fn square(&self, first: Cell, side: u16) -> Square {
        let columns = usize::from(self.width.saturating_sub(first.x).min(side));
        square_by_rows(self, first, side, |y| {
            let start = usize::from(y).wrapping_mul(self.width.into()).wrapping_add(first.x.into());
            let tiles = self.tiles.get(start..start.wrapping_add(columns)).unwrap_or_default();
            tiles.iter().rfold(0, |bits, tile| bits << 1 | u32::from((self.is_open)(tile)))
        })
    }

    fn stretch(&self, first: Cell, most: u16) -> Stretch {
        let price = 12 + u32::from(self.test_credits);
        if 32 * price > STRETCH_CREDITS {
            return stretch_by_cell(self, first, most);
        }
        let count = self.width.saturating_sub(first.x).min(most).clamp(1, 32);
        let start =
            usize::from(first.y).wrapping_mul(self.width.into()).wrapping_add(first.x.into());
        let tiles = self.tiles.get(start..start.wrapping_add(count.into())).unwrap_or_default();
        let open = tiles.iter().rfold(0, |bits, tile| bits << 1 | u32::from((self.is_open)(tile)));
        Stretch { open, count: count.into(), credits: ROW_CREDITS + price * u32::from(count) }
    }

    fn square_credits(&self, _: Cell, side: u16) -> u32 {
        let side = u32::from(side % 8);
        SQUARE_CREDITS + side * (ROW_CREDITS + side * (8 + u32::from(self.test_credits)))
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
