//! Straightens each path round the keep, and lays a curve through its corners; the searches are not
//! timed. An operation is a path, but for the last, which is a look across a 512 × 512 plain.

#![no_std]
#![no_main]

use core::hint::black_box;

use nav_core::smooth::{Curve, Sight, Straightener};
use nav_core::{Cell, GridSearch, Path, TileMap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<GridSearch<CELLS, 160>> = ConstStaticCell::new(GridSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, search) = (keep::grid(), SEARCH.take());
    for (start, goal) in keep::round() {
        assert!(search.find(&level, start, goal).is_ok());
        let mut path: Path<32> = search.path();
        let (mut straightener, mut corners, mut count) =
            (Straightener::new(&path), [start.centre(); 24], 1);
        while let Some(corner) = meter.finish(|budget| straightener.step(&level, &mut path, budget))
        {
            (corners[count], count) = (corner.centre(), count + 1);
        }
        let mut curve = Curve::new();
        while let Some(point) = meter.finish(|budget| curve.step(&level, &corners[..count], budget))
        {
            keep::mix_point(meter, point);
        }
        meter.answer(count as u32);
    }
    let plain = TileMap::new(black_box(&[(); 512 * 512][..]), 512, |()| true);
    let mut sight = Sight::new(Cell::new(0, 0).centre(), black_box(Cell::new(511, 500)).centre());
    let is_clear = meter.finish(|budget| sight.step(&plain, budget));
    meter.answer(is_clear.into());
}
