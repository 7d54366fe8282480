//! Data that a release baked still opens, and gives the right answers. The files are never baked again.

use budget_core::baked::Verifier;
use nav_core::join::Join;
use nav_core::pathfind::{Lookup, RoadmapFinder};
use nav_core::search::goal::At;
use nav_core::search::{MeshSearch, Numbered, RoomSearch, Search, Strategy, Through};
use nav_core::smooth::Funnel;
use nav_core::*;
use plan_core::htn::hddl::Problem;
use plan_core::htn::{Planner, Preference};
use thimble_bake::{Level, TableKind};
use thimble_tests::graphs::Links;
use thimble_tests::grids::{self, all_cells};
use thimble_tests::{rooms, tables};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/released");
const TABLES: [(&str, TableKind); 4] = [
    ("TM1", TableKind::Matrix),
    ("T41", TableKind::Indexed),
    ("TC1", TableKind::Compressed),
    ("TA1", TableKind::Area),
];

fn baked(name: &str) -> Vec<u8> {
    let bytes = std::fs::read(format!("{FOLDER}/baked/{name}.bin")).unwrap();
    assert_eq!(Verifier::verify(&bytes), Ok(()));
    bytes
}

fn level() -> Level {
    Level::read(format!("{FOLDER}/level.txt")).unwrap()
}

/// Every trip between open cells, with its cost by the `pathfinding` crate.
fn trips(level: &Level) -> impl Iterator<Item = (Cell, Cell, Option<u32>)> {
    level.open_cells().flat_map(|from| {
        let costs = grids::distances(level, from);
        level.open_cells().map(move |to| (from, to, costs.get(&to).copied()))
    })
}

#[test]
fn grids_hold_their_cells_and_weights() {
    let (level, bytes) = (level(), ["GR1", "BG1", "GW1"].map(baked));
    let (grid, bits) = (BakedGrid::open(&bytes[0]).unwrap(), BitGrid::open(&bytes[1]).unwrap());
    let weighted = WeightedGrid::open(&bytes[2]).unwrap();
    let cell = |it| (weighted.grid().is_open(it), weighted.weight(it));
    assert!(all_cells(&level).all(|it| cell(it) == (level.is_open(it), level.weight(it))));
    for (from, to, cost) in trips(&level) {
        let found = [
            GridSearch::<70, 64>::new().find(&grid, from, to),
            JumpSearch::<70, 64>::new().find(&bits, from, to),
        ];
        assert_eq!(found.map(|found| Some(found.ok()?.cost.0)), [cost; 2]);
    }
}

#[test]
fn hexagons_keep_their_layout_in_a_grid_with_weights_and_in_a_table() {
    let bytes = ["HX1", "HW1", "TC2-hexagons"].map(baked);
    let (level, grid) =
        (level().with_hexagons(Stagger::EvenRows), Hexagons::open(&bytes[0]).unwrap());
    let (weighted, table) = (
        WeightedGrid::open_hexagons(&bytes[1]).unwrap(),
        CompressedTable::open(&bytes[2]).unwrap(),
    );
    let cell = |it| (weighted.grid().is_open(it), weighted.weight(it));
    assert!(all_cells(&level).all(|it| cell(it) == (level.is_open(it), level.weight(it))));
    assert_eq!(weighted.grid().stagger(), level.stagger());
    for (from, to, cost) in trips(&level) {
        assert_eq!(
            GridSearch::<70, 64>::new().find(&grid, from, to).ok().map(|it| it.cost.0),
            cost
        );
        let steps = table.route(from, to).collect::<Result<Vec<_>, _>>();
        assert_eq!(steps.ok().map(|it| 12 * it.len() as u32), cost);
    }
}

#[test]
fn rooms_and_a_roadmap_lead_wherever_there_is_a_way() {
    let (level, bytes) = (level(), ["RM1", "RD1"].map(baked));
    let (rooms, map) = (Rooms::open(&bytes[0]).unwrap(), Roadmap::open(&bytes[1]).unwrap());
    let (mut join, mut search) = (Join::new(), Search::<Numbered<NodeId, 64>, 128>::new());
    for (from, to, cost) in trips(&level) {
        let walk = rooms::walk(
            &mut RoomSearch::<70, 128>::new(),
            &rooms,
            &Terrain::new(rooms.grid()),
            from,
            to,
        );
        let walked = walk.ok().map(|(_, cells)| grids::step_costs(&level, &cells).sum::<u32>());
        let joined = join.start(&map, from, to).and_then(|()| join.finish(&map));
        let found =
            joined.and_then(|it| search.find(&it, it.start(), &At(it.goal()), Strategy::A_STAR));
        assert_eq!([walked.is_some(), found.is_ok()], [cost.is_some(); 2], "{from:?} {to:?}");
        assert!(walked >= cost);
    }
}

