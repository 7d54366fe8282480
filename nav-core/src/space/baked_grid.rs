//! A grid laid out for searching: two bits a cell, and any 3 × 3 block in three adjacent bytes.
//!
//! The map is cut into upright strips, four columns wide. A strip has a byte for each row, which
//! also holds the column on either side. A solid row above and below does away with edge cases.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::{Grid, Moves};
use crate::geometry::Cell;

/// A [`Grid`] in ROM, from `thimble-bake` or `cargo xtask bake`: smaller than a tile map, and
/// faster to search.
#[derive(Clone, Copy, Debug)]
pub struct BakedGrid<'a> {
    strips: &'a [u8],
    width: u16,
    height: u16,
    moves: Moves,
    fingerprint: u32,
}

impl<'a> BakedGrid<'a> {
    /// The kind and version of data that this reads.
    pub const LAYOUT: Layout = Layout { kind: *b"GR", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let &[w0, w1, h0, h1, moves, ref strips @ ..] = envelope.body() else {
            return Err(BakedError::Corrupt);
        };
        let (width, height) = (u16::from_le_bytes([w0, w1]), u16::from_le_bytes([h0, h1]));
        let size = u32::from(width).div_ceil(4) * (u32::from(height) + 2);
        match Moves::ALL.get(usize::from(moves)) {
            Some(&moves) if usize::try_from(size) == Ok(strips.len()) => {
                Ok(Self { strips, width, height, moves, fingerprint: envelope.fingerprint() })
            }
            _ => Err(BakedError::Corrupt),
        }
    }

    /// A number that this grid shares with every table baked from it.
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
        let [above, level, below] = self.block(cell);
        above as u8 | LOWER_RING.get(level | below << 3).unwrap_or(&0)
    }

    #[inline(always)]
    fn neighbours_credits(&self, _: Cell) -> u16 {
        40
    }
}
