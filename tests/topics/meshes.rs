//! Navigation meshes, beside plain geometry and the published optimum.

use nav_core::search::goal::At;
use nav_core::search::{MeshSearch, Numbered, Search, Through};
use nav_core::smooth::Funnel;
use nav_core::space::{Locator, MeshOverlay, Ray, Spot};
use nav_core::{BakedTable, CompressedTable, NextMove};
use nav_core::{Cost, Grid, LinkKind, Move, NavMesh, NodeId, Point, SearchError};
use proptest::prelude::*;
use thimble_bake::{Level, Mesh, Scenario, TableKind};
use thimble_tests::data;
use thimble_tests::grids::{all_cells, draw, noise, random_plain_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::plane::{self, Position, gap, is_covered, is_in_the_open, length, position};

const WAYS: [Through; 3] = [Through::Nearest, Through::Midpoints, Through::Centres];

type Job = MeshSearch<8_192, 1_024>;

fn moves_of(mesh: &NavMesh<'_>, search: &Job, start: Point, end: Point) -> Vec<Move> {
    let mut funnel = Funnel::new(start, end);
    std::iter::from_fn(|| funnel.next_move(mesh, search)).take(10_000).collect()
}

fn path(mesh: &NavMesh<'_>, ends: [Point; 2], way: Through) -> Result<Vec<Position>, SearchError> {
    let ([start, goal], mut search) = (ends, Job::new());
    let found = search.find(mesh, start, goal, way)?;
    let moves = moves_of(mesh, &search, start, found.end).into_iter().map(|step| step.to);
    let path = Vec::from_iter([start].into_iter().chain(moves).map(position));
    assert_eq!(path.last(), Some(&position(goal)));
    Ok(path)
}

fn bake(polygons: &[Vec<Position>]) -> Vec<u8> {
    let polygons = polygons.iter().map(|corners| corners.iter().copied().map(plane::point));
    Mesh::from_polygons(polygons).unwrap().bake().unwrap()
}

fn polygons(mesh: &NavMesh<'_>) -> Vec<Vec<Position>> {
    (0..mesh.polygon_count()).map(|it| mesh.corners(NodeId(it)).map(position).collect()).collect()
}

/// A level, and a point in each of two open cells: often on a side or a corner.
fn random_trip() -> impl Strategy<Value = (Level, [Point; 2])> {
    let offsets = prop::array::uniform4(prop_oneof![Just(0), Just(256), Just(128), 0..=256]);
    (random_plain_query(), offsets).prop_map(|((level, start, goal), [a, b, c, d])| {
        let ends = [(start, a, b), (goal, c, d)];
        let at = |cell: u16, offset| 256 * i32::from(cell) + offset;
        (level, ends.map(|(cell, x, y)| Point { x: at(cell.x, x), y: at(cell.y, y) }))
    })
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn paths_in_a_real_scene_stay_on_it_and_are_near_the_published_optimum() {
    let folder = data::folder("meshes");
    let file = folder.join("scene_mp_2p_01.mesh");
    let text = std::fs::read_to_string(&file).unwrap();
    let numbers = |line: &str| Vec::from_iter(line.split(' ').filter_map(|it| it.parse().ok()));
    let lines: Vec<Vec<f64>> = text.lines().skip(3).map(numbers).collect();
    let corners = |face: &Vec<f64>| {
        let vertices = face[2..2 + face[1] as usize].iter().map(|&it| &lines[it as usize - 1]);
        vertices.map(|vertex| [vertex[0], vertex[1]]).collect()
    };
    let faces = Vec::from_iter(lines.iter().filter(|it| it.len() > 2 && it[0] == 1.0).map(corners));

    let bytes = Mesh::read(&file).unwrap().bake().unwrap();
    let mesh = NavMesh::open(&bytes).unwrap();
    let queries = Scenario::read_positions(file.with_extension("mesh.scen")).unwrap().queries;
    let ratios = Vec::from_iter(queries.iter().map(|query| {
        let on_mesh = |end| Locator::find(&mesh, plane::point(end), 2).unwrap().spot.point;
        let path = path(&mesh, [query.start, query.goal].map(on_mesh), Through::Nearest).unwrap();
        assert!(is_covered(&faces, &path, 0.004), "line {}: {path:?}", query.line);
        length(&path) / query.length
    }));
    assert_eq!(ratios.len(), 2_000);
    assert!(ratios.iter().all(|ratio| (0.999..1.05).contains(ratio)));
    assert!(ratios.iter().sum::<f64>() / 2_000.0 < 1.007);
}

#[test]
fn a_huge_polygon_beside_small_ones_causes_no_detour() {
    // A pillar, with a hall of one polygon to its north, and a longer way of small ones to its south.
    let mut faces = vec![vec![[0., -200.], [12., -200.], [12., 0.], [11., 0.], [1., 0.], [0., 0.]]];
    let square = |x: f64, y: f64| vec![[x, y], [x + 1., y], [x + 1., y + 1.], [x, y + 1.]];
    faces.extend((0..6).flat_map(|y| [0., 11.].map(|x| square(x, y.into()))));
    faces.extend((1..11).map(|x| square(x.into(), 5.)));
    let bytes = bake(&faces);
    let (mesh, ends) = (NavMesh::open(&bytes).unwrap(), [[0.5, 1.], [11.5, 1.]].map(plane::point));
    let nearest = path(&mesh, ends, Through::Nearest).unwrap();
    assert_eq!(nearest, [[0.5, 1.], [1., 0.], [11., 0.], [11.5, 1.]]);
    assert!(length(&path(&mesh, ends, Through::Centres).unwrap()) > 18.0);
}

#[test]
fn an_open_plain_is_crossed_in_a_straight_line_however_it_is_cut() {
    // Strips of every width down to a 256th, each cut into two slivers.
    let cuts = [0., 1. / 256., 0.01, 3., 3.5, 900., 900.004, 1_000.];
    let strips = cuts.array_windows().flat_map(|&[a, b]| {
        [vec![[a, 0.], [b, 0.], [b, 500.]], vec![[a, 0.], [b, 500.], [a, 500.]]]
    });
    let bytes = bake(&Vec::from_iter(strips));
    let mesh = NavMesh::open(&bytes).unwrap();
    let spots =
        cuts.into_iter().flat_map(|x| [0., 250., 499.9, 500.].map(|y| plane::point([x, y])));
    for ends in spots.clone().flat_map(|from| spots.clone().map(move |to| [from, to])) {
        let found = length(&path(&mesh, ends, Through::Nearest).unwrap());
        assert!(found <= length(&ends.map(position)) + 1e-6, "{ends:?}");
        let from = Locator::find(&mesh, ends[0], 0).unwrap();
        assert_eq!(Ray::cast(&mesh, from, ends[1]).wall, None, "{ends:?}");
    }
}

#[test]
fn a_polygon_with_no_area_or_with_many_corners_can_be_crossed() {
    let ring = (0..40).map(|it| (f64::from(it) + 0.5) * std::f64::consts::TAU / 40.0);
    let ring = Vec::from_iter(ring.map(|angle| [angle.cos(), angle.sin()].map(|it| 100.0 * it)));
    let ([x, y], middle) = (ring[0], [ring[0][0], 0.0]);
    let flat = vec![[x, y], [x, -y], middle];
    let beyond = [[[x, -y], [200., 0.], middle], [middle, [200., 0.], [x, y]]].map(Vec::from);
    let bytes = bake(&[[ring, flat], beyond].concat());
    let mesh = NavMesh::open(&bytes).unwrap();
    assert!(polygons(&mesh).iter().all(|corners| corners.len() <= NavMesh::MAX_CORNERS));
    let ends = [[-90., 3.], [150., 1.]];
    assert_eq!(path(&mesh, ends.map(plane::point), Through::Nearest).unwrap(), ends);
}

#[test]
fn a_polygon_that_is_off_stops_searches_rays_and_locators() {
    let square = |x: f64, y: f64| vec![[x, y], [x + 1., y], [x + 1., y + 1.], [x, y + 1.]];
    let bytes = bake(&Vec::from_iter((0..6).map(|at| square((at % 3).into(), (at / 3).into()))));
    let (mesh, mut doors) = (NavMesh::open(&bytes).unwrap(), MeshOverlay::<1>::new());
    let [west, middle, east] = [0.5, 1.25, 2.5].map(|x| plane::point([x, 0.5]));
    let way = |mesh: &NavMesh<'_>, goal| path(mesh, [west, goal], Through::Nearest);

    doors.block(NodeId(1)).unwrap();
    let shut = doors.on(&mesh);
    assert_eq!(way(&shut, east).unwrap(), [[0.5, 0.5], [1., 1.], [2., 1.], [2.5, 0.5]]);
    assert_eq!(way(&shut, middle), Err(SearchError::GoalInWall));
    assert_eq!(way(&shut, Point::from_units(4, 0)), Err(SearchError::GoalOffMap));
    let end = Ray::cast(&shut, Locator::find(&shut, west, 0).unwrap(), east);
    assert_eq!((position(end.point), end.polygon), ([1., 0.5], NodeId(0)));
    assert_eq!(position(Locator::find(&shut, middle, 256).unwrap().spot.point), [1., 0.5]);

    doors.block(NodeId(4)).unwrap();
    assert_eq!(way(&doors.on(&mesh), east), Err(SearchError::NoPath));
    doors.restore(NodeId(1));
    assert_eq!(way(&doors.on(&mesh), east).unwrap().len(), 2);
    assert!(doors.block(NodeId(8)).is_err());
}

#[test]
fn links_lead_between_floors_one_way_and_are_taken_when_they_save_something() {
    let (level, ..) = draw(&".".repeat(40));
    let mut house = level.mesh().unwrap();
    let floor = house.add_floor(&house.clone()).unwrap();
    let at = |x: f64| plane::point([x, 0.5]);
    house.link(at(5.), Spot { point: at(6.), floor }, Cost(36), LinkKind::Ladder);
    house.link(at(1.), at(39.), Cost(12), LinkKind::Teleport);
    let bytes = house.bake().unwrap();
    let (mesh, mut search) = (NavMesh::open(&bytes).unwrap(), Job::new());
    let upstairs = Spot { point: at(2.), floor };
    for way in WAYS {
        assert_eq!(search.find(&mesh, at(2.), upstairs, way).unwrap().cost, Cost(120));
        let climb = [Move::walk(at(5.)), Move::new(at(6.), LinkKind::Ladder), Move::walk(at(2.))];
        assert_eq!(moves_of(&mesh, &search, at(2.), at(2.)), climb);
        assert_eq!(search.find(&mesh, upstairs, at(2.), way), Err(SearchError::NoPath));
        // The teleporter lies the wrong way.
        assert_eq!(search.find(&mesh, at(4.), at(30.), way).unwrap().cost, Cost(12 * 13));
        assert_eq!(search.find(&mesh, at(4.), at(10.), way).unwrap().cost, Cost(12 * 6));
    }
    house.link(at(41.), at(1.), Cost(1), LinkKind::Jump);
    assert!(house.bake().unwrap_err().to_string().contains("41,0.5 on floor 0"));
}

#[test]
fn a_gap_just_as_wide_as_the_agent_stays_open() {
    let (level, ..) = draw("....... ....... ....... ###..## ....... ....... .......");
    let ends = [[1.5, 1.5], [1.5, 5.5]].map(plane::point);
    let answer = |radius| {
        let bytes = level.mesh().unwrap().with_radius(radius).unwrap().bake().unwrap();
        path(&NavMesh::open(&bytes).unwrap(), ends, Through::Nearest).map(drop)
    };
    assert_eq!([1.0, 1.01].map(answer), [Ok(()), Err(SearchError::NoPath)]);
}

#[test]
fn any_search_or_table_gives_a_corridor_for_the_funnel() {
    let (level, start, goal) = draw("S.#.... ..#.##. ..#..#G .....##");
    let made = level.mesh().unwrap();
    let bytes = made.bake().unwrap();
    let (mesh, ends) = (NavMesh::open(&bytes).unwrap(), [start.centre(), goal.centre()]);
    let [first, last] = ends.map(|end| Locator::find(&mesh, end, 0).unwrap().polygon);
    let mut search = Search::<Numbered<NodeId, 32>, 32>::new();
    search.find(&mesh, first, &At(last), nav_core::search::Strategy::A_STAR).unwrap();
    let table = made.graph().unwrap().table(TableKind::Compressed).bake().unwrap().bytes;
    let table = CompressedTable::open(&table).unwrap();
    assert_eq!(table.fingerprint(), mesh.fingerprint());
    let looked_up = [first].into_iter().chain(table.route(first, last).map(Result::unwrap));
    for corridor in [Vec::from_iter(search.route(&mesh)), looked_up.collect()] {
        let mut funnel = Funnel::new(ends[0], ends[1]);
        let corners = std::iter::from_fn(|| funnel.next_move(&mesh, &corridor[..]));
        let expected = [[2., 3.], [3., 3.], [4., 1.], [6., 1.], [6.5, 2.5]];
        assert_eq!(Vec::from_iter(corners.map(|step| position(step.to))), expected);
    }
    assert_eq!(Funnel::new(ends[0], ends[1]).next_move(&mesh, &[first, last][..]), None);
}

#[test]
fn paths_among_scattered_blocks_are_near_the_shortest() {
    let ratios = Vec::from_iter((0..150).filter_map(|seed| {
        let is_open = |it: nav_core::Cell| noise(seed, u32::from(it.y * 16 + it.x)) % 100 >= 15;
        let (level, ends) = (Level::from_fn(16, 16, is_open).unwrap(), [[0.5, 0.5], [15.5, 11.5]]);
        let bytes = level.mesh().unwrap().bake().unwrap();
        let found = path(&NavMesh::open(&bytes).unwrap(), ends.map(plane::point), Through::Nearest);
        Some(length(&found.ok()?) / plane::shortest(&level, ends[0], ends[1]).unwrap())
    }));
    assert!(ratios.len() > 80 && ratios.iter().all(|ratio| (0.999_999..1.05).contains(ratio)));
    assert!(ratios.iter().sum::<f64>() < 1.004 * ratios.len() as f64);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(600))]

    #[test]
    fn a_path_exists_just_when_it_does_among_the_cells_and_crosses_no_wall(
        (level, ends) in random_trip(),
    ) {
        let bytes = level.mesh().unwrap().bake().unwrap();
        let (mesh, level) = (NavMesh::open(&bytes).unwrap(), level.with_moves(nav_core::Moves::Four));
        let [firsts, lasts] = ends.map(|end| plane::cells_at(&level, position(end)));
        let reached = firsts.iter().flat_map(|&it| thimble_tests::grids::distances(&level, it));
        let is_joined = reached.into_iter().any(|(cell, _)| lasts.contains(&cell));
        for way in WAYS {
            match path(&mesh, ends, way) {
                Ok(path) => assert!(is_joined && is_in_the_open(&level, &path), "{path:?}"),
                Err(why) => assert_eq!((why, is_joined), (SearchError::NoPath, false)),
            }
        }
    }

    #[test]
    fn slices_and_the_least_memory_change_nothing((level, [start, goal]) in random_trip(), slices in slicings()) {
        let bytes = level.mesh().unwrap().bake().unwrap();
        let (mesh, mut search) = (NavMesh::open(&bytes).unwrap(), Job::new());
        let mut run = |slices: &[u32]| {
            search.start(start, goal, Through::Nearest);
            let (answer, mut funnel) = (run_sliced(slices, |it| search.step(&mesh, it)), Funnel::new(start, goal));
            let next = || run_sliced(slices, |budget| funnel.step(&mesh, &search, budget)).0;
            (answer, Vec::from_iter(std::iter::from_fn(next)))
        };
        let whole = run(WHOLE);
        assert_eq!(run(&slices), whole);
        let fits = search.peak_nodes() <= 24 && search.peak_open() <= 8;
        let small = MeshSearch::<24, 8>::new().find(&mesh, start, goal, Through::Nearest);
        assert!(if fits { small == whole.0.0 } else { small.is_err_and(|it| it.is_out_of_memory()) });
    }

    #[test]
    fn a_search_that_is_stopped_gives_a_path_that_can_be_walked(
        (level, [start, goal]) in random_trip(),
        pieces in 0..400_usize,
        way in prop::sample::select(WAYS.to_vec()),
    ) {
        let bytes = level.mesh().unwrap().bake().unwrap();
        let (mesh, mut search) = (NavMesh::open(&bytes).unwrap(), Job::new());
        search.start(start, goal, way);
        run_pieces(pieces, |budget| search.step(&mesh, budget));
        search.stop();
        let found = search.finish(&mesh).unwrap();
        let moves = moves_of(&mesh, &search, start, found.end).into_iter().map(|step| step.to);
        let path = Vec::from_iter([start].into_iter().chain(moves).map(position));
        assert!(is_in_the_open(&level, &path) && (found.is_partial || found.end == goal));
        assert_eq!(path.last(), Some(&position(found.end)));
    }

    #[test]
    fn a_ray_goes_as_far_as_the_line_is_clear((level, [from, to]) in random_trip(), slices in slicings()) {
        let bytes = level.mesh().unwrap().bake().unwrap();
        let (mesh, line) = (NavMesh::open(&bytes).unwrap(), [from, to].map(position));
        // Where two walls meet at a corner, a point is on both sides, and a ray starts on one.
        prop_assume!(plane::cells_at(&level, line[0]).len() != 2 || (from.x | from.y) % 256 != 0);
        let mut ray = Ray::new(Locator::find(&mesh, from, 0).unwrap(), to);
        let (end, _) = run_sliced(&slices, |budget| ray.step(&mesh, budget));
        assert_eq!(end.wall.is_none(), is_in_the_open(&level, &line));
        let at = position(end.point);
        assert!(gap(at, end.wall.map_or([line[1]; 2], |wall| wall.map(position))) < 0.005);
        assert!(gap(at, line) < 0.005 && is_covered(&polygons(&mesh), &[line[0], at], 0.005));
    }

    #[test]
    fn a_locator_finds_the_nearest_point_in_reach(
        (level, ..) in random_plain_query(),
        (x, y, reach) in (-900..6_000, -900..6_000, 0..3_000_u32),
        slices in slicings(),
    ) {
        let bytes = level.mesh().unwrap().with_radius(0.3).unwrap().bake().unwrap();
        let (mesh, at) = (NavMesh::open(&bytes).unwrap(), position(Point { x, y }));
        let all = polygons(&mesh);
        let edges = all.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        let least = edges.map(|(&a, &b)| gap(at, [a, b])).fold(f64::MAX, f64::min);
        let least = if is_covered(&all, &[at; 2], 0.0) { 0.0 } else { least };
        let mut locator = Locator::new(Point { x, y }, reach);
        match run_sliced(&slices, |budget| locator.step(&mesh, budget)).0 {
            Some(found) => {
                let spot = position(found.spot.point);
                assert!(is_covered(&all[found.polygon.0 as usize..][..1], &[spot; 2], 0.0));
                assert!(length(&[at, spot]) < least.min(f64::from(reach) / 256.0) + 0.02);
            }
            None => assert!(least > f64::from(reach) / 256.0 - 0.01 && least > 0.0),
        }
    }

    #[test]
    fn a_wide_agents_mesh_keeps_off_the_walls_and_no_further((level, ..) in random_plain_query(), radius in 0.05..1.6) {
        let bytes = level.mesh().unwrap().with_radius(radius).unwrap().bake().unwrap();
        let (mesh, [width, height]) = (NavMesh::open(&bytes).unwrap(), [level.width(), level.height()].map(f64::from));
        let walls = Vec::from_iter(all_cells(&level).filter(|&it| !level.is_open(it)));
        for seed in 0..200 {
            let point = Point { x: (noise(seed, 0) % 5_120) as i32, y: (noise(seed, 1) % 5_120) as i32 };
            let [x, y] = position(point);
            let off = |at: f64, cell: u16| ((at - f64::from(cell) - 0.5).abs() - 0.5).max(0.0);
            let gaps = walls.iter().map(|wall| off(x, wall.x).hypot(off(y, wall.y)));
            let room = gaps.chain([x, y, width - x, height - y]).fold(f64::MAX, f64::min);
            let is_on = Locator::find(&mesh, point, 0).is_some();
            assert!(if is_on { room > radius - 0.01 } else { room < 1.083 * radius + 0.01 });
        }
    }
}
