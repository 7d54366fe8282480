//! `nav-core`'s searches other than grid A*, its views of grids, and its smoothing.

use nav_core::search::goal::{AnyOf, At, Goal, Near, Where, Within};
use nav_core::search::{
    DStar, DistanceField, Hashed, Numbered, Regions, RoomSearch, Search, Strategy, Table,
    WeightedSearch,
};
use nav_core::smooth::{Curve, Sight, Straightener};
use nav_core::space::{Rules, Scan};
use nav_core::{
    BitGrid, Cell, Grid, JumpSearch, NodeId, Overlay, Path, Rooms, Space, Terrain, Waypoints, Wide,
};

use crate::{any, keep};

pub fn call_everything() {
    let (grid, overlay) = (any::<&BitGrid<'_>>(), any::<&mut Overlay<20>>);
    keep((BitGrid::open(any()), Rooms::open(any()), any::<&Rooms<'_>>().room_at(any())));
    keep((overlay().block(any()), overlay().open(any()), Strategy::weighted(any())));
    overlay().restore(any());
    let overlaid = overlay().on(grid);
    jump(grid);
    jump(&overlaid);
    let wide = Wide::<_, 3>::new(&overlaid);
    weighted(&wide);
    smooth(&wide);
    regions(&wide);

    let terrain = Terrain::new(&wide)
        .with_weights(any(), |_| any())
        .with_penalties(any(), |_| any())
        .with_one_way(|_, _| any())
        .with_teleporters(any())
        .with_step_credits(any());
    keep((terrain.link_count(any()), terrain.link(any(), any())));
    on_terrain(&terrain);
    let search = any::<&mut Search<Numbered<Cell, 100>, 30>>;
    general(search, &terrain, &any::<At<Cell>>());
    general(search, &terrain, &any::<Near<Cell>>());
    general(search, &terrain, &any::<Within>());
    general(search, &terrain, &AnyOf::new(any()));
    keep((search().path::<16>(&terrain), search().copy_path::<16>(&terrain, any(), any())));
    let goal = Where::new(|_| any()).with_estimate(|_| any()).with_credits(any());
    general(any::<&mut Search<Hashed<NodeId, 100>, 30>>, any::<&Waypoints<'_>>(), &goal);
    general(any::<&mut Search<Hashed<NodeId, 0>, 0>>, any::<&Waypoints<'_>>(), &any::<At<_>>());
}

fn general<S: Space, T: Table<Node = S::Node>, const OPEN: usize>(
    search: fn() -> &'static mut Search<T, OPEN>,
    space: &S,
    goal: &impl Goal<S>,
) {
    keep((search().find(space, any(), goal, any()), search().step(space, goal, any())));
    search().stop();
    keep(search().has_explored(space, any()));
    search().route(space).for_each(keep);
}

fn jump(grid: &impl Scan) {
    let search = any::<&mut JumpSearch<100, 30>>;
    keep((search().find(grid, any(), any()), search().step(grid, any())));
    search().stop();
    keep((search().path::<16>(), search().has_explored(any())));
    search().legs().for_each(keep);
}

fn weighted(grid: &impl Grid) {
    let search = any::<&mut WeightedSearch<100, 30>>;
    keep((search().start(grid, any(), any(), any()), search().finish(grid, |_| any())));
    search().stop();
    keep((search().path::<16>(), search().has_explored(any())));
}

fn on_terrain(terrain: &Terrain<'_, impl Grid, impl Rules>) {
    let field = any::<&mut DistanceField<100, 30>>;
    keep((field().start_towards(terrain, any()), field().start_from(terrain, any())));
    keep((
        field().start_fleeing(),
        field().step(terrain, any(), any()),
        field().finish(terrain, any()),
    ));
    keep((field().cost(any()), field().next(terrain, any())));

    let route = any::<&mut DStar<100, 30>>;
    keep((
        route().start(terrain, any(), any()),
        route().step(terrain, any()),
        route().finish(terrain),
    ));
    route().move_to(any());
    route().notice(any());
    keep((route().next(terrain, any()), route().has_explored(any())));

    let search = any::<&mut RoomSearch<100, 30>>;
    keep((
        search().start(any(), terrain, any(), any()),
        search().start_leg(any(), terrain, any(), any()),
    ));
    keep((search().step(any(), terrain, any()), search().finish(any(), terrain)));
    keep((search().path::<16>(terrain), search().copy_path::<16>(terrain, any(), any())));
    search().stop();
    keep(search().has_explored(any()));
    search().stops().for_each(keep);
}

fn regions(grid: &impl Grid) {
    let regions = any::<&mut Regions<100>>;
    keep((regions().label(grid), regions().step(grid, any()), regions().join(any(), any())));
    keep((regions().check(any(), any()), regions().region_at(any())));
}

fn smooth(grid: &impl Grid) {
    keep((Sight::is_clear(grid, any(), any()), any::<&mut Sight>().step(grid, any())));
    let (straightener, path) = (any::<&mut Straightener>, any::<&mut Path<16>>);
    keep((straightener().step(grid, path(), any()), straightener().next_corner(grid, path())));
    let curve = any::<&mut Curve>;
    keep((curve().step(grid, any(), any()), curve().next_point(grid, any())));
}
