//! What a game can ask of a plan: scores, setbacks, conditions that last, and actions that cannot be interrupted.

use std::task::Poll;

use plan_core::htn::{Defined, Definition, Domain, Executor, PlanError, Planner, Progress};
use plan_core::{Actor, Budget, Setbacks, Status};
use proptest::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Live,
    /// Lasts while it is dark. Its middle is left for later.
    Night(u8),
    Dream,
    Walk(u8),
    Doze,
    Wake,
    Hide,
    /// Whets an axe, and fells what is left of three trees, by a recursion that counts.
    Job,
    Fell(u8),
    Whet,
    Swing,
    Deep,
    /// Puts itself off, for ever.
    Vigil,
    Dither,
}

use Task::*;

#[derive(Clone, Debug, Default, PartialEq)]
struct Knows {
    is_light: bool,
    raid: bool,
    rain: bool,
    logs: u8,
}

/// It is its own domain. Each action takes three frames.
#[derive(Default)]
struct Villager {
    comforts: Vec<Option<i32>>,
    unreachable: Vec<u8>,
    frames: u8,
    calls: Vec<(&'static str, Task)>,
}

impl Domain for Villager {
    type State = Knows;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        let beds = Vec::from_iter(0..self.comforts.len() as u8);
        match task {
            Live => it
                .method("raid", |me| me.raid.then_some([Hide]))
                .method_by_score(
                    "bed",
                    &beds,
                    |_, &bed| self.comforts[usize::from(bed)],
                    |_, &bed| [Night(bed), Wake],
                )
                .method("none", |_| Some([Doze]))
                .done(),
            Night(bed) => it.method("all", |_| Some([Walk(bed), Dream, Doze])).done(),
            Dream => it.later(|_| {}).method("twice", |_| Some([Whet, Doze])).done(),
            Job => it
                .method("raid", |me| me.raid.then_some([Hide]))
                .method("logs", |me| Some([Whet, Fell(3 - me.logs), Wake]))
                .done(),
            Fell(left) => it
                .method("none", |_| (left == 0).then_some([]))
                .method("the last", |_| (left == 1).then_some([Swing]))
                .method("more", |_| Some([Swing, Fell(left - 1)]))
                .done(),
            Vigil => it
                .method("raid", |me| me.raid.then_some([Hide]))
                .method("peace", |_| Some([Dither]))
                .done(),
            Dither => it.later(|_| {}).method("not yet", |_| Some([Dither])).done(),
            Deep => {
                it.method("long", |_| Some([Doze; 30])).method("short", |_| Some([Wake])).done()
            }
            Swing => it.action().does(|me| me.logs += 1).done(),
            Whet => it.action().uninterruptible().done(),
            _ => it.action().done(),
        }
    }

    fn during(&self, task: Task, me: &Knows) -> Option<bool> {
        matches!(task, Night(_)).then_some(!me.is_light)
    }
}

impl Actor<Task> for Villager {
    fn start(&mut self, task: Task) {
        self.frames = 0;
        self.calls.push(("start", task));
    }

    fn tick(&mut self, task: Task) -> Status {
        self.frames += 1;
        let fails = matches!(task, Walk(bed) if self.unreachable.contains(&bed));
        if self.frames < 3 { Status::Running } else { (!fails).into() }
    }

    fn abort(&mut self, task: Task) {
        self.calls.push(("abort", task));
    }

    fn cancel(&mut self, task: Task) {
        self.calls.push(("cancel", task));
    }
}

#[derive(Default)]
struct Game {
    planner: Planner<Knows, Task, 16, 8>,
    mind: Executor<Knows, Task, 6>,
    setbacks: Setbacks<Task, 2>,
    knows: Knows,
    me: Villager,
}

impl Game {
    fn with_beds(comforts: &[Option<i32>]) -> Self {
        Self {
            me: Villager { comforts: comforts.into(), ..Villager::default() },
            ..Self::default()
        }
    }

    fn think(&mut self, task: Task) -> Poll<Result<(), PlanError>> {
        let (domain, budget) = (self.setbacks.on(&self.me), &mut Budget::new(1_000_000));
        self.mind.think(&mut self.planner, &domain, &self.knows, task, budget)
    }

    fn frame(&mut self, task: Task) -> Progress {
        assert_eq!(self.think(task), Poll::Ready(Ok(())));
        let progress = self.mind.tick_as(&mut self.me, &mut self.knows);
        self.mind.failed().into_iter().for_each(|action| self.setbacks.add(action, 30));
        if self.setbacks.elapse(1) {
            self.mind.reconsider();
        }
        progress
    }

    fn calls(&mut self, task: Task, frames: u32) -> Vec<(&'static str, Task)> {
        self.me.calls.clear();
        (0..frames).for_each(|_| _ = self.frame(task));
        self.me.calls.clone()
    }
}

