//! The HTN planner on random domains, against exhaustive search.

use plan_core::htn::{Defined, Definition, Domain, Keyed, PlanError, Planner, Preference, Visit};
use proptest::prelude::*;
use thimble_tests::domain::{Limited, Task};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced};
use thimble_tests::networks::{Bounds, random_table};

type Roomy = Planner<u8, Task, 128, 200>;
type Answer = Result<(Vec<usize>, u8), PlanError>;

const ANY: Bounds = Bounds { depth: usize::MAX, tasks: usize::MAX, is_prompt: true };

fn started(state: u8, preference: Preference, tasks: usize) -> Roomy {
    let mut planner = Roomy::new();
    planner.set_preference(preference);
    planner.set_limits(tasks, usize::MAX);
    planner.start(state, (0, 0));
    planner
}

fn finish(
    planner: &mut Roomy,
    domain: &Limited<'_>,
    visits: Option<usize>,
    slices: &[u32],
) -> (Answer, u64) {
    let mut visits = visits.map(|count| vec![Visit::EMPTY; count]);
    let (answer, credits) = run_sliced(slices, |budget| match &mut visits {
        Some(visits) => planner.step_remembering(domain, visits, budget),
        None => planner.step(domain, budget),
    });
    (
        answer.map(|_| (planner.actions().map(|it| it.0).collect(), *planner.state().unwrap())),
        credits,
    )
}

/// Each way to search must find a plan just when there is one, and that plan must work.
fn check_every_search(domain: &Limited<'_>, state: u8, bounds: Bounds) -> Vec<PlanError> {
    let (exists, mut failures) = (domain.0.plan(state, bounds).is_some(), vec![]);
    for preference in [Preference::EarliestMethods, Preference::Simplest] {
        for visits in [None, Some(0), Some(3), Some(100)] {
            let (answer, _) =
                finish(&mut started(state, preference, bounds.tasks), domain, visits, WHOLE);
            assert_eq!(answer.is_ok(), exists, "{preference:?} {visits:?} {answer:?}");
            match answer {
                Ok((actions, end)) => assert_eq!(domain.0.replay(state, &actions), Some(end)),
                Err(why) => failures.push(why),
            }
        }
    }
    failures
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn in_total_order_the_plan_is_the_recursive_planners(table in random_table(false, false), state in 0..8_u8) {
        let (answer, _) = finish(&mut started(state, Preference::EarliestMethods, usize::MAX), &Limited(&table, None), None, WHOLE);
        assert_eq!(answer, table.plan(state, ANY).ok_or(PlanError::NoPlan));
    }

    #[test]
    fn a_plan_is_found_exactly_when_exhaustive_search_to_the_same_depth_finds_one(
        (table, depth) in prop_oneof![(random_table(true, false), 1..5_usize), (random_table(true, true), 1..3_usize)],
        state in 0..8_u8,
    ) {
        let failures = check_every_search(&Limited(&table, Some(depth)), state, Bounds { depth, ..ANY });
        assert!(failures.iter().all(|&why| why == PlanError::NoPlan));
    }

    #[test]
    fn with_any_recursion_the_search_is_complete_within_its_memory(table in random_table(true, true), state in 0..8_u8, tasks in 1..11_usize) {
        let failures = check_every_search(&Limited(&table, None), state, Bounds { tasks, ..ANY });
        if failures.contains(&PlanError::NoPlan) {
            assert_eq!(table.plan(state, Bounds { tasks: 13, ..ANY }), None);
        }
    }

    #[test]
    fn a_copy_in_mid_plan_goes_on_alike_and_a_restart_leaves_nothing_behind(table in random_table(true, true), state in 0..8_u8, pieces in 0..40_usize) {
        let (mut planner, domain) = (started(state, Preference::EarliestMethods, 10), Limited(&table, None));
        let expected = finish(&mut planner.clone(), &domain, None, WHOLE);
        run_pieces(pieces, |budget| planner.step(&domain, budget));
        let (mut copy, mut stopped) = (planner.clone(), planner.clone());
        let rest = finish(&mut planner, &domain, None, WHOLE);
        assert_eq!(finish(&mut copy, &domain, None, &[1]), rest);
        assert_eq!(rest.0, expected.0);

        stopped.stop();
        if let (Ok((actions, end)), _) = finish(&mut stopped, &domain, None, &[1]) {
            assert_eq!(table.replay(state, &actions), Some(end));
        }
        stopped.start(state, (0, 0));
        assert_eq!(finish(&mut stopped, &domain, None, WHOLE), expected);
    }
}

/// So many days, each of which earns a coin or none, and then this price to meet exactly.
struct Saving(u8);

#[derive(Clone, Copy, PartialEq)]
enum Chore {
    TwoWays,
    Days(u8),
    Earn(u8),
}

impl Domain for Saving {
    type State = u8;
    type Task = Chore;

    fn define(&self, task: Chore, it: Definition<'_, Self>) -> Defined {
        match task {
            Chore::TwoWays => it
                .method("first", |_| Some([Chore::Days(2)]))
                .method("last", |_| Some([Chore::Days(2)]))
                .done(),
            Chore::Days(0) => it.action().when("exact", |&coins| coins == self.0).done(),
            Chore::Days(left) => it
                .method("rest", |_| Some([Chore::Earn(0), Chore::Days(left - 1)]))
                .method("work", |_| Some([Chore::Earn(1), Chore::Days(left - 1)]))
                .done(),
            Chore::Earn(wage) => it.action().does(|coins| *coins += wage).done(),
        }
    }
}

impl Keyed for Saving {
    fn key(&self, &coins: &u8, task: Chore) -> Option<u64> {
        let Chore::Days(left) = task else { return None };
        Some(u64::from(left) << 32 | u64::from(coins))
    }
}

/// Fourteen days have 16,384 courses, but only 120 places. Only the last course earns enough.
#[test]
fn remembering_tries_each_place_about_once() {
    let [forgetful, mindful] = [0, 1_000].map(|count| {
        let mut planner = Planner::<u8, Chore, 64, 32>::new();
        let mut visits = vec![Visit::EMPTY; count];
        planner.start(0, Chore::Days(14));
        let (answer, credits) =
            run_sliced(WHOLE, |budget| planner.step_remembering(&Saving(14), &mut visits, budget));
        assert_eq!((answer.err(), planner.state()), (None, Some(&14)));
        credits
    });
    assert!(50 * mindful < forgetful, "{mindful} against {forgetful}");
}

/// To go back from resting takes the only choice, which the first way holds.
#[test]
fn what_failed_for_lack_of_choices_is_tried_again_with_more_to_spare() {
    let (mut planner, visits) = (Planner::<u8, Chore, 16, 1>::new(), &mut [Visit::EMPTY; 100]);
    planner.start(0, Chore::TwoWays);
    let answer = run_sliced(WHOLE, |budget| planner.step_remembering(&Saving(2), visits, budget)).0;
    assert_eq!((answer.err(), planner.state()), (None, Some(&2)));
}
