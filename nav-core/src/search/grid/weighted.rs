//! A* over cells with weights, still in a byte a cell.
//!
//! As in the uniform search, a cell may be listed more than once, and is closed when it first comes
//! off the list. Until then its byte holds the low seven bits of its latest cost, which is enough to
//! turn away most offers that are no better: see [`is_no_better`].

use core::task::Poll;

use budget_core::Budget;

use super::aim::{Closest, Heuristic};
use super::engine::{Cells, Engine, Expansion};
use super::frontier::CLOSED;
use crate::geometry::{Cell, Cost, Direction};
use crate::route::{Leg, Path, Route, Stride};
use crate::search::heap::Entry;
use crate::search::place::Place;
use crate::search::queue::Queue;
use crate::search::{Found, SearchError};
use crate::space::{Grid, Moves};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const TAKE: u32 = 130;
    pub(super) const EXPAND: u32 = 170;
    pub(super) const LOOK: u32 = 130;
    pub(super) const OPEN: u32 = 190;
}

/// Which offers are better is hard to predict, so a host writes each down and keeps it by counting
/// it. A small core has no predictor to upset, and acts at once. The outcome is the same.
const DEFERS: bool = cfg!(target_pointer_width = "64");

/// Marks a cell's byte as listed, beside seven bits of cost.
const LISTED: u8 = 0x80;

/// Finds cheapest paths on a [`Grid`] of up to `CELLS` cells, where a step costs its length times
/// the weight of the cell that it enters. For that one rule it is about twice as fast as a
/// [`Search`](crate::search::Search), in an eighth of the memory.
///
/// It takes `CELLS + 8 * OPEN` bytes and about 340 more. Weights above 18 need two or three times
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
    pool: [Entry<Place>; OPEN],
    cells: Cells<[u8; CELLS]>,
}

impl<const CELLS: usize, const OPEN: usize> WeightedSearch<CELLS, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let pool = [Entry { key: 0, item: Place::ZERO }; OPEN];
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
        self.engine.frontier.least = least_weight.max(1).into();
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
        self.step_weighing(grid, widened(weight), budget)
    }

    /// The same for weights of up to 16 bits.
    pub(crate) fn step_weighing(
        &mut self,
        grid: &impl Grid,
        weight: impl Fn(Cell) -> u32,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(&mut self.cells, &mut self.pool, budget, advance(grid, weight))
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
        self.engine.frontier.queue.peak()
    }
}

impl<const CELLS: usize, const OPEN: usize> Default for WeightedSearch<CELLS, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

type Progress = Poll<Result<(), SearchError>>;

fn widened(weight: impl Fn(Cell) -> u8) -> impl Fn(Cell) -> u32 {
    move |cell| weight(cell).into()
}

