//! The navigator, in a world that changes.

use nav_core::motion::{Body, Fixed};
use nav_core::navigator::{
    Destination, Habits, Lookup, Navigator, Offer, Pathfinder, Progress, Router,
};
use nav_core::search::{Numbered, Search};
use nav_core::table::Detours;
use nav_core::{AreaTable, BakedTable, SearchError, Teleporter, Terrain};
use nav_core::{Budget, Cell, Cost, Grid, GridSearch, Overlay, Point};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{distances, draw, random_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};
use thimble_tests::plane::{length, position};

const WALK: Habits = Habits::new(32);

type OnGrid = Router<GridSearch<1_024, 512>, 8>;

fn body(at: Point) -> Body {
    Body::new(at.into())
        .with_limits(Fixed::from_f32(0.125), Fixed::from_f32(0.03))
        .with_radius(Fixed::from_f32(0.3))
}

/// One walker, and each position that it has been in.
struct Walk<S> {
    router: Router<S, 1>,
    navigator: [Navigator; 1],
    trail: Vec<Point>,
    requests: usize,
}

impl<S> Walk<S> {
    fn new(search: S, start: Cell, destination: Destination) -> Self {
        let mut navigator = Navigator::new();
        navigator.go(start.centre(), destination);
        Self {
            router: Router::new(search),
            navigator: [navigator],
            trail: vec![start.centre()],
            requests: 0,
        }
    }

    /// Goes on for so many frames, or until it arrives.
    fn run<W>(&mut self, world: &W, grid: &impl Grid, habits: Habits, frames: u32) -> Progress
    where
        S: Pathfinder<W, Part = nav_core::route::Stride>,
        W: nav_core::space::Surface,
    {
        for _ in 0..frames {
            let (mut at, mut budget) = (*self.trail.last().unwrap(), Budget::new(5_000));
            let waited = self.navigator[0].wants_path();
            if self.navigator[0].walk(grid, &mut at, &habits, &mut budget) == Progress::Arrived {
                self.trail.push(at);
                break;
            }
            self.trail.push(at);
            if self.navigator[0].wants_path() {
                self.requests += usize::from(!waited);
                self.router.request(0).unwrap();
            }
            let _ = self.router.step(world, &[], &mut self.navigator, &mut budget);
        }
        self.navigator[0].progress()
    }

    fn length(&self) -> f64 {
        length(&Vec::from_iter(self.trail.iter().copied().map(position)))
    }

    /// The frames in which it stood still, after it first moved.
    fn pauses(&self) -> usize {
        self.trail.array_windows().skip_while(|[a, b]| a == b).filter(|[a, b]| a == b).count()
    }
}

#[test]
fn a_goal_in_view_is_walked_to_in_a_straight_line_with_no_search() {
    let level = Level::from_fn(30, 30, |_| true).unwrap();
    let mut walk = Walk::new(
        GridSearch::<0, 0>::new(),
        Cell::new(0, 0),
        Destination::At(Cell::new(24, 7).centre()),
    );
    assert_eq!(walk.run(&level, &level, WALK, 205), Progress::Arrived);
    assert!((25.0..25.02).contains(&walk.length()), "{}", walk.length());
}

#[test]
fn it_plans_again_for_a_door_a_goal_or_old_age_and_keeps_moving_meanwhile() {
    let (level, start, goal) =
        draw("S................... .########.#########. ................#... .###############..G.");
    let started = || {
        let mut walk =
            Walk::new(GridSearch::<80, 64>::new(), start, Destination::At(goal.centre()));
        walk.run(&level, &level, WALK, 40);
        walk
    };
    let mut walk = started();
    walk.navigator[0].move_goal(Cell::new(17, 2).centre());
    walk.run(&level, &level, WALK, 20);
    assert_eq!(walk.requests, 0);
    walk.navigator[0].move_goal(Cell::new(12, 2).centre());
    assert!(walk.navigator[0].wants_path());
    assert_eq!(
        (walk.run(&level, &level, WALK, 90), walk.requests, walk.pauses()),
        (Progress::Arrived, 0, 0)
    );

    let mut walk = started();
    let progress = walk.run(&level, &level, WALK.with_stale_after(45), 200);
    assert_eq!((progress, walk.requests, walk.pauses()), (Progress::Arrived, 3, 0));

    let (mut walk, mut doors) = (started(), Overlay::<1>::new());
    doors.block(Cell::new(14, 0)).unwrap();
    let shut = doors.on(&level);
    assert_eq!(walk.run(&shut, &shut, WALK, 200), Progress::Failed(SearchError::NoPath));
    assert_eq!(walk.trail.last(), Some(&Cell::new(15, 2).centre()));
    assert_eq!(walk.run(&level, &level, WALK, 250), Progress::Arrived);
}

