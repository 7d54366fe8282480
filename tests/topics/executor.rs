//! Running plans, on the guard that the workloads measure.

use std::task::Poll;

use plan_core::htn::{Executor, PlanError, Planner, Progress};
use plan_core::tree::{self, Node, Runner, Senses, Tree};
use plan_core::{Actor, Budget, Status};
use proptest::prelude::*;

use crate::guard::Place::{Armoury, Gate, Kitchen, Tower, Wall, Yard};
use crate::guard::Task::{self, Drink, Live, Look, Ring, Shoot, Strike, Take, Walk};
use crate::guard::Weapon::{Bow, Sword};
use crate::guard::{Castle, Guard};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Start(Task),
    Tick(Task),
    Abort(Task),
}

use Call::{Abort, Start, Tick};

/// Each action takes three frames. It insists on one start before the ticks, and one end.
#[derive(Clone, Debug, Default, PartialEq)]
struct Body {
    running: Option<(Task, u8)>,
    fails: bool,
    calls: Vec<Call>,
}

impl Actor<Task> for Body {
    fn start(&mut self, task: Task) {
        assert_eq!(self.running.replace((task, 3)), None);
        self.calls.push(Start(task));
    }

    fn tick(&mut self, task: Task) -> Status {
        let (_, left) = self.running.take().filter(|it| it.0 == task).unwrap();
        self.calls.push(Tick(task));
        self.running = (left > 1 && !self.fails).then_some((task, left - 1));
        if self.running.is_some() { Status::Running } else { (!self.fails).into() }
    }

    fn abort(&mut self, task: Task) {
        assert_eq!(self.running.take().map(|it| it.0), Some(task));
        self.calls.push(Abort(task));
    }
}

#[derive(Clone)]
struct World<const STEPS: usize = 6> {
    planner: Planner<Guard, Task, 16, 6>,
    mind: Executor<Guard, Task, STEPS>,
    guard: Guard,
    body: Body,
    task: Task,
}

impl<const STEPS: usize> World<STEPS> {
    fn new(guard: Guard) -> Self {
        Self {
            planner: Planner::new(),
            mind: Executor::new(),
            guard,
            body: Body::default(),
            task: Live,
        }
    }

    fn think(&mut self, credits: u32) -> Poll<Result<(), PlanError>> {
        self.mind.think(
            &mut self.planner,
            &Castle,
            &self.guard,
            self.task,
            &mut Budget::new(credits),
        )
    }

    fn frame_with(&mut self, credits: u32) -> (Progress, Vec<Call>) {
        let _ = self.think(credits);
        let outcome = self.mind.tick(&Castle, &mut self.guard, &mut self.body);
        let calls = std::mem::take(&mut self.body.calls);
        assert!(
            calls.iter().filter(|it| matches!(it, Tick(_))).count() <= 1,
            "two ticks in a frame: {calls:?}"
        );
        (outcome, calls)
    }

    fn frame(&mut self) -> Vec<Call> {
        self.frame_with(100_000).1
    }

    /// The actions that are started until the plan ends, and how it does.
    fn run(&mut self) -> (Vec<Task>, Progress) {
        let mut started = vec![];
        loop {
            let (outcome, calls) = self.frame_with(100_000);
            started.extend(
                calls.iter().filter_map(|&it| if let Start(task) = it { Some(task) } else { None }),
            );
            if outcome != Progress::Acting {
                return (started, outcome);
            }
        }
    }
}

fn alarmed() -> World {
    World::new(Guard { foe: Some(Yard), ..Guard::at(Gate) })
}

#[test]
fn effects_are_done_as_actions_succeed_but_expected_ones_are_left_to_the_senses() {
    let mut world = alarmed();
    let plan = [Walk(Tower), Ring, Walk(Armoury), Take(Sword), Walk(Yard), Strike];
    assert_eq!(world.run(), (plan.into(), Progress::Done));
    assert_eq!(
        world.guard,
        Guard { foe: Some(Yard), weapon: Some(Sword), is_alarm_raised: true, ..Guard::at(Yard) }
    );
    assert_eq!(world.run(), (vec![Strike], Progress::Done));
}

