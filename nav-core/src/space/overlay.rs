//! A few cells in RAM that overrule a level in ROM.

use core::fmt;

use super::bit_grid::sealed::{Axis, Windows};
use super::edits::{Edits, MAX_EDITS, Sorted};
use super::grid::{Square, Stretch, line_by_cell, ring_of_block};
use super::{Grid, MAX_SIDE, Moves, Waypoints};
use crate::geometry::{Cell, Stagger};

/// What looking into an edited line costs on a Cortex-M0+.
const LINE_CREDITS: u16 = 260;

/// What patching a cell costs, and one credit more for each edit in the row's group.
const PATCH_CREDITS: u32 = 150;

/// The same for a row of a square.
const SQUARE_ROW_CREDITS: u32 = 100;

/// What finding that there is no need to patch costs.
const MISS_CREDITS: u32 = 70;

/// Why an [`Overlay`] refused an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum OverlayError {
    /// It holds as many edits as it can.
    TooManyEdits,
    /// The cell is past [`MAX_SIDE`].
    OffMap,
}

impl fmt::Display for OverlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooManyEdits => "the overlay has no room for this; make it larger",
            Self::OffMap => "the cell is off the map",
        })
    }
}

impl core::error::Error for OverlayError {}

/// Up to `EDITS` cells that are open or solid whatever the level says: doors, crates and cells that
/// someone stands on. It takes 8 bytes for each, and 80 more. `EDITS` is at most 128; keep a level
/// that changes more in RAM.
///
/// ```
/// use nav_core::{Cell, Grid, Overlay, TileMap};
///
/// let level = TileMap::new(b"..+..", 5, |&tile| tile != b'#');
/// let (mut doors, door) = (Overlay::<8>::new(), Cell::new(2, 0));
/// doors.block(door)?;
/// assert!(!doors.on(&level).is_open(door));
/// doors.restore(door);
/// assert!(doors.on(&level).is_open(door));
/// # Ok::<(), nav_core::space::OverlayError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay<const EDITS: usize> {
    by_row: Sorted<[u32; EDITS]>,
    by_column: Sorted<[u32; EDITS]>,
}

impl<const EDITS: usize> Overlay<EDITS> {
    /// An overlay that changes nothing.
    pub const fn new() -> Self {
        const { assert!(EDITS <= MAX_EDITS, "EDITS must be at most 128") };
        Self { by_row: Sorted::EMPTY, by_column: Sorted::EMPTY }
    }

    /// Makes a cell solid.
    pub fn block(&mut self, cell: Cell) -> Result<(), OverlayError> {
        self.set(cell, Some(false))
    }

    /// Makes a cell open, if it is on the map.
    pub fn open(&mut self, cell: Cell) -> Result<(), OverlayError> {
        self.set(cell, Some(true))
    }

    /// Lets the level decide about a cell again.
    pub fn restore(&mut self, cell: Cell) {
        let _ = self.set(cell, None);
    }

    /// Restores every cell.
    pub const fn clear(&mut self) {
        self.by_row.clear();
        self.by_column.clear();
    }

    /// The level with these edits, for any search to use.
    pub fn on<'a, G: Grid>(&'a self, grid: &'a G) -> Overlaid<'a, G> {
        overlaid(grid, [&self.by_row, &self.by_column])
    }

    fn set(&mut self, cell: Cell, is_open: Option<bool>) -> Result<(), OverlayError> {
        edit([&mut self.by_row, &mut self.by_column], cell, is_open)
    }
}

/// Opens or blocks a cell, or with `None` restores it.
#[inline]
pub fn edit(
    [rows, columns]: [&mut Edits; 2],
    cell: Cell,
    is_open: Option<bool>,
) -> Result<(), OverlayError> {
    if cell.x.max(cell.y) >= MAX_SIDE {
        return Err(OverlayError::OffMap);
    }
    rows.set(cell.y, cell.x, is_open).ok_or(OverlayError::TooManyEdits)?;
    columns.set(cell.x, cell.y, is_open).ok_or(OverlayError::TooManyEdits)
}

