//! Paths on a level of up to 65 × 81 cells. The input is 32 queries, and a grid with weights.

use nav_core::route::Stride;
use nav_core::{Path, Pathfinder, WeightedGrid};
use thimble_harness::Meter;

use crate::{cell, input};

/// The whole of a workload.
pub fn weighted_paths(
    meter: &mut Meter,
    search: &mut impl for<'a> Pathfinder<WeightedGrid<'a>, Part = Stride>,
) {
    let (queries, level) = input().split_at(4 * 2 * 32);
    let Ok(level) = WeightedGrid::open(level) else { panic!("not a weighted grid") };
    let mut path = Path::<64>::new();
    meter.set_frame_credits(200_000);
    for [from, to] in queries.as_chunks().0.as_chunks().0 {
        let (from, to) = (cell(from).centre(), cell(to).centre());
        assert!(meter.call(550, || search.start(&level, from, to)).is_ok());
        assert!(meter.finish(|budget| search.write(&level, &mut path, budget)).is_ok());
        meter.answer(path.by_ref().count() as u32);
    }
}
