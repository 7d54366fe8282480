//! The way down the tree, which also grows it and carries proofs up (Winands, Björnsson and Saito, "Monte-Carlo tree search
//! solver", 2008).
//!
//! A move that ends the game is proven when it is first played. A sure win is the most urgent of a node's children, and a sure loss
//! the least. So if the one that a round would go down to is proven, the node is too.

use budget_core::Budget;

use super::node::{Node, Proof, ROOT, curiosity};
use super::progress::Phase;
use super::round::{LOST, Next, Search, credits, some_of, weigh_roll};
use crate::error::SearchError;
use crate::game::Game;

const BOTH_SIDES: u8 = 0b11;

/// The piece that lists the moves makes nodes of only so many.
const NODES_WITH_A_LISTING: usize = 8;

impl<G: Game + ?Sized> Search<'_, G> {
    /// Looks at some children of the node reached. After the last, goes down to the most urgent, or to a roll.
    pub(super) fn choose(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        let (range, visits) = match self.nodes.get(usize::from(progress.at)) {
            Some(node) => (node.children.clone(), node.visits),
            None => (0..progress.candidates, progress.playouts),
        };
        let children = self.nodes.get(range.start.into()..range.end.into()).ok_or(LOST)?;
        let is_chance = game.is_chance(self.position);
        if is_chance {
            if progress.cursor == 0 {
                (progress.longest, progress.may_win) = (0, 0);
            }
            for (at, node) in some_of(children, &mut progress.cursor) {
                let (weight, proof) = (game.weight(self.position, node.play), node.proof());
                weigh_roll(progress, at, weight, budget)?;
                if weight > 0 {
                    progress.may_win |= proof.map_or(BOTH_SIDES, |it| 1 << it.winner as u8);
                    progress.longest = progress.longest.max(proof.map_or(0, |it| it.plies));
                }
            }
        } else {
            // At the root a sure win does not settle it, since another may be sooner.
            let (curiosity, settles) = (curiosity(visits), progress.at != ROOT);
            let (mut leader, mut most) = (progress.leader, progress.urgency);
            for (at, node) in some_of(children, &mut progress.cursor) {
                budget.charge(credits::NODE);
                let urgency = node.urgency(curiosity, settles);
                if urgency >= most {
                    (leader, most) = (at, urgency.saturating_add(1));
                }
            }
            (progress.leader, progress.urgency) = (leader, most);
        }
        if usize::from(progress.cursor) < children.len() {
            return Ok(Phase::Choosing);
        } else if progress.urgency == 0 {
            return Err(SearchError::BadWeights);
        }
        let at = range.start.wrapping_add(progress.leader);
        match self.nodes.get(usize::from(at)).ok_or(LOST)?.proof() {
            None => self.descend(at, budget),
            Some(proof) if is_chance && progress.may_win == BOTH_SIDES => {
                progress.at = at;
                progress.plies = progress.plies.saturating_add(proof.plies).saturating_add(1);
                Ok(progress.end_playout(Some(proof.winner)))
            }
            Some(Proof { winner, plies }) => {
                let plies = if is_chance { progress.longest } else { plies };
                Ok(self.prove(Proof { winner, plies: plies.saturating_add(1) }))
            }
        }
    }

    fn descend(&mut self, at: u16, budget: &mut Budget) -> Next {
        let node = self.nodes.get(usize::from(at)).ok_or(LOST)?;
        let next = match () {
            () if !node.children.is_empty() => Phase::Choosing,
            () if node.visits > 0 && !self.progress.lacked_memory => Phase::Growing,
            () => Phase::Playing,
        };
        self.progress.at = at;
        self.progress.enter(next);
        Ok(match (self.advance(node.play, next, budget), self.progress.winner) {
            (Phase::Recording, Some(winner)) => self.prove(Proof { winner, plies: 0 }),
            (next, _) => next,
        })
    }

    /// Ends the round at the node reached. If that is the root, every move is proven.
    #[inline(never)]
    fn prove(&mut self, proof: Proof) -> Phase {
        let Some(node) = self.nodes.get_mut(usize::from(self.progress.at)) else {
            return Phase::Done;
        };
        node.prove(proof);
        self.progress.plies = self.progress.plies.saturating_add(proof.plies);
        self.progress.end_playout(Some(proof.winner))
    }

    /// Lists the children of the node reached, and makes room for them if they fit.
    pub(super) fn grow(&mut self, budget: &mut Budget) -> Next {
        self.list(self.game.moves_credits(), budget)?;
        let (first, count) = (self.nodes.len(), self.moves.len());
        if count > self.nodes.capacity() - first {
            self.progress.lacked_memory = true;
            return Ok(Phase::Playing);
        }
        let node = self.nodes.get_mut(usize::from(self.progress.at)).ok_or(LOST)?;
        node.children = first as u16..(first + count) as u16;
        self.add_nodes(budget)
    }

    /// Adds a node for some of the moves listed.
    #[inline(never)]
    pub(super) fn add_nodes(&mut self, budget: &mut Budget) -> Next {
        let (mover, progress) = (self.game.side(self.position), &mut *self.progress);
        let few = self.moves.get(..NODES_WITH_A_LISTING).filter(|_| progress.cursor == 0);
        for (_, &play) in some_of(few.unwrap_or(self.moves), &mut progress.cursor) {
            budget.charge(credits::NODE);
            let node = Node::new(progress.at, mover, play);
            self.nodes.push(node).map_err(|_| SearchError::TooManyNodes)?;
        }
        Ok(if usize::from(progress.cursor) < self.moves.len() {
            Phase::Adding
        } else if progress.at == ROOT {
            (progress.at, progress.candidates) = (0, progress.cursor);
            Phase::Screening
        } else {
            progress.enter(Phase::Choosing)
        })
    }
}
