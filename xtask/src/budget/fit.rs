//! Finds about how many credits a frame can have within its limit, by trying some.
//!
//! Scaling the worst frame would not do: a frame pays for fetching its code and for its last piece
//! however few credits it has.

use anyhow::Result;

use super::report::Frame;

const MAX_TRIALS: usize = 8;

/// The share of the limit that the answer may use. The worst frame depends on where in the work each
/// frame ends, so it can be a few percent worse at slightly fewer credits.
const ROOM: f64 = 0.96;

/// A trial aims at this share of that room.
const AIM: f64 = 0.98;

/// A frame this close to filling the room ends the search, as do bounds this close to each other.
const CLOSE: f64 = 0.96;

/// The worst frame of a run.
#[derive(Clone, Copy, Default)]
struct Sample {
    /// What it had, or what it spent if that is less.
    credits: f64,
    cycles: f64,
}

/// Credits at which the workload is known to keep `limit`, if any are found. `first` is a run at any
/// credits. `trial` makes a run at others, or returns `None` if the workload then fails.
pub(super) fn credits(
    first: &[Frame],
    limit: u64,
    mut trial: impl FnMut(u32) -> Result<Option<Vec<Frame>>>,
) -> Result<Option<u32>> {
    let (mut frames, mut last) = (first.to_vec(), Sample::default());
    // `just_fits` keeps the limit, but perhaps with no margin.
    let (mut fits, mut just_fits, mut too_many) = (None, None, f64::from(i32::MAX));
    let room = ROOM * limit as f64;
    for trials in 0..=MAX_TRIALS {
        let Some(worst) = frames.iter().max_by_key(|frame| frame.cycles.total()) else { break };
        let most_spent = frames.iter().map(|frame| frame.spent).max().unwrap_or(0);
        if most_spent == 0 {
            break;
        }
        let sample = Sample {
            credits: worst.spent.min(worst.credits) as f64,
            cycles: worst.cycles.total() as f64,
        };
        let is_uniform = frames.iter().all(|frame| frame.credits == worst.credits);
        let given = is_uniform.then_some(worst.credits.min(most_spent + 1) as u32);
        if worst.cycles.total() <= limit {
            just_fits = given.or(just_fits);
        }
        if sample.cycles > room {
            too_many = too_many.min(worst.credits.min(most_spent) as f64);
        } else if frames.iter().all(|frame| frame.spent < frame.credits) {
            // No frame ran out, so more credits would not change the run. Say what more of the
            // same work could spend.
            let scaled = rounded(guess(Sample::default(), sample, room).min(too_many));
            return Ok(Some(scaled.max(most_spent as u32 + 1)));
        } else if is_uniform {
            fits = fits.max(given);
            if sample.cycles >= CLOSE * room {
                break;
            }
        }

        let (low, mut next) = (fits.map_or(0.0, f64::from), guess(last, sample, room));
        if !(low / CLOSE..too_many).contains(&next) {
            next = f64::midpoint(low, too_many.min(4.0 * sample.credits.max(low)));
        }
        let next = rounded(next);
        if low >= CLOSE * too_many || f64::from(next) <= low || trials == MAX_TRIALS {
            break;
        }
        let Some(run) = trial(next)? else { break };
        (frames, last) = (run, sample);
    }
    Ok(fits.or(just_fits))
}

/// Where the line through two samples meets the aim.
fn guess(a: Sample, b: Sample, room: f64) -> f64 {
    b.credits + (AIM * room - b.cycles) * (b.credits - a.credits) / (b.cycles - a.cycles)
}

/// Down to three digits.
fn rounded(credits: f64) -> u32 {
    let credits = credits as u32;
    credits - credits % 10_u32.pow(credits.checked_ilog10().unwrap_or(0).saturating_sub(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::report::Cycles;

    /// A job of so many credits, whose frames each stall for `cold` and then take `each` a credit.
    fn job(work: u64, cold: u64, each: u64) -> impl Fn(u32) -> Vec<Frame> {
        move |credits| {
            let (credits, spent) = (credits.into(), work.min(credits.into()));
            vec![Frame { cycles: Cycles { busy: each * spent, stalls: cold }, credits, spent }]
        }
    }

    /// The answer, and the trials that it took.
    fn search(job: &impl Fn(u32) -> Vec<Frame>, first: u32, limit: u64) -> (Option<u32>, usize) {
        let mut trials = 0;
        let found = credits(&job(first), limit, |credits| {
            trials += 1;
            Ok(Some(job(credits)))
        });
        (found.unwrap(), trials)
    }

    #[test]
    fn the_answer_keeps_a_small_margin_below_the_limit_from_either_side() {
        for cold in [0, 30_000, 150_000, 180_000] {
            for (first, each) in [(1_000, 1), (200_000, 1), (200_000, 3), (i32::MAX as u32, 2)] {
                let job = job(50_000_000, cold, each);
                let (found, trials) = search(&job, first, 200_000);
                let cycles = job(found.unwrap())[0].cycles.total();
                assert!((184_000..=192_000).contains(&cycles) && trials <= 2, "{cold} {first}");
            }
        }
    }

    #[test]
    fn credits_that_already_fill_the_limit_need_no_trial() {
        assert_eq!(search(&job(1 << 30, 5_000, 1), 89_321, 100_000), (Some(89_321), 0));
    }

    #[test]
    fn work_that_never_fills_a_frame_is_scaled_up() {
        assert_eq!(search(&job(1_000, 1_000, 1), 5_000, 100_000), (Some(47_000), 0));
    }

    #[test]
    fn credits_with_no_margin_are_the_answer_if_the_workload_fails_with_fewer() {
        let first = job(1 << 30, 0, 1)(9_900);
        assert_eq!(credits(&first, 10_000, |_| Ok(None)).unwrap(), Some(9_900));
    }

    #[test]
    fn nothing_fits_if_the_first_piece_is_too_dear_or_the_workload_needs_its_credits() {
        assert_eq!(search(&job(1 << 30, 5_000, 1), 10_000, 4_000).0, None);
        assert_eq!(credits(&job(1 << 30, 0, 2)(10_000), 15_000, |_| Ok(None)).unwrap(), None);
    }
}
