//! Hub labels.

use core::ffi::c_void;
use core::task::Poll;

use nav_core::space::Overlaid;
use nav_core::space::bare::overlaid;
use nav_core::table::bare::{self, LabelSearch};
use nav_core::{Route, SearchError};

use crate::budget::Budget;
use crate::grid::{Grid, level};
use crate::job::{self, Arrays, Job};
use crate::level::{Kind, Level};
use crate::route::{Cell, Found, Written};
use crate::search::{self, Kept, Outcome, Pausing, Search, Writing};
use crate::status::{Result, Status, THIMBLE_BAD_ARGUMENT, THIMBLE_WRONG_KIND, require, status};

/// For `THIMBLE_LABELS_BYTES`.
pub const THIMBLE_LABELS_FIXED_BYTES: u32 = 192;
/// So many `slots` serve any level.
pub const THIMBLE_MAX_SLOTS: u32 = 512;
/// So many `portals` do.
pub const THIMBLE_MAX_PORTALS: u32 = 128;

/// Reads shortest paths from a grid of `thimble_grid_open_labels`, with no search. It goes round the doors that were baked with
/// the level. A route that meets any other edit is `THIMBLE_BLOCKED`.
#[derive(Debug)]
pub struct Labels {
    search: LabelSearch,
    slots: u32,
    portals: u32,
    written: Written,
    has_answer: bool,
}

impl Job for Labels {
    const TAG: u32 = u32::from_le_bytes(*b"labs");
    const HEAD_BYTES: u32 = THIMBLE_LABELS_FIXED_BYTES;
}

#[inline(always)]
fn world(level: &Level) -> Outcome<Overlaid<'_, nav_core::Labels<'static>>> {
    let Kind::Labels(labels) = level.cells.kind else { return Err(SearchError::WrongLevel) };
    Ok(overlaid(labels, level.edits()))
}

impl Labels {
    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> bare::Arrays<'a> {
        // SAFETY: as `thimble_labels_init` sized them.
        unsafe { (arrays.slice::<_, 4>(self.slots), arrays.slice::<_, 12>(self.portals)) }
    }
}

impl Pausing for Labels {
    fn written(&mut self) -> &mut Written {
        &mut self.written
    }

    fn write_route(
        &mut self,
        (level, arrays): (&Level, Arrays),
        route: &mut impl Route<Part = nav_core::route::Stride>,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<()>> {
        self.search.write_route(&world(level)?, self.arrays(arrays), route, budget)
    }
}

impl Search for Labels {
    type Grid = Grid;
    type Level = Level;

    unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Level> {
        // SAFETY: the caller's.
        let level = unsafe { level(grid) }?;
        require(matches!(level.cells.kind, Kind::Labels(_)), THIMBLE_WRONG_KIND).map(|()| level)
    }

    fn start(&mut self, level: &Level, ends: [nav_core::Cell; 2]) -> Outcome<()> {
        self.search.start(&world(level)?, ends, [self.slots as usize, self.portals as usize])
    }

    fn step(
        &mut self,
        level: &Level,
        arrays: Arrays,
        budget: &mut nav_core::Budget,
    ) -> Poll<Outcome<nav_core::Found>> {
        self.search.step(&world(level)?, self.arrays(arrays), budget)
    }

    fn has_answer(&mut self) -> &mut bool {
        &mut self.has_answer
    }
}

impl Writing for Labels {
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
        self.search.last_free_cell()
    }
}

/// Makes a search in `memory`. `bake` says how many `slots` and `portals` a level needs, and writes both into a header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_labels_init(
    search: *mut *mut Labels,
    memory: *mut c_void,
    size: u32,
    slots: u32,
    portals: u32,
) -> Status {
    const {
        assert!(THIMBLE_MAX_SLOTS as usize == nav_core::Labels::MAX_SLOTS);
        assert!(THIMBLE_MAX_PORTALS as usize == nav_core::Labels::MAX_PORTALS);
    };
    let is_sound = slots <= THIMBLE_MAX_SLOTS && portals <= THIMBLE_MAX_PORTALS;
    let arrays = require(is_sound, THIMBLE_BAD_ARGUMENT).map(|()| [4 * slots, 12 * portals]);
    let written = (nav_core::Cell::new(0, 0), 0);
    let job = Labels { search: LabelSearch::IDLE, slots, portals, written, has_answer: false };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(search, (memory, size), arrays, job) })
}

/// As `thimble_astar_start`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_labels_start(
    search: *mut Labels,
    grid: *const Grid,
    start: Cell,
    goal: Cell,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::start(search, grid, [start, goal]) }
}

/// Works out the distance while the budget lasts. Once there is an answer, each further call repeats it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_labels_step(
    search: *mut Labels,
    grid: *const Grid,
    budget: *mut Budget,
    found: *mut Found,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::step(search, grid, budget, found) }
}

/// Does what is left of the query, and then writes its cells as `thimble_astar_path` does, while the budget lasts. Pass the
/// same buffer until it is no longer `THIMBLE_PENDING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_labels_write(
    search: *mut Labels,
    grid: *const Grid,
    budget: *mut Budget,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { search::write((search, grid, budget), (cells, capacity), count) }
}
