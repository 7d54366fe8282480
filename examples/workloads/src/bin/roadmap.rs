//! Trips across the keep by its points of visibility. An operation joins both ends to the graph,
//! searches it and takes the shortcuts.

#![no_std]
#![no_main]

use nav_core::pathfind::RoadmapFinder;
use nav_core::{Polyline, Roadmap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

static FINDER: ConstStaticCell<RoadmapFinder<320, 128>> =
    ConstStaticCell::new(RoadmapFinder::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(map) = Roadmap::open(baked!("keep.corners")) else { panic!("not a roadmap") };
    let finder = FINDER.take();
    for ends @ (_, goal) in keep::round().chain([(keep::POSTS[0], keep::VAULT)]) {
        assert_eq!(
            errand::<_, Polyline<32>>(meter, (finder, 1_300), &map, ends),
            goal != keep::VAULT
        );
    }
}
