//! The rounds of a search: the playout, and the way back up. A piece of work moves one ply, or looks at a few moves.

use core::task::Poll;

use budget_core::Budget;
use budget_core::random::{STRIDE, draw, scramble};
use heapless::VecView;

use super::Favourite;
use super::node::{Node, ROOT};
use super::progress::{Phase, Progress};
use crate::error::SearchError;
use crate::game::{Game, list_moves};

/// What the search's own work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(in crate::mcts) const PIECE: u32 = 250;
    pub(in crate::mcts) const NODE: u32 = 60;
    pub(in crate::mcts) const ROLL: u32 = 90;
    pub(super) const RECORD: u32 = 150;
}

pub(super) const NODES_A_PIECE: u16 = 32;
const LONGEST_PLAYOUT: u16 = 500;

/// A search of any capacity, with its game.
pub(super) struct Search<'a, G: Game + ?Sized> {
    pub(super) game: &'a G,
    pub(super) progress: &'a mut Progress,
    pub(super) root: &'a G::Position,
    pub(super) position: &'a mut G::Position,
    pub(super) moves: &'a mut VecView<G::Move>,
    pub(super) nodes: &'a mut VecView<Node<G::Move>>,
}

/// The phase that follows a piece of work.
pub(super) type Next = Result<Phase, SearchError>;

/// For a node that is not in the pool, which cannot happen.
pub(super) const LOST: SearchError = SearchError::NotStarted;