#[test]
fn a_replan_to_the_same_or_a_lower_priority_does_not_restart_the_running_action() {
    let mut world = alarmed();
    assert_eq!(world.frame(), [Start(Walk(Tower)), Tick(Walk(Tower))]);
    world.guard.arrows = 2;
    assert_eq!(world.frame(), [Tick(Walk(Tower))]);
    world.guard.foe = None;
    assert_eq!(world.frame(), [Tick(Walk(Tower))]);
    assert_eq!(world.frame(), [Start(Ring), Tick(Ring)]);
}

#[test]
fn neither_a_task_that_is_done_nor_another_draw_outranks_the_running_plan() {
    let mut world = alarmed();
    while world.mind.running() != Some(Walk(Yard)) {
        world.frame();
    }
    // From here a new plan would take the first methods of `RaiseAlarm` and `Arm`.
    world.guard.arrows = 0;
    assert_eq!(world.frame(), [Tick(Walk(Yard))]);

    let mut world = World::<6>::new(Guard::at(Tower));
    for _ in 0..200 {
        world.guard.arrows ^= 1;
        assert!(!world.frame().iter().any(|call| matches!(call, Abort(_))));
    }
}

#[test]
fn a_higher_priority_at_the_top_or_deeper_down_aborts_the_action_before_the_next_starts() {
    let mut world = alarmed();
    world.frame();
    world.guard.is_alarm_raised = true;
    assert_eq!(world.frame(), [Abort(Walk(Tower)), Start(Walk(Armoury)), Tick(Walk(Armoury))]);
    world.guard.health = 1;
    assert_eq!(world.frame(), [Abort(Walk(Armoury)), Start(Walk(Kitchen)), Tick(Walk(Kitchen))]);
    assert!(world.mind.plan().eq([Walk(Kitchen), Drink]));
}

#[test]
fn the_running_action_goes_on_while_a_new_plan_is_made_and_no_other_starts() {
    let mut world = alarmed();
    world.frame();
    world.guard.health = 1;
    let calls = Vec::from_iter((0..500).flat_map(|_| world.frame_with(1).1).take(3));
    assert_eq!(calls, [Tick(Walk(Tower)), Tick(Walk(Tower)), Start(Walk(Kitchen))]);
}

#[test]
fn a_condition_that_lapses_or_an_action_that_fails_breaks_the_plan_and_another_is_made() {
    let archer =
        Guard { foe: Some(Wall), weapon: Some(Bow), is_alarm_raised: true, ..Guard::at(Gate) };
    let mut world = World::<6>::new(archer);
    assert_eq!(world.frame(), [Start(Shoot), Tick(Shoot)]);
    world.guard.foe = None;
    assert_eq!(world.frame_with(100_000), (Progress::Broken, vec![Abort(Shoot)]));

    let mut world = alarmed();
    world.body.fails = true;
    assert_eq!((world.run(), world.guard.at), ((vec![Walk(Tower)], Progress::Broken), Gate));
    assert_eq!(world.frame()[0], Start(Walk(Tower)));
}

#[test]
fn a_task_for_later_is_decomposed_in_the_state_in_which_it_is_reached() {
    let mut world = World::<6>::new(Guard::at(Tower));
    world.frame();
    assert_eq!(world.mind.plan().last(), Some(Task::Inspect));
    world.frame();
    world.frame();
    for (at, looks) in [(Gate, 2), (Kitchen, 1)] {
        let mut world = world.clone();
        world.guard.at = at;
        assert_eq!(world.run(), (vec![Look; looks], Progress::Done));
    }
}

