//! The general search.

use core::ffi::c_void;
use core::task::{Poll, ready};

use nav_core::Route;
use nav_core::search::Strategy;
use nav_core::search::bare::{self, SearchEntry, SearchNodes};
use nav_core::space::MAX_CELLS;

use crate::budget::Budget;
use crate::explored::{Peak, report};
use crate::grid::{Grid, level};
use crate::job::{self, Arrays, Job};
use crate::level::Level;
use crate::route::{Cell, Found, Written};
use crate::search::{self, Kept, Outcome, Pausing, Search, Writing};
use crate::status::{Result, Status, Stop, THIMBLE_BAD_ARGUMENT, require, status};

/// For `THIMBLE_SEARCH_BYTES`.
pub const THIMBLE_SEARCH_FIXED_BYTES: u32 = 576;

/// The cheapest route, with an estimate to guide it. A new search has this strategy.
pub const THIMBLE_STRATEGY_A_STAR: u32 = 0;
/// The cheapest route, with none.
pub const THIMBLE_STRATEGY_DIJKSTRA: u32 = 1;
/// The fewest steps.
pub const THIMBLE_STRATEGY_BREADTH_FIRST: u32 = 2;
/// Some route, and often a long one.
pub const THIMBLE_STRATEGY_DEPTH_FIRST: u32 = 3;
/// Some route, quickly.
pub const THIMBLE_STRATEGY_GREEDY: u32 = 4;

const STRATEGIES: [Strategy; 5] = [
    Strategy::A_STAR,
    Strategy::DIJKSTRA,
    Strategy::BREADTH_FIRST,
    Strategy::DEPTH_FIRST,
    Strategy::GREEDY,
];

/// Finds paths on any `thimble_grid`, with its teleporters too, by any of five strategies. It is slower than `thimble_weighted`,
/// and takes eight times the memory.
#[derive(Debug)]
pub struct General {
    search: bare::Search,
    strategy: Strategy,
    cells: u32,
    open: u32,
    written: Written,
    has_answer: bool,
}

impl Job for General {
    const TAG: u32 = u32::from_le_bytes(*b"seek");
    const HEAD_BYTES: u32 = THIMBLE_SEARCH_FIXED_BYTES;
}

impl General {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> (SearchNodes<'a>, &'a mut [SearchEntry]) {
        // SAFETY: as `thimble_search_init` sized them.
        unsafe {
            let nodes =
                SearchNodes(arrays.slice::<_, 4>(self.cells), arrays.slice::<_, 4>(self.cells));
            (nodes, arrays.slice::<_, 8>(self.open))
        }
    }
}

impl Search for General {
    type Grid = Grid;
    type Level = Level;

    unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Level> {
        // SAFETY: the caller's.
        unsafe { level(grid) }
    }

    fn start(&mut self, level: &Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        self.search.start(&level.terrain(&level.view()), ends, self.strategy, self.cells as usize)
    }

    fn step(
        &mut self,
        level: &Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        let arrays = self.arrays(arrays);
        self.search.step(&level.terrain(&level.view()), arrays, budget)
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
    }
}

impl Pausing for General {
    fn write_route(
        &mut self,
        (level, arrays): (&Level, Arrays),
        route: &mut impl Route<Part = nav_core::route::Stride>,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>> {
        ready!(self.step(level, arrays.clone(), budget))?;
        let (nodes, _) = self.arrays(arrays);
        self.search.write_route(&level.terrain(&level.view()), &nodes, route, budget)
    }

    fn written(&mut self) -> &mut Written {
        &mut self.written
    }
}

impl Writing for General {
    fn write(
        &mut self,
        level: &Level,
        arrays: Arrays,
        route: &mut Kept,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>> {
        self.write_route((level, arrays), route, budget)
    }

    fn closest(&self) -> Option<nav_core::Cell> {
        self.search.closest()
    }
}

/// As `thimble_astar_init`, but `cells` and `open` are each at most 4,194,304.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_init(
    search: *mut *mut General,
    memory: *mut c_void,
    size: u32,
    cells: u32,
    open: u32,
) -> Status {
    let arrays = require(cells.max(open) <= MAX_CELLS, THIMBLE_BAD_ARGUMENT)
        .map(|()| [4 * cells, 4 * cells, 8 * open]);
    let (strategy, written) = (Strategy::A_STAR, (nav_core::Cell::new(0, 0), 0));
    let job =
        General { search: bare::Search::IDLE, strategy, cells, open, written, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), arrays, job) })
}

/// Chooses a `THIMBLE_STRATEGY_`, from the next start on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_set_strategy(
    search: *mut General,
    strategy: u32,
) -> Status {
    status(|| {
        let &strategy = STRATEGIES.get(strategy as usize).ok_or(Stop::new(THIMBLE_BAD_ARGUMENT))?;
        // SAFETY: the crate's terms.
        unsafe { job::change(search, |it| it.strategy = strategy) }
    })
}

/// As `thimble_astar_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_start(
    search: *mut General,
    grid: *const Grid,
    start: Cell,
    goal: Cell,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::start(search, grid, [start, goal]) }
}

/// As `thimble_weighted_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_step(
    search: *mut General,
    grid: *const Grid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::step(search, grid, budget, found) }
}

/// As `thimble_astar_stop`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_stop(search: *mut General) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(search, |it| it.search.stop()) })
}

/// As `thimble_labels_write`. A teleport is one cell of the path: the one that it leads to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_write(
    search: *mut General,
    grid: *const Grid,
    budget: *mut Budget,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::write((search, grid, budget), (cells, capacity), count) }
}

/// As `thimble_astar_explored`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_search_explored(
    search: *mut General,
    grid: *const Grid,
    set: *mut u32,
    words: u32,
    peak: *mut Peak,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (level, (nodes, _)) = (level(grid)?, it.arrays(arrays));
            let view = level.view();
            let terrain = level.terrain(&view);
            report(&level.cells, (set, words, peak), [0, it.search.peak_open()], |at| {
                it.search.has_explored(&terrain, &nodes, at)
            })
        })
    })
}
