//! Every pathfinder, each with its own world made from a scene. A new one is a line here.

use std::panic::{AssertUnwindSafe, catch_unwind};

use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::route::Holds;
use nav_core::search::{
    CompactSearch, DStar, Hashed, Numbered, RoomSearch, Search, Strategy, WeightedSearch,
};
use nav_core::space::{MeshOverlay, SideView};
use nav_core::table::{Detours, RouteCache};
use nav_core::*;
use thimble_bake::{Level, LevelGraph, TableKind, bake_rooms};

use crate::scenes::{CELLS, Scene};

/// What a pathfinder promises of its routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    /// Of all on the cells, the cheapest.
    Cheapest,
    /// On the cells, and no dearer than it says.
    Any,
    /// At most so many times the cheapest, unless the level has changed since it was baked.
    Baked(u32),
    /// Straight lines across open ground.
    Lines,
    /// Links of a side view.
    Links,
}

/// How far the agent of a side view jumps.
pub const JUMP: [u8; 2] = [2, 4];

/// A route with room for any answer.
pub trait AnyRoute: Route + Clone + Default {
    /// One of the same kind that is often cut off.
    type Short: Holds<Self::Part>;
}

impl AnyRoute for Path<{ 2 * CELLS }> {
    type Short = Path<7>;
}

/// For a greedy search, whose routes can lead in a circle if only a part of each is walked.
impl AnyRoute for Path<{ 3 * CELLS }> {
    type Short = Self;
}

impl<const MOVES: usize> AnyRoute for Polyline<MOVES> {
    type Short = Polyline<6>;
}

/// A test to put every pathfinder through.
pub trait Check {
    /// There is a world for each scene.
    fn check<W: Ground, P: Pathfinder<W, Part = R::Part> + Clone, R: AnyRoute>(
        &mut self,
        name: (&str, Promise),
        idle: (P, R),
        worlds: [W; 2],
    );

    /// Its data could not be baked from one of the scenes, for this reason.
    fn refused(&mut self, name: &str, why: String);
}

/// Those whose world has no way to say that a step is one-way are left out if a scene has such steps.
pub fn check_all(scenes: [&Scene; 2], test: &mut impl Check) {
    on_terrain(scenes, test);
    tables(scenes, test);
    if !scenes.iter().any(|scene| scene.has_one_way) {
        on_grids(scenes, test);
        off_the_grid(scenes, test);
    }
}

const OPEN: usize = 1_024;
const PATH: Path<{ 2 * CELLS }> = Path::new();
const LINE: Polyline<{ 4 * CELLS }> = Polyline::new();

/// A refusal is an error or a panic.
fn baked(
    (name, test): (&str, &mut impl Check),
    scenes: [&Scene; 2],
    bake: impl Fn(&Level) -> Result<Vec<u8>, thimble_bake::Error>,
) -> Option<[Vec<u8>; 2]> {
    let attempt = |scene: &Scene| match catch_unwind(AssertUnwindSafe(|| bake(&scene.level))) {
        Ok(bytes) => bytes.map_err(|why| why.to_string()),
        Err(panic) => Err(*panic.downcast().unwrap()),
    };
    let both = attempt(scenes[0]).and_then(|first| Ok([first, attempt(scenes[1])?]));
    both.map_err(|why| test.refused(name, why)).ok()
}

/// For each scene's own of two things.
fn each<'a, T, U>(
    scenes: [&'a Scene; 2],
    all: &'a [T; 2],
    make: impl Fn(&'a Scene, &'a T) -> U,
) -> [U; 2] {
    [0, 1].map(|at| make(scenes[at], &all[at]))
}

