//! One position on the stack: which move is next, and what the scores so far come to.
//!
//! Scores are for the position's own side to move, and may fall outside its window (fail-soft). After
//! the first move, the others are only tested against the best, with a window of no width, and one that
//! beats it is searched again (Reinefeld's NegaScout, 1983).

use crate::score::Score;
use crate::table::{AT_LEAST, AT_MOST, Place};

/// What a score rests on, besides finished games. Low bit `n` is set if a line came back to the position
/// `n + 1` plies above, so that the score holds only after the same moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doubt(u32);

impl Doubt {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ESTIMATE: Self = Self(1 << 31);

    /// A forcing line was ended for lack of room, so the score holds only where there is no more.
    const CRAMPED: u32 = 1 << 30;

    /// The position lies too far above to count the plies.
    const FAR: u32 = 1 << 29;

    /// A line came back to the position so many plies above.
    #[inline(always)]
    pub(super) fn repetition(plies: usize) -> Self {
        Self((1 << plies.min(30)) >> 1)
    }

    #[inline(always)]
    pub(super) const fn has_estimate(self) -> bool {
        self.0 & Self::ESTIMATE.0 != 0
    }

    #[inline(always)]
    pub(super) const fn needs_the_same_moves(self) -> bool {
        !self.0.is_multiple_of(Self::CRAMPED)
    }

    #[inline(always)]
    pub(super) const fn depends_on_the_line(self) -> bool {
        self.0 & !Self::ESTIMATE.0 != 0
    }

    #[inline(always)]
    pub(super) const fn cramp(&mut self) {
        self.0 |= Self::CRAMPED;
    }

    /// As the ply above sees it.
    #[inline(always)]
    pub(super) const fn raised(self) -> Self {
        let near = self.0 % Self::FAR;
        Self(self.0 - near + near / 2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    /// The score is exact whatever the window, and the line ends there.
    Leaf,
    /// The score is a bound if it lies outside the window, and the line ends there.
    Table,
    /// The same, but the line goes on.
    Search,
}

/// Past the top of any move stack.
pub(super) const NO_MOVE: u16 = u16::MAX;

pub(super) const UNLISTED: u8 = 0;

/// A position on the line being searched.
#[derive(Clone, Debug)]
pub struct Ply<P, M> {
    pub(super) tally: Tally,
    pub(super) position: P,
    /// What last refuted one of its moves, and may refute the next.
    pub(super) killer: Option<M>,
    /// How many moves were listed before that one.
    pub(super) killer_at: u8,
}

impl<P, M> Ply<P, M> {
    #[inline(always)]
    pub(super) const fn new(tally: Tally, position: P) -> Self {
        Self { tally, position, killer: None, killer_at: 0 }
    }
}

/// What is used most comes first, within reach of a short Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Tally {
    /// How many more plies to search.
    pub(super) depth: u8,
    /// Which bounds `best` is, so far. It is `UNLISTED` until the ply has its moves.
    pub(super) bounds: u8,
    /// Whether the move is only being tested against `alpha`.
    pub(super) is_testing: bool,
    /// Whether its side is not that of the ply before.
    pub(super) is_flipped: bool,
    /// Its moves run from `first` to the top of the move stack. `hint` is tried first.
    pub(super) first: u16,
    pub(super) hint: u16,
    /// The move being tried. It is past the top when none is left.
    pub(super) at: u16,
    /// The move that scored `best`. For dice, the weights so far.
    pub(super) chosen: u16,
    /// For dice: the worst roll, the best, and the weighted sum.
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) best: Score,
    pub(super) doubt: Doubt,
    pub(super) place: Place,
}

impl Tally {
    pub(super) const NEW: Self = Self {
        depth: 0,
        bounds: UNLISTED,
        is_testing: false,
        is_flipped: false,
        first: 0,
        hint: 0,
        at: 0,
        chosen: 0,
        alpha: Score::DRAW,
        beta: Score::DRAW,
        best: Score::DRAW,
        doubt: Doubt::NONE,
        place: Place::NONE,
    };

