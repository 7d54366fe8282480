//! Puts any bytes through a reader of baked data, and uses all that it offers. Each function panics if the
//! reader does, or if a walk or a job does not end. The fuzzer and the property tests share them.

use std::iter::from_fn;
use std::task::Poll;

use budget_core::Budget;
use budget_core::baked::Verifier;
use nav_core::join::Join;
use nav_core::pathfind::{RoadmapFinder, SideViewFinder};
use nav_core::search::goal::At;
use nav_core::search::{
    CompactSearch, MeshSearch, Numbered, RoomSearch, Search, Strategy, Through, WeightedSearch,
};
use nav_core::smooth::Funnel;
use nav_core::space::{Locator, Ray, SideView};
use nav_core::table::{AreaId, Detours, PortalId};
use nav_core::*;
use plan_core::htn::hddl::Problem;
use plan_core::htn::{Planner, Preference, Visit};

/// Reads the bytes, and makes a trip between two cells, or between two nodes that they stand for.
pub type Reader = fn(&[u8], Cell, Cell);

/// The reader of each kind.
pub const READERS: [(&str, Reader); 15] = [
    ("GR", |bytes, from, to| BakedGrid::open(bytes).into_iter().for_each(|it| grid(&it, from, to))),
    ("BG", bit_grid),
    ("GW", |bytes, from, to| {
        WeightedGrid::open(bytes).into_iter().for_each(|it| weighted_grid(&it, from, to))
    }),
    ("HX", |bytes, from, to| Hexagons::open(bytes).into_iter().for_each(|it| grid(&it, from, to))),
    ("HW", |bytes, from, to| {
        WeightedGrid::open_hexagons(bytes).into_iter().for_each(|it| weighted_grid(&it, from, to))
    }),
    ("RM", rooms),
    ("WP", |bytes, from, to| {
        Waypoints::open(bytes).into_iter().for_each(|it| graph(&it, from, to))
    }),
    ("RD", roadmap),
    ("NM", mesh),
    ("TM", |bytes, from, to| {
        MatrixTable::open(bytes).into_iter().for_each(|it| table(&it, from, to))
    }),
    ("T4", |bytes, from, to| {
        IndexedTable::open(bytes).into_iter().for_each(|it| table(&it, from, to))
    }),
    ("TC", |bytes, from, to| {
        CompressedTable::open(bytes).into_iter().for_each(|it| table(&it, from, to))
    }),
    ("TA", area_table),
    ("HL", labels),
    ("HD", problem),
];

/// Far more than a route of distinct two-byte nodes and one turn of its circle.
const ENDLESS: usize = 400_000;

fn walk<T>(items: impl Iterator<Item = T>) {
    assert!(items.take(ENDLESS).count() < ENDLESS, "the walk does not end");
}

fn run<T>(mut step: impl FnMut(&mut Budget) -> Poll<T>) -> T {
    let answer = (0..ENDLESS).find_map(|_| match step(&mut Budget::new(5_000)) {
        Poll::Ready(answer) => Some(answer),
        Poll::Pending => None,
    });
    answer.expect("the job does not end")
}

fn node(cell: Cell) -> NodeId {
    NodeId(u32::from(cell.x) + 7 * u32::from(cell.y))
}

fn grid(grid: &impl Grid, from: Cell, to: Cell) {
    // Room enough that a step off the map lands on some byte.
    let mut search = GridSearch::<20_000, 512>::new();
    let _ = (search.start(grid, from, to), run(|budget| search.step(grid, budget)));
    search.stop();
    let _ = run(|budget| search.step(grid, budget));
    walk(search.legs());
}

fn bit_grid(bytes: &[u8], from: Cell, to: Cell) {
    let _ = Verifier::verify(bytes);
    let Ok(bits) = BitGrid::open(bytes) else { return };
    grid(&bits, from, to);
    let mut search = JumpSearch::<512, 256>::new();
    let _ = (search.start(&bits, from, to), run(|budget| search.step(&bits, budget)));
    search.stop();
    let _ = run(|budget| search.step(&bits, budget));
    walk(search.legs());
}

