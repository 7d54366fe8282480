//! Positions and velocities.

use core::ops::{Add, Mul, Neg, Sub};

use super::scalar::{Fixed, Scalar, magnitude};
use crate::geometry::{Cell, Point};

/// A position in units, or a velocity in units a frame. It takes 8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vector<S = Fixed> {
    /// Eastward.
    pub x: S,
    /// Southward.
    pub y: S,
}

impl<S: Scalar> Vector<S> {
    /// No length and no direction.
    pub const ZERO: Self = Self::new(S::ZERO, S::ZERO);

    /// A vector with these parts.
    pub const fn new(x: S, y: S) -> Self {
        Self { x, y }
    }

    /// The point at this position, rounded down.
    pub fn point(self) -> Point {
        Point { x: self.x.to_fixed().to_bits() >> 8, y: self.y.to_fixed().to_bits() >> 8 }
    }

    /// The cell that this position is in.
    pub fn cell(self) -> Cell {
        self.point().cell()
    }

    /// Its length, good to one part in 8,000.
    pub fn length(self) -> S {
        self.x.hypot(self.y)
    }

    /// The same direction with another length. Zero stays zero.
    #[must_use]
    pub fn with_length(self, length: S) -> Self {
        let (x, y) = self.x.unit(self.y);
        if length == S::ONE { Self { x, y } } else { Self { x: length * x, y: length * y } }
    }

    /// The same, but no longer than `most`.
    #[must_use]
    pub fn limited(self, most: S) -> Self {
        if self.is_within(most) { self } else { self.with_length(most) }
    }

    /// Whether it is no longer than `most`. It is as exact as [`length`](Self::length), and quicker.
    pub fn is_within(self, most: S) -> bool {
        let (x, y) = (magnitude(self.x), magnitude(self.y));
        x <= most && y <= most && x.fits(y, most)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> S {
        self.x * other.x + self.y * other.y
    }

    /// A quarter turn to the right, as the screen shows it: east becomes south.
    #[must_use]
    pub fn turned_right(self) -> Self {
        Self { x: -self.y, y: self.x }
    }
}

impl<S: Scalar> From<Point> for Vector<S> {
    fn from(Point { x, y }: Point) -> Self {
        let part =
            |at: i32| S::from_fixed(Fixed::from_bits(at.clamp(-Point::MAX, Point::MAX - 1) << 8));
        Self { x: part(x), y: part(y) }
    }
}

impl<S: Scalar> Add for Vector<S> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Scalar> Sub for Vector<S> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Scalar> Neg for Vector<S> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<S: Scalar> Mul<S> for Vector<S> {
    type Output = Self;

    fn mul(self, factor: S) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
