//! Goal-oriented planning, against the `pathfinding` crate.

use std::task::Poll;

use pathfinding::prelude::dijkstra;
use plan_core::Budget;
use plan_core::goap::{Cost, PlanError, Planner, Problem};
use proptest::prelude::*;
use thimble_tests::jobs::{run_sliced, slicings};

use crate::camp::{Action, Camp, GOALS};

#[derive(Debug)]
struct Random(Vec<Action>, u16);

impl Problem for Random {
    type State = u16;
    type Action = Action;

    fn actions(&self) -> &[Action] {
        &self.0
    }

    fn apply(&self, state: u16, action: Action) -> Option<(u16, Cost)> {
        Camp(0).apply(state, action)
    }

    fn is_goal(&self, state: u16) -> bool {
        Camp(self.1).is_goal(state)
    }
}

fn check(problem: &impl Problem<State = u16>, start: u16, slices: &[u32]) {
    let next = |&state: &u16| {
        problem
            .actions()
            .iter()
            .filter_map(move |&it| problem.apply(state, it))
            .map(|it| (it.0, it.1.0))
    };
    let cheapest = dijkstra(&start, next, |&state| problem.is_goal(state)).map(|it| Cost(it.1));
    let mut planner = Box::<Planner<u16, 2_048, 2_048>>::default();
    planner.start(problem, start);
    let (answer, _) = run_sliced(slices, |budget| planner.step(problem, budget));
    assert_eq!(answer.map(|plan| plan.cost), cheapest.ok_or(PlanError::NoPlan));
    let (end, cost) = planner.actions(problem).fold((start, 0), |(state, total), action| {
        problem.apply(state, action).map(|(state, cost)| (state, total + cost.0)).unwrap()
    });
    assert_eq!(answer.map_or((start, 0), |plan| (plan.state, plan.cost.0)), (end, cost));
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn the_plan_is_the_cheapest_and_its_actions_cost_just_that(
        actions in prop::collection::vec((0..64_u16, 0..64_u16, 0..64_u16, 0..64_u16, 0..9_u8), 0..12),
        start in 0..64_u16, goal in 0..64_u16, slices in slicings(),
    ) {
        let actions = actions.into_iter().map(|(a, b, uses, gives, cost)| Action(a & b, uses, gives, cost));
        check(&Random(actions.collect(), goal), start, &slices);
    }
}

#[test]
fn an_estimate_keeps_the_settlers_plans_the_cheapest() {
    GOALS.into_iter().for_each(|goal| check(&Camp(goal), 0, &[500]));
}

#[test]
fn each_lack_of_memory_is_named_and_stopping_gives_a_start_on_the_goal() {
    let (camp, mut planner) = (Camp(GOALS[3]), Planner::<u16, 100, 100>::new());
    assert_eq!(planner.step(&camp, &mut Budget::new(1)), Poll::Ready(Err(PlanError::NotStarted)));
    assert_eq!(Planner::<u16, 999, 4>::new().find(&camp, 0), Err(PlanError::OpenListFull));
    assert_eq!(planner.find(&camp, 0), Err(PlanError::TooManyStates));
    planner.stop();
    let plan = run_sliced(&[1], |budget| planner.step(&camp, budget)).0.unwrap();
    assert!(plan.is_partial && camp.estimate(plan.state) < camp.estimate(0));
}
