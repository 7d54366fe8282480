//! A* with weights, as pathfinders. They refuse a level that has any other rule.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::{Cell, Point};
use crate::route::{Route, Stride};
use crate::search::{
    CompactSearch, Found, SearchError, WeightedSearch, check_only_weights, least_weight,
};
use crate::space::{Price, Surface};

#[diagnostic::do_not_recommend]
impl<S: Surface, const CELLS: usize, const OPEN: usize> Pathfinder<S>
    for WeightedSearch<CELLS, OPEN>
{
    type Part = Stride;

    fn start(&mut self, world: &S, from: Point, to: Point) -> Result<(), SearchError> {
        self.start(world.cells(), from.cell(), to.cell(), least_weight(world))?;
        check_only_weights(world)
    }

    fn step(&mut self, world: &S, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        check_only_weights(world)?;
        self.step_weighing(world.cells(), weights(world), budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &S,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(Pathfinder::step(self, world, budget))?;
        self.write_route(route, budget)
    }
}

#[diagnostic::do_not_recommend]
impl<S: Surface, const CELLS: usize, const OPEN: usize> Pathfinder<S>
    for CompactSearch<CELLS, OPEN>
{
    type Part = Stride;

    fn start(&mut self, world: &S, from: Point, to: Point) -> Result<(), SearchError> {
        self.start_query(world, from.cell(), to.cell())
    }

    fn step(&mut self, world: &S, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        self.search(world, budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &S,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.write_route(world, route, budget)
    }
}

/// A closure whose type does not depend on the capacities, so that they share the engine's code.
fn weights<S: Surface>(world: &S) -> impl Fn(Cell) -> u32 {
    |cell| world.rules().weight_of(cell)
}
