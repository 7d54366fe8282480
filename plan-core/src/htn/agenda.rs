//! The decomposition so far, in one growing array. The tasks still to do are a linked list in it.
//!
//! A method's subtasks are appended side by side, and the last points on to the tasks that were
//! already waiting. So a parent always stands before its subtasks, and going back to an earlier
//! choice is just cutting the array short.

use heapless::VecView;

/// The task that planning began with. No other task waits before it, so in a link this means "none".
pub(super) const ROOT: u16 = 0;

/// Ends a list. No array has a slot with this index.
pub(super) const END: u16 = u16::MAX;

/// The most slots. An [`Expansion`] has 14 bits for one.
pub(super) const MAX_SLOTS: u16 = (1 << 14) - 1;

/// What became of a task when it had its turn. The top two bits say what kind of thing; the rest are its
/// method's number, or for a step of the plan, the step after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Expansion(u16);

impl Expansion {
    pub(super) const FIRST_METHOD: Self = Self(0);
    pub(super) const FIRST_SHUFFLED_METHOD: Self = Self(1 << 14);
    pub(super) const ACTION: Self = Self(2 << 14);
    pub(super) const LATER: Self = Self(3 << 14);

    /// One of the four constants.
    #[inline(always)]
    pub(super) const fn kind(self) -> Self {
        Self(self.0 & !MAX_SLOTS)
    }

    #[inline(always)]
    pub(super) const fn number(self) -> u16 {
        self.0 & MAX_SLOTS
    }

    /// The same kind, with another number.
    #[inline(always)]
    pub(super) const fn with(self, number: u16) -> Self {
        Self(self.kind().0 | number & MAX_SLOTS)
    }
}

/// Which earlier subtasks of the same method a task need not wait for. Bit 0 is the one just before
/// it, and the sign bit stands for the sixteenth and all before that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Freedom(pub(super) i16);

impl Freedom {
    pub(super) const NONE: Self = Self(0);
    pub(super) const FULL: Self = Self(-1);

    pub(super) fn waits_for(self, places_back: u16) -> bool {
        self.0 >> places_back.wrapping_sub(1).min(15) & 1 == 0
    }
}

/// A task, and its place in the decomposition.
#[derive(Clone, Copy, Debug)]
pub struct Slot<T> {
    pub(super) task: T,
    /// The task to do after this one.
    pub(super) next: u16,
    pub(super) parent: u16,
    pub(super) freedom: Freedom,
    pub(super) expansion: Expansion,
}

impl<T> Slot<T> {
    /// The task that planning begins with.
    #[inline(always)]
    pub(super) const fn root(task: T) -> Self {
        Self {
            task,
            next: END,
            parent: ROOT,
            freedom: Freedom::NONE,
            expansion: Expansion::FIRST_METHOD,
        }
    }
}

/// Appends a subtask of `parent`, linked to the slot after it. Returns whether it fits.
#[inline(always)]
pub(super) fn push<T>(
    slots: &mut VecView<Slot<T>, u16>,
    parent: u16,
    task: T,
    freedom: Freedom,
) -> bool {
    let next = (slots.len() as u16).wrapping_add(1);
    slots.push(Slot { task, next, parent, freedom, expansion: Expansion::FIRST_METHOD }).is_ok()
}
