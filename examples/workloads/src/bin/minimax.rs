//! Connect Four plays a game against itself, looking 6 plies ahead. An operation is one move.

#![cfg_attr(target_os = "none", no_std, no_main)]

use adversary_core::{Game, Minimax, MinimaxError};
use static_cell::ConstStaticCell;
use thimble_games::connect_four::{Board, ConnectFour};
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

const DEPTH: usize = 6;

static OPPONENT: ConstStaticCell<Minimax<Board, u8, DEPTH, { 7 * DEPTH }>> =
    ConstStaticCell::new(Minimax::new());
static CRAMPED: ConstStaticCell<Minimax<Board, u8, 3, 16>> = ConstStaticCell::new(Minimax::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (opponent, mut board) = (OPPONENT.take(), Board::default());
    while let Ok(column) = think(meter, opponent, &board) {
        ConnectFour.play(&mut board, column);
    }
    assert!(ConnectFour.outcome(&board).is_some());
    assert!(think(meter, CRAMPED.take(), &Board::default()) == Err(MinimaxError::TooManyMoves));
}

#[inline(never)]
fn think<const PLIES: usize, const MOVES: usize>(
    meter: &mut Meter,
    opponent: &mut Minimax<Board, u8, PLIES, MOVES>,
    board: &Board,
) -> Result<u8, MinimaxError> {
    meter.call(200, || opponent.start(board.clone(), PLIES as u32))?;
    let best = meter.finish(|budget| opponent.step(&ConnectFour, budget))?;
    meter.answer(best.play.into());
    meter.mix(best.nodes);
    Ok(best.play)
}
