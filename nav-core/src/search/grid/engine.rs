//! The phases of a grid search, on slices so that every capacity shares them.

use core::task::Poll;

use budget_core::Budget;

use super::frontier::{Closest, Frontier};
use super::open::Entry;
use super::place::Place;
use super::route::{self, Tracer};
use crate::geometry::{Cell, Cost};
use crate::path::Leg;
use crate::search::{Found, SearchError};
use crate::space::{Grid, MAX_CELLS, MAX_SIDE};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CLEAR_BLOCK: u32 = 40;
    pub(super) const SEED: u32 = 1_100;
}

/// Clearing this many cells is a piece.
const BLOCK: usize = 32;

/// A byte for each cell, aligned so that they can be cleared a word at a time.
#[derive(Clone, Debug)]
#[repr(align(4))]
pub(super) struct Cells<T: ?Sized>(pub(super) T);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Searching,
    Tracing,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Engine {
    phase: Phase,
    start: Place,
    cell_count: usize,
    blocks_cleared: usize,
    tracer: Tracer,
    frontier: Frontier,
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        start: Place::ZERO,
        cell_count: 0,
        blocks_cleared: 0,
        tracer: Tracer::ZERO,
        frontier: Frontier::ZERO,
    };

    pub(super) fn start<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
        capacity: usize,
    ) -> Result<(), SearchError> {
        self.frontier.aim(start, goal, grid.width(), grid.moves());
        (self.start, self.blocks_cleared) = (Place::new(start), 0);
        let checked = check(grid, start, goal, capacity);
        (self.phase, self.cell_count) = match checked {
            Ok(cell_count) => (Phase::Clearing, cell_count),
            Err(error) => (Phase::Failed(error), 0),
        };
        checked.map(drop)
    }

    pub(super) fn stop(&mut self) {
        use SearchError::{NoPath, OpenListFull};
        if let Phase::Clearing | Phase::Searching | Phase::Failed(NoPath | OpenListFull) =
            self.phase
        {
            self.begin_tracing();
        }
    }

    pub(super) fn step<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        cells: &mut Cells<[u8]>,
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        use core::task::ready;
        loop {
            match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Clearing => {
                    ready!(self.clear(cells, budget));
                    self.phase =
                        self.frontier.seed(pool).map_or_else(Phase::Failed, |()| Phase::Searching);
                }
                Phase::Searching => {
                    match ready!(self.frontier.advance(grid, &mut cells.0, pool, budget)) {
                        Ok(()) => self.begin_tracing(),
                        Err(error) => self.phase = Phase::Failed(error),
                    }
                }
                Phase::Tracing => {
                    ready!(self.tracer.step(self.start, &mut cells.0, self.frontier.width, budget));
                    self.phase = Phase::Done;
                }
                Phase::Done => {
                    let Closest { place, cost, .. } = self.frontier.closest;
                    let (end, cost) = (place.cell(), Cost(cost));
                    return Poll::Ready(Ok(Found {
                        end,
                        cost,
                        is_partial: !self.frontier.is_goal(end),
                    }));
                }
            }
        }
    }

    /// The last piece clears the cells that fill no block, and pays for seeding too.
    #[inline(never)]
    fn clear(&mut self, cells: &mut Cells<[u8]>, budget: &mut Budget) -> Poll<()> {
        // A zero that the compiler can see becomes a call of `memset`, which on a Cortex-M0+ takes
        // three times as long as these stores.
        let zero = core::hint::black_box(0_u32).to_ne_bytes();
        while self.blocks_cleared < self.cell_count / BLOCK {
            if !budget.spend(credits::CLEAR_BLOCK) {
                return Poll::Pending;
            }
            if let Some(block) = cells.0.as_chunks_mut::<BLOCK>().0.get_mut(self.blocks_cleared)
                && let [a, b, c, d, e, f, g, h] = block.as_chunks_mut().0
            {
                (*a, *b, *c, *d, *e, *f, *g, *h) = (zero, zero, zero, zero, zero, zero, zero, zero);
            }
            self.blocks_cleared += 1;
        }
        if !budget.spend(credits::SEED) {
            return Poll::Pending;
        }
        if let Some(rest) = cells.0.get_mut(self.blocks_cleared * BLOCK..self.cell_count) {
            rest.fill(0);
        }
        self.blocks_cleared += 1;
        Poll::Ready(())
    }

    fn begin_tracing(&mut self) {
        (self.phase, self.tracer) = (Phase::Tracing, Tracer::new(self.frontier.closest.place));
    }

    #[inline]
    pub(super) fn legs<'a>(&self, cells: &'a [u8]) -> impl Iterator<Item = Leg> + Clone + use<'a> {
        route::legs(
            self.start,
            if self.phase == Phase::Done { cells } else { &[] },
            self.frontier.width,
        )
    }

    pub(super) fn has_explored(&self, cells: &[u8], cell: Cell) -> bool {
        let (x, y, width) = (usize::from(cell.x), usize::from(cell.y), self.frontier.width);
        let is_cleared = self.blocks_cleared > self.cell_count / BLOCK;
        let byte = || cells.get(..self.cell_count)?.get(y.checked_mul(width)?.checked_add(x)?);
        is_cleared && x < width && byte().is_some_and(|&byte| byte != 0)
    }

    pub(super) const fn start_cell(&self) -> Cell {
        self.start.cell()
    }

    pub(super) const fn peak_open(&self) -> usize {
        self.frontier.open.peak() as usize
    }
}

/// The level's number of cells, if the query can be searched.
#[inline]
fn check<G: Grid + ?Sized>(
    grid: &G,
    start: Cell,
    goal: Cell,
    capacity: usize,
) -> Result<usize, SearchError> {
    let cell_count = u32::from(grid.width()) * u32::from(grid.height());
    if grid.width().max(grid.height()) > MAX_SIDE || cell_count > MAX_CELLS {
        return Err(SearchError::LevelTooLarge);
    }
    check_end(grid, start, SearchError::StartOffMap, SearchError::StartInWall)?;
    check_end(grid, goal, SearchError::GoalOffMap, SearchError::GoalInWall)?;
    usize::try_from(cell_count)
        .ok()
        .filter(|&count| count <= capacity)
        .ok_or(SearchError::TooFewCells)
}

#[inline(never)]
fn check_end<G: Grid + ?Sized>(
    grid: &G,
    cell: Cell,
    off_map: SearchError,
    in_wall: SearchError,
) -> Result<(), SearchError> {
    match grid.contains(cell) {
        true if grid.is_open(cell) => Ok(()),
        true => Err(in_wall),
        false => Err(off_map),
    }
}
