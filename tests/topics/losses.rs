//! What is made from a level keeps all of it, and is refused beside another.

use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::search::goal::At;
use nav_core::search::{DStar, Numbered, RoomSearch, Search, Strategy};
use nav_core::smooth::{Curve, Straightener};
use nav_core::space::{Rules, SideView, Surface};
use nav_core::*;
use proptest::prelude::*;
use thimble_bake::{Level, Mesh, TableKind, bake_rooms};
use thimble_tests::grids::{draw, noise};
use thimble_tests::scenes::{CELLS, Feature, Scene};

#[test]
fn a_fingerprint_changes_with_each_weight_and_teleporter_and_is_shared_by_all_that_is_baked() {
    let (dry, start, goal) = draw("S.. ..G");
    let variants = [(2, None), (3, None), (1, Some(12)), (1, Some(24)), (2, Some(12))].map(
        |(weight, cost)| {
            let mut level = dry.clone();
            level.set_weight(goal, weight);
            cost.into_iter()
                .for_each(|cost| level.add_teleporter(Teleporter::new(start, goal, Cost(cost))));
            level
        },
    );
    for (at, level) in variants.iter().enumerate() {
        let table = level.table(TableKind::Compressed).bake().unwrap().bytes;
        let accepts =
            |fingerprint| CompressedTable::open(&table).unwrap().for_level(fingerprint).is_ok();
        assert!(accepts(
            WeightedGrid::open(&level.bake_weighted_grid()).unwrap().grid().fingerprint()
        ));
        assert!(accepts(Rooms::open(&level.bake_rooms(2).unwrap()).unwrap().grid().fingerprint()));
        assert!(variants[..at].iter().chain([&dry]).all(|other| !accepts(other.fingerprint())));
        assert_eq!(
            level.clone().without_weights().without_teleporters().bake_bit_grid(),
            dry.bake_bit_grid()
        );
    }
}

#[test]
fn a_table_of_a_roadmaps_graph_is_refused_with_the_roadmap() {
    let (mut level, start, _) = draw("S..");
    level.set_weight(start, 2);
    let why = level.quadtree().graph().table(TableKind::Matrix).bake().unwrap_err();
    assert!(why.to_string().contains("weights"), "{why}");
}

fn room_search(
    bytes: &[u8],
    terrain: &Terrain<'_, impl Grid, impl Rules>,
) -> Result<(), SearchError> {
    let (rooms, mut search) = (Rooms::open(bytes).unwrap(), RoomSearch::<512, 512>::new());
    search.find(&rooms, terrain, Cell::new(1, 1), Cell::new(21, 1)).map(drop)
}

#[test]
fn rooms_refuse_any_terrain_but_their_own() {
    let level = Level::from_fn(24, 8, |_| true).unwrap();
    let (wide, gate) =
        (Wide::<_, 2>::new(&level), [Teleporter::new(Cell::new(3, 3), Cell::new(20, 3), Cost(9))]);
    // Each differs from the plain one in a single cell of the middle room, or in its width.
    let odd = Cell::new(12, 5);
    let plain = Terrain::new(&level);
    let swamp = Terrain::new(&level).with_weights(1, |cell| if cell == odd { 9 } else { 1 });
    let danger = Terrain::new(&level).with_penalties(0, |cell| i32::from(cell == odd));
    let ledge =
        Terrain::new(&level).with_one_way(|cell, way| (cell, way) != (odd, Direction::North));
    let (linked, broad) = (plain.with_teleporters(&gate), Terrain::new(&wide));
    macro_rules! each {
        ($it:ident => $work:expr) => {
            each!($it => $work, plain, swamp, danger, ledge, linked, broad)
        };
        ($it:ident => $work:expr, $($terrain:ident),*) => {
            [$({ let $it = &$terrain; $work }),*]
        };
    }
    for (own, bytes) in each!(it => bake_rooms(it, |cell| cell.x / 8).unwrap()).iter().enumerate() {
        let expected =
            std::array::from_fn(|at| if at == own { Ok(()) } else { Err(SearchError::WrongLevel) });
        assert_eq!(each!(it => room_search(bytes, it)), expected);
    }
    // The same ground under another name will do.
    let (bytes, unit) =
        (bake_rooms(&broad, |cell| cell.x / 8).unwrap(), plain.with_weights(1, |_| 1));
    assert_eq!(room_search(&bytes, &Terrain::new(Rooms::open(&bytes).unwrap().grid())), Ok(()));
    assert_eq!(room_search(&level.bake_rooms(8).unwrap(), &unit), Ok(()));
}

/// The cells under a line, in order, from samples that miss every corner.
fn cells_under(from: Point, to: Point) -> Vec<Cell> {
    let along = |a: i32, b: i32, part: i32| {
        (f64::from(a) + f64::from(b - a) * f64::from(part) / 4_093.0) / 256.0
    };
    let cell = |part| Cell::new(along(from.x, to.x, part) as u16, along(from.y, to.y, part) as u16);
    let mut cells = Vec::from_iter((0..=4_093).map(cell));
    cells.dedup();
    cells
}

