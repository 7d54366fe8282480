//! The numbers that motion is worked in.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Neg, Sub};

use crate::geometry::hypotenuse;

/// A number with 16 fraction bits, from -32,768 to 32,768. It saturates, and division by zero gives
/// the furthest value of the dividend's sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fixed(i32);

impl Fixed {
    /// So many 65,536ths.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number of 65,536ths.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number.
    #[inline]
    pub const fn from_int(whole: i16) -> Self {
        Self((whole as i32) << 16)
    }

    /// The nearest to a float. In a `const` it costs nothing; at run time it links float code.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        Self((value * 65_536.0 + 0.5_f32.copysign(value)) as i32)
    }

    const fn signed(magnitude: u32, is_negative: bool) -> Self {
        let bits = if magnitude > i32::MAX as u32 { i32::MAX } else { magnitude as i32 };
        Self(if is_negative { -bits } else { bits })
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fixed {
    type Output = Self;

    /// To the nearest. It works in halves of a word, since a Cortex-M0+ has no 64-bit product.
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        let is_negative = (self.0 ^ other.0) < 0;
        let by_fraction = (a >> 16) * (b & 0xFFFF) + (((a & 0xFFFF) * (b & 0xFFFF) + 0x8000) >> 16);
        if b >> 16 == 0 {
            // That is at most `a`, and less than 2³¹.
            return Self(if is_negative { -(by_fraction as i32) } else { by_fraction as i32 });
        }
        let (whole, rest) =
            ((a >> 16) * (b >> 16), by_fraction.saturating_add((a & 0xFFFF) * (b >> 16)));
        Self::signed(
            if whole >> 15 == 0 { rest.saturating_add(whole << 16) } else { u32::MAX },
            is_negative,
        )
    }
}

impl Div for Fixed {
    type Output = Self;

    /// Towards zero, a bit at a time, since 64-bit division takes a kilobyte.
    fn div(self, other: Self) -> Self {
        let (mut rest, mut divisor) = (self.0.unsigned_abs(), other.0.unsigned_abs());
        if rest >> 15 >= divisor {
            return Self::signed(if rest == 0 { 0 } else { u32::MAX }, (self.0 ^ other.0) < 0);
        }
        let mut bit = 1 << 16;
        while divisor <= rest >> 1 {
            (divisor, bit) = (divisor << 1, bit << 1);
        }
        let mut quotient = 0;
        while bit != 0 {
            if rest >= divisor {
                (rest, quotient) = (rest - divisor, quotient | bit);
            }
            (rest, bit) = (rest << 1, bit >> 1);
        }
        Self::signed(quotient, (self.0 ^ other.0) < 0)
    }
}

pub(super) mod sealed {
    pub trait Lengths: Sized {
        /// How many times as long as with `Fixed` the arithmetic takes on a Cortex-M0+.
        const SLOWNESS: u32;

        /// The length of a vector.
        fn hypot(self, other: Self) -> Self;

        /// The other short side of a right triangle with this hypotenuse, which is no shorter.
        fn leg(self, side: Self) -> Self;

        /// A vector with a length of one, unless it has none.
        fn unit(self, other: Self) -> (Self, Self);

        /// Whether a vector of two magnitudes, each at most `most`, is no longer than that.
        fn fits(self, other: Self, most: Self) -> bool;

        /// The same for parts of any sign, more quickly, to a 256th, and for `most` below 128.
        fn roughly_fits(self, other: Self, most: Self) -> bool;
    }
}

/// [`Fixed`] or, with the feature `f32`, that. Either gives the same bits on every target.
pub trait Scalar:
    sealed::Lengths
    + Copy
    + Debug
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// 0.
    const ZERO: Self;
    /// 0.5.
    const HALF: Self;
    /// 1.
    const ONE: Self;

    /// The same number, as near as it can be.
    fn from_fixed(value: Fixed) -> Self;

    /// The other way round.
    fn to_fixed(self) -> Fixed;
}

/// Two magnitudes shifted until the greater has 15 bits, and by how much to the left.
fn normalised(mut a: u32, mut b: u32) -> (u32, u32, i32) {
    let (mut both, mut shift) = (a | b, 0);
    while both >> 18 != 0 {
        (both, shift) = (both >> 4, shift - 4);
    }
    while both >> 15 != 0 {
        (both, shift) = (both >> 1, shift - 1);
    }
    while both >> 14 == 0 && both != 0 {
        (both, shift) = (both << 1, shift + 1);
    }
    (a, b) = (shifted(a, shift), shifted(b, shift));
    (a, b, shift)
}

const fn shifted(value: u32, left: i32) -> u32 {
    if left < 0 { value.wrapping_shr(left.unsigned_abs()) } else { value.wrapping_shl(left as u32) }
}

impl sealed::Lengths for Fixed {
    const SLOWNESS: u32 = 1;

