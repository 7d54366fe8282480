//! The player, who walks from cell to cell.

use nav_core::{Cell, Direction, Point};

#[derive(Clone, Copy)]
pub struct Thief {
    /// Where he stands, or is stepping to.
    pub cell: Cell,
    pub facing: Direction,
    /// What is left of the step, in 256ths.
    left: u16,
}

impl Thief {
    pub(crate) const fn new(cell: Cell, facing: Direction) -> Self {
        Self { cell, facing, left: 0 }
    }

    pub const fn is_still(&self) -> bool {
        self.left == 0
    }

    pub fn position(&self) -> Point {
        let (Point { x, y }, (east, south)) = (self.cell.centre(), self.facing.offset());
        let left = i32::from(self.left);
        Point { x: x - i32::from(east) * left, y: y - i32::from(south) * left }
    }

    pub(crate) fn step_to(&mut self, next: Cell) {
        if let Some(facing) = self.cell.direction_to(next) {
            *self = Self { cell: next, facing, left: Point::UNIT as u16 };
        }
    }

    pub(crate) const fn advance(&mut self, speed: u16) {
        self.left = self.left.saturating_sub(speed);
    }
}
