//! A search as a whole: its first moves, one depth after another, and when to end.
//!
//! The best move of the last finished depth is always the first on the move stack.

use core::task::Poll;

use budget_core::Budget;
use budget_core::random::{STRIDE, draw, scramble};
use heapless::VecView;

use super::Best;
use super::history::Ordering;
use super::line::Lines;
use super::ply::Ply;
use super::progress::{DEFAULT_EXTENSION, Phase, Progress};
use super::search::search;
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::game::{Game, check_root, list_moves};
use crate::score::Score;
use crate::table::TableEntry;

/// What the work between depths costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 400;
    pub(super) const CLEARING: u32 = 800;
}

const ENTRIES_A_PIECE: usize = 64;

/// A search of any capacity, with its game and its table.
pub(super) struct Search<'a, G: Game + ?Sized, H> {
    pub(super) game: &'a G,
    pub(super) progress: &'a mut Progress,
    pub(super) lines: &'a mut Lines<G::Move>,
    pub(super) plies: &'a mut VecView<Ply<G::Position, G::Move>>,
    pub(super) moves: &'a mut VecView<G::Move>,
    pub(super) table: &'a mut [TableEntry],
    pub(super) history: &'a mut H,
}

impl<G: Game + ?Sized, H: Ordering> Search<'_, G, H> {
    #[inline]
    pub(super) fn step(mut self, budget: &mut Budget) -> Poll<Result<Best<G::Move>, SearchError>> {
        loop {
            let Progress { phase, is_stopped, error, .. } = *self.progress;
            if (phase == Phase::Done || is_stopped)
                && let Some(best) = self.progress.best(self.lines)
            {
                return Poll::Ready(Ok(best));
            } else if matches!(phase, Phase::Over | Phase::Done) {
                return Poll::Ready(Err(error));
            } else if !budget.has_credit() {
                return Poll::Pending;
            }
            let next = self.work(budget);
            self.progress.enter(next);
        }
    }

    /// On its own, or the compiler prepares for every phase before each.
    #[inline(never)]
    fn work(&mut self, budget: &mut Budget) -> Result<Phase, SearchError> {
        let Self { game, progress, lines, plies, moves, table, history } = self;
        if progress.phase == Phase::Searching
            && !search(*game, progress, lines, plies, moves, table, *history, budget)?
        {
            return Ok(Phase::Searching);
        }
        budget.charge(credits::PIECE);
        let capacity = plies.capacity() as u8;
        let Ply { tally, position, .. } = plies.first_mut().ok_or(SearchError::NotStarted)?;
        let Progress { difficulty, phase, .. } = **progress;
        match phase {
            // From here on there is a move to give.
            Phase::Opening => {
                budget.charge(u32::from(game.play_credits()) + u32::from(game.moves_credits()));
                check_root(*game, position)?;
                let listed = list_moves(*game, position, moves);
                progress.peak_moves = moves.len() as u16;
                if game.wants_variety() {
                    progress.seed = scramble(progress.seed.wrapping_add(STRIDE));
                }
                if difficulty != Difficulty::FULL {
                    progress.max_depth = progress.max_depth.min(difficulty.depth());
                    lead_with(draw(moves.len() as u16, &mut progress.seed), moves);
                }
                lines.set(0, moves.first(), false);
                listed.map(|()| Phase::Deepening)
            }
            Phase::Deepening if progress.must_clear => {
                budget.charge(credits::CLEARING + H::FORGETTING_CREDITS * ENTRIES_A_PIECE as u32);
                clear_some(progress, table, *history);
                Ok(Phase::Deepening)
            }
            // The leader is never overlooked, so what the first two depths found is not lost.
            Phase::Deepening
                if difficulty != Difficulty::FULL
                    && progress.finished_depth == 2 * u8::from(difficulty.is_careful())
                    && sift(progress, moves).is_some() =>
            {
                Ok(Phase::Deepening)
            }
            Phase::Deepening => {
                let depth = progress.next_depth();
                let extension = progress.extension.wrapping_add(DEFAULT_EXTENSION);
                progress.horizon = depth.saturating_add(extension).min(capacity);
                progress.roomy_depth = progress.horizon.saturating_sub(extension);
                tally.reopen(depth);
                history.open(0, tally, true);
                Ok(Phase::Searching)
            }
            _ => {
                (progress.finished_depth, progress.score) = (tally.depth, tally.best);
                lead_with(tally.chosen, moves);
                lines.set(0, None, true);
                // The table or an extension can show a win from afar, while a quicker one is yet to be seen.
                let is_settled = tally.best.0.abs() >= Score::win_in(tally.depth.into()).0;
                let is_done =
                    is_settled || !tally.doubt.has_estimate() || tally.depth >= progress.max_depth;
                Ok(if is_done { Phase::Done } else { Phase::Deepening })
            }
        }
    }
}

#[inline]
fn lead_with<M>(leader: u16, moves: &mut [M]) {
    if let Some((first, rest)) = moves.split_first_mut()
        && let Some(leader) = rest.get_mut(usize::from(leader).wrapping_sub(1))
    {
        core::mem::swap(first, leader);
    }
}

/// Draws whether to overlook the next of the root's moves, if there is one.
#[inline]
fn sift<M: Copy>(progress: &mut Progress, moves: &mut VecView<M>) -> Option<()> {
    let (last, play) = (*moves.last()?, moves.get_mut(usize::from(progress.sifted))?);
    if progress.difficulty.overlooks(&mut progress.seed) {
        *play = last;
        moves.pop();
    } else {
        progress.sifted += 1;
    }
    Some(())
}

#[inline]
fn clear_some(progress: &mut Progress, table: &mut [TableEntry], history: &mut impl Ordering) {
    for _ in 0..ENTRIES_A_PIECE {
        match (history.forget(progress.cleared), table.get_mut(progress.cleared)) {
            (_, Some(entry)) => *entry = TableEntry::EMPTY,
            (true, None) => {}
            (false, None) => return progress.must_clear = false,
        }
        progress.cleared += 1;
    }
}
