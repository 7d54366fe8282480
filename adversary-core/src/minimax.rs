//! Alpha-beta with iterative deepening, on an explicit stack (Knuth and Moore, 1975).
//!
//! Each ply holds a position and a window, and its moves lie on one stack that all plies share. A
//! piece of work visits one position, or hands one ply's score to its parent.

use core::fmt;
use core::task::Poll;

use budget_core::Budget;
use heapless::{Vec, VecView};

use crate::game::{Game, MoveList};
use crate::score::Score;

/// What the search's own work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const VISIT: u32 = 190;
    pub(super) const DESCEND: u32 = 130;
    pub(super) const RETURN: u32 = 130;
}

/// The move to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Best<M> {
    /// A legal move.
    pub play: M,
    /// What it leads to, for the side that plays it.
    pub score: Score,
    /// The last depth that was finished: 0 if the search was stopped before the first. It is less
    /// than was asked for if looking further could change nothing.
    pub depth: u32,
    /// How many positions were visited.
    pub nodes: u32,
    /// Whether the search was stopped early.
    pub is_partial: bool,
}

/// Why there is no move. After any of these the search can be started again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MinimaxError {
    /// The game has ended.
    GameOver,
    /// The rules listed no move in a position that has no outcome.
    NoMoves,
    /// The depth asked for is zero.
    ZeroDepth,
    /// The depth asked for is more than `PLIES`.
    TooDeep,
    /// The moves along one line of play are more than `MOVES`.
    TooManyMoves,
    /// `step` was called before `start`.
    NotStarted,
}

impl MinimaxError {
    /// Whether a search with larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::TooDeep | Self::TooManyMoves)
    }
}

impl fmt::Display for MinimaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::NoMoves => {
                "a position has neither moves nor an outcome; add a pass or an outcome"
            }
            Self::ZeroDepth => "the depth must be at least 1",
            Self::TooDeep => "the depth is more than the search holds; raise PLIES",
            Self::TooManyMoves => "the move stack is full; raise MOVES",
            Self::NotStarted => "the search has not been started",
        })
    }
}

impl core::error::Error for MinimaxError {}

#[derive(Clone, Debug)]
#[repr(align(4))]
struct Ply<P> {
    position: P,
    alpha: Score,
    beta: Score,
    /// This ply's moves run from `first` to the top of the move stack.
    first: u16,
    next: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Opening,
    Searching,
    Done,
    Failed(MinimaxError),
}

/// The best move of the last finished depth is always the first on the move stack.
#[derive(Clone, Debug)]
struct Progress {
    phase: Phase,
    is_stopped: bool,
    /// Whether this depth has evaluated any position. If not, it saw the game to its end.
    has_guessed: bool,
    /// The root move that leads at this depth.
    leader: u16,
    finished_depth: u32,
    max_depth: u32,
    score: Score,
    nodes: u32,
}

impl Progress {
    const IDLE: Self = Self {
        phase: Phase::Idle,
        is_stopped: false,
        has_guessed: false,
        leader: 0,
        finished_depth: 0,
        max_depth: 0,
        score: Score::DRAW,
        nodes: 0,
    };
}

/// Finds the best move in any [`Game`] with positions `P` and moves `M`, a little each frame.
///
/// `PLIES` is the greatest depth; each takes a `P` and 12 bytes. `MOVES` holds the legal moves of
/// every position along one line, so `PLIES` times the most in a position is always enough.
///
/// Of equally good moves it keeps the one that the depth before preferred, or else the one it
/// tried first. If the rules change in mid-search it still ends, with a move that was legal when
/// it began.
#[derive(Clone, Debug)]
pub struct Minimax<P, M, const PLIES: usize, const MOVES: usize> {
    progress: Progress,
    plies: Vec<Ply<P>, PLIES>,
    moves: Vec<M, MOVES>,
}

