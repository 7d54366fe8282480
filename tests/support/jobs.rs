//! Running a job in slices.

use std::task::Poll;

use budget_core::Budget;
use proptest::prelude::*;

/// Budgets to hand out in turn: nothing, single pieces and larger slices.
pub fn slicings() -> impl Strategy<Value = Vec<u32>> {
    let slice = prop_oneof![Just(0), Just(1), 1..3_000_u32, 1..100_000_u32];
    prop::collection::vec(slice, 0..6).prop_map(|slices| [slices, vec![1]].concat())
}

/// Steps a job to its end with those budgets. Returns its answer and all that it spent.
#[track_caller]
pub fn run_sliced<T>(slices: &[u32], mut step: impl FnMut(&mut Budget) -> Poll<T>) -> (T, u64) {
    let mut spent = 0;
    for &credits in slices.iter().cycle().take(10_000_000) {
        let mut budget = Budget::new(credits);
        let poll = step(&mut budget);
        assert!(credits > 0 || budget.overdraft() == 0, "a budget of zero did some work");
        assert!(poll.is_ready() || !budget.has_credit(), "the job paused with credit left");
        spent += u64::from(credits - budget.remaining() + budget.overdraft());
        if let Poll::Ready(answer) = poll {
            return (answer, spent);
        }
    }
    panic!("the job does not end");
}

/// The one slice in which any test's job ends.
pub const WHOLE: &[u32] = &[Budget::MAX_CREDITS];

/// Does up to so many pieces of a job.
pub fn run_pieces<T>(pieces: usize, mut step: impl FnMut(&mut Budget) -> Poll<T>) {
    (0..pieces).find(|_| step(&mut Budget::new(1)).is_ready());
}
