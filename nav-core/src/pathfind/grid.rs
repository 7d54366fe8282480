//! A* on a grid, as a pathfinder.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::Point;
use crate::route::{Route, Stride};
use crate::search::{Found, GridSearch, SearchError};
use crate::space::Grid;

#[diagnostic::do_not_recommend]
impl<G: Grid, const CELLS: usize, const OPEN: usize> Pathfinder<G> for GridSearch<CELLS, OPEN> {
    type Part = Stride;

    fn start(&mut self, world: &G, from: Point, to: Point) -> Result<(), SearchError> {
        self.start(world, from.cell(), to.cell())
    }

    fn step(&mut self, world: &G, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        self.step(world, budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &G,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step(world, budget))?;
        self.write_route(route, budget)
    }
}