    pub(super) const ROOT: Self = Self { place: Place::UNUSED, ..Self::NEW };

    /// Makes the root ready for another depth.
    #[inline(always)]
    pub(super) const fn reopen(&mut self, depth: u8) {
        (self.depth, self.at, self.is_testing, self.doubt) = (depth, 0, false, Doubt::NONE);
        (self.alpha, self.beta, self.best) = (Score::BOTTOM, Score::TOP, Score::BOTTOM);
    }

    /// The window for the move being tried.
    #[inline(always)]
    pub(super) const fn window(&self) -> (Score, Score) {
        (self.alpha, if self.is_testing { Score(self.alpha.0 + 1) } else { self.beta })
    }

    /// What the move that led here came to, for the side that made it.
    #[inline(always)]
    pub(super) fn reply(&self, source: Source) -> (Score, Doubt, Source) {
        (self.best.negated_if(self.is_flipped), self.doubt.raised(), source)
    }

    /// Takes in the score of the move being tried. If that is the best so far and the search goes on, it returns whether
    /// the score is exact. If not, the move is to be searched again.
    #[inline(always)]
    pub(super) fn weigh(&mut self, score: Score, doubt: Doubt, source: Source) -> Option<bool> {
        let is_better = score > self.alpha;
        if is_better {
            if score >= self.beta {
                // One refutation is proof enough, whatever the other moves rested on.
                (self.best, self.bounds, self.doubt) = (score, AT_LEAST, doubt);
                (self.chosen, self.at) = (self.at, NO_MOVE);
                return None;
            }
            if self.is_testing && source != Source::Leaf {
                self.is_testing = false;
                return Some(false);
            }
            (self.alpha, self.chosen, self.bounds) = (score, self.at, AT_LEAST | AT_MOST);
        }
        (self.best, self.is_testing) = (self.best.max(score), true);
        self.advance(doubt);
        is_better.then_some(true)
    }

    /// Takes in the score after a roll. Returns `None` if the weights are too large.
    #[inline]
    pub(super) fn add_roll(&mut self, score: Score, doubt: Doubt, weight: u16) -> Option<()> {
        self.chosen = self.chosen.checked_add(weight)?;
        self.best.0 += Score::from_estimate(score.0).0 * i32::from(weight);
        if weight > 0 {
            (self.alpha, self.beta) = (self.alpha.min(score), self.beta.max(score));
        }
        self.advance(doubt);
        Some(())
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, doubt: Doubt) {
        self.doubt.0 |= doubt.0;
        let next = if self.at == self.hint { self.first } else { self.at + 1 };
        self.at = next + u16::from(next == self.hint);
    }

    /// Once no roll is left, makes `best` the least that is certain if all win or all lose, and otherwise
    /// the mean, rounded towards zero. Returns `None` if the weights come to nothing.
    #[inline]
    pub(super) fn average(&mut self) -> Option<()> {
        let mean = self.best.0.unsigned_abs().checked_div(self.chosen.into())?;
        self.best = match () {
            () if self.alpha.0 > Score::MAX_ESTIMATE => self.alpha,
            () if self.beta.0 < -Score::MAX_ESTIMATE => self.beta,
            () => Score(mean as i32).negated_if(self.best.0 < 0),
        };
        (self.bounds, self.chosen) = (AT_LEAST | AT_MOST, self.first);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repetition_is_no_doubt_from_the_repeated_position_up() {
        for plies in 1..=29 {
            let below = (1..plies).fold(Doubt::repetition(plies), |doubt, _| doubt.raised());
            assert!(below.needs_the_same_moves() && !below.raised().needs_the_same_moves());
        }
        assert!(Doubt::ESTIMATE.raised().has_estimate());
    }
}