/// A level with such edits.
#[inline(always)]
pub const fn overlaid<'a, G>(grid: &'a G, [rows, columns]: [&'a Edits; 2]) -> Overlaid<'a, G> {
    Overlaid { grid, rows, columns }
}

impl<const EDITS: usize> Default for Overlay<EDITS> {
    fn default() -> Self {
        Self::new()
    }
}

/// What looking into the lines before, at and after one costs.
#[inline(always)]
fn credits(edits: &Edits, line: u16) -> u16 {
    // The number of bits set in 0 to 7, a hex digit each.
    24 + LINE_CREDITS * (0x3221_2110 >> (4 * edits.near(line)) & 3) as u16
}

/// A level seen through an [`Overlay`].
#[derive(Clone, Copy, Debug)]
pub struct Overlaid<'a, G> {
    grid: &'a G,
    rows: &'a Edits,
    columns: &'a Edits,
}

impl<G: Grid> Overlaid<'_, G> {
    pub(crate) const fn underneath(&self) -> &G {
        self.grid
    }

    pub(crate) const fn own_edit_count(&self) -> u32 {
        self.rows.len()
    }

    /// A cell that this overlay has edited, and whether it is open.
    pub(crate) fn own_edit(&self, index: u32) -> Option<(Cell, bool)> {
        let (y, x, is_open) = self.rows.get(index).filter(|_| index < self.rows.len())?;
        Some((Cell::new(x, y), is_open))
    }

    #[inline(always)]
    fn is_near_an_edit(&self, cell: Cell) -> bool {
        self.rows.near(cell.y) != 0 && self.columns.near(cell.x) != 0
    }

    #[inline(always)]
    fn may_be_edited(&self, cell: Cell) -> bool {
        self.rows.touches(cell.y, 1) && self.columns.touches(cell.x, 1)
    }

    #[inline(never)]
    fn patch_ring(&self, ring: u8, cell: Cell) -> u8 {
        let ring = u32::from(ring);
        let mut rows =
            [ring & 7, ring >> 7 | ring >> 1 & 4, ring >> 6 & 1 | ring >> 4 & 2 | ring >> 2 & 4];
        self.rows.patch_three(
            &mut rows,
            cell.y,
            (i32::from(cell.x) - 1, 3),
            [self.height(), self.width()],
        );
        let [above, level, below] = rows;
        ring_of_block([above as usize, level as usize, below as usize])
    }
}

