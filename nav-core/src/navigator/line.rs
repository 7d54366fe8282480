//! The agents that wait for a router, by their numbers.

use core::task::Poll;

use budget_core::{Budget, NoSuchAgent, Queue, Ticket};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BLOCK: u32 = 280;
    pub(super) const TICKET: u32 = 14;
    pub(super) const WAITER: u32 = 40;
}

/// How many tickets one piece looks through.
const BLOCK: usize = 64;

/// The tickets are lent to each call, so that every capacity shares the code.
#[derive(Clone, Debug)]
pub(super) struct Line {
    queue: Queue,
    /// That of the last agent to have the turn. No other is older than the one after it.
    served: Ticket,
    waiting: usize,
    /// Of the look for the oldest ticket: the next agent, how many waiters it has met, and the oldest of those.
    cursor: usize,
    met: usize,
    oldest: usize,
}

impl Line {
    pub(super) const EMPTY: Self = Self {
        queue: Queue::new(),
        served: Ticket::new(),
        waiting: 0,
        cursor: 0,
        met: 0,
        oldest: 0,
    };

    pub(super) const fn len(&self) -> usize {
        self.waiting
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    #[inline]
    pub(super) fn join(&mut self, tickets: &mut [Ticket], agent: usize) -> Result<(), NoSuchAgent> {
        let ticket = tickets.get_mut(agent).ok_or(NoSuchAgent)?;
        if !ticket.is_in_line() {
            if self.is_empty() {
                self.cursor = agent;
            }
            self.waiting = self.waiting.wrapping_add(1);
            self.queue.join(ticket);
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, tickets: &mut [Ticket], agent: usize) {
        if let Some(ticket) = tickets.get_mut(agent).filter(|it| it.is_in_line()) {
            self.queue.leave(ticket);
            self.waiting = self.waiting.wrapping_sub(1);
            if agent == self.oldest || self.is_empty() {
                self.met = 0;
            }
        }
    }

    /// The agent that has waited longest. It must leave before this is asked again.
    pub(super) fn next(&mut self, tickets: &[Ticket], budget: &mut Budget) -> Poll<Option<usize>> {
        while !self.is_empty() {
            if !budget.spend(credits::BLOCK) {
                return Poll::Pending;
            }
            let first = if self.cursor < tickets.len() { self.cursor } else { 0 };
            let mut oldest =
                tickets.get(self.oldest).filter(|_| self.met > 0).cloned().unwrap_or_default();
            self.cursor = first;
            for ticket in tickets.get(first..).unwrap_or_default().iter().take(BLOCK) {
                if ticket.is_in_line() {
                    budget.charge(credits::WAITER);
                    if ticket.is_before(&oldest) {
                        (oldest, self.oldest) = (ticket.clone(), self.cursor);
                    }
                    self.met = if ticket.follows(&self.served) {
                        self.waiting
                    } else {
                        self.met.wrapping_add(1)
                    };
                    if self.met >= self.waiting {
                        break;
                    }
                }
                self.cursor += 1;
            }
            budget.charge((self.cursor - first) as u32 * credits::TICKET);
            if self.met >= self.waiting {
                (self.met, self.served) = (0, oldest);
                return Poll::Ready(Some(self.oldest));
            }
        }
        Poll::Ready(None)
    }
}
