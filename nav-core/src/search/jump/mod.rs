//! Jump point search (Harabor and Grastien, 2011): A* that skips from corner to corner, so that
//! memory follows the corners met and not the level's cells.

#[doc(hidden)]
pub(super) mod bare;
mod engine;
mod frontier;
mod scan;

use core::task::Poll;

use budget_core::Budget;

use self::engine::Engine;
use self::frontier::Item;
use super::heap::Entry;
use super::table::sealed::{Owned, Storage};
use super::{Found, Hashed, SearchError};
use crate::geometry::Cell;
use crate::route::{Leg, Path, Route, Stride};
use crate::space::Scan;

/// The fastest way to a shortest path on a [`BitGrid`](crate::BitGrid), a little each frame.
///
/// It takes 14 bytes for each of `NODES` jump points, 8 for each of `OPEN` entries, and about 160
/// more, however large the level. `cargo xtask budget --map --algo jps` works both out.
///
/// Of several shortest paths it prefers one that goes diagonally first, or with four moves across
/// first. If the level changes in mid-search the search still ends, but each leg of the route is
/// only known to have been open when it was looked at.
///
/// ```
/// use nav_core::{BitGrid, Cell, Cost, JumpSearch, Path};
///
/// let bytes = thimble_bake::Level::from_fn(500, 500, |_| true)?.bake_bit_grid();
/// let level = BitGrid::open(&bytes)?;
/// let mut search = JumpSearch::<16, 8>::new();
/// let found = search.find(&level, Cell::new(0, 0), Cell::new(499, 1))?;
/// assert_eq!(found.cost, Cost(17 + 498 * 12));
/// assert_eq!(search.legs().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Skipping is only right where every cell costs the same, so weighted terrain does not compile:
///
/// ```compile_fail,E0277
/// # use nav_core::{BitGrid, Cell, JumpSearch, Terrain};
/// # fn refused(level: BitGrid<'_>, search: &mut JumpSearch<16, 8>, cell: Cell) {
/// let swamp = Terrain::new(&level).with_weights(1, |cell| cell.x);
/// search.find(&swamp, cell, cell);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct JumpSearch<const NODES: usize, const OPEN: usize> {
    engine: Engine,
    heap: [Entry<Item>; OPEN],
    nodes: Hashed<Cell, NODES>,
}

impl<const NODES: usize, const OPEN: usize> JumpSearch<NODES, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            engine: Engine::IDLE,
            heap: [Entry { key: 0, item: (0, 0) }; OPEN],
            nodes: Hashed::EMPTY,
        }
    }

    /// Begins a search in constant time, dropping any other. If it is refused, `step` returns the
    /// same error.
    pub fn start(&mut self, grid: &impl Scan, start: Cell, goal: Cell) -> Result<(), SearchError> {
        self.engine.start(grid, start, goal)
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(
        &mut self,
        grid: &impl Scan,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(grid, self.nodes.view(), &mut self.heap, budget)
    }

    /// Searches to the end in one call: after `start`, or after `stop`.
    pub fn finish(&mut self, grid: &impl Scan) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(grid, budget))
    }

    /// Starts and finishes a search.
    pub fn find(
        &mut self,
        grid: &impl Scan,
        start: Cell,
        goal: Cell,
    ) -> Result<Found, SearchError> {
        self.start(grid, start, goal)?;
        self.finish(grid)
    }

    /// Settles for the explored jump point that is closest to the goal: further steps deliver a
    /// route there, marked [partial](Found::is_partial). It also works after a search has
    /// found no path or run out of memory. For the closest *cell*, use
    /// [`GridSearch::start_near`](super::GridSearch::start_near).
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// The route found, as a path for an agent to keep: empty if there is none yet. This takes
    /// about 200 cycles for each leg that it copies; [`write`](crate::Pathfinder::write) can pause.
    pub fn path<const LEGS: usize>(&self) -> Path<LEGS> {
        Path::from_legs(self.engine.start, self.legs())
    }

    /// Call it once `step` has an answer.
    pub(crate) fn write_route(
        &mut self,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.engine.write_route(&self.nodes.records, route, budget)
    }

    /// The whole route found, however long.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + Clone + use<'_, NODES, OPEN> {
        self.engine.legs(&self.nodes.records)
    }

    /// Whether a cell is a jump point that the search has expanded, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.engine.has_begun() && self.nodes.mark(cell, 0).is_some_and(|mark| mark.is_closed())
    }

    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        if self.engine.has_begun() { self.nodes.len as usize } else { 0 }
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.frontier.peak_open
    }
}

impl<const NODES: usize, const OPEN: usize> Default for JumpSearch<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
