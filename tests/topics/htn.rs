//! The HTN planner, against a plain recursive one.

use std::task::Poll;

use plan_core::Budget;
use plan_core::htn::{Defined, Definition, Domain, PlanError, Planner};
use proptest::collection::vec;
use proptest::prelude::*;
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

#[path = "../../plan-core/examples/journey/domain.rs"]
mod journey;

use journey::Place::{Baltimore, Blagnac, Campus, Dulles, Laboratory};
use journey::Task::{BuyTicket, Fly, HailTaxi, PayDriver, Ride, Travel};
use journey::{Journey, Traveller};

const TRIP: journey::Task = Travel { from: Campus, to: Laboratory };

#[test]
fn with_no_ticket_at_the_first_airport_the_journey_goes_by_the_second() {
    let mut planner = Planner::<_, _, 16, 4>::new();
    let journey = Journey { flights: &[(Dulles, Blagnac)] };
    planner.find(&journey, Traveller::new(Campus, 700), TRIP).unwrap();
    let taxi = |from, to| [HailTaxi, Ride { from, to }, PayDriver];
    let (ticket, flight) =
        (BuyTicket { from: Dulles, to: Blagnac }, Fly { from: Dulles, to: Blagnac });
    let expected = [&[ticket][..], &taxi(Campus, Dulles), &[flight], &taxi(Blagnac, Laboratory)];
    assert_eq!(planner.actions().collect::<Vec<_>>(), expected.concat());
    assert_eq!(planner.state().unwrap().cash, 700 - 600 - 43 - 19);
}

#[test]
fn no_plan_and_each_lack_of_memory_are_told_apart() {
    let journey = Journey { flights: &[(Dulles, Blagnac)] };
    let (rich, poor) = (Traveller::new(Campus, 700), Traveller::new(Campus, 661));
    let mut planner = Planner::<_, _, 16, 5>::new();
    assert_eq!(
        planner.step(&journey, &mut Budget::new(1)),
        Poll::Ready(Err(PlanError::NotStarted))
    );
    assert_eq!(planner.find(&journey, poor, TRIP), Err(PlanError::NoPlan));
    assert_eq!(planner.actions().count(), 0);
    assert_eq!(
        Planner::<_, _, 8, 5>::new().find(&journey, rich.clone(), TRIP),
        Err(PlanError::TooManyTasks)
    );
    assert_eq!(
        Planner::<_, _, 16, 1>::new().find(&journey, rich.clone(), TRIP),
        Err(PlanError::TooManyChoices)
    );
    let by_the_first = Journey { flights: &[(Baltimore, Blagnac)] };
    assert!(Planner::<_, _, 16, 1>::new().find(&by_the_first, rich, TRIP).unwrap().hit_limit);
}

/// A domain as data. The state is eight flags, and a task is an index into the list.
#[derive(Clone, Debug)]
struct Table(Vec<Entry>);

#[derive(Clone, Debug)]
enum Entry {
    Action {
        needs: u8,
        flips: u8,
    },
    /// What each method needs, and its subtasks.
    Compound(Vec<(u8, Vec<usize>)>),
}

impl Domain for Table {
    type State = u8;
    type Task = usize;

    fn define(&self, task: usize, it: Definition<'_, Self>) -> Defined {
        let subtasks = |state: &u8, (needs, tasks): &(u8, Vec<usize>)| {
            (state & needs == *needs).then(|| tasks.clone())
        };
        match &self.0[task] {
            Entry::Action { needs, flips } => {
                it.action(|state| state & needs == *needs, |state| *state ^= flips)
            }
            // Both ways of giving methods, side by side.
            Entry::Compound(methods) => {
                let (family, singles) = methods.split_at(methods.len() / 2);
                let first = it.method_for_each("family", family, subtasks);
                singles
                    .iter()
                    .fold(first, |it, method| it.method("single", |state| subtasks(state, method)))
                    .done()
            }
        }
    }
}

