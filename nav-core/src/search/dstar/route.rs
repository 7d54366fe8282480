//! Writes out D* Lite's route, by going from each cell to the link that leaves the least to pay.

use core::task::Poll;

use budget_core::Budget;

use super::DStar;
use super::engine::Engine;
use super::open::{INFINITE, State};
use crate::geometry::Cell;
use crate::route::{Route, Stride};
use crate::search::SearchError;
use crate::space::{Grid, Rules, Space, Terrain};

/// What weighing a cell's links costs on a Cortex-M0+, beyond listing them.
const LINKS_CREDITS: u32 = 420;

/// The cell that the route has come to.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    at: Cell,
    next_link: u32,
    /// Of its links so far: where the best leads, and what the rest of the trip costs that way.
    best: (Cell, u32),
}

impl Descent {
    const fn at(at: Cell) -> Self {
        Self { at, next_link: 0, best: (at, INFINITE) }
    }

    /// Each move lowers the cost that is left, so the route ends whatever the terrain has become.
    fn next(
        &mut self,
        (engine, states): (&Engine, &[State]),
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Option<Stride>, SearchError>> {
        while self.at != engine.goal {
            if !budget.spend(LINKS_CREDITS) {
                return Poll::Pending;
            }
            let (from, here) = (self.at, engine.cost(states, self.at));
            let more = terrain.visit(from, false, self.next_link, budget, |to, price| {
                if let Some(cost) = engine.cost(states, to).filter(|&cost| Some(cost) < here)
                    && cost.saturating_add(price) < self.best.1
                {
                    self.best = (to, cost.saturating_add(price));
                }
            });
            match (more, self.best) {
                (Some(link), _) => self.next_link = link,
                (None, (_, INFINITE)) => return Poll::Ready(Err(SearchError::Blocked)),
                (None, (to, trip)) => {
                    *self = Self::at(to);
                    let price = || trip.saturating_sub(engine.cost(states, to).unwrap_or(0));
                    let stride = Stride::across(terrain, [from, to], price, budget);
                    return Poll::Ready(Ok(Some(stride)));
                }
            }
        }
        Poll::Ready(Ok(None))
    }
}

impl<const CELLS: usize, const OPEN: usize> DStar<CELLS, OPEN> {
    pub(crate) const fn goal(&self) -> Cell {
        self.engine.goal
    }

    /// Call it once `step` has an answer.
    pub(crate) fn write_route<G: Grid, R: Rules>(
        &mut self,
        terrain: &Terrain<'_, G, R>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let Self { engine, writing, states, .. } = self;
        let begin = |route: &mut _| {
            crate::route::restart_on(route, engine.start, Terrain::<G, R>::IS_UNIFORM);
            Descent::at(engine.start)
        };
        writing.step(route, budget, begin, |at, budget| at.next((engine, states), terrain, budget))
    }
}
