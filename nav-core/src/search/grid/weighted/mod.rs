//! A* over cells with weights, still in a byte a cell.

#[doc(hidden)]
pub(in crate::search) mod bare;
mod frontier;
mod successors;

use core::task::Poll;

use budget_core::Budget;

use self::frontier::Frontier;
use super::engine::{Cells, Engine};
use super::estimates::usable;
use super::open::Entry;
use crate::geometry::{Cell, Cost};
use crate::route::{Leg, Path, Route, Stride};
use crate::search::{Found, SearchError};
use crate::space::Grid;

const STRAIGHT: u32 = Cost::STRAIGHT.0;
const DIAGONAL: u32 = Cost::DIAGONAL.0;
const EXTRA: u32 = DIAGONAL - STRAIGHT;

/// Finds cheapest paths on a [`Grid`] of up to `CELLS` cells, where a step costs its length times
/// the weight of the cell that it enters. It takes half the memory of a
/// [`CompactSearch`](crate::search::CompactSearch), and a third more time or so.
///
/// It takes `CELLS + 8 * OPEN` bytes and about 360 more, and uses at most 65,535 of `OPEN`. Weights above 18 need two or three times
/// as large an `OPEN`. In all else it is a [`GridSearch`](super::GridSearch).
///
/// ```
/// use nav_core::search::WeightedSearch;
/// use nav_core::{Cell, Cost, TileMap};
///
/// let weights = [[1, 9, 1], [1, 1, 1]];
/// let level = TileMap::new(weights.as_flattened(), 3, |&weight| weight > 0);
/// let weight = |cell: Cell| weights[usize::from(cell.y)][usize::from(cell.x)];
/// let mut search = WeightedSearch::<6, 16>::new();
/// let found = search.find(&level, weight, Cell::new(0, 0), Cell::new(2, 0), 1)?;
/// assert_eq!(found.cost, Cost(2 * 17));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightedSearch<const CELLS: usize, const OPEN: usize = 512> {
    engine: Engine<Frontier>,
    pool: [Entry; OPEN],
    cells: Cells<[u8; CELLS]>,
}

impl<const CELLS: usize, const OPEN: usize> WeightedSearch<CELLS, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let pool = [Entry::ZERO; OPEN];
        Self { engine: Engine::IDLE, pool, cells: Cells([0; CELLS]) }
    }

    /// Begins a search in constant time, dropping any other. A weight below `least_weight`, or
    /// below one, counts as that; the higher it is, the faster the search.
    pub fn start(
        &mut self,
        grid: &impl Grid,
        start: Cell,
        goal: Cell,
        least_weight: u8,
    ) -> Result<(), SearchError> {
        self.engine.frontier.estimates.least_weight = least_weight.max(1).into();
        self.engine.start(grid, start, goal, CELLS)
    }

    /// Searches while `budget` lasts. `weight` is asked only about open cells, and is taken to cost
    /// a look-up in an array. Once there is an answer, each further call repeats it.
    pub fn step(
        &mut self,
        grid: &impl Grid,
        weight: impl Fn(Cell) -> u8,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.step_weighing(
            grid,
            widened(weight, self.engine.frontier.estimates.least_weight),
            budget,
        )
    }

    /// The same for weights of up to 16 bits, none of which is below the least.
    pub(crate) fn step_weighing(
        &mut self,
        grid: &impl Grid,
        weight: impl Fn(Cell) -> u32,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(
            grid,
            &mut self.cells,
            usable(&mut self.pool),
            budget,
            advance(grid, weight),
        )
    }

    /// Searches to the end in one call.
    pub fn finish(
        &mut self,
        grid: &impl Grid,
        weight: impl Fn(Cell) -> u8,
    ) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(grid, &weight, budget))
    }

    /// Starts and finishes a search.
    pub fn find(
        &mut self,
        grid: &impl Grid,
        weight: impl Fn(Cell) -> u8,
        start: Cell,
        goal: Cell,
        least_weight: u8,
    ) -> Result<Found, SearchError> {
        self.start(grid, start, goal, least_weight)?;
        self.finish(grid, weight)
    }

    /// Settles for the explored cell that is closest to the goal, as
    /// [`GridSearch::stop`](super::GridSearch::stop) does.
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// The route found, as a path for an agent to keep: empty if there is none yet.
    pub fn path<const LEGS: usize>(&self) -> Path<LEGS> {
        let mut path = Path::from_legs(self.engine.start_cell(), self.legs());
        path.set_weighted();
        path
    }

    /// Call it once `step` has an answer.
    pub(crate) fn write_route(
        &mut self,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.engine.write_route(&self.cells.0, route, budget)
    }

    /// The whole route found, however long, in runs of at most 31 steps.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + Clone + use<'_, CELLS, OPEN> {
        self.engine.legs(&self.cells.0)
    }

    /// Whether the search has reached a cell, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.engine.has_explored(&self.cells.0, cell)
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.frontier.estimates.peak()
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for WeightedSearch<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

type Progress = Poll<Result<(), SearchError>>;

fn widened(weight: impl Fn(Cell) -> u8, least: u32) -> impl Fn(Cell) -> u32 {
    move |cell| least.max(weight(cell).into())
}

/// Like that one, a closure whose type does not depend on the capacities, so that they share the engine's code.
#[inline(always)]
fn advance(
    grid: &impl Grid,
    weight: impl Fn(Cell) -> u32,
) -> impl Fn(&mut Frontier, &mut [u8], &mut [Entry], &mut Budget) -> Progress {
    move |frontier, cells, pool, budget| match grid.stagger() {
        Some(_) => frontier.advance::<true>((grid, &weight), cells, pool, budget),
        None => frontier.advance::<false>((grid, &weight), cells, pool, budget),
    }
}
