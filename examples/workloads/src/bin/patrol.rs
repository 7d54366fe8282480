//! A guard walks the round that is drawn in `levels/cellar.tmx`, a step a frame. `docs/levels.md`
//! goes through it.

#![no_std]
#![no_main]

use nav_core::{CompressedTable, NextMove};
use thimble_harness::Meter;
use thimble_workloads::{baked, keep};

mod cellar {
    include!(concat!(env!("OUT_DIR"), "/cellar.rs"));
}

thimble_harness::workload!(run);

const STEP_CREDITS: u32 = 450;

fn run(meter: &mut Meter) {
    meter.set_frame_credits(STEP_CREDITS);
    let Ok(table) = CompressedTable::open(baked!("cellar.table")) else { panic!("not a table") };
    let mut guard = cellar::places::GUARD_POST;
    for &stop in cellar::routes::NIGHT_ROUND.iter().chain([&cellar::places::GUARD_POST]) {
        while guard != stop {
            let Ok(next) = meter.call(STEP_CREDITS, || table.next(guard, stop)) else {
                panic!("no way")
            };
            guard = next;
            keep::mix(meter, [guard]);
            meter.answer(0);
        }
    }
}
