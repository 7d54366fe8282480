//! A* with weights, as a pathfinder. It refuses a level that has any other rule.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use crate::geometry::{Cell, Point};
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError, WeightedSearch};
use crate::space::{Price, Surface};

#[diagnostic::do_not_recommend]
impl<S: Surface, const CELLS: usize, const OPEN: usize> Pathfinder<S>
    for WeightedSearch<CELLS, OPEN>
{
    type Part = Stride;

    fn start(&mut self, world: &S, from: Point, to: Point) -> Result<(), SearchError> {
        // A twelfth of the least step, with no division.
        let least_weight = (world.least_step().min(255 * 12) * 5_462) >> 16;
        self.start(world.cells(), from.cell(), to.cell(), least_weight as u8)?;
        check_rules(world)
    }

    fn step(&mut self, world: &S, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        check_rules(world)?;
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

fn check_rules<S: Surface>(world: &S) -> Result<(), SearchError> {
    let has_more =
        S::Rules::HAS_PENALTIES || S::Rules::HAS_ONE_WAY || !world.teleporter_list().is_empty();
    if has_more { Err(SearchError::UnsupportedRule) } else { Ok(()) }
}

/// A closure whose type does not depend on the capacities, so that they share the engine's code.
fn weights<S: Surface>(world: &S) -> impl Fn(Cell) -> u32 {
    |cell| world.rules().weight_of(cell)
}
