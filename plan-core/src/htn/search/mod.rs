//! Depth-first decomposition on an explicit stack.
//!
//! The branch being worked on has a fixed place, and the stack holds the choices to go back to. A task
//! at the head of the agenda goes through up to three stages: it may give way to another
//! (`interleave`), it is compared with the tasks above it (`repeats`), and it is tried (here).

mod branch;
mod interleave;
mod repeats;
mod visits;

use core::task::{Poll, ready};

use budget_core::Budget;
use heapless::VecView;

pub use self::branch::Choice;
use self::branch::{Branch, NO_LIMIT, Stage, lack};
pub(super) use self::branch::{Progress, User};
pub(super) use self::visits::{Forgetful, Memory};
pub use self::visits::{Keyed, Visit};
use super::agenda::{END, Expansion, ROOT, Slot};
use super::answer::{PlanError, Planned};
use super::define::{Attempt, Defined, Definition, Domain, Moment};
use super::trace::{Event, Trace};

/// What the planner's own work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ATTEMPT: u32 = 260;
    pub(super) const OTHER_PIECE: u32 = 180;
    pub(super) const DESCENT: u32 = 60;
    pub(super) const SUBTASK: u32 = 50;
    pub(super) const CHOICE: u32 = 130;
    pub(super) const BYTE_COPIED: u32 = 2;
}

/// A planner's memory, whatever its size, with the domain lent to it for one step.
pub(super) struct Search<'a, D: Domain + ?Sized> {
    pub(super) domain: &'a D,
    pub(super) progress: &'a mut Progress,
    pub(super) state: &'a mut D::State,
    pub(super) slots: &'a mut VecView<Slot<D::Task>, u16>,
    pub(super) choices: &'a mut VecView<Choice<D::State>>,
    pub(super) budget: &'a mut Budget,
}

