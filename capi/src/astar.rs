//! A* on a grid.

use core::ffi::c_void;
use core::task::Poll;

use nav_core::search::bare::{Cells, GridEntry, GridSearch};

use crate::budget::Budget;
use crate::grid::{Grid, Level, level};
use crate::job::{self, Arrays, Job, MAX_INDEXED};
use crate::route::{Cell, Found};
use crate::search::{self, Outcome, Search};
use crate::status::{Result, Status, THIMBLE_BAD_ARGUMENT, require, status};

/// For `THIMBLE_ASTAR_BYTES`.
pub const THIMBLE_ASTAR_FIXED_BYTES: u32 = 256;

/// Finds shortest paths on a `thimble_grid`.
#[derive(Debug)]
pub struct AStar {
    search: GridSearch,
    cells: u32,
    open: u32,
    has_answer: bool,
}

impl Job for AStar {
    const TAG: u32 = u32::from_le_bytes(*b"star");
    const HEAD_BYTES: u32 = THIMBLE_ASTAR_FIXED_BYTES;
}

impl AStar {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> (&'a mut Cells<[u8]>, &'a mut [GridEntry]) {
        let cells =
            core::ptr::slice_from_raw_parts_mut(arrays.bytes(self.cells), self.cells as usize);
        // SAFETY: as `thimble_astar_init` sized them. `Cells` is its bytes, aligned and padded to 4.
        unsafe { (&mut *(cells as *mut Cells<[u8]>), arrays.slice::<_, 8>(self.open)) }
    }
}

impl Search for AStar {
    type Grid = Grid;
    type Level = Level;

    unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Self::Level> {
        // SAFETY: the caller's.
        unsafe { level(grid) }
    }

    fn start(&mut self, level: &Self::Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        self.search.start(level, ends, self.cells as usize)
    }

    fn step(
        &mut self,
        level: &Self::Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        self.search.step(level, self.arrays(arrays), budget)
    }

    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = nav_core::Leg>) {
        self.search.route(self.arrays(arrays).0)
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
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
    let arrays = require(open <= MAX_INDEXED, THIMBLE_BAD_ARGUMENT).map(|()| [cells, 8 * open]);
    let job = AStar { search: GridSearch::IDLE, cells, open, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), arrays, job) })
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
