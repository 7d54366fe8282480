//! What a field keeps for each cell, and how a level's walls get there.
//!
//! A cell holds zero for a wall, all ones until it is reached, and else its cost and one. When the next flood begins that
//! gets the top bit. To the new flood it is then as good as unreached, but it still slopes the way that it did. So an
//! agent that goes downhill keeps its old move until a new one comes, for no memory at all.
//!
//! Rows are filled in only as the flood nears them, so a short reach costs little on a large level.

use core::ops::Range;
use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Cost};
use crate::space::{Grid, Stretch};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ROW: u32 = 280;
    pub(super) const STRETCH: u32 = 130;
    pub(super) const AGED_CELL: u32 = 17;
    pub(super) const FRESH_CELL: u32 = 9;
}

/// A piece reads no more of a row once it has spent so much.
const ROW_ALLOWANCE: u32 = 700;

/// How many cells it reads from strips.
const STRIP_CELLS: usize = 160;

pub(super) const WALL: u32 = 0;

/// What a threat's own cell holds in the flood from the refuges. Nothing can better it, so that flood goes round.
pub(super) const THREAT: u32 = 1;

/// The number that a field keeps for a cell, which also decides how the cells are laid out.
pub trait Value: Copy {
    const ZERO: Self;
    /// One if there is a solid row above the level and below it, and a solid column that serves both its sides.
    const MARGIN: u16;
    /// The top bit, and all of them.
    const OLD: u32;
    const FAR: u32;
    /// The most that a way can cost. Well above it there is still room below `OLD`.
    const CEILING: u32;

    fn new(value: u32) -> Self;
    fn get(self) -> u32;
    fn signed(self) -> i32;
}

impl Value for u16 {
    const ZERO: Self = 0;
    const MARGIN: u16 = 1;
    const OLD: u32 = 1 << 15;
    const FAR: u32 = u16::MAX as u32;
    const CEILING: u32 = 32_000;

    #[inline(always)]
    fn new(value: u32) -> Self {
        value as u16
    }

    #[inline(always)]
    fn get(self) -> u32 {
        self.into()
    }

    #[inline(always)]
    fn signed(self) -> i32 {
        (self as i16).into()
    }
}

impl Value for u32 {
    const ZERO: Self = 0;
    const MARGIN: u16 = 0;
    const OLD: u32 = 1 << 31;
    const FAR: u32 = u32::MAX;
    const CEILING: u32 = Cost::MAX.0;

    #[inline(always)]
    fn new(value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn get(self) -> u32 {
        self
    }

    #[inline(always)]
    fn signed(self) -> i32 {
        self as i32
    }
}

/// How many values a level takes.
pub(in crate::search) const fn size(width: u16, height: u16, margin: u16) -> u32 {
    let margin = margin as u32;
    (width as u32 + margin).saturating_mul(height as u32 + 2 * margin).saturating_add(margin)
}

/// What an open cell holds in the next flood, if it keeps its slope. One that was a wall becomes just `OLD`, which has none.
#[inline(always)]
fn aged<T: Value>(value: T) -> T {
    T::new(value.get() | T::OLD | (value.signed() >> 31) as u32)
}

/// Some rows of the store, margins included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Rows {
    pub(super) first: u16,
    pub(super) end: u16,
}

impl Rows {
    pub(super) const NONE: Self = Self { first: 0, end: 0 };

    #[inline(always)]
    pub(super) const fn has(self, row: u16) -> bool {
        self.first <= row && row < self.end
    }
}

/// Where the cells lie, and which flood each row belongs to.
#[derive(Clone, Debug)]
#[repr(C)]
pub(in crate::search) struct Store {
    pub(in crate::search) stride: u16,
    pub(super) width: u16,
    pub(super) height: u16,
    /// How far the row that is being filled has come.
    column: u16,
    /// Those of this flood, those that it needs before it goes on, and those of the last one.
    pub(super) filled: Rows,
    wanted: Rows,
    kept: Rows,
}

impl Store {
    pub(in crate::search) const ZERO: Self = Self {
        stride: 0,
        width: 0,
        height: 0,
        column: 0,
        filled: Rows::NONE,
        wanted: Rows::NONE,
        kept: Rows::NONE,
    };

    pub(in crate::search) const fn resize<T: Value>(&mut self, width: u16, height: u16) {
        (self.stride, self.width, self.height) = (width.wrapping_add(T::MARGIN), width, height);
    }

