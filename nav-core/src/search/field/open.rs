//! A flood's open list. A round empties one half of the memory, and fills the other for the next.
//!
//! Cells whose turn is far off would be passed from half to half in every round. So once that has taken long enough they
//! are put off, at the end of the memory, until the first of them is due. One that is bettered meanwhile is listed again.

use core::ops::Range;
use core::task::Poll;

use budget_core::Budget;

/// What looking at an entry costs on a Cortex-M0+, rounded up.
const ENTRY_CREDITS: u32 = 110;

/// The open list is full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Full;

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Open {
    /// How many entries this round has left, how many the next one has, and how many are put off.
    pub(super) current: usize,
    pub(super) coming: usize,
    put_off: usize,
    /// No cell below this value has been put off.
    pub(super) nearest_put_off: u32,
    /// How many entries are still to be sorted.
    unsorted: usize,
    pub(super) peak: usize,
    is_second_half_coming: bool,
}

impl Open {
    pub(super) const ZERO: Self = Self::new(0);

    /// `unreached` is the least value of a cell that has not been listed.
    pub(super) const fn new(unreached: u32) -> Self {
        Self {
            current: 0,
            coming: 0,
            put_off: 0,
            nearest_put_off: unreached,
            unsorted: 0,
            peak: 0,
            is_second_half_coming: false,
        }
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.coming == 0 && self.put_off == 0
    }

    /// This round's half, the next one's, and the entries that are put off, of which the first is the newest.
    #[inline(always)]
    pub(super) fn parts<'a>(&self, memory: &'a mut [u32]) -> Option<[&'a mut [u32]; 3]> {
        let (first, rest) = memory.split_at_mut_checked(memory.len() / 2)?;
        let (second, put_off) = rest.split_at_mut_checked(rest.len().wrapping_sub(self.put_off))?;
        Some(if self.is_second_half_coming {
            [first, second, put_off]
        } else {
            [second, first, put_off]
        })
    }

    #[inline(never)]
    pub(super) fn push(&mut self, memory: &mut [u32], entry: u32) -> Result<(), Full> {
        let [_, coming, _] = self.parts(memory).ok_or(Full)?;
        *coming.get_mut(self.coming).ok_or(Full)? = entry;
        self.coming += 1;
        self.note_peak();
        Ok(())
    }

    #[inline(always)]
    fn note_peak(&mut self) {
        self.peak = self.peak.max(self.coming.wrapping_add(self.put_off));
    }

    #[inline(always)]
    pub(super) fn begin_round(&mut self) {
        self.note_peak();
        (self.current, self.coming, self.is_second_half_coming) =
            (self.coming, 0, !self.is_second_half_coming);
    }

    pub(super) const fn begin_putting_off(&mut self) {
        self.unsorted = self.coming;
    }

    /// Puts off each coming entry whose value is `horizon` or more.
    #[inline(never)]
    pub(super) fn put_off(
        &mut self,
        memory: &mut [u32],
        value: &dyn Fn(u32) -> u32,
        horizon: u32,
        budget: &mut Budget,
    ) -> Poll<Result<(), Full>> {
        while let Some(place) = self.unsorted.checked_sub(1) {
            if !budget.spend(2 * ENTRY_CREDITS) {
                return Poll::Pending;
            }
            let [_, coming, _] = self.parts(memory).ok_or(Full)?;
            let (last, entry) = (
                *coming.get(self.coming.wrapping_sub(1)).ok_or(Full)?,
                coming.get_mut(place).ok_or(Full)?,
            );
            let value = value(*entry);
            if value >= horizon {
                let entry = core::mem::replace(entry, last);
                (self.coming, self.put_off) =
                    (self.coming.wrapping_sub(1), self.put_off.wrapping_add(1));
                *self.parts(memory).and_then(|[.., put_off]| put_off.first_mut()).ok_or(Full)? =
                    entry;
                self.nearest_put_off = self.nearest_put_off.min(value);
            }
            self.unsorted = place;
        }
        Poll::Ready(Ok(()))
    }

    pub(super) const fn begin_recalling(&mut self, unreached: u32) {
        (self.unsorted, self.nearest_put_off) = (self.put_off, unreached);
    }

    /// Takes back each entry whose value is below the end of `due`, and drops any that is below its start.
    #[inline(never)]
    pub(super) fn recall(
        &mut self,
        memory: &mut [u32],
        value: &dyn Fn(u32) -> u32,
        due: Range<u32>,
        budget: &mut Budget,
    ) -> Poll<Result<(), Full>> {
        while self.unsorted > 0 {
            if !budget.spend(ENTRY_CREDITS) {
                return Poll::Pending;
            }
            let newest =
                memory.get(memory.len().wrapping_sub(self.put_off)).copied().ok_or(Full)?;
            let entry = memory.get_mut(memory.len().wrapping_sub(self.unsorted)).ok_or(Full)?;
            let value = value(*entry);
            self.unsorted -= 1;
            if value >= due.end {
                self.nearest_put_off = self.nearest_put_off.min(value);
                continue;
            }
            let entry = core::mem::replace(entry, newest);
            self.put_off = self.put_off.wrapping_sub(1);
            if value >= due.start {
                budget.charge(ENTRY_CREDITS);
                self.push(memory, entry)?;
            }
        }
        Poll::Ready(Ok(()))
    }
}
