//! Lengths and sides in the plane, with no division and few 64-bit products.
//!
//! Each is exact, or as stated, for points within [`Point::MAX`] of the origin. Past that the
//! arithmetic wraps, and never panics.

use core::ops::{Add, Sub};

use super::Point;

/// Moves a point by an offset.
impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x.wrapping_add(other.x), y: self.y.wrapping_add(other.y) }
    }
}

/// The offset from the second point to the first, such as a walker's facing.
///
/// ```
/// use nav_core::Point;
///
/// let (before, now) = (Point::from_units(2, 5), Point::from_units(3, 1));
/// assert_eq!(now - before, Point::from_units(1, -4));
/// assert_eq!(now + (now - before), Point::from_units(4, -3));
/// ```
impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x.wrapping_sub(other.x), y: self.y.wrapping_sub(other.y) }
    }
}

impl Point {
    /// The furthest from the origin, along either axis, that a mesh may reach: 32,768 units.
    pub const MAX: i32 = 1 << 23;

    /// The distance to another point in 256ths of a unit, rounded down. Beyond 128 units it may be
    /// short by one part in 8,000.
    #[inline(never)]
    pub fn distance(self, other: Self) -> u32 {
        let (mut dx, mut dy, mut shift) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y), 0);
        while (dx | dy) >> 15 != 0 {
            (dx, dy, shift) = (dx >> 1, dy >> 1, shift + 1);
        }
        let root = hypotenuse(dx.max(dy), dx.min(dy));
        if (root << shift) >> shift == root { root << shift } else { u32::MAX }
    }

    #[inline]
    pub(crate) const fn midpoint(self, other: Self) -> Self {
        Self { x: self.x.wrapping_add(other.x) >> 1, y: self.y.wrapping_add(other.y) >> 1 }
    }

    /// The point `part / whole` of the way to another, to the nearest 256th, and never past either.
    #[inline(never)]
    pub(crate) fn towards(self, other: Self, part: i64, whole: i64) -> Self {
        const BITS: u32 = 28;
        if part <= 0 || part >= whole {
            return if part <= 0 { self } else { other };
        }
        let (mut rest, mut share) = (part as u64, 0_i32);
        for _ in 0..BITS {
            (rest, share) = (rest << 1, share << 1);
            if rest >= whole as u64 {
                (rest, share) = (rest - whole as u64, share | 1);
            }
        }
        let scaled = |span: i32| ((wide(span, share) + (1 << (BITS - 1))) >> BITS) as i32;
        let span = other - self;
        Self { x: self.x.wrapping_add(scaled(span.x)), y: self.y.wrapping_add(scaled(span.y)) }
    }

    /// The nearest point of a segment.
    pub(crate) fn nearest_on(self, from: Self, to: Self) -> Self {
        let dot = |a: Self, b: Self| wide(a.x, b.x).wrapping_add(wide(a.y, b.y));
        let along = to - from;
        from.towards(to, dot(self - from, along), dot(along, along))
    }
}

#[inline(always)]
fn wide(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

/// The square of the distance between the units that two points are in: a cheap way to tell which is nearer.
#[inline(never)]
pub(crate) fn gap(from: Point, to: Point) -> u32 {
    let square = |a: i32, b: i32| (a >> 8).abs_diff(b >> 8).min(1 << 15).pow(2);
    square(from.x, to.x) + square(from.y, to.y)
}

/// Rounded down, for sides below 2¹⁵. It halves the gap above a close guess, since `isqrt` divides.
#[inline(always)]
pub(crate) fn hypotenuse(long: u32, short: u32) -> u32 {
    let square = long * long + short * short;
    // The guess is never too long, and is short by less than a fourteenth of the longer side.
    let (mut root, mut gap) = (long.max((28 * long + 15 * short) >> 5), ((5 * long) >> 6) + 2);
    while gap > 1 {
        let trial = root + gap / 2;
        gap -= gap / 2;
        if trial * trial <= square {
            root = trial;
        }
    }
    root
}

/// Twice the area of a triangle: positive if `point` is to the left of the line from `from` to
/// `to`. *Left* is the side to which `y` lies from `x`, whichever way the screen shows it.
#[inline(never)]
pub(crate) fn area(from: Point, to: Point, point: Point) -> i64 {
    let (a, b) = (to - from, point - from);
    wide(a.x, b.y).wrapping_sub(wide(a.y, b.x))
}

/// A number with the sign of [`area`].
#[inline(never)]
pub(crate) fn side(from: &Point, to: &Point, point: &Point) -> i32 {
    let (a, b) = (*to - *from, *point - *from);
    let biased = |span: i32| span.wrapping_add(1 << 15) as u32;
    let cross = |a: Point, b: Point| a.x.wrapping_mul(b.y).wrapping_sub(a.y.wrapping_mul(b.x));
    if (biased(a.x) | biased(a.y) | biased(b.x) | biased(b.y)) >> 16 == 0 {
        return cross(a, b);
    }
    // Long multiplication with digits of twelve bits: a third of what 64-bit products take.
    let high = |it: Point| Point { x: it.x >> 12, y: it.y >> 12 };
    let low = |it: Point| Point { x: it.x & 0xFFF, y: it.y & 0xFFF };
    let middle = cross(high(a), low(b)).wrapping_add(cross(low(a), high(b)));
    let carry = middle.wrapping_add(cross(low(a), low(b)) >> 12) >> 12;
    match cross(high(a), high(b)).wrapping_add(carry) {
        0 => cross(a, b),
        top => top,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn at(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    #[test]
    fn a_hypotenuse_is_rounded_down() {
        for long in (0..600).chain((600..32_768).step_by(97)).chain([32_767]) {
            for short in 0..=long {
                assert_eq!(hypotenuse(long, short), (long * long + short * short).isqrt());
            }
        }
    }

    #[test]
    fn a_distance_is_close_to_the_true_one_at_every_scale() {
        for scale in (0..23).map(|bits| (1 << bits) + bits) {
            let distance = at(-scale, scale).distance(at(2 * scale, -3 * scale));
            let exact = 5 * scale as u32;
            assert!((exact - exact / 8_000..=exact).contains(&distance), "{distance} for {exact}");
        }
        assert_eq!(at(i32::MIN, i32::MIN).distance(at(i32::MAX, i32::MAX)), u32::MAX);
    }

    #[test]
    fn both_ways_of_finding_a_side_agree_where_they_meet() {
        let spans = [0, 1, 4_095, 32_767, 32_768, 32_769, 2 * Point::MAX - 1, 2 * Point::MAX];
        let spans = spans.iter().flat_map(|&span| [span, -span]);
        let points = || spans.clone().flat_map(|x| spans.clone().map(move |y| at(x, y)));
        for (a, b) in points().flat_map(|a| points().map(move |b| (a, b))) {
            let exact = i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x);
            assert_eq!(i64::from(side(&at(0, 0), &a, &b).signum()), exact.signum());
        }
    }

    #[test]
    fn the_nearest_point_of_a_segment_is_its_foot_or_an_end() {
        let nearest = |x, y| at(x, y).nearest_on(at(0, 0), at(900, 300));
        assert_eq!(nearest(200, 400), at(300, 100));
        assert_eq!((nearest(-5, -5), nearest(2_000, 0)), (at(0, 0), at(900, 300)));
    }
}
