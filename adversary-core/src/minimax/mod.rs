//! Alpha-beta (Knuth and Moore, 1975) with iterative deepening, on an explicit stack.
//!
//! Each ply holds a position and a window, and its moves lie on one stack that all plies share. `root`
//! runs the depths, `search` runs one of them, `visit` tries one move, `listing` finds the replies, and `ply` is what a position
//! makes of its moves' scores. `history` may say which move is next.

#[doc(hidden)]
pub mod bare;
mod history;
mod line;
mod listing;
mod ply;
mod progress;
mod root;
mod search;
mod visit;

use core::task::Poll;

use budget_core::Budget;
use heapless::Vec;

pub use self::history::History;
use self::history::Ordering;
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
    /// What it leads to, for the side that plays it. Below full [`Difficulty`], or after a stop, a move that was not
    /// looked at may be better, so a loss is no reason to resign.
    pub score: Score,
    /// The last depth that was finished: 0 if the search was stopped before the first. It is less
    /// than was asked for if looking further could change nothing. After a stop, the move may be one that the next
    /// depth had already found to be better, and the score is then the least that it is worth there.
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
/// position is always enough. The expected line takes 72 more `M`s. `H` may be a [`History`].
///
/// Of equally good moves it keeps the one that the depth before preferred, or else the first that it tried, unless the game
/// [wants variety](Game::wants_variety).
/// If the rules or the table change in mid-search it still ends, with a move that was legal when it
/// began.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Minimax<P, M, const PLIES: usize, const MOVES: usize, H = ()> {
    progress: Progress,
    lines: Lines<M>,
    moves: Vec<M, MOVES>,
    plies: Vec<Ply<P, M>, PLIES>,
    history: H,
}

impl<P: Clone, M: Copy + PartialEq, const PLIES: usize, const MOVES: usize, H: Ordering>
    Minimax<P, M, PLIES, MOVES, H>
{
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(PLIES <= 255, "PLIES must be at most 255") };
        const { assert!(MOVES < u16::MAX as usize, "MOVES must be at most 65,534") };
        Self {
            progress: Progress::IDLE,
            lines: Lines::new(),
            plies: Vec::new(),
            moves: Vec::new(),
            history: H::EMPTY,
        }
    }

    /// Says how well to play. Call it before `start`.
    pub const fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.progress.difficulty = difficulty;
    }

    /// Seeds the mistakes and the [variety](Game::wants_variety). The same seed gives the same series of moves from the same table.
    pub const fn set_seed(&mut self, seed: u32) {
        self.progress.seed = seed;
    }

    /// Lets [forcing](Game::must_respond) and [noisy](Game::noisy_moves) moves take a line up to so many plies
    /// past the depth, as far as `PLIES` allows. The default is 8, and 0 turns both off. After raising it, clear the table.
    pub const fn set_extension(&mut self, plies: u8) {
        self.progress.extension = plies.wrapping_sub(DEFAULT_EXTENSION);
    }

    /// Makes the search empty its table and its [`History`] before its next depth, a little each frame. Do so when the rules or the
    /// evaluation change, or to repeat a game exactly.
    pub const fn clear_table(&mut self) {
        (self.progress.must_clear, self.progress.cleared) = (true, 0);
    }

    /// Begins to look up to `depth` plies ahead, dropping any other search. It goes one ply deeper at a time, so it may be
    /// [stopped](Self::stop) at any moment. If it is refused, `step` returns the same error.
    #[inline]
    pub fn start(&mut self, position: P, depth: u32) -> Result<(), SearchError> {
        let Self { progress, lines, plies, moves, .. } = self;
        start(progress, lines, (plies, moves), position, (depth, false))
    }

    /// The same for a search that will be left to reach its depth. It skips some of the depths on the way, which saves up to
    /// a third of the work. A stop still gives a move, but a poorer one.
    #[inline]
    pub fn start_fixed(&mut self, position: P, depth: u32) -> Result<(), SearchError> {
        let Self { progress, lines, plies, moves, .. } = self;
        start(progress, lines, (plies, moves), position, (depth, true))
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
        let Self { progress, lines, plies, moves, history } = self;
        Search { game, progress, lines, plies, moves, table, history }.step(budget)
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

    /// [`start_fixed`](Self::start_fixed), and then `finish`.
    #[inline]
    pub fn find<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        table: &mut [TableEntry],
        position: P,
        depth: u32,
    ) -> Result<Best<M>, SearchError> {
        self.start_fixed(position, depth)?;
        self.finish(game, table)
    }

    /// Settles for the best move of the last finished depth, or for a better one if the next depth has found that. At worst it is
    /// some legal move. The next step with any credit delivers it, even after the rules or `MOVES` have made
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

    /// The most moves that the last search held at once, which `MOVES` must be at least.
    pub const fn peak_moves(&self) -> usize {
        self.progress.peak_moves as usize
    }
}

impl<P: Clone, M: Copy + PartialEq, const PLIES: usize, const MOVES: usize, H: Ordering> Default
    for Minimax<P, M, PLIES, MOVES, H>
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
    (depth, is_fixed): (u32, bool),
) -> Result<(), SearchError> {
    plies.clear();
    moves.clear();
    lines.clear();
    let has_root = plies.push(Ply::new(Tally::ROOT, position)).is_ok();
    let checked = match depth {
        0 => Err(SearchError::NoEffort),
        _ if depth > plies.capacity() as u32 || !has_root => Err(SearchError::TooDeep),
        _ => Ok(()),
    };
    progress.start((depth as u8, is_fixed), checked);
    checked
}
