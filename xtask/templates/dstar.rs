//! An operation is one query from scratch, with every step of its path looked up.

use nav_core::Cell;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::{self, Job};

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let (grid, search) = (level::grid(bytes), SEARCH.take());
    let terrain = level::terrain(&grid);
    for (mut at, goal) in queries {
        let _ = meter.call(400, || search.start(&terrain, at, goal));
        let answer = meter.finish(|budget| search.step(&terrain, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |cost| cost.0));
        while let Some(next) = meter.call(1_200, || search.next(&terrain, at)) {
            meter.mix(u32::from(next.y) << 16 | u32::from(next.x));
            at = next;
        }
    }
}
