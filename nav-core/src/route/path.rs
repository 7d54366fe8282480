//! A route on cells.
//!
//! A byte holds a straight run of up to 31 steps, so a path across a room takes two or three.
//! A teleport takes five.

use budget_core::Budget;

use super::{Holds, Kept, Route};
use crate::geometry::{Cell, Direction, Point};
use crate::space::{LinkKind, Move, Space};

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
    #[inline]
    pub(crate) const fn pack(self) -> u8 {
        (self.steps as u8) << 3 | self.direction as u8
    }

    #[inline]
    pub(crate) const fn unpack(byte: u8) -> Self {
        Self { direction: Direction::from_bits(byte as u32), steps: (byte >> 3) as u16 }
    }
}

/// Two legs in one register, each as `steps << 3 | direction`, the first in the low half. Either may have no steps.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Legs(u32);

impl Legs {
    pub(crate) const NONE: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn new(first: u32, second: u32) -> Self {
        Self(second << 16 | first)
    }

    /// What a path takes for legs that are long, since it holds a few steps to a byte.
    #[inline(always)]
    pub(crate) const fn length_credits(self) -> u32 {
        ((self.0 | self.0 << 16) >> 19) * 2
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 & !0x0007_0007 == 0
    }

    /// Call it only if there is one.
    pub(crate) const fn take_step(&mut self) -> Direction {
        if (self.0 as u16) < STEP as u16 {
            self.0 >>= 16;
        }
        self.0 = self.0.wrapping_sub(STEP as u32);
        Direction::from_bits(self.0)
    }

    /// Those that have steps.
    pub(super) fn iter(self) -> impl Iterator<Item = Leg> {
        let leg =
            |half: u32| Leg { direction: Direction::from_bits(half), steps: half as u16 >> 3 };
        [leg(self.0), leg(self.0 >> 16)].into_iter().filter(|leg| leg.steps > 0)
    }
}

/// One part of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stride {
    /// So many steps one way.
    Walk(Leg),
    /// Through a teleporter, to this cell.
    Teleport(Cell),
}

impl Stride {
    /// A step if the cells are neighbours, and otherwise a teleport.
    #[inline]
    pub const fn between(from: Cell, to: Cell) -> Self {
        match from.direction_to(to) {
            Some(direction) => Self::Walk(Leg { direction, steps: 1 }),
            None => Self::Teleport(to),
        }
    }

    /// The same along a link of a space, in which a teleporter may join neighbours too.
    pub(crate) fn across(
        space: &impl Space<Node = Cell>,
        ends @ [from, to]: [Cell; 2],
        price: impl FnOnce() -> u32,
        budget: &mut Budget,
    ) -> Self {
        match Self::between(from, to) {
            Self::Walk(_) if space.is_teleport(ends, price, budget) => Self::Teleport(to),
            stride => stride,
        }
    }
}

/// In place of a leg, says that the next four bytes are a cell to teleport to.
const TELEPORT: u8 = 1;

/// What one step adds to a packed leg.
const STEP: u8 = 8;

/// Up to `LEGS` straight runs across a grid, in `LEGS` + 16 bytes or so.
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
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Path<const LEGS: usize> {
    head: Head,
    /// Packed legs. The current one counts down as it is walked.
    legs: [u8; LEGS],
}

/// A path without its bytes, so that every capacity shares the code.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Head {
    current: usize,
    len: usize,
    position: Cell,
    /// Whether the last byte is a leg, and not the end of a teleport.
    ends_in_leg: bool,
    is_cut_off: bool,
    is_weighted: bool,
}

impl Head {
    const fn at(position: Cell) -> Self {
        Self {
            current: 0,
            len: 0,
            position,
            ends_in_leg: false,
            is_cut_off: false,
            is_weighted: false,
        }
    }

