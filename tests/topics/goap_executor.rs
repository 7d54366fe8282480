//! GOAP in a world that changes: reading a plan, choosing among goals, and running it.

use std::task::Poll;

use plan_core::goap::{Cost, Executor, PlanError, Planner, Problem, Progress};
use plan_core::{Actor, Budget, Setbacks, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Knead,
    Bake,
    Buy,
    Eat,
    Nap,
}

use Action::*;

/// How far the bread has come, and how tired the baker is.
type State = [u8; 2];

#[derive(Clone, Copy)]
struct Goal {
    is_rest: bool,
    has_oven: bool,
    has_shop: bool,
}

const FED: Goal = Goal { is_rest: false, has_oven: true, has_shop: true };
const GOALS: [Goal; 2] = [FED, Goal { is_rest: true, ..FED }];

impl Problem for Goal {
    type State = State;
    type Action = Action;

    fn actions(&self) -> &[Action] {
        &[Buy, Knead, Bake, Eat, Nap]
    }

    fn apply(&self, [bread, tired]: State, action: Action) -> Option<(State, Cost)> {
        match (action, bread) {
            (Buy, 0) if self.has_shop => Some(([2, tired], Cost(9))),
            (Bake, _) if !self.has_oven => None,
            (Knead, 0) | (Bake, 1) | (Eat, 2) => Some(([bread + 1, tired], Cost(1))),
            (Nap, _) => Some(([bread, 0], Cost(1))),
            _ => None,
        }
    }

    fn is_goal(&self, [bread, tired]: State) -> bool {
        if self.is_rest { tired == 0 } else { bread == 3 }
    }

    fn urgency(&self, [_, tired]: State, is_pursued: bool) -> i32 {
        5 * i32::from(is_pursued) + if self.is_rest { tired.into() } else { 10 }
    }

    fn is_uninterruptible(&self, action: Action) -> bool {
        action == Eat
    }
}

/// Each action takes 200 frames.
#[derive(Default)]
struct Baker {
    frames: u32,
    burns_bread: bool,
    calls: Vec<(&'static str, Action)>,
}

impl Actor<Action> for Baker {
    fn start(&mut self, action: Action) {
        self.frames = 0;
        self.calls.push(("start", action));
    }

    fn tick(&mut self, action: Action) -> Status {
        self.frames += 1;
        if self.frames < 200 {
            Status::Running
        } else {
            (action != Bake || !self.burns_bread).into()
        }
    }

    fn abort(&mut self, action: Action) {
        self.calls.push(("abort", action));
    }

    fn cancel(&mut self, action: Action) {
        self.calls.push(("cancel", action));
    }
}

type Shared = Planner<State, 16, 16>;

#[test]
fn a_plan_is_read_as_it_was_found_and_by_the_cheapest_way_to_each_state() {
    let mut planner = Shared::new();
    planner.find(&FED, [0, 0]).unwrap();
    assert!(planner.actions(&Goal { has_oven: false, ..FED }).eq([Knead, Bake, Eat]));
}

#[test]
fn with_no_plan_it_names_the_actions_that_were_never_possible() {
    let (mut planner, goal) = (Shared::new(), Goal { has_oven: false, has_shop: false, ..FED });
    assert_eq!(planner.find(&goal, [0, 0]), Err(PlanError::NoPlan));
    assert!(planner.impossible_actions(&goal).eq([Buy, Bake, Eat]));

    let (mut mind, mut state, budget) =
        (Executor::<_, _, 4>::new(), [0, 0], &mut Budget::new(100_000));
    assert_eq!(
        mind.think(&mut planner, &[goal], state, budget),
        Poll::Ready(Err(PlanError::NoPlan))
    );
    assert_eq!(
        mind.tick(&[goal], &mut state, &mut Baker::default()),
        Progress::Stuck(PlanError::NoPlan)
    );
    assert_eq!(mind.think(&mut planner, &[goal, GOALS[1]], [0, 1], budget), Poll::Ready(Ok(())));
    assert_eq!(mind.goal(), Some(1));
    let answer = Executor::<_, _, 2>::new().think(&mut planner, &[FED], state, budget);
    assert_eq!(answer, Poll::Ready(Err(PlanError::TooManySteps)));
}

/// The calls that each of two bakers on one planner gets, if they grow so tired as an action begins.
fn day(
    credits: u32,
    (action, tired): (Action, u8),
    burns_bread: bool,
) -> Vec<(&'static str, Action)> {
    let new = |()| {
        (
            Executor::<_, _, 4>::new(),
            Setbacks::<_, 1>::new(),
            [0, 0],
            Baker { burns_bread, ..Baker::default() },
        )
    };
    let (mut planner, mut bakers) = (Shared::new(), [(); 2].map(new));
    for _ in 0..3_000 {
        let mut budget = Budget::new(credits);
        for (mind, setbacks, state, baker) in &mut bakers {
            let _ = mind.think(
                &mut planner,
                &GOALS.each_ref().map(|it| setbacks.on(it)),
                *state,
                &mut budget,
            );
            mind.tick(&GOALS, state, baker);
            if let Some(failed) = mind.failed() {
                setbacks.add(failed, 9_000);
                state[0] = 0;
            }
            if baker.frames == 1
                && baker.calls.iter().filter(|it| it.1 == action).eq(&[("start", action)])
            {
                state[1] = tired;
            }
        }
    }
    let [first, second] = bakers.map(|it| it.3.calls);
    assert_eq!(first, second);
    first
}

#[test]
fn on_any_budget_a_goal_gives_way_only_to_one_that_is_more_urgent_by_the_margin() {
    let starts = |actions: &[Action]| Vec::from_iter(actions.iter().map(|&it| ("start", it)));
    for credits in [1, 2_000, 1_000_000] {
        assert_eq!(day(credits, (Bake, 15), false), starts(&[Knead, Bake, Eat, Nap]));
        let dropped = vec![("abort", Bake), ("cancel", Eat)];
        assert_eq!(
            day(credits, (Bake, 16), false),
            [starts(&[Knead, Bake]), dropped, starts(&[Nap, Bake, Eat])].concat()
        );
        assert_eq!(day(credits, (Eat, 99), false), starts(&[Knead, Bake, Eat, Nap]));
        assert_eq!(
            day(credits, (Nap, 0), true),
            [starts(&[Knead, Bake]), vec![("cancel", Eat)], starts(&[Buy, Eat])].concat()
        );
    }
}
