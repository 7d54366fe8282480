//! `nav-core`'s meshes, roadmaps and weighted grids.

use nav_core::join::Join;
use nav_core::search::MeshSearch;
use nav_core::smooth::{Funnel, Shortcut};
use nav_core::space::{Locator, MeshOverlay, Ray, Spot};
use nav_core::{BakedGrid, NavMesh, NodeId, Point, Roadmap, Space, WeightedGrid};

use crate::{any, keep};

pub fn call_everything() {
    keep((NavMesh::open(any()), Roadmap::open(any()), WeightedGrid::open(any())));
    keep((any::<Point>().distance(any()), any::<&WeightedGrid<'_>>().weight(any())));
    meshes(any());
    roadmaps(any());
}

fn meshes(mesh: &NavMesh<'_>) {
    let (overlay, search) = (any::<&mut MeshOverlay<8>>, any::<&mut MeshSearch<100, 30>>);
    keep((overlay().block(any()), overlay().on(mesh), mesh.centre(any()), mesh.floor(any())));
    overlay().restore(any());
    mesh.corners(any()).for_each(keep);
    links(mesh);
    keep((Locator::find(mesh, any::<Spot>(), any()), any::<&mut Locator>().step(mesh, any())));
    keep((Ray::cast(mesh, any(), any()), any::<&mut Ray>().step(mesh, any())));
    keep((search().find(mesh, any::<Spot>(), any::<Spot>(), any()), search().step(mesh, any())));
    search().stop();
    search().route(mesh).chain(search().explored(mesh)).for_each(keep);
    keep(any::<&mut Funnel>().next_move(mesh, search()));
    keep(any::<&mut Funnel>().step(mesh, any::<&[NodeId]>(), any()));
}

fn roadmaps(map: &Roadmap<'_>) {
    let (join, route) = (any::<&mut Join>, || any::<&[NodeId]>().iter().copied());
    keep((map.node_near(any()), join().start(map, any(), any()), join().step(map, any())));
    links(&join().on(map));
    join().on(map).moves(route()).chain(map.waypoints().moves(route())).for_each(keep);
    keep(any::<&mut Shortcut>().step(any::<&BakedGrid<'_>>(), any(), any()));
}

fn links(space: &impl Space<Node = NodeId>) {
    keep((space.link_count(any()), space.link(any(), any()), space.estimate(any(), any())));
}
