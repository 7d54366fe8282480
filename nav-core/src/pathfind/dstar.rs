//! D* Lite, as a pathfinder. After `notice` or `move_to`, `write` gives the mended route.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::Point;
use crate::route::{Route, Stride};
use crate::search::{DStar, Found, SearchError};
use crate::space::{Grid, Rules, Terrain};

#[diagnostic::do_not_recommend]
impl<G: Grid, R: Rules, const CELLS: usize, const OPEN: usize> Pathfinder<Terrain<'_, G, R>>
    for DStar<CELLS, OPEN>
{
    type Part = Stride;

    fn start(
        &mut self,
        world: &Terrain<'_, G, R>,
        from: Point,
        to: Point,
    ) -> Result<(), SearchError> {
        self.start(world, from.cell(), to.cell())
    }

    fn step(
        &mut self,
        world: &Terrain<'_, G, R>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        self.step(world, budget).map_ok(|cost| Found::new(self.goal().centre(), cost))
    }

    fn write(
        &mut self,
        world: &Terrain<'_, G, R>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step(world, budget))?;
        self.write_route(world, route, budget)
    }
}
