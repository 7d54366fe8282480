//! `nav-core`'s tables.

use nav_core::space::{Overlaid, Reversible};
use nav_core::table::{
    Cached, Detoured, Detours, Places, RouteCache, TableBuilder, TableNode, TableSource,
};
use nav_core::{
    AreaTable, BakedGrid, BakedTable, Cell, CompressedTable, IndexedTable, LabelSearch, Labels,
    MatrixTable, NextMove, NodeId, TableError, Waypoints,
};

use crate::space::{Anything, terrain};
use crate::{any, keep, own};

pub fn call_everything() {
    call!(MatrixTable: open(_));
    call!(IndexedTable: open(_), bytes_for_grid(_, _, _, _), bytes_for_graph(_, _));
    call!(CompressedTable: open(_));
    call!(AreaTable: open(_), area_count(_), portal_count(_), area_of(_, _), portal_between(_, _, _),
        detour_bytes(_, _));
    walk!(AreaTable: crossings(_, _));
    call!(TableError: is_out_of_memory(_));
    baked::<MatrixTable>();
    baked::<IndexedTable>();
    baked::<AreaTable>();
    baked::<CompressedTable>();

    own::<Detours<512, 32>>();
    call!(Detours<512, 32>: new(), close(_, _, _), open(_, _, _), block(_, _, _), restore(_, _, _),
        cut(_, _, _, _), mend(_, _, _, _), step(_, _, _), find::<Cell>(_, _, _, _), find::<NodeId>(_, _, _, _),
        on(_, _), peak_open(_));
    moves::<Detoured, NodeId>();
    moves::<Detoured, Cell>();

    let doors = any::<&Overlaid<Labels>>();
    call!(Labels: open(_), fingerprint(_), slots(_), portals(_));
    own::<LabelSearch<64, 16>>();
    call!(LabelSearch<64, 16>: new(), start(_, doors, _, _), step(_, doors, _), finish(_, doors), find(_, doors, _, _));
    keep(any::<&mut LabelSearch<64, 16>>().on(doors).next(any(), any()));

    let terrain = &terrain(any::<&BakedGrid>());
    cache(terrain);
    cache(&Anything);
    build(terrain);
    build(any::<&Waypoints>());
}

fn moves<T: NextMove<N>, N: Copy + Eq>() {
    call!(T: next(_, _, _));
    walk!(T: route(_, _, _));
    call!(Places<T, N>: next(_), clone(_));
}

fn baked<T: BakedTable>() {
    call!(T: for_level(_, _), fingerprint(_), node_count(_), node_at(_, _), cell_of(_, _));
    moves::<T, NodeId>();
    moves::<T, Cell>();
}

fn cache<S: Reversible<Node: TableNode>>(space: &S) {
    own::<RouteCache<999, 32>>();
    call!(RouteCache<999, 32>: new(), step(_, space, _), find(_, space, _, _), on(_, space), clear(_),
        peak_open(_));
    moves::<Cached<S>, S::Node>();
}

fn build<N: TableNode>(space: &impl TableSource<N>) {
    own::<TableBuilder<32>>();
    call!(TableBuilder<32>: new(), start(_), step(_, space, _, _), finish(_, space, _), peak_open(_));
}
