//! Fields of view.

use core::ffi::c_void;

use nav_core::tactics::bare::{FieldOfView, MAX_RADIUS};
use nav_core::{SearchError, tactics};

use crate::budget::{Budget, spending};
use crate::grid::{Grid, level};
use crate::job::{self, Job};
use crate::pointer::{changeable, input};
use crate::route::{Cell, Point};
use crate::status::{
    Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_SHORT_BUFFER, ready, require, status,
};

/// For `THIMBLE_FOV_BYTES`.
pub const THIMBLE_FOV_FIXED_BYTES: u32 = 128;

/// Finds every cell in view from one, by symmetric shadowcasting: of two open cells, each sees the other or neither does.
#[derive(Debug)]
pub struct Fov {
    view: FieldOfView,
    radius: u32,
}

impl Job for Fov {
    const TAG: u32 = u32::from_le_bytes(*b"view");
    const HEAD_BYTES: u32 = THIMBLE_FOV_FIXED_BYTES;
}

/// Where an agent looks from, and how far and how wide it sees. Zero is the default for all but the first two.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Viewpoint {
    /// It may be a solid cell.
    pub eye: Cell,
    /// In cells, as the crow flies.
    pub radius: u8,
    /// 1 to see only the open cells.
    pub without_walls: u8,
    /// How wide the cone is, or 0 for all round.
    pub degrees: u16,
    /// Any vector along the middle of the cone.
    pub facing: Point,
}

impl From<Viewpoint> for tactics::Viewpoint {
    fn from(it: Viewpoint) -> Self {
        let view = Self::new(it.eye.into(), it.radius);
        let view =
            if it.degrees == 0 { view } else { view.with_cone(it.facing.into(), it.degrees) };
        if it.without_walls == 0 { view } else { view.without_walls() }
    }
}

/// Makes a job in `memory` for views of up to this radius, which is at most 120.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_fov_init(
    fov: *mut *mut Fov,
    memory: *mut c_void,
    size: u32,
    radius: u32,
) -> Status {
    let arrays =
        require(radius <= MAX_RADIUS as u32, THIMBLE_BAD_ARGUMENT).map(|()| [radius, 24 * radius]);
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::init(fov, (memory, size), arrays, Fov { view: FieldOfView::IDLE, radius })
    })
}

/// Begins in constant time, dropping any other view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_fov_start(
    fov: *mut Fov,
    grid: *const Grid,
    viewpoint: *const Viewpoint,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        job::with(fov, |it, _| {
            Ok(it.view.start(
                &level(grid)?.cells,
                (*input(viewpoint)?).into(),
                it.radius as usize,
            )?)
        })
    })
}

/// Sets a bit in `seen` for each cell in view, while the budget lasts. It clears none, so a whole side can share one set. That
/// has `THIMBLE_SET_WORDS` words, and `THIMBLE_SET_HAS` reads it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_fov_step(
    fov: *mut Fov,
    grid: *const Grid,
    budget: *mut Budget,
    seen: *mut u32,
    words: u32,
) -> Status {
    // SAFETY: the crate's terms, and the arrays are as `thimble_fov_init` sized them.
    status(|| unsafe {
        job::with(fov, |it, mut arrays| {
            let (level, seen) = (level(grid)?, changeable(seen, words)?);
            let memory = (arrays.slice::<_, 1>(it.radius), arrays.slice::<_, 12>(2 * it.radius));
            let poll =
                spending(budget, |budget| it.view.step(&level.view(), memory, seen, budget))?;
            ready(poll.map_err(|why| {
                if why == SearchError::TooManyCells {
                    Stop::new(THIMBLE_SHORT_BUFFER)
                } else {
                    why.into()
                }
            }))
        })
    })
}
