//! A line of numbered agents that wait for one thing, such as a turn to attack.

use core::fmt;

/// An agent's number is not below the capacity that was declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NoSuchAgent;

impl fmt::Display for NoSuchAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the agent's number is past the capacity; raise AGENTS")
    }
}

impl core::error::Error for NoSuchAgent {}

/// The agents before and after one, each as its number plus one, or 0 for none.
#[derive(Clone, Copy, Debug)]
struct Place {
    before: u16,
    after: u16,
}

/// First come, first served, for agents numbered below `AGENTS`, at 4 bytes each. It has room for
/// all of them at once, and every call takes constant time.
///
/// ```
/// let mut line = budget_core::Waitlist::<8>::new();
/// for agent in [5, 2, 5, 7] {
///     line.join(agent)?;
/// }
/// line.leave(2);
/// assert_eq!(line.first(), Some(5));
/// line.leave(5);
/// assert_eq!(line.first(), Some(7));
/// # Ok::<(), budget_core::NoSuchAgent>(())
/// ```
#[derive(Clone, Debug)]
pub struct Waitlist<const AGENTS: usize> {
    /// The last is before it, and the first after it.
    ends: Place,
    places: [Place; AGENTS],
}

impl<const AGENTS: usize> Waitlist<AGENTS> {
    /// An empty line. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(AGENTS < u16::MAX as usize, "AGENTS must be below 65,535") };
        const NONE: Place = Place { before: 0, after: 0 };
        Self { ends: NONE, places: [NONE; AGENTS] }
    }

    /// Puts an agent at the back. One that is already waiting keeps its place.
    pub fn join(&mut self, agent: usize) -> Result<(), NoSuchAgent> {
        if !self.contains(agent) {
            let last = self.ends.before;
            *self.places.get_mut(agent).ok_or(NoSuchAgent)? = Place { before: last, after: 0 };
            (self.place(last).after, self.ends.before) = (agent as u16 + 1, agent as u16 + 1);
        }
        Ok(())
    }

    /// Takes an agent out of the line, because it has been served or has cancelled.
    pub fn leave(&mut self, agent: usize) {
        if self.contains(agent) {
            let none = Place { before: 0, after: 0 };
            let Place { before, after } = core::mem::replace(self.place(agent as u16 + 1), none);
            self.place(before).after = after;
            self.place(after).before = before;
        }
    }

    /// The agent whose turn it is.
    pub const fn first(&self) -> Option<usize> {
        (self.ends.after as usize).checked_sub(1)
    }

    /// Whether an agent is in the line.
    pub fn contains(&self, agent: usize) -> bool {
        self.places.get(agent).is_some_and(|it| it.before != 0 || self.first() == Some(agent))
    }

    fn place(&mut self, link: u16) -> &mut Place {
        self.places.get_mut(usize::from(link).wrapping_sub(1)).unwrap_or(&mut self.ends)
    }
}

impl<const AGENTS: usize> Default for Waitlist<AGENTS> {
    fn default() -> Self {
        Self::new()
    }
}
