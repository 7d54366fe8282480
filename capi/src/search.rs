//! What the searches do alike. Each has its own copy of this code, so each links alone.

use core::task::Poll;

use nav_core::route::{Legs, Stride};
use nav_core::{Leg, Move, Point, Route, SearchError};

use crate::budget::{Budget, spending};
use crate::grid::Grid;
use crate::job::{self, Arrays, Job};
use crate::level::Level;
use crate::pointer::output;
use crate::route::{Cell, Found, Trace, Written};
use crate::status::{Result, Status, THIMBLE_NOT_READY, ready, require, status};

pub(crate) type Outcome<T> = core::result::Result<T, SearchError>;

/// A job that finds a route between two cells.
pub(crate) trait Search: Job {
    /// What C passes, and the level in it.
    type Grid;
    type Level;

    unsafe fn level<'a>(grid: *const Self::Grid) -> Result<&'a Self::Level>;

    fn start(&mut self, level: &Self::Level, ends: [nav_core::Cell; 2]) -> Outcome<()>;

    fn step(
        &mut self,
        level: &Self::Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>>;

    fn has_answer(&mut self) -> &mut bool;
}

/// One that holds its route once it has an answer.
pub(crate) trait Traced: Search {
    /// The start, and the legs from there.
    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = Leg>);
}

/// One that works its route out as it writes it, and so may pause there too.
pub(crate) trait Pausing: Search<Grid = Grid, Level = Level> {
    fn write_route(
        &mut self,
        world: (&Level, Arrays),
        route: &mut impl Route<Part = Stride>,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>>;

    fn written(&mut self) -> &mut Written;
}

/// An agent's route, of whatever type.
pub(crate) struct Kept<'a>(pub(crate) &'a mut dyn Route<Part = Stride>);

impl Route for Kept<'_> {
    type Part = Stride;

    fn peek_move(&self) -> Option<Move> {
        self.0.peek_move()
    }

    fn advance(&mut self) {
        self.0.advance();
    }

    fn is_cut_off(&self) -> bool {
        self.0.is_cut_off()
    }

    fn restart(&mut self, start: Point) {
        self.0.restart(start);
    }

    fn push(&mut self, part: Stride) -> bool {
        self.0.push(part)
    }

    fn push_legs(&mut self, legs: Legs) -> bool {
        self.0.push_legs(legs)
    }

    fn set_weighted(&mut self) {
        self.0.set_weighted();
    }
}

/// One that a crowd can use. Each method is that of `Pathfinder`.
pub(crate) trait Writing: Search<Grid = Grid, Level = Level> {
    fn write(
        &mut self,
        level: &Level,
        arrays: Arrays,
        route: &mut Kept,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>>;

    fn closest(&self) -> Option<nav_core::Cell> {
        None
    }
}

#[inline(always)]
pub(crate) unsafe fn start<S: Search>(
    search: *mut S,
    grid: *const S::Grid,
    ends: [Cell; 2],
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, _| {
            *it.has_answer() = false;
            Ok(it.start(S::level(grid)?, [ends[0].into(), ends[1].into()])?)
        })
    })
}

#[inline(always)]
pub(crate) unsafe fn step<S: Search>(
    search: *mut S,
    grid: *const S::Grid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (level, found) = (S::level(grid)?, output(found)?);
            found.write(ready(spending(budget, |budget| it.step(level, arrays, budget))?)?.into());
            *it.has_answer() = true;
            Ok(())
        })
    })
}

#[inline(always)]
pub(crate) unsafe fn path<S: Traced>(
    search: *mut S,
    buffer: (*mut Cell, u32),
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            require(*it.has_answer(), THIMBLE_NOT_READY)?;
            let (mut trace, (start, legs)) = (Trace::new(buffer, count)?, it.route(arrays));
            trace.at = start;
            legs.for_each(|leg| trace.walk(leg));
            trace.finish()
        })
    })
}

#[inline(always)]
pub(crate) unsafe fn write<S: Pausing>(
    (search, grid, budget): (*mut S, *const Grid, *mut Budget),
    buffer: (*mut Cell, u32),
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (level, mut trace) = (S::level(grid)?, Trace::new(buffer, count)?);
            (trace.at, trace.length) = *it.written();
            let poll =
                spending(budget, |budget| it.write_route((level, arrays), &mut trace, budget))?;
            *it.written() = (trace.at, trace.length);
            ready(poll).and_then(|()| trace.finish())
        })
    })
}
