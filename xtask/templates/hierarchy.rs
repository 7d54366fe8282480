//! An operation is one query, with every leg refined and copied out for an agent.

use nav_core::{Cell, Rooms};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::{self, Job, Route, Stops};

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let Ok(rooms) = Rooms::open(bytes) else { panic!("not rooms") };
    let (terrain, search, mut path) = (level::terrain(rooms.grid()), SEARCH.take(), Route::new());
    let mut stops: Stops = [Cell::new(0, 0); _];
    for (mut at, goal) in queries {
        let _ = meter.call(500, || search.start(&rooms, &terrain, at, goal));
        let answer = meter.finish(|budget| search.step(&rooms, &terrain, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        let mut count = 0;
        let mut found = search.stops();
        while let Some(stop) = meter.call(60, || found.next()) {
            (stops[count], count) = (stop, count + 1);
        }
        drop(found);
        for &stop in &stops[..count] {
            let _ = meter.call(500, || search.start_leg(&rooms, &terrain, at, stop));
            let _ = meter.finish(|budget| search.step(&rooms, &terrain, budget));
            meter.finish(|budget| search.copy_path(&terrain, &mut path, budget));
            path.by_ref().for_each(|cell| meter.mix(u32::from(cell.y) << 16 | u32::from(cell.x)));
            at = stop;
        }
    }
}
