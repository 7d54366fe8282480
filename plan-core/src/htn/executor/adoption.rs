//! Taking a finished plan over from the planner, a piece at a time.

use core::task::Poll;

use budget_core::Budget;

use super::rank::{Rank, earlier_lap};
use super::{Executor, Step};
use crate::htn::agenda::{Expansion, ROOT, Slot};
use crate::htn::answer::PlanError;

/// What a piece costs on a Cortex-M0+, and each subtask that it counts.
const PIECE_CREDITS: u32 = 260;
const SIBLING_CREDITS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Idle,
    Planning,
    /// The new steps are being put behind the old.
    Copying,
}

impl Phase {
    /// Whether the steps are in disarray.
    pub(super) fn is_adopting(self) -> bool {
        self == Self::Copying
    }
}

#[derive(Clone, Debug)]
pub(super) struct Adoption {
    /// The next step to copy, and how many are left.
    next: u16,
    left: u16,
    /// How far up the last step's rank has been worked out.
    climber: u16,
    /// How many old steps have yet to be moved behind the new.
    in_front: u16,
}

impl Adoption {
    pub(super) const NONE: Self = Self { next: 0, left: 0, climber: ROOT, in_front: 0 };
}

impl<S: Clone + PartialEq, T: Copy + PartialEq, const STEPS: usize> Executor<S, T, STEPS> {
    pub(super) fn adopt(
        &mut self,
        slots: &[Slot<T>],
        first: u16,
        count: u16,
        budget: &mut Budget,
    ) -> Poll<Result<(), PlanError>> {
        while budget.spend(PIECE_CREDITS) {
            if self.control.phase == Phase::Copying {
                if self.copy(slots, budget).is_none() {
                    self.control.is_done = self.steps.is_empty();
                    return Poll::Ready(Ok(()));
                }
                continue;
            }
            let control = &mut self.control;
            if let Some(running) = self.steps.front()
                && !control.is_detailing
                && !control.is_outdated
            {
                match control.contest.look(slots, &running.rank) {
                    None => continue,
                    Some(false) => return Poll::Ready(Ok(())),
                    Some(true) => {}
                }
            }
            let kept = if control.is_detailing { self.steps.len().saturating_sub(1) } else { 0 };
            if usize::from(count) > STEPS - kept {
                return Poll::Ready(Err(PlanError::TooManySteps));
            }
            let was_running = control.is_running;
            // The steps that a task for later comes to have its priority.
            if control.is_detailing {
                control.inherited = self.steps.pop_front().map_or(Rank::EMPTY, |step| step.rank);
            } else {
                self.drop_plan();
            }
            self.control.adoption =
                Adoption { next: first, left: count, climber: ROOT, in_front: kept as u16 };
            self.control.phase = Phase::Copying;
            let first = slots.get(usize::from(first)).filter(|_| was_running && count > 0);
            if first.is_some_and(|first| self.interrupted.first() == Some(&first.task)) {
                budget.charge(PIECE_CREDITS);
                self.copy(slots, budget);
                self.control.is_running = self.interrupted.pop().is_some();
            }
        }
        Poll::Pending
    }

    /// Does one piece, or returns `None` if none is left.
    fn copy(&mut self, slots: &[Slot<T>], budget: &mut Budget) -> Option<()> {
        let adoption = &mut self.control.adoption;
        // The step whose rank is being worked out may have been running, and have ended.
        if let Some(step) = self.steps.back_mut().filter(|_| adoption.climber != ROOT) {
            if let Some(lap) = earlier_lap(slots, adoption.climber) {
                adoption.climber = lap;
                return Some(());
            }
            let (parent, place) = step.rank.climb(slots, adoption.climber)?;
            budget.charge(SIBLING_CREDITS * u32::from(place));
            adoption.climber = parent;
            return Some(());
        }
        let step = if adoption.left > 0 {
            let slot = slots.get(usize::from(adoption.next))?;
            let (rank, climber) = match self.control.is_detailing {
                true => (self.control.inherited, ROOT),
                false => (Rank::EMPTY, adoption.next),
            };
            (adoption.next, adoption.left, adoption.climber) =
                (slot.expansion.number(), adoption.left - 1, climber);
            Step { task: slot.task, is_later: slot.expansion.kind() == Expansion::LATER, rank }
        } else {
            adoption.in_front = adoption.in_front.checked_sub(1)?;
            self.steps.pop_front()?
        };
        self.steps.push_back(step).ok()
    }
}
