//! The rounds of a search. A piece of work moves one ply down or up, or looks at a few moves.

use core::ops::Range;
use core::task::Poll;

use budget_core::Budget;
use budget_core::random::{draw, draw_weighted};
use heapless::VecView;

use super::Favourite;
use super::node::{ALWAYS, Node, ROOT, curiosity};
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::game::{Game, Side, list_moves};

/// What the search's own work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(in crate::mcts) const PIECE: u32 = 250;
    pub(in crate::mcts) const NODE: u32 = 60;
    pub(super) const ROLL: u32 = 40;
    pub(super) const RECORD: u32 = 150;
}

const NODES_A_PIECE: u16 = 32;
const LONGEST_PLAYOUT: u16 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    Idle,
    Opening,
    /// Before any round: a first move is played, and then each reply to it.
    Screening,
    Replying,
    /// A round begins, unless there have been enough.
    Resting,
    Choosing,
    Growing,
    Playing,
    Recording,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Progress {
    phase: Phase,
    pub(super) is_stopped: bool,
    lacked_memory: bool,
    pub(super) difficulty: Difficulty,
    /// Of the playout that is being recorded.
    winner: Option<Side>,
    /// The node that the round has come to.
    pub(super) at: u16,
    /// How far a phase has come: among nodes, among moves, or in plies.
    pub(super) cursor: u16,
    /// The first nodes are the root's moves, and so many of them are worth a try.
    pub(super) candidates: u16,
    pub(super) favourite: u16,
    /// The most urgent of the children looked at so far.
    leader: u16,
    urgency: u32,
    pub(super) seed: u32,
    playouts: u32,
    wanted: u32,
}

