//! The route that an agent keeps, so that the search's memory is free for the next agent.
//!
//! A byte holds a straight run of up to 31 steps, so a path across a room takes two or three.

use crate::geometry::{Cell, Direction};

/// A straight run of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leg {
    /// Which way it goes.
    pub direction: Direction,
    /// How many cells.
    pub steps: u16,
}

impl Leg {
    /// The most steps that one byte holds.
    pub(crate) const MAX_PACKED_STEPS: u16 = 31;

    #[inline]
    pub(crate) const fn pack(self) -> u8 {
        (self.steps as u8) << 3 | self.direction as u8
    }

    #[inline]
    pub(crate) const fn unpack(byte: u8) -> Self {
        Self { direction: Direction::from_bits(byte as u32), steps: (byte >> 3) as u16 }
    }
}

/// Up to `LEGS` straight runs across a grid, in `LEGS` + 10 bytes or so.
///
/// It is an iterator over the cells still to be stepped on. Of a route with too many turns it
/// keeps the beginning, and [says so](Self::is_cut_off): walk that far, then search again.
///
/// ```
/// use nav_core::{Cell, Direction::*, Leg, Path};
///
/// let legs = [Leg { direction: East, steps: 2 }, Leg { direction: South, steps: 1 }];
/// let mut path = Path::<8>::from_legs(Cell::new(0, 0), legs);
/// assert_eq!(path.direction(), Some(East));
/// assert_eq!(path.next(), Some(Cell::new(1, 0)));
/// assert!(path.eq([Cell::new(2, 0), Cell::new(2, 1)]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Path<const LEGS: usize> {
    /// Packed legs, then zeros. The current leg counts down as it is walked.
    legs: [u8; LEGS],
    current: usize,
    position: Cell,
    is_cut_off: bool,
}

impl<const LEGS: usize> Path<LEGS> {
    /// A path with no steps.
    pub const fn new() -> Self {
        Self { legs: [0; LEGS], current: 0, position: Cell::new(0, 0), is_cut_off: false }
    }

    /// As much of a route from `start` as fits.
    #[inline]
    pub fn from_legs(start: Cell, legs: impl IntoIterator<Item = Leg>) -> Self {
        let mut packed = [0; LEGS];
        let is_cut_off = !pack_all(&mut packed, legs.into_iter());
        Self { legs: packed, current: 0, position: start, is_cut_off }
    }

    /// The cell last stepped on: at first, the start.
    pub const fn position(&self) -> Cell {
        self.position
    }

    /// Which way the next step goes, without taking it. `None` at the end.
    pub fn direction(&self) -> Option<Direction> {
        let leg = Leg::unpack(*self.legs.get(self.current)?);
        (leg.steps > 0).then_some(leg.direction)
    }

    /// Whether the route went on beyond what this path could hold.
    pub const fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }
}

/// Returns whether all the legs fitted.
fn pack_all(bytes: &mut [u8], legs: impl Iterator<Item = Leg>) -> bool {
    let mut bytes = bytes.iter_mut();
    for Leg { direction, steps: mut left } in legs {
        while left > 0 {
            let Some(byte) = bytes.next() else { return false };
            let steps = left.min(Leg::MAX_PACKED_STEPS);
            *byte = Leg { direction, steps }.pack();
            left -= steps;
        }
    }
    true
}

impl<const LEGS: usize> Default for Path<LEGS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const LEGS: usize> Iterator for Path<LEGS> {
    type Item = Cell;

    /// Takes a step.
    fn next(&mut self) -> Option<Cell> {
        let byte = self.legs.get_mut(self.current)?;
        let mut leg = Leg::unpack(*byte);
        leg.steps = leg.steps.checked_sub(1)?;
        *byte = leg.pack();
        self.current += usize::from(leg.steps == 0);
        self.position = self.position.neighbour(leg.direction);
        Some(self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Direction::{East, North, South};

    const ROUTE: [Leg; 3] = [
        Leg { direction: East, steps: 40 },
        Leg { direction: North, steps: 0 },
        Leg { direction: South, steps: 2 },
    ];

    #[test]
    fn a_long_leg_takes_two_bytes_and_an_empty_one_none() {
        let path = Path::<3>::from_legs(Cell::new(1, 1), ROUTE);
        assert!(!path.is_cut_off());
        assert_eq!((path.clone().count(), path.last()), (42, Some(Cell::new(41, 3))));
    }

    #[test]
    fn a_route_that_does_not_fit_keeps_its_beginning_and_says_so() {
        let mut path = Path::<2>::from_legs(Cell::new(1, 1), ROUTE);
        assert_eq!(path.by_ref().last(), Some(Cell::new(41, 1)));
        assert!(path.is_cut_off() && path.direction().is_none());
        assert_eq!(path.position(), Cell::new(41, 1));
    }
}
