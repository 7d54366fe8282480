//! The executor on random domains, changes and budgets, against a plain one that plans at once.

use std::collections::VecDeque;

use fastrand::Rng;
use plan_core::htn::{Executor, Planner};
use plan_core::{Actor, Budget, Status};
use proptest::prelude::*;
use thimble_tests::domain::{Limited, Task};
use thimble_tests::grids::noise;
use thimble_tests::networks::{Entry, Method, Table, random_table};

type Mind = Executor<u8, Task, 96>;
type Shared = Planner<u8, Task, 128, 64>;

/// The methods and places on the way down to a step.
type Way = Vec<(usize, usize)>;

#[derive(Clone, Default)]
struct Plan {
    /// Each compound task's way and method.
    methods: Vec<(Way, usize)>,
    steps: VecDeque<(usize, Way)>,
}

fn apply(table: &Table, task: usize, state: u8) -> Option<u8> {
    let Entry::Action(needs, sets, clears) = table.0[task] else { unreachable!() };
    needs.hold(state).then_some(state & !clears | sets)
}

fn search(table: &Table, state: u8, agenda: &[(usize, Way)], mut plan: Plan) -> Option<Plan> {
    let [(task, way), rest @ ..] = agenda else { return Some(plan) };
    let Entry::Compound(methods) = &table.0[*task] else {
        plan.steps.push_back((*task, way.clone()));
        return search(table, apply(table, *task, state)?, rest, plan);
    };
    methods.iter().enumerate().filter(|it| it.1.0.hold(state)).find_map(
        |(number, Method(_, tasks, _))| {
            let subtasks = tasks
                .iter()
                .enumerate()
                .map(|(place, &it)| (it, [&way[..], &[(number, place)]].concat()));
            let mut plan = plan.clone();
            plan.methods.push((way.clone(), number));
            search(table, state, &Vec::from_iter(subtasks.chain(rest.iter().cloned())), plan)
        },
    )
}

fn plan_from(table: &Table, state: u8) -> Option<Plan> {
    search(table, state, &[(0, vec![])], Plan::default())
}

impl Plan {
    fn outranks(&self, way: &Way) -> bool {
        let own = |depth| self.methods.iter().find(|it| it.0 == way[..depth]).unwrap().1;
        (0..way.len())
            .find(|&depth| own(depth) != way[depth].0)
            .is_some_and(|depth| own(depth) < way[depth].0)
    }
}

#[derive(Default)]
struct Reference {
    steps: VecDeque<(usize, Way)>,
    is_running: bool,
    /// The state that needs no new plan, and the one that the plan's own steps lead to once any is done.
    known: Option<u8>,
    origin: u8,
    foreseen: Option<u8>,
    is_doubted: bool,
}

impl Reference {
    fn drop_plan(&mut self, world: &mut World) {
        for (task, _) in self.steps.drain(..) {
            if std::mem::take(&mut self.is_running) {
                world.abort((task, 0))
            } else {
                world.cancel((task, 0))
            }
        }
    }

    fn weigh(&mut self, table: &Table, world: &mut World) {
        (self.known, self.is_doubted) = (Some(world.state), true);
        let Some(rival) = plan_from(table, world.state) else { return };
        let is_seamless = self.steps.front().map(|it| it.0) == rival.steps.front().map(|it| it.0);
        if let Some((_, way)) = self.steps.front() {
            let control = self.foreseen.and_then(|state| plan_from(table, state));
            if !rival.outranks(way)
                || !is_seamless && control.is_some_and(|it| it.methods == rival.methods)
            {
                return;
            }
        }
        let carries_on = is_seamless && std::mem::take(&mut self.is_running);
        self.steps.drain(..usize::from(carries_on));
        self.drop_plan(world);
        (self.steps, self.is_running) = (rival.steps, carries_on);
        (self.origin, self.foreseen, self.is_doubted) = (world.state, None, false);
    }

    fn frame(&mut self, table: &Table, world: &mut World) {
        if self.known != Some(world.state) {
            self.weigh(table, world);
        }
        let Some(&(task, _)) = self.steps.front() else { return };
        if !self.is_running && apply(table, task, world.state).is_none() {
            self.known = None;
            return self.drop_plan(world);
        } else if !std::mem::replace(&mut self.is_running, true) {
            world.start((task, 0));
        }
        let status = world.tick((task, 0));
        self.is_running = status == Status::Running;
        if !self.is_running {
            self.steps.pop_front();
        }
        if let (Status::Success, &Entry::Action(_, sets, clears)) = (status, &table.0[task]) {
            world.state = world.state & !clears | sets;
            self.foreseen = apply(table, task, self.foreseen.unwrap_or(self.origin));
            self.known = (!self.is_doubted && !self.steps.is_empty()).then_some(world.state);
        } else if status == Status::Failure {
            self.known = None;
            self.drop_plan(world);
        }
    }
}

