//! Hub labels, as a pathfinder.

use core::task::Poll;

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::{Cell, Point};
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError};
use crate::table::{LabelSearch, Labelled};

#[diagnostic::do_not_recommend]
impl<W: Labelled, const SLOTS: usize, const PORTALS: usize> Pathfinder<W>
    for LabelSearch<SLOTS, PORTALS>
{
    type Part = Stride;

    fn start(&mut self, world: &W, from: Point, to: Point) -> Result<(), SearchError> {
        self.start(world, from.cell(), to.cell())
    }

    fn step(&mut self, world: &W, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        self.step(world, budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &W,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.write_route(world, route, budget)
    }

    /// That is the cell before the edit that its route met.
    fn closest(&mut self, _: &W, _: &mut Budget) -> Poll<Option<Point>> {
        Poll::Ready(self.last_free_cell().map(Cell::centre))
    }
}
