//! Distance fields.

use core::ffi::c_void;
use core::task::Poll;

use nav_core::Cost;
use nav_core::search::bare::{Flood, FloodMemory, Leads, Purpose};

use crate::budget::{Budget, at_a_premium, spending};
use crate::explored::{Peak, report};
use crate::grid::{Grid, level, plain_level};
use crate::job::{self, Arrays, Job, MAX_INDEXED};
use crate::level::Level;
use crate::pointer::{inputs, output};
use crate::route::Cell;
use crate::search::Outcome;
use crate::status::{
    Result, Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_NO_PATH, ready, require, status,
};

/// For `THIMBLE_FIELD_BYTES`.
pub const THIMBLE_FIELD_FIXED_BYTES: u32 = 512;

/// The cost from each cell of a `thimble_grid` to the nearest of some sources: one flood that a whole crowd
/// can read. A cell can be read as soon as the flood has passed it.
#[derive(Debug)]
pub struct Field {
    flood: Flood,
    cells: u32,
    open: u32,
    /// Only a field that was made for weights links the code for them.
    weighted: Option<&'static Weighing>,
}

type Memory<'a> = FloodMemory<'a, u32>;

type Step = fn(
    &mut Flood,
    (&Level, &[nav_core::Cell]),
    &mut Memory<'_>,
    &mut nav_core::Budget,
) -> Poll<Outcome<()>>;

/// The calls of a [`Flood`] that read the level's rules.
#[derive(Debug)]
struct Weighing {
    step: Step,
    next: fn(&Flood, &Level, &[u32], nav_core::Cell) -> Option<nav_core::Cell>,
}

static WEIGHTED: Weighing = Weighing {
    step: |flood, (level, sources), memory, budget| {
        flood.step(&level.terrain(&level.view()), sources, memory, budget)
    },
    next: |flood, level, values, cell| flood.next(&level.terrain(&level.view()), values, cell),
};

impl Job for Field {
    const TAG: u32 = u32::from_le_bytes(*b"flow");
    const HEAD_BYTES: u32 = THIMBLE_FIELD_FIXED_BYTES;
}

impl Field {
    #[inline(always)]
    unsafe fn level<'a>(&self, grid: *const Grid) -> Result<&'a Level> {
        // SAFETY: the caller's.
        unsafe { if self.weighted.is_some() { level(grid) } else { plain_level(grid) } }
    }

    #[inline(always)]
    fn arrays<'a>(&self, mut arrays: Arrays) -> Memory<'a> {
        // SAFETY: as `thimble_field_init` sized them.
        unsafe {
            FloodMemory {
                values: arrays.slice::<_, 4>(self.cells),
                open: arrays.slice::<_, 4>(2 * self.open),
            }
        }
    }
}

/// Makes a field in `memory`, for levels of up to `cells` cells. `open`, at most 65,535, bounds the flood's
/// edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_init(
    field: *mut *mut Field,
    memory: *mut c_void,
    size: u32,
    cells: u32,
    open: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { init(field, (memory, size), [cells, open], None) }
}

/// The same for a grid with weights or teleporters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_init_weighted(
    field: *mut *mut Field,
    memory: *mut c_void,
    size: u32,
    cells: u32,
    open: u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { init(field, (memory, size), [cells, open], Some(&WEIGHTED)) }
}

unsafe fn init(
    field: *mut *mut Field,
    memory: (*mut c_void, u32),
    [cells, open]: [u32; 2],
    weighted: Option<&'static Weighing>,
) -> Status {
    let arrays = require(open <= MAX_INDEXED, THIMBLE_BAD_ARGUMENT)
        .map(|()| [cells.saturating_mul(4), 8 * open]);
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::init(field, memory, arrays, Field { flood: Flood::IDLE, cells, open, weighted })
    })
}

