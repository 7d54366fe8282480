//! The colony of `plan-core`'s examples, for 20,000 frames. It fails if a reservation leaks, or if a villager takes more
//! than 30 frames to flee from a raid. An operation is one frame.

#![no_std]
#![no_main]

#[path = "../../../../plan-core/examples/colony/colony/mod.rs"]
mod colony;

use plan_core::Budget;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;

use self::colony::{BY_TREE, Colony, FRAMES, VILLAGERS};

thimble_harness::workload!(run);

static COLONY: ConstStaticCell<Colony> = ConstStaticCell::new(Colony::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(39_000);
    let colony = COLONY.take();
    for _ in 0..FRAMES {
        meter.call(700, || colony.begin_frame());
        for villager in 0..VILLAGERS {
            // With no credit, it only joins the line.
            meter.call(if villager == BY_TREE { 6_000 } else { 1_300 }, || {
                (colony.think(villager, &mut Budget::new(0)), colony.act(villager)).1
            });
        }
        assert!(colony.is_in_order());
        for villager in (0..VILLAGERS).rev() {
            if meter.has_credit() {
                let _ = meter.step(|budget| colony.think(villager, budget));
            }
        }
        meter.answer(0);
        meter.end_frame();
    }
    for body in &colony.village.bodies {
        assert!(body.worst_delay <= 30 && body.tally[0] >= 15 && body.tally[1] >= 5);
        body.tally.into_iter().chain([body.worst_delay]).for_each(|count| meter.mix(count.into()));
    }
}
