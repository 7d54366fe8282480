//! An operation is one query, with the kind of each of its moves looked up.

use nav_core::search::{Strategy, goal::At};
use nav_core::{Cell, Roadmap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::Job;

static SEARCH: ConstStaticCell<Job> = ConstStaticCell::new(Job::new());

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let Ok(map) = Roadmap::open(bytes) else { panic!("not a roadmap") };
    let (graph, search) = (map.waypoints(), SEARCH.take());
    for (start, goal) in queries {
        let ends = || map.node_near(start).zip(map.node_near(goal));
        let Some((start, goal)) = meter.call(2 * Roadmap::NEAR_CREDITS, ends) else {
            meter.answer(u32::MAX);
            continue;
        };
        let _ = meter.call(400, || search.start(graph, start, &At(goal), Strategy::A_STAR));
        let answer = meter.finish(|budget| search.step(graph, &At(goal), budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        let mut moves = graph.moves(search.route(graph));
        while let Some(step) = meter.call(1_200, || moves.next()) {
            meter.mix((step.to.x ^ step.to.y << 16) as u32 ^ step.kind as u32);
        }
    }
}