#[test]
fn an_agent_that_is_sent_anew_in_every_frame_arrives_and_comes_back_if_it_is_carried_off() {
    let (level, start, goal) = draw("S...#..... ....#.###. .##.#...#. ..........  .....##..G");
    for jump in [1, 3 * 256] {
        let mut walk =
            Walk::new(GridSearch::<50, 64>::new(), start, Destination::At(goal.centre()));
        for frame in 0..200 {
            let player = Point { y: goal.centre().y - frame % 2 * jump, ..goal.centre() };
            walk.navigator[0].go(*walk.trail.last().unwrap(), Destination::At(player));
            walk.run(&level, &level, WALK, if jump == 1 { 1 } else { 5 });
        }
        assert_eq!(walk.trail.last().unwrap().cell().x, 9);
        assert_eq!(walk.run(&level, &level, WALK, 50), Progress::Arrived);
        let post = *walk.trail.last().unwrap();
        walk.trail.push(start.centre());
        assert_eq!(
            (walk.run(&level, &level, WALK, 200), walk.trail.last()),
            (Progress::Arrived, Some(&post))
        );
    }

    // One that only takes paths asks for another whenever the goal is in another cell.
    let mut walk = Walk::new(GridSearch::<50, 64>::new(), start, Destination::At(goal.centre()));
    for goal in [goal, Cell::new(9, 3)] {
        walk.navigator[0].move_goal(goal.centre());
        walk.router.request(0).unwrap();
        run_sliced(WHOLE, |budget| walk.router.step(&level, &[], &mut walk.navigator, budget));
        assert_eq!(walk.navigator[0].path().unwrap().clone().last(), Some(goal));
    }
}

#[test]
fn an_agent_that_is_held_still_asks_again() {
    let (level, start, goal) = draw("S.#.G .....");
    let mut walk = Walk::new(GridSearch::<10, 16>::new(), start, Destination::At(goal.centre()));
    walk.run(&level, &level, Habits::new(0).with_stuck_after(20), 35);
    assert_eq!(walk.requests, 1);
}

#[test]
fn costs_and_teleporters_are_heeded() {
    let (level, start, goal) = draw("S....#.. .....#.. .....#.G");
    let gates = [Teleporter::new(Cell::new(4, 0), Cell::new(6, 0), Cost(12))];
    let swamp = |cell: Cell| if cell.x == 2 && cell.y < 2 { 50 } else { 1 };
    let terrain = Terrain::new(&level).with_weights(1, swamp).with_teleporters(&gates);
    let mut walk =
        Walk::new(Search::<Numbered<Cell, 24>, 64>::new(), start, Destination::At(goal.centre()));
    assert_eq!(walk.run(&terrain, &level, WALK.without_shortcuts(), 200), Progress::Arrived);
    assert!(walk.trail.iter().all(|at| swamp(at.cell()) == 1));
}

#[test]
fn a_table_gives_paths_too_and_goes_round_a_door_that_is_closed() {
    let (level, start, goal) = draw("S...G ..#.. ..#.. ..#.. .....");
    let bytes = level.area_table(|cell| cell.x < 2).bake().unwrap().bytes;
    let (table, habits) = (AreaTable::open(&bytes).unwrap(), WALK.without_shortcuts());
    let mut walk = Walk::new(Lookup::new(), start, Destination::At(goal.centre()));
    assert_eq!(
        (walk.run(&(&level, &table), &level, habits, 40), walk.length()),
        (Progress::Arrived, 4.0)
    );

    let [west, door] = [1, 2].map(|x| table.node_at(Cell::new(x, 0)).unwrap());
    let mut walk = Walk::new(
        Lookup::with_detours(Detours::<128, 32>::new()),
        start,
        Destination::At(goal.centre()),
    );
    walk.router
        .search_mut()
        .detours_mut()
        .close(&table, table.portal_between(west, door).unwrap())
        .unwrap();
    assert_eq!(walk.run(&(&level, &table), &level, habits, 120), Progress::Arrived);
    assert!(walk.trail.iter().any(|at| at.cell() == Cell::new(2, 4)));

    let offers = [Offer::new(goal, Cost(0)), Offer::new(Cell::new(3, 4), Cost(0))];
    walk.navigator[0].go(start.centre(), Destination::Best);
    walk.router.request(0).unwrap();
    run_sliced(&[1], |budget| {
        walk.router.step(&(&level, &table), &offers, &mut walk.navigator, budget)
    });
    assert_eq!(walk.navigator[0].path().unwrap().clone().last(), Some(offers[1].cell));
}

