//! Cells and points, and the routes that searches find.

use core::mem::MaybeUninit;

use nav_core::route::Stride;
use nav_core::{Leg, Move, Route};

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

/// A position or a vector, in 256ths of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Point {
    /// Eastward.
    pub x: i32,
    /// Southward.
    pub y: i32,
}

impl From<Point> for nav_core::Point {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<nav_core::Point> for Point {
    fn from(nav_core::Point { x, y }: nav_core::Point) -> Self {
        Self { x, y }
    }
}

/// The point in the middle of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn thimble_cell_centre(cell: Cell) -> Point {
    nav_core::Cell::from(cell).centre().into()
}

/// The cell that holds a point.
#[unsafe(no_mangle)]
pub extern "C" fn thimble_point_cell(point: Point) -> Cell {
    nav_core::Point::from(point).cell().into()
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

/// Where a path that is being written has come to, and its length so far.
pub(crate) type Written = (nav_core::Cell, u32);

/// Writes a route's cells into C's buffer, as many as fit, and counts them all.
pub(crate) struct Trace<'a> {
    pub(crate) at: nav_core::Cell,
    pub(crate) length: u32,
    cells: *mut Cell,
    capacity: u32,
    count: &'a mut MaybeUninit<u32>,
}

impl Trace<'_> {
    /// It refuses a bad buffer even if the route turns out to be empty.
    #[inline(always)]
    pub(crate) unsafe fn new((cells, capacity): (*mut Cell, u32), count: *mut u32) -> Result<Self> {
        // SAFETY: the crate's terms. Nothing is written yet.
        let (count, _) = unsafe { (output(count)?, fill(cells, capacity, core::iter::empty())?) };
        Ok(Self { at: nav_core::Cell::new(0, 0), length: 0, cells, capacity, count })
    }

    #[inline]
    pub(crate) fn walk(&mut self, Leg { direction, steps }: Leg) {
        for _ in 0..steps {
            self.go_to(self.at.neighbour(direction));
        }
    }

    #[inline(always)]
    fn go_to(&mut self, cell: nav_core::Cell) {
        if self.length < self.capacity {
            // SAFETY: the promise of `new`.
            unsafe { self.cells.add(self.length as usize).write(cell.into()) };
        }
        (self.at, self.length) = (cell, self.length.saturating_add(1));
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Result {
        require(*self.count.write(self.length) <= self.capacity, THIMBLE_SHORT_BUFFER)
    }
}

/// It is only written.
impl Route for Trace<'_> {
    type Part = Stride;

    fn peek_move(&self) -> Option<Move> {
        None
    }

    fn advance(&mut self) {}

    fn is_cut_off(&self) -> bool {
        false
    }

    fn restart(&mut self, start: nav_core::Point) {
        (self.at, self.length) = (start.cell(), 0);
    }

    fn push(&mut self, part: Stride) -> bool {
        match part {
            Stride::Walk(leg) => self.walk(leg),
            Stride::Teleport(cell) => self.go_to(cell),
        }
        true
    }
}
