//! Why there is no move.

use core::fmt;

/// Why a search has no move. After any of these it can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// `step` was called before `start`.
    NotStarted,
    /// The game has ended.
    GameOver,
    /// The dice move next, and not a player.
    DiceToMove,
    /// The rules listed no move in a position that has no outcome.
    NoMoves,
    /// The weights of a position's rolls come to 0, or to more than 65,535.
    BadWeights,
    /// The depth or the number of playouts asked for is zero.
    NoEffort,
    /// The depth asked for is more than `PLIES`.
    TooDeep,
    /// The moves that must be held at once are more than `MOVES`.
    TooManyMoves,
    /// `NODES` cannot hold even the first position's moves.
    TooManyNodes,
}

impl SearchError {
    /// Whether a search with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::TooDeep | Self::TooManyMoves | Self::TooManyNodes)
    }
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotStarted => "the search has not been started",
            Self::GameOver => "the game is over",
            Self::DiceToMove => "the dice move next; play their roll first",
            Self::NoMoves => {
                "a position has neither moves nor an outcome; add a pass or an outcome"
            }
            Self::BadWeights => "the weights of a position's rolls must come to from 1 to 65,535",
            Self::NoEffort => "the depth or the number of playouts must be at least 1",
            Self::TooDeep => "the depth is more than the search holds; raise PLIES",
            Self::TooManyMoves => "the move stack is full; raise MOVES",
            Self::TooManyNodes => "the pool cannot hold the first position's moves; raise NODES",
        })
    }
}

impl core::error::Error for SearchError {}
