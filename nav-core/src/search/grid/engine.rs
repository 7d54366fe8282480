//! The phases of a grid search, on slices so that every capacity shares them.

use core::task::Poll;

use budget_core::Budget;

use super::canonical::Successors;
use super::open::{Entry, Open};
use super::place::Place;
use crate::geometry::{Cell, Cost, Direction};
use crate::path::Leg;
use crate::search::{Found, SearchError};
use crate::space::{Grid, MAX_CELLS, MAX_SIDE, Moves};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    /// Clearing this many cells is a piece.
    pub(super) const CLEAR_CELLS: usize = 512;
    pub(super) const CLEAR: u32 = 900;
    pub(super) const SEED: u32 = 1_000;
    pub(super) const POP: u32 = 50;
    pub(super) const EXPAND: u32 = 50;
    pub(super) const SUCCESSOR: u32 = 90;
    pub(super) const EMPTY_BUCKET: u32 = 12;
    pub(super) const TRACE: u32 = 60;
}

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
    width: u16,
    start: Cell,
    goal: Cell,
    /// The bucket being emptied.
    f: u32,
    /// Of the cells closed, the one with the least heuristic: in the end, the goal.
    closest: Cell,
    closest_heuristic: u32,
    closest_cost: u32,
    cell_count: usize,
    cleared: usize,
    /// How far back the route has been traced, and the packed leg that leaves that cell.
    traced: Place,
    leg: u8,
    open: Open,
}

/// The cost of a path to the goal with no walls.
#[derive(Clone, Copy)]
struct Heuristic {
    goal: Cell,
    /// What a diagonal step saves over two straight ones.
    saving: u32,
}

impl Heuristic {
    #[inline(always)]
    fn new(goal: Cell, moves: Moves) -> Self {
        let saving = 2 * Cost::STRAIGHT.0 - Cost::DIAGONAL.0;
        Self { goal, saving: if moves == Moves::Four { 0 } else { saving } }
    }

