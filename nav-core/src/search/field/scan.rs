//! Goes through a rectangle of a field's cells, for the few that are wanted.

use core::task::Poll;

use budget_core::Budget;

use super::store::{Store, Value};
use crate::geometry::Cell;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 110;
    pub(super) const CELL: u32 = 14;
}

/// How many cells of a row one piece looks at.
const BATCH: u16 = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scan {
    next: Cell,
    west: u16,
    /// Just past its south-east corner.
    end: Cell,
}

impl Scan {
    pub(super) const ZERO: Self = Self::new(Cell::new(0, 0), Cell::new(0, 0));

    const fn new(first: Cell, end: Cell) -> Self {
        Self { next: first, west: first.x, end }
    }

    /// The rows that are filled.
    pub(super) fn all<T: Value>(store: &Store) -> Self {
        let [first, end] =
            [store.filled.first, store.filled.end].map(|row| row.saturating_sub(T::MARGIN));
        Self::new(Cell::new(0, first), Cell::new(store.width, end.min(store.height)))
    }

    /// The cells within so many rows and columns of one.
    pub(super) fn around(store: &Store, Cell { x, y }: Cell, radius: u16) -> Self {
        let end = |at: u16, size: u16| at.saturating_add(radius).saturating_add(1).min(size);
        Self::new(
            Cell::new(x.saturating_sub(radius), y.saturating_sub(radius)),
            Cell::new(end(x, store.width), end(y, store.height)),
        )
    }

    /// The next cell that is wanted, by its index and its value. Dealing with it is a part of the same piece.
    #[inline(always)]
    pub(super) fn next<T: Value>(
        &mut self,
        (store, values): (&Store, &[T]),
        is_wanted: impl Fn(usize, u32) -> bool,
        (credits, budget): (u32, &mut Budget),
    ) -> Poll<Option<Cell>> {
        while self.next.y < self.end.y {
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let (first, index) = (self.next, store.index::<T>(self.next));
            let count = self.end.x.saturating_sub(first.x).min(BATCH);
            let row = values.get(index..index.wrapping_add(count.into())).unwrap_or_default();
            let found = row
                .iter()
                .enumerate()
                .position(|(x, value)| is_wanted(index.wrapping_add(x), value.get()));
            let passed = found.map_or(count, |x| x as u16 + 1);
            budget.charge((credits::CELL + credits) * u32::from(passed));
            self.next.x = first.x.wrapping_add(passed);
            if self.next.x >= self.end.x {
                self.next = Cell::new(self.west, first.y + 1);
            }
            if found.is_some() {
                return Poll::Ready(Some(Cell::new(first.x.wrapping_add(passed - 1), first.y)));
            }
        }
        Poll::Ready(None)
    }
}
