//! D* Lite (Koenig and Likhachev, 2002): searches from the goal, and keeps what it learnt, so that
//! a change near the agent is mended with little work.
//!
//! Each cell has a `cost` to the goal, and a `lookahead`: the least that its links and their costs
//! add up to. A cell is on the open list exactly while the two differ.

mod engine;
mod open;
mod route;

use core::task::Poll;

use budget_core::Budget;

use self::engine::Engine;
use self::open::{Entry, Memory, State};
use self::route::Descent;
use super::records::MAX_INDEXED;
use super::{SearchError, check_goal, check_start};
use crate::geometry::{Cell, Cost};
use crate::route::Writing;
use crate::space::{Grid, Rules, Space, Terrain};

/// One agent's way to a fixed goal across a [`Terrain`] that changes, or that it is discovering. It
/// takes 10 bytes for each of `CELLS`, 8 for each of `OPEN` entries, and about 160 more.
///
/// Tell it of each cell that changes, in mid-search too, and of where the agent is. When `step` is
/// ready, [`next`](Self::next) follows a cheapest route. Start again if the teleporters or the
/// terrain's least costs change; a level of another width is [`WrongLevel`](SearchError::WrongLevel). It works from the goal, so it has no partial route to stop at.
///
/// ```
/// use nav_core::search::DStar;
/// use nav_core::{Cell, Cost, Overlay, Terrain, TileMap};
///
/// let (level, mut seen) = (TileMap::new(&[(); 15], 5, |()| true), Overlay::<4>::new());
/// let mut route = DStar::<15, 16>::new();
/// route.start(&Terrain::new(&level), Cell::new(0, 0), Cell::new(4, 0))?;
/// assert_eq!(route.finish(&Terrain::new(&level))?, Cost(4 * 12));
///
/// route.move_to(Cell::new(1, 0));
/// seen.block(Cell::new(2, 0))?;
/// route.notice(Cell::new(2, 0));
/// let level = seen.on(&level);
/// route.finish(&Terrain::new(&level))?;
/// assert_eq!(route.next(&Terrain::new(&level), Cell::new(1, 0)), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DStar<const CELLS: usize, const OPEN: usize = 512> {
    engine: Engine,
    writing: Writing<Descent>,
    heap: [Entry; OPEN],
    states: [State; CELLS],
    places: [u16; CELLS],
}

impl<const CELLS: usize, const OPEN: usize> DStar<CELLS, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(OPEN <= MAX_INDEXED, "OPEN must be at most 65,535") };
        Self {
            engine: Engine::IDLE,
            writing: Writing::Idle,
            heap: [Entry { key: 0, item: Cell::new(0, 0) }; OPEN],
            states: [State::ZERO; CELLS],
            places: [0; CELLS],
        }
    }

    /// Begins a search in constant time, dropping any other. If it is refused, `step` returns the
    /// same error until the next `start`.
    #[inline]
    pub fn start(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        let count = usize::try_from(terrain.node_count()).ok().filter(|&count| count <= CELLS);
        let checked = check_start(terrain, start).and_then(|()| check_goal(terrain, goal));
        let checked = checked.and(count.ok_or(SearchError::TooManyCells));
        self.writing = Writing::Idle;
        self.engine.start(terrain.grid().width(), (start, goal), checked)
    }

    /// Says where the agent is now.
    #[inline]
    pub fn move_to(&mut self, cell: Cell) {
        self.writing = Writing::Idle;
        self.engine.move_to(cell);
    }

    /// Says that a cell has opened, closed, or changed its cost or its one-way rule. For a
    /// [`Wide`](crate::Wide) agent, that is each cell from which it covers the change. Each call,
    /// a repeated one too, takes an entry of the open list until the next `step`; if that is full,
    /// `step` says so.
    #[inline]
    pub fn notice(&mut self, cell: Cell) {
        self.writing = Writing::Idle;
        self.engine.notice(
            &mut Memory {
                heap: &mut self.heap,
                states: &mut self.states,
                places: &mut self.places,
            },
            cell,
        );
    }

    /// Searches or mends while `budget` lasts, and gives the cost from the agent to the goal. After
    /// `NoPath`, or an end that has become solid, later news may bring a route back.
    #[inline]
    pub fn step(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Cost, SearchError>> {
        let mut memory =
            Memory { heap: &mut self.heap, states: &mut self.states, places: &mut self.places };
        self.engine.step(terrain, &mut memory, budget)
    }

    /// Searches or mends to the end in one call.
    #[inline]
    pub fn finish(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
    ) -> Result<Cost, SearchError> {
        budget_core::finish(|budget| self.step(terrain, budget))
    }

    /// Starts and finishes a search.
    #[inline]
    pub fn find(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        goal: Cell,
    ) -> Result<Cost, SearchError> {
        self.start(terrain, start, goal)?;
        self.finish(terrain)
    }

    /// The cell after one that is on the route: `None` at the goal, or if there is no route. While
    /// mending is under way it is an allowed step, by what was known before.
    #[inline]
    pub fn next(&self, terrain: &Terrain<'_, impl Grid, impl Rules>, cell: Cell) -> Option<Cell> {
        self.engine.next(terrain, &self.states, cell)
    }

    /// Whether the search has a cost for a cell, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.engine.cost(&self.states, cell).is_some()
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.peak_open()
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for DStar<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
