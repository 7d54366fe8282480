//! What a search needs to know about a grid.

use budget_core::Budget;

use super::{Moves, Waypoints};
use crate::geometry::{Cell, Direction, Stagger};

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

    /// The layout, if its cells are hexagons. To make them so, use [`Hexagons`](super::Hexagons).
    #[inline(always)]
    fn stagger(&self) -> Option<Stagger> {
        None
    }

    /// The fewest steps between two cells if there were no walls, by its own rule of movement.
    #[inline]
    fn steps_between(&self, from: Cell, to: Cell) -> u32 {
        match (self.stagger(), self.moves()) {
            (Some(stagger), _) => stagger.distance(from, to),
            (None, Moves::Four) => from.manhattan(to),
            (None, Moves::Eight(_)) => from.chebyshev(to),
        }
    }

    /// The ring of open cells round an open one: bit `direction as u8` for each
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

    /// What [`is_open`](Self::is_open) costs at most, in credits.
    fn is_open_credits(&self) -> u16 {
        40
    }

    /// Whether a cell is on the map.
    fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width() && cell.y < self.height()
    }

    /// Lists the cells that may differ from the level as it was baked: one for each index from 0,
    /// then `None`. A search that relies on baked routes looks afresh near these. An
    /// [`Overlay`](super::Overlay) lists its own.
    fn edited_cell(&self, index: u32) -> Option<Cell> {
        let _ = index;
        None
    }

    /// A number that changes when cells do, by which agents notice that a door has opened. An
    /// [`Overlay`](super::Overlay) has its own.
    fn edits_hash(&self) -> u16 {
        0
    }

    /// `is_open`, and what that has cost for this cell.
    #[doc(hidden)]
    #[inline]
    fn probe(&self, cell: Cell) -> (bool, u32) {
        (self.is_open(cell), self.is_open_credits().into())
    }

    /// Which cells are open in a square of up to six a side, from this one to the east and south. Each row has its
    /// first cell in bit 0.
    #[doc(hidden)]
    fn square(&self, first: Cell, side: u16) -> Square {
        square_by_rows(self, first, side, |y| {
            let is_open = |dx| self.is_open(Cell::new(first.x.saturating_add(dx), y));
            (0..side).rev().fold(0, |bits, dx| bits << 1 | u32::from(is_open(dx)))
        })
    }

    /// What that costs.
    #[doc(hidden)]
    fn square_credits(&self, _first: Cell, side: u16) -> u32 {
        let (side, cell) = (u32::from(side % 8), u32::from(self.is_open_credits()) + 14);
        SQUARE_CREDITS + side * (ROW_CREDITS + side * cell)
    }

    /// Which cells are open in a row, from this one of the map to the east, for as many as one piece can read. It takes no
    /// trouble over more than `most`, from 1 to 32.
    #[doc(hidden)]
    fn stretch(&self, first: Cell, most: u16) -> Stretch {
        stretch_by_cell(self, first, most)
    }

    /// Which of 1 to 32 cells of the map are open, from `first` to the east or else to the south, with that in bit 0.
    #[doc(hidden)]
    #[inline(always)]
    fn line(&self, first: Cell, count: u32, is_down: bool) -> u32 {
        line_by_cell(self, first, count, is_down)
    }

    /// What that costs for each cell, at most.
    #[doc(hidden)]
    fn line_credits(&self) -> u16 {
        self.is_open_credits().saturating_add(LINE_CELL_CREDITS)
    }

    /// A `stretch` from a [`BakedGrid`](super::BakedGrid), if that can be read as it lies: the bytes whose bits 1 to 4 are the
    /// next four cells, and how far apart those are.
    #[doc(hidden)]
    fn strips(&self, _first: Cell) -> Option<(&[u8], usize)> {
        None
    }

    /// Whether only an overlay's edits can change it.
    #[doc(hidden)]
    fn is_baked(&self) -> bool {
        false
    }

    /// Whether nothing can.
    #[doc(hidden)]
    fn is_fixed(&self) -> bool {
        false
    }

    /// The fingerprint of the baked level that this shows, cell for cell but for its edits.
    #[doc(hidden)]
    fn baked_from(&self) -> Option<u32> {
        None
    }

    /// Called by what works only on squares, and has no error to return. A call on hexagons does not build.
    #[doc(hidden)]
    #[inline(always)]
    fn need_squares(&self)
    where
        Self: Sized,
    {
    }

    /// The graph that routes follow in place of the cells, if this is a roadmap.
    #[doc(hidden)]
    fn baked_graph(&self) -> Option<&Waypoints<'_>> {
        None
    }
}