#[test]
fn a_mesh_keeps_its_corners_and_its_jump() {
    let bytes = baked("NM1");
    let (mesh, mut search) = (NavMesh::open(&bytes).unwrap(), MeshSearch::<128, 64>::new());
    let [from, edge, to] = [(6, 1), (9, 4), (9, 6)].map(|(x, y)| Cell::new(x, y).centre());
    search.find(&mesh, from, to, Through::Nearest).unwrap();
    let mut funnel = Funnel::new(from, to);
    let moves = Vec::from_iter(std::iter::from_fn(|| funnel.next_move(&mesh, &search)));
    let corners = [Point::from_units(7, 1), Point::from_units(8, 1), edge].map(Move::walk);
    assert_eq!(moves, [&corners[..], &[Move::new(to, LinkKind::Jump)]].concat());
}

#[test]
fn tables_of_a_grid_give_its_routes() {
    let (level, grid) = (level(), baked("GR1"));
    // A level with neither weights nor teleporters keeps its fingerprint.
    let fingerprint = BakedGrid::open(&grid).unwrap().fingerprint();
    assert_eq!(fingerprint, level.clone().without_weights().fingerprint());
    assert_eq!(fingerprint, WeightedGrid::open(&baked("GW1")).unwrap().grid().fingerprint());
    for (name, kind) in TABLES {
        let bytes = baked(&format!("{name}-grid"));
        let table = tables::open(kind, &bytes, fingerprint).unwrap();
        for (from, to, cost) in trips(&level) {
            let walked = tables::walk(&level, &table, from, to);
            assert!(walked == cost || (kind == TableKind::Area && cost.is_some() && walked > cost));
        }
    }
}

#[test]
fn version_2_takes_a_teleporter_and_knows_its_terrain() {
    let (mut level, vault) = (level().without_weights(), Cell::new(9, 6));
    level.add_teleporter(Teleporter::new(Cell::new(0, 0), vault, Cost(30)));
    let bytes = ["TC2-grid", "TA2-grid", "RM2", "RD2"].map(baked);
    let (rooms, map) = (Rooms::open(&bytes[2]).unwrap(), Roadmap::open(&bytes[3]).unwrap());
    let compressed =
        CompressedTable::open(&bytes[0]).unwrap().for_level(level.fingerprint()).unwrap();
    let area = AreaTable::open(&bytes[1]).unwrap().for_level(level.fingerprint()).unwrap();
    let (terrain, mut search) = (level.terrain(), RoomSearch::<70, 128>::new());
    for (from, to, cost) in
        trips(&level).filter(|trip| trip.1 == vault && trip.0.x < 4 && trip.0.y < 4)
    {
        let (mut paths, mut line) = ([const { Path::<32>::new() }; 3], Polyline::<8>::new());
        let (a, b) = (from.centre(), to.centre());
        Lookup::new().find_route(&(&level, &compressed), a, b, &mut paths[0]).unwrap();
        Lookup::new().find_route(&(&level, &area), a, b, &mut paths[1]).unwrap();
        search.find_route(&(&terrain, &rooms), a, b, &mut paths[2]).unwrap();
        RoadmapFinder::<64, 128>::new().find_route(&map, a, b, &mut line).unwrap();
        let steps = usize::from(from.x.max(from.y)) + 1;
        assert_eq!((cost, paths.map(Iterator::count)), (None, [steps; 3]));
        assert_eq!(line.last(), Some(Move::new(b, LinkKind::Teleport)));
    }
    let bare = search.find(&rooms, &Terrain::new(&level), vault, vault);
    assert_eq!(bare, Err(SearchError::WrongLevel));
}

