//! A cell's value and its eight neighbours', for one bounds check.

use core::cell::Cell as Shared;

use super::store::{Value, WALL};
use crate::geometry::{Cost, Direction};
use crate::space::Corners;

pub(in crate::search) struct Around<'a, T>([&'a [Shared<T>; 3]; 3]);

impl<'a, T: Value> Around<'a, T> {
    /// `corner` is the index of the north-west one.
    #[inline(always)]
    pub(in crate::search) fn new(
        values: &'a [Shared<T>],
        stride: u16,
        corner: usize,
    ) -> Option<Self> {
        block(values, stride, corner).map(Self)
    }

    #[inline(always)]
    pub(in crate::search) fn centre(&self) -> u32 {
        self.0[1][1].get().get()
    }

    /// Gives a value to each of the four nearest whose own is greater. `bettered` hears the way there, the old value and the new.
    #[inline(always)]
    pub(in crate::search) fn offer_straight(
        &self,
        value: u32,
        bettered: &mut impl FnMut(Direction, u32, u32),
    ) {
        let [[_, north, _], [west, _, east], [_, south, _]] = self.0;
        offer((west, Direction::West), value, || true, bettered);
        offer((east, Direction::East), value, || true, bettered);
        offer((north, Direction::North), value, || true, bettered);
        offer((south, Direction::South), value, || true, bettered);
    }

    /// The same for the corners that a step can reach.
    #[inline(always)]
    pub(in crate::search) fn offer_diagonal(
        &self,
        value: u32,
        corners: Corners,
        bettered: &mut impl FnMut(Direction, u32, u32),
    ) {
        let [[north_west, north, north_east], [west, _, east], [south_west, south, south_east]] =
            self.0;
        offer(
            (north_west, Direction::NorthWest),
            value,
            || passes([north, west], corners),
            bettered,
        );
        offer(
            (north_east, Direction::NorthEast),
            value,
            || passes([north, east], corners),
            bettered,
        );
        offer(
            (south_west, Direction::SouthWest),
            value,
            || passes([south, west], corners),
            bettered,
        );
        offer(
            (south_east, Direction::SouthEast),
            value,
            || passes([south, east], corners),
            bettered,
        );
    }

    /// The same for the two corners that are in a hexagon's ring.
    #[inline(always)]
    pub(super) fn offer_corners(
        &self,
        value: u32,
        ring: u8,
        bettered: &mut impl FnMut(Direction, u32, u32),
    ) {
        let [[north_west, _, north_east], _, [south_west, _, south_east]] = self.0;
        let mut try_corner = |cell, way: Direction| {
            if ring >> way as u8 & 1 == 1 {
                offer((cell, way), value, || true, bettered);
            }
        };
        try_corner(north_west, Direction::NorthWest);
        try_corner(north_east, Direction::NorthEast);
        try_corner(south_west, Direction::SouthWest);
        try_corner(south_east, Direction::SouthEast);
    }
}

/// Three rows of three values, from the north-west one.
#[inline(always)]
pub(super) fn block<T>(values: &[T], stride: u16, corner: usize) -> Option<[&[T; 3]; 3]> {
    let stride = usize::from(stride);
    let all = values.get(corner..corner.checked_add(stride.checked_mul(2)?.checked_add(3)?)?)?;
    Some([
        all.first_chunk()?,
        all.get(stride..)?.first_chunk()?,
        all.get(2 * stride..)?.first_chunk()?,
    ])
}

/// The values after a straight step of some weight and after a diagonal one. Any above `most` is that.
#[inline(always)]
pub(in crate::search) fn after_steps(here: u32, weight: u32, most: u32) -> (u32, u32) {
    #[cold]
    #[inline(never)]
    fn capped(straight: u32, most: u32) -> u32 {
        straight.min(most)
    }
    let after = |length: Cost| here.wrapping_add(length.0.wrapping_mul(weight));
    let (straight, diagonal) = (after(Cost::STRAIGHT), after(Cost::DIAGONAL));
    if diagonal > most { (capped(straight, most), most) } else { (straight, diagonal) }
}

#[inline(always)]
fn offer<T: Value>(
    (other, way): (&Shared<T>, Direction),
    value: u32,
    is_allowed: impl Fn() -> bool,
    bettered: &mut impl FnMut(Direction, u32, u32),
) {
    let held = other.get().get();
    if held > value && is_allowed() {
        other.set(T::new(value));
        bettered(way, held, value);
    }
}

/// Whether a diagonal step may pass these two cells.
#[inline(always)]
fn passes<T: Value>([first, second]: [&Shared<T>; 2], corners: Corners) -> bool {
    let (first, second) = (first.get().get(), second.get().get());
    first != WALL && second != WALL
        || corners != Corners::Never && (first | second != WALL || corners == Corners::Always)
}
