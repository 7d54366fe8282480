//! The pathfinders' dearer cases: a roadmap and a side view with doors shut, rooms that are checked against a
//! terrain with mud in it, a table that is written out, and looks across each kind of ground.

#![no_std]
#![no_main]

use nav_core::pathfind::{Lookup, RoadmapFinder, SideViewFinder};
use nav_core::search::{DStar, RoomSearch};
use nav_core::space::SideView;
use nav_core::{Cell, CompressedTable, Ground, Overlay, Path, Polyline, Roadmap, Rooms, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::keep::{self, CELLS, POSTS};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

type Finders =
    (RoadmapFinder<320, 256>, SideViewFinder<512, 128>, RoomSearch<512, 256>, DStar<CELLS, 256>);

static FINDERS: ConstStaticCell<Finders> = ConstStaticCell::new((
    RoadmapFinder::new(),
    SideViewFinder::new(),
    RoomSearch::new(),
    DStar::new(),
));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (Ok(corners), Ok(ledges), Ok(rooms), Ok(table)) = (
        Roadmap::open(baked!("keep.corners")),
        Roadmap::open(baked!("keep.ledges")),
        Rooms::open(baked!("keep.muddy-rooms")),
        CompressedTable::open(baked!("keep.compressed")),
    ) else {
        panic!("not baked data")
    };
    let ((roadmap, side_view, room_search, dstar), mut doors) =
        (FINDERS.take(), Overlay::<4>::new());
    keep::shut_doors(meter, &mut doors);
    let (level, mud) = (keep::grid(), keep::mud());
    let terrain = Terrain::new(&level).with_weights(1, |cell| mud(cell).into());
    let (corners, ledges) = (doors.on(&corners), doors.on(&ledges));
    for ends in keep::round() {
        assert!(errand::<_, Polyline<24>>(meter, (roadmap, 1_400), &corners, ends));
        errand::<_, Polyline<24>>(meter, (side_view, 2_600), &SideView::new(&ledges), ends);
        assert!(errand::<_, Path<32>>(meter, (room_search, 700), &(&terrain, &rooms), ends));
        assert!(errand::<_, Path<32>>(meter, (&mut Lookup::new(), 400), &(&level, &table), ends));
    }
    assert!(errand::<_, Path<32>>(meter, (dstar, 500), &terrain, (POSTS[0], POSTS[2])));
    look_round(meter, &corners);
    look_round(meter, &terrain);
    look_round(meter, &SideView::new(&ledges));
    look_round(meter, &keep::meshes()[0]);
}

/// From each post, ever further along its row and its diagonal.
fn look_round(meter: &mut Meter, ground: &impl Ground) {
    for (from, cells) in POSTS.into_iter().flat_map(|post| [1, 3, 9, 27].map(|cells| (post, cells)))
    {
        for to in [Cell::new(from.x + cells, from.y), Cell::new(from.x + cells, from.y + cells)] {
            let look = |budget: &mut nav_core::Budget| match budget.has_credit() {
                true => ground.allows_shortcut(from.centre(), to.centre(), budget).into(),
                false => core::task::Poll::Pending,
            };
            let is_allowed: bool = meter.finish(look);
            meter.mix(is_allowed.into());
        }
    }
}
