//! The priority of a step: the methods taken on the way down to it.
//!
//! Only that way counts, not the tasks already done. Otherwise "fetch a sword, then fight" would be
//! outranked by "fight" as soon as the sword was in hand, and the fight would start over.

use crate::htn::agenda::{Expansion, ROOT, Slot};
use crate::random::{STRIDE, scramble};

const LEVELS: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Level {
    method: u8,
    /// Which of that method's subtasks the way goes through.
    place: u8,
}

impl Level {
    /// No method comes before this one.
    const FIRST: Self = Self { method: 0, place: 0 };
}

/// From the top task down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rank([Level; LEVELS]);

impl Rank {
    pub(super) const EMPTY: Self = Self([Level::FIRST; LEVELS]);

    /// Puts on top the way from `child`'s parent to it. Returns that parent, and the child's place.
    pub(super) fn climb<T>(&mut self, slots: &[Slot<T>], child: u16) -> Option<(u16, u8)> {
        let (earlier, [Slot { parent, .. }, ..]) = slots.split_at_checked(child.into())? else {
            return None;
        };
        let siblings = earlier.iter().skip(1).rev().take(u8::MAX.into());
        let place = siblings.take_while(|slot| slot.parent == *parent).count() as u8;
        let Self([a, b, c, d, e, _]) = *self;
        *self = match priority(slots.get(usize::from(*parent))?) {
            Some(method) => Self([Level { method, place }, a, b, c, d, e]),
            // Another draw is no better, nor is anything under it.
            None => Self::EMPTY,
        };
        Some((*parent, place))
    }
}

/// The same task, not far above. The way between the two is left out of a rank: a new plan would begin
/// with this lap, and would otherwise be taken for better because it needs fewer.
pub(super) fn earlier_lap<T: Copy + PartialEq>(slots: &[Slot<T>], at: u16) -> Option<u16> {
    let own = slots.get(usize::from(at))?.task;
    ancestors(slots, at).find(|&(_, task)| task == own).map(|(at, _)| at)
}

/// The nearest few, each with its slot.
pub(super) fn ancestors<T: Copy>(slots: &[Slot<T>], mut at: u16) -> impl Iterator<Item = (u16, T)> {
    (0..LEVELS).map_while(move |_| {
        at = slots.get(usize::from(at)).filter(|_| at != ROOT)?.parent;
        Some((at, slots.get(usize::from(at))?.task))
    })
}

/// Adds a slot to a number that stands for all the methods of a decomposition, whatever their arguments.
pub(super) fn digest<T>(so_far: u32, slot: &Slot<T>) -> u32 {
    let is_step = matches!(slot.expansion.kind(), Expansion::ACTION | Expansion::LATER);
    let method = if is_step { u16::MAX } else { slot.expansion.number() };
    scramble(so_far.wrapping_add(STRIDE) ^ (u32::from(method) << 16 | u32::from(slot.parent)))
}

/// The number of a task's method. `None` for a step, or a method that was drawn at random.
fn priority<T>(slot: &Slot<T>) -> Option<u8> {
    (slot.expansion.kind() == Expansion::FIRST_METHOD)
        .then(|| slot.expansion.number().try_into().unwrap_or(u8::MAX))
}

/// Follows a running step's way down a new plan's decomposition, in one pass over its slots.
#[derive(Clone, Debug)]
pub(super) struct Contest {
    /// The next slot to look at.
    next: u16,
    /// The deepest task on the way so far, how many of its subtasks have gone by, and its depth.
    reached: u16,
    passed: u8,
    depth: u8,
}

impl Contest {
    pub(super) const NEW: Self = Self { next: ROOT, reached: ROOT, passed: 0, depth: 0 };

    /// Looks at one slot. Returns, once that is known, whether the new plan is the better.
    pub(super) fn look<T>(&mut self, slots: &[Slot<T>], running: &Rank) -> Option<bool> {
        let at = self.next;
        let (Some(slot), Some(level)) =
            (slots.get(usize::from(at)), running.0.get(usize::from(self.depth)))
        else {
            return Some(false);
        };
        self.next += 1;
        let level = match at {
            ROOT => level,
            _ if slot.parent != self.reached => return None,
            _ if self.passed < level.place => {
                self.passed += 1;
                return None;
            }
            _ => {
                (self.reached, self.passed, self.depth) = (at, 0, self.depth + 1);
                let Some(level) = running.0.get(usize::from(self.depth)) else {
                    return Some(false);
                };
                level
            }
        };
        let Some(method) = priority(slot) else { return Some(false) };
        (method != level.method).then_some(method < level.method)
    }
}
