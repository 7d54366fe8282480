//! `Crowd`, one promise at a time. `hostile_games` mixes them.

use nav_core::crowd::{AgentHandle, CrowdError};
use nav_core::navigator::Offer;
use nav_core::pathfind::{Lookup, SideViewFinder};
use nav_core::route::Holds;
use nav_core::space::SideView;
use nav_core::*;
use thimble_bake::{Level, TableKind};
use thimble_tests::grids::draw;

const WALK: Habits = Habits::new(32);
const MAZE: &str = "S...#..... ....#.###. .##.#...#. .......... .....##..G";

fn on_grid<const AGENTS: usize>() -> Crowd<GridSearch<256, 128>, AGENTS> {
    Crowd::new(GridSearch::new())
}

fn send<S, const AGENTS: usize, R: route::Kept>(
    crowd: &mut Crowd<S, AGENTS, R>,
    [from, to]: [Cell; 2],
    habits: Habits,
) -> AgentHandle {
    let agent = crowd.add(from.centre(), habits).unwrap();
    crowd.go(agent, Destination::At(to.centre())).unwrap();
    agent
}

/// Where an agent is in each frame, until it is neither waiting nor moving.
fn trail<W: Ground, S: Pathfinder<W>, const AGENTS: usize, R: Holds<S::Part>>(
    crowd: &mut Crowd<S, AGENTS, R>,
    world: &W,
    agent: AgentHandle,
) -> Vec<Point> {
    let mut trail = vec![crowd.position(agent).unwrap()];
    while matches!(crowd.progress(agent), Ok(Progress::Waiting | Progress::Moving)) {
        crowd.update(world, &mut Budget::new(1_000_000));
        trail.push(crowd.position(agent).unwrap());
        assert!(trail.len() < 10_000);
    }
    trail
}

#[test]
fn a_stale_handle_is_an_error_and_never_the_agent_that_took_its_place() {
    let ((level, start, goal), mut crowd) = (draw(MAZE), on_grid::<2>());
    let [first, second] = [(); 2].map(|()| send(&mut crowd, [start, goal], WALK));
    assert_eq!(crowd.add(start.centre(), WALK), Err(CrowdError::TooManyAgents));
    // Its route is half planned.
    (0..6).for_each(|_| crowd.update(&level, &mut Budget::new(2_000)));
    crowd.remove(first).unwrap();
    let heir = crowd.add(goal.centre(), WALK).unwrap();
    assert_eq!((heir.index(), Vec::from_iter(crowd.agents())), (first.index(), vec![heir, second]));
    let refusals = [
        crowd.go(first, Destination::At(start.centre())),
        crowd.set_position(first, start.centre()),
        crowd.position(first).map(drop),
        crowd.remove(first),
    ];
    assert_eq!(refusals, [Err(CrowdError::StaleHandle); 4]);
    assert_eq!(trail(&mut crowd, &level, second).last(), Some(&goal.centre()));
    assert_eq!(
        (crowd.position(heir), crowd.progress(heir)),
        (Ok(goal.centre()), Ok(Progress::Idle))
    );
}

#[test]
fn it_walks_at_any_speed_and_faces_the_way_that_it_goes() {
    let (level, start, goal) = draw("S#...#...#... .#.#.#.#.#.#. ...#...#...#G");
    for speed in [1, 7, 32, 100, 143, 200, 255] {
        let mut crowd = on_grid::<1>();
        let agent = send(&mut crowd, [start, goal], Habits::new(speed).without_shortcuts());
        let frames = trail(&mut crowd, &level, agent).len();
        assert!(frames.abs_diff(26 * 256 / usize::from(speed)) <= 3, "{frames} at {speed}");
        assert_eq!(crowd.facing(agent), Ok(Point::from_units(0, 1)));
    }
}

#[test]
fn it_keeps_its_speed_round_the_corners_of_a_mesh() {
    let (level, start, goal) = draw("..#... S.#..G ..#... ...... ......");
    let bytes = level.mesh().unwrap().with_radius(0.3).unwrap().bake().unwrap();
    for speed in [50, 120, 170] {
        let mut crowd = Crowd::<_, 1, Polyline<32>>::new(pathfind::MeshFinder::<64, 64>::new());
        let agent = send(&mut crowd, [start, goal], Habits::new(speed));
        let trail = trail(&mut crowd, &NavMesh::open(&bytes).unwrap(), agent);
        let steps = Vec::from_iter(trail.array_windows().map(|[from, to]| from.distance(*to)));
        let allowed = u32::from(speed) * 17 / 20..=u32::from(speed) + 2;
        assert!(steps[1..steps.len() - 1].iter().all(|step| allowed.contains(step)), "{steps:?}");
    }
}

#[test]
fn one_that_has_arrived_comes_back_from_more_than_a_cell_away() {
    let ((level, post, _), mut crowd) = (draw(MAZE), on_grid::<1>());
    let agent = send(&mut crowd, [post; 2], WALK);
    for (shove, is_back) in [(180, false), (182, true)] {
        trail(&mut crowd, &level, agent);
        crowd.set_position(agent, post.centre() + Point { x: shove, y: shove }).unwrap();
        assert_eq!(trail(&mut crowd, &level, agent).pop() == Some(post.centre()), is_back);
    }
}

