//! Shares one engine's memory among waiters that have no numbers.
//!
//! Each waiter keeps a ticket, and the queue keeps only two: that of the holder, and the oldest that has
//! asked since. So it needs no capacity, and a waiter that gives up leaves no gap. The holder's ticket is
//! replaced each time it asks, which makes any copy of it worthless.

/// A round is one more ask by the same waiter. Any other ask counts as this part of one, in case that waiter
/// has gone too.
const ASKS_IN_A_ROUND: u32 = 64;

/// How many rounds the queue first waits for a waiter whose turn it is.
const FIRST_PATIENCE: u32 = 64;

/// The most times that this is doubled.
const MAX_DOUBLINGS: u8 = 16;

/// A place in a [`Queue`], or none. It takes 4 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Ticket(
    /// Zero for none. Waiters have even numbers, and the holder an odd one.
    u32,
);

impl Ticket {
    /// No place.
    pub const fn new() -> Self {
        Self(0)
    }

    /// Whether it has joined a queue, and not left.
    #[inline]
    pub const fn is_in_line(&self) -> bool {
        self.0 != 0
    }

    /// For `nav-core`, and not API: whether it is in line, and the other joined later or is not.
    #[doc(hidden)]
    #[inline]
    pub const fn is_before(&self, other: &Self) -> bool {
        self.is_in_line() && (!other.is_in_line() || (self.0.wrapping_sub(other.0) as i32) < 0)
    }

    /// For `nav-core`, and not API: whether it was the very next to be issued after another.
    #[doc(hidden)]
    #[inline]
    pub const fn follows(&self, other: &Self) -> bool {
        self.0.wrapping_sub(other.0) == 2
    }
}

/// What a waiter may do with the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Access {
    /// Nothing: it is another's turn.
    Wait,
    /// Start its job. The engine holds another's work, or none.
    Start,
    /// Go on with its job, which nobody has touched.
    Resume,
}

/// Lends one engine to one waiter at a time, first come, first served. It takes 20 bytes, and every call takes
/// constant time.
///
/// Waiters may [`ask`](Self::ask) in any order, and each as often as it likes. When a turn ends, the next goes to
/// the one that has waited longest of those that asked during it. One that stays away from its turn while another
/// asks 64 times is passed over. If it was only slow, the queue waits twice as long from then on.
///
/// ```
/// use budget_core::{Access, Queue, Ticket};
///
/// let (mut queue, [mut ann, mut bob]) = (Queue::new(), [Ticket::new(), Ticket::new()]);
/// assert_eq!([queue.ask(&mut ann), queue.ask(&mut bob)], [Access::Start, Access::Wait]);
/// assert_eq!(queue.ask(&mut ann), Access::Resume);
/// queue.leave(&mut ann);
/// assert_eq!([queue.ask(&mut ann), queue.ask(&mut bob)], [Access::Wait, Access::Start]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Queue {
    issued: u32,
    holder: Ticket,
    next: Ticket,
    /// Since the waiter whose turn it is last asked.
    asks: u32,
    /// The low bits of the last ticket that lost its turn by staying away, and of one whose asks count the rounds. They
    /// only tune the patience, so it does no harm if another has the same.
    passed_over: u16,
    witness: u8,
    doublings: u8,
}

impl Queue {
    /// An empty queue. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const NONE: Ticket = Ticket::new();
        Self {
            issued: 0,
            holder: NONE,
            next: NONE,
            asks: 0,
            passed_over: 0,
            witness: 0,
            doublings: 0,
        }
    }

    /// For `nav-core`, and not API: gives a ticket the last place, unless it has one.
    #[doc(hidden)]
    #[inline]
    pub const fn join(&mut self, ticket: &mut Ticket) {
        if !ticket.is_in_line() {
            ticket.0 = self.issue();
        }
    }

    /// Joins, and says whether the engine is this waiter's. It stays so until it [leaves](Self::leave).
    pub fn ask(&mut self, ticket: &mut Ticket) -> Access {
        self.join(ticket);
        let access = if *ticket == self.holder { Access::Resume } else { self.wait(ticket) };
        if access != Access::Wait {
            ticket.0 = self.issue() | 1;
            (self.holder.0, self.asks) = (ticket.0, 0);
        }
        access
    }

    /// Gives up the engine, or a place in line.
    pub fn leave(&mut self, ticket: &mut Ticket) {
        let ticket = core::mem::take(ticket);
        for place in [&mut self.holder, &mut self.next] {
            if *place == ticket {
                *place = Ticket::new();
            }
        }
    }

    const fn issue(&mut self) -> u32 {
        self.issued = if self.issued == u32::MAX - 1 { 2 } else { self.issued + 2 };
        self.issued
    }

    fn wait(&mut self, ticket: &mut Ticket) -> Access {
        let lead = self.passed_over.wrapping_sub(ticket.0 as u16) as i16;
        if self.passed_over != 0 && lead >= 0 && lead & 1 == 0 {
            (self.doublings, self.passed_over) = (MAX_DOUBLINGS.min(self.doublings + 1), 0);
        }
        ticket.0 &= !1;
        let (bits, is_new_round) =
            ((ticket.0 >> 1) as u8, self.asks.is_multiple_of(ASKS_IN_A_ROUND));
        self.asks = match bits == self.witness {
            true => (self.asks | (ASKS_IN_A_ROUND - 1)).saturating_add(2),
            false => self.asks.saturating_add(1),
        };
        self.witness = if is_new_round { bits } else { self.witness };
        if self.asks >> (self.doublings % 32) > FIRST_PATIENCE * ASKS_IN_A_ROUND {
            let absent = if self.holder.is_in_line() { &mut self.holder } else { &mut self.next };
            (self.passed_over, self.asks) = (core::mem::take(absent).0 as u16, 0);
        }
        if ticket.is_before(&self.next) {
            self.next.0 = ticket.0;
        }
        if self.holder.is_in_line() || self.next != *ticket {
            return Access::Wait;
        }
        self.next = Ticket::new();
        Access::Start
    }
}
