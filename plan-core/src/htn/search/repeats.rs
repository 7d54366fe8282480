//! Recursion that gets nowhere: a task met inside itself, in the same state.
//!
//! If nothing new waits behind it, that is a cycle, and cutting it loses no plan. Otherwise it is left
//! recursion, which some plans need, so it only takes a liberty.
//!
//! The earlier state is known only while a choice holds it. A task with no method left to go back to
//! leaves a choice all the same on the first, second, fourth… lap, as in Brent's way of finding cycles,
//! so a long recursion takes few choices.

use super::branch::{Stage, lack};
use super::{Memory, Search};
use crate::htn::agenda::{ROOT, Slot};
use crate::htn::define::{Cursor, Domain};

/// How far up a task is compared: at a glance, in one piece, and in all. A longer cycle ends when memory
/// does.
const ANCESTORS_AT_A_GLANCE: u8 = 4;
const ANCESTORS_A_PIECE: u16 = 8;
const ANCESTORS: u16 = 64;

const ANCESTOR_CREDITS: u32 = 60;
const LAP_CREDITS: u32 = 100;
const BYTE_COMPARED_CREDITS: u32 = 4;

/// Finding an ancestor's choice is a binary search. Its logarithm is priced as a line that levels off.
const CHOICE_CREDITS: u32 = 24;
const CHOICES_CHARGED: usize = 8;

/// Whether the root is near, and no task on the way there is the same.
#[inline(always)]
pub(super) fn is_plainly_new<T: PartialEq>(slots: &[Slot<T>], head: &Slot<T>) -> bool {
    let mut at = head.parent;
    for _ in 0..ANCESTORS_AT_A_GLANCE {
        match slots.get(usize::from(at)) {
            Some(ancestor) if ancestor.task != head.task => {
                if at == ROOT {
                    return true;
                }
                at = ancestor.parent;
            }
            _ => break,
        }
    }
    false
}

impl<D: Domain + ?Sized> Search<'_, D> {
    /// Meanwhile the cursor's narrow half counts the ancestors seen, and the wide half holds the last of
    /// them and the laps so far.
    pub(super) fn compare(&mut self, memory: &mut impl Memory<D>) -> Option<()> {
        let progress = &mut *self.progress;
        let head = self.slots.get(usize::from(progress.branch.agenda))?;
        let Cursor { wide, narrow: mut seen } = progress.branch.cursor;
        let (mut child, mut laps) =
            (if seen == 0 { progress.branch.agenda } else { wide as u16 }, (wide >> 16) as u16);
        let stage = loop {
            let at = self.slots.get(usize::from(child))?.parent;
            let ancestor = self.slots.get(usize::from(at))?;
            self.budget.charge(ANCESTOR_CREDITS);
            if ancestor.task == head.task {
                self.budget.charge(
                    LAP_CREDITS
                        + CHOICE_CREDITS * self.choices.len().min(CHOICES_CHARGED) as u32
                        + BYTE_COMPARED_CREDITS
                            * (size_of::<D::Task>() + size_of::<D::State>()) as u32,
                );
                laps += 1;
                // If the ancestor left a choice, that is the last from before its subtasks were there.
                let earlier = self.choices.partition_point(|it| it.branch.slots_used <= child);
                let then = self.choices.get(earlier.wrapping_sub(1));
                if let Some(then) =
                    then.filter(|it| it.branch.agenda == at && it.state == *self.state)
                {
                    // No other task has had a turn meanwhile unless that took a liberty.
                    let is_alone = progress.branch.join == ROOT
                        || then.branch.liberties == progress.branch.liberties;
                    let is_cycle = is_alone && ancestor.next == head.next;
                    if is_cycle || progress.branch.liberties == 0 {
                        progress.note_lack(if is_cycle { 0 } else { lack::LIBERTY });
                        break Stage::Barred;
                    }
                    progress.take_liberty();
                    break Stage::Trying;
                }
            }
            if at == ROOT {
                break if laps.is_power_of_two() { Stage::TryingAndKept } else { Stage::Trying };
            }
            (child, seen) = (at, seen + 1);
            if seen == ANCESTORS {
                break Stage::Trying;
            } else if seen.is_multiple_of(ANCESTORS_A_PIECE) {
                progress.branch.cursor =
                    Cursor { wide: u32::from(laps) << 16 | u32::from(child), narrow: seen };
                return Some(());
            }
        };
        let is_new = stage != Stage::Barred && memory.visit(self);
        self.progress.branch.enter(if is_new { stage } else { Stage::Barred });
        Some(())
    }
}
