//! A grid laid out for searching: two bits a cell, and any 3 × 3 block in three adjacent bytes.
//!
//! The map is cut into upright strips, four columns wide. A strip has a byte for each row, which
//! also holds the column on either side. A solid row above and below does away with edge cases.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::grid::{
    ROW_CREDITS, SQUARE_CREDITS, Square, Stretch, open_header, ring_of_block, square_by_rows,
};
use super::{Grid, Moves};
use crate::geometry::Cell;

/// A [`Grid`] in ROM, from `thimble-bake` or `cargo xtask bake`: smaller than a tile map, and
/// faster to search. The view takes 20 bytes.
#[derive(Clone, Copy, Debug)]
pub struct BakedGrid<'a> {
    strips: &'a [u8],
    width: u16,
    height: u16,
    moves: Moves,
    fingerprint: u32,
}

impl<'a> BakedGrid<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"GR", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        Self::read(envelope.body(), envelope.fingerprint())
    }

    #[inline(always)]
    pub(super) fn read(body: &'a [u8], fingerprint: u32) -> Result<Self, BakedError> {
        let (width, height, moves, strips) = open_header(body).ok_or(BakedError::Corrupt)?;
        let size = u32::from(width).div_ceil(4) * (u32::from(height) + 2);
        if usize::try_from(size) != Ok(strips.len()) {
            return Err(BakedError::Corrupt);
        }
        Ok(Self { strips, width, height, moves, fingerprint })
    }

    /// A number that this grid shares with all other data baked from its level.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// The rows above, at and below a cell, each with the column to its west in bit 0.
    #[inline(always)]
    fn block(&self, cell: Cell) -> [usize; 3] {
        let strip = usize::from(cell.x / 4).wrapping_mul(usize::from(self.height).wrapping_add(2));
        let top = strip.wrapping_add(usize::from(cell.y));
        let shifted = |row: u8| usize::from(row) >> (cell.x % 4) & 7;
        match self.strips.get(top..top.wrapping_add(3)) {
            Some(&[above, level, below]) => [shifted(above), shifted(level), shifted(below)],
            _ => [0; 3],
        }
    }
}

impl Grid for BakedGrid<'_> {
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
        let [_, level, _] = self.block(cell);
        self.contains(cell) && level & 2 != 0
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
        40
    }

    fn baked_from(&self) -> Option<u32> {
        Some(self.fingerprint)
    }

    fn square(&self, first: Cell, side: u16) -> Square {
        let stride = usize::from(self.height).wrapping_add(2);
        square_by_rows(self, first, side, |y| {
            let at = usize::from(first.x / 4)
                .wrapping_mul(stride)
                .wrapping_add(usize::from(y).wrapping_add(1));
            let strip = |at: usize| self.strips.get(at).map_or(0, |&bits| u32::from(bits));
            // A strip has one more column on each side of its four, so two of them hold nine from their first.
            (strip(at) >> 1 | strip(at.wrapping_add(stride)) << 3) >> (first.x % 4)
        })
    }

    #[inline]
    fn stretch(&self, first: Cell, _: u16) -> Stretch {
        let (mut open, skipped) = (0, u32::from(first.x % 4));
        if let Some((strips, gap)) = self.strips(first) {
            for strip in 0..8 {
                open = open >> 4
                    | strips.get(gap.wrapping_mul(strip)).map_or(0, |&it| u32::from(it) >> 1 << 28);
            }
        }
        Stretch { open: open >> skipped, count: 32 - skipped, credits: ROW_CREDITS + 140 }
    }

    #[inline(always)]
    fn strips(&self, first: Cell) -> Option<(&[u8], usize)> {
        let gap = usize::from(self.height).wrapping_add(2);
        let at = usize::from(first.x / 4)
            .wrapping_mul(gap)
            .wrapping_add(usize::from(first.y).wrapping_add(1));
        Some((self.strips.get(at..).unwrap_or_default(), gap))
    }

    #[inline(always)]
    fn line(&self, first: Cell, count: u32, is_down: bool) -> u32 {
        let (gap, skipped) = (usize::from(self.height).wrapping_add(2), u32::from(first.x % 4));
        let mut at = usize::from(first.x / 4)
            .wrapping_mul(gap)
            .wrapping_add(usize::from(first.y).wrapping_add(1));
        if is_down {
            let rows = self.strips.get(at..at.wrapping_add(count as usize)).unwrap_or_default();
            return rows
                .iter()
                .rfold(0, |open, &row| open << 1 | u32::from(row) >> (skipped + 1) & 1);
        }
        // A strip has the first column of the next too, so the two agree where they overlap.
        let strip = |at: usize| self.strips.get(at).map_or(0, |&row| u32::from(row) >> 1);
        let (mut open, mut known) = (strip(at) >> skipped, 4 - skipped);
        while known + 1 < count {
            at = at.wrapping_add(gap);
            (open, known) = (open | strip(at).wrapping_shl(known), known + 4);
        }
        open & u32::MAX.wrapping_shr(count.wrapping_neg())
    }

    fn line_credits(&self) -> u16 {
        12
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