impl<D: Domain + ?Sized> Search<'_, D> {
    /// Searches while the budget lasts, unless it has been stopped.
    #[inline(always)]
    pub(super) fn answer(self, memory: &mut impl Memory<D>) -> Poll<Result<Planned, PlanError>> {
        let Self { domain, progress, state, slots, choices, budget } = self;
        if !progress.is_stopped {
            ready!(Search { domain, progress, state, slots, choices, budget }.step(memory));
        }
        Poll::Ready(match slots.is_empty() {
            true => Err(progress.failure()),
            false => Ok(Planned {
                length: progress.branch.actions.into(),
                is_partial: progress.branch.agenda != END,
                lacked_memory: progress.failure().is_out_of_memory(),
            }),
        })
    }

    /// Is ready when the agenda is empty, or the last branch has come to nothing.
    #[inline]
    fn step<M: Memory<D>>(mut self, memory: &mut M) -> Poll<()> {
        while let Some(head) = self.slots.get(usize::from(self.progress.branch.agenda)) {
            if !self.budget.has_credit() {
                return Poll::Pending;
            }
            let branch = &mut self.progress.branch;
            if branch.stage == Stage::Comparing
                && M::IS_EMPTY
                && repeats::is_plainly_new(self.slots, head)
            {
                branch.stage = Stage::Trying;
            }
            if branch.stage <= Stage::Barred && memory.is_ready(self.progress) {
                self.try_head(head.task, memory);
            } else {
                self.prepare(memory);
            }
        }
        Poll::Ready(())
    }

    /// A piece of any stage but trying. Each returns `None` when its branch has come to nothing.
    #[inline(never)]
    fn prepare(&mut self, memory: &mut impl Memory<D>) {
        self.budget.charge(credits::OTHER_PIECE);
        if !memory.is_ready(self.progress) {
            return memory.clear_some(self.progress, self.budget);
        }
        let outcome = match self.progress.branch.stage {
            Stage::Comparing => self.compare(memory),
            Stage::Widening => self.widen(),
            Stage::Offering => self.offer(),
            Stage::Switching => self.switch(),
            _ => None,
        };
        if outcome.is_none() {
            self.go_back();
        }
    }

    /// Begins a round with twice the liberties of the last, unless that one had all it could use.
    fn widen(&mut self) -> Option<()> {
        let rounds = self.progress.rounds;
        if rounds > 0 {
            self.progress.has_lacked(lack::LIBERTY).then_some(())?;
            self.trace(ROOT, Event::Widened);
        }
        self.progress.begin_round();
        self.leave_choice(self.slots.len() as u16)?;
        let branch = &mut self.progress.branch;
        branch.liberties = u16::try_from((1_u32 << rounds.min(17)) >> 1).unwrap_or(NO_LIMIT);
        branch.stage = Stage::Trying;
        Some(())
    }

    #[inline(always)]
    fn try_head(&mut self, task: D::Task, memory: &mut impl Memory<D>) {
        if self.domain.during(task, self.state) == Some(false) {
            self.budget.charge(credits::OTHER_PIECE + u32::from(self.domain.credits(task)));
            self.trace(self.progress.branch.agenda, Event::Unmet("Domain::during"));
            return self.go_back();
        }
        let first = self.slots.len();
        let Progress { branch, seed, user, .. } = &mut *self.progress;
        let definition = Definition {
            domain: self.domain,
            state: self.state,
            slots: self.slots,
            task,
            at: branch.agenda,
            cursor: &mut branch.cursor,
            seed,
            moment: Moment::Planning,
            is_barred: branch.stage == Stage::Barred,
            is_eager: *user == User::EagerExecutor && branch.stage == Stage::Trying,
            is_sequential: branch.join == ROOT || branch.liberties == 0,
            is_shuffled: false,
        };
        let Defined { attempt, has_more, work } = self.domain.define(task, definition);
        let mut price = credits::ATTEMPT + u32::from(work) * u32::from(self.domain.credits(task));
        match attempt {
            Attempt::Acted | Attempt::ActedUninterruptibly => {
                self.append(Expansion::ACTION, Event::Planned)
            }
            Attempt::Postponed => self.append(Expansion::LATER, Event::Postponed),
            Attempt::Refused => self.refuse(has_more),
            Attempt::Decomposed { .. } | Attempt::OutOfSlots => {
                let used = self.slots.len();
                let each = credits::SUBTASK + credits::BYTE_COPIED * size_of::<D::Task>() as u32;
                price =
                    price.wrapping_add(credits::DESCENT + used.wrapping_sub(first) as u32 * each);
                match attempt {
                    Attempt::Decomposed { method, is_ordered }
                        if used + usize::from(self.progress.spare_tasks)
                            <= self.slots.capacity() =>
                    {
                        memory.note_new_slots(first as u16..used as u16, self.budget);
                        self.descend(first, method, is_ordered, has_more);
                    }
                    _ => self.overflow(first, has_more),
                }
            }
        }
        self.budget.charge(price);
    }

    /// Makes the agenda's head the next step of the plan.
    #[inline(always)]
    fn append(&mut self, expansion: Expansion, event: Event<'_>) {
        let at = self.progress.branch.agenda;
        self.trace(at, event);
        let branch = &mut self.progress.branch;
        match self.slots.get_mut(usize::from(branch.last_action)) {
            Some(last) if branch.actions > 0 => last.expansion = last.expansion.with(at),
            _ => self.progress.first_action = at,
        }
        if let Some(slot) = self.slots.get_mut(usize::from(at)) {
            slot.expansion = expansion;
            (branch.last_action, branch.actions) = (at, branch.actions.wrapping_add(1));
            branch.move_on(slot.next);
        }
    }

    /// Puts the subtasks from `first` on in the place of the agenda's head.
    #[inline(always)]
    fn descend(&mut self, first: usize, method: Expansion, is_ordered: bool, has_more: bool) {
        let Some(slot) = self.slots.get_mut(usize::from(self.progress.branch.agenda)) else {
            return;
        };
        slot.expansion = method;
        let rest = slot.next;
        if has_more {
            // With no room, this method is still tried, in place of the choice.
            self.leave_choice(first as u16);
        } else if self.progress.branch.stage == Stage::TryingAndKept {
            self.keep_state(first as u16);
        }
        let (used, progress) = (self.slots.len(), &mut *self.progress);
        match self.slots.get_mut(used.wrapping_sub(1)) {
            Some(last) if used > first => {
                last.next = rest;
                progress.peak_tasks = progress.peak_tasks.max(used as u16);
                progress.branch.move_down(first as u16, (!is_ordered).then_some(rest));
            }
            _ => progress.branch.move_on(rest),
        }
    }

    #[inline(always)]
    fn refuse(&mut self, has_more: bool) {
        let Branch { stage, agenda, .. } = self.progress.branch;
        if stage == Stage::Barred {
            self.trace(agenda, Event::Repeated);
        }
        if stage == Stage::Barred || !has_more {
            self.go_back();
        }
    }

    #[cold]
    fn overflow(&mut self, first: usize, has_more: bool) {
        self.progress.note_lack(lack::TASKS);
        self.trace(self.progress.branch.agenda, Event::OutOfMemory);
        self.slots.truncate(first);
        if !has_more {
            self.go_back();
        }
    }

    /// Leaves a choice with nothing left to try, if there is room to spare.
    #[cold]
    fn keep_state(&mut self, slots_used: u16) {
        if self.has_room_for_a_choice() {
            self.progress.branch.stage = Stage::Spent;
            self.leave_choice(slots_used);
        }
    }

    #[inline(always)]
    fn has_room_for_a_choice(&self) -> bool {
        self.choices.len().wrapping_add(self.progress.spare_choices.into())
            < self.choices.capacity()
    }

    /// Leaves a copy of the branch to go back to.
    #[inline(always)]
    fn leave_choice(&mut self, slots_used: u16) -> Option<()> {
        if !self.has_room_for_a_choice() {
            self.progress.note_lack(lack::CHOICES);
            self.trace(self.progress.branch.agenda, Event::OutOfMemory);
            return None;
        }
        self.budget.charge(credits::CHOICE + credits::BYTE_COPIED * size_of::<D::State>() as u32);
        let (depth, progress) = (self.choices.len() as u16, &mut *self.progress);
        progress.peak_choices = progress.peak_choices.max(depth + 1);
        progress.branch.slots_used = slots_used;
        keep(self.choices, &progress.branch, self.state)
    }

    /// Gives the branch up for the latest choice.
    #[inline(never)]
    fn go_back(&mut self) {
        self.budget.charge(credits::CHOICE + credits::BYTE_COPIED * size_of::<D::State>() as u32);
        match self.choices.pop() {
            Some(choice) => {
                Choice { branch: self.progress.branch, state: *self.state } = choice;
                self.slots.truncate(self.progress.branch.slots_used.into());
            }
            None => self.slots.clear(),
        }
    }

    #[inline(always)]
    fn trace(&self, at: u16, event: Event<'_>) {
        if let Some(&Slot { task, .. }) = self.slots.get(usize::from(at)) {
            self.domain.trace(Trace { task, event, slots: self.slots, at });
        }
    }
}

/// On its own, so that the copy is not on the stack together with all that the search holds.
#[inline(never)]
fn keep<S: Clone>(choices: &mut VecView<Choice<S>>, branch: &Branch, state: &S) -> Option<()> {
    choices.push(Choice { branch: *branch, state: state.clone() }).ok()
}
