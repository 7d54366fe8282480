//! A* on a field's padded cells, from the goal back to the start.
//!
//! Going backwards, all the steps into a cell have its weight, so an expansion looks up one weight. The walls and the costs
//! are in one array, so each neighbour takes one comparison.

mod descent;
mod expansion;
mod kernel;

use core::task::{Poll, ready};

use budget_core::Budget;

use self::kernel::Kernel;
use super::grid::open::Entry;
use super::{Found, SearchError};
use crate::geometry::Cell;
use crate::route::{Route, Stride};
use crate::space::Surface;

/// The fastest search for a level with weights, in two bytes a cell. A route can cost up to 60,000, which is 5,000 steps on
/// plain ground; past that it fails with [`CostOverflow`](SearchError::CostOverflow).
///
/// `CELLS` is [`padded_cells`](super::padded_cells) of the level. It takes `2 * CELLS + 8 * OPEN` bytes, and about 350 more.
/// It reads only the rows that it comes to, so a short trip costs little on a large level. It searches from the goal, and so
/// has no part of a route to give before it has finished: a [`WeightedSearch`](super::WeightedSearch) has.
///
/// It is a [`Pathfinder`](crate::Pathfinder), which writes its route.
///
/// ```
/// use nav_core::search::{CompactSearch, padded_cells};
/// use nav_core::{Cell, Path, Pathfinder, Terrain, TileMap};
///
/// let weights = [[1, 9, 1], [1, 1, 1]];
/// let tiles = TileMap::new(weights.as_flattened(), 3, |&weight| weight > 0);
/// let level = Terrain::new(&tiles).with_weights(1, |cell| weights[usize::from(cell.y)][usize::from(cell.x)]);
/// let (mut search, mut path) = (CompactSearch::<{ padded_cells(3, 2) }, 16>::new(), Path::<4>::new());
/// search.find_route(&level, Cell::new(0, 0).centre(), Cell::new(2, 0).centre(), &mut path)?;
/// assert!(path.eq([Cell::new(1, 1), Cell::new(2, 0)]));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct CompactSearch<const CELLS: usize, const OPEN: usize = 512> {
    kernel: Kernel,
    pool: [Entry; OPEN],
    values: [u16; CELLS],
}

impl<const CELLS: usize, const OPEN: usize> CompactSearch<CELLS, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { kernel: Kernel::IDLE, pool: [Entry::ZERO; OPEN], values: [0; CELLS] }
    }

    /// Whether the search has reached a cell, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.kernel.has_explored(&self.values, cell)
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.kernel.estimates.peak()
    }

    pub(crate) fn start_query(
        &mut self,
        level: &impl Surface,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        self.kernel.start(level, (start, goal), CELLS)
    }

    pub(crate) fn search(
        &mut self,
        level: &impl Surface,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.kernel.step(level, &mut self.values, &mut self.pool, budget)
    }

    pub(crate) fn write_route(
        &mut self,
        level: &impl Surface,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.search(level, budget))?;
        self.kernel.write_route(level, &mut self.values, route, budget)
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for CompactSearch<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
