//! Crowds that hold one tile each: they arrive, and whatever the game does they never collide.

use fastrand::Rng;
use nav_core::crowd::{AgentHandle, CrowdError, Tiles};
use nav_core::pathfind::Lookup;
use nav_core::route::Stride;
use nav_core::search::{CompactField, Numbered, Search, padded_cells};
use nav_core::space::Surface;
use nav_core::{
    BakedGrid, Budget, Cell, CompressedTable, Cost, Crowd, Destination, Direction, Grid,
    GridSearch, Habits, Moves, Overlay, Path, Pathfinder, Point, Progress, SearchError, Teleporter,
    Terrain, Wide,
};
use rayon::prelude::*;
use thimble_bake::{Level, TableKind};
use thimble_tests::data;
use thimble_tests::grids::{self, draw, noise};

const SIDE: usize = 64;
const WALK: Habits = Habits::new(32);

type OnTiles<S, const WIDTH: u16 = 1> = Crowd<S, 64, Path<64>, Tiles<SIDE, SIDE, WIDTH>>;
type AStar = GridSearch<{ SIDE * SIDE }, 1_024>;
type Field = CompactField<{ padded_cells(SIDE as u16, SIDE as u16) }, 256>;

fn plenty() -> Budget {
    Budget::new(u32::MAX)
}

fn positions<S, const WIDTH: u16>(crowd: &OnTiles<S, WIDTH>) -> Vec<Point> {
    crowd.agents().map(|agent| crowd.position(agent).unwrap()).collect()
}

#[track_caller]
fn check_apart(points: &[Point], width: u16) {
    let least = i64::from(width) * 256 * 6 / 10 + 1;
    for (index, a) in points.iter().enumerate() {
        for b in &points[..index] {
            let (x, y) = (i64::from(a.x - b.x), i64::from(a.y - b.y));
            assert!(x * x + y * y >= least * least, "{a:?} and {b:?}");
        }
    }
}

/// Sends each agent on its trip. Gives the frames until all stand on their goals.
fn frames_to_arrive<S, const WIDTH: u16>(
    crowd: &mut OnTiles<S, WIDTH>,
    (trips, most): (&[[Cell; 2]], usize),
    destination: impl Fn(Cell) -> Destination,
    mut frame: impl FnMut(&mut OnTiles<S, WIDTH>),
) -> Option<usize> {
    for &[start, goal] in trips {
        let agent = crowd.add(start.centre(), WALK).unwrap();
        crowd.go(agent, destination(goal)).unwrap();
    }
    (1..=most).find(|_| {
        frame(crowd);
        let points = positions(crowd);
        check_apart(&points, WIDTH);
        let has_arrived = |agent| crowd.progress(agent) == Ok(Progress::Arrived);
        points.iter().zip(trips).all(|(&at, trip)| at == trip[1].centre())
            && crowd.agents().all(has_arrived)
    })
}

fn at(goal: Cell) -> Destination {
    Destination::At(goal.centre())
}

fn by_search<W: Surface>(
    search: impl Pathfinder<W, Part = Stride>,
    world: &W,
    trips: &[[Cell; 2]],
) -> Option<usize> {
    let crowd = &mut OnTiles::<_>::new(search);
    frames_to_arrive(crowd, (trips, 8_000), at, |it| it.update(world, &mut plenty()))
}

fn by_fields(level: &impl Surface, trips: &[[Cell; 2]]) -> Option<usize> {
    let mut fields = vec![Field::new(); trips.len()];
    for (field, trip) in fields.iter_mut().zip(trips) {
        field
            .start_towards(level, Cost::MAX)
            .and_then(|()| field.finish(level, &trip[1..]))
            .unwrap();
    }
    let frame = |crowd: &mut OnTiles<()>| {
        crowd.follow_each(level, |index| &fields[index], &mut plenty());
        crowd.update(level, &mut plenty());
    };
    frames_to_arrive(&mut OnTiles::new(()), (trips, 8_000), |_| Destination::Field, frame)
}

