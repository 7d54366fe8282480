//! Crowds: making one, and its frame. `agents` has the calls about one agent.

pub mod agents;
mod finder;
mod kinds;
mod storage;

use core::ffi::c_void;
use core::ptr::NonNull;

use nav_core::crowd::{Bodies, Passing, Tiles};

use self::finder::Finder;
use self::kinds::{AnyCrowd, Kind, Lent};
use self::storage::Lender;
use crate::astar::AStar;
use crate::budget::Budget;
use crate::field::{self, Field};
use crate::general::General;
use crate::grid::Grid;
use crate::job::{self, Arrays, Job, rounded};
use crate::labels::Labels;
use crate::search::Writing;
use crate::status::{Result, Status, THIMBLE_BAD_ARGUMENT, THIMBLE_SHORT_BUFFER, require, status};
use crate::weighted::Weighted;

/// For `THIMBLE_CROWD_BYTES`.
pub const THIMBLE_CROWD_FIXED_BYTES: u32 = 640;
/// The same.
pub const THIMBLE_CROWD_AGENT_BYTES: u32 = 104;
/// The most agents in a crowd.
pub const THIMBLE_MAX_AGENTS: u32 = 16_383;

/// Agents that walk to where they are sent, in one call a frame. Their routes heed a grid's weights and doors.
#[derive(Debug)]
pub struct Crowd {
    /// It lies in the job's own memory.
    crowd: NonNull<dyn AnyCrowd>,
}

impl Job for Crowd {
    const TAG: u32 = u32::from_le_bytes(*b"many");
    const HEAD_BYTES: u32 = 24;
}

#[inline(always)]
unsafe fn with(crowd: *mut Crowd, work: impl FnOnce(&mut dyn AnyCrowd) -> Result) -> Status {
    // SAFETY: the crate's terms, and `init` made the crowd.
    status(|| unsafe { job::with(crowd, |it, _| work(it.crowd.as_mut())) })
}

/// The way of sharing space takes so many bytes more, and so many more for each agent.
#[inline(always)]
unsafe fn init<H: Kind>(
    (handle, memory, size): (*mut *mut Crowd, *mut c_void, u32),
    (agents, tiles): (u32, [u16; 2]),
    [more, each]: [u32; 2],
) -> Result {
    let is_sound =
        agents <= THIMBLE_MAX_AGENTS && tiles[0].max(tiles[1]) <= nav_core::space::MAX_SIDE;
    let bytes = (THIMBLE_CROWD_FIXED_BYTES - Crowd::HEAD_BYTES)
        .wrapping_add(more)
        .wrapping_add((THIMBLE_CROWD_AGENT_BYTES + each).wrapping_mul(agents));
    let mut lender =
        Lender { arrays: Arrays::of::<Crowd>(memory), room: Some(bytes), agents, tiles };
    const {
        assert!(
            size_of::<Lent<Passing>>() < (THIMBLE_CROWD_FIXED_BYTES - Crowd::HEAD_BYTES) as usize
        )
    };
    let mut crowd = lender.take::<Lent<H>>(1).cast::<Lent<H>>();
    let sizes = require(is_sound, THIMBLE_BAD_ARGUMENT)
        .and(require(lender.room.is_some(), THIMBLE_SHORT_BUFFER));
    // SAFETY: the crate's terms. Once the job is made, the lender's bytes are known to be there.
    unsafe {
        job::init(handle, (memory, size), sizes.map(|()| [bytes]), Crowd { crowd })?;
        crowd.write(Lent::new(Finder::NONE));
        crowd.as_mut().borrow_from(&mut lender);
    }
    require(lender.room.is_some(), THIMBLE_SHORT_BUFFER)
}

/// Makes a crowd in `memory` for up to so many agents, which pass through each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_init(
    crowd: *mut *mut Crowd,
    memory: *mut c_void,
    size: u32,
    agents: u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { init::<Passing>((crowd, memory, size), (agents, [0; 2]), [0, 0]) })
}

/// The same for agents that each hold one tile of a level of up to `width` by `height`, and never overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_init_tiles(
    crowd: *mut *mut Crowd,
    memory: *mut c_void,
    size: u32,
    agents: u32,
    width: u16,
    height: u16,
) -> Status {
    let more = rounded((u32::from(width) * u32::from(height)).saturating_mul(2)).wrapping_add(128);
    // SAFETY: the crate's terms.
    status(|| unsafe {
        init::<Tiles<0, 0>>((crowd, memory, size), (agents, [width, height]), [more, 40])
    })
}

/// The same for round bodies that steer clear of each other. They need a grid of squares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_init_bodies(
    crowd: *mut *mut Crowd,
    memory: *mut c_void,
    size: u32,
    agents: u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { init::<Bodies>((crowd, memory, size), (agents, [0; 2]), [576, 80]) })
}

unsafe fn use_search(crowd: *mut Crowd, search: *mut (impl Writing + 'static)) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| Finder::new(search).map(|finder| *it.finder() = finder)) }
}

/// Gives a crowd the search that finds all its routes, before the first `thimble_crowd_go`. Use that search for nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_use_astar(crowd: *mut Crowd, search: *mut AStar) -> Status {
    // SAFETY: the crate's terms.
    unsafe { use_search(crowd, search) }
}

/// The same for a grid with weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_use_weighted(
    crowd: *mut Crowd,
    search: *mut Weighted,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { use_search(crowd, search) }
}

/// The same for a grid with teleporters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_use_search(
    crowd: *mut Crowd,
    search: *mut General,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { use_search(crowd, search) }
}

/// The same for a grid of labels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_use_labels(
    crowd: *mut Crowd,
    search: *mut Labels,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { use_search(crowd, search) }
}

/// Gives their next moves to the agents that were sent by `thimble_crowd_go_with_field`. Call it once a frame, before the update and
/// with the same grid. It does one piece even if the budget is spent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_follow(
    crowd: *mut Crowd,
    grid: *const Grid,
    field: *mut Field,
    budget: *mut Budget,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe {
        with(crowd, |it| field::with_leads(field, grid, |leads| it.follow(grid, leads, budget)))
    }
}

/// Moves every agent on by a frame, and plans for those that need it. The moving is always done, and charged to the budget.
/// All else keeps within what is left and one piece, or two on tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_crowd_update(
    crowd: *mut Crowd,
    grid: *const Grid,
    budget: *mut Budget,
) -> Status {
    // SAFETY: the crate's terms.
    unsafe { with(crowd, |it| it.update(grid, budget)) }
}
