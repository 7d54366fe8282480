//! The workload that `budget --map` builds. `algo.rs` is the other template, with the types that were sized on
//! the host and a `run` that opens the level.

#![no_std]
#![no_main]

mod algo;

use thimble_harness::Meter;

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(algo::FRAME_CREDITS);
    let queries = core::hint::black_box(include_bytes!("queries.bin").as_slice());
    let queries = queries.as_chunks().0.as_chunks().0.iter();
    let queries = queries.map(|[start, goal]| [algo::end(start), algo::end(goal)]);
    // As in a game, the compiler knows how long the level is, but not what is in it.
    let level = core::hint::black_box(include_bytes!("level.bin"));
    algo::run(meter, level, queries);
}
