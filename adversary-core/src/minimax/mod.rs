//! Alpha-beta (Knuth and Moore, 1975) with iterative deepening, on an explicit stack.
//!
//! Each ply holds a position and a window, and its moves lie on one stack that all plies share. `root`
//! runs the depths, `search` runs one of them, `visit` tries one move, and `ply` is what a position
//! makes of its moves' scores.

#[doc(hidden)]
pub mod bare;
mod line;
mod ply;
mod progress;
mod root;
mod search;
mod visit;

use core::task::Poll;

use budget_core::Budget;
use heapless::Vec;

use self::line::Lines;
use self::ply::{Ply, Tally};
use self::progress::{DEFAULT_EXTENSION, Progress};
use self::root::Search;
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::game::Game;
use crate::score::Score;
use crate::table::TableEntry;

/// The move that [`Minimax`] would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Best<M> {
    /// A legal move.
    pub play: M,
    /// What it leads to, for the side that plays it. Below full [`Difficulty`], an overlooked move may
    /// be better, so a loss is no reason to resign.
    pub score: Score,
    /// The last depth that was finished: 0 if the search was stopped before the first. It is less
    /// than was asked for if looking further could change nothing. Some depths are skipped.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u32,
    /// Whether the search had more to do.
    pub is_partial: bool,
}

/// Finds the best move in any [`Game`] with positions `P` and moves `M`, a little each frame.
///
/// `PLIES` is the longest line of play, extensions included; each takes a `P` and about 40 bytes.
/// `MOVES` holds the legal moves of every position along one line, so `PLIES` times the most in a
/// position is always enough. The expected line takes 72 more `M`s.
///
/// Of equally good moves it keeps the one that the depth before preferred, or else the first that it tried.
/// If the rules or the table change in mid-search it still ends, with a move that was legal when it
/// began.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Minimax<P, M, const PLIES: usize, const MOVES: usize> {
    progress: Progress,
    lines: Lines<M>,
    moves: Vec<M, MOVES>,
    plies: Vec<Ply<P, M>, PLIES>,
}

impl<P: Clone, M: Copy + PartialEq, const PLIES: usize, const MOVES: usize>
    Minimax<P, M, PLIES, MOVES>
{
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(PLIES <= 255, "PLIES must be at most 255") };
        const { assert!(MOVES < u16::MAX as usize, "MOVES must be at most 65,534") };
        Self { progress: Progress::IDLE, lines: Lines::new(), plies: Vec::new(), moves: Vec::new() }
    }

    /// Says how well to play. Call it before `start`.
    pub const fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.progress.difficulty = difficulty;
    }

    /// Seeds the mistakes. The same seed gives the same series of moves from the same table.
    pub const fn set_seed(&mut self, seed: u32) {
        self.progress.seed = seed;
    }

    /// Lets [forcing moves](Game::must_respond) take a line up to so many plies
    /// past the depth, as far as `PLIES` allows. The default is 8, and 0 turns that off.
    pub const fn set_extension(&mut self, plies: u8) {
        self.progress.extension = plies.wrapping_sub(DEFAULT_EXTENSION);
    }

    /// Makes the search empty its table before its next depth, a little each frame. Do so when the rules or the
    /// evaluation change, or to repeat a game exactly.
    pub const fn clear_table(&mut self) {
        (self.progress.must_clear, self.progress.cleared) = (true, 0);
    }

    /// Begins to look up to `depth` plies ahead, dropping any other search. If it is refused,
    /// `step` returns the same error.
    #[inline]
    pub fn start(&mut self, position: P, depth: u32) -> Result<(), SearchError> {
        let Self { progress, lines, plies, moves } = self;
        start(progress, lines, (plies, moves), position, depth)
    }

    /// Thinks while `budget` lasts. Once there is an answer, each further call repeats it.
    ///
    /// `table` may have any size, and `&mut []` is none. What it holds serves later searches too.
    #[inline]
    pub fn step<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        table: &mut [TableEntry],
        budget: &mut Budget,
    ) -> Poll<Result<Best<M>, SearchError>> {
        let Self { progress, lines, plies, moves } = self;
        Search { game, progress, lines, plies, moves, table }.step(budget)
    }

    /// Thinks to the end in one call: after `start`, or after `stop`.
    #[inline]
    pub fn finish<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        table: &mut [TableEntry],
    ) -> Result<Best<M>, SearchError> {
        budget_core::finish(|budget| self.step(game, table, budget))
    }

    /// Starts and finishes.
    #[inline]
    pub fn find<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        table: &mut [TableEntry],
        position: P,
        depth: u32,
    ) -> Result<Best<M>, SearchError> {
        self.start(position, depth)?;
        self.finish(game, table)
    }

    /// Settles for the best move of the last finished depth, or for some legal move if none is
    /// finished. The next step with any credit delivers it, even after the rules or `MOVES` have made
    /// the search fail.
    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }

    /// The best move so far, for showing while the search goes on. `None` before its first step.
    pub fn best(&self) -> Option<Best<M>> {
        self.progress.best(&self.lines)
    }

    /// That move and the replies expected, for up to 8 plies or until the dice move.
    pub fn line(&self) -> &[M] {
        self.lines.expected()
    }
}

impl<P: Clone, M: Copy + PartialEq, const PLIES: usize, const MOVES: usize> Default
    for Minimax<P, M, PLIES, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn start<P, M: Copy + PartialEq>(
    progress: &mut Progress,
    lines: &mut Lines<M>,
    (plies, moves): bare::Arrays<'_, P, M>,
    position: P,
    depth: u32,
) -> Result<(), SearchError> {
    plies.clear();
    moves.clear();
    lines.clear();
    let checked = match depth {
        0 => Err(SearchError::NoEffort),
        _ if depth > plies.capacity() as u32 => Err(SearchError::TooDeep),
        _ => plies
            .push(Ply { tally: Tally::NEW, killer: None, position })
            .map_err(|_| SearchError::TooDeep),
    };
    progress.start(depth as u8, checked);
    checked
}
