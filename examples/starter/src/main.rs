//! A workload: a guard walks the round that is drawn in `level.tmx`, and searches for each leg of it.

#![no_std]
#![no_main]

use nav_core::{BitGrid, JumpSearch, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

mod level {
    include!(concat!(env!("OUT_DIR"), "/level.rs"));
}

thimble_harness::workload!(run);

// If a level needs more, the search's error says which to raise, and `peak_…` how much it used.
static SEARCH: ConstStaticCell<JumpSearch<64, 32>> = ConstStaticCell::new(JumpSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(8_000);
    // Hidden from the compiler, or it might work out the answers itself.
    let bytes = core::hint::black_box(include_bytes!(concat!(env!("OUT_DIR"), "/level.bits")));
    let Ok(grid) = BitGrid::open(bytes) else { panic!("build.rs baked another kind of data") };
    let (search, mut guard) = (SEARCH.take(), level::places::POST);

    for &stop in level::routes::ROUND {
        // Work that cannot pause is one piece, at a price that you state.
        _ = meter.call(400, || search.start(&grid, guard, stop));
        // A job gets each frame's credits until it is done.
        let found = match meter.finish(|budget| search.step(&grid, budget)) {
            Ok(found) => found,
            Err(why) => panic!("the guard cannot walk its round: {why}"),
        };
        meter.answer(found.cost.0);

        let mut path: Path<16> = meter.call(3_000, || search.path());
        while let Some(cell) = meter.call(100, || path.next()) {
            guard = cell;
            meter.mix(u32::from(guard.x) << 16 | u32::from(guard.y));
            meter.end_frame();
        }
    }
}