impl Table {
    /// The first plan in the order of the methods, and the state it leaves.
    fn plan(&self, state: u8, agenda: &[usize]) -> Option<(Vec<usize>, u8)> {
        let Some((&task, rest)) = agenda.split_first() else { return Some((vec![], state)) };
        match &self.0[task] {
            Entry::Action { needs, flips } if state & needs == *needs => self
                .plan(state ^ flips, rest)
                .map(|(plan, state)| ([vec![task], plan].concat(), state)),
            Entry::Action { .. } => None,
            Entry::Compound(methods) => {
                (methods.iter().filter(|(needs, _)| state & needs == *needs))
                    .find_map(|(_, subtasks)| self.plan(state, &[subtasks, rest].concat()))
            }
        }
    }
}

/// Four compound tasks over four actions. Without recursion, a task names only later ones.
fn random_table(has_recursion: bool) -> impl Strategy<Value = Table> {
    let needs = || prop::sample::select(vec![0, 0, 1, 2, 4, 3]);
    let compound = move |index: usize| {
        let subtask = if has_recursion { 0..8_usize } else { index + 1..8 };
        vec((needs(), vec(subtask, 0..4)), 0..4).prop_map(Entry::Compound)
    };
    let action = (needs(), 0..8_u8).prop_map(|(needs, flips)| Entry::Action { needs, flips });
    ([0, 1, 2, 3].map(compound), vec(action, 4))
        .prop_map(|(compounds, actions)| Table([compounds.to_vec(), actions].concat()))
}

type Roomy = Planner<u8, usize, 128, 48>;

fn finish(planner: &mut Roomy, table: &Table, slices: &[u32]) -> (Option<(Vec<usize>, u8)>, u64) {
    let (answer, credits) = run_sliced(slices, |budget| planner.step(table, budget));
    assert!(
        answer.map_or_else(
            |why| why == PlanError::NoPlan,
            |plan| !plan.hit_limit && !plan.is_partial
        )
    );
    (answer.ok().map(|_| (planner.actions().collect(), *planner.state().unwrap())), credits)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn any_slicing_gives_the_recursive_planners_plan(table in random_table(false), state in 0..8_u8, slices in slicings()) {
        let mut planner = Roomy::new();
        planner.start(state, 0);
        let whole = finish(&mut planner.clone(), &table, WHOLE);
        assert_eq!(whole.0, table.plan(state, &[0]));
        assert_eq!(finish(&mut planner, &table, &slices), whole);
    }

    #[test]
    fn a_copy_goes_on_alike_and_a_restart_leaves_nothing_behind(table in random_table(false), state in 0..8_u8, pieces in 0..12_usize) {
        let mut planner = Roomy::new();
        planner.start(state, 0);
        run_pieces(pieces, |budget| planner.step(&table, budget));
        assert_eq!(finish(&mut planner.clone(), &table, WHOLE).0, table.plan(state, &[0]));
        planner.stop();
        planner.start(!state, 1);
        assert_eq!(finish(&mut planner, &table, WHOLE).0, table.plan(!state, &[1]));
    }

    #[test]
    fn any_recursion_ends_and_whatever_actions_come_out_can_be_done(table in random_table(true), state in 0..8_u8, pieces in 0..40_usize) {
        let mut planner = Planner::<u8, usize, 10, 4>::new();
        planner.start(state, 0);
        let mut stopped = planner.clone();
        run_pieces(pieces, |budget| stopped.step(&table, budget));
        stopped.stop();
        for planner in [&mut planner, &mut stopped] {
            if let (Ok(plan), _) = run_sliced(&[1_000], |budget| planner.step(&table, budget)) {
                let actions: Vec<usize> = planner.actions().collect();
                assert_eq!(actions.len(), plan.actions as usize);
                assert_eq!(table.plan(state, &actions), Some((actions, *planner.state().unwrap())));
            }
        }
    }
}

#[test]
fn left_recursion_runs_into_the_limit_and_then_the_next_method_is_tried() {
    let table = Table(vec![
        Entry::Compound(vec![(0, vec![0, 1]), (0, vec![1])]),
        Entry::Action { needs: 0, flips: 1 },
    ]);
    let mut planner = Planner::<u8, usize, 6, 8>::new();
    let plan = planner.find(&table, 0, 0).unwrap();
    assert_eq!((plan.actions, plan.hit_limit), (3, true));
}
