//! An open list for any costs: any keys in any order, and constant time for the usual ones.
//!
//! Keys a little above the last one taken go into a ring of buckets (Dial, 1969), where the newest
//! comes out first. All others go into a binary heap. The heap grows from the front of one pool and
//! the buckets' entries from its back.

use core::mem::replace;

use budget_core::Budget;

use super::heap::{self, Entry};

/// Enough for a diagonal step of weight six, away from the goal.
const BUCKETS: u32 = 128;

/// Ends a list. The ring counts its entries from one, backwards from the pool's end, so the bounds
/// check doubles as the test.
const END: u16 = 0;

#[inline(always)]
fn ring_entry<T>(pool: &mut [T], index: u16) -> Option<&mut T> {
    pool.get_mut(pool.len().wrapping_sub(index.into()))
}

/// What going to the heap costs on a Cortex-M0+, beyond the heap's own work.
const HEAP_CREDITS: u32 = 130;

/// What passing an empty bucket costs on a Cortex-M0+.
const EMPTY_BUCKET_CREDITS: u32 = 14;

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Queue {
    /// The least key that the ring can hold.
    now: u32,
    /// No key in the ring is greater.
    last: u32,
    /// The heap's least key, or the greatest of all if it is empty.
    rival: u32,
    heap_len: usize,
    peak: usize,
    /// How many entries at the back belong to the ring. There, `key` links a list.
    ring_len: u16,
    free: u16,
    heads: [u16; BUCKETS as usize],
}

impl Queue {
    pub(crate) const ZERO: Self = Self {
        now: 0,
        last: 0,
        heap_len: 0,
        rival: 0,
        ring_len: 0,
        peak: 0,
        free: 0,
        heads: [0; BUCKETS as usize],
    };

    /// What [`clear_buckets`](Self::clear_buckets) costs.
    pub(crate) const CLEAR_CREDITS: u32 = 640;

    /// The part of emptying the list that takes constant time.
    pub(crate) const fn reset(&mut self) {
        (self.now, self.last, self.rival, self.heap_len) = (0, 0, u32::MAX, 0);
        (self.ring_len, self.peak, self.free) = (0, 0, END);
    }

    /// The rest.
    pub(crate) const fn clear_buckets(&mut self) {
        self.heads = [END; BUCKETS as usize];
    }

    pub(crate) const fn peak(&self) -> usize {
        self.peak
    }

    #[inline(always)]
    #[expect(clippy::indexing_slicing, reason = "a remainder is always in range")]
    fn head(&mut self, key: u32) -> &mut u16 {
        &mut self.heads[(key % BUCKETS) as usize]
    }

    /// `None` if the pool is full.
    #[inline(always)]
    pub(crate) fn push<T: Copy>(
        &mut self,
        pool: &mut [Entry<T>],
        entry: Entry<T>,
        budget: &mut Budget,
    ) -> Option<()> {
        let is_near = entry.key.checked_sub(self.now).is_some_and(|ahead| ahead < BUCKETS);
        if !is_near || self.free == END && self.grow_ring(pool).is_none() {
            return self.push_on_heap(pool, entry, budget);
        }
        let slot = ring_entry(pool, self.free)?;
        let index = replace(&mut self.free, slot.key as u16);
        *slot = Entry { key: replace(self.head(entry.key), index).into(), item: entry.item };
        self.last = self.last.max(entry.key);
        Some(())
    }

    /// The least entry, or `None` if there are none.
    #[inline(always)]
    pub(crate) fn pop<T: Copy>(
        &mut self,
        pool: &mut [Entry<T>],
        budget: &mut Budget,
    ) -> Option<Entry<T>> {
        if *self.head(self.now) == END {
            let (from, until) = (self.now, self.last.min(self.rival));
            let mut now = from;
            while now < until && *self.head(now) == END {
                now += 1;
            }
            self.now = now;
            budget.charge((now - from) % BUCKETS * EMPTY_BUCKET_CREDITS);
        }
        let index = *self.head(self.now);
        match ring_entry(pool, index).filter(|_| self.now <= self.rival) {
            Some(slot) => {
                *self.head(self.now) = replace(&mut slot.key, self.free.into()) as u16;
                self.free = index;
                Some(Entry { key: self.now, item: slot.item })
            }
            None => self.pop_from_heap(pool, budget),
        }
    }

    #[inline(never)]
    fn push_on_heap<T: Copy>(
        &mut self,
        pool: &mut [Entry<T>],
        entry: Entry<T>,
        budget: &mut Budget,
    ) -> Option<()> {
        self.reserve(pool.len())?;
        budget.charge(HEAP_CREDITS + heap::rise(pool, self.heap_len, entry, |_, _| {}));
        (self.heap_len, self.rival) = (self.heap_len + 1, self.rival.min(entry.key));
        Some(())
    }

    #[inline(never)]
    fn pop_from_heap<T: Copy>(
        &mut self,
        pool: &mut [Entry<T>],
        budget: &mut Budget,
    ) -> Option<Entry<T>> {
        let (entry, credits) = heap::pop(pool.get_mut(..self.heap_len)?, |_, _| {})?;
        budget.charge(HEAP_CREDITS + credits);
        self.heap_len -= 1;
        self.rival = pool.first().filter(|_| self.heap_len > 0).map_or(u32::MAX, |top| top.key);
        if self.now >= self.last && *self.head(self.now) == END {
            (self.now, self.last) = (entry.key, entry.key);
        }
        Some(entry)
    }

    /// Frees an entry that the ring has never used. Past 65,535, the heap takes the rest.
    #[cold]
    #[inline(never)]
    fn grow_ring<T>(&mut self, pool: &mut [Entry<T>]) -> Option<()> {
        let index = self.ring_len.checked_add(1)?;
        self.reserve(pool.len())?;
        (ring_entry(pool, index)?.key, self.free, self.ring_len) = (END.into(), index, index);
        Some(())
    }

    /// Checks that an entry lies unused between the heap and the ring.
    #[inline(always)]
    fn reserve(&mut self, capacity: usize) -> Option<()> {
        let used = self.heap_len.wrapping_add(self.ring_len.into());
        (used < capacity).then(|| self.peak = self.peak.max(used + 1))
    }
}
