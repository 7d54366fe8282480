//! The general A* over weighted terrain: the keep with mud in it, and an empty 512 × 512 plain.

#![no_std]
#![no_main]

use core::hint::black_box;

use nav_core::search::{Hashed, Search};
use nav_core::{Cell, Path, Terrain, TileMap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::errand::errand;
use thimble_workloads::general::KeepSearch;
use thimble_workloads::keep::{self, POSTS, VAULT};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<KeepSearch<384>> = ConstStaticCell::new(Search::new());
static CRAMPED: ConstStaticCell<Search<Hashed<Cell, 256>, 256>> =
    ConstStaticCell::new(Search::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, mud, search) = (keep::grid(), keep::mud(), SEARCH.take());
    let terrain = Terrain::new(&level).with_weights(1, |cell| mud(cell).into());
    for (start, goal) in keep::round() {
        assert!(errand::<_, Path<32>>(meter, (search, 750), &terrain, (start, goal)));
    }
    assert!(!errand::<_, Path<32>>(meter, (search, 750), &terrain, (POSTS[0], VAULT)));

    let plain = TileMap::new(black_box(&[(); 512 * 512][..]), 512, |()| true);
    let (plain, far) = (Terrain::new(&plain), Cell::new(511, 500));
    assert!(!errand::<_, Path<32>>(meter, (CRAMPED.take(), 750), &plain, (Cell::new(0, 0), far)));
}
