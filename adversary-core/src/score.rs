//! Estimates and proven results on one scale, which fits 16 bits.

use core::fmt;
use core::ops::Neg;

use crate::game::{Outcome, Side};

/// How good a position is for one side.
///
/// From the best down: a sooner win, a later win, a win by more points, a win by fewer, and then every
/// estimate. Losses mirror those, so negation cannot overflow.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Score(pub(crate) i32);

impl Score {
    /// The largest evaluation that is told apart from others.
    pub const MAX_ESTIMATE: i32 = 20_000;

    /// The largest [margin](Outcome::WinBy) that is told apart from others.
    pub const MAX_MARGIN: u16 = 10_000;

    const BY_MOST: i32 = Self::MAX_ESTIMATE + Self::MAX_MARGIN as i32;

    /// A win with no more moves.
    const WIN: i32 = 32_000;

    pub(crate) const DRAW: Self = Self(0);

    /// Above every score, and below.
    pub(crate) const TOP: Self = Self(Self::WIN + 1);
    pub(crate) const BOTTOM: Self = Self(-Self::TOP.0);

    #[inline(always)]
    pub(crate) fn from_estimate(estimate: i32) -> Self {
        Self(estimate.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    #[inline(always)]
    pub(crate) const fn win_in(plies: u32) -> Self {
        Self(Self::WIN - plies as i32)
    }

    /// What an outcome, so many plies away, is worth to `side`.
    #[inline(always)]
    pub(crate) fn from_outcome(outcome: Outcome, side: Side, plies: u32) -> Self {
        match outcome {
            Outcome::Draw | Outcome::WinBy(_, 0) => Self::DRAW,
            Outcome::Win(winner) => Self::win_in(plies).negated_if(winner != side),
            Outcome::WinBy(winner, margin) => {
                let margin = i32::from(margin.min(Self::MAX_MARGIN));
                Self(Self::MAX_ESTIMATE + margin).negated_if(winner != side)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn negated_if(self, condition: bool) -> Self {
        if condition { -self } else { self }
    }

    /// The same result as seen from so many plies earlier, or later if that is negative.
    #[inline(always)]
    pub(crate) const fn delayed(self, plies: i32) -> Self {
        if self.0.abs() <= Self::BY_MOST {
            return self;
        }
        core::hint::cold_path();
        Self(if self.0 > 0 { self.0 - plies } else { self.0 + plies })
    }

    /// The evaluation that best play leads to, unless a win or a loss is forced. A draw is zero.
    #[inline]
    pub const fn estimate(self) -> Option<i32> {
        if self.0.abs() <= Self::MAX_ESTIMATE { Some(self.0) } else { None }
    }

    /// If a [finish on points](Outcome::WinBy) is forced, by how many: negative for a loss.
    pub const fn margin(self) -> Option<i32> {
        match self.0.abs() {
            size if size <= Self::MAX_ESTIMATE || size > Self::BY_MOST => None,
            _ => Some(self.0 - self.0.signum() * Self::MAX_ESTIMATE),
        }
    }

    /// If a [win](Outcome::Win) is forced, how many plies it takes. One on points has a
    /// [`margin`](Self::margin) instead.
    pub const fn plies_to_win(self) -> Option<u32> {
        if self.0 > Self::BY_MOST { Some(Self::WIN.abs_diff(self.0)) } else { None }
    }

    /// If a loss is forced, how many plies it takes.
    pub const fn plies_to_loss(self) -> Option<u32> {
        Self(-self.0).plies_to_win()
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same position as the other side sees it.
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As `+12`, `win in 5`, or `loss by 18`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (result, size) = if self.0 < 0 { ("loss", -*self) } else { ("win", *self) };
        match (size.plies_to_win(), size.margin()) {
            (Some(plies), _) => write!(f, "{result} in {plies}"),
            (_, Some(points)) => write!(f, "{result} by {points}"),
            _ => write!(f, "{:+}", self.0),
        }
    }
}
