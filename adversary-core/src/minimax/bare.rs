//! For `thimble-capi`, and not API: [`Minimax`](super::Minimax) without its arrays, whose sizes C
//! gives at run time. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;
use heapless::VecView;

use super::line::Lines;
pub use super::ply::Ply;
use super::progress::Progress;
use super::root::Search;
use crate::{Best, Difficulty, Game, SearchError, TableEntry};

pub type Arrays<'a, P, M> = (&'a mut VecView<Ply<P, M>>, &'a mut VecView<M>);

#[derive(Debug)]
pub struct Minimax<M> {
    progress: Progress,
    lines: Lines<M>,
}

impl<M: Copy + PartialEq> Minimax<M> {
    pub const IDLE: Self = Self { progress: Progress::IDLE, lines: Lines::new() };

    pub const fn set_difficulty(&mut self, difficulty: Difficulty, seed: u32) {
        (self.progress.difficulty, self.progress.seed) = (difficulty, seed);
    }

    #[inline]
    pub fn start<P>(
        &mut self,
        (plies, moves): Arrays<'_, P, M>,
        position: P,
        (depth, is_fixed): (u32, bool),
    ) -> Result<(), SearchError> {
        super::start(
            &mut self.progress,
            &mut self.lines,
            (plies, moves),
            position,
            (depth, is_fixed),
        )
    }

    #[inline]
    pub fn step<G: Game<Move = M>>(
        &mut self,
        game: &G,
        (plies, moves): Arrays<'_, G::Position, M>,
        table: &mut [TableEntry],
        budget: &mut Budget,
    ) -> Poll<Result<Best<M>, SearchError>> {
        let Self { progress, lines } = self;
        Search { game, progress, lines, plies, moves, table, history: &mut () }.step(budget)
    }

    pub const fn stop(&mut self) {
        self.progress.is_stopped = true;
    }
}