fn on_grids(scenes: [&Scene; 2], test: &mut impl Check) {
    // A plain grid has its teleporters beside it, and only a terrain takes those.
    let has_teleporters = scenes.iter().any(|scene| !scene.level.teleporters().is_empty());
    if !has_teleporters && let Some(bytes) = baked(("astar", test), scenes, |it| Ok(it.bake_grid()))
    {
        let grids = bytes.each_ref().map(|it| BakedGrid::open(it).unwrap());
        let worlds = each(scenes, &grids, |scene, grid| scene.doors.on(grid));
        test.check(("astar", Promise::Cheapest), (GridSearch::<CELLS, OPEN>::new(), PATH), worlds);
    }
    if let Some(bytes) = baked(("jps", test), scenes, |it| Ok(it.bake_bit_grid())) {
        let grids = bytes.each_ref().map(|it| BitGrid::open(it).unwrap());
        let worlds = each(scenes, &grids, |scene, grid| scene.doors.on(grid));
        test.check(("jps", Promise::Cheapest), (JumpSearch::<CELLS, OPEN>::new(), PATH), worlds);
    }
    if let Some(bytes) = baked(("labels", test), scenes, |it| it.labels().bake()) {
        let labels = bytes.each_ref().map(|it| Labels::open(it).unwrap());
        let worlds = each(scenes, &labels, |scene, labels| scene.doors.on(labels));
        test.check(("labels", Promise::Cheapest), (<LabelSearch>::new(), PATH), worlds);
    }
    let grids = scenes.map(|scene| scene.doors.on(&scene.level));
    let worlds = each(scenes, &grids, Scene::weighted);
    test.check(
        ("weighted", Promise::Cheapest),
        (WeightedSearch::<CELLS, OPEN>::new(), PATH),
        worlds,
    );
    let compact = CompactSearch::<{ 2 * CELLS }, OPEN>::new();
    test.check(
        ("compact", Promise::Cheapest),
        (compact, PATH),
        each(scenes, &grids, Scene::weighted),
    );
}

fn on_terrain(scenes: [&Scene; 2], test: &mut impl Check) {
    let grids = scenes.map(|scene| scene.doors.on(&scene.level));
    let worlds = || each(scenes, &grids, Scene::terrain);
    let (general, mut greedy) =
        (Search::<Numbered<Cell, CELLS>, OPEN>::new(), Search::<Hashed<Cell, CELLS>, OPEN>::new());
    greedy.set_strategy(Strategy::GREEDY);
    test.check(("general", Promise::Cheapest), (general, PATH), worlds());
    test.check(("greedy", Promise::Any), (greedy, Path::<{ 3 * CELLS }>::new()), worlds());
    test.check(("dstar", Promise::Cheapest), (DStar::<CELLS, OPEN>::new(), PATH), worlds());
    let cache = Lookup::with_cache(RouteCache::<{ 2 * CELLS }, OPEN>::new());
    test.check(("cache", Promise::Cheapest), (cache, PATH), worlds());
    if scenes.iter().any(|scene| scene.has_one_way) {
        test.check(
            ("weighted", Promise::Cheapest),
            (WeightedSearch::<CELLS, OPEN>::new(), PATH),
            worlds(),
        );
        test.check(
            ("compact", Promise::Cheapest),
            (CompactSearch::<{ 2 * CELLS }, OPEN>::new(), PATH),
            worlds(),
        );
    }

    let bytes = scenes
        .map(|it| bake_rooms(&it.terrain(&it.level), |cell| (cell.x / 4, cell.y / 4)).unwrap());
    let (terrains, rooms) = (worlds(), bytes.each_ref().map(|it| Rooms::open(it).unwrap()));
    let worlds = [0, 1].map(|at| (&terrains[at], &rooms[at]));
    test.check(("rooms", Promise::Any), (RoomSearch::<CELLS, OPEN>::new(), PATH), worlds);
}

