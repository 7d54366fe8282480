//! A route off the grid: the corners of a line, and how to get to each.

use super::{Holds, Kept, Route};
use crate::geometry::Point;
use crate::space::{LinkKind, Move};

const FIRST_RISE: u8 = 16;

/// Up to `MOVES` moves across a mesh, a roadmap or a side view, in 9 bytes each and about 10 more.
///
/// It is an iterator over the moves still to be made. Of a route with too many it keeps the
/// beginning, and [says so](Route::is_cut_off).
///
/// ```
/// use nav_core::{Move, Point, Polyline, Route};
///
/// let (mut route, corner) = (Polyline::<1>::new(), Move::walk(Point::from_units(4, 2)));
/// assert!(route.push(corner) && !route.push(Move::walk(Point::from_units(9, 2))));
/// assert!(route.is_cut_off() && route.eq([corner]));
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Polyline<const MOVES: usize> {
    current: usize,
    len: usize,
    is_cut_off: bool,
    /// Each is a `LinkKind` or, from `FIRST_RISE` on, a jump's rise.
    kinds: [u8; MOVES],
    ends: [Point; MOVES],
}

impl<const MOVES: usize> Polyline<MOVES> {
    /// A route with no moves. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (kinds, ends) = ([0; MOVES], [Point { x: 0, y: 0 }; MOVES]);
        Self { current: 0, len: 0, is_cut_off: false, kinds, ends }
    }

    fn get(&self, index: usize) -> Option<Move> {
        let (&to, &kind) =
            (self.ends.get(index).filter(|_| index < self.len)?, self.kinds.get(index)?);
        Some(match kind.checked_sub(FIRST_RISE) {
            Some(rise) => Move { to, kind: LinkKind::Jump, rise },
            None => Move::new(to, LinkKind::from_bits(kind)),
        })
    }
}

impl<const MOVES: usize> Route for Polyline<MOVES> {
    type Part = Move;

    fn peek_move(&self) -> Option<Move> {
        self.get(self.current)
    }

    fn advance(&mut self) {
        self.next();
    }

    fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    fn restart(&mut self, _: Point) {
        (self.current, self.len, self.is_cut_off) = (0, 0, false);
    }

    fn push(&mut self, step: Move) -> bool {
        let code = if step.kind == LinkKind::Jump {
            step.rise.saturating_add(FIRST_RISE)
        } else {
            step.kind as u8
        };
        match self.ends.get_mut(self.len).zip(self.kinds.get_mut(self.len)) {
            Some((end, kind)) => (*end, *kind, self.len) = (step.to, code, self.len + 1),
            None => self.is_cut_off = true,
        }
        !self.is_cut_off
    }
}

#[diagnostic::do_not_recommend]
impl<const MOVES: usize> Holds<Move> for Polyline<MOVES> {}

impl<const MOVES: usize> Kept for Polyline<MOVES> {
    const EMPTY: Self = Self::new();
    const IS_ON_CELLS: bool = false;
    const COPY_CREDITS: u32 = 70 + 9 * MOVES as u32;

    fn moves(&self) -> impl Iterator<Item = Move> {
        (self.current..self.len).map_while(|index| self.get(index))
    }
}

impl<const MOVES: usize> Default for Polyline<MOVES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const MOVES: usize> Iterator for Polyline<MOVES> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.peek_move().inspect(|_| self.current += 1)
    }
}
