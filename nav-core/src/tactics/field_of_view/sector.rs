//! The parts that a view is cut into. Each has rows that lead away from the eye, and columns across them.

use crate::geometry::{AXES, Cell, Point, Stagger};
use crate::space::{Grid, Rows};

/// How a sector's rows and columns lie in the level.
pub(super) trait Sector: Copy {
    fn cell(self, depth: i32, column: i32) -> Cell;

    /// The way from the eye, as it is on the screen.
    fn offset(self, depth: i32, column: i32) -> Point;

    /// A bit for each of so many cells that is open, from this column on.
    fn read(self, grid: &impl Grid, first: (i32, i32), count: u32) -> u32;

    /// Adds a cell for each bit.
    fn mark(self, grid: &impl Grid, seen: &mut Rows<'_>, first: (i32, i32), bits: u32);
}

/// To the north or the south if `IS_UPRIGHT`, and else to the west or the east.
#[derive(Clone, Copy)]
pub(super) struct Quadrant<const IS_UPRIGHT: bool> {
    pub(super) eye: Cell,
    pub(super) sign: i32,
}

impl<const IS_UPRIGHT: bool> Sector for Quadrant<IS_UPRIGHT> {
    #[inline(always)]
    fn cell(self, depth: i32, column: i32) -> Cell {
        let Point { x, y } = self.offset(depth, column);
        Cell::new(self.eye.x.wrapping_add(x as u16), self.eye.y.wrapping_add(y as u16))
    }

    #[inline(always)]
    fn offset(self, depth: i32, column: i32) -> Point {
        let ahead = depth.wrapping_mul(self.sign);
        if IS_UPRIGHT { Point { x: column, y: ahead } } else { Point { x: ahead, y: column } }
    }

    #[inline(always)]
    fn read(self, grid: &impl Grid, (depth, column): (i32, i32), count: u32) -> u32 {
        grid.line(self.cell(depth, column), count, !IS_UPRIGHT)
    }

    #[inline(always)]
    fn mark(self, _: &impl Grid, seen: &mut Rows<'_>, (depth, column): (i32, i32), bits: u32) {
        match IS_UPRIGHT {
            true => seen.insert_across(self.cell(depth, column), bits),
            false => seen.insert_down(self.cell(depth, column), bits),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sextant {
    stagger: Stagger,
    eye: [i32; 2],
    axes: [[i32; 2]; 2],
}

impl Sextant {
    pub(super) fn new(stagger: Stagger, eye: Cell, number: u8) -> Self {
        let axes = AXES.get(number.into()..).and_then(<[_]>::first_chunk).copied();
        Self { stagger, eye: stagger.axial(eye), axes: axes.unwrap_or_default() }
    }

    #[inline(always)]
    fn way(self, depth: i32, column: i32) -> [i32; 2] {
        let ([[q0, r0], [q1, r1]], rest) = (self.axes, depth.wrapping_sub(column));
        let part = |first: i32, second: i32| {
            first.wrapping_mul(rest).wrapping_add(second.wrapping_mul(column))
        };
        [part(q0, q1), part(r0, r1)]
    }
}

impl Sector for Sextant {
    #[inline(always)]
    fn cell(self, depth: i32, column: i32) -> Cell {
        let [q, r] = self.way(depth, column);
        self.stagger.cell([self.eye[0].wrapping_add(q), self.eye[1].wrapping_add(r)])
    }

    fn offset(self, depth: i32, column: i32) -> Point {
        self.stagger.vector(self.way(depth, column))
    }

    fn read(self, grid: &impl Grid, (depth, column): (i32, i32), count: u32) -> u32 {
        let is_open = |at: u32| grid.is_open(self.cell(depth, column.wrapping_add(at as i32)));
        (0..count).rev().fold(0, |open, at| open << 1 | u32::from(is_open(at)))
    }

    fn mark(self, grid: &impl Grid, seen: &mut Rows<'_>, (depth, column): (i32, i32), bits: u32) {
        let cells = set_bits(bits).map(|bit| self.cell(depth, column.wrapping_add(bit)));
        cells.filter(|&cell| grid.contains(cell)).for_each(|cell| seen.insert(cell));
    }
}

#[inline(always)]
pub(super) fn set_bits(bits: u32) -> impl Iterator<Item = i32> {
    (0..32).take_while(move |bit| bits >> bit != 0).filter(move |bit| bits >> bit & 1 == 1)
}
