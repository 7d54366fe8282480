//! What a way costs, in twelfths of a step.

use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// What it takes to walk somewhere, in twelfths of a straight step on plain ground. Its arithmetic stops at zero and at
/// [`MAX`](Self::MAX).
///
/// ```
/// use nav_core::Cost;
///
/// let way = Cost::from_steps(2) + Cost::DIAGONAL * 2;
/// assert_eq!((way, way.steps(), Cost::STRAIGHT - way), (Cost(58), 4, Cost(0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cost(pub u32);

impl Cost {
    /// One step along a row or a column, or to any neighbour of a hexagon.
    pub const STRAIGHT: Self = Self(12);
    /// One diagonal step. 17/12 is within 0.2% of √2, and small enough for a bucket queue.
    pub const DIAGONAL: Self = Self(17);
    /// The most that a route can cost. Past it, a search reports an overflow.
    pub const MAX: Self = Self((1 << 30) - 1);

    /// That of so many straight steps on plain ground.
    #[inline]
    pub const fn from_steps(steps: u32) -> Self {
        if steps <= Self::MAX.steps() { Self(steps * Self::STRAIGHT.0) } else { Self::MAX }
    }

    /// How many such steps it would pay for.
    #[inline]
    pub const fn steps(self) -> u32 {
        self.0 / Self::STRAIGHT.0
    }
}

impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0)).min(Self::MAX)
    }
}

impl Sub for Cost {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Cost {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times)).min(Self::MAX)
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cost {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self(0), Self::add)
    }
}
