//! Where a unit can go in one move.

use core::ffi::c_void;

use nav_core::turns::bare::{Reached, Reacher, Slot};
use nav_core::turns::{Passage, reach_cells};

use crate::budget::{Budget, spending};
use crate::grid::{Grid, level};
use crate::job::{self, Arrays, Job};
use crate::pointer::{fill, input, output};
use crate::route::{Cell, Trace};
use crate::status::{
    Result, Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_BAD_CALLBACK, THIMBLE_NO_PATH,
    THIMBLE_NOT_READY, THIMBLE_SHORT_BUFFER, ready, require, status,
};

/// For `THIMBLE_REACH_BYTES`.
pub const THIMBLE_REACH_FIXED_BYTES: u32 = 608;

/// The unit cannot enter: an enemy, or water.
pub const THIMBLE_PASSAGE_BLOCKED: u32 = 0;
/// It can stop there, or go on. Add the cost, from 1 to 255.
pub const THIMBLE_PASSAGE_OPEN: u32 = 256;
/// It can pass, but not stop: a friend. Add the cost.
pub const THIMBLE_PASSAGE_THROUGH: u32 = 512;
/// It can stop, but not go on: a zone of control. Add the cost.
pub const THIMBLE_PASSAGE_ENDS: u32 = 768;

/// What it takes on a Cortex-M0+ to reach the callback, and what that is taken to cost.
const CALL_CREDITS: u16 = 70;
const DEFAULT_CREDITS: u16 = 40;

/// Finds the cells that a unit can move to on so many points, what each costs, and the path there.
#[derive(Debug)]
pub struct Reach {
    reacher: Reacher,
    steps: u8,
    has_callback_failed: bool,
    has_answer: bool,
}

impl Job for Reach {
    const TAG: u32 = u32::from_le_bytes(*b"near");
    const HEAD_BYTES: u32 = THIMBLE_REACH_FIXED_BYTES;
}

/// What each open cell is to one unit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Mover {
    /// It is given to the callback, and may be null.
    pub context: *mut c_void,
    /// Gives a `THIMBLE_PASSAGE_`, and is asked about each cell once. If it is null, each open cell costs its weight.
    pub passage: Option<unsafe extern "C" fn(context: *mut c_void, cell: Cell) -> u32>,
    /// What one call costs, or 0 for 40.
    pub credits: u16,
}

/// A cell that a unit can stop on.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Place {
    /// Where it is.
    pub cell: Cell,
    /// The points that it takes to get there.
    pub cost: u32,
}

impl Reach {
    #[inline(always)]
    fn slots<'a>(&self, mut arrays: Arrays) -> &'a mut [Slot] {
        // SAFETY: as `thimble_reach_init` sized them.
        unsafe { arrays.slice::<_, 4>(reach_cells(self.steps) as u32) }
    }
}

/// Makes a job in `memory` for moves of up to so many steps, at most 126, on a level of any size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_init(
    reach: *mut *mut Reach,
    memory: *mut c_void,
    size: u32,
    steps: u32,
) -> Status {
    let arrays =
        require(steps <= 126, THIMBLE_BAD_ARGUMENT).map(|()| [4 * reach_cells(steps as u8) as u32]);
    let job = Reach {
        reacher: Reacher::IDLE,
        steps: steps as u8,
        has_callback_failed: false,
        has_answer: false,
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(reach, (memory, size), arrays, job) })
}

/// Begins in constant time. The unit can always stay where it is, and leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_start(
    reach: *mut Reach,
    grid: *const Grid,
    from: Cell,
    points: u8,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(reach, |it, _| {
            let level = level(grid)?;
            (it.has_callback_failed, it.has_answer) = (false, false);
            Ok(it.reacher.start(&level.cells, from.into(), points, it.steps + 1)?)
        })
    })
}

/// Works while the budget lasts. A step costs what the cell that it enters does, diagonal or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_step(
    reach: *mut Reach,
    grid: *const Grid,
    mover: *const Mover,
    budget: *mut Budget,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(reach, |it, arrays| {
            let (level, &Mover { context, passage, credits }) = (level(grid)?, input(mover)?);
            let (slots, has_failed) =
                (it.slots(arrays), core::cell::Cell::from_mut(&mut it.has_callback_failed));
            let ask = |cell: nav_core::Cell| {
                let Some(passage) = passage else { return Passage::Open(level.weight(cell)) };
                let answer = passage(context, cell.into());
                match answer & !255 {
                    THIMBLE_PASSAGE_OPEN => Passage::Open(answer as u8),
                    THIMBLE_PASSAGE_THROUGH => Passage::Through(answer as u8),
                    THIMBLE_PASSAGE_ENDS => Passage::Ends(answer as u8),
                    _ => {
                        has_failed.set(has_failed.get() || answer != THIMBLE_PASSAGE_BLOCKED);
                        Passage::Blocked
                    }
                }
            };
            it.reacher.set_passage_credits(CALL_CREDITS.saturating_add(if credits == 0 {
                DEFAULT_CREDITS
            } else {
                credits
            }));
            let poll =
                spending(budget, |budget| it.reacher.step(&level.view(), ask, slots, budget))?;
            require(!it.has_callback_failed, THIMBLE_BAD_CALLBACK)?;
            ready(poll).map(|()| it.has_answer = true)
        })
    })
}

#[inline(always)]
unsafe fn read(reach: *mut Reach, work: impl FnOnce(Reached<'_>) -> Result) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(reach, |it, arrays| {
            require(it.has_answer, THIMBLE_NOT_READY)?;
            work(it.reacher.reached(it.slots(arrays)))
        })
    })
}

/// What it costs to move to a cell. The status is `THIMBLE_NO_PATH` if the unit cannot stop there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_cost(
    reach: *mut Reach,
    cell: Cell,
    cost: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        read(reach, |it| {
            output(cost)?.write(it.cost(cell.into()).ok_or(Stop::new(THIMBLE_NO_PATH))?.into());
            Ok(())
        })
    }
}

/// Copies each cell that the unit can stop on, from the cheapest, and sets `count` to how many there are. If that is more than
/// `capacity`, the status is `THIMBLE_SHORT_BUFFER`, and the buffer holds the beginning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_cells(
    reach: *mut Reach,
    places: *mut Place,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        read(reach, |it| {
            let (count, mut all) = (
                output(count)?,
                it.cells().map(|(cell, cost)| Place { cell: cell.into(), cost: cost.into() }),
            );
            let length = fill(places, capacity, &mut all)? + all.count() as u32;
            require(*count.write(length) <= capacity, THIMBLE_SHORT_BUFFER)
        })
    }
}

/// The cheapest way to such a cell, as `thimble_astar_path` gives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_reach_path(
    reach: *mut Reach,
    to: Cell,
    cells: *mut Cell,
    capacity: u32,
    count: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        read(reach, |it| {
            let mut trace = Trace::new((cells, capacity), count)?;
            it.write_route(to.into(), &mut trace).ok_or(Stop::new(THIMBLE_NO_PATH))?;
            trace.finish()
        })
    }
}