#[test]
fn with_no_plan_nothing_is_tried_until_something_changes() {
    let mut world = World::<6>::new(Guard { foe: Some(Wall), arrows: 0, ..Guard::at(Gate) });
    world.task = Task::Attack(Wall);
    assert_eq!(world.think(100_000), Poll::Ready(Err(PlanError::NoPlan)));
    assert_eq!(world.think(0), Poll::Ready(Ok(())));
    assert_eq!(world.run(), (vec![], Progress::Stuck(PlanError::NoPlan)));
    world.mind.reconsider();
    assert_eq!(world.think(0), Poll::Pending);
    (world.guard.weapon, world.guard.arrows) = (Some(Bow), 1);
    assert_eq!(world.run(), (vec![Shoot], Progress::Done));

    let mut cramped = World::<5>::new(alarmed().guard);
    assert_eq!(cramped.run(), (vec![], Progress::Stuck(PlanError::TooManySteps)));
}

#[test]
fn another_task_replaces_the_plan_whatever_its_priority_and_an_empty_plan_is_done() {
    let mut world = alarmed();
    world.frame();
    world.task = Task::Reach(Gate);
    assert_eq!(world.frame_with(100_000), (Progress::Done, vec![Abort(Walk(Tower))]));
}

/// A plan as a leaf: `true` is the plan, and `false` is sleep.
struct Sleeper {
    world: World,
    is_night: bool,
}

impl Actor<bool> for Sleeper {
    fn tick(&mut self, is_plan: bool) -> Status {
        if is_plan { self.world.frame_with(100_000).0.into() } else { Status::Running }
    }

    fn abort(&mut self, _: bool) {
        self.world.mind.abort(&mut self.world.body);
    }
}

impl Senses<()> for Sleeper {
    fn sense(&self, (): ()) -> i32 {
        self.is_night.into()
    }
}

#[test]
fn a_leaf_of_a_tree_can_run_a_plan_and_pass_an_interruption_on() {
    const DAY: Node<'_, bool, ()> = tree::reactive_selector(&[
        tree::reactive_sequence(&[tree::check(()), tree::act(false)]),
        tree::act(true),
    ]);
    static TREE: Tree<bool, (), 1> = plan_core::tree!(DAY);
    let (mut runner, mut sleeper) = (Runner::new(), Sleeper { world: alarmed(), is_night: false });
    let frames = (1..).find(|_| runner.tick(&TREE, &mut sleeper) == Status::Success);
    assert_eq!(frames, Some(6 * 3));
    runner.tick(&TREE, &mut sleeper);
    sleeper.is_night = true;
    runner.tick(&TREE, &mut sleeper);
    assert_eq!(sleeper.world.body.calls, [Abort(Strike)]);
}

fn disturb(world: &mut World, event: u8) {
    match event {
        0 => world.guard.foe = Some(Yard),
        1 => world.guard.foe = Some(Wall),
        2 => world.guard = Guard::at(Gate),
        3 => world.guard.health = 1,
        4 => world.body.fails ^= true,
        5 => world.task = if world.task == Live { Task::Patrol } else { Live },
        // Another agent takes the planner.
        6 => drop(world.planner.find(&Castle, Guard::at(Wall), Task::Recover)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn whatever_happens_each_action_starts_and_ends_once_and_a_copy_carries_on_alike(
        frames in prop::collection::vec((0..24_u8, prop_oneof![Just(0), Just(1), 1..9_000_u32]), 0..150),
        copied_at in 0..60_usize,
    ) {
        let (mut world, mut copy) = (alarmed(), None);
        for (frame, &(event, credits)) in frames.iter().enumerate() {
            if frame == copied_at {
                copy = Some(world.clone());
            }
            disturb(&mut world, event);
            let happened = world.frame_with(credits);
            assert_eq!(world.mind.running(), world.body.running.map(|it| it.0));
            if let Some(copy) = &mut copy {
                disturb(copy, event);
                assert_eq!(copy.frame_with(credits), happened);
            }
        }
        // Left in peace, a hurt guard always gets well.
        (world.task, world.body.fails, world.guard.health) = (Live, false, 1);
        assert!((0..40).any(|_| !world.frame().is_empty() && world.guard.health == 10));
    }
}
