//! The open list of an A* whose steps have weights: cells in the order of their estimates.
//!
//! Those a little above the current one are in a ring of buckets, whose entries come from the back of the pool. The rest
//! wait in a heap, which grows from its front.

use budget_core::Budget;

use super::aim::Heuristic;
use super::open::{Entry, MAX_ENTRIES, Open};
use crate::search::SearchError;
use crate::search::heap::{self, Keyed};
use crate::search::place::Place;
use crate::space::Surface;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const NEXT_BUCKET: u32 = 60;
    pub(super) const EMPTY_BUCKET: u32 = 16;
    /// Listing a cell in a new entry, beyond any work of the heap's. Whoever takes an entry pays for its next use.
    pub(super) const LIST_SLOWLY: u32 = 260;
}

/// Enough for a diagonal step of weight six, away from the goal.
const BUCKETS: usize = 128;

const FULL: u32 = 1 << 31;

/// A cell that has come off the list, its heuristic, and its cost so far. Unless costs are small, the heuristic is for a weight of one.
pub(in crate::search) struct Taken {
    pub(in crate::search) place: Place,
    pub(in crate::search) heuristic: u32,
    pub(in crate::search) cost: u32,
}

/// An entry has 16 bits for its cost if `COSTS_ARE_SMALL`, and else for its heuristic.
///
/// In this order, the fields that the loops read are within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(in crate::search) struct Estimates<const COSTS_ARE_SMALL: bool> {
    /// What has been done out of the ordinary and not yet paid for, and `FULL` if a cell has found no room.
    owed: u32,
    pub(in crate::search) least_weight: u32,
    pub(super) heuristic: Heuristic,
    /// No estimate in the ring is greater.
    last: u32,
    /// The heap's least estimate, or the greatest of all if it is empty.
    rival: u32,
    heap_len: u16,
    ring_len: u16,
    peak: u16,
    open: Open<BUCKETS>,
}

/// A twelfth of a level's least step, with no division, and at least one.
#[inline(always)]
pub(crate) fn least_weight(level: &impl Surface) -> u8 {
    ((level.least_step().clamp(12, 255 * 12) * 5_462) >> 16) as u8
}

/// The part of a pool that can be used.
#[inline(always)]
pub(in crate::search) fn usable(pool: &mut [Entry]) -> &mut [Entry] {
    pool.split_at_mut_checked(pool.len().min(MAX_ENTRIES)).unwrap_or_default().0
}

impl<const COSTS_ARE_SMALL: bool> Estimates<COSTS_ARE_SMALL> {
    pub(in crate::search) const ZERO: Self = Self {
        owed: 0,
        least_weight: 0,
        heuristic: Heuristic::ZERO,
        last: 0,
        rival: 0,
        heap_len: 0,
        ring_len: 0,
        peak: 0,
        open: Open::ZERO,
    };

    /// The part of beginning that takes constant time.
    #[inline]
    pub(in crate::search) fn aim(&mut self, heuristic: Heuristic) {
        (self.heuristic, self.owed) = (heuristic, 0);
        (self.last, self.rival, self.heap_len, self.ring_len, self.peak) = (0, u32::MAX, 0, 0, 0);
    }

