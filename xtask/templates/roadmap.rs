//! An operation is one query: joining its ends to the graph, the search, and the moves of its path.

use nav_core::join::Join;
use nav_core::search::{Strategy, goal::At};
use nav_core::smooth::Shortcut;
use nav_core::{Cell, Move, Roadmap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use crate::level::{Job, Moves, TAKES_SHORTCUTS};

static STATE: ConstStaticCell<(Join, Job, Moves)> = ConstStaticCell::new((
    Join::new(),
    Job::new(),
    [Move::walk(nav_core::Point::from_units(0, 0)); _],
));

pub fn run(meter: &mut Meter, bytes: &[u8], queries: impl Iterator<Item = (Cell, Cell)>) {
    let Ok(map) = Roadmap::open(bytes) else { panic!("not a roadmap") };
    let (join, search, moves) = STATE.take();
    for (start, goal) in queries {
        let _ = meter.call(1_200, || join.start(&map, start, goal));
        let _ = meter.finish(|budget| join.step(&map, budget));
        let (space, mut count) = (join.on(&map), 0);
        let goal = At(space.goal());
        let _ = meter.call(400, || search.start(&space, space.start(), &goal, Strategy::A_STAR));
        let answer = meter.finish(|budget| search.step(&space, &goal, budget));
        meter.answer(answer.map_or_else(|why| why as u32, |found| found.cost.0));
        let mut found = space.moves(search.route(&space));
        while let Some(step) = meter.call(1_500, || found.next()) {
            (moves[count], count) = (step, count + 1);
            meter.mix((step.to.x ^ step.to.y << 16) as u32);
        }
        let mut shortcut = Shortcut::new(start.centre());
        while TAKES_SHORTCUTS
            && let Some(step) = meter.finish(|it| shortcut.step(map.grid(), &moves[..count], it))
        {
            meter.mix((step.to.x ^ step.to.y << 16) as u32);
        }
    }
}
