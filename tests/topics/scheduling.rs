//! The scheduler, and the line for one search.

use std::task::Poll;

use budget_core::{Budget, NoSuchAgent, Pace, Priority, Scheduler, Waitlist};
use proptest::prelude::*;

const PRIORITIES: [Priority; 3] = [Priority::Low, Priority::Normal, Priority::High];

/// Runs agents whose thoughts each take so many pieces of 500 credits. Returns the frames in which each
/// finished one, and the most that a frame spent.
fn run(agents: &[(Pace, u32)], frames: u32, credits: u32, by_piece: bool) -> (Vec<Vec<u32>>, u32) {
    let (mut scheduler, mut worst) = (Scheduler::<80>::new(), 0);
    agents.iter().enumerate().for_each(|(agent, it)| scheduler.set(agent, it.0).unwrap());
    let (mut done, mut finished) = (vec![0; agents.len()], vec![Vec::new(); agents.len()]);
    for frame in 1..=frames {
        scheduler.begin_frame();
        let mut spent = 0;
        while spent < credits {
            let lent = if by_piece { 1 } else { credits };
            let mut budget = Budget::new(lent);
            let poll = scheduler.step(&mut budget, |turn, budget| {
                while done[turn.agent] < agents[turn.agent].1 {
                    if !budget.spend(500) {
                        return Poll::Pending;
                    }
                    done[turn.agent] += 1;
                }
                assert_eq!(
                    u32::from(turn.frames),
                    frame - finished[turn.agent].last().unwrap_or(&0)
                );
                done[turn.agent] = 0;
                finished[turn.agent].push(frame);
                Poll::Ready(())
            });
            spent += lent - budget.remaining() + budget.overdraft();
            if poll.is_ready() {
                break;
            }
        }
        worst = worst.max(spent);
    }
    (finished, worst)
}

#[test]
fn with_time_to_spare_each_agent_keeps_its_period_and_they_are_spread_out() {
    let agents = Vec::from_iter((0..64).map(|_| (Pace::every(8), 2)).chain([(Pace::every(3), 1)]));
    let (finished, worst) = run(&agents, 100, 200_000, false);
    for (frames, period) in finished.iter().zip([8; 64].into_iter().chain([3])) {
        assert!(
            frames[0] <= period
                && frames.len() >= 12
                && frames.array_windows().all(|[a, b]| b - a == period)
        );
    }
    assert!(worst < 16_000, "{worst}");
    let periods = [0, 10, 11, 20, 41, u32::MAX].map(|distance| Pace::by_distance(distance, 10));
    assert_eq!(periods, [1, 1, 2, 2, 8, 32].map(Pace::every));
}

#[test]
fn under_overload_periods_stretch_alike_and_priorities_get_their_shares() {
    let near_and_far = Vec::from_iter((0..40).map(|agent| (Pace::every(1 + agent / 20 * 3), 8)));
    let counts = Vec::from_iter(run(&near_and_far, 1_000, 20_000, false).0.iter().map(Vec::len));
    assert!(
        counts[..20].iter().all(|&it| it.abs_diff(4 * counts[39]) <= 4) && counts[39] > 30,
        "{counts:?}"
    );

    let ranks = PRIORITIES.map(|priority| (Pace::every(1).with_priority(priority), 1_000));
    let counts = Vec::from_iter(run(&ranks, 12_000, 20_000, false).0.iter().map(Vec::len));
    assert!(
        counts.array_windows().all(|&[low, high]| (36..=44).contains(&(10 * high / low))),
        "{counts:?}"
    );
}

#[test]
fn a_long_job_takes_what_is_left_and_holds_nobody_up() {
    let (finished, _) = run(&[(Pace::every(1), 2_000), (Pace::every(1), 2)], 100, 100_000, false);
    assert_eq!((finished[0].len(), finished[1].len()), (9, 100));
}

#[test]
fn when_other_work_has_spent_the_budget_one_piece_is_still_done_and_nobody_starves() {
    let (mut scheduler, mut thoughts) = (Scheduler::<8>::new(), [0; 8]);
    (0..8).for_each(|agent| scheduler.set(agent, Pace::every(1)).unwrap());
    for credits in [0, 1] {
        for _ in 0..400 {
            let mut budget = Budget::new(credits);
            budget.charge(1_000);
            scheduler.begin_frame();
            for _ in 0..2 {
                let _ = scheduler.step(&mut budget, |turn, budget| {
                    let has_thought = budget.spend(500);
                    thoughts[turn.agent] += u32::from(has_thought);
                    if has_thought { Poll::Ready(()) } else { Poll::Pending }
                });
            }
            assert!(budget.overdraft() <= 1_000 + credits * 1_000, "{budget:?}");
        }
        assert!(thoughts.iter().all(|&count| (count >= 10) == (credits > 0)), "{thoughts:?}");
    }
}

#[test]
fn an_agent_can_be_woken_removed_slowed_or_left_waiting() {
    let mut scheduler = Scheduler::<4>::new();
    (0..4).for_each(|agent| {
        scheduler.set(agent, Pace::every(if agent == 3 { 50 } else { 1 })).unwrap()
    });
    assert_eq!(scheduler.set(4, Pace::every(1)), Err(NoSuchAgent));
    let frames = [1, 2, 3].map(|frame| {
        let mut called = Vec::new();
        if frame == 2 {
            scheduler.wake(3);
            scheduler.remove(0);
        }
        scheduler.begin_frame();
        let poll = scheduler.step(&mut Budget::new(50_000), |turn, _| {
            called.push(turn.agent);
            turn.pace = if turn.agent == 1 { Pace::every(2) } else { turn.pace };
            if turn.agent == 2 { Poll::Pending } else { Poll::Ready(()) }
        });
        assert!(poll.is_ready());
        called
    });
    assert_eq!(frames, [vec![0, 1, 2], vec![2, 3], vec![1, 2]]);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(60))]

    #[test]
    fn nobody_starves_the_frame_holds_and_slices_change_nothing(
        agents in prop::collection::vec((1..5_u8, 0..3_usize, prop_oneof![9 => 1..6_u32, 1 => 1..80_u32]), 1..80),
        credits in 10_000..60_000_u32,
    ) {
        let agents = Vec::from_iter(agents.iter().map(|it| (Pace::every(it.0).with_priority(PRIORITIES[it.1]), it.2)));
        let (finished, worst) = run(&agents, 2_000, credits, false);
        assert!(worst < credits + 1_200 && finished.iter().all(|frames| frames.last() > Some(&1_000)));
        assert_eq!(run(&agents, 50, credits, true), run(&agents, 50, credits, false));
    }

    #[test]
    fn a_waitlist_is_a_queue_without_repeats(changes in prop::collection::vec((0..7_usize, any::<bool>()), 0..200)) {
        let (mut line, mut plain) = (Waitlist::<6>::new(), Vec::new());
        for (agent, joins) in changes {
            if joins {
                assert_eq!(line.join(agent).is_ok(), agent < 6);
                plain.extend((agent < 6 && !plain.contains(&agent)).then_some(agent));
            } else {
                line.leave(agent);
                plain.retain(|&it| it != agent);
            }
            assert_eq!(line.first(), plain.first().copied());
            assert!((0..7).all(|it| line.contains(it) == plain.contains(&it)));
        }
    }
}
