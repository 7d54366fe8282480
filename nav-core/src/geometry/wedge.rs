//! The angle of a cone of view.

use super::Point;

/// The sine and cosine of half the angle, in 1,024ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Wedge {
    sine: i32,
    cosine: i32,
}

impl Wedge {
    pub(crate) const ZERO: Self = Self { sine: 0, cosine: 0 };

    /// So many degrees wide, to within one. From 360 on it is all round.
    pub(crate) const fn new(degrees: u16) -> Self {
        /// Bhaskara's approximation, for an angle of 0 to 360 half degrees.
        const fn sine(halves: i32) -> i32 {
            let product = halves * (360 - halves);
            4_096 * product / (162_000 - product)
        }
        let halves = if degrees > 360 { 360 } else { degrees as i32 };
        let cosine = if halves <= 180 { sine(180 - halves) } else { -sine(halves - 180) };
        Self { sine: sine(halves), cosine }
    }

    /// Whether an offset lies in it. One of zero does, and so does any if `facing` is zero.
    #[inline]
    pub(crate) fn holds(&self, offset: Point, facing: Point) -> bool {
        let ([x, y], [ahead_x, ahead_y]) = (shortened(offset), shortened(facing));
        let (along, across) = (x * ahead_x + y * ahead_y, (y * ahead_x - x * ahead_y).abs());
        let is_inside = along.wrapping_mul(self.sine) >= across.wrapping_mul(self.cosine);
        // With no width, that test cannot tell ahead from behind.
        is_inside && (along >= 0 || self.cosine <= 0)
    }
}

/// The same direction in nine bits, so that a product of three fits a word.
fn shortened(Point { mut x, mut y }: Point) -> [i32; 2] {
    while (x.unsigned_abs() | y.unsigned_abs()) >> 9 != 0 {
        (x, y) = (x >> 1, y >> 1);
    }
    [x, y]
}
