//! Grid A* with weights, round the keep with mud in it, to its vault, and with an open list that
//! fills up.

#![no_std]
#![no_main]

use nav_core::search::{CompactSearch, padded_cells};
use nav_core::{Path, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::errand::errand;
use thimble_workloads::keep::{self, POSTS, VAULT};

thimble_harness::workload!(run);

const CELLS: usize = padded_cells(keep::WIDTH, 48);

static SEARCH: ConstStaticCell<CompactSearch<CELLS, 384>> =
    ConstStaticCell::new(CompactSearch::new());
static CRAMPED: ConstStaticCell<CompactSearch<CELLS, 12>> =
    ConstStaticCell::new(CompactSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, mud, search) = (keep::grid(), keep::mud(), SEARCH.take());
    let terrain = Terrain::new(&level).with_weights(1, move |cell| mud(cell).into());
    for (start, goal) in keep::round() {
        assert!(errand::<_, Path<32>>(meter, (search, 550), &terrain, (start, goal)));
    }
    assert!(!errand::<_, Path<32>>(meter, (search, 550), &terrain, (POSTS[0], VAULT)));
    assert!(!errand::<_, Path<32>>(meter, (CRAMPED.take(), 550), &terrain, (POSTS[0], POSTS[5])));
}