    fn hypot(self, other: Self) -> Self {
        let (a, b, shift) = normalised(self.0.unsigned_abs(), other.0.unsigned_abs());
        Self::signed(shifted(hypotenuse(a.max(b), a.min(b)), -shift), false)
    }

    fn leg(self, side: Self) -> Self {
        let (long, side, shift) = normalised(self.0.unsigned_abs(), side.0.unsigned_abs());
        Self::signed(shifted((long * long).saturating_sub(side * side).isqrt(), -shift), false)
    }

    /// Three rounds of Newton's method for one over the length, which need no division.
    fn unit(self, other: Self) -> (Self, Self) {
        const GUESSES: [u8; 16] =
            [0, 0, 229, 194, 171, 154, 142, 132, 124, 117, 112, 107, 102, 99, 95, 92];
        let (a, b, _) = normalised(self.0.unsigned_abs(), other.0.unsigned_abs());
        let square = a * a + b * b;
        let mut inverse = u32::from(*GUESSES.get((square >> 27) as usize).unwrap_or(&0)) << 8;
        for _ in 0..3 {
            let length = ((square >> 15).wrapping_mul(inverse)
                + ((square & 0x7FFF).wrapping_mul(inverse) >> 15))
                >> 13;
            let error = length.wrapping_mul(inverse).wrapping_neg() as i32 >> 16;
            inverse = inverse.wrapping_add_signed((inverse as i32).wrapping_mul(error) >> 17);
        }
        let part = |own: u32, other: u32| {
            if other == 0 && own != 0 { 1 << 16 } else { own.wrapping_mul(inverse) >> 14 }
        };
        (Self::signed(part(a, b), self.0 < 0), Self::signed(part(b, a), other.0 < 0))
    }

    #[inline]
    fn fits(self, other: Self, most: Self) -> bool {
        let (most, a, shift) = normalised(most.0.unsigned_abs(), self.0.unsigned_abs());
        let (b, most) = (shifted(other.0.unsigned_abs(), shift), most + 3);
        (a * a).wrapping_add(b.wrapping_mul(b)) <= most * most
    }

    fn roughly_fits(self, other: Self, most: Self) -> bool {
        let [a, b, most] =
            [self.0.unsigned_abs() >> 8, other.0.unsigned_abs() >> 8, (most.0 >> 8) as u32];
        (a | b) >> 15 == 0 && a * a + b * b < most.wrapping_mul(most)
    }
}

impl Scalar for Fixed {
    const ZERO: Self = Self(0);
    const HALF: Self = Self(1 << 15);
    const ONE: Self = Self(1 << 16);

    #[inline]
    fn from_fixed(value: Fixed) -> Self {
        value
    }

    #[inline]
    fn to_fixed(self) -> Fixed {
        self
    }
}

#[cfg(feature = "f32")]
impl sealed::Lengths for f32 {
    const SLOWNESS: u32 = 11;

    #[inline]
    fn hypot(self, other: Self) -> Self {
        libm::sqrtf(self * self + other * other)
    }

    #[inline]
    fn leg(self, side: Self) -> Self {
        libm::sqrtf((self - side) * (self + side))
    }

    #[inline]
    fn unit(self, other: Self) -> (Self, Self) {
        let length = sealed::Lengths::hypot(self, other);
        let inverse = if length > 0.0 { 1.0 / length } else { 0.0 };
        (self * inverse, other * inverse)
    }

    #[inline]
    fn fits(self, other: Self, most: Self) -> bool {
        self * self + other * other <= most * most * 1.000_001
    }

    #[inline]
    fn roughly_fits(self, other: Self, most: Self) -> bool {
        self.abs() < most && other.abs() < most && self * self + other * other < most * most
    }
}

#[cfg(feature = "f32")]
impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const HALF: Self = 0.5;
    const ONE: Self = 1.0;

    #[inline]
    fn from_fixed(value: Fixed) -> Self {
        value.0 as Self * (1.0 / 65_536.0)
    }

    #[inline]
    fn to_fixed(self) -> Fixed {
        Fixed((self * 65_536.0) as i32)
    }
}

pub(super) fn least<S: Scalar>(a: S, b: S) -> S {
    if b < a { b } else { a }
}

pub(super) fn greatest<S: Scalar>(a: S, b: S) -> S {
    if b > a { b } else { a }
}

pub(super) fn magnitude<S: Scalar>(value: S) -> S {
    if value < S::ZERO { -value } else { value }
}

/// Steps `seed` on, and draws a number from -1 to 1.
pub(super) fn draw<S: Scalar>(seed: &mut u32) -> S {
    S::from_fixed(Fixed(4 * i32::from(budget_core::random::draw(0x8001, seed)) - (1 << 16)))
}

/// What work costs that takes so many credits with [`Fixed`].
pub(crate) const fn credits_with<S: Scalar>(credits: u32) -> u32 {
    credits * S::SLOWNESS
}
