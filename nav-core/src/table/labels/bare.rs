//! [`LabelSearch`](super::LabelSearch) without its arrays. Each method is that of the same name there.

use core::task::{Poll, ready};

use budget_core::Budget;

pub use super::portals::Portal;
use super::{Labelled, Memory, Query};
use crate::geometry::Cell;
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError};

pub type Arrays<'a> = (&'a mut [u32], &'a mut [Portal]);

#[derive(Debug)]
pub struct LabelSearch(Query);

impl LabelSearch {
    pub const IDLE: Self = Self(Query::IDLE);

    pub fn start(
        &mut self,
        world: &impl Labelled,
        ends: [Cell; 2],
        [slots, portals]: [usize; 2],
    ) -> Result<(), SearchError> {
        let labels = world.labels();
        self.0.start(world, ends, labels.slots() <= slots && labels.portals() <= portals)
    }

    pub fn step(
        &mut self,
        world: &impl Labelled,
        (table, portals): Arrays<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        let memory = &mut Memory::fitted(world.labels(), table, portals)?;
        ready!(self.0.step::<true, _>(world, memory, budget))?;
        Poll::Ready(Ok(self.0.found()))
    }

    pub fn write_route(
        &mut self,
        world: &impl Labelled,
        (table, portals): Arrays<'_>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.0.write::<true>(
            world,
            &mut Memory::fitted(world.labels(), table, portals)?,
            route,
            budget,
        )
    }

    pub fn last_free_cell(&self) -> Option<Cell> {
        self.0.last_free_cell()
    }
}
