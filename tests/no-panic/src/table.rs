//! `nav-core`'s tables.

use nav_core::space::Reversible;
use nav_core::table::{Detours, RouteCache, TableBuilder, TableNode, TableSource};
use nav_core::{
    AreaTable, BakedGrid, BakedTable, Cell, CompressedTable, Cost, IndexedTable, MatrixTable,
    NextMove, NodeId, Space, Terrain, Waypoints,
};

use crate::{any, keep};

pub fn call_everything() {
    keep((MatrixTable::open(any()), IndexedTable::open(any())));
    keep((AreaTable::open(any()), CompressedTable::open(any())));
    baked::<MatrixTable<'_>>();
    baked::<IndexedTable<'_>>();
    baked::<AreaTable<'_>>();
    baked::<CompressedTable<'_>>();
    keep(IndexedTable::bytes_for_grid(any(), any(), any(), any()));

    let table: &AreaTable<'_> = any();
    keep((table.area_of(any()), table.portal_between(any(), any()), table.detour_bytes(any())));
    table.crossings(any()).for_each(keep);
    let detours = any::<&mut Detours<512, 32>>;
    keep((detours().close(table, any()), detours().open(table, any())));
    keep((detours().block(table, any()), detours().unblock(table, any())));
    keep((detours().cut(table, any(), any()), detours().mend(table, any(), any())));
    keep((detours().step(table, any()), detours().find::<Cell>(table, any(), any())));
    moves::<NodeId>(&detours().on(table));

    let terrain = Terrain::new(any::<&BakedGrid<'_>>()).with_teleporters(any());
    cache(&terrain);
    cache(any::<&Dungeon>());
    build(&terrain);
    build(any::<&Waypoints<'_>>());
}

fn moves<N: Copy + Eq>(table: &impl NextMove<N>) {
    keep(table.next(any(), any()));
    table.route(any(), any()).for_each(keep);
}

fn baked<T: BakedTable>() {
    let table: &T = any();
    keep((any::<T>().for_level(any()), table.node_at(any()), table.cell_of(any())));
    moves::<NodeId>(table);
    moves::<Cell>(table);
}

fn cache<S: Reversible<Node: TableNode>>(space: &S) {
    let cache = any::<&mut RouteCache<999, 32>>;
    keep((cache().step(space, any()), cache().find(space, any(), any())));
    moves::<S::Node>(&cache().on(space));
    cache().clear();
}

fn build<N: TableNode>(space: &impl TableSource<N>) {
    let builder = any::<&mut TableBuilder<32>>;
    builder().start();
    keep((builder().step(space, any(), any()), builder().finish(space, any())));
}

struct Dungeon;

impl Space for Dungeon {
    type Node = NodeId;

    fn link_count(&self, _: NodeId) -> u32 {
        any()
    }

    fn link(&self, _: NodeId, _: u32) -> Option<(NodeId, Cost)> {
        any()
    }

    fn node_count(&self) -> u32 {
        any()
    }
}

impl Reversible for Dungeon {}