#[test]
fn a_door_that_shuts_while_it_looks_for_the_nearest_cell_does_not_hold_up_the_router() {
    let (level, start, goal) = draw("S.......#. ........#G .####.###. ........#. ........#.");
    for shut_at in 0..150 {
        let (mut crowd, mut doors) = (on_grid::<1>(), Overlay::<2>::new());
        let agent = send(&mut crowd, [start, goal], WALK);
        let has_answer = |frame: &u32| {
            if *frame == shut_at {
                [Cell::new(0, 2), Cell::new(5, 2)]
                    .into_iter()
                    .for_each(|it| doors.block(it).unwrap());
            }
            crowd.update(&doors.on(&level), &mut Budget::new(2_000));
            crowd.progress(agent) != Ok(Progress::Waiting)
        };
        assert!((0..300).find(has_answer).is_some(), "{shut_at}");
    }
}

#[test]
fn on_one_credit_all_arrive_in_turn_and_on_none_nothing_is_planned() {
    let ((level, start, goal), mut crowd) = (draw(MAZE), on_grid::<40>());
    let agents = [(); 40].map(|()| send(&mut crowd, [start, goal], WALK));
    (0..100).for_each(|_| crowd.update(&level, &mut Budget::new(0)));
    assert!(agents.iter().all(|&it| crowd.progress(it) == Ok(Progress::Waiting)));
    let mut arrivals = [None; 40];
    for frame in 0..20_000 {
        crowd.update(&level, &mut Budget::new(1));
        for agent in agents.iter().filter(|&&it| crowd.progress(it) == Ok(Progress::Arrived)) {
            arrivals[agent.index()].get_or_insert(frame);
        }
    }
    assert!(arrivals[0].is_some() && arrivals.is_sorted(), "{arrivals:?}");
}

#[test]
fn it_waits_at_a_shut_door_and_goes_on_when_that_opens() {
    let ((level, start, goal), mut doors) = (draw("S...#... ....D..G"), Overlay::<1>::new());
    let (door, mut crowd) = (Cell::new(4, 1), on_grid::<2>());
    doors.block(door).unwrap();
    let patient = WALK.with_stale_after(u16::MAX);
    let agents =
        [patient, patient.without_partial_routes()].map(|it| send(&mut crowd, [start, goal], it));
    let ends = agents.map(|agent| trail(&mut crowd, &doors.on(&level), agent).pop().unwrap());
    assert_eq!(ends, [Cell::new(3, 1), start].map(Cell::centre));
    assert_eq!(agents.map(|it| crowd.progress(it)), [Ok(Progress::Failed(SearchError::NoPath)); 2]);
    doors.open(door).unwrap();
    (0..17 + 8 * 8 + 4).for_each(|_| crowd.update(&doors.on(&level), &mut Budget::new(100_000)));
    assert_eq!(agents.map(|it| crowd.progress(it)), [Ok(Progress::Arrived); 2]);
}

#[test]
fn a_wide_agent_keeps_its_distance_from_walls_on_a_shortcut_too() {
    let drawn = Level::from_fn(16, 16, |cell| cell.x % 7 != 5 || cell.y % 6 != 4).unwrap();
    let level = drawn.clone().with_radius(1.2);
    let walls =
        Vec::from_iter(thimble_tests::grids::all_cells(&drawn).filter(|&it| !drawn.is_open(it)));
    for goal in level.open_cells() {
        let mut crowd = on_grid::<1>();
        let agent = send(&mut crowd, [Cell::new(2, 2), goal], WALK);
        for (at, wall) in trail(&mut crowd, &level, agent)
            .into_iter()
            .flat_map(|at| walls.iter().map(move |it| (at, it)))
        {
            let gap = at - wall.centre();
            let [x, y] = [gap.x, gap.y].map(|it| f64::from((it.abs() - 128).max(0)) / 256.0);
            assert!(x.hypot(y) >= 1.2, "{at:?} on the way to {goal:?}");
        }
        assert_eq!(crowd.position(agent), Ok(goal.centre()));
    }
}

#[test]
fn a_table_keeps_an_agent_out_of_a_swamp_that_its_grid_does_not_show() {
    let (mut level, start, goal) = draw("S...G ..... .....");
    let grid = level.clone();
    (0..2).for_each(|y| level.set_weight(Cell::new(2, y), 9));
    let bytes = level.table(TableKind::Indexed).bake().unwrap().bytes;
    let (table, mut crowd) =
        (IndexedTable::open(&bytes).unwrap(), Crowd::<_, 1>::new(Lookup::new()));
    let agent = send(&mut crowd, [start, goal], WALK);
    let trail = trail(&mut crowd, &(&grid, &table), agent);
    assert!(trail.iter().all(|at| level.weight(at.cell()) == 1), "{trail:?}");
    assert_eq!(trail.last(), Some(&goal.centre()));
}