#[test]
fn requests_are_served_in_order_and_one_that_is_cancelled_leaves_no_trace() {
    let (level, start, goal) = draw("S.#.G .....");
    let (mut router, mut agents) =
        (OnGrid::new(GridSearch::new()), [const { Navigator::new() }; 4]);
    for agent in [2, 0, 3, 1] {
        agents[agent]
            .go(start.centre(), Destination::At(Cell::new(goal.x, agent as u16 % 2).centre()));
        router.request(agent).unwrap();
    }
    let _ = router.step(&level, &[], &mut agents, &mut Budget::new(1_500));
    router.cancel(2);
    agents[0].abort();
    let mut served = Vec::new();
    while router.step(&level, &[], &mut agents, &mut Budget::new(1)).is_pending() {
        served.extend((0..4).find(|it| agents[*it].path().is_some() && !served.contains(it)));
    }
    assert_eq!((served[0], agents[3].path().unwrap().clone().last()), (3, Some(Cell::new(4, 1))));
    assert_eq!(
        agents.map(|it| it.progress()),
        [Progress::Idle, Progress::Moving, Progress::Waiting, Progress::Moving]
    );
}

#[test]
fn two_bodies_that_meet_head_on_pass_without_touching() {
    let level = Level::from_fn(16, 5, |_| true).unwrap();
    let ends = [1, 14].map(|x| Cell::new(x, 2).centre());
    let (mut bodies, mut agents, mut router) =
        (ends.map(body), [const { Navigator::new() }; 2], OnGrid::new(GridSearch::new()));
    for agent in 0..2 {
        agents[agent].go(ends[agent], Destination::At(ends[1 - agent]));
        router.request(agent).unwrap();
    }
    for _ in 0..140 {
        for agent in 0..2 {
            let other = [bodies[1 - agent]];
            agents[agent].steer(&level, &mut bodies[agent], other, &WALK, &mut Budget::new(12_000));
        }
        run_sliced(WHOLE, |budget| router.step(&level, &[], &mut agents, budget));
        assert!(!(bodies[0].position - bodies[1].position).is_within(Fixed::from_f32(0.6)));
    }
    assert_eq!(agents.map(|it| it.progress()), [Progress::Arrived; 2]);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(400))]

    #[test]
    fn the_best_offer_is_the_one_with_most_reward_less_cost(
        (level, start, _) in random_query(),
        offers in prop::collection::vec((0..20_u16, 0..20_u16, 0..150_u32, 0..2_u8), 0..12),
        desire in prop::option::of(0..2_u8),
        slices in slicings(),
    ) {
        let offers = Vec::from_iter(offers.iter().map(|it| Offer::new(Cell::new(it.0, it.1), Cost(it.2)).with_desire(it.3)));
        let (mut router, mut agents) = (OnGrid::new(GridSearch::new()), [Navigator::new()]);
        agents[0].go(start.centre(), desire.map_or(Destination::Best, Destination::Desire));
        router.request(0).unwrap();
        run_sliced(&slices, |budget| router.step(&level, &offers, &mut agents, budget));

        let (costs, wanted) = (distances(&level, start), offers.iter().filter(|it| desire.is_none_or(|d| d == it.desire)));
        let worths = wanted.clone().filter_map(|it| Some((i64::from(*costs.get(&it.cell)?) - i64::from(it.reward.0), it.cell)));
        match worths.min_by_key(|it| it.0) {
            Some((_, best)) => {
                let path = agents[0].path().unwrap().clone();
                assert_eq!(agents[0].goal(), Some(best.centre()));
                assert!(path.is_cut_off() || path.last().unwrap_or(start) == best);
            }
            None => {
                let why = if wanted.count() == 0 { SearchError::NoOffer } else { SearchError::NoPath };
                assert_eq!(agents[0].progress(), Progress::Failed(why));
            }
        }
    }
}
