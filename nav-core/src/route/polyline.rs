//! A route off the grid: the corners of a line, and how to get to each.

use super::Route;
use crate::geometry::Point;
use crate::space::{LinkKind, Move};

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
    kinds: [LinkKind; MOVES],
    ends: [Point; MOVES],
}

impl<const MOVES: usize> Polyline<MOVES> {
    /// A route with no moves. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (kinds, ends) = ([LinkKind::Walk; MOVES], [Point { x: 0, y: 0 }; MOVES]);
        Self { current: 0, len: 0, is_cut_off: false, kinds, ends }
    }
}

impl<const MOVES: usize> Route for Polyline<MOVES> {
    type Part = Move;

    fn peek_move(&self) -> Option<Move> {
        let step = Move::new(*self.ends.get(self.current)?, *self.kinds.get(self.current)?);
        (self.current < self.len).then_some(step)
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
        match self.ends.get_mut(self.len).zip(self.kinds.get_mut(self.len)) {
            Some((end, kind)) => (*end, *kind, self.len) = (step.to, step.kind, self.len + 1),
            None => self.is_cut_off = true,
        }
        !self.is_cut_off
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