fn tables(scenes: [&Scene; 2], test: &mut impl Check) {
    fn with<T: NextMove<Cell>>(
        scenes: [&Scene; 2],
        name: (&str, Promise),
        tables: [T; 2],
        test: &mut impl Check,
    ) {
        let grids = scenes.map(|scene| scene.doors.on(&scene.level));
        let terrains = each(scenes, &grids, Scene::terrain);
        test.check(name, (Lookup::new(), PATH), [0, 1].map(|at| (&terrains[at], &tables[at])));
    }
    let bake = |kind| scenes.map(|scene| scene.level.table(kind).bake().unwrap().bytes);
    let [matrix, indexed, compressed] =
        [TableKind::Matrix, TableKind::Indexed, TableKind::Compressed].map(bake);
    let exact = Promise::Baked(1);
    with(
        scenes,
        ("matrix", exact),
        matrix.each_ref().map(|it| MatrixTable::open(it).unwrap()),
        test,
    );
    with(
        scenes,
        ("indexed", exact),
        indexed.each_ref().map(|it| IndexedTable::open(it).unwrap()),
        test,
    );
    with(
        scenes,
        ("compressed", exact),
        compressed.each_ref().map(|it| CompressedTable::open(it).unwrap()),
        test,
    );

    let bytes =
        scenes.map(|it| it.level.area_table(|cell| (cell.x / 5, cell.y / 5)).bake().unwrap().bytes);
    let areas = bytes.each_ref().map(|it| AreaTable::open(it).unwrap());
    with(scenes, ("area", Promise::Baked(2)), areas, test);
    let grids = scenes.map(|scene| scene.doors.on(&scene.level));
    let terrains = each(scenes, &grids, Scene::terrain);
    let detours = Lookup::with_detours(Detours::<1_024, 128>::new());
    test.check(
        ("detours", Promise::Baked(2)),
        (detours, PATH),
        [0, 1].map(|at| (&terrains[at], &areas[at])),
    );
}

fn off_the_grid(scenes: [&Scene; 2], test: &mut impl Check) {
    if let Some(bytes) = baked(("navmesh", test), scenes, |it| it.mesh()?.bake()) {
        let meshes = bytes.each_ref().map(|it| NavMesh::open(it).unwrap());
        let doors = each(scenes, &meshes, |scene, mesh| {
            let (mut doors, polygons) =
                (MeshOverlay::<CELLS>::new(), (0..mesh.polygon_count()).map(NodeId));
            let shut = polygons.filter(|&it| !scene.now.is_open(mesh.centre(it).unwrap().cell()));
            shut.for_each(|polygon| doors.block(polygon).unwrap());
            doors
        });
        let worlds = [0, 1].map(|at| doors[at].on(&meshes[at]));
        test.check(("navmesh", Promise::Lines), (MeshFinder::<OPEN, OPEN>::new(), LINE), worlds);
    }
    type Maker = fn(&Level) -> LevelGraph;
    let makers: [(_, Maker); 3] = [
        ("quadtree", Level::quadtree),
        ("visibility", Level::visibility_graph),
        ("corridors", Level::corridor_graph),
    ];
    for (name, make) in makers {
        if let Some(bytes) = baked((name, test), scenes, |it| make(it).bake()) {
            let maps = bytes.each_ref().map(|it| Roadmap::open(it).unwrap());
            let worlds = each(scenes, &maps, |scene, map| scene.doors.on(map));
            test.check((name, Promise::Lines), (RoadmapFinder::<OPEN, OPEN>::new(), LINE), worlds);
        }
    }
    if let Some(bytes) =
        baked(("platforms", test), scenes, |it| it.platform_graph(JUMP[0], JUMP[1]).bake())
    {
        let maps = bytes.each_ref().map(|it| Roadmap::open(it).unwrap());
        let seen = each(scenes, &maps, |scene, map| scene.doors.on(map));
        let worlds = seen.each_ref().map(SideView::new);
        test.check(
            ("platforms", Promise::Links),
            (SideViewFinder::<CELLS, OPEN>::new(), LINE),
            worlds,
        );
    }
}

/// The moves that are left of a route.
pub fn moves(mut route: impl Route) -> Vec<Move> {
    std::iter::from_fn(|| route.peek_move().inspect(|_| route.advance())).collect()
}
