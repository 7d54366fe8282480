//! A grid laid out for scanning: a bitmap of its rows and another of its columns.
//!
//! Each line ends in at least one solid bit, and each bitmap has a solid line before and after it.
//! So any 32 cells can be read with no test for the edge: a scan meets a wall first.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::grid::{
    ROW_CREDITS, SQUARE_CREDITS, Square, open_header, ring_of_block, square_by_rows,
};
use super::{Grid, Moves};
use crate::geometry::Cell;

/// Solid bytes before and after each bitmap, for reads that hang over its ends.
const MARGIN: usize = 4;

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

#[derive(Clone, Copy, Debug)]
struct Bitmap<'a> {
    bytes: &'a [u8],
    stride: u16,
}

impl<'a> Bitmap<'a> {
    /// Takes so many lines of that length off the front of `bytes`.
    fn split(bytes: &'a [u8], lines: u16, length: u16) -> Option<(Self, &'a [u8])> {
        let stride = length / 8 + 1;
        let size = u32::from(stride) * (u32::from(lines) + 2) + 2 * MARGIN as u32;
        let (bytes, rest) = bytes.split_at_checked(size.try_into().ok()?)?;
        Some((Self { bytes, stride }, rest))
    }

    /// So many bytes of the lines before, at and after `line`.
    #[inline(always)]
    fn read<const N: usize>(&self, line: u32, byte: i32) -> Option<[&'a [u8; N]; 3]> {
        let stride = usize::from(self.stride);
        let first =
            (line as usize).wrapping_mul(stride).wrapping_add(byte as usize).wrapping_add(MARGIN);
        // The compiler can tell that this one bounds check covers all three.
        let lines = self.bytes.get(first..)?.get(..2 * stride + N)?;
        Some([
            lines.first_chunk()?,
            lines.get(stride..)?.first_chunk()?,
            lines.get(2 * stride..)?.first_chunk()?,
        ])
    }
}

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

    /// The rows above, at and below a cell, each with the column to its west in bit 0.
    #[inline(always)]
    fn block(&self, cell: Cell) -> [usize; 3] {
        let west = i32::from(cell.x) - 1;
        let shifted = |bytes: &[u8; 2]| usize::from(u16::from_le_bytes(*bytes)) >> (west & 7) & 7;
        match self.rows.read(cell.y.into(), west >> 3) {
            Some([above, level, below]) => [shifted(above), shifted(level), shifted(below)],
            None => [0; 3],
        }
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
        let bytes = || self.rows.read(cell.y.into(), (cell.x / 8).into());
        self.contains(cell) && bytes().is_some_and(|[_, &[byte], _]| byte >> (cell.x % 8) & 1 == 1)
    }

    #[inline]
    fn moves(&self) -> Moves {
        self.moves
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> u8 {
        ring_of_block(self.block(cell))
    }

    #[inline(always)]
    fn neighbours_credits(&self, _: Cell) -> u16 {
        70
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
