//! Checkers plays a game against itself, looking 4 plies ahead and further through captures. An
//! operation is one move.

#![no_std]
#![no_main]

use adversary_core::{Game, Minimax, TableEntry};
use static_cell::ConstStaticCell;
use thimble_games::checkers::{Board, Checkers, Move};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::opponent::think;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<Minimax<Board, Move, 12, 128>> =
    ConstStaticCell::new(Minimax::new());
static TABLE: ConstStaticCell<[TableEntry; 256]> = ConstStaticCell::new([TableEntry::EMPTY; 256]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, table) = (OPPONENT.take(), TABLE.take());
    let (mut board, mut keys) = (Board::default(), [0; 160]);
    for ply in 0..keys.len() {
        let game = Checkers { history: &keys[..ply] };
        let Ok(best) = think(meter, (opponent, table), &game, &board, 4) else {
            return assert!(game.outcome(&board).is_some());
        };
        let key = game.key(&board);
        game.play(&mut board, best.play);
        keys[ply] = key.unwrap_or(0);
    }
}
