//! Rules for `adversary-core` to play by. Each file is a starting point for a game of your own.
//!
//! | Game | Shows |
//! |---|---|
//! | [`tic_tac_toe`] | the least that is needed |
//! | [`connect_four`] | a key, an evaluation kept up move by move, rules sharpened for solving, and a playout's move |
//! | [`othello`] | passing, and a final margin |
//! | [`checkers`] | a second turn, forcing moves, and draws by repetition |
//! | [`chess`] | quiescence, an order for quiet moves, and variety |
//! | [`race`] | dice |

#![no_std]
#![forbid(unsafe_code)]

pub mod checkers;
pub mod chess;
pub mod connect_four;
pub mod othello;
pub mod race;
pub mod tic_tac_toe;

use adversary_core::{MoveList, Side};

/// The number of each bit that is set, from the lowest up.
fn squares(mut bits: u64) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let square = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(square)
    })
}

/// Whose piece is on a square, where `mine` are those of `side`.
fn owner(square: u8, side: Side, mine: u64, theirs: u64) -> Option<Side> {
    let has = |bits: u64| bits >> (square % 64) & 1 != 0;
    has(mine).then_some(side).or(has(theirs).then_some(side.other()))
}

/// Pushes moves by their rank, the least first, and equals as they come.
fn push_ranked<const MOST: usize>(
    ranked: impl Iterator<Item = (u8, u8)>,
    moves: &mut MoveList<'_, u8>,
) {
    let (mut sorted, mut count) = ([(0, 0); MOST], 0);
    for (rank, play) in ranked.take(MOST) {
        let mut at = count;
        while at > 0 && sorted[at - 1].0 > rank {
            (sorted[at], at) = (sorted[at - 1], at - 1);
        }
        (sorted[at], count) = ((rank, play), count + 1);
    }
    moves.extend(sorted.iter().take(count).map(|&(_, play)| play));
}
