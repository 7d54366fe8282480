//! A crowd's pathfinder is another job. It is reached through a table, so the crowd is in the library once for all kinds.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::task::Poll;

use nav_core::route::Stride;
use nav_core::space::Rules;
use nav_core::{Budget, Cell, Found, Pathfinder, Point, Route, SearchError, Terrain};

use crate::grid::{Grid, level};
use crate::job::{self, Arrays};
use crate::level::{Level, View};
use crate::search::{Kept, Outcome, Writing};
use crate::status::Result;

/// Each method is given a job of the kind that the table is for.
trait Table {
    unsafe fn level<'a>(&self, job: *mut c_void, grid: *const Grid) -> Result<&'a Level>;

    unsafe fn start(&self, job: *mut c_void, level: &Level, ends: [Cell; 2]) -> Outcome<()>;

    unsafe fn step(
        &self,
        job: *mut c_void,
        level: &Level,
        budget: &mut Budget,
    ) -> Poll<Outcome<Found>>;

    unsafe fn write(
        &self,
        job: *mut c_void,
        level: &Level,
        route: &mut Kept,
        budget: &mut Budget,
    ) -> Poll<Outcome<()>>;

    unsafe fn closest(&self, job: *mut c_void) -> Option<Cell>;
}

/// `begin_frame` has checked the job for this frame, and a crowd calls nothing of the game's.
#[inline(always)]
unsafe fn parts<'a, S: Writing>(job: *mut c_void) -> (&'a mut S, Arrays) {
    // SAFETY: the caller's.
    (unsafe { &mut *job::inside(job.cast()) }, Arrays::of::<S>(job))
}

// SAFETY: in each method, the caller's.
impl<S: Writing> Table for PhantomData<S> {
    unsafe fn level<'a>(&self, job: *mut c_void, grid: *const Grid) -> Result<&'a Level> {
        unsafe { job::verify(job.cast::<S>()).and_then(|()| S::level(grid)) }
    }

    unsafe fn start(&self, job: *mut c_void, level: &Level, ends: [Cell; 2]) -> Outcome<()> {
        let (search, _) = unsafe { parts::<S>(job) };
        *search.has_answer() = false;
        search.start(level, ends)
    }

    unsafe fn step(
        &self,
        job: *mut c_void,
        level: &Level,
        budget: &mut Budget,
    ) -> Poll<Outcome<Found>> {
        let (search, arrays) = unsafe { parts::<S>(job) };
        search.step(level, arrays, budget)
    }

    unsafe fn write(
        &self,
        job: *mut c_void,
        level: &Level,
        route: &mut Kept,
        budget: &mut Budget,
    ) -> Poll<Outcome<()>> {
        let (search, arrays) = unsafe { parts::<S>(job) };
        search.write(level, arrays, route, budget)
    }

    unsafe fn closest(&self, job: *mut c_void) -> Option<Cell> {
        unsafe { parts::<S>(job) }.0.closest()
    }
}

/// For a crowd that only follows a field.
#[cold]
#[inline(never)]
unsafe fn any_level<'a>(grid: *const Grid) -> Result<&'a Level> {
    // SAFETY: the caller's.
    unsafe { level(grid) }
}

pub(super) struct Finder {
    search: Option<(*mut c_void, &'static dyn Table)>,
    /// That of the frame which is under way.
    level: Option<&'static Level>,
}

impl Finder {
    pub(super) const NONE: Self = Self { search: None, level: None };

    /// The job must outlive the crowd.
    pub(super) unsafe fn new<S: Writing + 'static>(job: *mut S) -> Result<Self> {
        // SAFETY: the crate's terms.
        unsafe { job::verify(job) }?;
        Ok(Self { search: Some((job.cast(), &PhantomData::<S>)), level: None })
    }

    /// Takes the grid's level for one frame, if the job is still there and can search it.
    #[inline(always)]
    pub(super) unsafe fn begin_frame(&mut self, grid: *const Grid) -> Result<&'static Level> {
        // SAFETY: the crate's terms, and `new` put the two together.
        Ok(self.level.insert(match self.search {
            Some((job, table)) => unsafe { table.level(job, grid) },
            None => unsafe { any_level(grid) },
        }?))
    }

    pub(super) const fn has_search(&self) -> bool {
        self.search.is_some()
    }

    #[inline(always)]
    fn parts(&self) -> Outcome<((*mut c_void, &'static dyn Table), &'static Level)> {
        self.search.zip(self.level).ok_or(SearchError::NotStarted)
    }
}

// SAFETY: in each method, `new` put the job and its table together, and `begin_frame` has checked the job.
impl<R: Rules> Pathfinder<Terrain<'_, View<'_>, R>> for Finder {
    type Part = Stride;

    fn start(&mut self, _: &Terrain<'_, View<'_>, R>, from: Point, to: Point) -> Outcome<()> {
        let ((job, table), level) = self.parts()?;
        unsafe { table.start(job, level, [from.cell(), to.cell()]) }
    }

    fn step(
        &mut self,
        _: &Terrain<'_, View<'_>, R>,
        budget: &mut Budget,
    ) -> Poll<Outcome<Found<Point>>> {
        let ((job, table), level) = self.parts()?;
        unsafe { table.step(job, level, budget) }.map_ok(Found::into)
    }

    fn write(
        &mut self,
        _: &Terrain<'_, View<'_>, R>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Outcome<()>> {
        let ((job, table), level) = self.parts()?;
        unsafe { table.write(job, level, &mut Kept(route), budget) }
    }

    fn closest(&mut self, _: &Terrain<'_, View<'_>, R>, _: &mut Budget) -> Poll<Option<Point>> {
        Poll::Ready(
            self.search.and_then(|(job, table)| unsafe { table.closest(job) }).map(Cell::centre),
        )
    }
}
