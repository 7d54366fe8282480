//! A* on a grid.

use core::ffi::c_void;
use core::task::{Poll, ready};

use nav_core::search::bare::{Cells, GridEntry, GridSearch};

use crate::budget::Budget;
use crate::explored::{Peak, report};
use crate::grid::{Grid, plain_level};
use crate::job::{self, Arrays, Job, MAX_INDEXED};
use crate::level::Level;
use crate::route::{Cell, Found};
use crate::search::{self, Kept, Outcome, Search, Traced, Writing};
use crate::status::{Result, Status, THIMBLE_BAD_ARGUMENT, require, status};

/// For `THIMBLE_ASTAR_BYTES`.
pub const THIMBLE_ASTAR_FIXED_BYTES: u32 = 256;

/// Finds shortest paths on a `thimble_grid` with no weights.
#[derive(Debug)]
pub struct AStar {
    search: GridSearch,
    capacities: Capacities,
    has_answer: bool,
}

impl Job for AStar {
    const TAG: u32 = u32::from_le_bytes(*b"star");
    const HEAD_BYTES: u32 = THIMBLE_ASTAR_FIXED_BYTES;
}

/// Of either kind of A*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacities {
    pub(crate) cells: u32,
    pub(crate) open: u32,
}

impl Capacities {
    #[inline(always)]
    pub(crate) fn sizes(self) -> Result<[u32; 2]> {
        require(self.open <= MAX_INDEXED, THIMBLE_BAD_ARGUMENT)
            .map(|()| [self.cells, 8 * self.open])
    }

    #[inline(always)]
    pub(crate) fn arrays<'a>(
        &self,
        mut arrays: Arrays,
    ) -> (&'a mut Cells<[u8]>, &'a mut [GridEntry]) {
        let cells =
            core::ptr::slice_from_raw_parts_mut(arrays.bytes(self.cells), self.cells as usize);
        // SAFETY: as `sizes` says. `Cells` is its bytes, aligned and padded to 4.
        unsafe { (&mut *(cells as *mut Cells<[u8]>), arrays.slice::<_, 8>(self.open)) }
    }
}

impl Search for AStar {
    type Grid = Grid;
    type Level = Level;

    unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Self::Level> {
        // SAFETY: the caller's.
        unsafe { plain_level(grid) }
    }

    fn start(&mut self, level: &Self::Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        self.search.start(&level.view(), ends, self.capacities.cells as usize)
    }

    fn step(
        &mut self,
        level: &Self::Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        self.search.step(&level.view(), self.capacities.arrays(arrays), budget)
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
    }
}

impl Traced for AStar {
    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = nav_core::Leg>) {
        self.search.route(self.capacities.arrays(arrays).0)
    }
}

impl Writing for AStar {
    fn write(
        &mut self,
        level: &Level,
        arrays: Arrays,
        route: &mut Kept,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>> {
        ready!(self.step(level, arrays.clone(), budget))?;
        self.search.write_route(self.capacities.arrays(arrays).0, route, budget)
    }
}

/// Makes a search in `memory`, for levels of up to `cells` cells. `open`, at most 65,535, bounds its
/// frontier; `cargo xtask budget --map LEVEL` says what a level needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_init(
    search: *mut *mut AStar,
    memory: *mut c_void,
    size: u32,
    cells: u32,
    open: u32,
) -> Status {
    let capacities = Capacities { cells, open };
    let job = AStar { search: GridSearch::IDLE, capacities, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), capacities.sizes(), job) })
}

/// Begins a search in constant time, dropping any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_start(
    search: *mut AStar,
    grid: *const Grid,
    start: Cell,
    goal: Cell,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::start(search, grid, [start, goal]) }
}

/// Searches while the budget lasts. Once there is an answer, each further call repeats it. Pass the grid that it
/// was started on. If tiles have changed since, the search still ends, but its route may cross them: start again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_step(
    search: *mut AStar,
    grid: *const Grid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::step(search, grid, budget, found) }
}

/// Settles for the explored cell that is closest to the goal: further steps deliver the route there. It
/// also works after `THIMBLE_NO_PATH` and `THIMBLE_OUT_OF_OPEN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_stop(search: *mut AStar) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(search, |it| it.search.stop()) })
}

/// Copies the cells that the route steps on, which leaves out the start, and sets `count` to how many
/// it has. If that is more than `capacity`, the status is
/// `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_path(
    search: *mut AStar,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::path(search, (cells, capacity), count) }
}

/// Fills a set of `THIMBLE_SET_WORDS` words with the cells that the search has explored so far, and says how much of its memory it
/// has needed. It looks at every cell of the level and does not pause, so it is for debugging.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_astar_explored(
    search: *mut AStar,
    grid: *const Grid,
    set: *mut u32,
    words: u32,
    peak: *mut Peak,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (level, (cells, _)) = (AStar::level(grid)?, it.capacities.arrays(arrays));
            report(&level.cells, (set, words, peak), [0, it.search.peak_open()], |at| {
                it.search.has_explored(cells, at)
            })
        })
    })
}
