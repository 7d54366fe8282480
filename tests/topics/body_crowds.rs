//! Round bodies, in a crowd and steered one by one.

use std::f64::consts::TAU;

use fastrand::Rng;
use nav_core::crowd::Bodies;
use nav_core::motion::{Body, Fixed, Vector};
use nav_core::navigator::{Navigator, Router};
use nav_core::pathfind::MeshFinder;
use nav_core::route::Holds;
use nav_core::search::{CompactField, Numbered, Search, padded_cells};
use nav_core::{
    Budget, Cell, Cost, Crowd, Destination, Grid, GridSearch, Ground, Habits, Moves, NavMesh, Path,
    Pathfinder, Point, Polyline, Progress, Terrain,
};
use thimble_bake::Level;

const WALK: Habits = Habits::new(32);
const RADIUS: f64 = 102.0;

type AStar = GridSearch<{ 48 * 48 }, 1_024>;
type Trip = [Point; 2];

fn point(x: f64, y: f64) -> Point {
    Point { x: (x * 256.0) as i32, y: (y * 256.0) as i32 }
}

fn ring(count: usize, radius: f64) -> Vec<Trip> {
    let on_ring =
        |angle: f64, radius: f64| point(20.0 + radius * angle.cos(), 20.0 + radius * angle.sin());
    (0..count)
        .map(|index| [radius, -radius].map(|it| on_ring(index as f64 * TAU / count as f64, it)))
        .collect()
}

/// Two blocks of 32, so many cells apart within each. Seed 0 is exactly symmetric.
fn blocks(spacing: f64, seed: u64) -> Vec<Trip> {
    let mut random = Rng::with_seed(seed);
    let mut place = |index: u32, is_east: bool| {
        let mut jitter =
            || if seed == 0 { 0.5 } else { 0.5 + random.f64() * (spacing - 1.0) / 2.0 };
        let (x, y) =
            (f64::from(index / 8) * spacing + jitter(), f64::from(index % 8) * spacing + jitter());
        point(if is_east { 26.0 + x } else { 6.0 + x }, 12.0 + y)
    };
    let goal = |index: u32| if seed.is_multiple_of(2) { index % 32 } else { 31 - index % 32 };
    (0..64).map(|index| [place(index % 32, index >= 32), place(goal(index), index < 32)]).collect()
}

/// How bodies have overlapped, as a share of the distance at which they touch.
#[derive(Debug, Default)]
struct Overlaps {
    frames: usize,
    steps: usize,
    over_a_tenth: usize,
    worst: f64,
    credits: u64,
}

impl Overlaps {
    fn note(&mut self, points: &[Point]) {
        self.frames += 1;
        for (index, a) in points.iter().enumerate() {
            let others = points.iter().enumerate().filter(|it| it.0 != index);
            let gap = others
                .map(|(_, b)| f64::from(a.x - b.x).hypot(f64::from(a.y - b.y)))
                .fold(f64::MAX, f64::min);
            let overlap = 1.0 - gap / (2.0 * RADIUS);
            (self.steps, self.over_a_tenth, self.worst) = (
                self.steps + 1,
                self.over_a_tenth + usize::from(overlap > 0.1),
                self.worst.max(overlap),
            );
        }
    }

    #[track_caller]
    fn check(&self, name: &str, (most_percent, worst): (f64, f64)) {
        let share = 100.0 * self.over_a_tenth as f64 / self.steps as f64;
        println!(
            "{name}: {} frames, {share:.3}% of steps overlap by over a tenth, the worst by {:.0}%",
            self.frames,
            100.0 * self.worst
        );
        assert!(share < most_percent && self.worst <= worst, "{name}");
    }
}

