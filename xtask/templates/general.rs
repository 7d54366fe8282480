//! An operation is one query, with its path copied out for an agent.

use nav_core::Cell;
use nav_core::search::{Strategy, goal::At};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::{self, Job, Route};

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let (grid, search, mut path) = (level::grid(bytes), SEARCH.take(), Route::new());
    let terrain = level::terrain(&grid);
    for (start, goal) in queries {
        let _ = meter.call(400, || search.start(&terrain, start, &At(goal), Strategy::A_STAR));
        let answer = meter.finish(|budget| search.step(&terrain, &At(goal), budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        meter.finish(|budget| search.copy_path(&terrain, &mut path, budget));
        path.by_ref().for_each(|cell| meter.mix(u32::from(cell.y) << 16 | u32::from(cell.x)));
    }
}