    #[inline(always)]
    fn at(self, cell: Cell) -> u32 {
        let distance = |a: u16, b: u16| (i32::from(a) - i32::from(b)).unsigned_abs();
        let (dx, dy) = (distance(cell.x, self.goal.x), distance(cell.y, self.goal.y));
        Cost::STRAIGHT.0 * (dx + dy) - self.saving * dx.min(dy)
    }
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        width: 0,
        start: Cell::new(0, 0),
        goal: Cell::new(0, 0),
        f: 0,
        closest: Cell::new(0, 0),
        closest_heuristic: 0,
        closest_cost: 0,
        cell_count: 0,
        cleared: 0,
        traced: Place::ZERO,
        leg: 0,
        open: Open::ZERO,
    };

    pub(super) fn start<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
        capacity: usize,
    ) -> Result<(), SearchError> {
        (self.start, self.goal, self.closest, self.width) = (start, goal, start, grid.width());
        (self.cleared, self.closest_cost, self.closest_heuristic) = (0, 0, u32::MAX);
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
            self.begin_trace();
        }
    }

    pub(super) fn step<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        cells: &mut [u8],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        loop {
            match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => {
                    let (end, cost) = (self.closest, Cost(self.closest_cost));
                    return Poll::Ready(Ok(Found { end, cost, is_partial: end != self.goal }));
                }
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Clearing => self.clear(cells, budget),
                Phase::Searching => self.search(grid, cells, pool, budget),
                Phase::Tracing => self.trace(cells, budget),
            }
        }
    }

    fn clear(&mut self, cells: &mut [u8], budget: &mut Budget) {
        let dirty = cells.get_mut(self.cleared..self.cell_count).unwrap_or_default();
        if let Some(piece) = dirty.chunks_mut(credits::CLEAR_CELLS).next() {
            piece.fill(0);
            self.cleared += piece.len();
            budget.charge(credits::CLEAR);
        } else {
            self.open.clear();
            self.phase = Phase::Searching;
            budget.charge(credits::SEED);
        }
    }

    #[inline(never)]
    fn search<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        cells: &mut [u8],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) {
        let moves = grid.moves();
        let (heuristic, successors) = (Heuristic::new(self.goal, moves), Successors::of(moves));
        let width = self.width;
        let mut left = budget.remaining() as i32;
        let mut f = self.f;
        let (mut place, mut cost, mut turns) = (Place::new(self.start), 0, 0);
        if self.closest_heuristic == u32::MAX {
            f = heuristic.at(self.start);
            self.closest_heuristic = f;
            if let Some(byte) = cells.get_mut(place.index(width)) {
                *byte = 8;
            }
            turns = moves.allowed(grid.neighbours(self.start)).rotate_left(1);
            if f == 0 {
                return self.begin_trace();
            }
        }
        'search: loop {
            let mut direction = place.heading() + 7;
            while turns != 0 {
                if turns & 1 != 0 {
                    left -= credits::SUCCESSOR as i32;
                    let (next, step) = place.step(direction);
                    if cells.get(next.index(width)) == Some(&0) {
                        let h = heuristic.at(next.cell());
                        if self.open.push(pool, cost + step + h, next, h as u16).is_none() {
                            self.phase = Phase::Failed(SearchError::OpenListFull);
                            break 'search;
                        }
                    }
                }
                turns >>= 1;
                direction += 1;
            }
            if left <= 0 {
                break;
            }
            left -= credits::POP as i32;
            let Some(entry) = self.open.pop(pool, f) else {
                let Some(gap) = self.open.gap(f) else {
                    self.phase = Phase::Failed(SearchError::NoPath);
                    break;
                };
                left -= (gap * credits::EMPTY_BUCKET) as i32;
                f += gap;
                continue;
            };
            place = entry.place;
            let Some(byte @ 0) = cells.get_mut(place.index(width)) else { continue };
            *byte = 8 | place.heading() as u8;
            let (cell, h) = (place.cell(), u32::from(entry.heuristic));
            cost = f - h;
            if h < self.closest_heuristic {
                (self.closest, self.closest_heuristic, self.closest_cost) = (cell, h, cost);
                if h == 0 {
                    self.begin_trace();
                    break;
                }
            }
            left -= (credits::EXPAND + grid.neighbours_credits(cell)) as i32;
            turns = successors.get(grid.neighbours(cell), place.heading());
        }
        self.f = f;
        budget.charge((budget.remaining() as i32).abs_diff(left));
    }

    fn begin_trace(&mut self) {
        (self.phase, self.traced, self.leg) = (Phase::Tracing, Place::new(self.closest), 0);
    }

    /// Walks back from the end, and leaves each leg in the cell where it begins, so that the
    /// route can be read forwards.
    fn trace(&mut self, cells: &mut [u8], budget: &mut Budget) {
        let mut leg = Leg::unpack(self.leg);
        while budget.spend(credits::TRACE) {
            let Some(byte) = cells.get_mut(self.traced.index(self.width)) else {
                self.phase = Phase::Done;
                return;
            };
            let direction =
                Direction::from_bits(core::mem::replace(byte, leg.pack().max(1)).into());
            if self.traced.cell() == self.start {
                self.phase = Phase::Done;
                return;
            }
            let goes_on = direction == leg.direction && leg.steps < Leg::MAX_PACKED_STEPS;
            leg = Leg { direction, steps: if goes_on { leg.steps + 1 } else { 1 } };
            self.traced = self.traced.step(direction.opposite() as u32).0;
        }
        self.leg = leg.pack();
    }

    pub(super) fn legs<'a>(&self, cells: &'a [u8]) -> impl Iterator<Item = Leg> + Clone + use<'a> {
        let (mut at, width) = (self.start, self.width);
        let cells = if self.phase == Phase::Done { cells } else { &[] };
        core::iter::from_fn(move || {
            let leg = Leg::unpack(*cells.get(Place::new(at).index(width))?);
            at = at.moved(leg.direction, leg.steps);
            (leg.steps > 0).then_some(leg)
        })
    }

    pub(super) fn has_explored(&self, cells: &[u8], cell: Cell) -> bool {
        let index = u32::from(cell.y) * u32::from(self.width) + u32::from(cell.x);
        let byte =
            usize::try_from(index).ok().and_then(|index| cells.get(..self.cleared)?.get(index));
        cell.x < self.width && byte.is_some_and(|&byte| byte != 0)
    }

    pub(super) const fn start_cell(&self) -> Cell {
        self.start
    }

    pub(super) const fn peak_open(&self) -> usize {
        if self.closest_heuristic == u32::MAX { 0 } else { self.open.peak() as usize }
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
    match usize::try_from(cell_count) {
        _ if grid.width().max(grid.height()) > MAX_SIDE || cell_count > MAX_CELLS => {
            Err(SearchError::LevelTooLarge)
        }
        _ if !grid.contains(start) => Err(SearchError::StartOffMap),
        _ if !grid.contains(goal) => Err(SearchError::GoalOffMap),
        _ if !grid.is_open(start) => Err(SearchError::StartInWall),
        _ if !grid.is_open(goal) => Err(SearchError::GoalInWall),
        Ok(cell_count) if cell_count <= capacity => Ok(cell_count),
        _ => Err(SearchError::TooFewCells),
    }
}
