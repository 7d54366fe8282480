//! Which goals a cache holds, which it has been asked for, and the flood that fills them in.
//!
//! A look-up only notes what it missed. Columns are given up in `step` alone, one a call, so an
//! agent gets to read the goal that it waited for even when there are more goals than columns.

use core::cell::Cell;
use core::task::{Poll, ready};

use budget_core::Budget;

use super::TableError;
use super::flood::{Fill, Flood};
use crate::search::heap::Entry;

/// The most goals that are held, and the most that wait.
const MAX_GOALS: usize = 16;

/// What beginning and ending a goal cost on a Cortex-M0+.
const TURN_CREDITS: u32 = 600;

/// The goal of a column that is being filled, or whose filling failed.
const NO_GOAL: u32 = u32::MAX / 16;

/// Goals are numbers of up to 24 bits. What a look-up changes is in cells, so that many agents can
/// share one view.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Recent {
    held_len: Cell<usize>,
    waiting_len: Cell<usize>,
    /// Whether the first waiting goal is being worked out, in the last held column.
    is_filling: Cell<bool>,
    /// Sixteen times a goal, plus its column. The most recently used comes first.
    held: [Cell<u32>; MAX_GOALS],
    waiting: [Cell<u32>; MAX_GOALS],
    flood: Flood,
}

impl Recent {
    pub(super) const fn new() -> Self {
        Self {
            held_len: Cell::new(0),
            waiting_len: Cell::new(0),
            is_filling: Cell::new(false),
            held: [const { Cell::new(0) }; MAX_GOALS],
            waiting: [const { Cell::new(0) }; MAX_GOALS],
            flood: Flood::ZERO,
        }
    }

    pub(super) fn clear(&self) {
        self.held_len.set(0);
        self.waiting_len.set(0);
        self.is_filling.set(false);
    }

    pub(super) const fn peak_open(&self) -> usize {
        self.flood.peak_open()
    }

    /// The bytes of a goal's column, which is `size` long. A goal that is not held is noted.
    #[inline]
    pub(super) fn column<'a>(
        &self,
        goal: u32,
        store: &'a [u8],
        size: usize,
    ) -> Result<&'a [u8], TableError> {
        let first = self.held[0].get();
        let is_first = first / 16 == goal && self.held_len.get() > 0;
        let entry = if is_first { first } else { self.bring_forward(goal)? };
        let column = store.get((entry as usize % 16).wrapping_mul(size)..);
        column.and_then(|column| column.get(..size)).ok_or(TableError::WrongLevel)
    }

    #[inline(never)]
    fn bring_forward(&self, goal: u32) -> Result<u32, TableError> {
        let held = self.held.get(..self.held_len.get()).unwrap_or_default();
        let mut earlier = held.iter();
        if let Some(found) = earlier.rfind(|entry| entry.get() / 16 == goal) {
            let entry = found.get();
            found.set(earlier.fold(entry, |newer, place| place.replace(newer)));
            return Ok(entry);
        }
        let count = self.waiting_len.get();
        if !self.waiting.iter().take(count).any(|waiting| waiting.get() == goal)
            && let Some(place) = self.waiting.get(count)
        {
            place.set(goal);
            self.waiting_len.set(count + 1);
        }
        Err(TableError::NotReady)
    }

    /// Works on the goal that has waited longest. `table` is given that goal and its column.
    pub(super) fn step<'a, S: Fill>(
        &mut self,
        (store, size): (&'a mut [u8], usize),
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
        table: impl FnOnce(u32, &'a mut [u8]) -> S,
    ) -> Poll<Result<(), TableError>> {
        if self.waiting_len.get() == 0 {
            return Poll::Ready(Ok(()));
        }
        if !self.is_filling.get() {
            if !budget.spend(TURN_CREDITS) {
                return Poll::Pending;
            }
            self.begin(store.len(), size);
        }
        let last = self.held.get(self.held_len.get().wrapping_sub(1));
        let start = last.map(|entry| (entry.get() as usize % 16).wrapping_mul(size));
        let result = match start.and_then(|start| store.get_mut(start..)?.get_mut(..size)) {
            Some(column) => {
                ready!(self.flood.step(&mut table(self.waiting[0].get(), column), pool, budget))
            }
            None => Err(TableError::TooManyBytes),
        };
        self.end(result.is_ok());
        Poll::Ready(result)
    }

    /// Makes the last held column a free one: a new one if it fits, or else the least recently used.
    #[inline(never)]
    fn begin(&mut self, room: usize, size: usize) {
        let count = self.held_len.get();
        let last = self.held.get(count.wrapping_sub(1));
        let has_room = room.checked_sub(count.wrapping_mul(size)).is_some_and(|left| left >= size);
        if let Some(new) = self.held.get(count).filter(|_| has_room)
            && last.is_none_or(|last| last.get() / 16 != NO_GOAL)
        {
            new.set(16 * NO_GOAL + count as u32);
            self.held_len.set(count + 1);
        } else if let Some(last) = last {
            last.set(16 * NO_GOAL + last.get() % 16);
        }
        self.is_filling.set(true);
        self.flood.start();
    }

    #[inline(never)]
    fn end(&mut self, is_filled: bool) {
        let goal = self.waiting.iter().rfold(0, |later, place| place.replace(later));
        self.waiting_len.set(self.waiting_len.get().saturating_sub(1));
        self.is_filling.set(false);
        if let Some(last) = self.held.get(self.held_len.get().wrapping_sub(1))
            && is_filled
        {
            last.set(goal.wrapping_mul(16) + last.get() % 16);
            let _ = self.bring_forward(goal);
        }
    }
}
