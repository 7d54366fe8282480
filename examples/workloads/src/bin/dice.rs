//! The dice race plays a game against itself, looking three turns ahead. An operation is one move.

#![no_std]
#![no_main]

use adversary_core::{Game, Minimax, TableEntry};
use static_cell::ConstStaticCell;
use thimble_games::race::{Move, Race, Track};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::opponent::think;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<Minimax<Track, Move, 7, 24>> =
    ConstStaticCell::new(Minimax::new());
static TABLE: ConstStaticCell<[TableEntry; 128]> = ConstStaticCell::new([TableEntry::EMPTY; 128]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, table) = (OPPONENT.take(), TABLE.take());
    let mut track = Track::default();
    for roll in [2, 3, 4, 1, 3, 2, 2].into_iter().cycle().take(40) {
        Race.play(&mut track, Move::Roll(roll));
        let Ok(best) = think(meter, (opponent, table), &Race, &track, 7) else {
            return assert!(Race.outcome(&track).is_some());
        };
        Race.play(&mut track, best.play);
    }
}
