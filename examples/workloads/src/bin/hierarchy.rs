//! Room-to-room search round the keep with its doors shut, and to its vault. An operation is a trip
//! with all its legs.

#![no_std]
#![no_main]

use nav_core::search::RoomSearch;
use nav_core::{Cell, Overlay, Path, Rooms, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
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
    for (mut at, goal) in keep::round().chain([(POSTS[0], VAULT)]) {
        let _ = meter.call(600, || search.start(&rooms, &terrain, at, goal));
        let answer = meter.finish(|budget| search.step(&rooms, &terrain, budget));
        assert_eq!(keep::report(meter, answer), goal != VAULT);
        let mut stops = [Cell::new(0, 0); 24];
        let count = meter.call(1_000, || {
            stops.iter_mut().zip(search.stops()).map(|(slot, stop)| *slot = stop).count()
        });
        for &stop in &stops[..count] {
            let _ = meter.call(700, || search.start_leg(&rooms, &terrain, at, stop));
            assert!(meter.finish(|budget| search.step(&rooms, &terrain, budget)).is_ok());
            let mut path = Path::<8>::new();
            meter.finish(|budget| search.copy_path(&terrain, &mut path, budget));
            keep::mix(meter, path);
            at = stop;
        }
    }
}