fn corners(level: &impl Surface, mut path: Path<64>) -> Vec<Cell> {
    let (start, mut straightener) = (path.cell(), Straightener::new(&path));
    [start]
        .into_iter()
        .chain(std::iter::from_fn(|| straightener.next_corner(level, &mut path)))
        .collect()
}

proptest! {
    #![proptest_config(thimble_tests::seeded(400))]

    #[test]
    fn a_straightened_path_keeps_off_dearer_cells_and_forbidden_steps(seed: u32, has_one_way: bool) {
        let scene = Scene::new(&[Feature::Weights, Feature::OneWay][..1 + usize::from(has_one_way)], seed);
        let (terrain, [start, goal]) = (scene.terrain(&scene.level), scene.trip(0));
        let mut search = Search::<Numbered<Cell, CELLS>, 1_024>::new();
        prop_assume!(search.find(&terrain, start, &At(goal), Strategy::A_STAR).is_ok());
        let (path, cells) = (search.path(&terrain), Vec::from_iter(search.route(&terrain)));
        for corners in [corners(&terrain, path.clone()), corners(&scene.level, path)] {
            for &[from, to] in corners.array_windows() {
                let [first, last] = [from, to].map(|end| cells.iter().position(|&it| it == end).unwrap());
                let line = cells_under(from.centre(), to.centre());
                let cheapest = cells[first + 1..=last].iter().map(|&it| scene.level.weight(it)).min().unwrap();
                let is_no_dearer = line[1..].iter().all(|&cell| scene.level.weight(cell) <= cheapest);
                assert!(line == cells[first..=last] || is_no_dearer, "{line:?}");
                assert!(line.array_windows().all(|&[a, b]| scene.step_cost(a, b).is_some()), "{line:?}");
            }
        }
    }

    #[test]
    fn rectangles_that_tile_a_floor_are_all_joined(seed: u32) {
        // Rows of bricks, each cut in its own places, and sheared so that their corners are rounded.
        let shear = |x: u32, y: u32| Point { x: x as i32 * 256, y: (y * 256 + (x * (seed % 3) * 256 + 3) / 7) as i32 };
        let bricks = (0..4).flat_map(|y| {
            let cuts = Vec::from_iter((0..=30).filter(|&x| x % 30 == 0 || noise(seed, 32 * y + x).is_multiple_of(2 + 9 * y)));
            let brick = |&[a, b]: &[u32; 2]| [shear(a, y), shear(b, y), shear(b, y + 1), shear(a, y + 1)];
            Vec::from_iter(cuts.array_windows().map(brick))
        });
        let bytes = Mesh::from_polygons(bricks).unwrap().bake().unwrap();
        let (mesh, mut route) = (NavMesh::open(&bytes).unwrap(), Polyline::<64>::new());
        let [from, to] = [(1 + seed % 28, 0), (1 + seed / 32 % 28, 3)].map(|(x, y)| shear(x, y) + Point { x: 9, y: 128 });
        MeshFinder::<1_024, 512>::new().find_route(&mesh, from, to, &mut route).unwrap();
        let (_, length) = route.fold((from, 0), |(at, length), step| (step.to, length + at.distance(step.to)));
        assert!(length <= from.distance(to) * 11 / 10, "{length} for {}", from.distance(to));
    }
}

#[test]
fn a_path_is_still_straightened_on_even_ground_and_a_curve_keeps_out_of_the_swamp() {
    let (level, start, goal) = draw("S....... ........ .......G");
    let even = Terrain::new(&level).with_weights(1, |_| 3);
    let mut search = Search::<Numbered<Cell, 24>, 64>::new();
    search.find(&even, start, &At(goal), Strategy::A_STAR).unwrap();
    assert_eq!(corners(&even, search.path(&even)), [start, goal]);

    let level = Level::from_fn(12, 12, |_| true).unwrap();
    let road = Terrain::new(&level)
        .with_weights(1, |cell| if cell.y == 2 || cell.x == 10 { 1 } else { 9 });
    let turn = [(0, 2), (10, 2), (10, 11)].map(|(x, y)| Cell::new(x, y).centre());
    fn strays(level: &impl Surface, turn: &[Point]) -> bool {
        let mut curve = Curve::new();
        std::iter::from_fn(|| curve.next_point(level, turn))
            .any(|it| it.cell().y != 2 && it.cell().x != 10)
    }
    assert_eq!([strays(&level, &turn), strays(&road, &turn)], [true, false]);
}