fn weighted_grid(level: &WeightedGrid<'_, impl Grid>, from: Cell, to: Cell) {
    grid(level.grid(), from, to);
    let mut search = WeightedSearch::<2_000, 512>::new();
    let _ = search.start(level.grid(), from, to, 1);
    let _ = run(|budget| search.step(level.grid(), |cell| level.weight(cell), budget));
    walk(search.legs());
    let (mut search, mut path) = (CompactSearch::<2_000, 512>::new(), Path::<64>::new());
    let _ = search.start(level, from.centre(), to.centre());
    let _ = run(|budget| search.write(level, &mut path, budget));
    let (terrain, mut search) = (level.terrain(), Search::<Numbered<Cell, 512>, 256>::new());
    let _ = search.start(&terrain, from, &At(to), Strategy::A_STAR);
    let _ = run(|budget| search.step(&terrain, &At(to), budget));
    walk(search.route(&terrain));
}

fn rooms(bytes: &[u8], from: Cell, to: Cell) {
    let Ok(rooms) = Rooms::open(bytes) else { return };
    let (terrain, mut search) = (Terrain::new(rooms.grid()), RoomSearch::<512, 256>::new());
    let _ = (rooms.room_at(from), search.start(&rooms, &terrain, from, to));
    let _ = run(|budget| search.step(&rooms, &terrain, budget));
    walk(search.stops());
    let stop = search.stops().next().unwrap_or(to);
    let _ = search.start_leg(&rooms, &terrain, from, stop);
    let _ = run(|budget| search.step(&rooms, &terrain, budget));
    walk(search.path::<16>(&terrain));
    let muddy = terrain.with_weights(1, |_| 1);
    route::<_, Path<16>>(&mut search, &(&muddy, &rooms), [from, to]);
}

fn graph(graph: &Waypoints<'_>, from: Cell, to: Cell) {
    let (from, to, mut search) =
        (node(from), node(to), Search::<Numbered<NodeId, 512>, 256>::new());
    walk(graph.links(from));
    let _ = (graph.link_between(from, to), search.start(graph, from, &At(to), Strategy::A_STAR));
    let _ = run(|budget| search.step(graph, &At(to), budget));
    walk(graph.moves(search.route(graph)));
}

fn roadmap(bytes: &[u8], from: Cell, to: Cell) {
    let Ok(map) = Roadmap::open(bytes) else { return };
    graph(map.waypoints(), from, to);
    let (mut join, mut search) = (Join::new(), Search::<Numbered<NodeId, 512>, 256>::new());
    let _ = (join.start(&map, from, to), run(|budget| join.step(&map, budget)));
    let space = join.on(&map);
    let _ = search.start(&space, space.start(), &At(space.goal()), Strategy::A_STAR);
    let _ = run(|budget| search.step(&space, &At(space.goal()), budget));
    walk(space.moves(search.route(&space)));
    let mut doors = Overlay::<1>::new();
    let _ = doors.block(Cell::new(from.x, to.y));
    let seen = doors.on(&map);
    route::<_, Polyline<16>>(&mut RoadmapFinder::<512, 256>::new(), &seen, [from, to]);
    route::<_, Polyline<16>>(
        &mut SideViewFinder::<512, 256>::new(),
        &SideView::new(&seen),
        [from, to],
    );
}

fn route<W, R: Route + Default>(
    finder: &mut impl Pathfinder<W, Part = R::Part>,
    world: &W,
    [from, to]: [Cell; 2],
) {
    let (_, mut route) = (finder.start(world, from.centre(), to.centre()), R::default());
    let _ = run(|budget| finder.write(world, &mut route, budget));
}