/// Runs until all have arrived.
#[track_caller]
fn walk<W: Ground, S: Pathfinder<W>, R: Holds<S::Part>>(
    mut crowd: Crowd<S, 640, R, Bodies<64>>,
    (world, trips): (&W, &[Trip]),
    credits: u32,
    check: impl Fn(Point),
) -> Overlaps {
    for &[start, goal] in trips {
        let agent = crowd.add(start, WALK).unwrap();
        crowd.go(agent, Destination::At(goal)).unwrap();
    }
    let mut overlaps = Overlaps::default();
    while crowd.agents().any(|it| crowd.progress(it) != Ok(Progress::Arrived)) {
        let mut budget = Budget::new(credits);
        crowd.update(world, &mut budget);
        let points = Vec::from_iter(crowd.agents().map(|it| crowd.position(it).unwrap()));
        points.iter().copied().for_each(&check);
        overlaps.note(&points);
        overlaps.credits += u64::from(credits - budget.remaining() + budget.overdraft());
        let late = crowd
            .agents()
            .map(|it| (crowd.progress(it), crowd.position(it), crowd.goal(it)))
            .filter(|it| it.0 != Ok(Progress::Arrived));
        assert!(overlaps.frames < 6_000, "{:?}", Vec::from_iter(late));
    }
    assert!(
        crowd
            .agents()
            .zip(trips)
            .all(|(it, trip)| crowd.position(it).unwrap().distance(trip[1]) <= 64)
    );
    overlaps
}

fn on_cells(level: &Level, trips: &[Trip], credits: u32) -> Overlaps {
    walk(Crowd::<_, 640, Path<16>, _>::new(AStar::new()), (level, trips), credits, |at| {
        check_clear(level, at, 0.0)
    })
}

#[track_caller]
fn check_clear(level: &Level, at: Point, clearance: f64) {
    for angle in (0..16).map(|it| f64::from(it) * TAU / 16.0) {
        let rim = at + point(clearance * angle.cos(), clearance * angle.sin());
        assert!(level.is_open(rim.cell()), "{at:?}");
    }
}

fn open_ground() -> Level {
    Level::from_fn(40, 40, |_| true).unwrap()
}

const PLENTY: u32 = 1 << 30;

#[test]
fn two_blocks_cross_and_a_ring_swaps_sides() {
    let level = open_ground();
    for (spacing, seed) in
        [(1.0, 0), (1.0, 1), (2.0, 0), (2.0, 1), (2.0, 2), (2.0, 3), (1.5, 4), (1.5, 5)]
    {
        on_cells(&level, &blocks(spacing, seed), PLENTY)
            .check(&format!("blocks {spacing} apart, seed {seed}"), (0.1, 0.25));
    }
    for radius in [5.0, 8.0, 12.0, 16.0] {
        on_cells(&level, &ring(32, radius), PLENTY)
            .check(&format!("a ring of radius {radius}"), (0.1, 0.25));
    }
}

#[test]
fn they_do_so_among_pillars_on_cells_terrain_and_a_mesh_and_keep_out_of_the_walls() {
    let level = Level::from_fn(40, 40, |Cell { x, y }| {
        (9..31).contains(&y) && !((17..23).contains(&x) && x % 4 < 2 && y % 6 < 2)
    })
    .unwrap();
    let (terrain, mesh) =
        (Terrain::new(&level).with_weights(1, |it| 1 + it.x / 19 % 2), level.mesh().unwrap());
    let mesh = mesh.with_radius(0.4).unwrap().bake().unwrap();
    let (mesh, check) = (NavMesh::open(&mesh).unwrap(), |at| check_clear(&level, at, 0.3));
    for (name, trips) in [("blocks", blocks(2.0, 1)), ("a ring", ring(32, 9.5))] {
        walk(Crowd::<_, 640, Path<16>, _>::new(AStar::new()), (&level, &trips), PLENTY, check)
            .check(&format!("{name} on cells"), (1.0, 0.35));
        let search = Search::<Numbered<Cell, 1_600>, 1_600>::new();
        walk(Crowd::<_, 640, Path<16>, _>::new(search), (&terrain, &trips), PLENTY, check)
            .check(&format!("{name} on terrain"), (1.0, 0.35));
        let check = |at| assert!(mesh.can_stand(at), "{at:?}");
        walk(
            Crowd::<_, 640, Polyline<16>, _>::new(MeshFinder::<512, 512>::new()),
            (&mesh, &trips),
            PLENTY,
            check,
        )
        .check(&format!("{name} on a mesh"), (1.0, 0.35));
    }
}

