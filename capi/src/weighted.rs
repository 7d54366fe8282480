//! A* on a grid with weights.

use core::ffi::c_void;
use core::task::{Poll, ready};

use nav_core::search::bare::WeightedSearch;

use crate::astar::Capacities;
use crate::budget::Budget;
use crate::explored::{Peak, report};
use crate::grid::{Grid, level_without_teleporters};
use crate::job::{self, Arrays, Job};
use crate::level::Level;
use crate::route::{Cell, Found};
use crate::search::{self, Kept, Outcome, Search, Traced, Writing};
use crate::status::{Result, Status, status};

/// For `THIMBLE_WEIGHTED_BYTES`.
pub const THIMBLE_WEIGHTED_FIXED_BYTES: u32 = 448;

/// Finds cheapest paths on a `thimble_grid` with no teleporters. On one with no weights, `thimble_astar` is faster.
#[derive(Debug)]
pub struct Weighted {
    search: WeightedSearch,
    capacities: Capacities,
    has_answer: bool,
}

impl Job for Weighted {
    const TAG: u32 = u32::from_le_bytes(*b"dear");
    const HEAD_BYTES: u32 = THIMBLE_WEIGHTED_FIXED_BYTES;
}

impl Search for Weighted {
    type Grid = Grid;
    type Level = Level;

    unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Level> {
        // SAFETY: the caller's.
        unsafe { level_without_teleporters(grid) }
    }

    fn start(&mut self, level: &Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        self.search.start(&level.view(), ends, self.capacities.cells as usize)
    }

    fn step(
        &mut self,
        level: &Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        self.search.step(
            (&level.view(), |cell| level.weight(cell)),
            self.capacities.arrays(arrays),
            budget,
        )
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
    }
}

impl Traced for Weighted {
    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = nav_core::Leg>) {
        self.search.route(self.capacities.arrays(arrays).0)
    }
}

impl Writing for Weighted {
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

/// As `thimble_astar_init`. Weights above 18 need two or three times as large an `open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_init(
    search: *mut *mut Weighted,
    memory: *mut c_void,
    size: u32,
    cells: u32,
    open: u32,
) -> Status {
    let capacities = Capacities { cells, open };
    let job = Weighted { search: WeightedSearch::IDLE, capacities, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), capacities.sizes(), job) })
}

/// As `thimble_astar_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_start(
    search: *mut Weighted,
    grid: *const Grid,
    start: Cell,
    goal: Cell,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::start(search, grid, [start, goal]) }
}

/// As `thimble_astar_step`. A step costs its length times the weight of the cell that it enters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_step(
    search: *mut Weighted,
    grid: *const Grid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::step(search, grid, budget, found) }
}

/// As `thimble_astar_stop`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_stop(search: *mut Weighted) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(search, |it| it.search.stop()) })
}

/// As `thimble_astar_path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_path(
    search: *mut Weighted,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::path(search, (cells, capacity), count) }
}

/// As `thimble_astar_explored`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_weighted_explored(
    search: *mut Weighted,
    grid: *const Grid,
    set: *mut u32,
    words: u32,
    peak: *mut Peak,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (level, (cells, _)) = (Weighted::level(grid)?, it.capacities.arrays(arrays));
            report(&level.cells, (set, words, peak), [0, it.search.peak_open()], |at| {
                it.search.has_explored(cells, at)
            })
        })
    })
}
