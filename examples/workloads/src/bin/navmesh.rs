//! Trips across the keep's two meshes, each measured all three ways and pulled tight. The vault
//! cannot be reached, and a second search has too little memory.

#![no_std]
#![no_main]

use nav_core::Polyline;
use nav_core::pathfind::MeshFinder;
use nav_core::search::Through;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::{FRAME_CREDITS, keep};

thimble_harness::workload!(run);

static SEARCHES: ConstStaticCell<(MeshFinder<768, 96>, MeshFinder<16, 8>)> =
    ConstStaticCell::new((MeshFinder::new(), MeshFinder::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (search, small) = SEARCHES.take();
    for mesh in &keep::meshes() {
        for through in [Through::Nearest, Through::Midpoints, Through::Centres] {
            search.set_through(through);
            keep::round().for_each(|ends| {
                assert!(errand::<_, Polyline<32>>(meter, (search, 250), mesh, ends))
            });
        }
        search.set_through(Through::Nearest);
        assert!(!errand::<_, Polyline<32>>(
            meter,
            (search, 250),
            mesh,
            (keep::POSTS[0], keep::VAULT)
        ));
        assert!(!errand::<_, Polyline<32>>(
            meter,
            (small, 250),
            mesh,
            (keep::POSTS[0], keep::POSTS[5])
        ));
    }
}
