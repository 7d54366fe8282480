//! Connect Four's first moves by Monte Carlo, 300 playouts each, in a pool that fills. An operation is
//! one move.

#![no_std]
#![no_main]

use adversary_core::{Game, MonteCarlo};
use static_cell::ConstStaticCell;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

static OPPONENT: ConstStaticCell<MonteCarlo<Board, u8, 256, 7>> =
    ConstStaticCell::new(MonteCarlo::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, mut board) = (OPPONENT.take(), Board::default());
    for _ in 0..6 {
        assert!(meter.call(400, || opponent.start(board.clone(), 300)).is_ok());
        let favourite = meter.finish(|budget| opponent.step(&ConnectFour, budget));
        assert!(favourite.is_ok_and(|it| {
            meter.answer(u32::from(it.wins_per_mille.unwrap_or(0)) << 8 | u32::from(it.play));
            ConnectFour.play(&mut board, it.play);
            it.lacked_memory || it.playouts == 0
        }));
    }
}