#[test]
fn version_2_of_the_plain_tables_holds_its_weights_and_its_teleporter() {
    let (mut level, vault) = (level(), Cell::new(9, 6));
    level.add_teleporter(Teleporter::new(Cell::new(0, 0), vault, Cost(30)));
    let bytes = ["TM2-grid", "T42-grid", "GR1"].map(baked);
    let (matrix, indexed) =
        (MatrixTable::open(&bytes[0]).unwrap(), IndexedTable::open(&bytes[1]).unwrap());
    let (grid, mut search) =
        (BakedGrid::open(&bytes[2]).unwrap(), Search::<Numbered<Cell, 70>, 128>::new());
    fn cost<W>(finder: &mut impl Pathfinder<W>, world: &W, [from, to]: [Cell; 2]) -> Option<Cost> {
        finder.start(world, from.centre(), to.centre()).unwrap();
        Some(budget_core::finish(|budget| finder.step(world, budget)).ok()?.cost)
    }
    for (from, to, _) in trips(&level) {
        let costs = [
            cost(&mut Lookup::new(), &(&grid, &matrix), [from, to]),
            cost(&mut Lookup::new(), &(&grid, &indexed), [from, to]),
        ];
        assert_eq!(costs, [cost(&mut search, &level.terrain(), [from, to]); 2], "{from:?} {to:?}");
    }
}

#[test]
fn a_graph_keeps_its_links_and_its_tables_give_its_routes() {
    let both_ways = [(0, 1, 48), (1, 2, 50), (0, 3, 36), (3, 4, 60), (4, 5, 49), (2, 5, 40)];
    let links = both_ways.into_iter().flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]);
    let (links, bytes) = (Links(7, links.chain([(1, 4, 37)]).collect()), baked("WP1"));
    let graph = Waypoints::open(&bytes).unwrap();
    let link = |from, to| graph.link_between(NodeId(from), NodeId(to)).unwrap();
    assert!(links.1.iter().all(|&(from, to, cost)| link(from, to).cost == Cost(cost)));
    assert_eq!(
        (link(1, 4).kind, graph.position(NodeId(5))),
        (LinkKind::Fall, Some(Point::from_units(8, 3)))
    );
    for (name, kind) in TABLES {
        let bytes = baked(&format!("{name}-graph"));
        let table = tables::open(kind, &bytes, graph.fingerprint()).unwrap();
        for (from, to, cost) in links.pairs() {
            let walked = links.walk(&table, from, to);
            assert!(walked == cost || (kind == TableKind::Area && cost.is_some() && walked > cost));
        }
    }
}

#[test]
fn version_2_of_a_problem_knows_when_its_goal_is_lost() {
    // Each of 24 tasks dims one of two lamps, and the first must stay lit.
    let bytes = baked("HD2");
    let (problem, mut planner) = (Problem::open(&bytes).unwrap(), Planner::<_, _, 64, 64>::new());
    planner.start(problem.initial_state([0; 1]).unwrap(), problem.root());
    assert!(planner.step(&problem, &mut Budget::new(1_000_000)).is_ready());
    assert!(planner.actions().map(|it| problem.show(it).to_string()).eq(["dim b"; 24]));
}

#[test]
fn a_problem_is_planned() {
    let bytes = baked("HD1");
    let (problem, mut planner) = (Problem::open(&bytes).unwrap(), Planner::<_, _, 64, 64>::new());
    planner.set_preference(Preference::Simplest);
    planner.find(&problem, problem.initial_state([0; 2]).unwrap(), problem.root()).unwrap();
    let steps = Vec::from_iter(planner.actions().map(|it| problem.show(it).to_string()));
    let place = |step: &str| steps.iter().position(|it| it.starts_with(step)).unwrap();
    assert!(
        place("press mole") < place("grab fox crown vault") && place("grab") < place("release")
    );
}

#[test]
fn labels_give_the_shortest_ways_with_their_door_open_and_shut() {
    let (level, bytes, door) = (level().without_weights(), baked("HL1"), Cell::new(4, 2));
    let (labels, mut search) = (Labels::open(&bytes).unwrap(), <LabelSearch>::new());
    for overlay in [grids::overlay(&[]), grids::overlay(&[(door, false)])] {
        let now = Level::from_fn(level.width().into(), level.height().into(), |it| {
            overlay.on(&level).is_open(it)
        })
        .unwrap();
        for (from, to, cost) in trips(&now) {
            let mut path = Path::<16>::new();
            let found =
                search.find_route(&overlay.on(&labels), from.centre(), to.centre(), &mut path);
            let cells = Vec::from_iter([from].into_iter().chain(path));
            assert_eq!(
                found
                    .ok()
                    .map(|()| (grids::step_costs(&now, &cells).sum(), cells[cells.len() - 1])),
                cost.map(|it| (it, to))
            );
        }
    }
}
