//! Copies a finished plan out of the planner, a piece at a time, while the old one runs on.

use budget_core::Budget;

use super::rank::{Rank, earlier_lap};
use crate::course::{Plan, Step};
use crate::htn::agenda::{END, Expansion, ROOT, Slot};
use crate::htn::answer::PlanError;

/// What counting one subtask costs on a Cortex-M0+, and looking at or moving one entry of the draft.
const SIBLING_CREDITS: u32 = 12;
const ENTRY_CREDITS: u32 = 40;

/// What an entry of a plan is. The guards come first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Note {
    Action(Rank),
    Later(Rank),
    /// A task whose condition must hold while the plan has from `most` down to `least` steps left.
    Guard {
        slot: u16,
        most: u16,
        least: u16,
    },
}

impl Note {
    pub(super) const fn rank(self) -> Rank {
        match self {
            Self::Action(rank) | Self::Later(rank) => rank,
            Self::Guard { .. } => Rank::EMPTY,
        }
    }

    /// Whether it is a guard that covers the first of so many steps.
    pub(super) fn guards(self, left: usize) -> bool {
        matches!(self, Self::Guard { most, least, .. } if (least.into()..=most.into()).contains(&left))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Drafting {
    /// The next step's slot, and how many are left to copy.
    next: u16,
    left: u16,
    /// How far up from the last step it has climbed.
    climber: u16,
    /// When a task for later is decomposed: how many of the old plan's entries have been looked at.
    kept: u16,
}

impl Drafting {
    pub(super) const fn new(first: u16, count: u16) -> Self {
        Self { next: first, left: count, climber: ROOT, kept: 0 }
    }

    /// Does one piece, and returns whether there is more. `old` is given if the new steps take the place of only its first.
    pub(super) fn step<T: Copy + PartialEq, const STEPS: usize>(
        &mut self,
        (slots, is_guard): (&[Slot<T>], impl Fn(T) -> bool),
        old: Option<&Plan<T, Note, STEPS>>,
        draft: &mut Plan<T, Note, STEPS>,
        budget: &mut Budget,
    ) -> Result<bool, PlanError> {
        let old_steps = old.map_or(&[][..], Plan::steps);
        if self.climber != ROOT {
            let from = self.climber;
            let mut rank = draft.entries.last().map_or(Rank::EMPTY, |step| step.note.rank());
            self.climber = earlier_lap(slots, from).unwrap_or_else(|| {
                let (parent, place) = rank.climb(slots, from).unwrap_or((ROOT, 0));
                budget.charge(SIBLING_CREDITS * u32::from(place));
                parent
            });
            // The steps that a task for later comes to have its priority.
            if let Some(Step { note: Note::Action(own) | Note::Later(own), .. }) =
                draft.entries.last_mut().filter(|_| old.is_none())
            {
                *own = rank;
            }
            let left = self.left.wrapping_add(old_steps.len().max(1) as u16);
            for (at, task) in super::rank::ancestors(slots, from) {
                if at >= self.climber && is_guard(task) {
                    cover(draft, (at, task), left, budget)?;
                }
            }
        } else if let Some(slot) = slots.get(usize::from(self.next)).filter(|_| self.left > 0) {
            let rank = old_steps.first().map_or(Rank::EMPTY, |step| step.note.rank());
            let is_later = slot.expansion.kind() == Expansion::LATER;
            push(draft, slot.task, if is_later { Note::Later(rank) } else { Note::Action(rank) })?;
            (self.climber, self.next) = (self.next, slot.expansion.number());
            self.left -= 1;
        } else if let Some((old, entry)) =
            old.and_then(|old| Some((old, old.entries.get(usize::from(self.kept))?)))
        {
            let (index, left) = (usize::from(self.kept), old_steps.len() as u16);
            self.kept = self.kept.wrapping_add(1);
            match entry.note {
                Note::Guard { most, least, .. } if least <= left && is_guard(entry.task) => {
                    let most = if most >= left { u16::MAX } else { most };
                    add_guard(draft, entry.task, Note::Guard { slot: END, most, least }, budget)?;
                }
                note if index > old.next => push(draft, entry.task, note)?,
                Note::Guard { .. } => {}
                _ => self.kept = (old.next as u16).wrapping_add(1),
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

fn push<T, const STEPS: usize>(
    draft: &mut Plan<T, Note, STEPS>,
    task: T,
    note: Note,
) -> Result<(), PlanError> {
    draft.entries.push(Step { task, note }).map_err(|_| PlanError::TooManySteps)
}

/// Makes a task's guard reach to the last step so far, from which so many are `left`.
fn cover<T: Copy, const STEPS: usize>(
    draft: &mut Plan<T, Note, STEPS>,
    (at, task): (u16, T),
    left: u16,
    budget: &mut Budget,
) -> Result<(), PlanError> {
    for entry in draft.entries.iter_mut().take(draft.next) {
        budget.charge(ENTRY_CREDITS);
        if let Note::Guard { slot, least, .. } = &mut entry.note
            && *slot == at
        {
            *least = left;
            return Ok(());
        }
    }
    add_guard(draft, task, Note::Guard { slot: at, most: left, least: left }, budget)
}

fn add_guard<T: Copy, const STEPS: usize>(
    draft: &mut Plan<T, Note, STEPS>,
    task: T,
    note: Note,
    budget: &mut Budget,
) -> Result<(), PlanError> {
    let mut entry = Step { task, note };
    for place in &mut draft.entries {
        budget.charge(ENTRY_CREDITS);
        core::mem::swap(place, &mut entry);
    }
    draft.next = draft.next.wrapping_add(1);
    push(draft, entry.task, entry.note)
}
