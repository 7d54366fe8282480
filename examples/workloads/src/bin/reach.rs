//! Where a unit of 3 to 8 points can go, on the skirmish's ground. An operation is one unit's reach.

#![no_std]
#![no_main]

use nav_core::turns::{Passage, Reach, reach_cells};
use nav_core::{Cell, Moves, TileMap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::skirmish::{self, WIDTH};

thimble_harness::workload!(run);

static REACH: ConstStaticCell<Reach<{ reach_cells(8) }>> = ConstStaticCell::new(Reach::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (ground, reach) = (&skirmish::ground(), REACH.take());
    let level = TileMap::new(ground, WIDTH, |&cost| cost > 0).with_moves(Moves::Four);
    let passage = move |Cell { x, y }| {
        let at = usize::from(y) * usize::from(WIDTH) + usize::from(x);
        ground.get(at).map_or(Passage::Blocked, |&cost| Passage::Open(cost))
    };
    reach.set_passage_credits(14);
    for (from, points) in skirmish::moves(ground) {
        let _ = meter.call(220, || reach.start(&level, from, points));
        assert!(meter.finish(|budget| reach.step(&level, passage, budget)).is_ok());
        skirmish::report(meter, reach.cells());
    }
}
