//! A guard's torch. What it lights is just what the guard sees, so the game draws this too.

use core::task::{Poll, ready};

use nav_core::smooth::Sight;
use nav_core::{Budget, Cell, Direction, Grid, Point};

/// The cells of the beam: how far ahead, and how far to the side.
pub const CONE: [(i16, i16); 10] =
    [(1, 0), (2, -1), (2, 0), (2, 1), (3, -1), (3, 0), (3, 1), (4, -1), (4, 0), (4, 1)];

const RAY_CREDITS: u32 = 200;

/// The cone from one cell, with a bit for each of its cells that no wall hides.
#[derive(Clone, Copy)]
pub struct Beam {
    from: Cell,
    pub facing: Direction,
    pub lit: u16,
}

impl Beam {
    fn cell(&self, (ahead, aside): (i16, i16)) -> Cell {
        let (east, south) = self.facing.offset();
        let (x, y) = if east == 0 { (aside, ahead * south) } else { (ahead * east, aside) };
        Cell::new(self.from.x.wrapping_add_signed(x), self.from.y.wrapping_add_signed(y))
    }

    /// Whether a point is in the light of a guard who stands at `eye`.
    pub(crate) fn shows(&self, eye: Point, target: Point) -> bool {
        let (x, y, (east, south)) = (target.x - eye.x, target.y - eye.y, self.facing.offset());
        let (ahead, aside) =
            if east == 0 { (y * i32::from(south), x) } else { (x * i32::from(east), y) };
        let is_lit = |(bit, &place)| self.lit >> bit & 1 == 1 && self.cell(place) == target.cell();
        (0..Point::UNIT * 9 / 2).contains(&ahead)
            && 3 * aside.abs() <= ahead + Point::UNIT
            && CONE.iter().enumerate().any(is_lit)
    }
}

/// Works out a new beam, a ray at a time, while the last one stays on show.
#[derive(Clone)]
pub(crate) struct Torch {
    pub(crate) beam: Beam,
    next: Beam,
    ray: usize,
    sight: Option<Sight>,
    /// The doors as they were when `next` was begun.
    doors: Option<u16>,
}

impl Torch {
    pub(crate) const fn new(from: Cell) -> Self {
        let beam = Beam { from, facing: Direction::South, lit: 0 };
        Self { beam, next: beam, ray: CONE.len(), sight: None, doors: None }
    }

    pub(crate) fn step(
        &mut self,
        (from, facing): (Cell, Direction),
        grid: &impl Grid,
        budget: &mut Budget,
    ) -> Poll<()> {
        if self.ray == CONE.len() {
            let doors = Some(grid.edits_hash());
            if (from, facing, doors) == (self.beam.from, self.beam.facing, self.doors) {
                return Poll::Ready(());
            }
            (self.next, self.ray, self.doors) = (Beam { from, facing, lit: 0 }, 0, doors);
        }
        while let Some(&place) = CONE.get(self.ray) {
            if !budget.spend(RAY_CREDITS) {
                return Poll::Pending;
            }
            let ray = || Sight::new(self.next.from.centre(), self.next.cell(place).centre());
            let is_clear = ready!(self.sight.get_or_insert_with(ray).step(grid, budget));
            self.next.lit |= u16::from(is_clear) << self.ray;
            (self.ray, self.sight) = (self.ray + 1, None);
        }
        self.beam = self.next;
        Poll::Ready(())
    }
}