#[test]
fn each_goes_to_the_best_offer_for_its_desire() {
    let ((level, start, _), mut crowd) = (draw(MAZE), on_grid::<2>());
    let [bread, feast, bed] = [(3, 0), (9, 4), (5, 0)].map(|(x, y)| Cell::new(x, y));
    let offers = [
        Offer::new(bread, Cost(50)),
        Offer::new(feast, Cost(400)),
        Offer::new(bed, Cost(9)).with_desire(1),
    ];
    let agents = [Destination::Best, Destination::Desire(1)].map(|destination| {
        let agent = crowd.add(start.centre(), WALK).unwrap();
        crowd.go(agent, destination).map(|()| agent).unwrap()
    });
    (0..150).for_each(|_| crowd.update_with_offers(&level, &offers, &mut Budget::new(20_000)));
    assert_eq!(
        agents.map(|it| (crowd.position(it), crowd.goal(it))),
        [feast, bed].map(Cell::centre).map(|it| (Ok(it), Ok(Some(it))))
    );
}

#[test]
fn a_jump_is_done_plainly_or_handed_to_the_game() {
    let (level, start, goal) = draw("....... ....... S.....G ##..### ##..###");
    let bytes = level.platform_graph(1, 3).bake().unwrap();
    let map = Roadmap::open(&bytes).unwrap();
    let (world, mut crowd) =
        (SideView::new(&map), Crowd::<_, 2, Polyline<8>>::new(SideViewFinder::<64, 64>::new()));
    let plain = send(&mut crowd, [start, goal], WALK);
    let path = trail(&mut crowd, &world, plain);
    assert!(path.iter().all(|at| level.is_open(at.cell())) && path.last() == Some(&goal.centre()));

    let acrobat = send(&mut crowd, [start, goal], WALK.with_handover(LinkKind::Jump));
    let edge = trail(&mut crowd, &world, acrobat).pop().unwrap();
    let link = crowd.link(acrobat).unwrap().unwrap();
    assert_eq!(
        (edge.cell(), link.kind, link.to.cell()),
        (Cell::new(1, 2), LinkKind::Jump, Cell::new(4, 2))
    );
    // The game has it in the air for as long as it likes.
    for frame in 0..500 {
        let at = edge + Point { x: frame, y: -200 };
        crowd.set_position(acrobat, at).unwrap();
        crowd.update(&world, &mut Budget::new(20_000));
        assert_eq!(
            (crowd.position(acrobat), crowd.progress(acrobat)),
            (Ok(at), Ok(Progress::Crossing))
        );
    }
    crowd.land(acrobat, link.to).unwrap();
    assert!((17..=19).contains(&trail(&mut crowd, &world, acrobat).len()));
    assert_eq!(crowd.progress(acrobat), Ok(Progress::Arrived));
}

/// As the manual does it: the file has each agent's position and destination, and where any link leads.
#[test]
fn a_game_that_is_saved_in_any_frame_and_loaded_arrives_as_soon() {
    fn check<W: Ground, S: Pathfinder<W> + Clone, R: Holds<S::Part>>(
        world: &W,
        empty: Crowd<S, 1, R>,
        trip: [Cell; 2],
    ) {
        let mut game = empty.clone();
        let agent = send(&mut game, trip, WALK);
        for left in (0..trail(&mut game.clone(), world, agent).len()).rev() {
            let at =
                game.link(agent).unwrap().map_or(game.position(agent).unwrap(), |link| link.to);
            let (file, mut loaded) =
                ((at, game.destination(agent).unwrap().unwrap()), empty.clone());
            let heir = loaded.add(file.0, WALK).unwrap();
            loaded.go(heir, file.1).unwrap();
            let rest = trail(&mut loaded, world, heir);
            assert!(
                rest.len() <= left + 12 && rest.last() == Some(&trip[1].centre()),
                "{left}: {rest:?}"
            );
            game.update(world, &mut Budget::new(1_000_000));
        }
    }
    let (level, start, goal) = draw(MAZE);
    check(&level, on_grid(), [start, goal]);
    let bytes = level.mesh().unwrap().bake().unwrap();
    let on_mesh = Crowd::<_, 1, Polyline<8>>::new(pathfind::MeshFinder::<64, 64>::new());
    check(&NavMesh::open(&bytes).unwrap(), on_mesh, [start, goal]);
    let (level, start, goal) = draw("....... ......G S...### ##..### ##..###");
    let bytes = level.platform_graph(2, 4).bake().unwrap();
    let from_the_side = Crowd::<_, 1, Polyline<8>>::new(SideViewFinder::<64, 64>::new());
    check(&SideView::new(&Roadmap::open(&bytes).unwrap()), from_the_side, [start, goal]);
}

#[test]
fn a_clone_goes_on_exactly_as_its_original() {
    let ((level, start, goal), mut crowd) = (draw(MAZE), on_grid::<3>());
    let agents = [(); 3].map(|()| send(&mut crowd, [start, goal], WALK));
    (0..20).for_each(|_| crowd.update(&level, &mut Budget::new(2_000)));
    assert_eq!(trail(&mut crowd.clone(), &level, agents[2]), trail(&mut crowd, &level, agents[2]));
}
