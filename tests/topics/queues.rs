//! The queue that shares an engine's memory, with waiters that come in any order, are cloned, or never come back.

use budget_core::{Access, Queue, Ticket};
use fastrand::Rng;
use proptest::prelude::*;

/// An engine that remembers whose work it holds, and how much of it is done.
#[derive(Default)]
struct Shared {
    queue: Queue,
    owner: usize,
    done: u32,
}

impl Shared {
    /// Does one piece of a job, if it may. Returns whether that ended the job.
    fn work(&mut self, waiter: usize, ticket: &mut Ticket, pieces: u32) -> bool {
        match self.queue.ask(ticket) {
            Access::Wait => return false,
            Access::Start => (self.owner, self.done) = (waiter, 0),
            Access::Resume => assert_eq!(self.owner, waiter, "it resumed another's work"),
        }
        self.done += 1;
        if self.done >= pieces {
            self.queue.leave(ticket);
        }
        self.done >= pieces
    }
}

#[test]
fn a_holder_that_never_comes_back_is_passed_over_and_so_is_the_next_in_line() {
    let (mut shared, mut tickets) = (Shared::default(), [const { Ticket::new() }; 3]);
    (0..3).for_each(|waiter| assert!(!shared.work(waiter, &mut tickets[waiter], 9)));
    let asks = (1..1_000).find(|_| shared.work(2, &mut tickets[2], 1));
    assert!(asks.is_some_and(|asks| (128..=200).contains(&asks)), "{asks:?}");
    assert_eq!(shared.queue.ask(&mut tickets[0]), Access::Start);
}

#[test]
fn a_clone_never_resumes_work_that_its_original_has_gone_on_with() {
    let (mut shared, mut original) = (Shared::default(), Ticket::new());
    shared.work(0, &mut original, 5);
    let mut clone = original.clone();
    let mut finished = Vec::new();
    for _ in 0..12 {
        for (waiter, ticket) in [&mut original, &mut clone].into_iter().enumerate() {
            if !finished.contains(&waiter) && shared.work(waiter, ticket, 5) {
                finished.push(waiter);
            }
        }
    }
    assert_eq!(finished, [0, 1]);
}

#[test]
fn a_waiter_that_asks_a_thousand_times_less_often_still_finishes() {
    let (mut shared, [mut eager, mut slow]) = (Shared::default(), [Ticket::new(), Ticket::new()]);
    let mut jobs = [0; 2];
    for call in 0..200_000 {
        jobs[0] += u32::from(shared.work(0, &mut eager, 3));
        jobs[1] += u32::from(call % 1_000 == 0 && shared.work(1, &mut slow, 3));
    }
    assert!(jobs.iter().all(|&count| count >= 40), "{jobs:?}");
}

proptest! {
    /// Each asks once a frame or more, in an order that changes, and asks again as soon as it has finished.
    #[test]
    fn turns_come_in_the_order_that_waiters_joined(
        pieces in prop::collection::vec(4..40_u32, 1..100),
        seed in any::<u64>(),
    ) {
        let (mut shared, mut random) = (Shared::default(), Rng::with_seed(seed));
        let (mut tickets, mut order) = (vec![Ticket::new(); pieces.len()], Vec::from_iter(0..pieces.len()));
        let (mut line, mut jobs) = (std::collections::VecDeque::new(), 0);
        for _ in 0..300 {
            random.shuffle(&mut order);
            for &waiter in &order {
                if !tickets[waiter].is_in_line() {
                    line.push_back(waiter);
                }
                if shared.work(waiter, &mut tickets[waiter], pieces[waiter]) {
                    prop_assert_eq!(line.pop_front(), Some(waiter));
                    jobs += 1;
                }
            }
        }
        prop_assert!(jobs >= 300 / 40);
    }

    /// Copies of any ticket turn up, and waiters vanish. `work` checks that nobody resumes what is not theirs.
    #[test]
    fn whatever_the_others_do_one_that_keeps_asking_is_served(seed in any::<u64>()) {
        let (mut shared, mut random) = (Shared::default(), Rng::with_seed(seed));
        let mut tickets = [const { Ticket::new() }; 6];
        for _ in 0..500 {
            let (waiter, other) = (random.usize(..6), random.usize(..6));
            match random.u8(..20) {
                0 => tickets[waiter] = Ticket::new(),
                1 => shared.queue.leave(&mut tickets[waiter]),
                // The work in hand is the copy's as much as the original's, until one of them goes on.
                2 if waiter != other => {
                    tickets[waiter] = tickets[other].clone();
                    shared.work(other, &mut tickets[other], 5);
                }
                _ => _ = shared.work(waiter, &mut tickets[waiter], 5),
            }
        }
        prop_assert!((0..10_000).any(|_| shared.work(0, &mut tickets[0], 5)));
    }
}
