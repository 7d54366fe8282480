//! Grid A* on the game's own tiles, a byte each.

#![no_std]
#![no_main]

use nav_core::TileMap;
use thimble_harness::Meter;
use thimble_workloads::{astar, baked, keep};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    astar::run_errands(meter, &TileMap::new(baked!("keep.tiles"), keep::WIDTH, |&tile| tile == 0));
}
