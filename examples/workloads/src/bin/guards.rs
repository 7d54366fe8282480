//! 64 guards in the barracks, each of which senses at least once in 30 frames.

#![no_std]
#![no_main]

use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::barracks::Game;

thimble_harness::workload!(run);

static GAME: ConstStaticCell<Game<{ 64 + 1 }>> = ConstStaticCell::new(Game::new());

fn run(meter: &mut Meter) {
    assert!(GAME.take().run(meter, 30).is_ok());
}
