//! The phases of a [`CompactSearch`](super::CompactSearch), on slices so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::descent::Descent;
use super::expansion::{AT_GOAL, Pause, Window, advance};
use crate::geometry::{Cell, Cost};
use crate::route::{Route, Stride, Writing, restart_on};
use crate::search::field::{Store, size};
use crate::search::grid::aim::Heuristic;
use crate::search::grid::estimates::{Estimates, usable};
use crate::search::grid::open::Entry;
use crate::search::place::Place;
use crate::search::{
    Found, SearchError, check_grid_query, check_only_weights, check_squares, least_weight,
};
use crate::space::{Grid, Price, Surface};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SEED: u32 = 1_100;
    pub(super) const MORE_ROWS: u32 = 350;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Seeding,
    Searching,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Kernel {
    phase: Phase,
    start: Cell,
    goal: Cell,
    store: Store,
    pub(super) estimates: Estimates<true>,
    writing: Writing<Descent>,
}

impl Kernel {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        start: Cell::new(0, 0),
        goal: Cell::new(0, 0),
        store: Store::ZERO,
        writing: Writing::Idle,
        estimates: Estimates::ZERO,
    };

    pub(super) fn start(
        &mut self,
        level: &impl Surface,
        (start, goal): (Cell, Cell),
        capacity: usize,
    ) -> Result<(), SearchError> {
        let grid = level.cells();
        (self.start, self.goal, self.writing) = (start, goal, Writing::Idle);
        self.estimates.least_weight = least_weight(level).into();
        self.estimates.aim(Heuristic::on_squares(start, grid.moves()));
        self.store.resize::<u16>(grid.width(), grid.height());
        self.store.renew(false);
        let checked =
            check_squares(grid).and_then(|()| check_grid_query(grid, start, goal)).and_then(|_| {
                let fits = usize::try_from(size(grid.width(), grid.height(), 1))
                    .is_ok_and(|size| size <= capacity);
                if fits { check_only_weights(level) } else { Err(SearchError::TooManyCells) }
            });
        self.phase = checked.map_or_else(Phase::Failed, |()| Phase::Seeding);
        checked
    }

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        level: &impl Surface,
        values: &mut [u16],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        let pool = usable(pool);
        loop {
            let next = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(why) => return Poll::Ready(Err(why)),
                Phase::Done => {
                    let value = values
                        .get(self.store.index::<u16>(self.start))
                        .map_or(0, |&it| u32::from(it));
                    return Poll::Ready(Ok(Found::new(
                        self.goal,
                        Cost(value.saturating_sub(AT_GOAL)),
                    )));
                }
                _ if !self.store.is_ready() => {
                    ready!(self.store.fill::<_, false>(level.cells(), values, budget));
                    continue;
                }
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Seeding => self.seed(values, pool, budget),
                Phase::Searching => self.search(level, values, pool, budget),
            };
            self.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    fn seed(
        &mut self,
        values: &mut [u16],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        if !self.store.want::<u16>(self.goal.y, 1) {
            budget.charge(credits::MORE_ROWS);
            return Ok(Phase::Seeding);
        }
        budget.charge(credits::SEED);
        *values.get_mut(self.store.index::<u16>(self.goal)).ok_or(SearchError::TooManyCells)? =
            AT_GOAL as u16;
        self.estimates
            .seed::<false>(pool, Place::new(self.goal), AT_GOAL)
            .map(|()| Phase::Searching)
    }

    fn search(
        &mut self,
        level: &impl Surface,
        values: &mut [u16],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let window = Window::new(&self.store, values);
        match advance(&mut self.estimates, pool, (level, &window), budget)? {
            Pause::Arrived => return Ok(Phase::Done),
            Pause::Beside(row) => _ = self.store.want::<u16>(row, 2),
            Pause::Spent => {}
        }
        Ok(Phase::Searching)
    }

    pub(super) fn has_explored(&self, values: &[u16], cell: Cell) -> bool {
        (AT_GOAL..u16::MAX.into()).contains(&self.store.value(values, cell))
    }

    /// Call it once `step` has an answer.
    pub(super) fn write_route<S: Surface>(
        &mut self,
        level: &S,
        values: &mut [u16],
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (start, window) = (self.start, &Window::new(&self.store, values));
        let begin = |route: &mut _| {
            restart_on(route, start, !S::Rules::HAS_WEIGHTS);
            Descent::new(start)
        };
        self.writing.step(route, budget, begin, |descent, budget| {
            descent.next_leg(level, window, budget).map_ok(|leg| leg.map(Stride::Walk))
        })
    }
}
