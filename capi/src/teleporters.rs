//! Links between any two cells.

use crate::grid::{Grid, level_mut};
use crate::level::{IS_FULL, Kind};
use crate::pointer::inputs;
use crate::route::Cell;
use crate::status::{
    Status, THIMBLE_BAD_ARGUMENT, THIMBLE_NEEDS_FULL, THIMBLE_WRONG_KIND, require, status,
};

/// A one-way link between any two cells. It works while both are open.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Teleporter {
    /// Where it is entered.
    pub from: Cell,
    /// Where it leads.
    pub to: Cell,
    /// At least 1. A straight step costs 12.
    pub cost: u32,
}

/// Gives a grid teleporters, which are read where they lie. `thimble_search` and a field of `_init_weighted` take them, and so does
/// a crowd on that search. It needs the library of `sdk --full`. Labels take none, which is `THIMBLE_WRONG_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_set_teleporters(
    grid: *mut Grid,
    teleporters: *const Teleporter,
    count: u32,
) -> Status {
    const { assert!(size_of::<Teleporter>() == size_of::<nav_core::Teleporter>()) };
    status(|| {
        // SAFETY: the crate's terms, and the two kinds of teleporter are laid out alike.
        let (level, all) = unsafe {
            (level_mut(grid)?, inputs(teleporters.cast::<nav_core::Teleporter>(), count)?)
        };
        require(all.iter().all(|it| it.cost().0 > 0), THIMBLE_BAD_ARGUMENT)?;
        require(!matches!(level.cells.kind, Kind::Labels(_)), THIMBLE_WRONG_KIND)?;
        require(IS_FULL, THIMBLE_NEEDS_FULL).map(|()| level.teleporters = all)
    })
}