impl<P: Clone, M: Copy, const PLIES: usize, const MOVES: usize> Minimax<P, M, PLIES, MOVES> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(PLIES <= 255, "PLIES must be at most 255") };
        const { assert!(MOVES <= u16::MAX as usize, "MOVES must be at most 65,535") };
        Self { progress: Progress::IDLE, plies: Vec::new(), moves: Vec::new() }
    }

    /// Begins to look up to `depth` plies ahead, dropping any other search. If it is refused,
    /// `step` returns the same error.
    #[inline]
    pub fn start(&mut self, position: P, depth: u32) -> Result<(), MinimaxError> {
        self.plies.clear();
        self.moves.clear();
        let root = Ply { position, alpha: Score::WORST, beta: -Score::WORST, first: 0, next: 0 };
        let checked = match depth {
            0 => Err(MinimaxError::ZeroDepth),
            _ if depth > PLIES as u32 => Err(MinimaxError::TooDeep),
            _ => self.plies.push(root).map_err(|_| MinimaxError::TooDeep),
        };
        let phase = checked.map_or_else(Phase::Failed, |()| Phase::Opening);
        self.progress = Progress { phase, max_depth: depth, ..Progress::IDLE };
        checked
    }

    /// Thinks while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        budget: &mut Budget,
    ) -> Poll<Result<Best<M>, MinimaxError>> {
        Search {
            game,
            progress: &mut self.progress,
            plies: &mut self.plies,
            moves: &mut self.moves,
        }
        .step(budget)
    }

    /// Thinks to the end in one call.
    #[inline]
    pub fn find<G: Game<Position = P, Move = M> + ?Sized>(
        &mut self,
        game: &G,
        position: P,
        depth: u32,
    ) -> Result<Best<M>, MinimaxError> {
        self.start(position, depth)?;
        budget_core::finish(|budget| self.step(game, budget))
    }

    /// Settles for the best move of the last finished depth, or for the first legal move if none
    /// is finished. Further steps deliver it. It also works after
    /// [`TooManyMoves`](MinimaxError::TooManyMoves).
    pub const fn stop(&mut self) {
        self.progress.is_stopped |= !matches!(self.progress.phase, Phase::Done);
    }
}

impl<P: Clone, M: Copy, const PLIES: usize, const MOVES: usize> Default
    for Minimax<P, M, PLIES, MOVES>
{
    fn default() -> Self {
        Self::new()
    }
}

/// A search of any capacity, with its game.
struct Search<'a, G: Game + ?Sized> {
    game: &'a G,
    progress: &'a mut Progress,
    plies: &'a mut VecView<Ply<G::Position>>,
    moves: &'a mut VecView<G::Move>,
}

