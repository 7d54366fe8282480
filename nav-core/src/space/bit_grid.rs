//! A grid laid out for scanning: a bitmap of its rows and another of its columns.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::grid::{ROW_CREDITS, SQUARE_CREDITS, Square, Stretch, open_header, square_by_rows};
use super::{Bitmap, Grid, Moves};
use crate::geometry::Cell;

pub(crate) mod sealed {
    /// Rows or columns.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Axis {
        Rows,
        Columns,
    }

    pub trait Windows {
        /// Of the lines before, at and after `line`, the 32 cells from `8 * byte` on, as bits that
        /// are set if open. What lies more than one cell off the map is unspecified.
        fn window(&self, axis: Axis, line: u32, byte: i32) -> [u32; 3];

        /// What that costs.
        fn window_credits(&self, axis: Axis, line: u32) -> u32;
    }
}
use sealed::{Axis, Windows};

/// A [`Grid`] that can be read 32 cells at a time, as [jump point search](crate::JumpSearch) needs:
/// a [`BitGrid`], with or without an [`Overlay`](super::Overlay).
pub trait Scan: Grid + Windows {}
impl<G: Grid + Windows> Scan for G {}

/// A [`Grid`] in ROM for jump point search, at two bits a cell: from `thimble-bake`, or
/// `cargo xtask bake --algo jps`. The view takes 36 bytes.
#[derive(Clone, Copy, Debug)]
pub struct BitGrid<'a> {
    rows: Bitmap<'a>,
    columns: Bitmap<'a>,
    width: u16,
    height: u16,
    moves: Moves,
    fingerprint: u32,
}

impl<'a> BitGrid<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"BG", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let read = || {
            let (width, height, moves, rest) = open_header(envelope.body())?;
            let (rows, rest) = Bitmap::split(rest, height, width)?;
            let (columns, []) = Bitmap::split(rest, width, height)? else { return None };
            Some(Self { rows, columns, width, height, moves, fingerprint: envelope.fingerprint() })
        };
        read().ok_or(BakedError::Corrupt)
    }

    /// A number that this grid shares with all other data baked from its level.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }
}

impl Grid for BitGrid<'_> {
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
        self.contains(cell) && self.rows.has(cell)
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        self.rows.ring(cell)
    }

    #[inline(always)]
    fn neighbours_credits(&self, _: Cell) -> u16 {
        Bitmap::RING_CREDITS
    }

    fn stretch(&self, first: Cell, _: u16) -> Stretch {
        self.rows.stretch(first)
    }

    fn baked_from(&self) -> Option<u32> {
        Some(self.fingerprint)
    }

    fn square(&self, first: Cell, side: u16) -> Square {
        square_by_rows(self, first, side, |y| {
            let bytes = self.rows.read(y.into(), (first.x / 8).into());
            bytes.map_or(0, |[_, &bytes, _]| u32::from(u16::from_le_bytes(bytes) >> (first.x % 8)))
        })
    }

    fn square_credits(&self, _: Cell, side: u16) -> u32 {
        SQUARE_CREDITS + u32::from(side) * (ROW_CREDITS + 50)
    }

    fn is_baked(&self) -> bool {
        true
    }

    fn is_fixed(&self) -> bool {
        true
    }
}

impl Windows for BitGrid<'_> {
    #[inline(always)]
    fn window(&self, axis: Axis, line: u32, byte: i32) -> [u32; 3] {
        let bitmap = if axis == Axis::Rows { &self.rows } else { &self.columns };
        match bitmap.read(line, byte) {
            Some([&before, &at, &after]) => {
                [u32::from_le_bytes(before), u32::from_le_bytes(at), u32::from_le_bytes(after)]
            }
            None => [0; 3],
        }
    }

    #[inline(always)]
    fn window_credits(&self, _: Axis, _: u32) -> u32 {
        70
    }
}
