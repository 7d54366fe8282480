//! `nav-core`'s searches.

use nav_core::search::goal::{AnyOf, At, Goal, Near, Where, Within};
use nav_core::search::{
    CompactField, CompactSearch, DStar, DistanceField, Hashed, MeshSearch, Numbered, Regions,
    RoomSearch, Search, Store, Strategy, WeightedSearch,
};
use nav_core::space::{Overlaid, Rules, Scan, Spot};
use nav_core::{
    BakedGrid, BitGrid, Cell, Grid, GridSearch, JumpSearch, NodeId, Path, SearchError, Space,
    Terrain, Waypoints, Wide,
};

use crate::space::{Anything, Tiles, terrain};
use crate::{any, copy, own};

pub fn call_everything() {
    astar::<4_096, 256>(any::<&BakedGrid>());
    astar::<0, 0>(any::<&BakedGrid>());
    astar::<100, 7>(any::<&Tiles>());
    astar::<100, 7>(&Anything);
    jump(any::<&BitGrid>());
    jump(any::<&Overlaid<BitGrid>>());
    let grid = any::<&Wide<Overlaid<BitGrid>, 3>>();
    on_grid(grid);
    on_grid(any::<&crate::turns::Hexes>());

    let terrain = &terrain(grid);
    on_terrain(terrain);
    type Cells = Numbered<Cell, 100>;
    general::<_, Cells, 30>(terrain, &any::<At<Cell>>());
    general::<_, Cells, 30>(terrain, &any::<Near<Cell>>());
    general::<_, Cells, 30>(terrain, &Within::new(any(), any()));
    general::<_, Cells, 30>(terrain, &AnyOf::new(any()));
    let (graph, goal) = (any::<&Waypoints>(), Where::new(|_| any()).with_estimate(|_| any()));
    general::<_, Hashed<NodeId, 100>, 30>(graph, &goal.with_credits(any()));
    general::<_, Hashed<NodeId, 0>, 0>(&Anything, &any::<At<_>>());
    let (path, spot) = (any::<&mut Path<16>>(), any::<Spot>());
    call!(Search<Cells, 30>: path::<16>(_, terrain), copy_path(_, terrain, path, _));
    call!(Search<Hashed<NodeId, 100>, 30>: peak_nodes(_));
    call!(Strategy: weighted(_));
    call!(SearchError: is_out_of_memory(_));

    own::<MeshSearch<100, 30>>();
    call!(MeshSearch<100, 30>: new(), start(_, spot, spot, _), step(_, _, _), finish(_, _),
        find(_, _, spot, spot, _), stop(_), peak_nodes(_), peak_open(_));
    walk!(MeshSearch<100, 30>: route(_, _), explored(_, _));
}

fn astar<const CELLS: usize, const OPEN: usize>(grid: &impl Grid) {
    own::<GridSearch<CELLS, OPEN>>();
    call!(GridSearch<CELLS, OPEN>: new(), start(_, grid, _, _), start_near(_, grid, _, _), step(_, grid, _),
        finish(_, grid), find(_, grid, _, _), stop(_), path::<16>(_), has_explored(_, _), peak_open(_));
    walk!(GridSearch<CELLS, OPEN>: legs(_));
}

fn jump(grid: &impl Scan) {
    own::<JumpSearch<100, 30>>();
    call!(JumpSearch<100, 30>: new(), start(_, grid, _, _), step(_, grid, _), finish(_, grid),
        find(_, grid, _, _), stop(_), path::<16>(_), has_explored(_, _), peak_nodes(_), peak_open(_));
    walk!(JumpSearch<100, 30>: legs(_));
}

fn general<S: Space, T: Store<Node = S::Node> + Clone, const OPEN: usize>(
    space: &S,
    goal: &impl Goal<S>,
) {
    own::<Search<T, OPEN>>();
    copy::<T>();
    call!(Search<T, OPEN>: new(), start(_, space, _, goal, _), step(_, space, goal, _), finish(_, space, goal),
        find(_, space, _, goal, _), stop(_), has_explored(_, space, _), peak_open(_));
    walk!(Search<T, OPEN>: route(_, space));
}

fn on_grid(grid: &impl Grid) {
    let weight = |_| any();
    own::<WeightedSearch<100, 30>>();
    call!(WeightedSearch<100, 30>: new(), start(_, grid, _, _, _), step(_, grid, weight, _),
        finish(_, grid, weight), find(_, grid, weight, _, _, _), stop(_), path::<16>(_), has_explored(_, _),
        peak_open(_));
    walk!(WeightedSearch<100, 30>: legs(_));
    own::<CompactSearch<100, 30>>();
    call!(CompactSearch<100, 30>: new(), has_explored(_, _), peak_open(_));
    crate::keep(nav_core::search::padded_cells(any(), any()));
    own::<CompactField<100, 30>>();
    call!(CompactField<100, 30>: start_away(_, grid, _), step(_, grid, _, _), next(_, grid, _));
    own::<Regions<100>>();
    call!(Regions<100>: new(), start(_, grid), step(_, grid, _), finish(_, grid), find(_, grid), join(_, _, _),
        check(_, _, _), region_at(_, _), peak_runs(_));
}

fn on_terrain(terrain: &Terrain<impl Grid, impl Rules>) {
    own::<DistanceField<100, 30>>();
    call!(DistanceField<100, 30>: new(), start_towards(_, terrain, _), start_from(_, terrain, _),
        start_away(_, terrain, _), start_fleeing(_), step(_, terrain, _, _), finish(_, terrain, _), cost(_, _),
        next(_, terrain, _), peak_open(_));
    call!(CompactField<100, 30>: start_towards(_, terrain, _), step(_, terrain, _, _), cost(_, _), next(_, terrain, _));
    own::<DStar<100, 30>>();
    call!(DStar<100, 30>: new(), start(_, terrain, _, _), step(_, terrain, _), finish(_, terrain),
        find(_, terrain, _, _), move_to(_, _), notice(_, _), next(_, terrain, _), has_explored(_, _),
        peak_open(_));
    own::<RoomSearch<100, 30>>();
    call!(RoomSearch<100, 30>: new(), start(_, _, terrain, _, _), start_leg(_, _, terrain, _, _),
        step(_, _, terrain, _), finish(_, _, terrain), find(_, _, terrain, _, _), stop(_), path::<16>(_, terrain),
        copy_path::<16>(_, terrain, _, _), has_explored(_, _), peak_nodes(_), peak_open(_));
    walk!(RoomSearch<100, 30>: stops(_));
}