    /// Begins a flood, in which the last one's slopes stand or do not.
    pub(in crate::search) const fn renew(&mut self, keeps_slopes: bool) {
        self.kept = if keeps_slopes { self.filled } else { Rows::NONE };
        (self.filled, self.wanted, self.column) = (Rows::NONE, Rows::NONE, 0);
    }

    /// The same, and asks for all the last one's rows.
    pub(super) const fn renew_all(&mut self) {
        self.renew(true);
        (self.wanted, self.filled) =
            (self.kept, Rows { first: self.kept.first, end: self.kept.first });
    }

    #[inline(always)]
    pub(in crate::search) const fn index<T: Value>(&self, cell: Cell) -> usize {
        let margin = T::MARGIN as usize;
        (cell.y as usize)
            .wrapping_add(margin)
            .wrapping_mul(self.stride as usize)
            .wrapping_add(cell.x as usize)
            .wrapping_add(margin)
    }

    #[inline(always)]
    pub(super) const fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// The indices of the rows that are filled, with the margin after the last.
    #[inline(always)]
    pub(in crate::search) fn filled_part(&self) -> Range<usize> {
        let start_of = |row: u16| usize::from(row).wrapping_mul(self.stride.into());
        start_of(self.filled.first)..start_of(self.filled.end).wrapping_add(1)
    }

    /// Whether this flood has a row of the level and the two beside it.
    #[inline(always)]
    pub(super) const fn surrounds<T: Value>(&self, y: u16) -> bool {
        let row = y.wrapping_add(T::MARGIN);
        self.filled.has(row.wrapping_sub(1)) && self.filled.has(row.wrapping_add(1))
    }

    /// Asks for the rows within so many of one of the level's. Returns whether they are there already.
    #[inline(never)]
    pub(in crate::search) fn want<T: Value>(&mut self, y: u16, radius: u16) -> bool {
        let row = y.saturating_add(T::MARGIN);
        let (first, end) = (
            row.saturating_sub(radius),
            row.saturating_add(radius).saturating_add(1).min(self.row_count::<T>()),
        );
        if self.wanted.first == self.wanted.end {
            (self.wanted, self.filled) = (Rows { first, end }, Rows { first, end: first });
        }
        self.wanted = Rows { first: self.wanted.first.min(first), end: self.wanted.end.max(end) };
        self.is_ready()
    }

    /// Asks for so many more rows on each side. A round of the flood can spread by one.
    #[inline(always)]
    pub(super) fn want_more<T: Value>(&mut self, rows: u16) {
        let Rows { first, end } = self.wanted;
        self.wanted = Rows {
            first: first.saturating_sub(rows),
            end: end.saturating_add(rows).min(self.row_count::<T>()),
        };
    }

    #[inline(always)]
    pub(in crate::search) fn is_ready(&self) -> bool {
        self.filled == self.wanted
    }

    const fn row_count<T: Value>(&self) -> u16 {
        self.height.saturating_add(2 * T::MARGIN)
    }

    const fn next_row(&self) -> u16 {
        if self.filled.end < self.wanted.end {
            self.filled.end
        } else {
            self.filled.first.wrapping_sub(1)
        }
    }

    /// Fills in the rows that were asked for. Unless `AGES`, they keep nothing of what they held.
    #[inline(always)]
    pub(in crate::search) fn fill<T: Value, const AGES: bool>(
        &mut self,
        grid: &impl Grid,
        values: &mut [T],
        budget: &mut Budget,
    ) -> Poll<()> {
        while !self.is_ready() {
            if !budget.has_credit() {
                return Poll::Pending;
            }
            self.fill_row::<T, AGES>(grid, values, budget);
        }
        Poll::Ready(())
    }