impl<G: Game + ?Sized> Search<'_, G> {
    pub(super) fn step(
        mut self,
        budget: &mut Budget,
    ) -> Poll<Result<Favourite<G::Move>, SearchError>> {
        loop {
            let Progress { phase, is_stopped, .. } = *self.progress;
            if (phase == Phase::Done || is_stopped)
                && let Some(favourite) = self.progress.favourite(self.nodes)
            {
                return Poll::Ready(Ok(favourite));
            }
            let next = match phase {
                Phase::Idle | Phase::Done => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Opening => self.open(budget),
                Phase::Adding => self.add_nodes(budget),
                Phase::Screening => self.screen(budget),
                Phase::Replying => self.reply(budget),
                Phase::Overlooking => Ok(self.overlook(budget)),
                Phase::Resting => Ok(self.begin_round()),
                Phase::Choosing => self.choose(budget),
                Phase::Growing => self.grow(budget),
                Phase::Playing => self.play_on(budget),
                Phase::Rolling => self.roll(budget),
                Phase::Recording => self.record(budget),
                Phase::Electing => Ok(self.elect(budget)),
            };
            self.progress.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    fn begin_round(&mut self) -> Phase {
        let progress = &mut *self.progress;
        if progress.playouts >= progress.wanted || progress.candidates <= 1 {
            return Phase::Done;
        }
        self.position.clone_from(self.root);
        (progress.at, progress.plies, progress.random_plies) = (ROOT, 0, 0);
        progress.enter(Phase::Choosing)
    }

    /// Makes one move of the playout.
    fn play_on(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        if progress.random_plies >= LONGEST_PLAYOUT {
            budget.charge(game.evaluate_credits().into());
            let (estimate, side) = (game.evaluate(self.position), game.side(self.position));
            let winner = (estimate != 0).then(|| if estimate > 0 { side } else { side.other() });
            return Ok(progress.end_playout(winner));
        }
        progress.random_plies += 1;
        if game.is_chance(self.position) {
            progress.enter(Phase::Rolling);
            return self.list(game.moves_credits(), budget).map(|()| Phase::Rolling);
        }
        let play = match game.playout_move(self.position, scramble(!progress.seed)) {
            Some(play) => {
                budget.charge(game.playout_credits().into());
                progress.seed = progress.seed.wrapping_add(STRIDE);
                play
            }
            None => {
                self.list(game.playout_credits(), budget)?;
                let at = draw(self.moves.len() as u16, &mut self.progress.seed);
                *self.moves.get(usize::from(at)).ok_or(LOST)?
            }
        };
        Ok(self.advance(play, Phase::Playing, budget))
    }

    /// Weighs some of the rolls listed. After the last, plays the one drawn.
    fn roll(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        // This lets the compiler leave all the rest out of a game with no dice.
        if !game.is_chance(self.position) {
            return Ok(Phase::Playing);
        }
        for (at, &roll) in some_of(self.moves, &mut progress.cursor) {
            weigh_roll(progress, at, game.weight(self.position, roll), budget)?;
        }
        if usize::from(progress.cursor) < self.moves.len() {
            return Ok(Phase::Rolling);
        }
        let drawn = self.moves.get(usize::from(progress.leader)).filter(|_| progress.urgency > 0);
        Ok(self.advance(*drawn.ok_or(SearchError::BadWeights)?, Phase::Playing, budget))
    }

    /// Takes the playout's result one node up.
    fn record(&mut self, budget: &mut Budget) -> Next {
        budget.charge(credits::RECORD);
        let progress = &mut *self.progress;
        let at = progress.at;
        let node = self.nodes.get_mut(usize::from(at)).ok_or(LOST)?;
        node.record(progress.winner, progress.plies);
        progress.at = node.parent;
        if node.parent != ROOT {
            return Ok(Phase::Recording);
        }
        progress.playouts += 1;
        if at == progress.favourite && node.proof().is_some() {
            return Ok(progress.enter(Phase::Electing));
        }
        consider(progress, self.nodes, at);
        Ok(Phase::Resting)
    }

    fn elect(&mut self, budget: &mut Budget) -> Phase {
        budget.charge(credits::NODE);
        let progress = &mut *self.progress;
        if progress.cursor >= progress.candidates {
            return Phase::Resting;
        }
        consider(progress, self.nodes, progress.cursor);
        progress.cursor += 1;
        Phase::Electing
    }

    /// Plays a move, and goes on to `next` unless that ends the game.
    #[inline(never)]
    pub(super) fn advance(&mut self, play: G::Move, next: Phase, budget: &mut Budget) -> Phase {
        budget.charge(self.game.play_credits().into());
        self.progress.plies = self.progress.plies.wrapping_add(1);
        self.game.play(self.position, play);
        self.game.outcome(self.position).map_or(next, |it| self.progress.end_playout(it.winner()))
    }

    #[inline(never)]
    pub(super) fn list(&mut self, credits: u16, budget: &mut Budget) -> Result<(), SearchError> {
        self.moves.clear();
        budget.charge(credits.into());
        let listed = list_moves(self.game, self.position, self.moves);
        self.progress.peak_moves = self.progress.peak_moves.max(self.moves.len() as u16);
        listed
    }
}

/// Makes one of the root's moves the favourite, if it deserves that.
#[inline(never)]
fn consider<M>(progress: &mut Progress, nodes: &[Node<M>], at: u16) {
    let merit = |at: u16| nodes.get(usize::from(at)).map(Node::merit);
    if merit(at) > merit(progress.favourite) {
        progress.favourite = at;
    }
}

/// A piece's worth of items from the cursor on, each with its place. It moves the cursor past them.
#[inline(always)]
pub(super) fn some_of<'a, T>(
    items: &'a [T],
    cursor: &mut u16,
) -> impl Iterator<Item = (u16, &'a T)> + use<'a, T> {
    let (from, rest) = (*cursor, items.get(usize::from(*cursor)..).unwrap_or_default());
    *cursor = from.wrapping_add(rest.len().min(NODES_A_PIECE.into()) as u16);
    (from..*cursor).zip(rest)
}

/// Lets a roll take the place of the one drawn so far, by its share of the weights so far.
#[inline]
pub(super) fn weigh_roll(
    progress: &mut Progress,
    at: u16,
    weight: u16,
    budget: &mut Budget,
) -> Result<(), SearchError> {
    budget.charge(credits::ROLL);
    let total = (progress.urgency as u16).checked_add(weight).ok_or(SearchError::BadWeights)?;
    progress.urgency = total.into();
    if draw(total, &mut progress.seed) < weight {
        progress.leader = at;
    }
    Ok(())
}
