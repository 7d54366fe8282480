//! Connect Four's first move, looking 8 plies ahead. An operation is that move.

#![no_std]
#![no_main]

use adversary_core::{Minimax, TableEntry};
use static_cell::ConstStaticCell;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::opponent::think;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<Minimax<Board, u8, 8, { 7 * 8 }>> =
    ConstStaticCell::new(Minimax::new());
static TABLE: ConstStaticCell<[TableEntry; 1_024]> =
    ConstStaticCell::new([TableEntry::EMPTY; 1_024]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (memory, board) =
        ((OPPONENT.take(), &mut TABLE.take()[..]), core::hint::black_box(Board::default()));
    assert!(think(meter, memory, &ConnectFour, &board, 8).is_ok_and(|best| best.depth == 8));
}