    /// One piece: as much of a row as that can hold.
    #[inline(never)]
    fn fill_row<T: Value, const AGES: bool>(
        &mut self,
        grid: &impl Grid,
        values: &mut [T],
        budget: &mut Budget,
    ) {
        let row = self.next_row();
        let mut first = Cell::new(self.column, row.wrapping_sub(T::MARGIN));
        let (index, is_kept) = (self.index::<T>(Cell::new(0, 0)), AGES && self.kept.has(row));
        let west = index.wrapping_add((first.y as i16 as usize).wrapping_mul(self.stride.into()));
        let cells =
            values.get_mut(west.wrapping_add(first.x.into())..west.wrapping_add(self.width.into()));
        let (mut rest, mut spent) = (cells.unwrap_or_default(), credits::ROW);
        let cell_credits = if is_kept { credits::AGED_CELL } else { credits::FRESH_CELL };
        let strips = if first.y < self.height {
            grid.strips(first).filter(|_| first.x.is_multiple_of(4))
        } else {
            Some((&[][..], 0))
        };
        if let Some((strips, gap)) = strips {
            let (count, mut at) = (rest.len().min(STRIP_CELLS), 0);
            renew(rest.split_off_mut(..count).unwrap_or_default(), is_kept, move || {
                let strip = strips.get(at).map_or(0, |&it| u32::from(it) >> 1);
                at = at.wrapping_add(gap);
                strip
            });
            (spent, first.x) =
                (spent + cell_credits * count as u32, first.x.wrapping_add(count as u16));
        }
        while strips.is_none() && !rest.is_empty() && spent < ROW_ALLOWANCE {
            let Stretch { mut open, count, credits } = grid.stretch(first, 32);
            let count = rest.len().min(count as u8 as usize);
            renew(rest.split_off_mut(..count).unwrap_or_default(), is_kept, move || {
                open = open.rotate_right(4);
                open.rotate_left(4)
            });
            spent = spent
                .saturating_add(credits)
                .saturating_add(credits::STRETCH + cell_credits * count as u32);
            first.x = first.x.wrapping_add(count as u16);
        }
        budget.charge(spent);
        self.column = first.x;
        if rest.is_empty() {
            self.end_row(row, values);
        }
    }

    #[inline(always)]
    fn end_row<T: Value>(&mut self, row: u16, values: &mut [T]) {
        self.column = 0;
        if row == self.filled.end {
            self.filled.end = row.wrapping_add(1);
        } else {
            self.filled.first = row;
        }
        if T::MARGIN > 0 {
            let west = usize::from(row).wrapping_mul(self.stride.into());
            if let Some([first, .., last]) =
                values.get_mut(west..west.wrapping_add(usize::from(self.stride) + 1))
            {
                (*first, *last) = (T::ZERO, T::ZERO);
            }
        }
    }

    /// What this flood holds for a cell, or will once it has filled it in. Off the map it is a wall.
    #[inline(never)]
    pub(in crate::search) fn value<T: Value>(&self, values: &[T], cell: Cell) -> u32 {
        let (row, value) = (cell.y.wrapping_add(T::MARGIN), values.get(self.index::<T>(cell)));
        let value = match value.filter(|_| self.contains(cell)) {
            None => WALL,
            Some(value)
                if self.filled.has(row) || cell.x < self.column && row == self.next_row() =>
            {
                value.get()
            }
            Some(&value) if self.kept.has(row) => aged(value).get(),
            Some(_) => T::FAR,
        };
        if value == T::OLD { T::FAR } else { value }
    }
}

#[inline(always)]
fn renew<T: Value>(values: &mut [T], is_kept: bool, next: impl FnMut() -> u32) {
    if is_kept { age::<T, true>(values, next) } else { age::<T, false>(values, next) }
}

/// `next` says which of each four values are open, in its low bits.
#[inline(never)]
fn age<T: Value, const AGES: bool>(values: &mut [T], mut next: impl FnMut() -> u32) {
    let (quads, rest) = values.as_chunks_mut();
    // The cell's bit is the top one of `open`.
    let set = |value: &mut T, open: u32| {
        *value = T::new((open as i32 >> 31) as u32 & if AGES { aged(*value).get() } else { T::FAR })
    };
    for [a, b, c, d] in quads {
        let open = next() << 28;
        if AGES && open == 0 {
            (*a, *b, *c, *d) = (T::ZERO, T::ZERO, T::ZERO, T::ZERO);
            continue;
        } else if AGES && open >> 28 == 0xF {
            (*a, *b, *c, *d) = (aged(*a), aged(*b), aged(*c), aged(*d));
            continue;
        }
        set(a, open << 3);
        set(b, open << 2);
        set(c, open << 1);
        set(d, open);
    }
    let mut open = next();
    for value in rest {
        set(value, open << 31);
        open >>= 1;
    }
}
