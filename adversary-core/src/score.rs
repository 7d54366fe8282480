//! Estimates and proven results on one scale.

use core::ops::Neg;

use crate::game::{Outcome, Side};

/// How good a position is for one side.
///
/// Every win is above every estimate, a sooner win above a later one, and a later loss above a
/// sooner one. The scale is symmetric, so negation cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Score(i32);

impl Score {
    /// The largest evaluation that is told apart from others.
    pub const MAX_ESTIMATE: i32 = 20_000;

    /// A win with no more moves.
    const WIN: i32 = 30_000;

    pub(crate) const DRAW: Self = Self(0);

    /// Below every score.
    pub(crate) const WORST: Self = Self(-Self::WIN - 1);

    #[inline]
    pub(crate) fn from_estimate(estimate: i32) -> Self {
        Self(estimate.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// What an outcome, so many plies away, is worth to `side`.
    #[inline]
    pub(crate) fn from_outcome(outcome: Outcome, side: Side, plies: u32) -> Self {
        match outcome {
            Outcome::Draw => Self::DRAW,
            Outcome::Win(winner) if winner == side => Self(Self::WIN - plies as i32),
            Outcome::Win(_) => Self(plies as i32 - Self::WIN),
        }
    }

    /// The evaluation that best play leads to, unless a win or a loss is forced. A draw is zero.
    pub const fn estimate(self) -> Option<i32> {
        if self.0.abs() <= Self::MAX_ESTIMATE { Some(self.0) } else { None }
    }

    /// If a win is forced, how many moves it takes, counting both sides'.
    pub const fn plies_to_win(self) -> Option<u32> {
        if self.0 > Self::MAX_ESTIMATE { Some(Self::WIN.abs_diff(self.0)) } else { None }
    }

    /// If a loss is forced, how many moves it takes, counting both sides'.
    pub const fn plies_to_loss(self) -> Option<u32> {
        Self(-self.0).plies_to_win()
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same position as the other side sees it.
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
