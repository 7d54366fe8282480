//! A* for grids whose open cells all cost the same: a byte a cell, and 8 for each open entry.
//!
//! There is no array of costs. A cell may be on the open list more than once, and is closed the
//! first time it comes off, when the octile heuristic guarantees the cheapest way there. Its byte
//! then holds the step that entered it.

pub(super) mod aim;
#[doc(hidden)]
pub(super) mod bare;
pub(super) mod engine;
pub(super) mod estimates;
mod frontier;
pub(super) mod open;
mod route;
pub(super) mod weighted;

use core::task::Poll;

use budget_core::Budget;

use self::engine::{Cells, Engine};
use self::frontier::Frontier;
use self::open::{Entry, MAX_ENTRIES};
pub use self::weighted::WeightedSearch;
use super::{Found, SearchError};
use crate::geometry::Cell;
use crate::route::{Leg, Path, Route, Stride};
use crate::space::Grid;

/// Finds shortest paths on a [`Grid`] of up to `CELLS` cells, a little each frame.
///
/// It takes `CELLS + 8 * OPEN` bytes and about 200 more. `OPEN` bounds the search's frontier;
/// [`peak_open`](Self::peak_open) and `cargo xtask budget --map` say how much a level needs.
///
/// Of several shortest paths it prefers one that goes diagonally first, or with four moves across
/// first; other ties go to the cell opened last. If the level changes in mid-search the search
/// still ends, but each step of the route is only known to have been open when it was looked at,
/// and a way that opened later may be missed.
///
/// ```
/// use nav_core::{Cell, Cost, GridSearch, Path, TileMap};
///
/// let level = TileMap::new(&[0_u8; 64], 8, |&tile| tile == 0);
/// let mut search = GridSearch::<64, 32>::new();
/// let found = search.find(&level, Cell::new(0, 0), Cell::new(3, 1))?;
/// assert_eq!(found.cost, Cost(17 + 2 * 12));
/// let path: Path<4> = search.path();
/// assert!(path.eq([Cell::new(1, 1), Cell::new(2, 1), Cell::new(3, 1)]));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridSearch<const CELLS: usize, const OPEN: usize = 512> {
    engine: Engine<Frontier>,
    pool: [Entry; OPEN],
    cells: Cells<[u8; CELLS]>,
}

impl<const CELLS: usize, const OPEN: usize> GridSearch<CELLS, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(OPEN <= MAX_ENTRIES, "OPEN must be at most 65,535") };
        Self { engine: Engine::IDLE, pool: [Entry::ZERO; OPEN], cells: Cells([0; CELLS]) }
    }

    /// Begins a search in constant time, dropping any other. If it is refused, `step` returns the
    /// same error.
    pub fn start<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        self.engine.start(grid, start, goal, CELLS)
    }

    /// The same for a goal that may be solid or walled in. The route then ends at the closest cell
    /// that can be reached, and is marked [partial](Found::is_partial).
    pub fn start_near<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        self.engine.start_near(grid, start, goal, CELLS)
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(grid, &mut self.cells, &mut self.pool, budget, advance(grid))
    }

    /// Searches to the end in one call: after `start`, or after `stop`.
    pub fn finish<G: Grid + ?Sized>(&mut self, grid: &G) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// Starts and finishes a search.
    pub fn find<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
    ) -> Result<Found, SearchError> {
        self.start(grid, start, goal)?;
        self.finish(grid)
    }

    /// Settles for the explored cell that is closest to the goal: further steps deliver the
    /// shortest route there, marked [partial](Found::is_partial). It also works after
    /// [`NoPath`](SearchError::NoPath) and [`OpenListFull`](SearchError::OpenListFull).
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// The route found, as a path for an agent to keep: empty if there is none yet. This takes
    /// about 80 cycles for each leg that it copies; [`write`](crate::Pathfinder::write) can pause.
    pub fn path<const LEGS: usize>(&self) -> Path<LEGS> {
        Path::from_legs(self.engine.start_cell(), self.legs())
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

    /// Whether the search has expanded a cell, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.engine.has_explored(&self.cells.0, cell)
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.frontier.open.peak() as usize
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for GridSearch<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

/// A closure whose type does not depend on the capacities, so that they share the engine's code.
#[inline(always)]
fn advance<G: Grid + ?Sized>(
    grid: &G,
) -> impl Fn(&mut Frontier, &mut [u8], &mut [Entry], &mut Budget) -> Poll<Result<(), SearchError>> {
    move |frontier, cells, pool, budget| match grid.stagger() {
        Some(_) => frontier.advance::<G, true>(grid, cells, pool, budget),
        None => frontier.advance::<G, false>(grid, cells, pool, budget),
    }
}
