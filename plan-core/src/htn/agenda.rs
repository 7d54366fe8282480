//! The tasks still to do, as linked lists in one growing array.
//!
//! A method's subtasks are appended and point on to the tasks that were already waiting. No link
//! is ever changed, so going back to an earlier choice is just cutting the array short.

use heapless::VecView;

/// Ends a list. No array has a slot with this index.
pub(super) const END: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot<T> {
    pub(super) task: T,
    /// The task to do after this one.
    pub(super) next: u16,
    /// For an action in the plan, the action after it.
    pub(super) next_action: u16,
}

/// Puts `tasks` in front of the list `rest`, and returns the new list. `None` if they do not fit.
#[inline]
pub(super) fn prepend<T>(
    slots: &mut VecView<Slot<T>>,
    tasks: impl IntoIterator<Item = T>,
    rest: u16,
) -> Option<u16> {
    let first = slots.len();
    for task in tasks {
        let next = (slots.len() + 1) as u16;
        slots.push(Slot { task, next, next_action: END }).ok()?;
    }
    match slots.get_mut(first..) {
        Some([.., last]) => {
            last.next = rest;
            Some(first as u16)
        }
        _ => Some(rest),
    }
}