impl<G: Game + ?Sized> Search<'_, G> {
    fn step(mut self, budget: &mut Budget) -> Poll<Result<Best<G::Move>, MinimaxError>> {
        loop {
            let worked = match (self.progress.phase, self.progress.is_stopped) {
                (Phase::Idle, _) => return Poll::Ready(Err(MinimaxError::NotStarted)),
                (Phase::Done, _)
                | (Phase::Searching | Phase::Failed(MinimaxError::TooManyMoves), true) => {
                    return Poll::Ready(self.best());
                }
                (Phase::Failed(error), _) => return Poll::Ready(Err(error)),
                _ if !budget.has_credit() => return Poll::Pending,
                (Phase::Opening, _) => self.open(budget),
                (Phase::Searching, _) => self.search(budget),
            };
            if let Err(error) = worked {
                self.progress.phase = Phase::Failed(error);
            }
        }
    }

    fn best(&self) -> Result<Best<G::Move>, MinimaxError> {
        let &play = self.moves.first().ok_or(MinimaxError::TooManyMoves)?;
        let Progress { score, finished_depth: depth, nodes, is_stopped, .. } = *self.progress;
        Ok(Best { play, score, depth, nodes, is_partial: is_stopped })
    }

    fn open(&mut self, budget: &mut Budget) -> Result<(), MinimaxError> {
        let game = self.game;
        budget.charge(credits::VISIT.saturating_add(game.play_credits()));
        let root = &self.plies.first().ok_or(MinimaxError::NotStarted)?.position;
        if game.outcome(root).is_some() {
            return Err(MinimaxError::GameOver);
        }
        self.progress.phase = Phase::Searching;
        list_moves(game, root, self.moves, budget)
    }

    fn search(&mut self, budget: &mut Budget) -> Result<(), MinimaxError> {
        let game = self.game;
        while budget.has_credit() {
            let height = self.plies.len() as u32;
            let (ply, parent) = match &mut **self.plies {
                [.., parent, ply] => (ply, Some(parent)),
                [root] => (root, None),
                [] => return Err(MinimaxError::NotStarted),
            };
            let side = game.side(&ply.position);
            let next = self.moves.get(usize::from(ply.next)).filter(|_| ply.alpha < ply.beta);
            let Some(&play) = next else {
                budget.charge(credits::RETURN);
                let Some(parent) = parent else {
                    self.deepen();
                    return Ok(());
                };
                let score =
                    if game.side(&parent.position) == side { ply.alpha } else { -ply.alpha };
                self.progress.raise(parent, height - 1, score);
                self.moves.truncate(ply.first.into());
                self.plies.truncate(height as usize - 1);
                continue;
            };

            budget.charge(credits::VISIT.saturating_add(game.play_credits()));
            self.progress.nodes = self.progress.nodes.saturating_add(1);
            ply.next += 1;
            let mut position = ply.position.clone();
            game.play(&mut position, play);
            let moves_again = game.side(&position) == side;
            if let Some(outcome) = game.outcome(&position) {
                self.progress.raise(ply, height, Score::from_outcome(outcome, side, height));
            } else if height > self.progress.finished_depth {
                budget.charge(game.evaluate_credits());
                let score = Score::from_estimate(game.evaluate(&position));
                self.progress.has_guessed = true;
                self.progress.raise(ply, height, if moves_again { score } else { -score });
            } else {
                let (alpha, beta) =
                    if moves_again { (ply.alpha, ply.beta) } else { (-ply.beta, -ply.alpha) };
                let first = self.moves.len() as u16;
                list_moves(game, &position, self.moves, budget)?;
                let child = Ply { position, alpha, beta, first, next: first };
                self.plies.push(child).map_err(|_| MinimaxError::TooDeep)?;
            }
        }
        Ok(())
    }

    /// Records the depth just finished, and begins the next with its best move first.
    fn deepen(&mut self) {
        let (progress, [root]) = (&mut *self.progress, &mut **self.plies) else { return };
        if let Some([first, .., leader]) = self.moves.get_mut(..=usize::from(progress.leader)) {
            core::mem::swap(first, leader);
        }
        progress.finished_depth += 1;
        progress.score = core::mem::replace(&mut root.alpha, Score::WORST);
        root.next = 0;
        let is_proven =
            !core::mem::take(&mut progress.has_guessed) || progress.score.estimate().is_none();
        if is_proven || progress.finished_depth == progress.max_depth {
            progress.phase = Phase::Done;
        }
    }
}

impl Progress {
    /// Gives a ply, `height` from the bottom of the stack, the score of the move it last tried.
    #[inline]
    fn raise<P>(&mut self, ply: &mut Ply<P>, height: u32, score: Score) {
        if score > ply.alpha {
            ply.alpha = score;
            if height == 1 {
                self.leader = ply.next - 1;
            }
        }
    }
}

fn list_moves<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
    moves: &mut VecView<G::Move>,
    budget: &mut Budget,
) -> Result<(), MinimaxError> {
    budget.charge(credits::DESCEND.saturating_add(game.moves_credits()));
    let before = moves.len();
    match MoveList::fill(moves, |list| game.moves(position, list)) {
        false => Err(MinimaxError::TooManyMoves),
        true if moves.len() == before => Err(MinimaxError::NoMoves),
        true => Ok(()),
    }
}
