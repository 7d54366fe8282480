//! Which first moves get playouts at all. Random play is slow to see a win or a loss in one, so those
//! are looked for outright, and it takes no nodes.

use budget_core::Budget;
use budget_core::random::draw;

use super::node::{Proof, ROOT};
use super::progress::Phase;
use super::round::{LOST, NODES_A_PIECE, Next, Search, credits};
use crate::game::{Game, check_root};

impl<G: Game + ?Sized> Search<'_, G> {
    /// From here on there is a move to give.
    pub(super) fn open(&mut self, budget: &mut Budget) -> Next {
        budget.charge(self.game.play_credits().into());
        check_root(self.game, self.root)?;
        self.progress.at = ROOT;
        let listed = self.list(self.game.moves_credits(), budget);
        listed.and(self.add_nodes(budget))
    }

    /// Plays the first move at `at`. After the last, overlooks some.
    pub(super) fn screen(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        if progress.at >= progress.candidates || !progress.difficulty.is_careful() {
            progress.cursor = progress.candidates;
            progress.leader = draw(progress.candidates, &mut progress.seed);
            return Ok(Phase::Overlooking);
        }
        budget.charge(game.play_credits().into());
        let node = self.nodes.get_mut(usize::from(progress.at)).ok_or(LOST)?;
        self.position.clone_from(self.root);
        game.play(self.position, node.play);
        match game.outcome(self.position).map(|outcome| outcome.winner()) {
            Some(Some(side)) if side == node.mover => {
                node.prove(Proof { winner: side, plies: 0 });
                progress.favourite = progress.at;
                return Ok(Phase::Done);
            }
            Some(Some(_)) => self.strike_off(self.progress.at),
            None if game.side(self.position) != node.mover && !game.is_chance(self.position) => {
                progress.cursor = 0;
                return self.list(game.moves_credits(), budget).map(|()| Phase::Replying);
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

    /// Draws whether to overlook some of the candidates, from the cursor back. The leader is kept for sure.
    pub(super) fn overlook(&mut self, budget: &mut Budget) -> Phase {
        let (end, kept) = (self.progress.cursor, self.progress.leader);
        self.progress.cursor = end.saturating_sub(NODES_A_PIECE / 2);
        for at in (self.progress.cursor..end).rev().filter(|&at| at != kept) {
            budget.charge(2 * credits::NODE);
            if self.progress.difficulty.overlooks(&mut self.progress.seed) {
                self.strike_off(at);
            }
        }
        if self.progress.cursor == 0 { Phase::Resting } else { Phase::Overlooking }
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