/// In the level's largest part, with no start or goal twice.
fn seeded_trips(level: &Level, count: usize, seed: u64) -> Vec<[Cell; 2]> {
    let parts = level.open_cells().step_by(97).map(|cell| grids::distances(level, cell));
    let (part, mut random) = (parts.max_by_key(|it| it.len()).unwrap(), Rng::with_seed(seed));
    let [starts, goals] = [(); 2].map(|()| {
        let mut cells = Vec::from_iter(level.open_cells().filter(|it| part.contains_key(it)));
        random.shuffle(&mut cells);
        cells
    });
    starts.into_iter().zip(goals).take(count).map(|(start, goal)| [start, goal]).collect()
}

/// For a table, fields and routes: in how many runs 64 agents all stand on their goals at once.
fn successes(name: &str, level: &Level, runs: u64) -> [usize; 3] {
    let (grid, table) =
        (level.bake_grid(), level.table(TableKind::Compressed).bake().unwrap().bytes);
    let (grid, table) = (BakedGrid::open(&grid).unwrap(), CompressedTable::open(&table).unwrap());
    let run = |seed| {
        let trips = seeded_trips(level, 64, seed);
        [
            by_search(Lookup::new(), &(&grid, &table), &trips),
            by_fields(&grid, &trips),
            by_search(AStar::new(), &grid, &trips),
        ]
    };
    let frames: Vec<_> = (0..runs).into_par_iter().map(run).collect();
    let counts = [0, 1, 2].map(|guide| frames.iter().filter_map(|it| it[guide]).count());
    let means = [0, 1, 2].map(|guide| {
        frames.iter().filter_map(|it| it[guide]).sum::<usize>() / counts[guide].max(1)
    });
    println!(
        "{name}, {:?}: of {runs}, {counts:?} arrive by a table, fields and routes, in {means:?} frames",
        level.moves()
    );
    counts
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn on_the_public_maps_all_stand_on_their_goals() {
    for name in ["maze-32-32-2", "random-32-32-20", "room-32-32-4", "warehouse"] {
        let level = Level::read(data::folder("crowds").join(name).with_extension("map")).unwrap();
        for moves in [Moves::default(), Moves::Four] {
            let counts = successes(name, &level.clone().with_moves(moves), 200);
            assert!(counts.iter().all(|&it| it >= 198), "{name}");
        }
    }
}

#[test]
fn in_rooms_and_rubble_all_stand_on_their_goals_by_any_guide_and_moves() {
    let rooms = |Cell { x, y }| {
        x % 6 != 5 && y % 6 != 5 || x % 6 == (y / 6) % 5 || y % 6 == (x / 6 * 2) % 5
    };
    let rubble = |Cell { x, y }| noise(x.into(), y.into()) % 100 >= 22;
    for (name, level) in
        [("rooms", Level::from_fn(29, 29, rooms)), ("rubble", Level::from_fn(30, 26, rubble))]
    {
        for moves in Moves::ALL {
            assert_eq!(
                successes(name, &level.as_ref().unwrap().clone().with_moves(moves), 8),
                [8; 3]
            );
        }
    }
}

#[test]
fn two_change_places_in_a_dead_end() {
    let (level, outer, inner) = draw(
        "..#######
         .....S..G",
    );
    for trips in [[[outer, inner], [inner, outer]], [[inner, outer], [outer, inner]]] {
        assert!(
            by_fields(&level, &trips).is_some()
                && by_search(AStar::new(), &level, &trips).is_some()
        );
    }
}

#[test]
fn a_file_keeps_its_speed_whatever_its_order_and_a_runner_overtakes_a_slow_one() {
    let level = Level::from_fn(60, 3, |_| true).unwrap();
    let trips = [0, 3, 1, 5, 4, 2].map(|x| [Cell::new(x, 1), Cell::new(x + 40, 1)]);
    assert!(by_fields(&level, &trips).unwrap() <= 40 * 8 + 10);

    for moves in [Moves::default(), Moves::Four] {
        let (level, mut crowd) = (level.clone().with_moves(moves), OnTiles::<_>::new(AStar::new()));
        let [slow, fast] = [(5, 11), (0, 50)]
            .map(|(x, speed)| crowd.add(Cell::new(x, 1).centre(), Habits::new(speed)).unwrap());
        crowd.go(slow, at(Cell::new(58, 1))).and(crowd.go(fast, at(Cell::new(59, 1)))).unwrap();
        (0..360).for_each(|_| crowd.update(&level, &mut plenty()));
        assert_eq!(crowd.position(fast), Ok(Cell::new(59, 1).centre()), "{moves:?}");
        assert!(crowd.position(slow).unwrap().x.abs_diff(5 * 256 + 128 + 360 * 11) <= 256);
    }
}

#[test]
fn those_who_share_a_goal_come_to_rest_all_round_it() {
    let (level, player) = (Level::from_fn(24, 15, |_| true).unwrap(), Cell::new(17, 7));
    let mut field = Field::new();
    field.start_towards(&level, Cost::MAX).and_then(|()| field.finish(&level, &[player])).unwrap();
    for (destination, is_held) in [
        (Destination::Field, true),
        (Destination::Field, false),
        (at(player), true),
        (at(player), false),
    ] {
        let mut crowd = OnTiles::<_>::new(AStar::new());
        let obstacle = is_held.then(|| crowd.add(player.centre(), Habits::new(0)).unwrap());
        for index in 0..20 {
            let agent = crowd.add(Cell::new(index % 2, 2 + index / 2).centre(), WALK).unwrap();
            crowd.go(agent, destination).unwrap();
        }
        let mut run = |frames| {
            for _ in 0..frames {
                crowd.follow(&level, &field, &mut plenty());
                crowd.update(&level, &mut plenty());
                check_apart(&positions(&crowd), 1);
            }
            positions(&crowd)
        };
        let points = run(700);
        assert!((0..40).all(|_| run(1) == points), "{destination:?}");
        assert!(
            points.iter().all(|it| it.distance(player.centre()) <= 3 * 256),
            "{destination:?} {points:?}"
        );
        assert!(
            Direction::ALL.iter().all(|&way| crowd.occupant(player.neighbour(way)).is_some()),
            "{destination:?}"
        );
        let queuing =
            crowd.agents().filter(|&it| crowd.progress(it) == Ok(Progress::Queuing)).count();
        assert_eq!(queuing, 19 + usize::from(is_held));
        assert!(obstacle.is_none() || crowd.occupant(player) == obstacle);
    }
}

#[test]
fn an_obstacle_is_walked_round_and_waited_for_in_a_door_and_an_idler_makes_way() {
    let (level, start, goal) = draw(
        ".......#..
         .......#..
         S........G
         .......#..",
    );
    for moves in [Moves::default(), Moves::Four] {
        let (level, mut crowd) = (level.clone().with_moves(moves), OnTiles::<_>::new(AStar::new()));
        let [.., player] = [(3, 1), (3, 2), (3, 3), (7, 2)]
            .map(|(x, y)| crowd.add(Cell::new(x, y).centre(), Habits::new(0)).unwrap());
        let guard = crowd.add(start.centre(), WALK).unwrap();
        crowd.go(guard, at(goal)).unwrap();
        (0..300).for_each(|_| crowd.update(&level, &mut plenty()));
        assert_eq!(
            (crowd.occupant(Cell::new(6, 2)), crowd.progress(guard)),
            (Some(guard), Ok(Progress::Queuing))
        );
        crowd.set_habits(player, WALK).unwrap();
        (0..80).for_each(|_| crowd.update(&level, &mut plenty()));
        assert_eq!(
            (crowd.occupant(goal), crowd.progress(player)),
            (Some(guard), Ok(Progress::Idle))
        );
    }
}

#[test]
fn one_in_a_side_passage_gets_into_a_stream_that_never_ends() {
    let (level, exit) =
        (Level::from_fn(20, 3, |Cell { x, y }| y == 0 || x == 10).unwrap(), Cell::new(19, 0));
    let (mut crowd, mut latecomer) = (OnTiles::<_>::new(AStar::new()), None);
    for frame in 0..1_200 {
        if let Ok(agent) =
            crowd.add(Point::default(), Habits::new(if frame % 3 == 0 { 8 } else { 32 }))
        {
            crowd.go(agent, at(exit)).unwrap();
        }
        if frame == 800 {
            latecomer = crowd.add(Cell::new(10, 1).centre(), WALK).ok();
            crowd.go(latecomer.unwrap(), at(exit)).unwrap();
        }
        crowd.update(&level, &mut plenty());
        crowd.occupant(exit).into_iter().for_each(|it| crowd.remove(it).unwrap());
    }
    assert!(crowd.position(latecomer.unwrap()).map_or(true, |it| it.cell().x > 12));
}

#[test]
fn a_chaser_has_not_arrived_when_a_door_shuts_before_it() {
    let level = Level::from_fn(20, 1, |_| true).unwrap();
    let (mut field, mut doors, mut crowd) =
        (Field::new(), Overlay::<1>::new(), OnTiles::<_>::new(()));
    field
        .start_towards(&level, Cost::MAX)
        .and_then(|()| field.finish(&level, &[Cell::new(19, 0)]))
        .unwrap();
    let chaser = crowd.add(Point::default(), WALK).unwrap();
    crowd.go(chaser, Destination::Field).unwrap();
    doors.block(Cell::new(5, 0)).unwrap();
    for _ in 0..100 {
        crowd.follow(&doors.on(&level), &field, &mut plenty());
        crowd.update(&doors.on(&level), &mut plenty());
    }
    assert_eq!(
        (crowd.occupant(Cell::new(4, 0)), crowd.progress(chaser)),
        (Some(chaser), Ok(Progress::Waiting))
    );
}

#[test]
fn a_tile_that_is_held_or_missing_is_refused() {
    let level = Level::from_fn(70, 1, |_| true).unwrap();
    let mut crowd = OnTiles::<_>::new(AStar::new());
    let [first, second] =
        [0, 61].map(|x| crowd.add(Point { x: x * 256 + 9, y: 200 }, WALK).unwrap());
    assert_eq!(crowd.position(first), Ok(Cell::new(0, 0).centre()));
    assert_eq!(crowd.add(Point::default(), WALK), Err(CrowdError::TileTaken));
    assert_eq!(crowd.add(Cell::new(64, 0).centre(), WALK), Err(CrowdError::OffTiles));
    assert_eq!(crowd.set_position(second, Point::default()), Err(CrowdError::TileTaken));
    crowd.remove(first).and(crowd.go(second, at(Cell::new(69, 0)))).unwrap();
    (0..60).for_each(|_| crowd.update(&level, &mut plenty()));
    assert_eq!((crowd.occupant(Cell::new(0, 0)), crowd.agents().count()), (None, 1));
    assert_eq!(crowd.progress(second), Ok(Progress::Failed(SearchError::TooManyCells)));
}

#[test]
fn they_take_a_teleporter_in_turn_and_nobody_is_pushed_over_a_ledge() {
    let level = Level::from_fn(12, 3, |cell| cell.x != 6).unwrap();
    let gate = [Teleporter::new(Cell::new(5, 1), Cell::new(7, 1), Cost(12))];
    // The bottom row cannot be left.
    let terrain = Terrain::new(&level)
        .with_one_way(|from, way| from.y < 2 || way.offset().1 == 0)
        .with_teleporters(&gate);
    let mut trips =
        Vec::from_iter((0..6).map(|at| [Cell::new(at / 2, at % 2), Cell::new(9 + at / 2, at % 2)]));
    trips.extend([[Cell::new(4, 1); 2], [Cell::new(4, 0); 2]]);
    assert!(by_fields(&terrain, &trips).is_some());
    assert!(by_search(Search::<Numbered<Cell, 36>, 36>::new(), &terrain, &trips).is_some());
}

#[test]
fn agents_two_tiles_wide_arrive_and_never_overlap() {
    let level = Level::from_fn(40, 30, |Cell { x, y }| x % 13 != 12 || (y + x) % 10 < 4).unwrap();
    let wide = Wide::<_, 2>::new(&level);
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let [starts, goals] = [(); 2].map(|()| {
            let mut cells = Vec::from_iter(
                level.open_cells().filter(|&it| wide.is_open(it) && it.x % 2 + it.y % 2 == 0),
            );
            random.shuffle(&mut cells);
            cells
        });
        let trips = Vec::from_iter(
            starts.into_iter().zip(goals).take(24).map(|(start, goal)| [start, goal]),
        );
        let crowd = &mut OnTiles::<_, 2>::new(AStar::new());
        assert!(
            frames_to_arrive(crowd, (&trips, 4_000), at, |it| it.update(&wide, &mut plenty()))
                .is_some(),
            "{seed}"
        );
        let (first, goal) = (crowd.agents().next(), trips[0][1]);
        assert_eq!(crowd.occupant(goal.neighbour(Direction::SouthEast)), first);
    }
}

