//! Room-to-room search, as a pathfinder. Its route costs no more than `step` says.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::Point;
use crate::route::{Route, Stride};
use crate::search::{Found, RoomSearch, SearchError};
use crate::space::{Grid, Rooms, Rules, Terrain};

#[diagnostic::do_not_recommend]
impl<G: Grid, R: Rules, const NODES: usize, const OPEN: usize>
    Pathfinder<(&Terrain<'_, G, R>, &Rooms<'_>)> for RoomSearch<NODES, OPEN>
{
    type Part = Stride;

    fn start(
        &mut self,
        world: &(&Terrain<'_, G, R>, &Rooms<'_>),
        from: Point,
        to: Point,
    ) -> Result<(), SearchError> {
        self.start(world.1, world.0, from.cell(), to.cell())
    }

    fn step(
        &mut self,
        world: &(&Terrain<'_, G, R>, &Rooms<'_>),
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        self.step(world.1, world.0, budget).map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &(&Terrain<'_, G, R>, &Rooms<'_>),
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let found = ready!(self.step(world.1, world.0, budget))?;
        self.write_route(*world, found, route, budget)
    }

    fn closest(
        &mut self,
        _: &(&Terrain<'_, G, R>, &Rooms<'_>),
        _: &mut Budget,
    ) -> Poll<Option<Point>> {
        Poll::Ready(self.closest_cell().map(|cell| cell.centre()))
    }
}
