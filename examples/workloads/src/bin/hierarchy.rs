//! Room-to-room search round the keep with its doors shut, and to its vault. An operation is a trip
//! with all its legs.

#![no_std]
#![no_main]

use nav_core::search::RoomSearch;
use nav_core::{Overlay, Path, Rooms, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::keep::{self, POSTS, VAULT};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<RoomSearch<512, 160>> = ConstStaticCell::new(RoomSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(rooms) = Rooms::open(baked!("keep.rooms")) else { panic!("not rooms") };
    let (search, mut doors) = (SEARCH.take(), Overlay::<4>::new());
    keep::shut_doors(meter, &mut doors);
    let level = doors.on(rooms.grid());
    let terrain = Terrain::new(&level);
    for ends @ (_, goal) in keep::round().chain([(POSTS[0], VAULT)]) {
        assert_eq!(
            errand::<_, Path<64>>(meter, (search, 870), &(&terrain, &rooms), ends),
            goal != VAULT
        );
    }
}
