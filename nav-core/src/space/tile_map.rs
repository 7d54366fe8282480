//! A grid that reads the game's own tiles in place.

use core::fmt;

use super::grid::{
    RING_BY_CELL_CREDITS, ROW_CREDITS, SQUARE_CREDITS, STRETCH_CREDITS, Square, Stretch,
    ring_by_cell, square_by_rows, stretch_by_cell,
};
use super::{Corners, Grid, Moves};
use crate::geometry::Cell;
use crate::geometry::Direction::*;

/// So that the price of eight tests fits 16 bits.
const MAX_TEST_CREDITS: u16 = 8_000;

/// A function that picks the open tiles.
pub trait TileTest<T> {
    /// Most tests have no use for the cell, and the compiler then does not work it out.
    fn passes(&self, cell: Cell, tile: &T) -> bool;
}

impl<T, F: Fn(&T) -> bool> TileTest<T> for F {
    #[inline(always)]
    fn passes(&self, _: Cell, tile: &T) -> bool {
        self(tile)
    }
}

/// One that is told the cell too.
#[derive(Clone, Copy, Debug)]
pub struct ByCell<F>(F);

impl<T, F: Fn(Cell, &T) -> bool> TileTest<T> for ByCell<F> {
    #[inline(always)]
    fn passes(&self, cell: Cell, tile: &T) -> bool {
        self.0(cell, tile)
    }
}

/// How many whole rows so many tiles make.
const fn rows(tiles: usize, width: u16) -> u16 {
    match tiles.checked_div(width as usize) {
        Some(rows) if rows <= u16::MAX as usize => rows as u16,
        Some(_) => u16::MAX,
        None => 0,
    }
}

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
        Self::with_height(tiles, width, rows(tiles.len(), width), is_open)
    }
}

impl<'a, T, F: Fn(Cell, &T) -> bool> TileMap<'a, T, ByCell<F>> {
    /// The same with a test that is told each tile's cell, so that it can also look at who stands there.
    pub const fn by_cell(tiles: &'a [T], width: u16, is_open: F) -> Self {
        Self::with_height(tiles, width, rows(tiles.len(), width), ByCell(is_open))
    }
}

impl<'a, T, F: TileTest<T>> TileMap<'a, T, F> {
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
        let add = |ring: u8, (way, tile)| {
            ring + ring + u8::from(self.is_open.passes(cell.neighbour(way), tile))
        };
        let ([nw, n, ne], [sw, s, se]) = (block.first_chunk()?, block.last_chunk()?);
        let (w, e) = (block.get(width)?, block.get(width + 2)?);
        let lower = add(add(add(add(0, (West, w)), (SouthWest, sw)), (South, s)), (SouthEast, se));
        Some(add(add(add(add(lower, (East, e)), (NorthEast, ne)), (North, n)), (NorthWest, nw)))
    }

    /// A bit for each of some tiles that is open, of which the first is in this cell.
    #[inline(always)]
    fn open_bits(&self, tiles: &[T], first: Cell) -> u32 {
        let mut x = first.x.wrapping_add(tiles.len() as u16);
        tiles.iter().rfold(0, |bits, tile| {
            x = x.wrapping_sub(1);
            bits << 1 | u32::from(self.is_open.passes(Cell { x, ..first }, tile))
        })
    }
}

impl<T, F: TileTest<T>> Grid for TileMap<'_, T, F> {
    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn is_open(&self, cell: Cell) -> bool {
        let index = || usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell)
            && self.tiles.get(index()).is_some_and(|it| self.is_open.passes(cell, it))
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
            self.open_bits(tiles, Cell { y, ..first })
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
        let open = self.open_bits(tiles, first);
        Stretch { open, count: count.into(), credits: ROW_CREDITS + price * u32::from(count) }
    }

    #[inline(always)]
    fn line(&self, first: Cell, count: u32, is_down: bool) -> u32 {
        let width = usize::from(self.width);
        let mut at = usize::from(first.y).wrapping_mul(width).wrapping_add(first.x.into());
        if !is_down {
            return self.open_bits(
                self.tiles.get(at..at.wrapping_add(count as usize)).unwrap_or_default(),
                first,
            );
        }
        at = at.wrapping_add(width.wrapping_mul(count as usize));
        (0..count).rev().fold(0, |open, down| {
            at = at.wrapping_sub(width);
            let is_open = |tile| self.is_open.passes(first.moved(South, down as u16), tile);
            open << 1 | u32::from(self.tiles.get(at).is_some_and(is_open))
        })
    }

    fn line_credits(&self) -> u16 {
        16 + self.test_credits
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
