//! Reading a plan's decomposition out of the agenda.

use super::agenda::{Expansion, ROOT, Slot};
use super::search::Progress;

/// One task of a plan's decomposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Part<T> {
    /// Counts from 0, the task that planning began with. A method's subtasks follow one another.
    pub id: u32,
    /// The task.
    pub task: T,
    /// The task whose method gave this one.
    pub parent: Option<u32>,
    /// What became of it.
    pub role: Role,
}

/// What became of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Role {
    /// It is a step of the plan.
    Action,
    /// It is a step of the plan, to be decomposed [later](super::Definition::later).
    Later,
    /// It was decomposed by this of its methods, counted from 0 as they are written.
    Method(u32),
}

impl<T: Copy> Part<T> {
    pub(super) fn new(id: u16, slot: &Slot<T>) -> Self {
        let role = match slot.expansion.kind() {
            Expansion::ACTION => Role::Action,
            Expansion::LATER => Role::Later,
            _ => Role::Method(slot.expansion.number().into()),
        };
        let parent = (id != ROOT).then_some(slot.parent.into());
        Self { id: id.into(), task: slot.task, parent, role }
    }
}

/// The actions chosen so far, which are linked through their slots.
#[inline]
pub(super) fn steps<'a, T: Copy>(
    progress: &Progress,
    slots: &'a [Slot<T>],
) -> impl Iterator<Item = Part<T>> + Clone + use<'a, T> {
    let mut next = progress.first_action;
    (0..progress.branch.actions).map_while(move |_| {
        let slot = slots.get(usize::from(next))?;
        Some(Part::new(core::mem::replace(&mut next, slot.expansion.number()), slot))
    })
}
