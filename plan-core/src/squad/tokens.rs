//! Caps how many agents do a thing at once, and lets them take turns.

use budget_core::{NoSuchAgent, Waitlist};

/// Tokens for agents numbered below `AGENTS`, at 5 bytes each. Every call takes constant time.
///
/// ```
/// let mut attack = plan_core::squad::Tokens::<4>::new();
/// assert!(attack.ask(0, 1)? && !attack.ask(1, 1)?);
/// attack.release(0);
/// assert!(!attack.ask(0, 1)? && attack.ask(1, 1)?);
/// # Ok::<(), budget_core::NoSuchAgent>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tokens<const AGENTS: usize> {
    held: usize,
    line: Waitlist<AGENTS>,
    holds: [bool; AGENTS],
}

impl<const AGENTS: usize> Tokens<AGENTS> {
    /// Nobody holds one. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { held: 0, line: Waitlist::new(), holds: [false; AGENTS] }
    }

    /// Whether an agent holds a token now. If it does not, it is in line for one. Whenever fewer than
    /// `limit` are held, the agent that has waited longest gets the next, and finds out when it asks again.
    pub fn ask(&mut self, agent: usize, limit: usize) -> Result<bool, NoSuchAgent> {
        if !self.holds(agent) {
            self.line.join(agent)?;
        }
        if let Some(first) = self.line.first().filter(|_| self.held < limit) {
            self.line.leave(first);
            self.holds.get_mut(first).into_iter().for_each(|holds| *holds = true);
            self.held += 1;
        }
        Ok(self.holds(agent))
    }

    /// Gives up a token or a place in line. Call it when an agent has attacked, gives up or dies.
    pub fn release(&mut self, agent: usize) {
        let held = self.holds.get_mut(agent).is_some_and(core::mem::take);
        self.held = self.held.saturating_sub(held.into());
        self.line.leave(agent);
    }

    /// Whether an agent holds a token, without asking for one.
    pub fn holds(&self, agent: usize) -> bool {
        self.holds.get(agent) == Some(&true)
    }
}

impl<const AGENTS: usize> Default for Tokens<AGENTS> {
    fn default() -> Self {
        Self::new()
    }
}