/// In every frame the game may change a goal, a speed, a door or the budget, and add, remove or move an agent. Then it stops.
fn play<S>(search: S, seed: u64, update: impl Fn(&mut OnTiles<S>, Played<'_>, &mut Budget)) {
    let mut random = Rng::with_seed(seed);
    let is_open = |Cell { x, y }| x % 5 != 4 || y % 4 != 1;
    let level = Level::from_fn(16, 12, |it| is_open(it) && (it.x != 8 || it.y % 3 == 0))
        .unwrap()
        .with_moves(Moves::ALL[seed as usize % 4]);
    let (cells, table) = (
        Vec::from_iter(level.open_cells()),
        level.table(TableKind::Compressed).bake().unwrap().bytes,
    );
    let (table, mut doors, mut crowd) =
        (CompressedTable::open(&table).unwrap(), Overlay::<4>::new(), OnTiles::<_>::new(search));
    let mut seen = Vec::<(AgentHandle, Point)>::new();
    for frame in 0..6_000 {
        let (cell, agent) = (
            random.choice(&cells).unwrap().centre(),
            random.choice(Vec::from_iter(crowd.agents())),
        );
        let habits = Habits::new([0, 9, 20, 32, 32, 70, 255][random.usize(..7)]);
        let (door, is_wild) = (Cell::new(8, 3 * random.u16(..3)), frame < 1_500);
        match (random.u8(..12), agent) {
            _ if !is_wild => {}
            (0 | 1, _) if crowd.agents().count() < 30 => _ = crowd.add(cell, habits),
            (2, Some(agent)) => crowd.remove(agent).unwrap(),
            (3, Some(agent)) => crowd.set_habits(agent, habits).unwrap(),
            (4, Some(agent)) if crowd.set_position(agent, cell).is_ok() => {
                seen.retain(|it| it.0 != agent)
            }
            (5, Some(agent)) => crowd.abort(agent).unwrap(),
            (6, _) if random.bool() => doors.block(door).unwrap(),
            (6, _) => doors.restore(door),
            (7.., Some(agent)) => crowd.go(agent, Destination::At(cell)).unwrap(),
            _ => {}
        }
        if frame == 1_500 {
            let mut goals = cells.clone();
            goals.retain(|&it| doors.on(&level).is_open(it) && it.x != 8);
            random.shuffle(&mut goals);
            for (agent, goal) in Vec::from_iter(crowd.agents()).into_iter().zip(goals) {
                crowd
                    .set_habits(agent, Habits::new(random.u8(20..60)))
                    .and(crowd.go(agent, at(goal)))
                    .unwrap();
            }
            doors = Overlay::new();
        }
        let credits = if is_wild {
            [0, 1, 3_000, 9_000, 100_000][random.usize(..5)]
        } else {
            5_000 + 5_000 * (seed as u32 % 5)
        };
        let mut budget = Budget::new(credits);
        update(&mut crowd, (&doors.on(&level), &table), &mut budget);
        assert!(budget.overdraft() <= 5_000 + 160 * 30, "{budget:?}");
        let points = positions(&crowd);
        check_apart(&points, 1);
        for (agent, before) in std::mem::replace(&mut seen, crowd.agents().zip(points).collect()) {
            let Ok(now) = crowd.position(agent) else { continue };
            assert!(
                now.distance(before) <= 257
                    && (level.is_open(now.cell()) || level.moves() != Moves::Four)
            );
        }
        if !is_wild && crowd.agents().all(|it| crowd.progress(it) == Ok(Progress::Arrived)) {
            let holders = grids::all_cells(&level).filter_map(|cell| crowd.occupant(cell));
            return assert_eq!(holders.count(), crowd.agents().count());
        }
    }
    panic!(
        "seed {seed}: {:?}",
        Vec::from_iter(
            crowd
                .agents()
                .map(|it| (crowd.position(it), crowd.progress(it), crowd.goal(it)))
                .filter(|it| it.1 != Ok(Progress::Arrived))
        )
    );
}

type Played<'a> = (&'a nav_core::space::Overlaid<'a, Level>, &'a CompressedTable<'a>);

#[test]
fn whatever_the_game_does_nobody_collides_and_afterwards_all_arrive() {
    (0..60).into_par_iter().for_each(|seed| {
        play(Lookup::new(), seed, |crowd, world, budget| crowd.update(&world, budget));
        play(AStar::new(), seed, |crowd, (grid, _), budget| crowd.update(grid, budget));
    });
}