#[test]
fn a_roadmap_is_refused_by_the_pathfinder_for_the_other_view() {
    let (level, start, goal) = draw("S.G ###");
    let (above, beside) =
        (level.quadtree().bake().unwrap(), level.platform_graph(1, 1).bake().unwrap());
    let [above, beside] = [&above, &beside].map(|bytes| Roadmap::open(bytes).unwrap());
    let (from, to, wrong) = (start.centre(), goal.centre(), Err(SearchError::WrongLevel));
    assert_eq!(RoadmapFinder::<8, 8>::new().start(&beside, from, to), wrong);
    assert_eq!(SideViewFinder::<8, 8>::new().start(&SideView::new(&above), from, to), wrong);
}

#[test]
fn nobody_is_sent_across_a_trapdoor_that_has_opened() {
    let (level, start, goal) = draw("..... S...G #####");
    let (bytes, mut trap) = (level.platform_graph(1, 2).bake().unwrap(), Overlay::<1>::new());
    let (map, mut route) = (Roadmap::open(&bytes).unwrap(), Polyline::<8>::new());
    trap.open(Cell::new(2, 2)).unwrap();
    // A jump over even floor was never baked, so the answer says that the level has changed.
    let answer = SideViewFinder::<8, 8>::new().find_route(
        &SideView::new(&trap.on(&map)),
        start.centre(),
        goal.centre(),
        &mut route,
    );
    assert_eq!(answer, Err(SearchError::Blocked));
}

#[test]
fn a_teleporter_that_saves_much_is_taken_on_a_mesh_and_by_points_of_visibility() {
    let mut worst = [0; 2];
    for seed in 0..120 {
        let is_open = |cell: Cell| !noise(seed, (cell.y * 16 + cell.x).into()).is_multiple_of(12);
        let mut level = Level::from_fn(16, 6, is_open).unwrap();
        let cells = Vec::from_iter(level.open_cells());
        let pick = |index: u32| cells[noise(seed, 100 + index) as usize % cells.len()];
        for index in 0..1 + seed % 3 {
            level.add_teleporter(Teleporter::new(pick(2 * index), pick(2 * index + 1), Cost(12)));
        }
        let bytes = [level.mesh().unwrap().bake(), level.visibility_graph().bake()];
        let [mesh, map] = bytes.map(Result::unwrap);
        let (mesh, map) = (NavMesh::open(&mesh).unwrap(), Roadmap::open(&map).unwrap());
        let (terrain, mut exact) = (level.terrain(), Search::<Numbered<Cell, 96>, 256>::new());
        for (from, to) in (10..70).map(|index| (pick(2 * index), pick(2 * index + 1))) {
            let Ok(best) = exact.find(&terrain, from, &At(to), Strategy::DIJKSTRA) else {
                continue;
            };
            let ends = [from, to].map(Cell::centre);
            let costs = [
                cost(MeshFinder::<256, 256>::new(), &mesh, ends),
                cost(RoadmapFinder::<128, 512>::new(), &map, ends),
            ];
            for (worst, cost) in worst.iter_mut().zip(costs) {
                *worst = cost.saturating_sub(best.cost.0).max(*worst);
            }
        }
    }
    // In straight steps: a mesh keeps one way to each edge, and a roadmap joins an end to a few nodes.
    assert!(worst[0] <= 3 * 12 && worst[1] <= 12, "{worst:?}");
}

fn cost<W>(mut finder: impl Pathfinder<W>, world: &W, [from, to]: [Point; 2]) -> u32 {
    finder.start(world, from, to).unwrap();
    budget_core::finish(|budget| finder.step(world, budget)).unwrap().cost.0
}

#[test]
fn a_teleporter_to_the_next_cell_is_a_teleport_if_it_beats_the_step() {
    let (mut level, start, goal) = draw("SG");
    level.set_weight(goal, 2);
    for (price, kind) in [(23, LinkKind::Teleport), (25, LinkKind::Walk)] {
        let mut level = level.clone();
        level.add_teleporter(Teleporter::new(start, goal, Cost(price)));
        let bytes = level.table(TableKind::Compressed).bake().unwrap().bytes;
        let (terrain, table) = (level.terrain(), CompressedTable::open(&bytes).unwrap());
        let rooms = level.bake_rooms(4).unwrap();
        let (rooms, [a, b]) = (Rooms::open(&rooms).unwrap(), [start, goal].map(Cell::centre));
        let mut paths = [const { Path::<8>::new() }; 4];
        Search::<Numbered<Cell, 2>, 8>::new().find_route(&terrain, a, b, &mut paths[0]).unwrap();
        DStar::<2, 8>::new().find_route(&terrain, a, b, &mut paths[1]).unwrap();
        Lookup::new().find_route(&(&terrain, &table), a, b, &mut paths[2]).unwrap();
        RoomSearch::<8, 8>::new().find_route(&(&terrain, &rooms), a, b, &mut paths[3]).unwrap();
        assert_eq!(paths.map(|path| path.peek_move()), [Some(Move::new(b, kind)); 4]);
    }
}
