//! Lines of sight, and cones of view.

use nav_core::tactics::Vision;
use nav_core::{Grid as _, smooth};

use crate::budget::{Budget, spending};
use crate::grid::{Grid, level};
use crate::level::IS_FULL;
use crate::pointer::{Opened, output};
use crate::route::Point;
use crate::status::{Status, Stop, THIMBLE_NEEDS_SQUARES, ready, require, status};

const SIGHT: u32 = u32::from_le_bytes(*b"line");
/// A cone is measured as on squares, so where there can be hexagons a sight within one is told from a plain line.
const SIGHT_IN_CONE: u32 = if IS_FULL { u32::from_le_bytes(*b"beam") } else { SIGHT };
const CONE: u32 = u32::from_le_bytes(*b"cone");

/// Finds out whether one point can be seen from another. It needs no other memory, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct Sight {
    opaque: [u32; 10],
}

/// How far and how wide an agent sees. It may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct Cone {
    opaque: [u32; 4],
}

/// Makes a cone that reaches `range` cells, and is so many degrees wide. From 360 on it is all round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_cone_init(cone: *mut Cone, range: u8, degrees: u16) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(cone, CONE, Ok(Vision::new(range, degrees))) })
}

/// Begins to look along a line, which walls and shut doors block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_sight_start(sight: *mut Sight, from: Point, to: Point) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(sight, SIGHT, Ok(smooth::Sight::new(from.into(), to.into()))) })
}

/// The same within a cone. `facing` is any vector, and zero sees all round. A solid target is seen if its face is. On hexagons,
/// use a `thimble_fov`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_sight_start_cone(
    sight: *mut Sight,
    cone: *const Cone,
    eye: Point,
    facing: Point,
    target: Point,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        Opened::put_with(sight, SIGHT_IN_CONE, Opened::get(cone, CONE), |vision: &Vision| {
            vision.look(eye.into(), facing.into(), target.into())
        })
    })
}

/// Looks while the budget lasts, and gives 1 if the way is clear. Once there is an answer, each further call repeats it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_sight_step(
    sight: *mut Sight,
    grid: *const Grid,
    budget: *mut Budget,
    is_clear: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let is_in_cone = IS_FULL && Opened::<smooth::Sight>::get(sight, SIGHT_IN_CONE).is_ok();
        let sight: &mut smooth::Sight =
            Opened::get_mut(sight, if is_in_cone { SIGHT_IN_CONE } else { SIGHT })?;
        let (level, is_clear) = (level(grid)?, output(is_clear)?);
        require(!is_in_cone || level.cells.stagger().is_none(), THIMBLE_NEEDS_SQUARES)?;
        is_clear.write(
            ready(
                spending(budget, |budget| sight.step(&level.view(), budget))?.map(Ok::<_, Stop>),
            )?
            .into(),
        );
        Ok(())
    })
}