    /// Leaves just this on the list.
    #[inline]
    pub(in crate::search) fn seed<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        place: Place,
        cost: u32,
    ) -> Result<(), SearchError> {
        self.open.reset(
            cost.wrapping_add(
                self.heuristic.at::<HEX>(place.cell()).wrapping_mul(self.least_weight),
            ),
        );
        self.open.clear_buckets();
        self.list_seldom::<HEX>(pool, place, cost)
    }

    pub(in crate::search) const fn peak(&self) -> usize {
        self.peak as usize
    }

    /// The next cell whose estimate is the current one. If there is none, [move on](Self::move_on).
    #[inline(always)]
    pub(in crate::search) fn take(&mut self, pool: &mut [Entry]) -> Option<Taken> {
        let (index, entry) = self.open.take(pool)?;
        let (place, note) = (entry.place, u32::from(entry.note));
        self.open.release(index, entry);
        Some(match COSTS_ARE_SMALL {
            true => Taken { place, heuristic: self.open.f().wrapping_sub(note), cost: note },
            false => Taken {
                place,
                heuristic: note,
                cost: self.open.f().wrapping_sub(note.wrapping_mul(self.least_weight)),
            },
        })
    }

    /// Makes the next estimate the current one. It is a piece of its own.
    #[inline(always)]
    pub(in crate::search) fn move_on<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        let Some(gap) = self.open.next_bucket(self.last.min(self.rival)) else {
            return self.move_to_heap::<HEX>(pool, budget);
        };
        let _ = budget.spend(credits::NEXT_BUCKET + u32::from(gap as u8) * credits::EMPTY_BUCKET);
        Ok(())
    }

    /// Call [`settle`](Self::settle) before the piece ends.
    #[inline(always)]
    pub(in crate::search) fn list<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        place: Place,
        cost: u32,
    ) {
        let heuristic = self.heuristic.at::<HEX>(place.cell());
        let estimate = cost.wrapping_add(heuristic.wrapping_mul(self.least_weight));
        let note = if COSTS_ARE_SMALL { cost } else { heuristic };
        if !self.list_in_ring(pool, place, note, estimate) {
            self.list_slowly(pool, place, note, estimate);
        }
    }

    /// Undoes [`take`](Self::take) on squares, as a piece of its own.
    #[inline(always)]
    pub(in crate::search) fn put_back(
        &mut self,
        pool: &mut [Entry],
        place: Place,
        cost: u32,
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        budget.charge(2 * credits::LIST_SLOWLY);
        self.list_seldom::<false>(pool, place, cost)
    }

    /// Pays for listing that was slow, and says if a cell has found no room.
    #[inline(always)]
    pub(in crate::search) fn settle(&mut self, budget: &mut Budget) -> Result<(), SearchError> {
        if self.owed == 0 { Ok(()) } else { self.pay(budget) }
    }

    #[cold]
    #[inline(never)]
    fn pay(&mut self, budget: &mut Budget) -> Result<(), SearchError> {
        let owed = core::mem::take(&mut self.owed);
        budget.charge(owed % FULL);
        if owed < FULL { Ok(()) } else { Err(SearchError::OpenListFull) }
    }

    #[inline(always)]
    fn list_in_ring(&mut self, pool: &mut [Entry], place: Place, note: u32, estimate: u32) -> bool {
        if self.is_near(estimate)
            && let Some((index, entry)) = self.open.claim_spare(pool)
        {
            (entry.place, entry.note) = (place, note as u16);
            self.open.link(index, entry, estimate);
            if estimate > self.last {
                self.last = estimate;
            }
            return true;
        }
        false
    }

    #[inline(always)]
    const fn is_near(&self, estimate: u32) -> bool {
        estimate.wrapping_sub(self.open.f()) < BUCKETS as u32
    }

    /// Takes an entry that neither the ring nor the heap has used.
    #[cold]
    #[inline(never)]
    fn list_slowly(&mut self, pool: &mut [Entry], place: Place, note: u32, estimate: u32) {
        let used = self.heap_len.wrapping_add(self.ring_len);
        let index = pool.len().wrapping_sub(self.ring_len.into()).wrapping_sub(1);
        let Some(entry) = pool.get_mut(index).filter(|_| index >= self.heap_len.into()) else {
            self.owed |= FULL;
            return;
        };
        (self.peak, self.owed) =
            (self.peak.max(used.wrapping_add(1)), self.owed.wrapping_add(credits::LIST_SLOWLY));
        if self.is_near(estimate) {
            self.open.release(index as u16, entry);
            self.ring_len += 1;
            self.list_in_ring(pool, place, note, estimate);
        } else {
            let spent =
                heap::rise(pool, self.heap_len.into(), Entry::far(place, estimate), |_, _| {});
            (self.heap_len, self.rival) = (self.heap_len + 1, self.rival.min(estimate));
            self.owed = self.owed.wrapping_add(spent);
        }
    }

    #[inline(never)]
    fn list_seldom<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        place: Place,
        cost: u32,
    ) -> Result<(), SearchError> {
        self.list::<HEX>(pool, place, cost);
        self.settle(&mut Budget::new(0))
    }

    /// Takes the heap's first entry into the ring, which has none before it.
    #[inline(never)]
    fn move_to_heap<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        let estimate = self.rival.max(self.open.f());
        let passed = self.last.min(estimate).saturating_sub(self.open.f()) as u8;
        budget.charge(
            credits::NEXT_BUCKET + credits::LIST_SLOWLY + u32::from(passed) * credits::EMPTY_BUCKET,
        );
        let heap = pool.get_mut(..self.heap_len.into()).unwrap_or_default();
        let (Entry { place, .. }, spent) = heap::pop(heap, |_, _| {}).ok_or(SearchError::NoPath)?;
        budget.charge(spent);
        self.heap_len -= 1;
        self.rival = pool.first().filter(|_| self.heap_len > 0).map_or(u32::MAX, Keyed::key);
        self.open.skip_to(estimate);
        self.list_seldom::<HEX>(
            pool,
            place,
            estimate.wrapping_sub(
                self.heuristic.at::<HEX>(place.cell()).wrapping_mul(self.least_weight),
            ),
        )
    }
}
