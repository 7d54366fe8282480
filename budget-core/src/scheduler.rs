//! Shares one frame's budget among many agents.
//!
//! Each priority goes round its own agents, and begins at most one round a frame. A period counts
//! rounds, so when a round no longer fits a frame, all its periods stretch alike and nobody is left
//! out. Between priorities, the next turn goes to the one that has had least for its weight.

use core::task::Poll;

use crate::{Budget, NoSuchAgent};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const LOOK: u32 = 170;
    pub(super) const AGENT: u32 = 22;
    pub(super) const TURN: u32 = 300;
}

/// How many agents one piece looks at.
const BLOCK: usize = 32;

/// The most that one turn may spend before others have theirs.
const SLICE_CREDITS: u32 = 16_384;

/// When all three have more to do than fits, they get 1, 4 and 16 parts of the budget. What one does
/// not use goes to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "the names say it")]
pub enum Priority {
    Low,
    Normal,
    High,
}

/// How often an agent thinks, and how much that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Pace {
    /// Zero only for a place with no agent.
    period: u8,
    priority: Priority,
}

impl Pace {
    const NEVER: Self = Self { period: 0, priority: Priority::Low };

    /// Once in so many frames, at least one, with normal priority.
    pub const fn every(frames: u8) -> Self {
        Self { period: if frames == 0 { 1 } else { frames }, priority: Priority::Normal }
    }

    /// Level of detail: every frame for an agent that is no further from the player than `near`, and
    /// half as often each time that the distance doubles, down to every 32nd frame.
    pub const fn by_distance(distance: u32, mut near: u32) -> Self {
        let mut frames = 1;
        while near < distance && frames < 32 {
            (near, frames) = (near.saturating_add(near), frames * 2);
        }
        Self::every(frames)
    }

    /// The same period, with another priority.
    pub const fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

/// What an agent is told when it may think.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Turn {
    /// Whose turn it is.
    pub agent: usize,
    /// The frames since it last finished thinking, or was added. It wraps at 65,536.
    pub frames: u16,
    /// Change this to think more or less often from now on.
    pub pace: Pace,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Entry {
    pace: Pace,
    /// Rounds to sit out.
    wait: u8,
    /// Whether it ran out of credit in mid-thought.
    is_busy: bool,
    finished: u16,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Class {
    /// Whether this round counts down periods. Others only serve agents that are busy.
    is_counting: bool,
    is_round_due: bool,
    is_in_round: bool,
    /// Whether some agent may be busy that this round will not come to.
    has_busy: bool,
    next: usize,
    members: usize,
    /// No member has a number outside these.
    first: usize,
    last: usize,
    /// Credits spent over its weight, beyond those of the class whose turn it was last.
    lead: u32,
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Engine {
    frame: u16,
    class: u8,
    /// Whether `step` has been called in this frame.
    has_stepped: bool,
    /// The agent in mid-turn, if any of its slice is left.
    agent: usize,
    slice: u32,
    classes: [Class; 3],
}

/// Gives turns to agents numbered below `AGENTS`, at 6 bytes each. An agent is any job: a guard, a
/// flock, or the search that all guards share.
///
/// ```
/// use core::task::Poll;
/// use budget_core::{Budget, Pace, Scheduler};
///
/// let mut scheduler = Scheduler::<2>::new();
/// scheduler.set(0, Pace::every(1))?;
/// scheduler.set(1, Pace::by_distance(30, 8))?;
/// let mut thoughts = [0; 2];
/// for _ in 0..60 {
///     scheduler.begin_frame();
///     let _ = scheduler.step(&mut Budget::new(20_000), |turn, budget| {
///         budget.charge(3_000);
///         thoughts[turn.agent] += 1;
///         Poll::Ready(())
///     });
/// }
/// assert_eq!(thoughts, [60, 15]);
/// # Ok::<(), budget_core::NoSuchAgent>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Scheduler<const AGENTS: usize> {
    engine: Engine,
    entries: [Entry; AGENTS],
}

impl<const AGENTS: usize> Scheduler<AGENTS> {
    /// A scheduler with no agents. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let class = Class {
            is_counting: false,
            is_round_due: false,
            is_in_round: false,
            has_busy: false,
            next: 0,
            members: 0,
            first: 0,
            last: 0,
            lead: 0,
        };
        Self {
            engine: Engine {
                frame: 0,
                class: 0,
                has_stepped: false,
                agent: 0,
                slice: 0,
                classes: [class; 3],
            },
            entries: [Entry { pace: Pace::NEVER, wait: 0, is_busy: false, finished: 0 }; AGENTS],
        }
    }

