//! A cell and a heading in one register, so that a step is one addition.

use crate::geometry::{Cell, Cost, Direction};
use crate::route::Leg;

/// `y << 16 | x << 3 | heading`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u32);

/// What a step in each direction adds to a place, and what it costs.
const STEPS: &[(u32, u32); 8] = &{
    let mut steps = [(0, 0); 8];
    let mut rest = steps.as_mut_slice();
    while let [earlier @ .., step] = rest {
        let direction = Direction::from_bits(earlier.len() as u32);
        *step = (offset_of(direction), direction.cost().0);
        rest = earlier;
    }
    steps
};

/// The same additions, twice over, so that those after any heading lie in a row.
const OFFSETS: &[u32; 15] = &{
    let mut offsets = [0; 15];
    let mut rest = offsets.as_mut_slice();
    while let [earlier @ .., offset] = rest {
        *offset = offset_of(Direction::from_bits(earlier.len() as u32));
        rest = earlier;
    }
    offsets
};

const fn offset_of(direction: Direction) -> u32 {
    let (dx, dy) = direction.offset();
    (((dy as i32) << 16) + ((dx as i32) << 3)) as u32
}

#[inline(always)]
fn step(heading: u32) -> (u32, u32) {
    *STEPS.get((heading & 7) as usize).unwrap_or(&(0, 0))
}

impl Place {
    pub(super) const ZERO: Self = Self(0);

    /// The cell, with heading 0.
    #[inline(always)]
    pub(super) const fn new(cell: Cell) -> Self {
        Self((cell.y as u32) << 16 | (cell.x as u32) << 3)
    }

    #[inline(always)]
    pub(super) const fn cell(self) -> Cell {
        Cell::new(self.0 as u16 >> 3, (self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub(super) const fn heading(self) -> u32 {
        self.0 & 7
    }

    /// Where the cell's byte lies, in rows of `width`.
    #[inline(always)]
    pub(super) const fn index(self, width: usize) -> usize {
        let Cell { x, y } = self.cell();
        (y as usize).wrapping_mul(width).wrapping_add(x as usize)
    }

    #[inline(always)]
    pub(super) const fn facing(self, direction: Direction) -> Self {
        Self(self.0 & !7 | direction as u32)
    }

    /// What a step with that heading adds to a place.
    #[inline(always)]
    pub(super) fn offset(heading: u32) -> u32 {
        step(heading).0
    }

    #[inline(always)]
    pub(super) const fn moved(self, offset: u32) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    /// Turned clockwise.
    #[inline(always)]
    pub(super) const fn turned(self, eighths: u32) -> Self {
        Self(self.0 & !7 | self.0.wrapping_add(eighths) & 7)
    }

    /// The place one step ahead, and the step's cost.
    #[inline(always)]
    pub(super) fn ahead(self) -> (Self, u32) {
        let (offset, cost) = step(self.0);
        (Self(self.0.wrapping_add(offset)), cost)
    }

    /// The same on squares or on hexagons.
    #[inline(always)]
    pub(super) fn ahead_on<const HEX: bool>(self) -> (Self, u32) {
        let (next, cost) = self.ahead();
        (next, if HEX { Cost::STRAIGHT.0 } else { cost })
    }

    /// Gives the place one step away after each turn, in eighths clockwise. It keeps this heading.
    #[inline(always)]
    pub(super) fn around(self) -> impl Fn(u32) -> Self {
        let offsets =
            OFFSETS.get(self.heading() as usize..).and_then(<[_]>::first_chunk).unwrap_or(&[0; 8]);
        move |turn| self.moved(*offsets.get(turn as usize % 8).unwrap_or(&0))
    }

    #[inline(always)]
    pub(super) const fn is_diagonal(self) -> bool {
        Direction::from_bits(self.0).is_diagonal()
    }

    /// The place from which a step with that heading led here.
    #[inline(always)]
    pub(super) fn back(self, heading: u32) -> Self {
        Self(self.0.wrapping_sub(step(heading).0))
    }

    /// The place at the end of a leg.
    #[inline(always)]
    pub(super) fn along(self, leg: Leg) -> Self {
        Self(self.0.wrapping_add(step(leg.direction as u32).0.wrapping_mul(leg.steps.into())))
    }
}
