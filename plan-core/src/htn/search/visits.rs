//! Remembering where the search has been, so that it does not fail twice in the same way.
//!
//! A place is a state, the head of the agenda, and all that waits behind it. The last is named by its
//! first slot and the time at which that slot was filled, so no list is walked. Places are kept as
//! 64-bit keys, one to a cell, and a newer one takes the cell of an older.

use core::ops::Range;

use budget_core::Budget;

use super::branch::lack;
use super::{Progress, Search};
use crate::htn::agenda::ROOT;
use crate::htn::define::Domain;
use crate::random::{STRIDE, below, scramble};

const CELLS_A_PIECE: usize = 32;
const CLEAR_CREDITS: u32 = 30;
const STAMP_CREDITS: u32 = 60;
const VISIT_CREDITS: u32 = 260;

/// A domain whose search can [remember](crate::htn::Planner::step_remembering) where it has been.
pub trait Keyed: Domain {
    /// A number that differs whenever the state or the task does: all their bits, or a good hash of
    /// them. If two share a key, a plan may be missed. `None` is not remembered, which suits actions.
    fn key(&self, state: &Self::State, task: Self::Task) -> Option<u64>;

    /// What a call of [`key`](Self::key) that gives one costs, in credits.
    fn key_credits(&self) -> u16 {
        40
    }
}

/// Room to remember one place that a search has been: 16 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Visit {
    key: [u32; 2],
    /// The memory that was in use on arrival. No tasks means that the cell is empty.
    tasks: u16,
    choices: u16,
    /// Nothing to do with this visit: when a slot that maps to this cell was last filled.
    filled_at: u32,
}

impl Visit {
    /// All zeros.
    pub const EMPTY: Self = Self { key: [0; 2], tasks: 0, choices: 0, filled_at: 0 };
}

/// What the search asks of its memory. The defaults remember nothing.
pub(in crate::htn) trait Memory<D: Domain + ?Sized> {
    const IS_EMPTY: bool = true;

    #[inline(always)]
    fn is_ready(&self, _: &Progress) -> bool {
        true
    }

    #[inline(always)]
    fn clear_some(&mut self, _: &mut Progress, _: &mut Budget) {}

    #[inline(always)]
    fn note_new_slots(&mut self, _: Range<u16>, _: &mut Budget) {}

    /// Returns whether there is any point in trying the head.
    #[inline(always)]
    fn visit(&mut self, _: &mut Search<'_, D>) -> bool {
        true
    }
}

pub(in crate::htn) struct Forgetful;

impl<D: Domain + ?Sized> Memory<D> for Forgetful {}

/// The first visit is no cell. Its `filled_at` counts the visits that have been cleared, and then the methods applied.
fn cell(visits: &mut [Visit], key: u32) -> Option<&mut Visit> {
    let cells = visits.get_mut(1..)?;
    let count = cells.len().min(usize::from(u16::MAX - 1)) as u16;
    cells.get_mut(usize::from(below(count, key)))
}

impl<D: Keyed + ?Sized> Memory<D> for &mut [Visit] {
    const IS_EMPTY: bool = false;

    #[inline(always)]
    fn is_ready(&self, progress: &Progress) -> bool {
        let count = self.len().min(u16::MAX.into()) as u32;
        self.first().is_none_or(|clock| progress.has_clock && clock.filled_at >= count)
    }

    fn clear_some(&mut self, progress: &mut Progress, budget: &mut Budget) {
        let [Visit { filled_at: clock, .. }, cells @ ..] = self else { return };
        *clock = if core::mem::replace(&mut progress.has_clock, true) { *clock } else { 1 };
        for visit in cells.iter_mut().skip(clock.wrapping_sub(1) as usize).take(CELLS_A_PIECE) {
            budget.charge(CLEAR_CREDITS);
            (visit.tasks, visit.filled_at, *clock) = (0, 0, clock.wrapping_add(1));
        }
        *clock = (*clock).max(1);
    }

    /// Slots that share a cell renew each other's time, which only makes the search forget.
    fn note_new_slots(&mut self, slots: Range<u16>, budget: &mut Budget) {
        let Some(Visit { filled_at: clock, .. }) = self.first_mut() else { return };
        // Times stay above those that mean clearing.
        *clock = clock.checked_add(1).unwrap_or(1 << 16);
        let now = *clock;
        // The first subtask is never behind another.
        for slot in slots.skip(1) {
            budget.charge(STAMP_CREDITS);
            if let Some(visit) = cell(self, slot.into()) {
                visit.filled_at = now;
            }
        }
    }

    fn visit(&mut self, search: &mut Search<'_, D>) -> bool {
        let Search { domain, progress, state, slots, choices, budget } = search;
        let branch = &progress.branch;
        // Where tasks can change places, a slot does not say what is behind it.
        let is_in_order = branch.join == ROOT || progress.rounds == 1;
        let head = slots.get(usize::from(branch.agenda)).filter(|_| is_in_order);
        let Some((head, key)) = head.and_then(|head| Some((head, domain.key(state, head.task)?)))
        else {
            return true;
        };
        budget.charge(VISIT_CREDITS + u32::from(domain.key_credits()));
        let filled_at = cell(self, head.next.into()).map_or(0, |visit| visit.filled_at);
        let liberties = if progress.rounds == 0 { 0 } else { branch.liberties };
        let behind = u32::from(head.next) << 16 | u32::from(liberties);
        let context = scramble(scramble(filled_at) ^ behind);
        let other = scramble(context ^ filled_at ^ STRIDE.wrapping_mul(progress.rounds.into()));
        let key = [key as u32 ^ context, (key >> 32) as u32 ^ other];
        let Some(visit) = cell(self, key[0] ^ key[1].wrapping_mul(STRIDE)) else { return true };
        let (tasks, choices) = (slots.len() as u16, choices.len() as u16);
        // What failed for lack of memory may succeed with more to spare.
        let has_more_room = (progress.has_lacked(lack::TASKS) && tasks < visit.tasks)
            || (progress.has_lacked(lack::CHOICES) && choices < visit.choices);
        let is_new = visit.tasks == 0 || visit.key != key || has_more_room;
        if is_new {
            *visit = Visit { key, tasks, choices, ..*visit };
        }
        is_new
    }
}