    /// Adds an agent, or changes its pace. Agents that are added together are spread over their period.
    pub fn set(&mut self, agent: usize, pace: Pace) -> Result<(), NoSuchAgent> {
        let entry = self.entries.get_mut(agent).ok_or(NoSuchAgent)?;
        if entry.pace == Pace::NEVER {
            let wait = (agent % usize::from(pace.period.max(1))) as u8;
            *entry = Entry { wait, is_busy: false, finished: self.engine.frame, ..*entry };
        }
        self.engine.set_pace(agent, entry, pace);
        Ok(())
    }

    /// Gives an agent no more turns, even if it is in mid-thought.
    pub fn remove(&mut self, agent: usize) {
        if let Some(entry) = self.entries.get_mut(agent) {
            self.engine.set_pace(agent, entry, Pace::NEVER);
        }
    }

    /// Lets an agent think in its next round, whatever its period: it has heard something.
    pub fn wake(&mut self, agent: usize) {
        if let Some(entry) = self.entries.get_mut(agent) {
            entry.wait = 0;
        }
    }

    /// Call this once a frame, before [`step`](Self::step).
    pub fn begin_frame(&mut self) {
        (self.engine.frame, self.engine.has_stepped) = (self.engine.frame.wrapping_add(1), false);
        for class in &mut self.engine.classes {
            class.is_round_due = class.members > 0;
            class.is_in_round &= class.is_counting;
        }
    }

    /// Gives out turns while `budget` lasts, and is ready once nobody is due. Those that were not
    /// reached come first in the next frame. A frame's first call does one piece even if the budget has been spent.
    ///
    /// `think` pays from the budget that it is lent. If it runs out, it returns `Pending`, and is
    /// called again when there is more; others may think in between. If it returns `Pending` with
    /// credit left, it is waiting for something, and is called again in the next round.
    pub fn step(
        &mut self,
        budget: &mut Budget,
        mut think: impl FnMut(&mut Turn, &mut Budget) -> Poll<()>,
    ) -> Poll<()> {
        if core::mem::replace(&mut self.engine.has_stepped, true) && !budget.has_credit() {
            return Poll::Pending;
        }
        budget.at_least_one_piece(|budget| self.give_turns(budget, &mut think))
    }

    fn give_turns(
        &mut self,
        budget: &mut Budget,
        think: &mut impl FnMut(&mut Turn, &mut Budget) -> Poll<()>,
    ) -> Poll<()> {
        loop {
            core::task::ready!(self.engine.choose(&mut self.entries, budget));
            let Some(entry) =
                self.entries.get_mut(self.engine.agent).filter(|_| self.engine.slice > 0)
            else {
                return Poll::Ready(());
            };
            let frames = self.engine.frame.wrapping_sub(entry.finished);
            let mut turn = Turn { agent: self.engine.agent, frames, pace: entry.pace };
            let lent = self.engine.slice.min(budget.remaining());
            let mut slice = Budget::new(lent);
            let poll = think(&mut turn, &mut slice);
            let spent = lent.saturating_sub(slice.remaining()).saturating_add(slice.overdraft());
            self.engine.pay(spent, budget);
            self.engine.end_call(entry, turn.pace, poll, slice.has_credit());
        }
    }
}

impl<const AGENTS: usize> Default for Scheduler<AGENTS> {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    fn class(&mut self, priority: Priority) -> &mut Class {
        let [low, normal, high] = &mut self.classes;
        match priority {
            Priority::Low => low,
            Priority::Normal => normal,
            Priority::High => high,
        }
    }

