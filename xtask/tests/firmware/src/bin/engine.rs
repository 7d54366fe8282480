//! `Minimax` at Connect Four, with the rules kept out of line so that the engine's own code can be told
//! from theirs: it is every function of `adversary_core`, and the two whose names begin `engine_`.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::task::Poll;

use adversary_core::{
    Best, Budget, Game, Minimax, MoveList, Outcome, SearchError, Side, TableEntry,
};
use thimble_games::connect_four::{Board, ConnectFour};

thimble_harness::workload!(run);

struct Rules;

impl Game for Rules {
    type Position = Board;
    type Move = u8;

    fn side(&self, board: &Board) -> Side {
        ConnectFour.side(board)
    }

    #[inline(never)]
    fn moves(&self, board: &Board, moves: &mut MoveList<'_, u8>) {
        ConnectFour.moves(board, moves);
    }

    #[inline(never)]
    fn play(&self, board: &mut Board, column: u8) {
        ConnectFour.play(board, column);
    }

    #[inline(never)]
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        ConnectFour.outcome(board)
    }

    fn evaluate(&self, board: &Board) -> i32 {
        ConnectFour.evaluate(board)
    }

    fn key(&self, board: &Board) -> Option<u64> {
        ConnectFour.key(board)
    }
}

type Opponent = Minimax<Board, u8, 8, 56>;

#[inline(never)]
fn engine_start(opponent: &mut Opponent, board: &Board, depth: u32) -> bool {
    opponent.start_fixed(board.clone(), depth).is_ok()
}

#[inline(never)]
fn engine_step(
    opponent: &mut Opponent,
    table: &mut [TableEntry],
    budget: &mut Budget,
) -> Poll<Result<Best<u8>, SearchError>> {
    opponent.step(&Rules, table, budget)
}

fn run(meter: &mut thimble_harness::Meter) {
    let (opponent, table) = (&mut Opponent::new(), &mut [TableEntry::EMPTY; 64]);
    assert!(engine_start(black_box(opponent), black_box(&Board::default()), black_box(4)));
    let best = meter.finish(|budget| engine_step(opponent, black_box(table), budget));
    meter.answer(best.map_or(0, |best| best.nodes));
}
