//! Task assignment, tokens and messages.

use plan_core::squad::{Listener, Manager, Missed, Radio, Tokens};
use proptest::prelude::*;
use thimble_tests::grids::noise;
use thimble_tests::jobs::{run_pieces, run_sliced, slicings};

fn tasks<const MEMBERS: usize>(manager: &Manager<MEMBERS, 6>) -> [Option<usize>; MEMBERS] {
    std::array::from_fn(|member| manager.task_of(member))
}

#[test]
fn noise_in_fitness_reshuffles_nobody_but_an_urgent_task_takes_a_member() {
    let changes = |loyalty| {
        let mut manager = Manager::<4, 6>::new();
        *manager.priorities_mut() = [3, 2, 1, 0, 0, 0];
        let reviews = Vec::from_iter((0..100).map(|frame| {
            manager.start(loyalty);
            manager
                .finish(|member, task| Some(noise(frame, (member * 6 + task) as u32) as u16 % 10));
            tasks(&manager)
        }));
        reviews.array_windows().filter(|[before, after]| before != after).count()
    };
    assert!(changes(0) > 50 && changes(10) == 0);

    let mut manager = Manager::<1, 6>::new();
    let assigned = [[1, 0], [1, 9], [1, 0]].map(|[patrol, alarm]| {
        *manager.priorities_mut() = [patrol, alarm, 0, 0, 0, 0];
        manager.start(1_000);
        manager.finish(|_, _| Some(0));
        manager.task_of(0)
    });
    assert_eq!(assigned, [0, 1, 0].map(Some));
}

#[test]
fn tokens_cap_the_attackers_and_everyone_gets_turns() {
    let (mut tokens, mut turns) = (Tokens::<5>::new(), [0_u32; 5]);
    for frame in 0..1_000 {
        for (agent, turns) in turns.iter_mut().enumerate() {
            if tokens.ask(agent, 2).unwrap() && frame % 10 == agent {
                tokens.release(agent);
                *turns += 1;
            }
            assert!((0..5).filter(|&it| tokens.holds(it)).count() <= 2);
        }
    }
    assert!(turns.iter().all(|&it| it >= 40 && it.abs_diff(turns[0]) <= 2), "{turns:?}");
    assert!(tokens.ask(5, 2).is_err());
}

#[test]
fn each_listener_gets_each_message_in_order_or_hears_how_many_it_missed() {
    let (mut radio, mut slow) = (Radio::<u8, 3>::new(), Listener::new());
    (0..4).for_each(|message| radio.send(u32::MAX, message));
    let mut late = radio.listener();
    radio.send(1, 4);
    let heard = [(); 4].map(|()| radio.receive(&mut slow, 2, 3).map(Option::<&u8>::copied));
    assert_eq!(heard, [Err(Missed(2)), Ok(Some(2)), Ok(Some(3)), Ok(None)]);
    assert_eq!([(); 2].map(|()| radio.receive(&mut late, 2, 0)), [Ok(Some(&4)), Ok(None)]);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(500))]

    #[test]
    fn each_task_by_priority_gets_the_fittest_member_that_is_left(
        priorities in prop::array::uniform6(prop_oneof![0..3_u8, Just(255)]),
        fitness in prop::array::uniform4(prop::array::uniform6(prop::option::of(0..5_u16))),
        slices in slicings(),
    ) {
        let (mut order, mut expected) = (Vec::from_iter((0..6).filter(|&it| priorities[it] > 0)), [None; 4]);
        order.sort_by_key(|&task| std::cmp::Reverse(priorities[task]));
        for task in order {
            let free = (0..4).rev().filter(|&it| expected[it].is_none() && fitness[it][task].is_some());
            free.max_by_key(|&it| fitness[it][task]).into_iter().for_each(|it| expected[it] = Some(task));
        }
        let mut manager = Manager::<4, 6>::new();
        *manager.priorities_mut() = priorities;
        manager.start(3);
        run_sliced(&slices, |budget| manager.step(|member, task| fitness[member][task], 50, budget));
        assert_eq!(tasks(&manager), expected);
        manager.start(0);
        run_pieces(5, |budget| manager.step(|_, _| None, 50, budget));
        assert_eq!(tasks(&manager), expected);
    }
}