/// What happens follows from how many actions have started, and not from the time. The fourth flag matters to nothing.
#[derive(Default)]
struct World {
    seed: u32,
    state: u8,
    flips: u8,
    starts: u32,
    /// The action, and its ticks since the mind was last busy.
    running: Option<(Task, u32)>,
    calls: Vec<(&'static str, usize)>,
}

impl Actor<Task> for World {
    fn start(&mut self, task: Task) {
        assert_eq!(self.running.replace((task, 0)), None);
        self.calls.push(("start", task.0));
        self.starts += 1;
    }

    fn tick(&mut self, task: Task) -> Status {
        let (_, ticks) = self.running.take().filter(|it| it.0 == task).unwrap();
        let roll = noise(self.seed, self.starts);
        if roll & 3 != 0 && self.calls.last() == Some(&("start", task.0)) {
            self.calls.push(("change", 0));
            self.flips = 1 << (roll >> 2 & 3);
        }
        if roll & 16 != 0 && ticks < 3 {
            self.running = Some((task, ticks + 1));
            return Status::Running;
        }
        self.calls.push(("end", task.0));
        (roll >> 5 & 15 != 0).into()
    }

    fn abort(&mut self, task: Task) {
        assert_eq!(self.running.take().map(|it| it.0), Some(task));
        self.calls.push(("abort", task.0));
    }

    fn cancel(&mut self, task: Task) {
        self.calls.push(("cancel", task.0));
    }
}

impl World {
    fn frame(&mut self, table: &Table, mind: &mut Mind, planner: &mut Shared, budget: &mut Budget) {
        let mut state = self.state;
        if mind.think(planner, &Limited(table, None), &state, (0, 0), budget).is_pending() {
            self.running = self.running.map(|(task, _)| (task, 0));
        }
        mind.tick(&Limited(table, None), &mut state, self);
        self.state = state ^ std::mem::take(&mut self.flips);
        assert_eq!(mind.running(), self.running.map(|it| it.0));
        assert!(mind.running().is_none_or(|task| mind.plan().next() == Some(task)));
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    #[test]
    fn on_any_budget_and_a_shared_planner_every_call_is_as_the_references(
        table in random_table(false, false),
        seed: u32,
        most in prop::sample::select(vec![1, 900, 4_000, 1_000_000_u32]),
    ) {
        let new_world = |agent| World { seed: seed ^ agent, state: (seed >> (3 * agent)) as u8 & 7, ..World::default() };
        let expected = [0, 1, 2].map(|agent| {
            let (mut world, mut reference) = (new_world(agent), Reference::default());
            for _ in 0..60 {
                reference.frame(&table, &mut world);
                world.state ^= std::mem::take(&mut world.flips);
            }
            world.calls
        });
        let (mut worlds, mut minds) = ([0, 1, 2].map(new_world), [const { Mind::new() }; 3]);
        let (mut planner, mut random, mut order) = (Shared::new(), Rng::with_seed(seed.into()), [0, 1, 2]);
        for _ in 0..200_000 {
            if worlds.iter().zip(&expected).all(|(world, calls)| world.calls.len() >= calls.len()) {
                break;
            }
            let mut budget = Budget::new(random.u32(..=most));
            random.shuffle(&mut order);
            order.iter().for_each(|&it| worlds[it].frame(&table, &mut minds[it], &mut planner, &mut budget));
        }
        for (world, calls) in worlds.iter().zip(&expected) {
            prop_assert_eq!(&world.calls[..calls.len().min(world.calls.len())], &calls[..]);
        }
    }

    /// Here the world does not wait. Once it settles, whatever plan was running ends, and the next is the reference's.
    #[test]
    fn after_changes_in_any_frame_it_comes_to_run_the_same_action(table in random_table(false, false), seed: u32) {
        let (mut world, mut mind, mut planner) = (World { seed, ..World::default() }, Mind::new(), Shared::new());
        let mut random = Rng::with_seed(seed.into());
        for _ in 0..150 {
            world.state ^= random.u8(..16) & random.u8(..16) & random.u8(..16);
            world.frame(&table, &mut mind, &mut planner, &mut Budget::new(random.u32(..3_000)));
        }
        let (calm, mut has_ended) = (world.state, false);
        let has_new_plan = |_: &u32| {
            has_ended |= mind.plan().next().is_none() && !mind.is_in_line();
            world.state = calm;
            let _ = mind.think(&mut planner, &Limited(&table, None), &calm, (0, 0), &mut Budget::new(2_000));
            if has_ended {
                return !mind.is_in_line();
            }
            mind.tick(&Limited(&table, None), &mut { calm }, &mut world);
            if world.calls.len() > 2_000 {
                mind.abort(&mut world);
            }
            false
        };
        prop_assert!((0..50_000).find(has_new_plan).is_some());
        let expected = plan_from(&table, calm).unwrap_or_default().steps.into_iter().map(|it| (it.0, 0));
        prop_assert!(mind.plan().eq(expected));
    }
}
