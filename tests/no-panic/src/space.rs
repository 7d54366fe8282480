//! `nav-core`'s geometry, spaces and paths.

use core::ops::{Add, Sub};

use nav_core::join::{Join, Joined};
use nav_core::space::{Locator, MeshOverlay, Node, Overlaid, Ray, Reversible, Rules, Spot};
use nav_core::{
    BakedGrid, BitGrid, Cell, Cost, Direction, Grid, Leg, Move, Moves, NavMesh, NodeId, Overlay,
    Path, Point, Roadmap, Rooms, Space, Teleporter, Terrain, TileMap, Waypoints, WeightedGrid,
    Wide,
};

use crate::{any, copy, keep, own};

/// A user's grid and a user's graph, which leave all that they can to the traits.
pub struct Anything;

impl Grid for Anything {
    fn width(&self) -> u16 {
        any()
    }

    fn height(&self) -> u16 {
        any()
    }

    fn is_open(&self, _: Cell) -> bool {
        any()
    }
}

impl Space for Anything {
    type Node = NodeId;

    fn link_count(&self, _: NodeId) -> u32 {
        any()
    }

    fn link(&self, _: NodeId, _: u32) -> Option<(NodeId, Cost)> {
        any()
    }
}

impl Reversible for Anything {}

pub type Tiles = TileMap<'static, u16, fn(&u16) -> bool>;

/// A terrain with every rule.
pub fn terrain<G: Grid>(grid: &G) -> Terrain<'_, G, impl Rules> {
    Terrain::new(grid)
        .with_weights(any(), |_| any())
        .with_penalties(any(), |_| any())
        .with_one_way(|_, _| any())
        .with_teleporters(any())
        .with_step_credits(any())
}

pub fn call_everything() {
    let (legs, point) = (any::<&[Leg]>().iter().copied(), any::<Point>());
    call!(Direction: cost(_), is_diagonal(_), offset(_), opposite(_));
    call!(Cell: new(_, _), centre(_), direction_to(_, _), neighbour(_, _));
    call!(Point: from_units(_, _), cell(_), distance(_, _), add(_, _), sub(_, _));
    call!(Spot: from(point));
    call!(Moves: default(), allowed(_, _));
    call!(Move: new(_, _), walk(_));
    call!(Path<9>: new(), from_legs(_, legs), cell(_), direction(_), is_cut_off(_), peek(_), next(_));
    own::<Path<9>>();
    keep((any::<Cell>().key(), any::<NodeId>().key(), any::<[u8; 9]>().key()));
    keep((any::<u8>().key(), any::<u16>().key(), any::<u32>().key(), any::<u64>().key()));
    grids();
    graphs();
    meshes();
}

fn grids() {
    let (bits, overlay) = (any::<&BitGrid>(), any::<&Overlay<20>>());
    call!(BakedGrid: open(_), fingerprint(_));
    call!(BitGrid: open(_), fingerprint(_));
    call!(WeightedGrid: open(_), grid(_), weight(_, _));
    call!(Rooms: open(_), grid(_), room_at(_, _));
    call!(Tiles: new(_, _, _), with_moves(_, _), with_test_credits(_, _));
    call!(Overlay<20>: new(), block(_, _), open(_, _), restore(_, _), clear(_), on(overlay, bits));
    call!(Wide<BitGrid, 3>: new(_));
    call!(Teleporter: new(_, _, _), ends(_), cost(_));
    call!(Terrain<BitGrid>: grid(_), teleporters(_));
    own::<Overlay<20>>();
    grid::<Anything>();
    grid::<BakedGrid>();
    grid::<BitGrid>();
    grid::<Tiles>();
    grid::<Roadmap>();
    grid::<nav_core::Labels>();
    grid::<Overlaid<BitGrid>>();
    grid::<Wide<BitGrid, 3>>();
    reversible(&terrain(bits));
    reversible(&any::<&WeightedGrid>().terrain());
    reversible(&any::<&WeightedGrid>().terrain_on(any::<&Overlaid<BakedGrid>>()));
}

pub fn grid<G: Grid>() {
    call!(G: width(_), height(_), moves(_), contains(_, _), is_open(_, _), is_open_credits(_),
        neighbours(_, _), neighbours_credits(_, _), edited_cell(_, _), edits_hash(_), stagger(_), steps_between(_, _, _));
}

fn graphs() {
    let route = any::<[NodeId; 9]>();
    call!(Waypoints: open(_), fingerprint(_), node_count(_), position(_, _), link_between(_, _, _));
    walk!(Waypoints: links(_, _), moves(_, route));
    call!(Roadmap: open(_), grid(_), waypoints(_), node_near(_, _));
    call!(Join: new(), finish(_, _), on(_, _));
    let (shut, map) = (any::<&Overlaid<Roadmap>>(), any::<&Roadmap>());
    call!(Join: start(_, shut, _, _), step(_, map, _));
    call!(Joined: start(_), goal(_));
    walk!(Joined: moves(_, route));
    own::<Join>();
    space::<Waypoints>();
    space::<Joined>();
    reversible(&Anything);
}

fn meshes() {
    let spot = any::<Spot>();
    call!(NavMesh: open(_), fingerprint(_), polygon_count(_), centre(_, _), floor(_, _));
    walk!(NavMesh: corners(_, _));
    call!(MeshOverlay<8>: new(), block(_, _), restore(_, _), clear(_), on(_, _));
    call!(Locator: new(spot, _), step(_, _, _), finish(_, _), find(_, spot, _));
    call!(Ray: new(_, _), step(_, _, _), finish(_, _), cast(_, _, _));
    own::<MeshOverlay<8>>();
    copy::<Locator>();
    copy::<Ray>();
    space::<NavMesh>();
}

fn space<S: Space>() {
    call!(S: node_count(_), number(_, _), contains(_, _), is_open(_, _), link_count(_, _), link(_, _, _),
        link_credits(_), estimate(_, _, _), estimate_credits(_), distance(_, _, _), distance_credits(_));
}

pub fn reversible<S: Reversible>(_: &S) {
    space::<S>();
    call!(S: most_links(_), source_count(_, _), source(_, _, _));
}