/// Asks [`Grid::is_open`], and pays for it.
#[inline]
pub(crate) fn look_up(grid: &impl Grid, cell: Cell, budget: &mut Budget) -> bool {
    let (is_open, credits) = grid.probe(cell);
    budget.charge(credits);
    is_open
}

/// The rows of [`Grid::square`]. As two aligned words, it is copied with no call of `memcpy`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
#[doc(hidden)]
pub struct Square(pub(super) [u8; 8]);

/// The answer of [`Grid::stretch`].
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Stretch {
    /// The first cell is in bit 0. The bits past `count`, and those of cells off the map, mean nothing.
    pub(crate) open: u32,
    /// From 1 to 32.
    pub(crate) count: u32,
    /// What reading them has cost.
    pub(crate) credits: u32,
}

const LINE_CELL_CREDITS: u16 = 16;

#[inline(always)]
pub(super) fn line_by_cell(
    grid: &(impl Grid + ?Sized),
    first: Cell,
    count: u32,
    is_down: bool,
) -> u32 {
    let way = if is_down { Direction::South } else { Direction::East };
    (0..count)
        .rev()
        .fold(0, |open, at| open << 1 | u32::from(grid.is_open(first.moved(way, at as u16))))
}

/// A stretch takes no more cells once it has cost so much.
pub(super) const STRETCH_CREDITS: u32 = 1_600;

pub(super) fn stretch_by_cell(grid: &(impl Grid + ?Sized), first: Cell, most: u16) -> Stretch {
    let mut stretch = Stretch { open: 0, count: 0, credits: ROW_CREDITS };
    for x in first.x
        ..=first
            .x
            .saturating_add(most.clamp(1, 32) - 1)
            .min(grid.width().saturating_sub(1))
            .max(first.x)
    {
        let (is_open, credits) = grid.probe(Cell::new(x, first.y));
        stretch.open |= u32::from(is_open) << (stretch.count % 32);
        (stretch.count, stretch.credits) =
            (stretch.count + 1, stretch.credits.saturating_add(credits).saturating_add(20));
        if stretch.credits >= STRETCH_CREDITS {
            break;
        }
    }
    stretch
}

/// What a square and each of its rows cost on a Cortex-M0+, apart from the cells.
pub(super) const SQUARE_CREDITS: u32 = 90;
pub(super) const ROW_CREDITS: u32 = 50;

/// A square, from the rows of it that are on the map. What `row` gives beyond the map or the square is dropped.
#[inline(always)]
pub(super) fn square_by_rows(
    grid: &(impl Grid + ?Sized),
    first: Cell,
    side: u16,
    row: impl Fn(u16) -> u32,
) -> Square {
    let [columns, rows] =
        [grid.width().saturating_sub(first.x), grid.height().saturating_sub(first.y)];
    let (mut square, mask) = (Square::default(), (1 << columns.min(side).min(8)) - 1);
    for (dy, bits) in (0..if columns > 0 { rows.min(side) } else { 0 }).zip(&mut square.0) {
        *bits = (row(first.y.wrapping_add(dy)) & mask) as u8;
    }
    square
}

pub(super) const RING_BY_CELL_CREDITS: u16 = 420;

#[inline(never)]
pub(super) fn ring_by_cell(grid: &(impl Grid + ?Sized), cell: Cell) -> u8 {
    let is_open = |bit| grid.is_open(cell.neighbour(Direction::from_bits(bit)));
    (0..8).rev().fold(0, |ring, bit| ring << 1 | u8::from(is_open(bit)))
}

/// The five ring bits that a block's middle and bottom rows give, for `middle | bottom << 3`.
static LOWER_RING: [u8; 64] = {
    let mut table = [0; 64];
    let mut rest = table.as_mut_slice();
    while let [earlier @ .., ring] = rest {
        let rows = earlier.len() as u8;
        let (west, east, bottom) = (rows & 1, rows >> 2 & 1, rows >> 3);
        *ring = west << 7 | bottom.reverse_bits() >> 1 | east << 3;
        rest = earlier;
    }
    table
};

/// The ring of a 3 × 3 block, given as three rows of three bits with the west in bit 0.
#[inline(always)]
pub(super) fn ring_of_block([above, level, below]: [usize; 3]) -> u8 {
    above as u8 | LOWER_RING.get(level | below << 3).unwrap_or(&0)
}

/// The width, height and moves with which a baked grid begins, and what follows them.
#[inline(always)]
pub(super) fn open_header(body: &[u8]) -> Option<(u16, u16, Moves, &[u8])> {
    let &[w0, w1, h0, h1, moves, ref rest @ ..] = body else { return None };
    let moves = *Moves::ALL.get(usize::from(moves))?;
    Some((u16::from_le_bytes([w0, w1]), u16::from_le_bytes([h0, h1]), moves, rest))
}
