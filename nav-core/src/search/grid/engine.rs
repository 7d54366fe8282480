//! The phases of a grid search, on slices so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::aim::{Closest, Heuristic};
use super::route::{self, Tracer};
use crate::geometry::{Cell, Cost};
use crate::route::{Leg, Route, Stride, Writing, restart_on};
use crate::search::clearing::Clearing;
use crate::search::place::Place;
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SEED: u32 = 900;
    pub(super) const LEG: u32 = 130;
}

/// A byte for each cell, aligned so that they can be cleared a word at a time.
#[derive(Clone, Debug)]
#[repr(C, align(4))]
pub struct Cells<T: ?Sized>(pub(super) T);

/// What the uniform search and the weighted one have in common.
pub(super) trait Expansion {
    type Entry;

    const ZERO: Self;
    const IS_UNIFORM: bool;

    /// The part of beginning that takes constant time.
    fn aim<const HEX: bool>(&mut self, start: Cell, heuristic: Heuristic, width: u16);

    /// Leaves just the start on the open list.
    fn seed<const HEX: bool>(&mut self, pool: &mut [Self::Entry]) -> Result<(), SearchError>;

    /// The level's width, the goal, and the closest cell to it so far.
    fn state(&self) -> (usize, &Heuristic, &Closest);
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
pub(super) struct Engine<F> {
    phase: Phase,
    /// Whether the closest cell will do if there is no path.
    settles: bool,
    /// Whether the cells hold nothing from another search.
    is_cleared: bool,
    start: Place,
    cell_count: usize,
    clearing: Clearing,
    writing: Writing<Place>,
    tracer: Tracer,
    pub(super) frontier: F,
}

impl<F: Expansion> Engine<F> {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        settles: false,
        start: Place::ZERO,
        cell_count: 0,
        is_cleared: false,
        clearing: Clearing::NEW,
        writing: Writing::Idle,
        tracer: Tracer::ZERO,
        frontier: F::ZERO,
    };

    pub(super) fn start<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
        capacity: usize,
    ) -> Result<(), SearchError> {
        self.aim(grid, start, goal);
        (self.start, self.settles, self.is_cleared) = (Place::new(start), false, false);
        (self.clearing, self.writing) = (Clearing::NEW, Writing::Idle);
        let checked = check_grid_query(grid, start, goal).and_then(|count| {
            let count = usize::try_from(count).ok().filter(|&count| count <= capacity);
            count.ok_or(SearchError::TooManyCells)
        });
        (self.phase, self.cell_count) = match checked {
            Ok(cell_count) => (Phase::Clearing, cell_count),
            Err(error) => (Phase::Failed(error), 0),
        };
        checked.map(drop)
    }

    /// A search for the start itself makes every check but those of the goal.
    pub(super) fn start_near<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: Cell,
        goal: Cell,
        capacity: usize,
    ) -> Result<(), SearchError> {
        self.start(grid, start, if grid.contains(goal) { start } else { goal }, capacity)?;
        self.aim(grid, start, goal);
        self.settles = true;
        Ok(())
    }

    #[inline(always)]
    fn aim<G: Grid + ?Sized>(&mut self, grid: &G, start: Cell, goal: Cell) {
        let heuristic = Heuristic::new(goal, grid);
        match grid.stagger() {
            Some(_) => self.frontier.aim::<true>(start, heuristic, grid.width()),
            None => self.frontier.aim::<false>(start, heuristic, grid.width()),
        }
    }

    pub(super) fn stop(&mut self) {
        use SearchError::{CostOverflow, NoPath, OpenListFull};
        if let Phase::Clearing
        | Phase::Searching
        | Phase::Failed(NoPath | OpenListFull | CostOverflow) = self.phase
        {
            self.begin_tracing();
        }
    }

    /// `advance` is the search proper, and is ready when the closest cell is the answer.
    pub(super) fn step(
        &mut self,
        grid: &(impl Grid + ?Sized),
        cells: &mut Cells<[u8]>,
        pool: &mut [F::Entry],
        budget: &mut Budget,
        advance: impl Fn(
            &mut F,
            &mut [u8],
            &mut [F::Entry],
            &mut Budget,
        ) -> Poll<Result<(), SearchError>>,
    ) -> Poll<Result<Found, SearchError>> {
        loop {
            match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Clearing => {
                    if let Some(used) = cells.0.get_mut(..self.cell_count) {
                        ready!(self.clearing.step_bytes((used, true), 0, budget));
                    }
                    budget.charge(credits::SEED);
                    self.is_cleared = true;
                    let seeded = match grid.stagger() {
                        Some(_) => self.frontier.seed::<true>(pool),
                        None => self.frontier.seed::<false>(pool),
                    };
                    self.phase = seeded.map_or_else(Phase::Failed, |()| Phase::Searching);
                }
                Phase::Searching => {
                    match ready!(advance(&mut self.frontier, &mut cells.0, pool, budget)) {
                        Ok(()) => self.begin_tracing(),
                        Err(SearchError::NoPath) if self.settles => self.begin_tracing(),
                        Err(error) => self.phase = Phase::Failed(error),
                    }
                }
                Phase::Tracing => {
                    ready!(self.tracer.step(
                        self.start,
                        &mut cells.0,
                        self.frontier.state().0,
                        budget
                    ));
                    self.phase = Phase::Done;
                }
                Phase::Done => {
                    let (_, heuristic, &Closest { place, cost, .. }) = self.frontier.state();
                    let (end, cost) = (place.cell(), Cost(cost));
                    return Poll::Ready(Ok(Found {
                        end,
                        cost,
                        is_partial: !heuristic.is_goal(end),
                    }));
                }
            }
        }
    }

    fn begin_tracing(&mut self) {
        (self.phase, self.tracer) = (Phase::Tracing, Tracer::new(self.frontier.state().2.place));
    }

    pub(super) fn legs<'a>(
        &self,
        cells: &'a [u8],
    ) -> impl Iterator<Item = Leg> + Clone + use<'a, F> {
        route::legs(
            self.start,
            if self.phase == Phase::Done { cells } else { &[] },
            self.frontier.state().0,
        )
    }

    /// Call it once `step` has an answer.
    pub(super) fn write_route(
        &mut self,
        cells: &[u8],
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (start, width) = (self.start, self.frontier.state().0);
        let begin = |route: &mut _| {
            restart_on(route, start.cell(), F::IS_UNIFORM);
            start
        };
        self.writing.step(route, budget, begin, |at, budget| {
            if !budget.spend(credits::LEG) {
                return Poll::Pending;
            }
            Poll::Ready(Ok(route::next_leg(at, cells, width).map(Stride::Walk)))
        })
    }

    pub(super) fn has_explored(&self, cells: &[u8], cell: Cell) -> bool {
        let (x, y, width) = (usize::from(cell.x), usize::from(cell.y), self.frontier.state().0);
        let byte = || cells.get(..self.cell_count)?.get(y.checked_mul(width)?.checked_add(x)?);
        self.is_cleared && x < width && byte().is_some_and(|&byte| byte != 0)
    }

    pub(super) const fn start_cell(&self) -> Cell {
        self.start.cell()
    }
}