impl Progress {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        is_stopped: false,
        lacked_memory: false,
        difficulty: Difficulty::FULL,
        // Unlike `None`, this is all zeros.
        winner: Some(Side::First),
        at: 0,
        cursor: 0,
        candidates: 0,
        favourite: 0,
        leader: 0,
        urgency: 0,
        seed: 0,
        playouts: 0,
        wanted: 0,
    };

    #[inline]
    pub(super) const fn new(
        phase: Phase,
        difficulty: Difficulty,
        playouts: u32,
        seed: u32,
    ) -> Self {
        Self { phase, difficulty, seed, wanted: difficulty.playouts(playouts), ..Self::IDLE }
    }

    #[inline]
    pub(super) fn favourite<M: Copy>(&self, nodes: &[Node<M>]) -> Option<Favourite<M>> {
        let node = nodes.get(usize::from(self.favourite))?;
        Some(Favourite {
            play: node.play,
            wins_per_mille: (node.visits > 0)
                .then_some((((node.mean.min(ALWAYS) >> 10) * 1_000 + (1 << 19)) >> 20) as u16),
            playouts: self.playouts,
            lacked_memory: self.lacked_memory,
            is_partial: self.phase != Phase::Done,
        })
    }

    const fn enter(&mut self, phase: Phase) -> Phase {
        (self.cursor, self.urgency) = (0, 0);
        phase
    }

    const fn end_playout(&mut self, winner: Option<Side>) -> Phase {
        self.winner = winner;
        Phase::Recording
    }
}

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
                Phase::Screening => self.screen(budget),
                Phase::Replying => self.reply(budget),
                Phase::Resting => Ok(self.begin_round()),
                Phase::Choosing => self.choose(budget),
                Phase::Growing => self.grow(budget),
                Phase::Playing => self.play_on(budget),
                Phase::Recording => self.record(budget),
            };
            self.progress.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    fn begin_round(&mut self) -> Phase {
        if self.progress.playouts >= self.progress.wanted || self.progress.candidates <= 1 {
            return Phase::Done;
        }
        self.position.clone_from(self.root);
        self.progress.at = ROOT;
        self.progress.enter(Phase::Choosing)
    }

    /// Looks at some children of the node reached. After the last, goes down to the most urgent.
    fn choose(&mut self, budget: &mut Budget) -> Next {
        let (game, progress) = (self.game, &mut *self.progress);
        let (Range { start, end }, visits) = match self.nodes.get(usize::from(progress.at)) {
            Some(node) => (node.children.clone(), node.visits),
            None => (0..progress.candidates, progress.playouts),
        };
        let children = self.nodes.get(start.into()..end.into()).ok_or(LOST)?;
        if game.is_chance(self.position) {
            let rolls = children.iter().map(|node| node.play);
            progress.leader = start + roll(game, self.position, rolls, &mut progress.seed, budget)?;
        } else {
            let (from, curiosity) = (start + progress.cursor, curiosity(visits));
            let some = children.iter().skip(progress.cursor.into()).take(NODES_A_PIECE.into());
            for (at, node) in (from..end).zip(some) {
                budget.charge(credits::NODE);
                let urgency = node.urgency(curiosity);
                if urgency > progress.urgency || at == start {
                    (progress.leader, progress.urgency) = (at, urgency);
                }
            }
            if end - from > NODES_A_PIECE {
                progress.cursor += NODES_A_PIECE;
                return Ok(Phase::Choosing);
            }
        }
        progress.at = progress.leader;
        let node = self.nodes.get(usize::from(progress.at)).ok_or(LOST)?;
        let next = match () {
            () if !node.children.is_empty() => Phase::Choosing,
            () if node.visits > 0 && !progress.lacked_memory => Phase::Growing,
            () => Phase::Playing,
        };
        progress.enter(next);
        Ok(self.advance(node.play, next, budget))
    }

    /// Gives the node reached its children, if they fit.
    fn grow(&mut self, budget: &mut Budget) -> Next {
        self.list(budget)?;
        let (first, at) = (self.nodes.len(), self.progress.at);
        if self.moves.len() > self.nodes.capacity() - first {
            self.progress.lacked_memory = true;
            return Ok(Phase::Playing);
        }
        self.add_nodes(at, budget);
        let children = first as u16..self.nodes.len() as u16;
        self.nodes.get_mut(usize::from(at)).ok_or(LOST)?.children = children;
        Ok(Phase::Choosing)
    }

    /// Makes one random move.
    fn play_on(&mut self, budget: &mut Budget) -> Next {
        let game = self.game;
        if self.progress.cursor >= LONGEST_PLAYOUT {
            budget.charge(game.evaluate_credits().into());
            let (estimate, side) = (game.evaluate(self.position), game.side(self.position));
            let winner = (estimate != 0).then(|| if estimate > 0 { side } else { side.other() });
            return Ok(self.progress.end_playout(winner));
        }
        self.progress.cursor += 1;
        self.list(budget)?;
        let seed = &mut self.progress.seed;
        let at = match game.is_chance(self.position) {
            true => roll(game, self.position, self.moves.iter().copied(), seed, budget)?,
            false => draw(self.moves.len() as u16, seed),
        };
        let &play = self.moves.get(usize::from(at)).ok_or(LOST)?;
        Ok(self.advance(play, Phase::Playing, budget))
    }

    /// Takes the playout's result one node up.
    fn record(&mut self, budget: &mut Budget) -> Next {
        budget.charge(credits::RECORD);
        let progress = &mut *self.progress;
        let at = progress.at;
        let node = self.nodes.get_mut(usize::from(at)).ok_or(LOST)?;
        node.record(progress.winner);
        progress.at = node.parent;
        if node.parent != ROOT {
            return Ok(Phase::Recording);
        }
        let merit = |at: u16| self.nodes.get(usize::from(at)).map(|node| (node.visits, node.mean));
        if merit(at) > merit(progress.favourite) {
            progress.favourite = at;
        }
        progress.playouts += 1;
        Ok(Phase::Resting)
    }

    /// Plays a move, and goes on to `next` unless that ends the game.
    #[inline(never)]
    fn advance(&mut self, play: G::Move, next: Phase, budget: &mut Budget) -> Phase {
        budget.charge(self.game.play_credits().into());
        self.game.play(self.position, play);
        self.game.outcome(self.position).map_or(next, |it| self.progress.end_playout(it.winner()))
    }

    #[inline(never)]
    pub(super) fn list(&mut self, budget: &mut Budget) -> Result<(), SearchError> {
        self.moves.clear();
        budget.charge(self.game.moves_credits().into());
        list_moves(self.game, self.position, self.moves)
    }

    /// Adds a node for each move listed, as far as they fit.
    pub(super) fn add_nodes(&mut self, parent: u16, budget: &mut Budget) {
        let mover = self.game.side(self.position);
        for &play in self.moves.iter() {
            budget.charge(credits::NODE);
            let _ = self.nodes.push(Node::new(parent, mover, play));
        }
    }
}

/// Draws one of a position's rolls by its weight, and returns its place among them.
fn roll<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
    rolls: impl ExactSizeIterator<Item = G::Move> + Clone,
    seed: &mut u32,
    budget: &mut Budget,
) -> Result<u16, SearchError> {
    budget.charge(credits::ROLL * (1 + rolls.len() as u32));
    let weights = rolls.map(|roll| game.weight(position, roll));
    let total = weights.clone().try_fold(0, u16::checked_add).ok_or(SearchError::BadWeights)?;
    let place = draw_weighted(total.into(), weights, seed);
    place.map(|place| place as u16).ok_or(SearchError::BadWeights)
}
