//! A steady frame rate on boards that have no vertical blank to wait for.

use embedded_hal::delay::DelayNs;

use crate::clock::{Clock, Stopwatch};

/// Sleeps away what is left of each frame. It takes 24 bytes.
///
/// A sleep that runs long is taken off the next frame, so the rate does not drift. A frame that
/// is itself late is not made up for, so the game never rushes. The clock must not wrap twice in
/// one frame.
///
/// ```
/// # use budget_core::{Clock, Pacer};
/// # struct Timer;
/// # impl Clock for Timer { fn now(&mut self) -> u32 { 0 } }
/// # let (mut timer, mut delay) = (Timer, embedded_hal_mock::eh1::delay::NoopDelay);
/// // A 1 MHz timer, 60 frames a second.
/// let mut pacer = Pacer::new(&mut timer, 1_000_000, 60).expect("neither rate is zero");
/// for _frame in 0..3 {
///     // Update and draw here.
///     let ticks_late = pacer.wait(&mut timer, &mut delay);
///     assert_eq!(ticks_late, 0);
/// }
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pacer {
    stopwatch: Stopwatch,
    frame_ticks: u32,
    /// With 16 fraction bits, so that no frame needs a division.
    nanoseconds_per_tick: u64,
    overslept: u32,
}

impl Pacer {
    /// Begins the first frame. A frame lasts a whole number of ticks, rounded down. `None` if
    /// that number is zero or undefined.
    pub fn new(
        clock: &mut impl Clock,
        ticks_per_second: u32,
        frames_per_second: u32,
    ) -> Option<Self> {
        Some(Self {
            frame_ticks: ticks_per_second.checked_div(frames_per_second).filter(|&t| t > 0)?,
            nanoseconds_per_tick: (1_000_000_000_u64 << 16).checked_div(ticks_per_second.into())?,
            stopwatch: Stopwatch::start(clock),
            overslept: 0,
        })
    }

    /// Sleeps until the frame is over and begins the next. Returns the ticks by which the frame
    /// was late: zero if it was in time.
    pub fn wait(&mut self, clock: &mut impl Clock, delay: &mut impl DelayNs) -> u32 {
        let used = self.stopwatch.lap(clock).saturating_add(core::mem::take(&mut self.overslept));
        if used >= self.frame_ticks {
            return used - self.frame_ticks;
        }
        let spare = self.frame_ticks - used;
        // A frame is at most a second, which fits.
        delay.delay_ns(((u64::from(spare) * self.nanoseconds_per_tick) >> 16) as u32);
        self.overslept = self.stopwatch.lap(clock).saturating_sub(spare);
        0
    }
}

#[cfg(test)]
mod tests {
    use core::cell::Cell;

    use super::*;
    use crate::clock::tests::Timer;

    /// Sleeps on a 1 MHz timer, always seven ticks too long.
    struct Oversleeper<'a>(&'a Cell<u32>);

    impl DelayNs for Oversleeper<'_> {
        fn delay_ns(&mut self, nanoseconds: u32) {
            self.0.set(self.0.get() + nanoseconds / 1_000 + 7);
        }
    }

    /// The time at the end of each frame, and its lateness, at 10,000 ticks a frame.
    fn pace<const N: usize>(work: [u32; N]) -> [(u32, u32); N] {
        let time = Cell::new(0);
        let mut pacer = Pacer::new(&mut Timer(&time), 1_000_000, 100).unwrap();
        work.map(|ticks| {
            time.set(time.get() + ticks);
            let late = pacer.wait(&mut Timer(&time), &mut Oversleeper(&time));
            (time.get(), late)
        })
    }

    #[test]
    fn long_sleeps_and_a_wrapping_clock_cause_no_drift() {
        assert_eq!(pace([3_000; 20])[19], (200_007, 0));
    }

    #[test]
    fn a_late_frame_is_reported_and_the_next_is_not_rushed() {
        assert_eq!(pace([25_000, 1_000]), [(25_000, 15_000), (35_007, 0)]);
    }

    #[test]
    fn rates_that_make_no_frame_are_refused() {
        let time = Cell::new(0);
        for (ticks, frames) in [(0, 60), (1_000, 0), (50, 60)] {
            assert!(Pacer::new(&mut Timer(&time), ticks, frames).is_none());
        }
    }
}
