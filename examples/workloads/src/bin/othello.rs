//! Othello plays a game against itself at a difficulty of 60, which looks 4 plies ahead. An operation is
//! one move.

#![no_std]
#![no_main]

use adversary_core::{Difficulty, Game, Minimax, TableEntry};
use static_cell::ConstStaticCell;
use thimble_games::othello::{Board, Othello};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::opponent::think;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<Minimax<Board, u8, 4, 96>> = ConstStaticCell::new(Minimax::new());
static TABLE: ConstStaticCell<[TableEntry; 256]> = ConstStaticCell::new([TableEntry::EMPTY; 256]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, table) = (OPPONENT.take(), TABLE.take());
    opponent.set_difficulty(Difficulty::new(60));
    opponent.clear_table();
    let mut board = Board::default();
    while let Ok(best) = think(meter, (opponent, table), &Othello, &board, 4) {
        Othello.play(&mut board, best.play);
    }
    assert!(Othello.outcome(&board).is_some());
}
