//! The arithmetic of a leg: a direction and a length, in which rounding never adds up.

use budget_core::Budget;

use crate::geometry::{Direction, Point, hypotenuse};
use crate::pathfind::Ground;

/// What the root and the divisions for an oblique line cost on a Cortex-M0+, rounded up.
const OBLIQUE_CREDITS: u32 = 500;

/// The bits of a heading's fraction.
const BITS: u32 = 14;

/// Each part of a diagonal heading.
const DIAGONAL: i16 = 11_585;

/// The same between hexagons, where a diagonal step is as long as any other. It is a 256th too much, so that an agent
/// never stands on the corner itself, which belongs to a third cell.
const HEX_DIAGONAL: i16 = (1 << BITS) + (1 << (BITS - 8));

/// The most that a leg spans along an axis, in 256ths. A heading is then exact enough to the last 256th.
const MAX_SPAN: u32 = 1 << 13;

/// A direction, of length 2¹⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Heading(i16, i16);

impl Heading {
    pub(super) const NONE: Self = Self(0, 0);

    /// That of an offset within `MAX_SPAN`, and its length.
    #[inline(never)]
    pub(super) fn of(offset: Point, budget: &mut Budget) -> (Self, u16) {
        let (x, y) = (offset.x.unsigned_abs().min(MAX_SPAN), offset.y.unsigned_abs().min(MAX_SPAN));
        // Steps from centre to centre need no root and no division.
        let (length, x, y) = if x == 0 || y == 0 {
            (x | y, 1 << BITS, 1 << BITS)
        } else if x == y {
            ((x * 23_170 + (1 << (BITS - 1))) >> BITS, DIAGONAL as u32, DIAGONAL as u32)
        } else {
            budget.charge(OBLIQUE_CREDITS);
            // A short length is too coarse to divide by.
            let shift = if x | y < 128 { 6 } else { 0 };
            let (x, y) = (x << shift, y << shift);
            let length = hypotenuse(x.max(y), x.min(y));
            let inverse = (1_u32 << (2 * BITS + 1)).checked_div(length).unwrap_or(0);
            let part = |span: u32| (span.wrapping_mul(inverse) + (1 << BITS)) >> (BITS + 1);
            ((length + (1 << shift >> 1)) >> shift, part(x), part(y))
        };
        let signed = |share: u32, span: i32| (share as i32 * span.signum()) as i16;
        (Self(signed(x, offset.x), signed(y, offset.y)), length as u16)
    }

    /// The same for a leg on any ground.
    #[inline(always)]
    pub(super) fn on(ground: &impl Ground, offset: Point, budget: &mut Budget) -> (Self, u16) {
        let span = offset.x.unsigned_abs();
        if ground.hexagons().is_some()
            && span == offset.y.unsigned_abs()
            && (1..=256).contains(&span)
        {
            return (Self::of_step(ground, Direction::towards(offset.x, offset.y)).0, span as u16);
        }
        Self::of(offset, budget)
    }

    /// That of a step to the next cell, and its length.
    #[inline(always)]
    pub(crate) fn of_step(ground: &impl Ground, way: Direction) -> (Self, u16) {
        let ((x, y), (unit, length)) = (
            way.offset(),
            match ground.hexagons() {
                _ if !way.is_diagonal() => (1 << BITS, 256),
                Some(_) => (HEX_DIAGONAL, 256),
                None => (DIAGONAL, 362),
            },
        );
        (Self(x * unit, y * unit), length)
    }

    /// The parts of `times`, for a caller that may need only the first.
    #[inline(always)]
    pub(super) const fn x_times(self, length: u16) -> i32 {
        share(self.0, length)
    }

    #[inline(always)]
    pub(super) const fn y_times(self, length: u16) -> i32 {
        share(self.1, length)
    }

    /// So many 256ths that way.
    #[inline(always)]
    pub(crate) const fn times(self, length: u16) -> Point {
        Point { x: share(self.0, length), y: share(self.1, length) }
    }

    /// The length of an offset's part along it.
    pub(super) const fn along(self, offset: Point) -> i32 {
        (self.0 as i32).wrapping_mul(offset.x).wrapping_add((self.1 as i32).wrapping_mul(offset.y))
            >> BITS
    }

    pub(crate) const fn unit(self) -> Point {
        self.times(Point::UNIT as u16)
    }
}

/// Whether two points are in different units.
#[inline(always)]
pub(super) const fn are_apart(a: Point, b: Point) -> bool {
    ((a.x ^ b.x) | (a.y ^ b.y)) >> 8 != 0
}

/// A point on the way to another, that is within `MAX_SPAN`.
#[inline(never)]
pub(super) fn within_reach(from: Point, to: Point) -> Point {
    let mut offset = to - from;
    while offset.x.unsigned_abs().max(offset.y.unsigned_abs()) > MAX_SPAN {
        offset = Point { x: offset.x >> 1, y: offset.y >> 1 };
    }
    from + offset
}

/// To the nearest. Rounding by two shifts needs no register for a constant.
#[inline(always)]
const fn share(part: i16, length: u16) -> i32 {
    (((part as i32 * length as i32) >> (BITS - 1)) + 1) >> 1
}
