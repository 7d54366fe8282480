//! The route that an agent keeps, so that the search's memory is free for the next agent.
//!
//! A byte holds a straight run of up to 31 steps, so a path across a room takes two or three.
//! A jump through a teleporter takes five.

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

/// In place of a leg, says that the next four bytes are a cell to jump to.
const JUMP: u8 = 1;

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
        Self::at(Cell::new(0, 0))
    }

    pub(crate) const fn at(position: Cell) -> Self {
        Self { legs: [0; LEGS], current: 0, position, is_cut_off: false }
    }

    /// As much of a route from `start` as fits.
    #[inline]
    pub fn from_legs(start: Cell, legs: impl IntoIterator<Item = Leg>) -> Self {
        let mut packed = [0; LEGS];
        let is_cut_off = !pack_all(&mut packed, legs.into_iter());
        Self { legs: packed, current: 0, position: start, is_cut_off }
    }

    /// The cell last stepped on: at first, the start.
    pub const fn cell(&self) -> Cell {
        self.position
    }

    /// Which way the next step goes, without taking it. `None` at the end, and before a jump.
    pub fn direction(&self) -> Option<Direction> {
        let leg = Leg::unpack(*self.legs.get(self.current)?);
        (leg.steps > 0).then_some(leg.direction)
    }

    /// The cell of the next step or jump, without taking it.
    pub fn peek(&self) -> Option<Cell> {
        match *self.legs.get(self.current..)? {
            [JUMP, x0, x1, y0, y1, ..] => {
                Some(Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1])))
            }
            _ => Some(self.position.neighbour(self.direction()?)),
        }
    }

    /// Whether the route went on beyond what this path could hold.
    pub const fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// Adds a move from where the path ends. Returns `false`, and cuts it off, if it is full.
    #[inline]
    pub(crate) fn append(&mut self, writer: &mut Writer, from: Cell, to: Cell) -> bool {
        self.is_cut_off = writer.append(&mut self.legs, from, to).is_none();
        !self.is_cut_off
    }
}

/// Where a path that is being written ends.
#[derive(Clone, Debug)]
pub(crate) struct Writer {
    len: usize,
    /// The last leg, or zero if it cannot grow.
    leg: u8,
}

impl Writer {
    pub(crate) const NEW: Self = Self { len: 0, leg: 0 };

    fn append(&mut self, bytes: &mut [u8], from: Cell, to: Cell) -> Option<()> {
        if let Some(direction) = from.direction_to(to) {
            let goes_on = self.leg != 0 && self.leg & 7 == direction as u8;
            (self.leg, self.len) = match self.leg.checked_add(8).filter(|_| goes_on) {
                Some(longer) => (longer, self.len),
                None => (Leg { direction, steps: 1 }.pack(), self.len.wrapping_add(1)),
            };
            *bytes.get_mut(self.len.wrapping_sub(1))? = self.leg;
        } else {
            let ([x0, x1], [y0, y1]) = (to.x.to_le_bytes(), to.y.to_le_bytes());
            *bytes.get_mut(self.len..)?.first_chunk_mut()? = [JUMP, x0, x1, y0, y1];
            (self.leg, self.len) = (0, self.len + 5);
        }
        Some(())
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

    /// Takes a step or a jump.
    fn next(&mut self) -> Option<Cell> {
        self.position = self.peek()?;
        match self.legs.get_mut(self.current)? {
            &mut JUMP => self.current += 5,
            // A packed leg is `steps << 3 | direction`.
            ..16 => self.current += 1,
            leg => *leg -= 8,
        }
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
        assert_eq!(path.cell(), Cell::new(41, 1));
    }
}
