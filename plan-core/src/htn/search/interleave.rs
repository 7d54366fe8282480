//! Partial order: letting another task go before the head of the agenda.
//!
//! The agenda is always one of the orders allowed. To try another, a task that waits for none of those
//! before it is moved to the front. The choice that this leaves puts it back before it tries the next.

use super::Search;
use super::branch::{Stage, lack};
use crate::htn::agenda::ROOT;
use crate::htn::define::{Cursor, Domain};
use crate::htn::trace::Event;

/// How many links one piece follows, and what each costs.
const LOOKS: u32 = 16;
const LOOK_CREDITS: u32 = 90;

/// The cursor's narrow half is the first task that may not move. The wide half holds the task before
/// the candidate, and the candidate if it has been moved.
const fn pack(before: u16, moved: u16) -> u32 {
    (moved as u32) << 16 | before as u32
}

impl<D: Domain + ?Sized> Search<'_, D> {
    /// Goes on with the head, and leaves the other tasks as a choice.
    pub(super) fn offer(&mut self) -> Option<()> {
        let branch = &mut self.progress.branch;
        if branch.liberties == 0 {
            self.progress.note_lack(lack::LIBERTY);
        } else if self.slots.get(usize::from(branch.agenda))?.next != branch.cursor.narrow {
            (branch.stage, branch.cursor.wide) = (Stage::Switching, pack(branch.agenda, ROOT));
            self.leave_choice(self.slots.len() as u16);
        }
        self.progress.branch.enter(Stage::Comparing);
        Some(())
    }

    /// Looks for the next task that may go first.
    pub(super) fn switch(&mut self) -> Option<()> {
        let Cursor { wide, narrow: limit } = self.progress.branch.cursor;
        let (mut before, moved) = (wide as u16, (wide >> 16) as u16);
        let slots = self.slots.as_mut_slice();
        if moved != ROOT {
            let after = core::mem::replace(&mut slots.get_mut(usize::from(before))?.next, moved);
            slots.get_mut(usize::from(moved))?.next = after;
            before = moved;
        }
        let progress = &mut *self.progress;
        for _ in 0..LOOKS {
            self.budget.charge(LOOK_CREDITS);
            let candidate = slots.get(usize::from(before))?.next;
            let slot = slots.get(usize::from(candidate)).filter(|_| candidate != limit)?;
            if progress.waiting == ROOT {
                (progress.waiting, progress.climber) =
                    (progress.branch.agenda, progress.branch.agenda);
            }
            if progress.waiting == candidate {
                (progress.waiting, progress.branch.cursor.wide) = (ROOT, pack(before, candidate));
                return self.move_to_front(before, candidate);
            }
            // The candidate's parent has had its turn, so only a sibling can hold it back, through
            // whatever is left of that sibling.
            let parent = slots.get(usize::from(progress.climber))?.parent;
            if parent > slot.parent {
                progress.climber = parent;
            } else if parent == slot.parent
                && progress.climber < candidate
                && slot.freedom.waits_for(candidate - progress.climber)
            {
                (before, progress.waiting) = (candidate, ROOT);
            } else {
                progress.waiting = slots.get(usize::from(progress.waiting))?.next;
                progress.climber = progress.waiting;
            }
        }
        progress.branch.cursor.wide = pack(before, ROOT);
        Some(())
    }

    fn move_to_front(&mut self, before: u16, task: u16) -> Option<()> {
        self.trace(task, Event::Interleaved);
        self.leave_choice(self.slots.len() as u16)?;
        let head = core::mem::replace(&mut self.progress.branch.agenda, task);
        self.progress.take_liberty();
        self.progress.branch.enter(Stage::Comparing);
        let after = core::mem::replace(&mut self.slots.get_mut(usize::from(task))?.next, head);
        self.slots.get_mut(usize::from(before))?.next = after;
        Some(())
    }
}
