//! What a behaviour asks for, and the two ways to combine several.

use super::scalar::{Fixed, Scalar, greatest, least};
use super::vector::Vector;

/// A velocity that a behaviour would like, and how strongly.
///
/// ```
/// use nav_core::motion::{Fixed, Vector, Wish};
///
/// let east = Wish::new(Vector::new(Fixed::from_int(2), Fixed::from_int(0)));
/// assert_eq!(Wish::NONE.or_else(|| east), east);
/// assert_eq!(Wish::blend([east, Wish::STOP]).velocity.x, Fixed::from_int(1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct Wish<S = Fixed> {
    /// In units a frame.
    pub velocity: Vector<S>,
    /// From 0, for no opinion, to 1.
    pub strength: S,
}

impl<S: Scalar> Wish<S> {
    /// No opinion.
    pub const NONE: Self = Self { velocity: Vector::ZERO, strength: S::ZERO };

    /// To stand still.
    pub const STOP: Self = Self::new(Vector::ZERO);

    /// A velocity at full strength.
    pub const fn new(velocity: Vector<S>) -> Self {
        Self { velocity, strength: S::ONE }
    }

    /// The same with its strength multiplied, by a weight or by a [`ramp`].
    pub fn weighted(self, weight: S) -> Self {
        Self { strength: self.strength * weight, ..self }
    }

    /// By priority: this wish has its strength's share of the say, and the next only what that leaves.
    /// At full strength, the next is not even worked out.
    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if self.strength >= S::ONE {
            return self;
        }
        Self::blend([self, next().weighted(S::ONE - self.strength)])
    }

    /// Fuzzy blending: the mean of the velocities, each weighted by its strength.
    pub fn blend(wishes: impl IntoIterator<Item = Self>) -> Self {
        wishes.into_iter().fold(Self::NONE, Self::plus).mean()
    }

    fn plus(self, other: Self) -> Self {
        let velocity = self.velocity + other.velocity * other.strength;
        Self { velocity, strength: self.strength + other.strength }
    }

    fn mean(self) -> Self {
        if self.strength <= S::ZERO {
            return Self::NONE;
        } else if self.strength == S::ONE {
            return self;
        }
        let velocity =
            Vector::new(self.velocity.x / self.strength, self.velocity.y / self.strength);
        Self { velocity, strength: least(self.strength, S::ONE) }
    }
}

/// How true a fuzzy statement such as "near" is: 0 up to `from`, 1 from `to` on, and a straight line
/// between. `to` may be the lesser.
pub fn ramp<S: Scalar>(value: S, from: S, to: S) -> S {
    least(S::ONE, greatest(S::ZERO, (value - from) / (to - from)))
}
