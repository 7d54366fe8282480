//! Cells that open and shut.

use core::ffi::c_void;
use core::ptr::{self, NonNull};

use nav_core::space::bare::{Edits, MAX_EDITS, Sorted, edit};

use crate::grid::{Grid, level_mut};
use crate::job::{self, Arrays, Job};
use crate::route::Cell;
use crate::status::{Status, THIMBLE_BAD_ARGUMENT, require, status};

/// For `THIMBLE_DOORS_BYTES`.
pub const THIMBLE_DOORS_FIXED_BYTES: u32 = 120;

/// What a list of edits needs beside 4 bytes for each.
const LIST_BYTES: u32 = 40;

/// A few cells that are open or solid whatever the level says: doors, gates and crates.
#[derive(Debug)]
pub struct Doors {
    /// By row and by column.
    lists: [*mut Edits; 2],
}

impl Job for Doors {
    const TAG: u32 = u32::from_le_bytes(*b"door");
    const HEAD_BYTES: u32 = THIMBLE_DOORS_FIXED_BYTES - 2 * LIST_BYTES;
}

impl Doors {
    #[inline(always)]
    pub(crate) fn edits(&self) -> [&Edits; 2] {
        // SAFETY: `thimble_doors_init` made them.
        unsafe { [&*self.lists[0], &*self.lists[1]] }
    }
}

/// Makes doors in `memory`, of which up to `edits` cells can differ from the level at once. That is at most 128.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_doors_init(
    doors: *mut *mut Doors,
    memory: *mut c_void,
    size: u32,
    edits: u32,
) -> Status {
    const { assert!(size_of::<Sorted<[u32; 0]>>() == LIST_BYTES as usize) };
    let bytes = LIST_BYTES + 4 * edits.min(MAX_EDITS as u32);
    let sizes = require(edits <= MAX_EDITS as u32, THIMBLE_BAD_ARGUMENT).map(|()| [bytes; 2]);
    let mut arrays = Arrays::of::<Doors>(memory);
    // A list is its fixed part and then a slice of words, and all zeros is an empty one.
    let mut list = || {
        ptr::slice_from_raw_parts_mut(arrays.bytes(bytes).cast::<u32>(), edits as usize)
            as *mut Edits
    };
    let job = Doors { lists: [list(), list()] };
    // SAFETY: the crate's terms.
    status(|| unsafe { job::init(doors, (memory, size), sizes, job) })
}

/// Lays doors over a grid, so that every job that is given the grid heeds them. They take the place of any that it
/// had, and must outlive it. Several grids may share them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_grid_set_doors(grid: *mut Grid, doors: *mut Doors) -> Status {
    // SAFETY: the crate's terms.
    status(|| unsafe {
        let level = level_mut(grid)?;
        job::verify(doors).map(|()| level.doors = NonNull::new(job::inside(doors)))
    })
}

unsafe fn set(doors: *mut Doors, cell: Cell, is_open: Option<bool>) -> Status {
    // SAFETY: the crate's terms, and `thimble_doors_init` made the lists.
    status(|| unsafe {
        job::with(doors, |it, _| {
            Ok(edit([&mut *it.lists[0], &mut *it.lists[1]], cell.into(), is_open)?)
        })
    })
}

/// Makes a cell solid. A crowd notices by itself; start any other search again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_doors_block(doors: *mut Doors, cell: Cell) -> Status {
    // SAFETY: the crate's terms.
    unsafe { set(doors, cell, Some(false)) }
}

/// Makes a cell open, even one that the level has as a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_doors_open(doors: *mut Doors, cell: Cell) -> Status {
    // SAFETY: the crate's terms.
    unsafe { set(doors, cell, Some(true)) }
}

/// Lets the level decide about a cell again, which frees its edit. This is how a door that was drawn opens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn thimble_doors_restore(doors: *mut Doors, cell: Cell) -> Status {
    // SAFETY: the crate's terms.
    unsafe { set(doors, cell, None) }
}
