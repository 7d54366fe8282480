//! `nav-core`'s routes and pathfinders.

use nav_core::pathfind::{Lookup, MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::route::Stride;
use nav_core::search::{
    CompactSearch, DStar, Hashed, Numbered, RoomSearch, Search, WeightedSearch,
};
use nav_core::space::{Overlaid, SideView};
use nav_core::table::{Detours, RouteCache};
use nav_core::*;

use crate::space::terrain;
use crate::{any, copy, keep, own};

pub fn call_everything() {
    let (grid, table) = (any::<&Overlaid<BitGrid>>(), any::<&AreaTable>());
    let (terrain, roads) = (&terrain(grid), any::<&Overlaid<Roadmap>>());
    find::<GridSearch<100, 30>, Path<8>, _>(grid);
    find::<(), Path<8>, _>(grid);
    find::<JumpSearch<100, 30>, Path<8>, _>(grid);
    find::<WeightedSearch<100, 30>, Path<8>, _>(any::<&WeightedGrid>());
    find::<WeightedSearch<100, 30>, Path<8>, _>(&Terrain::new(grid).with_weights(any(), |_| any()));
    find::<CompactSearch<100, 30>, Path<8>, _>(any::<&WeightedGrid>());
    find::<CompactSearch<100, 30>, Path<8>, _>(&Terrain::new(grid).with_weights(any(), |_| any()));
    find::<LabelSearch<64, 16>, Path<8>, _>(any::<&Overlaid<Labels>>());
    find::<LabelSearch<0, 0>, Path<0>, _>(any::<&Labels>());
    find::<Search<Numbered<Cell, 100>, 30>, Path<8>, _>(terrain);
    find::<Search<Hashed<Cell, 100>, 30>, Path<0>, _>(terrain);
    find::<DStar<100, 30>, Path<8>, _>(terrain);
    find::<RoomSearch<100, 30>, Path<8>, _>(&(terrain, any::<&Rooms>()));
    find::<Lookup, Path<8>, _>(&(grid, any::<&CompressedTable>()));
    find::<Lookup<Detours<64, 16>>, Path<8>, _>(&(terrain, table));
    find::<Lookup<RouteCache<64, 16>>, Path<8>, _>(terrain);
    find::<MeshFinder<100, 30>, Polyline<8>, _>(any::<&NavMesh>());
    find::<RoadmapFinder<100, 30>, Polyline<8>, _>(roads);
    find::<SideViewFinder<100, 30>, Polyline<0>, _>(&SideView::new(roads));

    call!(Lookup: new(), default());
    call!(Lookup<Detours<64, 16>>: with_detours(_), detours_mut(_));
    call!(Lookup<RouteCache<64, 16>>: with_cache(_), cache_mut(_));
    call!(MeshFinder<100, 30>: new(), default(), set_through(_, _), start_on_floors(_, _, _), search(_));
    call!(RoadmapFinder<100, 30>: new(), default(), peak_open(_));
    call!(SideViewFinder<100, 30>: new(), default(), peak_open(_));
    call!(Search<Hashed<Cell, 100>, 30>: set_strategy(_, _));
    call!(Found: new(_, _));
    keep(Found::<Point>::from(any::<Found>()));
    call!(Stride: between(_, _));
    call!(Polyline<8>: new(), next(_));
    keep(<Path<8> as PartialEq>::eq(any(), any()));
    call!(Terrain<BitGrid>: clone(_));
    follow::<Path<8>>();
    follow::<Polyline<8>>();
}

fn find<P: Pathfinder<W, Part = R::Part> + Clone, R: Route, W: Ground>(world: &W) {
    let route = any::<&mut R>();
    copy::<P>();
    call!(P: start(_, world, _, _), step(_, world, _), write(_, world, route, _), find_route(_, world, _, _, route),
        closest(_, world, _), has_own_costs(_, world));
    call!(W: can_stand(world, _), allows_shortcut(world, _, _, _), slide(world, _, _), lower_bound(world, _, _),
        allows_move(world, _, _, _), revision(world));
}

fn follow<R: Route + Clone + Default>() {
    own::<R>();
    call!(R: peek_move(_), advance(_), is_cut_off(_), restart(_, _), push(_, _), set_weighted(_));
}
