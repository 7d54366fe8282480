//! A navigator's costliest pieces: on a grid, a mesh, a roadmap and a side view of the keep. In each it walks from post
//! to post and to the sealed vault, while doors swing and it is shoved. An operation is one journey.

#![no_std]
#![no_main]

use nav_core::navigator::Router;
use nav_core::pathfind::{MeshFinder, RoadmapFinder, SideViewFinder};
use nav_core::space::{Locator, MeshOverlay, SideView};
use nav_core::{BitGrid, JumpSearch, NavMesh, Overlay, Polyline, Roadmap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::journey::travel;
use thimble_workloads::keep::{DOORS, POSTS, VAULT};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

type OffGrid<S> = ConstStaticCell<Router<S, 1, Polyline<16>>>;

static ON_GRID: ConstStaticCell<Router<JumpSearch<256, 96>, 1>> =
    ConstStaticCell::new(Router::new(JumpSearch::new()));
static ON_MESH: OffGrid<MeshFinder<768, 96>> = ConstStaticCell::new(Router::new(MeshFinder::new()));
static ON_ROADS: OffGrid<RoadmapFinder<320, 256>> =
    ConstStaticCell::new(Router::new(RoadmapFinder::new()));
static IN_SIDE_VIEW: OffGrid<SideViewFinder<512, 256>> =
    ConstStaticCell::new(Router::new(SideViewFinder::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (Ok(grid), Ok(mesh), Ok(roads), Ok(ledges)) = (
        BitGrid::open(baked!("keep.bits")),
        NavMesh::open(baked!("keep.mesh")),
        Roadmap::open(baked!("keep.corners")),
        Roadmap::open(baked!("keep.ledges")),
    ) else {
        panic!("not the data")
    };
    let (mut doors, mut polygons) =
        ([Overlay::<4>::new(), Overlay::new()], [MeshOverlay::<64>::new(), MeshOverlay::new()]);
    for door in DOORS {
        let polygon = Locator::find(&mesh, door.centre(), 0);
        assert!(
            doors[1].block(door).is_ok()
                && polygon.is_some_and(|it| polygons[1].block(it.polygon).is_ok())
        );
    }
    let trips = [[POSTS[0], POSTS[2]], [POSTS[3], VAULT], [POSTS[2], DOORS[2]]];
    travel(meter, ON_GRID.take(), &doors.each_ref().map(|it| it.on(&grid)), trips, false);
    travel(meter, ON_MESH.take(), &polygons.each_ref().map(|it| it.on(&mesh)), trips, false);
    travel(meter, ON_ROADS.take(), &doors.each_ref().map(|it| it.on(&roads)), trips, false);
    let ledges = doors.each_ref().map(|it| it.on(&ledges));
    travel(meter, IN_SIDE_VIEW.take(), &ledges.each_ref().map(SideView::new), trips, false);
}
