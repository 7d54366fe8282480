//! Messages between agents. Each is kept once, and every listener reads it in its own time.

use core::fmt;
use core::num::Wrapping;

use heapless::Deque;

/// So many messages were overwritten before a listener read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Missed(pub u32);

impl fmt::Display for Missed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("messages were missed; listen more often, or raise MESSAGES")
    }
}

impl core::error::Error for Missed {}

/// One agent's place among the messages, in 4 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listener(Wrapping<u32>);

impl Listener {
    /// Hears every message from the first on.
    pub const fn new() -> Self {
        Self(Wrapping(0))
    }
}

/// The last `MESSAGES` messages, at 4 bytes each more than an `M`. A message says for itself whom it is
/// for, or where it was shouted; listeners pass over the rest. Allow for all that can be sent during
/// the longest delay.
///
/// ```
/// use plan_core::squad::{Listener, Radio};
///
/// let (mut radio, mut guard) = (Radio::<&str, 8>::new(), Listener::new());
/// radio.send(100, "In the cellar!");
/// assert_eq!(radio.receive(&mut guard, 110, 20), Ok(None));
/// assert_eq!(radio.receive(&mut guard, 120, 20), Ok(Some(&"In the cellar!")));
/// ```
#[derive(Clone, Debug)]
pub struct Radio<M, const MESSAGES: usize> {
    /// How many have been overwritten.
    dropped: Wrapping<u32>,
    messages: Deque<(u32, M), MESSAGES>,
}

impl<M, const MESSAGES: usize> Radio<M, MESSAGES> {
    /// Silence. A `static` one takes no flash.
    pub const fn new() -> Self {
        Self { dropped: Wrapping(0), messages: Deque::new() }
    }

    /// Sends a message in frame `now`, over the oldest if need be.
    pub fn send(&mut self, now: u32, message: M) {
        if self.messages.is_full() && self.messages.pop_front().is_some() {
            self.dropped += 1;
        }
        let _ = self.messages.push_back((now, message));
    }

    /// A listener that hears only what is sent from now on.
    pub fn listener(&self) -> Listener {
        Listener(self.dropped + Wrapping(self.messages.len() as u32))
    }

    /// A listener's next message, once it is `delay` frames old. After an error it goes on from the oldest
    /// that is left.
    pub fn receive(
        &self,
        listener: &mut Listener,
        now: u32,
        delay: u16,
    ) -> Result<Option<&M>, Missed> {
        let Wrapping(ahead) = listener.0 - self.dropped;
        if ahead > i32::MAX as u32 {
            listener.0 = self.dropped;
            return Err(Missed(ahead.wrapping_neg()));
        }
        let next = usize::try_from(ahead).ok().and_then(|at| self.messages.get(at));
        let message = next.filter(|(sent, _)| now.wrapping_sub(*sent) >= delay.into());
        listener.0 += u32::from(message.is_some());
        Ok(message.map(|(_, message)| message))
    }
}

impl<M, const MESSAGES: usize> Default for Radio<M, MESSAGES> {
    fn default() -> Self {
        Self::new()
    }
}