#[test]
fn a_bed_that_cannot_be_reached_is_avoided_for_a_while() {
    let mut game = Game::with_beds(&[Some(1), Some(5), Some(3)]);
    game.me.unreachable = vec![1];
    let dropped = [Dream, Doze, Wake].map(|step| ("cancel", step));
    assert_eq!(
        game.calls(Live, 4),
        [&[("start", Walk(1))][..], &dropped, &[("start", Walk(2))]].concat()
    );
    let walks = game.calls(Live, 45).into_iter().filter(|it| matches!(it.1, Walk(_)));
    assert!(walks.map(|it| it.1).eq([Walk(2), Walk(1), Walk(2)]));
}

#[test]
fn a_task_lasts_from_its_first_step_to_its_last_but_for_an_action_that_cannot_be_interrupted() {
    let at_dawn = |frames| {
        let mut game = Game::with_beds(&[Some(0)]);
        game.calls(Live, frames);
        game.knows.is_light = true;
        game.me.calls.clear();
        let frames = (1..).find(|_| game.frame(Live) != Progress::Acting);
        (frames.unwrap(), game.me.calls)
    };
    let [later, doze, wake] = [Dream, Doze, Wake].map(|step| ("cancel", step));
    assert_eq!(at_dawn(1), (1, vec![("abort", Walk(0)), later, doze, wake]));
    assert_eq!(at_dawn(4), (3, vec![doze, doze, wake]));
    assert_eq!(at_dawn(7), (1, vec![("abort", Doze), doze, wake]));
    assert_eq!(at_dawn(10), (1, vec![("abort", Doze), wake]));
    assert_eq!(at_dawn(12), (3, vec![("start", Wake)]));
}

#[test]
fn a_raid_waits_for_an_action_that_cannot_be_interrupted_and_for_no_other() {
    let mut game = Game::default();
    game.calls(Job, 1);
    game.knows.raid = true;
    assert_eq!(game.calls(Job, 2), []);
    let dropped = [Swing, Swing, Swing, Wake].map(|step| ("cancel", step));
    assert_eq!(game.calls(Job, 1), [&dropped[..], &[("start", Hide)]].concat());
}

#[test]
fn rain_in_any_frame_restarts_nothing_and_a_raid_in_any_frame_is_heeded() {
    let whole = [Whet, Swing, Swing, Swing, Wake].map(|step| ("start", step));
    for frames in 1..14 {
        let mut game = Game::default();
        let before = game.calls(Job, frames);
        game.knows.rain = true;
        assert_eq!([before, game.calls(Job, 14 - frames)].concat(), whole);
        let mut game = Game::default();
        game.calls(Job, frames);
        game.knows.raid = true;
        assert!(game.calls(Job, 3).contains(&("start", Hide)), "{frames}");
    }
}

#[test]
fn a_task_that_only_puts_itself_off_hides_no_change() {
    let mut game = Game::default();
    assert_eq!(game.calls(Vigil, 5), []);
    game.knows.raid = true;
    assert_eq!(game.calls(Vigil, 1), [("cancel", Dither), ("start", Hide)]);
}

#[test]
fn think_says_once_that_memory_ran_out_and_the_plan_that_fitted_is_run() {
    let mut game = Game::default();
    assert_eq!(game.think(Deep), Poll::Ready(Err(PlanError::TooManyTasks)));
    assert_eq!(game.calls(Deep, 1), [("start", Wake)]);
}

#[test]
fn one_that_leaves_the_line_holds_nobody_up() {
    let (mut game, mut other) = (Game::default(), Executor::<Knows, Task, 6>::new());
    let _ = other.think(&mut game.planner, &game.me, &game.knows, Job, &mut Budget::new(1));
    assert!(other.is_in_line() && game.think(Job).is_pending());
    other.leave(&mut game.planner);
    assert!(game.think(Job).is_ready());
}

proptest! {
    #![proptest_config(thimble_tests::seeded(500))]

    #[test]
    fn options_are_tried_as_a_stable_sort_by_score_orders_them(
        comforts in prop::collection::vec(prop::option::weighted(0.8, -3..3), 0..12),
    ) {
        let mut order = Vec::from_iter((0..).zip(&comforts).filter(|it| it.1.is_some()));
        order.sort_by_key(|it| std::cmp::Reverse(it.1));
        let (villager, mut setbacks) = (Game::with_beds(&comforts).me, Setbacks::<Task, 12>::new());
        let mut planner = Planner::<Knows, Task, 16, 8>::new();
        for first in order.iter().map(|it| Walk(it.0)).chain([Doze]) {
            planner.find(&setbacks.on(&villager), Knows::default(), Live).unwrap();
            prop_assert_eq!(planner.actions().next(), Some(first));
            setbacks.add(first, 1);
        }
    }
}
