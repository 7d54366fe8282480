//! The workload that `budget --map` builds. `algo.rs` is one of the other templates. `level.rs`
//! is generated: it has `fn grid(bytes)`, the frame's credits, and the types sized on the host.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod algo;
mod level;

use nav_core::Cell;
use thimble_harness::Meter;

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(level::FRAME_CREDITS);
    let queries = core::hint::black_box(include_bytes!("queries.bin").as_slice());
    let queries = queries.as_chunks().0.as_chunks().0.iter().map(|query: &[[u8; 2]; 4]| {
        let cell = |x, y| Cell::new(u16::from_le_bytes(query[x]), u16::from_le_bytes(query[y]));
        (cell(0, 1), cell(2, 3))
    });
    // As in a game, the compiler knows how long the level is, but not what is in it.
    let level = core::hint::black_box(include_bytes!("level.bin"));
    algo::run(meter, level, queries);
}
