//! The light between two slopes, with no division.
//!
//! A slope is a fraction in truth, whose denominator is at most twice the greatest radius. So an edge of a beam crosses a row either
//! just on a cell's centre or border, or at least a 240th of a cell from it. Slopes of 24 bits are out by less than a 1,000th of a cell
//! at that radius, and a margin between the two makes every test exact.

pub(super) const MAX_RADIUS: usize = 120;

const BITS: u32 = 24;
const ONE: i32 = 1 << BITS;
const MARGIN: i32 = ONE / 512;

/// The slope of half a cell at each depth.
static HALF_CELLS: [i32; MAX_RADIUS + 1] = {
    let mut table = [0; MAX_RADIUS + 1];
    let mut rest = table.as_mut_slice();
    while let [earlier @ .., half] = rest
        && let depth @ 1.. = earlier.len() as i32
    {
        *half = (ONE + depth) / (2 * depth);
        rest = earlier;
    }
    table
};

/// Slopes are columns for each row, from the sector's axis.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub(super) start: i32,
    pub(super) end: i32,
    /// The row that it has come to.
    pub(super) depth: i32,
}

/// Where a beam crosses its row.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    start: i32,
    end: i32,
}

impl Beam {
    pub(super) const ZERO: Self = Self { start: 0, end: 0, depth: 0 };
    pub(super) const QUADRANT: Self = Self { start: -ONE, end: ONE, depth: 1 };
    pub(super) const SEXTANT: Self = Self { start: 0, end: ONE, depth: 1 };

    #[inline(always)]
    pub(super) const fn crossing(self) -> Crossing {
        Crossing {
            start: self.start.wrapping_mul(self.depth),
            end: self.end.wrapping_mul(self.depth),
        }
    }

    /// The slope of the border between a column of its row and the one before.
    #[inline(always)]
    pub(super) fn border_before(self, column: i32) -> i32 {
        let half = *HALF_CELLS.get(self.depth as usize).unwrap_or(&0);
        column.wrapping_mul(2).wrapping_sub(1).wrapping_mul(half)
    }
}

impl Crossing {
    /// The first and the last column that the light falls into. To graze one is not enough.
    #[inline(always)]
    pub(super) const fn columns(self) -> (i32, i32) {
        (
            self.start.wrapping_add(ONE / 2 + MARGIN) >> BITS,
            self.end.wrapping_add(ONE / 2 - MARGIN) >> BITS,
        )
    }

    /// The first and the last whose centres it falls on, or grazes.
    #[inline(always)]
    pub(super) const fn centres(self) -> (i32, i32) {
        (self.start.wrapping_add(ONE - MARGIN) >> BITS, self.end.wrapping_add(MARGIN) >> BITS)
    }
}
