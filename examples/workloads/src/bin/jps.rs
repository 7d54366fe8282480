//! Jump point search: between all the keep's posts, to its vault, with too few nodes, and across an
//! empty 512 × 512 plain.

#![no_std]
#![no_main]

use nav_core::{BitGrid, Cell, JumpSearch, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::keep::{POSTS, VAULT};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<JumpSearch<160, 64>> = ConstStaticCell::new(JumpSearch::new());
static CRAMPED: ConstStaticCell<JumpSearch<12, 12>> = ConstStaticCell::new(JumpSearch::new());

fn run(meter: &mut Meter) {
    let grids = (BitGrid::open(baked!("keep.bits")), BitGrid::open(baked!("plain.bits")));
    let ((Ok(level), Ok(plain)), search) = (grids, SEARCH.take()) else { panic!("not a grid") };
    meter.set_frame_credits(FRAME_CREDITS);
    for start in POSTS {
        for goal in POSTS {
            assert!(errand::<_, Path<16>>(meter, (search, 450), &level, (start, goal)));
        }
    }
    assert!(!errand::<_, Path<16>>(meter, (search, 450), &level, (POSTS[0], VAULT)));
    assert!(!errand::<_, Path<16>>(meter, (CRAMPED.take(), 450), &level, (POSTS[0], POSTS[5])));
    assert!(errand::<_, Path<16>>(
        meter,
        (search, 450),
        &plain,
        (Cell::new(511, 500), Cell::new(0, 0))
    ));
}
