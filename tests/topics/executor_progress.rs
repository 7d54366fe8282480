//! An executor gets its work done, however often it is made to plan again.

use plan_core::htn::{
    Defined, Definition, Domain, Executor, PlanError, Planner, Progress, any_order,
};
use plan_core::{Actor, Budget, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    /// Chops and rests by turns, until there are three logs.
    Stock,
    /// Fetches the axe if need be, and chops.
    Fell,
    /// Tries two things for later that cannot be done, and then perhaps rests.
    Hope {
        can_rest: bool,
    },
    Dream(u8),
    /// Two things in any order, of which the first can go round in circles.
    Errands,
    Wander,
    Fetch,
    Walk,
    Chop,
    Rest,
}

use Task::*;

#[derive(Clone, Debug, Default, PartialEq)]
struct Cutter {
    logs: u8,
    is_tired: bool,
    has_axe: bool,
    /// Nothing depends on it.
    clock: u32,
}

struct Forest;

impl Domain for Forest {
    type State = Cutter;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        match task {
            Stock => it
                .method("enough", |me| (me.logs == 3).then_some([]))
                .method("tired", |me| me.is_tired.then_some(&[Walk, Rest, Stock]))
                .method("more", |_| Some([Walk, Chop, Stock]))
                .done(),
            Fell => it
                .method("ready", |me| me.has_axe.then_some([Chop, Rest]))
                .method("fetch first", |_| Some([Fetch, Chop]))
                .done(),
            Hope { can_rest } => it
                .method_for_each("dream", &[0, 1], |_, &it| Some([Walk, Dream(it)]))
                .method("give up", |_| can_rest.then_some([Rest]))
                .done(),
            Dream(_) => it.later(|_| {}).done(),
            Errands => it.method("both", |_| Some(any_order([Wander, Rest]))).done(),
            Wander => {
                it.method("on", |_| Some([Walk, Wander])).method("home", |_| Some([Fetch])).done()
            }
            Fetch => it.action().does(|me| me.has_axe = true).done(),
            Walk => it.action().done(),
            Chop => it.action().does(|me| (me.logs, me.is_tired) = (me.logs + 1, true)).done(),
            Rest => it.action().does(|me| me.is_tired = false).done(),
        }
    }
}

/// Each action takes 50 frames, and must not be aborted.
#[derive(Default)]
struct Body {
    started: Vec<Task>,
    frames: u32,
}

impl Actor<Task> for Body {
    fn start(&mut self, task: Task) {
        self.started.push(task);
    }

    fn tick(&mut self, _: Task) -> Status {
        self.frames += 1;
        if self.frames.is_multiple_of(50) { Status::Success } else { Status::Running }
    }

    fn abort(&mut self, task: Task) {
        panic!("{task:?} was aborted, after {:?}", self.started);
    }
}

#[derive(Default)]
struct Agent {
    mind: Executor<Cutter, Task, 12>,
    cutter: Cutter,
    body: Body,
}

type Shared = Planner<Cutter, Task, 32, 16>;

impl Agent {
    fn frame(&mut self, planner: &mut Shared, task: Task, credits: u32) -> Progress {
        let _ = self.mind.think(planner, &Forest, &self.cutter, task, &mut Budget::new(credits));
        self.mind.tick(&Forest, &mut self.cutter, &mut self.body)
    }
}

/// The actions started before the plan ends, while the state changes in every frame but those of a walk,
/// with which a lap begins.
fn run(task: Task, credits: u32) -> (Vec<Task>, Progress) {
    let (mut agent, mut planner) = (Agent::default(), Shared::new());
    let outcome = (0..5_000).find_map(|clock| {
        if agent.mind.running().is_some_and(|task| task != Walk) {
            agent.cutter.clock = clock;
        }
        let ticks = agent.body.frames;
        let outcome = agent.frame(&mut planner, task, credits);
        assert!(agent.body.frames > ticks || agent.mind.running().is_none());
        matches!(outcome, Progress::Done | Progress::Stuck(_)).then_some(outcome)
    });
    (agent.body.started, outcome.unwrap())
}

#[test]
fn a_later_lap_of_a_recursion_is_not_outranked_for_having_less_left_to_do() {
    let laps = [Walk, Chop, Walk, Rest].repeat(3);
    assert_eq!(run(Stock, 100_000), (laps[..10].into(), Progress::Done));
}

#[test]
fn a_better_plan_that_begins_with_the_running_action_lets_it_carry_on_without_a_gap() {
    for credits in [1, 700, 100_000] {
        assert_eq!(run(Fell, credits), (vec![Fetch, Chop, Rest], Progress::Done));
    }
}

#[test]
fn when_a_task_for_later_has_no_plan_another_way_is_taken_or_the_agent_is_stuck() {
    for credits in [1, 100_000] {
        assert_eq!(run(Hope { can_rest: true }, credits), (vec![Walk, Rest], Progress::Done));
        let stuck = Progress::Stuck(PlanError::NoPlan);
        assert_eq!(run(Hope { can_rest: false }, credits), (vec![Walk], stuck));
    }
}

#[test]
fn a_cycle_among_unordered_tasks_does_not_pad_the_plan() {
    let mut planner = Shared::new();
    planner.find(&Forest, Cutter::default(), Errands).unwrap();
    assert!(planner.actions().filter(|&it| it == Walk).count() <= 1);
}

#[test]
fn agents_that_all_think_in_every_frame_take_turns_and_one_that_leaves_holds_none_up() {
    let (mut agents, mut planner) = (<[Agent; 4]>::default(), Shared::new());
    agents[0].frame(&mut planner, Stock, 1);
    for clock in 0..600 {
        for agent in &mut agents[1..] {
            agent.cutter.clock = clock;
            agent.frame(&mut planner, Fell, 1);
        }
    }
    assert!(agents[1..].iter().all(|agent| agent.body.started.starts_with(&[Fetch, Chop])));
}
