//! The open list: a ring of buckets, one for each value of f, in constant time (Dial, 1969).
//!
//! Each bucket is a stack threaded through a shared pool of 8-byte entries; the newest entry comes out first, which
//! breaks ties towards the goal.

use core::mem::replace;

use crate::search::heap::Keyed;
use crate::search::place::Place;

/// Ends a list. No pool has an entry with this index, so the bounds check doubles as the test.
const END: u16 = u16::MAX;

/// The most entries in a pool.
pub(super) const MAX_ENTRIES: usize = END as usize;

/// A cell waiting to be expanded.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(super) place: Place,
    /// Its heuristic or its cost so far. The other follows from its bucket's f.
    pub(super) note: u16,
    next: u16,
}

impl Entry {
    pub(in crate::search) const ZERO: Self = Self { place: Place::ZERO, note: 0, next: 0 };

    /// One for a heap, where the two halves hold its f.
    #[inline(always)]
    pub(super) const fn far(place: Place, f: u32) -> Self {
        Self { place, note: f as u16, next: (f >> 16) as u16 }
    }
}

impl Keyed for Entry {
    #[inline(always)]
    fn key(&self) -> u32 {
        u32::from(self.note) | u32::from(self.next) << 16
    }
}

/// The list's state, apart from its pool. No f is `BUCKETS` or more above the current one.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Open<const BUCKETS: usize> {
    /// The f of the bucket being emptied.
    f: u32,
    /// That bucket's head, kept out of `heads` because every piece reads it.
    current: u16,
    free: u16,
    /// Entries from here on have never been used, so the pool needs no clearing.
    peak: u16,
    heads: [u16; BUCKETS],
}

impl<const BUCKETS: usize> Open<BUCKETS> {
    pub(super) const ZERO: Self = Self { f: 0, current: 0, free: 0, peak: 0, heads: [0; BUCKETS] };

    /// The part of emptying the list that takes constant time.
    pub(super) const fn reset(&mut self, f: u32) {
        (self.f, self.current, self.free, self.peak) = (f, END, END, 0);
    }

    /// The rest.
    pub(super) const fn clear_buckets(&mut self) {
        self.heads = [END; BUCKETS];
    }

    pub(super) const fn f(&self) -> u32 {
        self.f
    }

    pub(super) const fn peak(&self) -> u16 {
        self.peak
    }

    #[inline(always)]
    #[expect(clippy::indexing_slicing, reason = "a remainder is always in range")]
    fn head(&mut self, f: u32) -> &mut u16 {
        &mut self.heads[f as usize % BUCKETS]
    }

    /// A spare entry, to fill in and [`link`](Self::link). `None` if the pool is full.
    #[inline(always)]
    pub(super) fn claim<'a>(&mut self, pool: &'a mut [Entry]) -> Option<(u16, &'a mut Entry)> {
        if self.free == END {
            self.grow(pool);
        }
        self.claim_spare(pool)
    }

    /// The same from those that have been released.
    #[inline(always)]
    pub(super) fn claim_spare<'a>(
        &mut self,
        pool: &'a mut [Entry],
    ) -> Option<(u16, &'a mut Entry)> {
        let entry = pool.get_mut(usize::from(self.free))?;
        Some((replace(&mut self.free, entry.next), entry))
    }

    /// Frees an entry that has never been used, if there is one.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, pool: &mut [Entry]) {
        if let Some(entry) = pool.get_mut(usize::from(self.peak)) {
            (entry.next, self.free) = (END, self.peak);
            self.peak += 1;
        }
    }

    /// The current bucket's newest entry, to [`link`](Self::link) or [`release`](Self::release).
    #[inline(always)]
    pub(super) fn take<'a>(&mut self, pool: &'a mut [Entry]) -> Option<(u16, &'a mut Entry)> {
        let entry = pool.get_mut(usize::from(self.current))?;
        Some((replace(&mut self.current, entry.next), entry))
    }

    #[inline(always)]
    pub(super) fn link(&mut self, index: u16, entry: &mut Entry, f: u32) {
        if f == self.f {
            entry.next = replace(&mut self.current, index);
        } else {
            entry.next = replace(self.head(f), index);
        }
    }

    #[inline(always)]
    pub(super) fn release(&mut self, index: u16, entry: &mut Entry) {
        entry.next = replace(&mut self.free, index);
    }

    /// Moves on to the next bucket that has an entry, and returns how far that was. `None` if all
    /// up to `last` are empty.
    #[inline(always)]
    pub(super) fn next_bucket(&mut self, last: u32) -> Option<u32> {
        let mut f = self.f;
        loop {
            f += 1;
            if f > last {
                return None;
            } else if *self.head(f) != END {
                self.current = replace(self.head(f), END);
                return Some(f - replace(&mut self.f, f));
            }
        }
    }

    /// Moves on to an f up to which all buckets are empty.
    pub(super) const fn skip_to(&mut self, f: u32) {
        self.f = f;
    }
}