#[test]
fn they_get_through_narrow_doors_from_both_sides_on_any_budget() {
    let level = Level::from_fn(23, 23, |Cell { x, y }| {
        x % 6 != 5 && y % 6 != 5 || x % 6 == 2 || y % 6 == 2
    })
    .unwrap();
    for (seed, credits) in (0..).zip([PLENTY, PLENTY, PLENTY, PLENTY, 150_000, 90_000, 1]) {
        let mut random = Rng::with_seed(seed);
        let [starts, goals] = [(); 2].map(|()| random.choose_multiple(level.open_cells(), 32));
        let mut goals = goals;
        random.shuffle(&mut goals);
        let trips = Vec::from_iter(
            starts.iter().zip(goals).map(|(start, goal)| [start.centre(), goal.centre()]),
        );
        let overlaps = on_cells(&level, &trips[..if credits == 1 { 8 } else { 32 }], credits);
        println!("{credits} credits: {overlaps:?}");
        assert!(
            credits < PLENTY
                || overlaps.over_a_tenth < overlaps.steps / 100 && overlaps.worst < 0.6
        );
    }
}

#[test]
fn ten_times_the_bodies_cost_ten_times_as_much() {
    let level = Level::from_fn(200, 48, |_| true).unwrap();
    let [few, many] = [1, 10].map(|copies| {
        let moved = |copy: i32| {
            blocks(2.0, 3).into_iter().map(move |trip| {
                trip.map(|it| it + Point { x: copy % 5 * 40 * 256, y: (copy / 5 * 24 - 8) * 256 })
            })
        };
        let (trips, search) =
            (Vec::from_iter((0..copies).flat_map(moved)), GridSearch::<{ 200 * 48 }, 1_024>::new());
        walk(Crowd::<_, 640, Path<16>, _>::new(search), (&level, &trips), PLENTY, drop).credits
    });
    println!(
        "64 bodies take {few} credits, and 640 take {:.1} times that",
        many as f64 / few as f64
    );
    assert!((8 * few..=12 * few).contains(&many));
}

#[test]
fn those_on_one_spot_part_and_those_with_one_goal_come_to_rest_round_it() {
    let (level, goal) = (open_ground(), Cell::new(25, 20));
    let mut field = CompactField::<{ padded_cells(40, 40) }, 256>::new();
    field.start_towards(&level, Cost::MAX).and_then(|()| field.finish(&level, &[goal])).unwrap();
    let destinations = [None, Some(Destination::At(goal.centre())), Some(Destination::Field)];
    for (destination, has_player) in
        destinations.into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut crowd = Crowd::<_, 21, Path<16>, Bodies>::new(AStar::new());
        assert!(!has_player || crowd.add(goal.centre(), Habits::new(0)).is_ok());
        let agents = [(); 20].map(|()| crowd.add(point(10.0, 20.0), WALK).unwrap());
        destination
            .into_iter()
            .for_each(|it| agents.iter().for_each(|&agent| crowd.go(agent, it).unwrap()));
        let mut run = |frames| {
            for _ in 0..frames {
                crowd.follow(&level, &field, &mut Budget::new(PLENTY));
                crowd.update(&level, &mut Budget::new(PLENTY));
            }
            agents.map(|it| crowd.position(it).unwrap())
        };
        let (points, mut overlaps) = (run(600), Overlaps::default());
        overlaps.note(&points);
        assert!(overlaps.worst < 0.1, "{destination:?} {overlaps:?}");
        let drift = Vec::from_iter(
            points.iter().zip(run(100)).map(|(before, after)| before.distance(after)),
        );
        assert!(drift.iter().all(|&it| it <= 8), "{destination:?} {drift:?} {points:?}");
        if destination.is_some() {
            assert!(points.iter().all(|it| it.distance(goal.centre()) < 4 * 256), "{points:?}");
            assert!(agents.iter().all(|&it| matches!(
                crowd.progress(it),
                Ok(Progress::Arrived | Progress::Queuing)
            )));
        }
    }
}

