//! The cells that lie from a least to a greatest number of steps away, a row at a time.

use core::ops::{Range, RangeInclusive};

use crate::geometry::Cell;
use crate::space::{Grid, Moves};

/// What finding a row's columns costs on a Cortex-M0+, rounded up.
pub(super) const ROW_CREDITS: u32 = 200;

/// Goes through the rows round some cells that lie side by side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    first: Cell,
    /// How many more lie to the east of the first.
    more: u16,
    least: u8,
    most: u8,
    /// The next row, and the one after the last.
    row: u16,
    end: u16,
}

impl Sweep {
    pub(super) const DONE: Self =
        Self { first: Cell::new(0, 0), more: 0, least: 0, most: 0, row: 0, end: 0 };

    /// Where columns are staggered, there must be no `more`.
    #[inline(always)]
    pub(super) fn new(
        grid: &impl Grid,
        first: Cell,
        more: u16,
        range: &RangeInclusive<u8>,
    ) -> Self {
        let (least, most) = (*range.start(), *range.end());
        let end = first.y.saturating_add(u16::from(most) + 1).min(grid.height());
        Self { first, more, least, most, row: first.y.saturating_sub(most.into()), end }
    }

    #[inline(always)]
    pub(super) const fn is_done(&self) -> bool {
        self.row >= self.end
    }

    /// The next row, and its columns that are in range of any of the cells and on the map. The two spans may overlap.
    #[inline(always)]
    pub(super) fn next(&mut self, grid: &impl Grid) -> (u16, [Range<u16>; 2]) {
        let (row, first) = (self.row, i32::from(self.first.x));
        self.row = row.wrapping_add(1);
        let (last, dy) = (first + i32::from(self.more), i32::from(row) - i32::from(self.first.y));
        let span = |first: i32, last: i32| {
            first.max(0) as u16..(last + 1).clamp(0, grid.width().into()) as u16
        };
        let (west, east) = half_widths(grid, self.first, dy, self.most.into());
        let too_near = i32::from(self.least) - 1;
        if dy.abs() > too_near {
            return (row, [span(first - west, last + east), 0..0]);
        }
        let (near_west, near_east) = half_widths(grid, self.first, dy, too_near);
        let western =
            if west > near_west { span(first - west, last - near_west - 1) } else { 0..0 };
        let eastern =
            if east > near_east { span(first + near_east + 1, last + east) } else { 0..0 };
        (row, [western, eastern])
    }
}

/// How many columns to the west and to the east are within `radius` steps of a cell, in a row that is no further than that.
#[inline(always)]
fn half_widths(grid: &impl Grid, centre: Cell, dy: i32, radius: i32) -> (i32, i32) {
    let Some(stagger) = grid.stagger() else {
        let half = if grid.moves() == Moves::Four { radius - dy.abs() } else { radius };
        return (half, half);
    };
    // How many halves of a cell the lines beside the centre's are shifted from it.
    let shift = if stagger.is_shifted(centre) { -1 } else { 1 };
    if stagger.shifts_columns() {
        let half = (2 * radius - (2 * dy).abs().min((2 * dy + shift).abs())).min(radius);
        return (half, half);
    }
    let (width, shift) = (2 * radius - dy.abs(), shift * (dy & 1));
    ((width + shift) >> 1, (width - shift) >> 1)
}