    fn set_pace(&mut self, agent: usize, entry: &mut Entry, pace: Pace) {
        let (before, after) = (usize::from(entry.pace.period > 0), usize::from(pace.period > 0));
        let class = self.class(entry.pace.priority);
        class.members = class.members.wrapping_sub(before);
        let class = self.class(pace.priority);
        if after > 0 {
            let (first, last) =
                if class.members == 0 { (agent, agent) } else { (class.first, class.last) };
            (class.first, class.last) = (first.min(agent), last.max(agent));
            class.members = class.members.wrapping_add(1);
        }
        (entry.pace, entry.wait) = (pace, entry.wait.min(pace.period.saturating_sub(1)));
    }

    fn pay(&mut self, credits: u32, budget: &mut Budget) {
        budget.charge(credits);
        self.slice = self.slice.saturating_sub(credits);
        if let Some(class) = self.classes.get_mut(usize::from(self.class)) {
            class.lead =
                class.lead.saturating_add(credits.min(1 << 24) << (4 - 2 * (self.class % 3)));
        }
    }

    fn end_call(&mut self, entry: &mut Entry, pace: Pace, poll: Poll<()>, has_credit: bool) {
        if pace != entry.pace {
            self.set_pace(self.agent, entry, pace);
        }
        entry.is_busy = poll.is_pending() && !has_credit;
        if poll.is_ready() {
            (entry.wait, entry.finished) = (pace.period.saturating_sub(1), self.frame);
        }
        if !entry.is_busy {
            self.slice = 0;
        } else if self.slice == 0 {
            self.class(pace.priority).has_busy = true;
        }
    }

    /// Finds whose turn it is, and gives it a slice. There is none if nobody is due.
    fn choose(&mut self, entries: &mut [Entry], budget: &mut Budget) -> Poll<()> {
        if entries.get(self.agent).is_some_and(|entry| entry.pace.period == 0) {
            self.slice = 0;
        }
        while budget.has_credit() {
            if self.slice > 0 {
                return Poll::Ready(());
            }
            let mut least = None;
            for (number, class) in (0..).zip(&self.classes) {
                let has_work = class.is_in_round || class.is_round_due || class.has_busy;
                if has_work && least.is_none_or(|(lead, _)| class.lead <= lead) {
                    least = Some((class.lead, number));
                }
            }
            let Some((lead, number)) = least else { return Poll::Ready(()) };
            // A class saves up no credit while it has nothing to do.
            self.classes.iter_mut().for_each(|class| class.lead = class.lead.saturating_sub(lead));
            self.class = number;
            let (looked, due) = self.look(entries);
            self.pay(
                credits::LOOK + looked * credits::AGENT + due.map_or(0, |_| credits::TURN),
                budget,
            );
            if let Some(agent) = due {
                (self.agent, self.slice) = (agent, SLICE_CREDITS);
            }
        }
        Poll::Pending
    }

    /// Goes on with a round. Returns how many it looked at, and the last if that is due.
    fn look(&mut self, entries: &mut [Entry]) -> (u32, Option<usize>) {
        let Some(class) = self.classes.get_mut(usize::from(self.class)) else { return (0, None) };
        if !class.is_in_round {
            (class.is_counting, class.next) = (class.is_round_due, class.first);
            (class.is_in_round, class.is_round_due, class.has_busy) = (true, false, false);
        }
        let mut looked = 0;
        let rest = entries.get_mut(class.next..=class.last).unwrap_or_default();
        for entry in rest.iter_mut().take(BLOCK) {
            looked += 1;
            if entry.pace.priority as u8 != self.class || entry.pace.period == 0 {
                continue;
            } else if entry.is_busy
                || class.is_counting && entry.wait == 0 && entry.finished != self.frame
            {
                class.next += looked;
                return (looked as u32, Some(class.next - 1));
            }
            entry.wait = entry.wait.saturating_sub(class.is_counting.into());
        }
        (class.next, class.is_in_round) = (class.next.saturating_add(looked), looked == BLOCK);
        (looked as u32, None)
    }
}
