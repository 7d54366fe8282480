//! An operation is one query, with its path copied out for an agent.

use nav_core::Cell;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::{self, Job, Route};

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let (grid, search) = (level::grid(bytes), SEARCH.take());
    for (start, goal) in queries {
        let _ = meter.call(350, || search.start(&grid, start, goal));
        let answer = meter.finish(|budget| search.step(&grid, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        let path: Route = meter.call(60 * size_of::<Route>() as u32, || search.path());
        core::hint::black_box(&path);
        search.legs().for_each(|leg| meter.mix(u32::from(leg.steps) << 3 | leg.direction as u32));
    }
}
