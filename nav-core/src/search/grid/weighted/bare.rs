//! [`WeightedSearch`](super::WeightedSearch) without its arrays. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;

use super::frontier::Frontier;
use super::{Cells, Engine, Entry, advance, usable, widened};
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError};
use crate::{Cell, Grid, Leg};

#[derive(Debug)]
pub struct WeightedSearch(Engine<Frontier>);

impl WeightedSearch {
    pub const IDLE: Self = Self(Engine::IDLE);

    pub fn start(
        &mut self,
        grid: &impl Grid,
        ends: [Cell; 2],
        cells: usize,
    ) -> Result<(), SearchError> {
        self.0.frontier.estimates.least_weight = 1;
        self.0.start(grid, ends[0], ends[1], cells)
    }

    pub fn step(
        &mut self,
        (grid, weight): (&impl Grid, impl Fn(Cell) -> u8),
        (cells, pool): (&mut Cells<[u8]>, &mut [Entry]),
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.0.step(grid, cells, usable(pool), budget, advance(grid, widened(weight, 1)))
    }

    #[inline]
    pub fn stop(&mut self) {
        self.0.stop();
    }

    pub fn write_route(
        &mut self,
        cells: &Cells<[u8]>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.0.write_route(&cells.0, route, budget)
    }

    #[inline]
    pub fn has_explored(&self, cells: &Cells<[u8]>, cell: Cell) -> bool {
        self.0.has_explored(&cells.0, cell)
    }

    #[inline]
    pub const fn peak_open(&self) -> usize {
        self.0.frontier.estimates.peak()
    }

    /// The start, and the legs from there.
    #[inline]
    pub fn route<'a>(&self, cells: &'a Cells<[u8]>) -> (Cell, impl Iterator<Item = Leg> + use<'a>) {
        (self.0.start_cell(), self.0.legs(&cells.0))
    }
}
