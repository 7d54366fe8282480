//! Which first moves get playouts at all. Random play is slow to see a win or a loss in one, so those
//! are looked for outright, and it takes no nodes.

use budget_core::Budget;
use budget_core::random::draw;

use super::node::ROOT;
use super::round::{LOST, Next, Phase, Search, credits};
use crate::error::SearchError;
use crate::game::{Game, check_root};

impl<G: Game + ?Sized> Search<'_, G> {
    /// From here on there is a move to give.
    pub(super) fn open(&mut self, budget: &mut Budget) -> Next {
        budget.charge(self.game.play_credits().into());
        check_root(self.game, self.root)?;
        let listed = self.list(budget);
        self.add_nodes(ROOT, budget);
        listed?;
        (self.nodes.len() == self.moves.len()).then_some(()).ok_or(SearchError::TooManyNodes)?;
        self.progress.candidates = self.nodes.len() as u16;
        Ok(Phase::Screening)
    }

    /// Plays the first move at `at`. After the last, overlooks some.
    pub(super) fn screen(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        if progress.at >= progress.candidates || !progress.difficulty.is_careful() {
            return Ok(self.overlook(budget));
        }
        budget.charge(game.play_credits().into());
        let node = self.nodes.get_mut(usize::from(progress.at)).ok_or(LOST)?;
        self.position.clone_from(self.root);
        game.play(self.position, node.play);
        match game.outcome(self.position).map(|outcome| outcome.winner()) {
            Some(Some(side)) if side == node.mover => {
                node.record(Some(side));
                progress.favourite = progress.at;
                return Ok(Phase::Done);
            }
            Some(Some(_)) => self.strike_off(self.progress.at),
            None if game.side(self.position) != node.mover && !game.is_chance(self.position) => {
                progress.cursor = 0;
                return self.list(budget).map(|()| Phase::Replying);
            }
            _ => progress.at += 1,
        }
        Ok(Phase::Screening)
    }

    /// Tries the reply at `cursor`.
    pub(super) fn reply(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        let Some(&reply) = self.moves.get(usize::from(progress.cursor)) else {
            progress.at += 1;
            return Ok(Phase::Screening);
        };
        budget.charge(game.play_credits().into());
        progress.cursor += 1;
        let mut after = self.position.clone();
        game.play(&mut after, reply);
        if game.outcome(&after).and_then(|it| it.winner()) != Some(game.side(self.position)) {
            return Ok(Phase::Replying);
        }
        self.strike_off(self.progress.at);
        Ok(Phase::Screening)
    }

    /// Any one of the candidates is kept for sure.
    fn overlook(&mut self, budget: &mut Budget) -> Phase {
        let count = self.progress.candidates;
        budget.charge(2 * credits::NODE * u32::from(count));
        let kept = draw(count, &mut self.progress.seed);
        for at in (0..count).rev().filter(|&at| at != kept) {
            if self.progress.difficulty.overlooks(&mut self.progress.seed) {
                self.strike_off(at);
            }
        }
        Phase::Resting
    }

    /// Swaps a candidate for the last one. If every move loses, one is still left in the first node.
    fn strike_off(&mut self, at: u16) {
        let progress = &mut *self.progress;
        progress.candidates = progress.candidates.saturating_sub(1);
        if let Some([node, .., last]) =
            self.nodes.get_mut(usize::from(at)..=usize::from(progress.candidates))
        {
            core::mem::swap(node, last);
        }
    }
}