    /// The leg is packed, but with room for any number of steps.
    #[inline(always)]
    fn push_leg(&mut self, bytes: &mut [u8], mut leg: u32) -> Option<()> {
        if let Some(&last) = bytes.get(self.len.wrapping_sub(1))
            && (u32::from(last) ^ leg) << 29 == 0
            && self.ends_in_leg
            && self.current < self.len
        {
            (self.len, leg) = (self.len - 1, leg + u32::from(last & !(STEP - 1)));
        }
        while leg > u8::MAX.into() {
            *bytes.get_mut(self.len)? = leg as u8 | !(STEP - 1);
            (self.len, leg) = (self.len + 1, leg - u32::from(!(STEP - 1)));
        }
        *bytes.get_mut(self.len)? = leg as u8;
        (self.len, self.ends_in_leg) = (self.len + 1, true);
        Some(())
    }

    fn push_teleport(&mut self, bytes: &mut [u8], to: Cell) -> Option<()> {
        let ([x0, x1], [y0, y1]) = (to.x.to_le_bytes(), to.y.to_le_bytes());
        *bytes.get_mut(self.len..)?.first_chunk_mut()? = [TELEPORT, x0, x1, y0, y1];
        (self.len, self.ends_in_leg) = (self.len + 5, false);
        Some(())
    }
}

impl<const LEGS: usize> Path<LEGS> {
    /// A path with no steps.
    pub const fn new() -> Self {
        Self::at(Cell::new(0, 0))
    }

    pub(crate) const fn at(position: Cell) -> Self {
        Self { head: Head::at(position), legs: [0; LEGS] }
    }

    /// As much of a route from `start` as fits.
    pub fn from_legs(start: Cell, legs: impl IntoIterator<Item = Leg>) -> Self {
        let mut path = Self::at(start);
        legs.into_iter().all(|leg| path.push(Stride::Walk(leg)));
        path
    }

    /// The cell last stepped on: at first, the start.
    pub const fn cell(&self) -> Cell {
        self.head.position
    }

    /// Which way the next step goes, without taking it. `None` at the end, and before a teleport.
    pub fn direction(&self) -> Option<Direction> {
        let leg = Leg::unpack(*self.rest().first()?);
        (leg.steps > 0).then_some(leg.direction)
    }

    /// The cell of the next step or teleport, without taking it.
    pub fn peek(&self) -> Option<Cell> {
        match *self.rest() {
            [TELEPORT, x0, x1, y0, y1, ..] => {
                Some(Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1])))
            }
            [leg, ..] => Some(self.cell().neighbour(Leg::unpack(leg).direction)),
            [] => None,
        }
    }

    /// Whether the route went on beyond what this path could hold.
    pub const fn is_cut_off(&self) -> bool {
        self.head.is_cut_off
    }

    pub(crate) const fn is_weighted(&self) -> bool {
        self.head.is_weighted
    }

    fn rest(&self) -> &[u8] {
        self.legs.get(self.head.current..self.head.len).unwrap_or_default()
    }
}

impl<const LEGS: usize> Route for Path<LEGS> {
    type Part = Stride;

    fn peek_move(&self) -> Option<Move> {
        let kind = if self.direction().is_some() { LinkKind::Walk } else { LinkKind::Teleport };
        Some(Move::new(self.peek()?.centre(), kind))
    }

    fn advance(&mut self) {
        self.next();
    }

    fn is_cut_off(&self) -> bool {
        self.head.is_cut_off
    }

    fn restart(&mut self, start: Point) {
        self.head = Head::at(start.cell());
    }

    fn push(&mut self, stride: Stride) -> bool {
        let pushed = match stride {
            _ if self.head.is_cut_off => None,
            Stride::Walk(Leg { steps: 0, .. }) => Some(()),
            Stride::Walk(leg) => {
                self.head.push_leg(&mut self.legs, u32::from(leg.steps) << 3 | leg.direction as u32)
            }
            Stride::Teleport(to) => self.head.push_teleport(&mut self.legs, to),
        };
        self.head.is_cut_off = pushed.is_none();
        pushed.is_some()
    }

