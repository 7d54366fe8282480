//! Game-tree search, which picks a move in a board game. It uses no heap, cannot panic, and thinks a little in each frame.
//!
//! Describe the rules with [`Game`], then let [`Minimax`] think, or [`MonteCarlo`] if positions are hard
//! to evaluate. `docs/adversary.md` goes from rules to an opponent.
//!
//! ```
//! use adversary_core::{Game, Minimax, MoveList, Outcome, Side};
//!
//! /// Take one to three matches. Whoever takes the last wins.
//! struct Matches;
//!
//! impl Game for Matches {
//!     type Position = (u8, Side);
//!     type Move = u8;
//!
//!     fn side(&self, &(_, side): &(u8, Side)) -> Side { side }
//!     fn moves(&self, &(left, _): &(u8, Side), moves: &mut MoveList<'_, u8>) {
//!         moves.extend(1..=left.min(3));
//!     }
//!     fn play(&self, (left, side): &mut (u8, Side), taken: u8) {
//!         (*left, *side) = (*left - taken, side.other());
//!     }
//!     fn outcome(&self, &(left, side): &(u8, Side)) -> Option<Outcome> {
//!         (left == 0).then_some(Outcome::Win(side.other()))
//!     }
//! }
//!
//! let mut opponent = Minimax::<_, _, 8, 24>::new();
//! let best = opponent.find(&Matches, &mut [], (10, Side::First), 8)?;
//! assert_eq!((best.play, best.score.plies_to_win()), (2, Some(5)));
//! # Ok::<(), adversary_core::SearchError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![warn(clippy::return_self_not_must_use)]

mod difficulty;
mod error;
mod game;
mod mcts;
mod minimax;
mod score;
mod table;

pub use budget_core::Budget;
pub use difficulty::Difficulty;
pub use error::SearchError;
pub use game::{Game, MoveList, Outcome, Side};
pub use mcts::{Favourite, MonteCarlo};
#[doc(hidden)]
pub use minimax::bare;
pub use minimax::{Best, History, Minimax};
pub use score::Score;
pub use table::TableEntry;
