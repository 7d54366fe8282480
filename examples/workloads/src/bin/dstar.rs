//! D* Lite: a guard crosses the keep while a crate keeps landing in the way. An operation is the
//! first search or a repair. The last is for a goal that cannot be reached.

#![no_std]
#![no_main]

use nav_core::search::DStar;
use nav_core::{Cell, Overlay, Terrain};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS, POSTS, VAULT};

thimble_harness::workload!(run);

static ROUTE: ConstStaticCell<DStar<CELLS, 256>> = ConstStaticCell::new(DStar::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, route, mut crates) = (keep::grid(), ROUTE.take(), Overlay::<1>::new());
    for (mut at, goal) in [(POSTS[0], POSTS[5]), (VAULT, POSTS[0])] {
        let _ = meter.call(500, || route.start(&Terrain::new(&crates.on(&level)), at, goal));
        let mut last: Option<Cell> = None;
        while at != goal {
            let seen = crates.on(&level);
            let terrain = Terrain::new(&seen);
            let answer = meter.finish(|budget| route.step(&terrain, budget));
            meter.answer(answer.map_or_else(|why| why as u32, |cost| cost.0));
            let mut next = |at| meter.call(1_300, || route.next(&terrain, at));
            let Some(first) = next(at) else { break };
            at = (0..5).fold(first, |at, _| next(at).unwrap_or(at));
            let ahead = next(at).filter(|&cell| cell != goal);
            meter.call(2_500, || {
                route.move_to(at);
                crates.clear();
                let _ = ahead.map(|cell| crates.block(cell));
                last.into_iter().chain(ahead).for_each(|cell| route.notice(cell));
            });
            last = ahead;
        }
        assert_eq!(at == goal, goal == POSTS[5]);
    }
}