/// Like that one, a closure whose type does not depend on the capacities, so that they share the engine's code.
#[inline(always)]
fn advance(
    grid: &impl Grid,
    weight: impl Fn(Cell) -> u32,
) -> impl Fn(&mut Frontier, &mut [u8], &mut [Entry<Place>], &mut Budget) -> Progress {
    move |frontier, cells, pool, budget| frontier.advance(grid, &weight, cells, pool, budget)
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Frontier {
    width: usize,
    least: u32,
    heuristic: Heuristic,
    closest: Closest,
    queue: Queue,
}

impl Expansion for Frontier {
    type Entry = Entry<Place>;

    const ZERO: Self = Self {
        width: 0,
        least: 0,
        heuristic: Heuristic::ZERO,
        closest: Closest::ZERO,
        queue: Queue::ZERO,
    };
    const IS_UNIFORM: bool = false;

    #[inline]
    fn aim(&mut self, start: Cell, goal: Cell, width: u16, moves: Moves) {
        (self.heuristic, self.closest) = (Heuristic::new(goal, moves), Closest::new(start));
        self.width = width.into();
        self.queue.reset();
    }

    #[inline]
    fn seed(&mut self, pool: &mut [Entry<Place>]) -> Result<(), SearchError> {
        self.queue.clear_buckets();
        let key = self.heuristic.at(self.closest.place.cell()).wrapping_mul(self.least);
        let entry = Entry { key, item: self.closest.place };
        self.queue.push(pool, entry, &mut Budget::new(0)).ok_or(SearchError::OpenListFull)
    }

    #[inline(always)]
    fn state(&self) -> (usize, &Heuristic, &Closest) {
        (self.width, &self.heuristic, &self.closest)
    }
}

impl Frontier {
    /// A piece expands one cell, or drops one stale entry. It is ready when the goal is closed.
    #[inline(never)]
    fn advance(
        &mut self,
        grid: &impl Grid,
        weight: &impl Fn(Cell) -> u32,
        cells: &mut [u8],
        pool: &mut [Entry<Place>],
        budget: &mut Budget,
    ) -> Progress {
        let (width, least) = (self.width, self.least);
        while budget.spend(credits::TAKE) {
            let Entry { key, item: place } =
                self.queue.pop(pool, budget).ok_or(SearchError::NoPath)?;
            let byte = cells.get_mut(place.index(width)).filter(|byte| !is_closed(**byte));
            let Some(byte) = byte else { continue };
            let h = self.heuristic.at(place.cell());
            let cost = key.wrapping_sub(h.wrapping_mul(least));
            if cost > Cost::MAX.0 {
                return Poll::Ready(Err(SearchError::CostOverflow));
            }
            *byte = CLOSED | place.heading() as u8;
            if h < self.closest.heuristic {
                self.closest = Closest { place, heuristic: h, cost };
                if h == 0 {
                    return Poll::Ready(Ok(()));
                }
            }

            // The parent and the two cells beside it are cheaper to reach without this one.
            let behind = if cost == 0 { 0 } else { 0b0011_1000_u8.rotate_left(place.heading()) };
            let mut ways = u32::from(grid.moves().allowed(grid.neighbours(place.cell())) & !behind);
            let mut spent = credits::EXPAND + u32::from(grid.neighbours_credits(place.cell()));
            let (mut offers, mut count) = ([(Place::ZERO, 0); if DEFERS { 8 } else { 0 }], 0);
            while ways != 0 {
                let (next, length) =
                    place.facing(Direction::from_bits(ways.trailing_zeros())).ahead();
                (ways, spent) = (ways & (ways - 1), spent + credits::LOOK);
                let byte = cells.get(next.index(width)).copied().unwrap_or(CLOSED);
                if !DEFERS && is_closed(byte) {
                    continue;
                }
                let weight = weight(next.cell()).max(least);
                let offer = cost.wrapping_add(length.wrapping_mul(weight));
                let is_better = !is_closed(byte) & !is_no_better(offer, byte, weight, least);
                spent += u32::from(is_better) * credits::OPEN;
                if let Some(slot) = offers.get_mut(count % 8) {
                    (*slot, count) = ((next, offer), count + usize::from(is_better));
                } else if is_better {
                    self.open(next, offer, cells, pool, budget).ok_or(SearchError::OpenListFull)?;
                }
            }
            for &(next, offer) in offers.iter().take(count) {
                self.open(next, offer, cells, pool, budget).ok_or(SearchError::OpenListFull)?;
            }
            budget.charge(spent);
        }
        Poll::Pending
    }

    /// `None` if the pool is full.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn open(
        &mut self,
        place: Place,
        cost: u32,
        cells: &mut [u8],
        pool: &mut [Entry<Place>],
        budget: &mut Budget,
    ) -> Option<()> {
        *cells.get_mut(place.index(self.width))? = LISTED | cost as u8;
        let key = cost.wrapping_add(self.heuristic.at(place.cell()).wrapping_mul(self.least));
        self.queue.push(pool, Entry { key, item: place }, budget)
    }
}

#[inline(always)]
const fn is_closed(byte: u8) -> bool {
    byte >> 3 == CLOSED >> 3
}

/// Whether an offer is sure to be no cheaper than the one in a cell's byte.
///
/// Offers come from neighbours in order of their estimates, and two neighbours of a cell are at
/// most two diagonal steps apart. So a later one can gain no more than that, and the difference
/// between a diagonal step and a straight one. Any other gain, modulo 128, is really a loss.
#[inline(always)]
const fn is_no_better(offer: u32, byte: u8, weight: u32, least: u32) -> bool {
    let most_gain = (2 * Cost::DIAGONAL.0)
        .wrapping_mul(least)
        .wrapping_add((Cost::DIAGONAL.0 - Cost::STRAIGHT.0).wrapping_mul(weight));
    let loss = offer.wrapping_sub(byte as u32) % 128;
    (byte >= LISTED) & (loss.wrapping_add(most_gain) < 128)
}
