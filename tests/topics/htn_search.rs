//! The HTN planner on random domains, against exhaustive search.

use plan_core::htn::{
    Defined, Definition, Domain, Keyed, PlanError, Planner, Preference, Visit, any_order,
};
use proptest::prelude::*;
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::networks::{Bounds, Entry, Method, ORDERS, Table, random_table};

/// A task is its index and its depth. With no limit to that, the depth stays 0.
struct Limited<'a>(&'a Table, Option<usize>);

type Task = (usize, usize);

impl Domain for Limited<'_> {
    type State = u8;
    type Task = Task;

    fn define(&self, (task, depth): Task, it: Definition<'_, Self>) -> Defined {
        let methods = match &self.0.0[task] {
            Entry::Action(needs, sets, clears) => {
                let it = it.action().when("needs", |&state| needs.hold(state));
                return it.does(|state| *state = *state & !clears | sets).done();
            }
            Entry::Compound(methods) => methods.iter().filter(|_| Some(depth) != self.1),
        };
        let add = |it: plan_core::htn::Methods<'_, Self>| {
            methods
                .fold(it, |it, Method(needs, tasks, order)| {
                    let tasks = Vec::from_iter(
                        tasks.iter().map(|&task| (task, self.1.map_or(0, |_| depth + 1))),
                    );
                    match (&tasks[..], order) {
                        (&[a, b], Some(_)) => it
                            .method("two", |&state| needs.hold(state).then_some(any_order([a, b]))),
                        (&[a, b, c], Some(pairs)) => it.method("three", |&state| {
                            let free = any_order([a, b, c]);
                            let all = [
                                free,
                                free.before::<0, 2>(),
                                free.before::<0, 1>().before::<0, 2>(),
                                free.before::<0, 2>().before::<1, 2>(),
                            ];
                            needs
                                .hold(state)
                                .then(|| all[ORDERS.iter().position(|it| it == pairs).unwrap()])
                        }),
                        // Enough options that the one which applies is not in the first piece.
                        (tasks, _) => {
                            it.method_for_each("ordered", &[0, 1, 2, 3, 4, 5], |&state, &option| {
                                (option == 5 && needs.hold(state)).then_some(tasks)
                            })
                        }
                    }
                })
                .done()
        };
        add(it.methods())
    }
}

impl Keyed for Limited<'_> {
    fn key(&self, &state: &u8, (task, depth): Task) -> Option<u64> {
        Some(u64::from(state) << 32 | (task << 8 | depth) as u64)
    }
}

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
    fn any_slicing_gives_the_same_plan_for_the_same_credits(table in random_table(true, true), state in 0..8_u8, slices in slicings(), visits in prop::option::of(0..50_usize)) {
        let (mut planner, domain) = (started(state, Preference::Simplest, 10), Limited(&table, None));
        assert_eq!(finish(&mut planner.clone(), &domain, visits, WHOLE), finish(&mut planner, &domain, visits, &slices));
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
