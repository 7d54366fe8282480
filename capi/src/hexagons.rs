//! Levels of hexagons.

use nav_core::{Grid as _, Stagger};

use crate::grid::{Grid, level, level_mut};
use crate::level::{IS_FULL, Kind};
use crate::pointer::output;
use crate::route::{Cell, Point};
use crate::status::{
    Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_NEEDS_FULL, THIMBLE_WRONG_KIND, require, status,
};

/// Rows 1, 3, 5 and so on are shifted east by half a cell.
pub const THIMBLE_STAGGER_ODD_ROWS: u32 = 0;
/// Rows 0, 2, 4 and so on are.
pub const THIMBLE_STAGGER_EVEN_ROWS: u32 = 1;
/// Columns 1, 3, 5 and so on are shifted south.
pub const THIMBLE_STAGGER_ODD_COLUMNS: u32 = 2;
/// Columns 0, 2, 4 and so on are.
pub const THIMBLE_STAGGER_EVEN_COLUMNS: u32 = 3;

/// Makes each cell a hexagon with six neighbours. `stagger` is a `THIMBLE_STAGGER_`. It needs the library of `sdk --full`. Labels
/// have only squares, which is `THIMBLE_WRONG_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_set_hexagons(grid: *mut Grid, stagger: u32) -> Status {
    status(|| {
        // SAFETY: the crate's terms.
        let level = unsafe { level_mut(grid) }?;
        let &stagger = Stagger::ALL.get(stagger as usize).ok_or(Stop::new(THIMBLE_BAD_ARGUMENT))?;
        require(!matches!(level.cells.kind, Kind::Labels(_)), THIMBLE_WRONG_KIND)?;
        require(IS_FULL, THIMBLE_NEEDS_FULL).map(|()| level.set_hexagons(stagger))
    })
}

/// Where to draw a point, in 256ths of the distance from one column to the next and from one row to the next. On squares that is
/// the point itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_to_screen(
    grid: *const Grid,
    point: Point,
    screen: *mut Point,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let stagger = level(grid)?.cells.stagger();
        output(screen)?.write(stagger.map_or(point, |it| it.to_screen(point.into()).into()));
        Ok(())
    })
}

/// The cell that is drawn at such a point. It may be off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_cell_at(
    grid: *const Grid,
    screen: Point,
    cell: *mut Cell,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let (stagger, screen) = (level(grid)?.cells.stagger(), nav_core::Point::from(screen));
        output(cell)?.write(stagger.map_or(screen.cell(), |it| it.cell_at(screen)).into());
        Ok(())
    })
}