#[test]
fn one_that_has_arrived_makes_way_and_comes_back_and_an_obstacle_stays_put() {
    let level = Level::from_fn(20, 3, |Cell { x, y }| y == 1 || !(8..11).contains(&x)).unwrap();
    let trips = [[point(9.5, 1.5); 2], [point(1.5, 1.5), point(18.5, 1.5)]];
    assert!(on_cells(&level, &trips, PLENTY).worst <= 0.25);

    let mut crowd = Crowd::<_, 2, Path<16>, Bodies>::new(AStar::new());
    let (boulder, guard) = (
        crowd.add(point(20.0, 20.5), Habits::new(0)).unwrap(),
        crowd.add(point(10.0, 20.5), WALK).unwrap(),
    );
    crowd
        .set_radius(boulder, 3 * 256)
        .and(crowd.go(guard, Destination::At(point(30.0, 20.5))))
        .unwrap();
    for _ in 0..260 {
        crowd.update(&open_ground(), &mut Budget::new(PLENTY));
        assert!(crowd.position(guard).unwrap().distance(point(20.0, 20.5)) > 3 * 256 + 90);
    }
    assert_eq!(
        (crowd.position(boulder), crowd.progress(guard)),
        (Ok(point(20.0, 20.5)), Ok(Progress::Arrived))
    );
}

#[test]
fn one_that_goes_from_cell_to_cell_gets_round_an_obstacle_on_its_route() {
    for moves in [Moves::default(), Moves::Four] {
        let (level, mut crowd) =
            (open_ground().with_moves(moves), Crowd::<_, 2, Path<16>, Bodies>::new(AStar::new()));
        let guard = crowd
            .add(point(20.5, 20.5), Habits::new(0))
            .and(crowd.add(point(15.5, 20.5), WALK.without_shortcuts()))
            .unwrap();
        crowd.go(guard, Destination::At(point(25.5, 20.5))).unwrap();
        (0..140).for_each(|_| crowd.update(&level, &mut Budget::new(PLENTY)));
        assert_eq!(crowd.progress(guard), Ok(Progress::Arrived), "{moves:?}");
    }
}

#[test]
fn they_wait_for_an_obstacle_to_leave_a_gate() {
    let level = Level::from_fn(21, 11, |Cell { x, y }| x != 10 || y == 5).unwrap();
    for (count, goals) in [(1, 1), (8, 8), (8, 1)] {
        let mut crowd = Crowd::<_, 9, Path<16>, Bodies>::new(AStar::new());
        let player = crowd.add(point(10.5, 5.5), Habits::new(0)).unwrap();
        let agents =
            Vec::from_iter((0..count).map(|y| crowd.add(Cell::new(3, y).centre(), WALK).unwrap()));
        for (y, &agent) in (0..).zip(&agents) {
            crowd.go(agent, Destination::At(Cell::new(17, y % goals).centre())).unwrap();
        }
        for (frames, arrived) in [(900, 0), (400, goals)] {
            let mut overlaps = Overlaps::default();
            for _ in 0..frames {
                crowd.update(&level, &mut Budget::new(PLENTY));
                overlaps
                    .note(&Vec::from_iter(crowd.agents().map(|it| crowd.position(it).unwrap())));
            }
            assert!(overlaps.worst < 0.25, "{overlaps:?}");
            let count_of = |progress| {
                agents.iter().filter(|&&it| crowd.progress(it) == Ok(progress)).count() as u16
            };
            assert_eq!(
                [Progress::Arrived, Progress::Queuing].map(count_of),
                [arrived, count - arrived],
                "{goals}"
            );
            assert!(
                agents
                    .iter()
                    .all(|&it| (crowd.position(it).unwrap().x > 11 * 256) == (arrived > 0))
            );
            crowd.set_position(player, point(1.5, 9.5)).unwrap();
        }
    }
}

fn body(at: [f32; 2], velocity: [f32; 2], radius: f32, speed: f32) -> Body {
    let vector = |[x, y]: [f32; 2]| Vector::new(Fixed::from_f32(x), Fixed::from_f32(y));
    let body =
        Body::new(vector(at)).with_velocity(vector(velocity)).with_radius(Fixed::from_f32(radius));
    body.with_limits(Fixed::from_f32(speed), Fixed::from_f32(0.99))
}

