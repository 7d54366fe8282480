//! Jump point search on a baked grid.

use core::ffi::c_void;
use core::task::Poll;

use nav_core::search::bare::JumpSearch;

use crate::bit_grid::{BitGrid, Bits, Memory};
use crate::budget::Budget;
use crate::explored::{Peak, report};
use crate::job::{self, Arrays, Job, MAX_INDEXED};
use crate::route::{Cell, Found};
use crate::search::{self, Outcome, Search, Traced};
use crate::status::{Result, Status, THIMBLE_BAD_ARGUMENT, require, status};

/// For `THIMBLE_JPS_BYTES`.
pub const THIMBLE_JPS_FIXED_BYTES: u32 = 192;

/// Finds shortest paths on a `thimble_bit_grid`: faster than A*, and in less RAM.
#[derive(Debug)]
pub struct Jps {
    search: JumpSearch,
    nodes: u32,
    open: u32,
    has_answer: bool,
}

impl Job for Jps {
    const TAG: u32 = u32::from_le_bytes(*b"jump");
    const HEAD_BYTES: u32 = THIMBLE_JPS_FIXED_BYTES;
}

impl Jps {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> Memory<'a> {
        let Self { nodes, open, .. } = *self;
        // SAFETY: as `thimble_jps_init` sized them.
        unsafe {
            (arrays.slice::<_, 12>(nodes), arrays.slice::<_, 2>(nodes), arrays.slice::<_, 8>(open))
        }
    }
}

impl Search for Jps {
    type Grid = BitGrid;
    type Level = Bits;

    unsafe fn level<'a>(grid: *const BitGrid) -> Result<&'a Self::Level> {
        // SAFETY: the caller's.
        unsafe { Bits::of(grid) }
    }

    fn start(&mut self, level: &Self::Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        level.start(&mut self.search, ends)
    }

    fn step(
        &mut self,
        level: &Self::Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        let memory = self.arrays(arrays);
        level.step(&mut self.search, memory, budget)
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
    }
}

impl Traced for Jps {
    fn route(&self, arrays: Arrays) -> (nav_core::Cell, impl Iterator<Item = nav_core::Leg>) {
        self.search.route(self.arrays(arrays).0)
    }
}

/// Makes a search in `memory`, for `nodes` jump points, of which `open` can wait at once. Each is at most
/// 65,535; `cargo xtask budget --map LEVEL --algo jps` says what a level needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_init(
    search: *mut *mut Jps,
    memory: *mut c_void,
    size: u32,
    nodes: u32,
    open: u32,
) -> Status {
    let arrays = require(nodes.max(open) <= MAX_INDEXED, THIMBLE_BAD_ARGUMENT)
        .map(|()| [12 * nodes, 2 * nodes, 8 * open]);
    let job = Jps { search: JumpSearch::IDLE, nodes, open, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), arrays, job) })
}

/// As `thimble_astar_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_start(
    search: *mut Jps,
    grid: *const BitGrid,
    start: Cell,
    goal: Cell,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::start(search, grid, [start, goal]) }
}

/// As `thimble_astar_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_step(
    search: *mut Jps,
    grid: *const BitGrid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::step(search, grid, budget, found) }
}

/// As `thimble_astar_stop`, but the route ends at the closest jump point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_stop(search: *mut Jps) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::change(search, |it| it.search.stop()) })
}

/// As `thimble_astar_path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_path(
    search: *mut Jps,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::path(search, (cells, capacity), count) }
}

/// As `thimble_astar_explored`. The cells are its jump points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_jps_explored(
    search: *mut Jps,
    grid: *const BitGrid,
    set: *mut u32,
    words: u32,
    peak: *mut Peak,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(search, |it, arrays| {
            let (bits, (nodes, heads, _)) = (Bits::of(grid)?, it.arrays(arrays));
            report(&bits.grid, (set, words, peak), it.search.peaks(), |at| {
                it.search.has_explored((nodes, heads), at)
            })
        })
    })
}
