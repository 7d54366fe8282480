//! No pathfinder, for a crowd that only follows a field.

use core::task::Poll;

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::Point;
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError};
use crate::space::Surface;

/// It has no memory, so each query gives `TooManyCells`.
#[diagnostic::do_not_recommend]
impl<S: Surface> Pathfinder<S> for () {
    type Part = Stride;

    fn start(&mut self, _: &S, _: Point, _: Point) -> Result<(), SearchError> {
        Err(SearchError::TooManyCells)
    }

    fn step(&mut self, _: &S, _: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        Poll::Ready(Err(SearchError::TooManyCells))
    }

    fn write(
        &mut self,
        _: &S,
        _: &mut impl Route<Part = Stride>,
        _: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        Poll::Ready(Err(SearchError::TooManyCells))
    }
}
