//! The open list: a ring of buckets, one for each value of f, in constant time (Dial, 1969).
//!
//! A step raises f by at most twice its cost, so 64 buckets never lap. Each bucket is a stack
//! threaded through a shared pool of 8-byte entries; the newest entry comes out first, which
//! breaks ties towards the goal.

use core::mem::replace;

use crate::search::place::Place;

const BUCKETS: u32 = 64;

/// Ends a list. No pool has an entry with this index, so the bounds check doubles as the test.
const END: u16 = u16::MAX;

/// The most entries in a pool.
pub(super) const MAX_ENTRIES: usize = END as usize;

/// A cell waiting to be expanded. Its cost so far is its bucket's f less `heuristic`.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(super) place: Place,
    pub(super) heuristic: u16,
    next: u16,
}

impl Entry {
    pub(super) const ZERO: Self = Self { place: Place::ZERO, heuristic: 0, next: 0 };
}

/// The list's state, apart from its pool.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Open {
    /// The f of the bucket being emptied.
    f: u32,
    /// That bucket's head, kept out of `heads` because every piece reads it.
    current: u16,
    free: u16,
    /// Entries from here on have never been used, so the pool needs no clearing.
    peak: u16,
    heads: [u16; BUCKETS as usize],
}

impl Open {
    pub(super) const ZERO: Self =
        Self { f: 0, current: 0, free: 0, peak: 0, heads: [0; BUCKETS as usize] };

    /// The most that one step can raise f.
    pub(super) const MAX_GAP: u32 = 2 * crate::Cost::DIAGONAL.0;

    /// The part of emptying the list that takes constant time.
    pub(super) const fn reset(&mut self, f: u32) {
        (self.f, self.current, self.free, self.peak) = (f, END, END, 0);
    }

    /// The rest.
    pub(super) const fn clear_buckets(&mut self) {
        self.heads = [END; BUCKETS as usize];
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
        &mut self.heads[(f % BUCKETS) as usize]
    }

    /// A spare entry, to fill in and [`link`](Self::link). `None` if the pool is full.
    #[inline(always)]
    pub(super) fn claim<'a>(&mut self, pool: &'a mut [Entry]) -> Option<(u16, &'a mut Entry)> {
        if self.free == END {
            self.grow(pool);
        }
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
    /// are empty.
    #[inline(always)]
    pub(super) fn next_bucket(&mut self) -> Option<u32> {
        let f = self.f;
        let gap = (1..Self::MAX_GAP + 1).find(|gap| *self.head(f + gap) != END)?;
        (self.f, self.current) = (f + gap, replace(self.head(f + gap), END));
        Some(gap)
    }
}
