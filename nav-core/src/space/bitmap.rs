//! A bit for each cell, line by line, set if the cell is open.
//!
//! Each line ends in at least one solid bit, and there is a solid line before the first and after the last. So any
//! 32 cells can be read with no test for the edge: a scan meets a wall first.

use super::grid::{Stretch, ring_of_block};
use crate::geometry::Cell;

/// Solid bytes before and after the lines, for reads that hang over their ends.
const MARGIN: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bitmap<'a> {
    bytes: &'a [u8],
    stride: u16,
}

impl<'a> Bitmap<'a> {
    /// What `ring` costs on a Cortex-M0+.
    pub(crate) const RING_CREDITS: u16 = 70;

    /// With lines of that length.
    pub(crate) const fn new(bytes: &'a [u8], length: u16) -> Self {
        Self { bytes, stride: length / 8 + 1 }
    }

    /// Takes so many lines of that length off the front of `bytes`.
    pub(super) fn split(bytes: &'a [u8], lines: u16, length: u16) -> Option<(Self, &'a [u8])> {
        let size = u32::from(length / 8 + 1) * (u32::from(lines) + 2) + 2 * MARGIN as u32;
        let (bytes, rest) = bytes.split_at_checked(size.try_into().ok()?)?;
        Some((Self::new(bytes, length), rest))
    }

    /// So many bytes of the lines before, at and after `line`.
    #[inline(always)]
    pub(super) fn read<const N: usize>(&self, line: u32, byte: i32) -> Option<[&'a [u8; N]; 3]> {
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

    /// Whether a cell of the map is open, where the lines are rows.
    #[inline(always)]
    pub(crate) fn has(&self, cell: Cell) -> bool {
        let row = (usize::from(cell.y).wrapping_add(1)).wrapping_mul(self.stride.into());
        let byte = self.bytes.get(row.wrapping_add(usize::from(cell.x / 8) + MARGIN));
        byte.is_some_and(|byte| byte >> (cell.x % 8) & 1 == 1)
    }

    /// [`Grid::neighbours`](super::Grid::neighbours), where the lines are rows.
    #[inline(always)]
    pub(crate) fn ring(&self, cell: Cell) -> u8 {
        let west = i32::from(cell.x) - 1;
        let shifted = |bytes: &[u8; 2]| usize::from(u16::from_le_bytes(*bytes)) >> (west & 7) & 7;
        ring_of_block(match self.read(cell.y.into(), west >> 3) {
            Some([above, level, below]) => [shifted(above), shifted(level), shifted(below)],
            None => [0; 3],
        })
    }

    /// [`Grid::stretch`](super::Grid::stretch), where the lines are rows.
    #[inline]
    pub(crate) fn stretch(&self, first: Cell) -> Stretch {
        let (bytes, skipped) = (self.read(first.y.into(), (first.x / 8).into()), first.x % 8);
        let open = bytes.map_or(0, |[_, &bytes, _]| u32::from_le_bytes(bytes)) >> skipped;
        Stretch { open, count: 32 - u32::from(skipped), credits: 90 }
    }
}
