//! Grid A* with weights, round the keep with mud in it, to its vault, and with an open list that
//! fills up.

#![no_std]
#![no_main]

use nav_core::search::WeightedSearch;
use nav_core::{Cell, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS, POSTS, VAULT};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<WeightedSearch<CELLS, 384>> =
    ConstStaticCell::new(WeightedSearch::new());
static CRAMPED: ConstStaticCell<WeightedSearch<CELLS, 12>> =
    ConstStaticCell::new(WeightedSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let search = SEARCH.take();
    for (start, goal) in keep::round() {
        assert!(errand(meter, search, start, goal));
    }
    assert!(!errand(meter, search, POSTS[0], VAULT));
    assert!(!errand(meter, CRAMPED.take(), POSTS[0], POSTS[5]));
}

#[inline(never)]
fn errand<const OPEN: usize>(
    meter: &mut Meter,
    search: &mut WeightedSearch<CELLS, OPEN>,
    start: Cell,
    goal: Cell,
) -> bool {
    let (level, mud) = (keep::grid(), keep::mud());
    let _ = meter.call(300, || search.start(&level, start, goal, 1));
    let answer = meter.finish(|budget| search.step(&level, mud, budget));
    let path: Path<32> = meter.call(2_400, || search.path());
    keep::mix(meter, path);
    keep::report(meter, answer)
}