impl<G: Grid> Grid for Overlaid<'_, G> {
    fn width(&self) -> u16 {
        self.grid.width()
    }

    fn height(&self) -> u16 {
        self.grid.height()
    }

    fn is_open(&self, cell: Cell) -> bool {
        let is_open = self.grid.is_open(cell);
        if !self.may_be_edited(cell) || !self.contains(cell) {
            return is_open;
        }
        self.rows.patch_one(is_open, cell.y, cell.x)
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    #[inline(always)]
    fn stagger(&self) -> Option<Stagger> {
        self.grid.stagger()
    }

    #[inline(always)]
    fn need_squares(&self) {
        self.grid.need_squares();
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        let ring = self.grid.neighbours(cell);
        if self.is_near_an_edit(cell) { self.patch_ring(ring, cell) } else { ring }
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: Cell) -> u16 {
        let own = if self.is_near_an_edit(cell) { 200 + credits(self.rows, cell.y) } else { 30 };
        self.grid.neighbours_credits(cell).saturating_add(own)
    }

    fn is_open_credits(&self) -> u16 {
        let own = if self.rows.len() == 0 {
            MISS_CREDITS
        } else {
            MISS_CREDITS + PATCH_CREDITS + self.rows.len().min(40)
        };
        self.grid.is_open_credits().saturating_add(own as u16)
    }

    fn edits_hash(&self) -> u16 {
        self.grid.edits_hash().wrapping_add(self.rows.hash)
    }

    #[inline(never)]
    fn probe(&self, cell: Cell) -> (bool, u32) {
        let (is_open, credits) = self.grid.probe(cell);
        let credits = credits.wrapping_add(MISS_CREDITS);
        if !self.may_be_edited(cell) || !self.contains(cell) {
            return (is_open, credits);
        }
        let credits = credits.wrapping_add(PATCH_CREDITS + self.rows.group_len(cell.y));
        (self.rows.patch_one(is_open, cell.y, cell.x), credits)
    }

    fn square(&self, first: Cell, side: u16) -> Square {
        let mut square = self.grid.square(first, side);
        if self.columns.touches(first.x, side) {
            let [columns, rows] =
                [self.width().saturating_sub(first.x), self.height().saturating_sub(first.y)];
            self.rows.patch_square(&mut square.0, first, [columns.min(side), rows.min(side)]);
        }
        square
    }

    fn stretch(&self, first: Cell, most: u16) -> Stretch {
        let mut stretch = self.grid.stretch(first, most);
        stretch.credits = stretch.credits.saturating_add(MISS_CREDITS);
        if self.rows.touches(first.y, 1) {
            stretch.count = stretch.count.min(most.into());
            stretch.open = self.rows.patch_stretch(stretch.open, first, most);
            let edits = self.rows.group_len(first.y).min(u32::from(most) + 6);
            stretch.credits = stretch.credits.saturating_add(PATCH_CREDITS + 20 * edits);
        }
        stretch
    }

    #[inline(always)]
    fn line(&self, first: Cell, count: u32, is_down: bool) -> u32 {
        let is_edited =
            if is_down { self.columns.touches(first.x, 1) } else { self.rows.touches(first.y, 1) };
        if is_edited {
            line_by_cell(self, first, count, is_down)
        } else {
            self.grid.line(first, count, is_down)
        }
    }

    fn strips(&self, first: Cell) -> Option<(&[u8], usize)> {
        self.grid.strips(first).filter(|_| !self.rows.touches(first.y, 1))
    }

    fn square_credits(&self, first: Cell, side: u16) -> u32 {
        let mut credits = MISS_CREDITS;
        if self.columns.touches(first.x, side) {
            let (row, mut edited) =
                (SQUARE_ROW_CREDITS + 14 * u32::from(side), self.rows.lines(first.y, side));
            credits += 14 * u32::from(side) + self.rows.len().min(80) * 2;
            while edited != 0 {
                (credits, edited) = (credits + row, edited & (edited - 1));
            }
        }
        self.grid.square_credits(first, side).saturating_add(credits)
    }

    fn edited_cell(&self, index: u32) -> Option<Cell> {
        match index.checked_sub(self.rows.len()) {
            Some(index) => self.grid.edited_cell(index),
            None => self.rows.get(index).map(|(y, x, _)| Cell::new(x, y)),
        }
    }

    fn baked_from(&self) -> Option<u32> {
        self.grid.baked_from()
    }

    fn baked_graph(&self) -> Option<&Waypoints<'_>> {
        self.grid.baked_graph()
    }

    fn is_baked(&self) -> bool {
        self.grid.is_baked()
    }
}

impl<G: Grid + Windows> Windows for Overlaid<'_, G> {
    #[inline(always)]
    fn window(&self, axis: Axis, line: u32, byte: i32) -> [u32; 3] {
        let (edits, size) = match axis {
            Axis::Rows => (self.rows, [self.height(), self.width()]),
            Axis::Columns => (self.columns, [self.width(), self.height()]),
        };
        let mut window = self.grid.window(axis, line, byte);
        if edits.near(line as u16) != 0 {
            patch_window(edits, &mut window, line as u16, byte.wrapping_mul(8), size);
        }
        window
    }

    /// A window can hold many more edits than a ring.
    #[inline(always)]
    fn window_credits(&self, axis: Axis, line: u32) -> u32 {
        let edits = if axis == Axis::Rows { self.rows } else { self.columns };
        self.grid
            .window_credits(axis, line)
            .saturating_add(3 * u32::from(credits(edits, line as u16)) / 2)
    }
}

#[inline(never)]
fn patch_window(edits: &Edits, window: &mut [u32; 3], line: u16, first: i32, size: [u16; 2]) {
    edits.patch_three(window, line, (first, 32), size);
}
