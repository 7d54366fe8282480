//! How far a search has come, and the settings that outlive it.

use super::Best;
use super::line::Lines;
use crate::difficulty::Difficulty;
use crate::error::SearchError;
use crate::score::Score;

pub(super) const DEFAULT_EXTENSION: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    /// There is nothing to do, for the reason in `error` unless there is a move.
    Over,
    Done,
    Opening,
    /// The table is cleared if it must be, and then a depth begins.
    Deepening,
    Searching,
}

/// All but the arrays.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Progress {
    pub(super) phase: Phase,
    pub(super) error: SearchError,
    pub(super) is_stopped: bool,
    pub(super) has_met_dice: bool,
    pub(super) finished_depth: u8,
    pub(super) max_depth: u8,
    /// The most plies in a line at this depth.
    pub(super) horizon: u8,
    /// The depth for which that leaves room for the whole extension.
    pub(super) roomy_depth: u8,
    /// Whether it will not be stopped, and so may skip depths.
    pub(super) is_fixed: bool,
    /// The next of the root's moves that may be overlooked.
    pub(super) sifted: u16,
    pub(super) peak_moves: u16,
    // From here to `seed`, they outlive a search.
    pub(super) age: u8,
    /// Less its default, so that all zeros is that.
    pub(super) extension: u8,
    pub(super) difficulty: Difficulty,
    pub(super) must_clear: bool,
    pub(super) cleared: usize,
    pub(super) seed: u32,
    pub(super) nodes: u32,
    /// The nodes when the last depth began.
    earlier_nodes: u32,
    pub(super) score: Score,
}

impl Progress {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Over,
        error: SearchError::NotStarted,
        is_stopped: false,
        has_met_dice: false,
        finished_depth: 0,
        max_depth: 0,
        horizon: 0,
        roomy_depth: 0,
        is_fixed: false,
        sifted: 0,
        peak_moves: 0,
        age: 0,
        extension: 0,
        difficulty: Difficulty::FULL,
        must_clear: false,
        cleared: 0,
        seed: 0,
        nodes: 0,
        earlier_nodes: 0,
        score: Score::DRAW,
    };

    #[inline]
    pub(super) fn start(
        &mut self,
        (depth, is_fixed): (u8, bool),
        checked: Result<(), SearchError>,
    ) {
        (self.is_stopped, self.has_met_dice, self.finished_depth) = (false, false, 0);
        (self.max_depth, self.age) = (depth, self.age.wrapping_add(1));
        (self.nodes, self.score, self.sifted) = (0, Score::DRAW, 1);
        self.is_fixed = is_fixed && self.difficulty == Difficulty::FULL;
        self.enter(checked.map(|()| Phase::Opening));
    }

    #[inline(always)]
    pub(super) const fn enter(&mut self, phase: Result<Phase, SearchError>) {
        match phase {
            Ok(phase) => self.phase = phase,
            Err(error) => (self.phase, self.error) = (Phase::Over, error),
        }
    }

    /// A search that may be stopped goes a ply at a time, so that a stop loses little. For any other, steps of two
    /// waste less, and each ends on the same side's move. Where the tree hardly grows, as in an endgame, they are longer still.
    #[inline(always)]
    pub(super) fn next_depth(&mut self) -> u8 {
        let is_narrow = self.finished_depth >= 3 && self.nodes / 4 < self.earlier_nodes;
        self.earlier_nodes = self.nodes;
        let left = self.max_depth.wrapping_sub(self.finished_depth);
        let step = match left {
            _ if left % 2 == 1 || !self.is_fixed => 1,
            _ if !is_narrow => 2,
            ..=6 => left,
            _ => 4,
        };
        self.finished_depth.wrapping_add(step)
    }

    #[inline(always)]
    pub(super) fn note_moves(&mut self, count: usize) {
        if count > self.peak_moves.into() {
            core::hint::cold_path();
            self.peak_moves = count as u16;
        }
    }

    #[inline]
    pub(super) fn best<M: Copy>(&self, lines: &Lines<M>) -> Option<Best<M>> {
        let (&play, &Self { score, nodes, .. }) = (lines.expected().first()?, self);
        let (depth, is_partial) = (self.finished_depth.into(), self.phase != Phase::Done);
        Some(Best { play, score, depth, nodes, is_partial })
    }
}
