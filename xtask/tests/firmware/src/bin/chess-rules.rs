//! Times each of chess's calls alone, at its own price, along random games from the positions of the `chess` workload.

#![no_std]
#![no_main]

use core::hint::black_box;

use adversary_core::Game;
use thimble_games::chess::{Board, Chess, MOST_MOVES};
use thimble_harness::Meter;

thimble_harness::workload!(run);

const POSITIONS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
];

/// Its moves are chess's noisy ones.
struct Noisy;

impl Game for Noisy {
    type Position = Board;
    type Move = thimble_games::chess::Move;

    fn side(&self, board: &Board) -> adversary_core::Side {
        Chess::default().side(board)
    }

    fn moves(&self, board: &Board, moves: &mut adversary_core::MoveList<'_, Self::Move>) {
        Chess::default().noisy_moves(board, moves);
    }

    fn play(&self, _: &mut Board, _: Self::Move) {}

    fn outcome(&self, _: &Board) -> Option<adversary_core::Outcome> {
        None
    }
}

fn run(meter: &mut Meter) {
    let (game, mut seed) = (&Chess::default(), 1_u32);
    for position in POSITIONS.iter().cycle().take(30) {
        let mut board: Board = position.parse().unwrap();
        for _ in 0..30 {
            let at = &black_box(board.clone());
            let count = meter.call(game.moves_credits().into(), || {
                game.legal_moves::<MOST_MOVES>(at).map_or(0, |it| it.size_hint().0)
            });
            meter.call(game.noisy_moves_credits().into(), || {
                black_box(Noisy.legal_moves::<MOST_MOVES>(at).is_some())
            });
            meter.call(game.evaluate_credits().into(), || black_box(game.evaluate(at)));
            seed = seed.wrapping_mul(0x2C1B_3C6D).wrapping_add(1);
            let mut moves = game.legal_moves::<MOST_MOVES>(at).unwrap();
            let play = moves.nth((seed >> 16) as usize % count).unwrap();
            let is_over = meter.call(game.play_credits().into(), || {
                board.clone_from(at);
                game.play(&mut board, play);
                game.outcome(&board).is_some()
            });
            meter.answer(count as u32);
            meter.end_frame();
            if is_over {
                break;
            }
        }
    }
}
