//! Refuses an action that would undo a part of the `:goal` which none of the tasks that are left could bring back.
//!
//! Meanwhile the cursor's narrow half counts the action's watches, from 1, and its wide half is the next task to ask.

use super::code::{Binding, Bytes, Literal, Sections};
use super::{MAX_VARIABLES, Task};
use crate::htn::agenda::Slot;
use crate::htn::define::Cursor;

/// A piece asks no further task after this much work, counted in literals.
const PIECE_WORK: u16 = 9;

/// In an achiever's pattern: any object will do, or one follows. Any other is an argument of the task.
const ANY: u8 = 254;
const OBJECT: u8 = 255;

/// In place of the goal task's achievers.
const GOAL: u16 = u16::MAX;

pub(super) enum Outlook {
    Open,
    /// The piece is over.
    Unknown,
    /// With the name of the fact.
    Lost(u16),
}

pub(super) struct Lookout<'a> {
    pub(super) sections: &'a Sections<'a>,
    pub(super) state: &'a [u32],
    pub(super) slots: &'a [Slot<Task>],
    pub(super) work: &'a mut u16,
}

impl Lookout<'_> {
    /// For the action in a slot. `None` if there is no such slot, or the data is damaged.
    #[inline(never)]
    pub(super) fn look(
        &mut self,
        at: u16,
        binding: &Binding,
        cursor: &mut Cursor,
    ) -> Option<Outlook> {
        let (watches, _) = self.sections.goal_lists(&self.slots.get(usize::from(at))?.task)?;
        let mut watches = self.sections.goal_code(watches)?;
        for number in 1..=u16::MAX {
            let &[kind @ 1..=u8::MAX] = watches.take()? else { break };
            let mut fact = Binding([0; MAX_VARIABLES]);
            watches.arguments(binding, &mut fact.0)?;
            let is_wanted = Literal::read(&mut watches, binding)??;
            *self.work = self.work.saturating_add(1);
            if number < cursor.narrow || !is_wanted.holds(self.state, self.sections.fixed) {
                continue;
            }
            let mut next = if number == cursor.narrow { cursor.wide as u16 } else { at };
            // The first task of a piece is always asked.
            let mut may_pause = number != cursor.narrow;
            while let Some(slot) = self.slots.get(usize::from(next)) {
                if core::mem::replace(&mut may_pause, true) && *self.work >= PIECE_WORK {
                    *cursor = Cursor { narrow: number, wide: next.into() };
                    return Some(Outlook::Unknown);
                }
                match self.sections.goal_lists(&slot.task)? {
                    (_, GOAL) => return Some(Outlook::Lost(u16::from_le_bytes(is_wanted.name))),
                    (_, achievers)
                        if self.may_achieve((&slot.task, achievers), (kind, &fact))? =>
                    {
                        break;
                    }
                    _ => next = slot.next,
                }
            }
        }
        Some(Outlook::Open)
    }

    fn may_achieve(
        &mut self,
        (task, achievers): (&Task, u16),
        (kind, fact): (u8, &Binding),
    ) -> Option<bool> {
        let mut achievers = self.sections.goal_code(achievers)?;
        loop {
            *self.work = self.work.saturating_add(1);
            let &[own @ 1..=u8::MAX] = achievers.take()? else { return Some(false) };
            let &[low, high, arity] = achievers.take()?;
            let fits = |(&[tag, object], &wanted): (&[u8; 2], &u8)| match tag {
                ANY => true,
                OBJECT => object == wanted,
                argument => task.0.get(usize::from(argument)) == Some(&wanted),
            };
            if achievers.records(arity)?.iter().zip(&fact.0).all(fits)
                && own == kind
                && self.all_hold(self.sections.goal_code(u16::from_le_bytes([low, high]))?, fact)?
            {
                return Some(true);
            }
        }
    }

    fn all_hold(&mut self, mut needs: Bytes<'_>, fact: &Binding) -> Option<bool> {
        while let Some(need) = Literal::read(&mut needs, fact)? {
            *self.work = self.work.saturating_add(1);
            if !need.holds(self.state, self.sections.fixed) {
                return Some(false);
            }
        }
        Some(true)
    }
}
