//! Levels, read where they lie.

use core::ffi::c_void;

use budget_core::baked::Verifier;
use nav_core::{BakedGrid, Moves, TileMap};

use crate::pointer::{Opened, inputs};
use crate::status::{Result, Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_SHORT_BUFFER, status};

/// Diagonal steps too, where both cells beside the step are open.
pub const THIMBLE_MOVES_EIGHT: u32 = 0;
/// The same, where one is.
pub const THIMBLE_MOVES_EIGHT_ONE_OPEN: u32 = 1;
/// The same, wherever the cell stepped on is open.
pub const THIMBLE_MOVES_EIGHT_ALWAYS: u32 = 2;
/// Along rows and columns.
pub const THIMBLE_MOVES_FOUR: u32 = 3;

const GRID: u32 = u32::from_le_bytes(*b"grid");
const BIT_GRID: u32 = u32::from_le_bytes(*b"bits");

/// A level for A* and distance fields. It only points to its bytes, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct Grid {
    opaque: [*const c_void; 12],
}

/// A level for jump point search. It only points to its bytes, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct BitGrid {
    opaque: [*const c_void; 20],
}

/// Both kinds in one type, so that each search is in the library once.
pub(crate) enum Level {
    Baked(BakedGrid<'static>),
    Tiles { tiles: &'static [u8], width: u16, height: u16, first_solid: u8, moves: Moves },
}

/// Runs `$work` on whichever grid this is.
macro_rules! either {
    ($level:expr, $grid:ident => $work:expr) => {
        match *$level {
            Level::Baked(ref $grid) => $work,
            Level::Tiles { tiles, width, height, first_solid, moves } => {
                let is_open = move |&tile: &u8| tile < first_solid;
                let $grid = &TileMap::with_height(tiles, width, height, is_open).with_moves(moves);
                $work
            }
        }
    };
}

/// What choosing between the two costs on a Cortex-M0+.
const CHOICE_CREDITS: u16 = 30;

impl nav_core::Grid for Level {
    #[inline]
    fn width(&self) -> u16 {
        either!(self, grid => grid.width())
    }

    #[inline]
    fn height(&self) -> u16 {
        either!(self, grid => grid.height())
    }

    #[inline]
    fn is_open(&self, cell: nav_core::Cell) -> bool {
        either!(self, grid => grid.is_open(cell))
    }

    #[inline]
    fn moves(&self) -> Moves {
        either!(self, grid => grid.moves())
    }

    #[inline(always)]
    fn neighbours(&self, cell: nav_core::Cell) -> u8 {
        either!(self, grid => grid.neighbours(cell))
    }

    #[inline(always)]
    fn neighbours_credits(&self, cell: nav_core::Cell) -> u16 {
        either!(self, grid => grid.neighbours_credits(cell)) + CHOICE_CREDITS
    }

    #[inline]
    fn stretch(&self, first: nav_core::Cell, most: u16) -> nav_core::space::Stretch {
        either!(self, grid => grid.stretch(first, most))
    }

    #[inline]
    fn strips(&self, first: nav_core::Cell) -> Option<(&[u8], usize)> {
        if let Self::Baked(grid) = self { grid.strips(first) } else { None }
    }

    #[inline]
    fn is_open_credits(&self) -> u16 {
        either!(self, grid => grid.is_open_credits()) + CHOICE_CREDITS
    }
}

#[inline(always)]
pub(crate) unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Level> {
    // SAFETY: the crate's terms.
    unsafe { Opened::get(grid, GRID) }
}

#[inline(always)]
pub(crate) unsafe fn bits<'a>(grid: *const BitGrid) -> Result<&'a nav_core::BitGrid<'static>> {
    // SAFETY: the crate's terms.
    unsafe { Opened::get(grid, BIT_GRID) }
}

/// Opens the game's own tiles, row by row, of which those below `first_solid` can be walked on. They
/// may change between searches. `moves` is a `THIMBLE_MOVES_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_open_tiles(
    grid: *mut Grid,
    tiles: *const u8,
    size: u32,
    width: u16,
    height: u16,
    first_solid: u8,
    moves: u32,
) -> Status {
    let open = || {
        // SAFETY: the crate's terms.
        let tiles = unsafe { inputs(tiles, size) }?;
        let tiles = tiles.get(..usize::from(width) * usize::from(height));
        let tiles = tiles.ok_or(Stop(THIMBLE_SHORT_BUFFER))?;
        let &moves = Moves::ALL.get(moves as usize).ok_or(Stop(THIMBLE_BAD_ARGUMENT))?;
        Ok(Level::Tiles { tiles, width, height, first_solid, moves })
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(grid, GRID, open()) })
}

/// Opens what `bake --algo astar` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_open(grid: *mut Grid, bytes: *const u8, size: u32) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let open = || Ok(Level::Baked(BakedGrid::open(inputs(bytes, size)?)?));
        Opened::put(grid, GRID, open())
    })
}

/// Opens what `bake --algo jps` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_bit_grid_open(
    grid: *mut BitGrid,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let open = || Ok(nav_core::BitGrid::open(inputs(bytes, size)?)?);
        Opened::put(grid, BIT_GRID, open())
    })
}

/// Checks every byte of any baked data against its checksum. It does not pause: call it while loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_verify(bytes: *const u8, size: u32) -> Status {
    // SAFETY: the crate's terms.
    status(|| Ok(Verifier::verify(unsafe { inputs(bytes, size) }?)?))
}
