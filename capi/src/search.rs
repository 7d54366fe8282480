//! What A* and jump point search do alike. Each has its own copy of this code, so either links alone.

use core::task::Poll;

use nav_core::{Leg, SearchError};

use crate::budget::{Budget, spending};
use crate::job::{self, Arrays, Job};
use crate::pointer::output;
use crate::route::{self, Cell, Found};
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

    /// The start, and the legs from there.
    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = Leg>);

    fn has_answer(&mut self) -> &mut bool;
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
pub(crate) unsafe fn path<S: Search>(
    search: *mut S,
    buffer: (*mut Cell, u32),
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            require(*it.has_answer(), THIMBLE_NOT_READY)?;
            route::copy(it.route(arrays), buffer, count)
        })
    })
}
