//! Searches. Each is a job: `start` it, then `step` it once a frame until it has an answer.

mod grid;

use core::fmt;

pub use grid::GridSearch;

use crate::geometry::{Cell, Cost};

/// What a search found. The route itself stays in the search until the next `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Found {
    /// Where the route ends: the goal, unless it is partial.
    pub end: Cell,
    /// The cost of the whole route.
    pub cost: Cost,
    /// Whether the search was stopped before it reached the goal.
    pub is_partial: bool,
}

/// Why a search has no route. After any of these it can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SearchError {
    /// Every cell that can be reached was tried.
    NoPath,
    /// The open list is full. There may be a path.
    OpenListFull,
    /// The level has more cells than the search has memory for.
    TooFewCells,
    /// The level is past [`MAX_SIDE`](crate::space::MAX_SIDE) or
    /// [`MAX_CELLS`](crate::space::MAX_CELLS).
    LevelTooLarge,
    /// The start is not on the map.
    StartOffMap,
    /// The start is solid.
    StartInWall,
    /// The goal is not on the map.
    GoalOffMap,
    /// The goal is solid.
    GoalInWall,
    /// `step` was called before `start`.
    NotStarted,
}

impl SearchError {
    /// Whether a search with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::OpenListFull | Self::TooFewCells)
    }
}

impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPath => "there is no path",
            Self::OpenListFull => "the open list is full; raise OPEN",
            Self::TooFewCells => "the level has more cells than the search; raise CELLS",
            Self::LevelTooLarge => "the level is past 4,096 cells a side or 4,194,304 in all",
            Self::StartOffMap => "the start is off the map",
            Self::StartInWall => "the start is in a wall",
            Self::GoalOffMap => "the goal is off the map",
            Self::GoalInWall => "the goal is in a wall",
            Self::NotStarted => "the search has not been started",
        })
    }
}

impl core::error::Error for SearchError {}
