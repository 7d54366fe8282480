//! Cells, and what both searches find.

use nav_core::Leg;

use crate::pointer::{fill, output};
use crate::status::{Result, THIMBLE_SHORT_BUFFER, require};

/// A cell of a grid, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl From<Cell> for nav_core::Cell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self::new(x, y)
    }
}

impl From<nav_core::Cell> for Cell {
    fn from(cell: nav_core::Cell) -> Self {
        Self { x: cell.x, y: cell.y }
    }
}

/// What a search found. The route itself stays in the search until it is started again.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Found {
    /// Where the route ends: the goal, unless it is partial.
    pub end: Cell,
    /// 12 for each straight step, and 17 for each diagonal one.
    pub cost: u32,
    /// 1 if the search was stopped first.
    pub is_partial: u32,
}

impl From<nav_core::Found> for Found {
    fn from(found: nav_core::Found) -> Self {
        Self { end: found.end.into(), cost: found.cost.0, is_partial: found.is_partial.into() }
    }
}

/// Writes a route's cells, as many as fit, and the count of them all.
#[inline(always)]
pub(crate) unsafe fn copy(
    (mut at, legs): (nav_core::Cell, impl Iterator<Item = Leg>),
    (mut cells, mut room): (*mut Cell, u32),
    count: *mut u32,
) -> Result {
    // SAFETY: the crate's terms.
    let (count, capacity) = (unsafe { output(count) }?.write(0), room);
    // SAFETY: nothing is written. This refuses a bad buffer even if the route is empty.
    unsafe { fill(cells, room, core::iter::empty()) }?;
    for Leg { direction, steps } in legs {
        let step = |_| {
            at = at.neighbour(direction);
            at.into()
        };
        // SAFETY: the crate's terms, and this is the rest of the buffer.
        let written = unsafe { fill(cells, room, (0..steps).map(step)) }?;
        (cells, room) = (cells.wrapping_add(written as usize), room - written);
        *count = count.saturating_add(steps.into());
    }
    require(*count <= capacity, THIMBLE_SHORT_BUFFER)
}
