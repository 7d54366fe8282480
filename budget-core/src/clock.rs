//! Running a job against real time, for games that give AI whatever is left of the frame.

use core::task::Poll;

use crate::Budget;

/// A free-running hardware counter that counts up and wraps.
///
/// For a timer that counts down from all ones, such as SysTick, return `!count`.
pub trait Clock {
    /// How many low bits of [`now`](Self::now) count, from 1 to 32. The rest are ignored.
    const BITS: u32 = 32;

    /// The count at this moment.
    fn now(&mut self) -> u32;
}

/// Adds up a clock's ticks across its wraps. It must be read at least once in each wrap.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Stopwatch {
    last: u32,
}

impl Stopwatch {
    pub(crate) fn start(clock: &mut impl Clock) -> Self {
        Self { last: clock.now() }
    }

    /// The ticks since the last reading.
    pub(crate) fn lap<C: Clock>(&mut self, clock: &mut C) -> u32 {
        let mask = const {
            assert!(C::BITS >= 1 && C::BITS <= 32, "Clock::BITS must be from 1 to 32");
            u32::MAX >> (32 - C::BITS)
        };
        let now = clock.now();
        now.wrapping_sub(core::mem::replace(&mut self.last, now)) & mask
    }
}

/// A moment on a [`Clock`] by which work must pause. It takes 8 bytes.
///
/// The frame on which a job ends then depends on the machine, so replays and lockstep games
/// should use a plain [`Budget`]. The answer is the same either way.
///
/// ```
/// # use budget_core::{Clock, Deadline};
/// # use core::task::Poll;
/// # struct Timer(u32);
/// # impl Clock for Timer { fn now(&mut self) -> u32 { self.0 += 100; self.0 } }
/// # let mut timer = Timer(0);
/// # let step = |_: &mut budget_core::Budget| Poll::<()>::Pending;
/// let mut deadline = Deadline::after(&mut timer, 1_500);
/// // Look at the timer after every 2,000 credits.
/// let progress = deadline.run(&mut timer, 2_000, step);
/// assert!(progress.is_pending() && deadline.has_passed(&mut timer));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Deadline {
    stopwatch: Stopwatch,
    ticks_left: u32,
}

impl Deadline {
    /// The moment `ticks` from now. It may be several wraps of the clock away, as long as the
    /// deadline is checked at least once in each.
    pub fn after(clock: &mut impl Clock, ticks: u32) -> Self {
        Self { stopwatch: Stopwatch::start(clock), ticks_left: ticks }
    }

    /// Whether the moment has come.
    pub fn has_passed(&mut self, clock: &mut impl Clock) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(self.stopwatch.lap(clock));
        self.ticks_left == 0
    }

    /// Steps a job, `slice` credits at a time (at least one), until it is done or the deadline has
    /// passed. It can run over by one slice and one piece.
    pub fn run<T>(
        &mut self,
        clock: &mut impl Clock,
        slice: u32,
        mut step: impl FnMut(&mut Budget) -> Poll<T>,
    ) -> Poll<T> {
        while !self.has_passed(clock) {
            if let ready @ Poll::Ready(_) = step(&mut Budget::new(slice.max(1))) {
                return ready;
            }
        }
        Poll::Pending
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use core::cell::Cell;

    use super::*;

    /// A 16-bit timer that the test moves by hand.
    pub(crate) struct Timer<'a>(pub(crate) &'a Cell<u32>);

    impl Clock for Timer<'_> {
        const BITS: u32 = 16;

        fn now(&mut self) -> u32 {
            self.0.get() & 0xFFFF
        }
    }

    /// Runs a job of `slices` slices, 1,000 ticks each. Returns how many ran, and if it ended.
    fn run(start: u32, ticks: u32, slices: u32) -> (u32, bool) {
        let time = Cell::new(start);
        let mut ran = 0;
        let poll = Deadline::after(&mut Timer(&time), ticks).run(&mut Timer(&time), 0, |budget| {
            assert!(budget.has_credit());
            time.set(time.get() + 1_000);
            ran += 1;
            if ran == slices { Poll::Ready(()) } else { Poll::Pending }
        });
        (ran, poll.is_ready())
    }

    #[test]
    fn work_pauses_at_the_first_slice_past_the_deadline() {
        assert_eq!(run(0, 2_500, 99), (3, false));
        assert_eq!(run(0, 0, 99), (0, false));
    }

    #[test]
    fn a_job_that_ends_early_returns_at_once() {
        assert_eq!(run(0, 50_000, 2), (2, true));
    }

    #[test]
    fn a_deadline_holds_across_several_wraps_of_the_clock() {
        assert_eq!(run(65_000, 200_000, 999), (200, false));
    }
}
