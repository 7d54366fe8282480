//! How far a search has come.

use super::Favourite;
use super::node::Node;
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    Idle,
    Opening,
    /// The moves listed are made nodes: the root's, or those of the node reached.
    Adding,
    /// Before any round: a first move is played, and then each reply to it.
    Screening,
    Replying,
    Overlooking,
    /// A round begins, unless there have been enough.
    Resting,
    Choosing,
    Growing,
    Playing,
    /// One of the rolls listed is drawn.
    Rolling,
    Recording,
    /// The favourite is a sure loss, so another is looked for.
    Electing,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Progress {
    pub(super) phase: Phase,
    pub(super) is_stopped: bool,
    pub(super) lacked_memory: bool,
    pub(super) difficulty: Difficulty,
    /// Of the playout that is being recorded.
    pub(super) winner: Option<Side>,
    /// The node that the round has come to.
    pub(super) at: u16,
    /// How far a phase has come among nodes or moves.
    pub(super) cursor: u16,
    /// How many plies the round has made, and how many of those are past the tree.
    pub(super) plies: u16,
    pub(super) random_plies: u16,
    /// The first nodes are the root's moves, and so many of them are worth a try.
    pub(super) candidates: u16,
    pub(super) favourite: u16,
    /// The most urgent of the children looked at so far. For dice, the roll drawn so far, and the sum of the weights.
    pub(super) leader: u16,
    pub(super) urgency: u32,
    /// For dice: how many plies the longest proof takes, and the sides that may yet win, a bit for each.
    pub(super) longest: u16,
    pub(super) may_win: u8,
    pub(super) peak_moves: u16,
    pub(super) seed: u32,
    pub(super) playouts: u32,
    pub(super) wanted: u32,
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
        plies: 0,
        random_plies: 0,
        candidates: 0,
        favourite: 0,
        leader: 0,
        urgency: 0,
        longest: 0,
        may_win: 0,
        peak_moves: 0,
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
            wins_per_mille: node.wins_per_mille(),
            playouts: self.playouts,
            lacked_memory: self.lacked_memory,
            is_partial: self.phase != Phase::Done,
        })
    }

    pub(super) const fn enter(&mut self, phase: Phase) -> Phase {
        (self.cursor, self.urgency) = (0, 0);
        phase
    }

    pub(super) const fn end_playout(&mut self, winner: Option<Side>) -> Phase {
        self.winner = winner;
        Phase::Recording
    }
}
