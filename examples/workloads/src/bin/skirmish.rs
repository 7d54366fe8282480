//! The skirmish of `nav-core`'s examples, from its start until a side has lost a quarter of its units. An operation is one side's whole
//! turn.

#![no_std]
#![no_main]

#[path = "../../../../nav-core/examples/skirmish/skirmish/mod.rs"]
#[expect(dead_code, reason = "nothing is drawn")]
mod skirmish;

use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, keep};

use self::skirmish::{Ai, Skirmish, squares};

thimble_harness::workload!(run);

static STATE: ConstStaticCell<(Ai, Skirmish)> = ConstStaticCell::new((Ai::new(), Skirmish::EMPTY));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (ai, game) = STATE.take();
    game.set_up(core::hint::black_box(1));
    let ground = game.ground;
    let level = squares(&ground);
    for side in [1, 0].into_iter().cycle() {
        let _ = meter.call(300, || ai.start(&level, side));
        assert!(meter.finish(|budget| game.think(ai, &level, budget)).is_ok());
        meter.answer(game.survivors(1 - side) as u32);
        keep::mix(meter, game.soldiers.iter().map(|soldier| soldier.cell));
        meter.end_frame();
        if game.survivors(1 - side) <= 15 {
            break;
        }
    }
}
