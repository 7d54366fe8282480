//! Why this plan, or why none: what the planner tells [`Domain::trace`](super::Domain::trace).

use core::fmt;

use super::agenda::{ROOT, Slot};

/// Something that happened to a task. Printed one to a line, these draw the search as a tree.
#[derive(Clone, Copy, Debug)]
pub struct Trace<'a, T> {
    /// The task.
    pub task: T,
    /// What happened to it.
    pub event: Event<'a>,
    pub(super) slots: &'a [Slot<T>],
    pub(super) at: u16,
}

/// What happened to a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event<'a> {
    /// The method of this name applies. If another is tried later, this one led nowhere.
    Chosen(&'a str),
    /// The method of this name does not apply.
    Refused(&'a str),
    /// The condition of this name is false.
    Unmet(&'a str),
    /// The action joins the plan.
    Planned,
    /// The task joins the plan, to be decomposed later.
    Postponed,
    /// The task is moved ahead of others that it need not wait for.
    Interleaved,
    /// The task has been met in this state before, and is given up.
    Repeated,
    /// A method or an order was passed over for lack of memory.
    OutOfMemory,
    /// Planning begins again, and allows more interleaving and repetition.
    Widened,
}

impl<T> Trace<'_, T> {
    /// How many tasks lie above this one in the decomposition.
    pub fn depth(&self) -> usize {
        let parent = |&at: &u16| Some(self.slots.get(usize::from(at))?.parent);
        core::iter::successors(Some(self.at), parent).take_while(|&at| at != ROOT).count()
    }
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chosen(method) => write!(f, "by \"{method}\""),
            Self::Refused(method) => write!(f, "not by \"{method}\""),
            Self::Unmet(condition) => write!(f, "needs \"{condition}\""),
            Self::Planned => f.write_str("planned"),
            Self::Postponed => f.write_str("left for later"),
            Self::Interleaved => f.write_str("moved ahead"),
            Self::Repeated => f.write_str("met before"),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::Widened => f.write_str("begun again, with more freedom"),
        }
    }
}

impl<T: fmt::Debug> fmt::Display for Trace<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.depth()).try_for_each(|_| f.write_str("  "))?;
        write!(f, "{:?}: {}", self.task, self.event)
    }
}

#[cfg(feature = "defmt")]
impl<T: defmt::Format> defmt::Format for Trace<'_, T> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=usize} {}: {}", self.depth(), self.task, self.event);
    }
}
