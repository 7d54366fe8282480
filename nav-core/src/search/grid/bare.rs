//! [`GridSearch`](super::GridSearch) without its arrays. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;

use super::engine::{Cells, Engine};
use super::frontier::Frontier;
use super::open::Entry;
use crate::route::{Route, Stride};
use crate::search::{Found, SearchError};
use crate::{Cell, Grid, Leg};

#[derive(Debug)]
pub struct GridSearch(Engine<Frontier>);

impl GridSearch {
    pub const IDLE: Self = Self(Engine::IDLE);

    pub fn start(
        &mut self,
        grid: &impl Grid,
        ends: [Cell; 2],
        cells: usize,
    ) -> Result<(), SearchError> {
        self.0.start(grid, ends[0], ends[1], cells)
    }

    pub fn step(
        &mut self,
        grid: &impl Grid,
        (cells, pool): (&mut Cells<[u8]>, &mut [Entry]),
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.0.step(grid, cells, pool, budget, super::advance(grid))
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
        self.0.frontier.open.peak() as usize
    }

    /// The start, and the legs from there.
    #[inline]
    pub fn route<'a>(&self, cells: &'a Cells<[u8]>) -> (Cell, impl Iterator<Item = Leg> + use<'a>) {
        (self.0.start_cell(), self.0.legs(&cells.0))
    }
}
