//! Levels, read where they lie.

use core::ffi::c_void;

use budget_core::baked::Verifier;
use nav_core::{BakedError, BakedGrid, Grid as _, Hexagons, Labels, Moves, WeightedGrid};

use crate::level::{IS_FULL, Kind, Level};
use crate::pointer::{Opened, inputs, output};
use crate::route::Cell;
use crate::status::{
    Result, Status, Stop, THIMBLE_BAD_ARGUMENT, THIMBLE_HAS_TELEPORTERS, THIMBLE_HAS_WEIGHTS,
    THIMBLE_SHORT_BUFFER, THIMBLE_WRONG_KIND, require, status,
};

/// Diagonal steps too, where both cells beside the step are open.
pub const THIMBLE_MOVES_EIGHT: u32 = 0;
/// The same, where one is.
pub const THIMBLE_MOVES_EIGHT_ONE_OPEN: u32 = 1;
/// The same, wherever the cell stepped on is open.
pub const THIMBLE_MOVES_EIGHT_ALWAYS: u32 = 2;
/// Along rows and columns.
pub const THIMBLE_MOVES_FOUR: u32 = 3;

const GRID: u32 = u32::from_le_bytes(*b"grid");
const LABELS: u32 = u32::from_le_bytes(*b"hubs");

/// A level: its cells, and any weights, doors or labels. It only points to its bytes, and may be copied.
#[derive(Debug)]
#[repr(C)]
pub struct Grid {
    opaque: [*const c_void; 16],
}

/// Where a grid that was opened on hub labels keeps them. It stays where it is for as long as that is used.
#[derive(Debug)]
#[repr(C)]
pub struct LabelData {
    opaque: [*const c_void; 32],
}

#[inline(always)]
pub(crate) unsafe fn level<'a>(grid: *const Grid) -> Result<&'a Level> {
    // SAFETY: the crate's terms.
    unsafe { Opened::get(grid, GRID) }
}

/// The same for a job that would pass over its weights and teleporters.
#[inline(always)]
pub(crate) unsafe fn plain_level<'a>(grid: *const Grid) -> Result<&'a Level> {
    // SAFETY: the caller's.
    let level = unsafe { level_without_teleporters(grid) }?;
    require(!level.has_weights(), THIMBLE_HAS_WEIGHTS).map(|()| level)
}

/// The same for one that heeds weights.
#[inline(always)]
pub(crate) unsafe fn level_without_teleporters<'a>(grid: *const Grid) -> Result<&'a Level> {
    // SAFETY: the caller's.
    let level = unsafe { level(grid) }?;
    require(!level.has_teleporters(), THIMBLE_HAS_TELEPORTERS).map(|()| level)
}

#[inline(always)]
pub(crate) unsafe fn level_mut<'a>(grid: *mut Grid) -> Result<&'a mut Level> {
    // SAFETY: the crate's terms.
    unsafe { Opened::get_mut(grid, GRID) }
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
        let tiles = tiles.ok_or(Stop::new(THIMBLE_SHORT_BUFFER))?;
        let &moves = Moves::ALL.get(moves as usize).ok_or(Stop::new(THIMBLE_BAD_ARGUMENT))?;
        Ok(Level::new(Kind::Tiles { tiles, first_solid }, [width, height], moves))
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(grid, GRID, open()) })
}

/// Opens what `bake --algo astar` wrote, with its weights if it has any. Hexagons need the library of `sdk --full`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_open(grid: *mut Grid, bytes: *const u8, size: u32) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(grid, GRID, inputs(bytes, size).and_then(baked_level)) })
}