/// Begins a field that reaches as far as a cost of `limit`. `UINT32_MAX` is no limit. Call it whenever the sources move: each
/// cell keeps its old move until the new flood comes, and a flood that is under way is finished first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_start(
    field: *mut Field,
    grid: *const Grid,
    limit: u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(field, |it, _| {
            Ok(it.flood.start::<u32>(
                &it.level(grid)?.view(),
                it.cells as usize,
                Purpose::Towards,
                Cost(limit),
            )?)
        })
    })
}

/// Begins to turn a finished field into one that leads away from its sources. Step it again. Its costs
/// then mean only that lower is safer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_start_fleeing(field: *mut Field) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { job::with(field, |it, _| Ok(it.flood.start_fleeing::<u32>()?)) })
}

/// Floods while the budget lasts. It reads the sources as it begins. One that is off the map is passed over, and one that is
/// solid draws agents as near as they can get.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_step(
    field: *mut Field,
    grid: *const Grid,
    sources: *const Cell,
    count: u32,
    budget: *mut Budget,
) -> Status {
    const {
        assert!(
            size_of::<Cell>() == size_of::<nav_core::Cell>()
                && align_of::<Cell>() == align_of::<nav_core::Cell>()
        );
        assert!(core::mem::offset_of!(nav_core::Cell, x) == 0);
    };
    // SAFETY: the crate's terms, and the two kinds of cell are laid out alike.
    status(|| unsafe {
        job::with(field, |it, arrays| {
            let (level, sources, memory) =
                (it.level(grid)?, inputs(sources.cast(), count)?, &mut it.arrays(arrays));
            ready(spending(budget, |budget| match it.weighted {
                Some(weighted) => (weighted.step)(&mut it.flood, (level, sources), memory, budget),
                None => at_a_premium(budget, |budget| {
                    it.flood.step(&level.view(), sources, memory, budget)
                }),
            })?)
        })
    })
}

/// A cell's cost. The status is `THIMBLE_NO_PATH` where the flood has not reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_cost(
    field: *mut Field,
    cell: Cell,
    cost: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(field, |it, arrays| {
            output(cost)?.write(
                it.flood
                    .cost(it.arrays(arrays).values, cell.into())
                    .ok_or(Stop::new(THIMBLE_NO_PATH))?,
            );
            Ok(())
        })
    })
}

/// The neighbour to step to, or `cell` itself if there is none better, as at a source. The status is
/// `THIMBLE_NO_PATH` where the flood has not reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_next(
    field: *mut Field,
    grid: *const Grid,
    cell: Cell,
    next: *mut Cell,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(field, |it, arrays| {
            let (level, next, values) = (it.level(grid)?, output(next)?, it.arrays(arrays).values);
            let step = match it.weighted {
                Some(weighted) => (weighted.next)(&it.flood, level, values, cell.into()),
                None => it.flood.next(&level.view(), values, cell.into()),
            };
            require(
                step.is_some() || it.flood.cost(values, cell.into()).is_some(),
                THIMBLE_NO_PATH,
            )?;
            next.write(step.map_or(cell, Cell::from));
            Ok(())
        })
    })
}

/// Lends a field to a crowd.
#[inline(always)]
pub(crate) unsafe fn with_leads(
    field: *mut Field,
    grid: *const Grid,
    work: impl FnOnce(&Leads) -> Result,
) -> Result {
    // SAFETY: the caller's.
    unsafe {
        job::with(field, |it, arrays| {
            let (level, values) = (it.level(grid)?, &*it.arrays(arrays).values);
            work(&Leads {
                lead: &|cell, budget| {
                    it.flood.lead(&level.terrain(&level.view()), values, cell, budget)
                },
                height: &|cell| it.flood.height(values, cell),
            })
        })
    }
}

/// As `thimble_astar_explored`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_field_explored(
    field: *mut Field,
    grid: *const Grid,
    set: *mut u32,
    words: u32,
    peak: *mut Peak,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(field, |it, arrays| {
            let (level, values) = (it.level(grid)?, it.arrays(arrays).values);
            report(&level.cells, (set, words, peak), [0, it.flood.peak_open()], |at| {
                it.flood.cost(values, at).is_some()
            })
        })
    })
}
