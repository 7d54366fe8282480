//! D* Lite's open list: a heap in which each cell knows its place, so that none is listed twice.

use crate::geometry::Cell;
use crate::search::heap;

pub(super) const INFINITE: u32 = u32::MAX;

/// The heap's own prices are for entries that nothing points at.
const HEAP_PRICE_TIMES: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) cost: u32,
    pub(super) lookahead: u32,
}

impl State {
    pub(super) const ZERO: Self = Self { cost: 0, lookahead: 0 };
    pub(super) const UNSEEN: Self = Self { cost: INFINITE, lookahead: INFINITE };
}

/// A cell whose cost is out of date or, with the key [`NEWS`], one that has changed.
pub(super) type Entry = heap::Entry<Cell>;

/// Comes before every cell's key.
pub(super) const NEWS: u32 = 0;

pub(super) struct Memory<'a> {
    pub(super) heap: &'a mut [Entry],
    pub(super) states: &'a mut [State],
    /// Where each cell is in the heap. It is never cleared: a place is true if the cell is there.
    pub(super) places: &'a mut [u16],
}

#[derive(Clone, Debug)]
pub(super) struct Open {
    pub(super) width: usize,
    len: usize,
    pub(super) peak: usize,
}

impl Open {
    pub(super) const fn new(width: u16) -> Self {
        Self { width: width as usize, len: 0, peak: 0 }
    }

    /// Where a cell's state lies.
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y).wrapping_mul(self.width).wrapping_add(cell.x.into())
    }

    pub(super) fn first(&self, memory: &Memory<'_>) -> Option<Entry> {
        memory.heap.first().copied().filter(|_| self.len > 0)
    }

    /// Lists news, or lists a cell in place of its old entry. Returns the credits that took, or
    /// `None` if the list is full.
    pub(super) fn put(&mut self, memory: &mut Memory<'_>, entry: Entry) -> Option<u32> {
        let old = if entry.key == NEWS { None } else { self.place_of(memory, entry.item) };
        let at = old.unwrap_or(self.len);
        if old.is_none() {
            memory.heap.get(self.len)?;
            self.len += 1;
            self.peak = self.peak.max(self.len);
        }
        Some(self.fill(memory, at, entry))
    }

    /// Takes a cell off the list, if it is there. Returns the credits that took.
    pub(super) fn remove(&mut self, memory: &mut Memory<'_>, cell: Cell) -> u32 {
        self.place_of(memory, cell).map_or(0, |at| self.remove_at(memory, at))
    }

    fn place_of(&self, memory: &Memory<'_>, cell: Cell) -> Option<usize> {
        let at = usize::from(*memory.places.get(self.index(cell))?);
        let entry = memory.heap.get(at).filter(|_| at < self.len)?;
        (entry.item == cell && entry.key != NEWS).then_some(at)
    }

    /// With `at` zero, this is how news leaves the list.
    pub(super) fn remove_at(&mut self, memory: &mut Memory<'_>, at: usize) -> u32 {
        let last = memory.heap.get(self.len.wrapping_sub(1)).filter(|_| at < self.len);
        let Some(&last) = last else { return 0 };
        self.len -= 1;
        self.fill(memory, at, last)
    }

    fn fill(&self, memory: &mut Memory<'_>, at: usize, entry: Entry) -> u32 {
        let Some(heap) = memory.heap.get_mut(..self.len).filter(|_| at < self.len) else {
            return 0;
        };
        let placed = |entry: &Entry, at: usize| {
            if let Some(place) = memory.places.get_mut(self.index(entry.item))
                && entry.key != NEWS
            {
                *place = at as u16;
            }
        };
        let parent = at.checked_sub(1).and_then(|left| heap.get(left / 2));
        HEAP_PRICE_TIMES
            * match parent {
                Some(parent) if entry.key <= parent.key => heap::rise(heap, at, entry, placed),
                _ => heap::sink(heap, at, entry, placed),
            }
    }
}