/// One that is on its way east at full speed, with nothing to brake for.
fn eastbound(level: &Level, speed: f32) -> Navigator {
    let (mut router, mut agents) = (Router::<_, 1>::new(AStar::new()), [Navigator::<16>::new()]);
    let mut own = body([20.5; 2], [0.0; 2], 0.4, speed);
    agents[0].go(own.position.point(), Destination::At(point(39.5, 20.5)));
    agents[0].steer(level, &mut own, [], &WALK, &mut Budget::new(0));
    router.request(0).unwrap();
    assert!(router.step(level, &[], &mut agents, &mut Budget::new(PLENTY)).is_ready());
    agents[0].clone()
}

#[test]
fn velocities_agree_with_dodgy() {
    use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
    let (level, mut random, mut errors) = (open_ground(), Rng::with_seed(1), Vec::new());
    let options =
        AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 12.0, obstacle_time_horizon: 1.0 };
    for _ in 0..10_000 {
        let scale = [0.5, 1.0, 1.0, 3.0][random.usize(..4)];
        let (speed, mut agents) = (scale / 8.0, Vec::<Agent>::new());
        let count = random.usize(2..=7);
        while agents.len() < count {
            let mut vector = |most: f32| {
                Vec2::from_angle(random.f32() * TAU as f32) * most * random.f32().sqrt()
            };
            let position = Vec2::splat(20.5)
                + if agents.is_empty() { Vec2::ZERO } else { vector(3.0 * scale) };
            let agent = Agent {
                position,
                velocity: vector(speed),
                radius: scale * (0.25 + random.f32() / 4.0),
                avoidance_responsibility: 1.0,
            };
            if agents
                .iter()
                .all(|it| it.position.distance(position) > 1.01 * (it.radius + agent.radius))
            {
                agents.push(agent);
            }
        }
        let others = Vec::from_iter(agents[1..].iter().map(std::borrow::Cow::Borrowed));
        let theirs = agents[0].compute_avoiding_velocity(
            &others,
            &[],
            Vec2::X * speed,
            speed,
            1.0,
            &options,
        );
        let mut bodies =
            agents.iter().map(|it| body(it.position.into(), it.velocity.into(), it.radius, speed));
        let mut own = bodies.next().unwrap();
        eastbound(&level, speed).steer(&level, &mut own, bodies, &WALK, &mut Budget::new(PLENTY));
        let ours =
            Vec2::new(own.velocity.x.to_bits() as f32, own.velocity.y.to_bits() as f32) / 65_536.0;
        errors.push(ours.distance(theirs) / speed);
    }
    errors.sort_by(f32::total_cmp);
    let [half, most, nearly_all] = [5_000, 9_500, 9_900].map(|rank| 100.0 * errors[rank]);
    println!(
        "as a share of the top speed, half agree within {half:.2}%, 95% within {most:.2}% and 99% within {nearly_all:.2}%"
    );
    assert!(half < 0.1 && most < 2.0 && nearly_all < 3.0);
}

#[test]
fn with_too_little_credit_a_body_keeps_its_last_choice_and_then_its_route() {
    let level = open_ground();
    let (mut navigator, mut own) =
        (eastbound(&level, 0.125), body([20.5; 2], [0.125, 0.0], 0.4, 0.125));
    let others = [body([22.0, 20.4], [-0.125, 0.0], 0.4, 0.125); 200];
    navigator.steer(&level, &mut own, others.into_iter().take(1), &WALK, &mut Budget::new(PLENTY));
    let chosen = own.velocity;
    assert!(chosen.y > Fixed::from_f32(0.01));
    for (frame, credits) in (0..).zip([0, 1, 500, 3_000, 6_000, 9_000, 15_000, 0, 0, 0]) {
        let mut budget = Budget::new(credits);
        navigator.steer(&level, &mut own, others, &WALK, &mut budget);
        assert!(budget.overdraft() <= 5_000 && (own.velocity == chosen) == (frame < 7), "{frame}");
    }
}