/// Tries each kind of grid in turn.
fn baked_level(bytes: &'static [u8]) -> Result<Level> {
    let hexagons = |grid: Hexagons<_>| {
        let (grid, stagger) = grid.into_parts();
        (grid, Some(stagger))
    };
    let mut opened = BakedGrid::open(bytes).map(|it| ((it, None), &[][..]));
    if matches!(opened, Err(BakedError::WrongKind)) {
        opened = WeightedGrid::open(bytes).map(|it| ((*it.grid(), None), it.weights()));
    }
    if IS_FULL && matches!(opened, Err(BakedError::WrongKind)) {
        opened = Hexagons::open(bytes).map(|it| (hexagons(it), &[][..]));
    }
    if IS_FULL && matches!(opened, Err(BakedError::WrongKind)) {
        opened = WeightedGrid::open_hexagons(bytes).map(|it| (hexagons(*it.grid()), it.weights()));
    }
    let ((grid, stagger), weights) = opened?;
    let mut level = Level::like(&grid, Kind::Baked(grid));
    if let Some(stagger) = stagger {
        level.set_hexagons(stagger);
    }
    if !weights.is_empty() {
        level.set_weights(weights, &[]).ok_or(BakedError::Corrupt)?;
    }
    Ok(level)
}

/// Opens what `bake --algo labels` wrote. The grid serves `thimble_labels`, and every other job too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_open_labels(
    grid: *mut Grid,
    data: *mut LabelData,
    bytes: *const u8,
    size: u32,
) -> Status {
    // SAFETY: the crate's terms.
    let open = || unsafe {
        Opened::put(data, LABELS, Ok(Labels::open(inputs(bytes, size)?)?))?;
        let labels: &Labels<'static> = Opened::get(data, LABELS)?;
        Ok(Level::like(labels, Kind::Labels(labels)))
    };
    // SAFETY: the crate's terms.
    status(|| unsafe { Opened::put(grid, GRID, open()) })
}

/// Gives each cell a weight, row by row: how many times the usual cost it takes to enter. Zero counts as one. The weights
/// are read where they lie, and may change between searches. Labels take none, which is `THIMBLE_WRONG_KIND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_set_weights(
    grid: *mut Grid,
    weights: *const u8,
    size: u32,
) -> Status {
    status(|| {
        // SAFETY: the crate's terms.
        let (level, weights) = unsafe { (level_mut(grid)?, inputs(weights, size)?) };
        require(!matches!(level.cells.kind, Kind::Labels(_)), THIMBLE_WRONG_KIND)?;
        level.set_weights(weights, &[]).ok_or(Stop::new(THIMBLE_SHORT_BUFFER))
    })
}

/// The same for a grid of tiles, with a weight for each kind of tile that can be walked on: `size` is at least `first_solid`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_set_tile_weights(
    grid: *mut Grid,
    weights: *const u8,
    size: u32,
) -> Status {
    status(|| {
        // SAFETY: the crate's terms.
        let (level, weights) = unsafe { (level_mut(grid)?, inputs(weights, size)?) };
        let Kind::Tiles { tiles, first_solid } = level.cells.kind else {
            return Err(Stop::new(THIMBLE_WRONG_KIND));
        };
        require(size >= first_solid.max(1).into(), THIMBLE_SHORT_BUFFER)?;
        level.set_weights(tiles, weights).ok_or(Stop::new(THIMBLE_SHORT_BUFFER))
    })
}

/// Gives 1 if a cell can be stood on, with the doors as they are, and 0 if it is solid or off the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_is_open(
    grid: *const Grid,
    cell: Cell,
    is_open: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        output(is_open)?.write(level(grid)?.view().is_open(cell.into()).into());
        Ok(())
    })
}

/// Gives a cell's weight, which is 1 if the grid has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_weight(
    grid: *const Grid,
    cell: Cell,
    weight: *mut u32,
) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let (level, cell) = (level(grid)?, cell.into());
        let byte = if level.cells.contains(cell) { level.weight(cell) } else { 1 };
        output(weight)?.write(byte.max(1).into());
        Ok(())
    })
}

/// Checks every byte of any baked data against its checksum. It does not pause: call it while loading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_verify(bytes: *const u8, size: u32) -> Status {
    // SAFETY: the crate's terms.
    status(|| Ok(Verifier::verify(unsafe { inputs(bytes, size) }?)?))
}
