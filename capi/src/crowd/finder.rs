//! A crowd's pathfinder is another job. It is reached through a table, so the crowd is in the library once for all kinds.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::task::Poll;

use nav_core::route::Stride;
use nav_core::space::Rules;
use nav_core::{Budget, Cell, Found, Pathfinder, Point, Route, SearchError, Terrain};

use crate::grid::Grid;
use crate::job::{self, Arrays};
use crate::level::Level;
use crate::search::{Kept, Outcome, Writing};
use crate::status::{Result, Stop, THIMBLE_NO_SEARCH};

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

/// `level` has checked the job for this frame, and a crowd calls nothing of the game's.
#[inline(always)]
unsafe fn parts<'a, S: Writing>(job: *mut c_void) -> (&'a mut S, Arrays) {
    // SAFETY: the caller's.
    (unsafe { &mut *job::inside(job.cast()) }, Arrays::of::<S>(job))
}

// SAFETY: in each method, the caller's.
impl<S: Writing> Table for PhantomData<S> {
    unsafe fn level<'a>(&self, job: *mut c_void, grid: *const Grid) -> Result<&'a Level> {
        unsafe { job::change(job.cast::<S>(), |_| ()).and_then(|()| S::level(grid)) }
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

pub(super) struct Finder(Option<(*mut c_void, &'static dyn Table)>);

impl Finder {
    pub(super) const NONE: Self = Self(None);

    /// The job must outlive the crowd.
    pub(super) unsafe fn new<S: Writing + 'static>(job: *mut S) -> Result<Self> {
        // SAFETY: the crate's terms.
        unsafe { job::change(job, |_| ()) }.map(|()| Self(Some((job.cast(), &PhantomData::<S>))))
    }

    /// The grid's level, if the job is still there and can search it.
    pub(super) unsafe fn level<'a>(&self, grid: *const Grid) -> Result<&'a Level> {
        let (job, table) = self.0.ok_or(Stop(THIMBLE_NO_SEARCH))?;
        // SAFETY: the crate's terms, and `new` put the two together.
        unsafe { table.level(job, grid) }
    }

    fn parts(&self) -> Outcome<(*mut c_void, &'static dyn Table)> {
        self.0.ok_or(SearchError::NotStarted)
    }
}

// SAFETY: in each method, `new` put the job and its table together, and `level` has checked the job.
impl<R: Rules> Pathfinder<Terrain<'_, Level, R>> for Finder {
    type Part = Stride;

    fn start(&mut self, world: &Terrain<'_, Level, R>, from: Point, to: Point) -> Outcome<()> {
        let (job, table) = self.parts()?;
        unsafe { table.start(job, world.grid(), [from.cell(), to.cell()]) }
    }

    fn step(
        &mut self,
        world: &Terrain<'_, Level, R>,
        budget: &mut Budget,
    ) -> Poll<Outcome<Found<Point>>> {
        let (job, table) = self.parts()?;
        unsafe { table.step(job, world.grid(), budget) }.map_ok(Found::into)
    }

    fn write(
        &mut self,
        world: &Terrain<'_, Level, R>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Outcome<()>> {
        let (job, table) = self.parts()?;
        unsafe { table.write(job, world.grid(), &mut Kept(route), budget) }
    }

    fn closest(&mut self, _: &Terrain<'_, Level, R>, _: &mut Budget) -> Poll<Option<Point>> {
        Poll::Ready(self.0.and_then(|(job, table)| unsafe { table.closest(job) }).map(Cell::centre))
    }
}
