//! The open list: a ring of buckets, one for each value of f, in constant time (Dial, 1969).
//!
//! A step raises f by at most twice its cost, so 64 buckets never lap. Each bucket is a stack
//! threaded through a shared pool of 8-byte entries; the newest entry comes out first, which
//! breaks ties towards the goal.

use super::place::Place;

const BUCKETS: u32 = 64;

/// Ends a list. No pool has an entry with this index, so the bounds check doubles as the test.
const END: u16 = u16::MAX;

/// The most entries in a pool.
pub(super) const MAX_ENTRIES: usize = END as usize;

/// A cell waiting to be expanded. Its cost so far is its bucket's f less `heuristic`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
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
    free: u16,
    /// Entries from here on have never been used, so the pool needs no clearing.
    peak: u16,
    heads: [u16; BUCKETS as usize],
}

impl Open {
    pub(super) const ZERO: Self = Self { heads: [0; BUCKETS as usize], free: 0, peak: 0 };

    /// The most that one step can raise f.
    pub(super) const MAX_GAP: u32 = 2 * crate::Cost::DIAGONAL.0;

    pub(super) const fn reset_peak(&mut self) {
        self.peak = 0;
    }

    pub(super) fn clear(&mut self) {
        *self = Self { heads: [END; BUCKETS as usize], free: END, peak: 0 };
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
        Some((core::mem::replace(&mut self.free, entry.next), entry))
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

    /// The newest entry of bucket `f`, to [`link`](Self::link) again or [`release`](Self::release).
    #[inline(always)]
    pub(super) fn take<'a>(
        &mut self,
        pool: &'a mut [Entry],
        f: u32,
    ) -> Option<(u16, &'a mut Entry)> {
        let entry = pool.get_mut(usize::from(*self.head(f)))?;
        Some((core::mem::replace(self.head(f), entry.next), entry))
    }

    #[inline(always)]
    pub(super) fn link(&mut self, index: u16, entry: &mut Entry, f: u32) {
        entry.next = core::mem::replace(self.head(f), index);
    }

    #[inline(always)]
    pub(super) fn release(&mut self, index: u16, entry: &mut Entry) {
        entry.next = core::mem::replace(&mut self.free, index);
    }

    /// How far beyond `f` the next bucket with an entry lies. `None` if all are empty.
    #[inline(always)]
    pub(super) fn gap(&mut self, f: u32) -> Option<u32> {
        (1..Self::MAX_GAP + 1).find(|gap| *self.head(f + gap) != END)
    }
}
