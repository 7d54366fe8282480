//! The general search on a terrain, as a pathfinder.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::{Cell, Point};
use crate::route::{Route, Stride};
use crate::search::{Found, Search, SearchError, Store};
use crate::space::{Grid, Rules, Space, Terrain};

#[diagnostic::do_not_recommend]
impl<G: Grid, R: Rules, T: Store<Node = Cell>, const OPEN: usize> Pathfinder<Terrain<'_, G, R>>
    for Search<T, OPEN>
{
    type Part = Stride;

    fn start(
        &mut self,
        world: &Terrain<'_, G, R>,
        from: Point,
        to: Point,
    ) -> Result<(), SearchError> {
        self.start_for(world, from.cell(), to.cell())
    }

    fn step(
        &mut self,
        world: &Terrain<'_, G, R>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        self.resume(world, budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &Terrain<'_, G, R>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.resume(world, budget))?;
        self.write_route(world, route, budget)
    }

    fn closest(&mut self, world: &Terrain<'_, G, R>, _: &mut Budget) -> Poll<Option<Point>> {
        Poll::Ready(self.closest_node(|cell| world.number(cell)).map(Cell::centre))
    }
}
