//! Monte Carlo tree search by UCT (Kocsis and Szepesvári, 2006), in integers.
//!
//! Each round walks down the tree to a leaf, plays on at random to the end, and takes the result back
//! up. The tree grows until its pool is full; after that, rounds go on from the leaves that it has.

mod descent;
mod node;
mod progress;
mod round;
mod screen;

use core::task::Poll;

use budget_core::Budget;
use budget_core::random::{STRIDE, scramble};
use heapless::Vec;

use self::node::Node;
use self::progress::{Phase, Progress};
use self::round::Search;
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::game::Game;

/// The move that [`MonteCarlo`] would play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Favourite<M> {
    /// A legal move: the soonest sure win, or else the one that was tried most and is not a sure loss.
    pub play: M,
    /// How many in a thousand of its playouts it won, with a draw as a half. It is 1,000 for a sure win and 0 for a sure loss,
    /// and otherwise `None` if it had no playout.
    pub wins_per_mille: Option<u16>,
    /// How many playouts were made. It ends early with a win in one, with only one move worth making, or once every move is sure.
    pub playouts: u32,
    /// Whether the tree stopped growing for lack of `NODES`. A larger pool may play better.
    pub lacked_memory: bool,
    /// Whether the search had more to do.
    pub is_partial: bool,
}

/// Finds a good move in any [`Game`] with positions `P` and moves `M`, with no evaluation, a little
/// each frame. Only who wins counts, and not by how much.
///
/// Each of `NODES` takes an `M` and about 15 bytes, and a few for each playout can be put to use.
/// `MOVES` is the most moves in one position. The rest is two `P`s and about 70 bytes.
///
/// A playout that has not ended after 500 plies goes to the side that [`Game::evaluate`] favours. If the
/// rules change in mid-search it still ends, with a move that was legal when it began.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct MonteCarlo<P, M, const NODES: usize, const MOVES: usize> {
    progress: Progress,
    seed: u32,
    difficulty: Difficulty,
    /// The root's, and the one that a round has come to.
    positions: Vec<P, 2>,
    moves: Vec<M, MOVES>,
    nodes: Vec<Node<M>, NODES>,
}

impl<P: Clone, M: Copy + PartialEq, const NODES: usize, const MOVES: usize>
    MonteCarlo<P, M, NODES, MOVES>
{
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(NODES <= u16::MAX as usize, "NODES must be at most 65,535") };
        const { assert!(MOVES <= u16::MAX as usize, "MOVES must be at most 65,535") };
        Self {
            progress: Progress::IDLE,
            seed: 0,
            difficulty: Difficulty::FULL,
            positions: Vec::new(),
            moves: Vec::new(),
            nodes: Vec::new(),
        }
    }

    /// Says how well to play, from the next `start` on.
    pub const fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty;
    }

    /// Seeds the playouts. Each later `start` draws anew, and the same seed gives the same series of
    /// moves.
    pub const fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
    }

    /// Begins to make up to so many playouts, dropping any other search. If it is refused, `step`
    /// returns the same error.
    #[inline]
    pub fn start(&mut self, position: P, playouts: u32) -> Result<(), SearchError> {
        self.seed = self.seed.wrapping_add(STRIDE);
        self.nodes.clear();
        self.positions.clear();
        let _ = (self.positions.push(position.clone()), self.positions.push(position));
        let checked = if playouts == 0 { Err(SearchError::NoEffort) } else { Ok(()) };
        let phase = checked.map_or_else(Phase::Failed, |()| Phase::Opening);
        self.progress = Progress::new(phase, self.difficulty, playouts, scramble(self.seed));
        checked
    }

    /// Thinks while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        budget: &mut Budget,
    ) -> Poll<Result<Favourite<M>, SearchError>> {
        let Self { progress, positions, moves, nodes, .. } = self;
        let [root, position] = positions.as_mut_slice() else {
            return Poll::Ready(Err(SearchError::NotStarted));
        };
        Search { game, progress, root, position, moves, nodes }.step(budget)
    }

    /// Thinks to the end in one call: after `start`, or after `stop`.
    #[inline]
    pub fn finish<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
    ) -> Result<Favourite<M>, SearchError> {
        budget_core::finish(|budget| self.step(game, budget))
    }

    /// Starts and finishes.
    #[inline]
    pub fn find<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        position: P,
        playouts: u32,
    ) -> Result<Favourite<M>, SearchError> {
        self.start(position, playouts)?;
        self.finish(game)
    }

    /// Settles for the favourite so far, or for some legal move if there is none. The next step with
    /// any credit delivers it, even after the rules or a capacity have made the search fail.
    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }

    /// The favourite so far, for showing while the search goes on. `None` before its first step.
    pub fn best(&self) -> Option<Favourite<M>> {
        self.progress.favourite(&self.nodes)
    }

    /// The most moves that the last search met in one position, which `MOVES` must be at least.
    pub const fn peak_moves(&self) -> usize {
        self.progress.peak_moves as usize
    }

    /// How many nodes the last search made.
    pub fn peak_nodes(&self) -> usize {
        self.nodes.len()
    }
}

impl<P: Clone, M: Copy + PartialEq, const NODES: usize, const MOVES: usize> Default
    for MonteCarlo<P, M, NODES, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}