    #[inline(always)]
    fn push_legs(&mut self, Legs(mut legs): Legs) -> bool {
        while legs != 0 {
            let leg = u32::from(legs as u16);
            if leg >= STEP.into() && self.head.push_leg(&mut self.legs, leg).is_none() {
                self.head.is_cut_off = true;
                return false;
            }
            legs >>= 16;
        }
        true
    }

    fn set_weighted(&mut self) {
        self.head.is_weighted = true;
    }
}

#[diagnostic::do_not_recommend]
impl<const LEGS: usize> Holds<Stride> for Path<LEGS> {}

impl<const LEGS: usize> Kept for Path<LEGS> {
    const EMPTY: Self = Self::new();
    const IS_ON_CELLS: bool = true;
    const COPY_CREDITS: u32 = 70 + LEGS as u32;

    #[inline(always)]
    fn cell(&self) -> Cell {
        self.head.position
    }

    #[inline(always)]
    fn steps(&self) -> impl Iterator<Item = Option<Direction>> {
        let (mut rest, mut leg) = (self.rest(), 0);
        core::iter::from_fn(move || {
            if leg < STEP {
                leg = *rest.split_off_first()?;
            }
            let Some(left) = leg.checked_sub(STEP) else { return Some(None) };
            leg = left;
            Some(Some(Leg::unpack(leg).direction))
        })
    }

    #[inline(always)]
    fn take_step(&mut self) -> Option<Direction> {
        let Head { current, len, position, .. } = &mut self.head;
        let leg = self.legs.get_mut(*current).filter(|leg| *current < *len && **leg >= STEP)?;
        let way = Leg::unpack(*leg).direction;
        if *leg < 2 * STEP {
            *current += 1
        } else {
            *leg -= STEP
        }
        *position = position.neighbour(way);
        Some(way)
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let mut cell = self.head.position;
        self.steps().map_while(move |way| {
            cell = cell.neighbour(way?);
            Some(Move::walk(cell.centre()))
        })
    }

    fn parts_from(&self, other: &Self) -> bool {
        // A leg is a byte, and the last of a path that is cut off may lack some steps.
        let shared = self.rest().len().min(other.rest().len()).saturating_sub(1).min(48);
        self.rest().iter().zip(other.rest()).take(shared).any(|(ours, theirs)| ours != theirs)
    }
}

/// A derived one copies the legs twice, and byte by byte.
impl<const LEGS: usize> Clone for Path<LEGS> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.head = source.head;
        self.legs = source.legs;
    }
}

/// Paths are equal if what is left of them is.
impl<const LEGS: usize> PartialEq for Path<LEGS> {
    fn eq(&self, other: &Self) -> bool {
        (self.cell(), self.is_cut_off(), self.rest())
            == (other.cell(), other.is_cut_off(), other.rest())
    }
}

impl<const LEGS: usize> Eq for Path<LEGS> {}

impl<const LEGS: usize> Default for Path<LEGS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const LEGS: usize> Iterator for Path<LEGS> {
    type Item = Cell;

    /// Takes a step or a teleport.
    fn next(&mut self) -> Option<Cell> {
        self.head.position = self.peek()?;
        match self.legs.get_mut(self.head.current)? {
            &mut TELEPORT => self.head.current += 5,
            leg if *leg < 2 * STEP => self.head.current += 1,
            leg => *leg -= STEP,
        }
        Some(self.head.position)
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

    #[test]
    fn steps_one_way_share_a_byte_but_never_the_end_of_a_teleport() {
        let (mut path, step) = (Path::<7>::new(), Stride::Walk(Leg { direction: East, steps: 1 }));
        // The last byte of this cell reads as a leg to the east.
        let far = Cell::new(9, 0x0B00);
        assert!(
            [step, step, Stride::Teleport(far), step, step].into_iter().all(|it| path.push(it))
        );
        let cells = [(1, 0), (2, 0), (9, far.y), (10, far.y), (11, far.y)];
        assert!(path.eq(cells.map(|(x, y)| Cell::new(x, y))));
    }
}