fn mesh(bytes: &[u8], from: Cell, to: Cell) {
    let Ok(mesh) = NavMesh::open(bytes) else { return };
    let through = [Through::Nearest, Through::Midpoints, Through::Centres][usize::from(to.x % 3)];
    let (polygon, from, to) = (node(from), from.centre(), to.centre());
    walk(mesh.corners(polygon));
    let _ = (mesh.centre(polygon), mesh.floor(polygon));
    let (mut search, mut funnel) = (MeshSearch::<512, 256>::new(), Funnel::new(from, to));
    search.start(from, to, through);
    let _ = run(|budget| search.step(&mesh, budget));
    search.stop();
    let _ = run(|budget| search.step(&mesh, budget));
    walk(from_fn(|| run(|budget| funnel.step(&mesh, &search, budget))));
    let mut locator = Locator::new(from, 900);
    let Some(found) = run(|budget| locator.step(&mesh, budget)) else { return };
    let (mut ray, mut search) = (Ray::new(found, to), Search::<Numbered<NodeId, 256>, 256>::new());
    run(|budget| ray.step(&mesh, budget));
    let _ = search.start(&mesh, found.polygon, &At(NodeId(0)), Strategy::A_STAR);
    let _ = run(|budget| search.step(&mesh, &At(NodeId(0)), budget));
}

fn routes(table: &(impl NextMove<NodeId> + NextMove<Cell>), from: Cell, to: Cell) {
    walk(table.route(from, to));
    walk(table.route(node(from), node(to)));
}

fn table(table: &impl BakedTable, from: Cell, to: Cell) {
    let _ = (table.cell_of(node(from)), table.node_at(to));
    routes(table, from, to);
}

fn area_table(bytes: &[u8], from: Cell, to: Cell) {
    let Ok(areas) = AreaTable::open(bytes) else { return };
    table(&areas, from, to);
    let (a, b, mut detours) = (node(from), node(to), Detours::<1_024, 64>::new());
    walk(areas.crossings(AreaId(from.y.into())));
    let _ = (areas.area_of(a), areas.portal_between(a, b), areas.detour_bytes(2));
    for change in 0..3 {
        let _ = match change {
            0 => detours.close(&areas, PortalId(to.y.into())),
            1 => detours.block(&areas, NodeId(b.0 + 1)),
            _ => detours.cut(&areas, a, NodeId(a.0 + 1)),
        };
        let _ = (detours.on(&areas).next(a, b), run(|budget| detours.step(&areas, budget)));
        let _ = detours.find(&areas, b, a);
        routes(&detours.on(&areas), from, to);
    }
}

fn labels(bytes: &[u8], from: Cell, to: Cell) {
    let Ok(labels) = Labels::open(bytes) else { return };
    grid(&labels, from, to);
    let (mut search, mut doors) = (<LabelSearch>::new(), Overlay::<2>::new());
    route::<_, Path<64>>(&mut search, &labels, [from, to]);
    let _ = (
        search.on(&labels).next(to, from),
        doors.block(Cell::new(from.x, to.y)),
        doors.open(Cell::new(to.x, from.y)),
    );
    route::<_, Path<64>>(&mut search, &doors.on(&labels), [from, to]);
}

/// A search for a plan need not end soon, so here it is each piece that must.
fn problem(bytes: &[u8], from: Cell, _: Cell) {
    let Ok(problem) = Problem::<[u32; 2]>::open(bytes) else { return };
    let (mut planner, mut budget) = (Planner::<_, _, 50, 40>::new(), Budget::new(1_000_000));
    planner.set_preference(
        [Preference::EarliestMethods, Preference::Simplest][usize::from(from.x % 2)],
    );
    planner.start(problem.initial_state([0; 2]).unwrap_or_default(), problem.root());
    let traced = problem.traced(|trace| drop(problem.show(trace.task).to_string()));
    let _ = planner.step_remembering(&traced, &mut [Visit::EMPTY; 16], &mut budget);
    walk(planner.decomposition().flat_map(|part| problem.arguments(part.task)));
    problem.fact("in", &["fox", "vault"]);
    assert!(budget.overdraft() < 50_000);
}
