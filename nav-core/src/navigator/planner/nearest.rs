//! Finds the cell nearest to a goal that cannot be reached, in constant memory and with any pathfinder.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Direction, Point, gap};
use crate::pathfind::{Ground, is_free};

/// What trying one cell costs on a Cortex-M0+, apart from asking the ground.
const CELL_CREDITS: u32 = 300;

/// The middles of the cells round a point's, ring by ring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rings {
    centre: Point,
    radius: u16,
    index: u16,
}

impl Rings {
    pub(super) const ZERO: Self = Self { centre: Point { x: 0, y: 0 }, radius: 0, index: 0 };

    pub(super) const fn new(around: Point) -> Self {
        Self { centre: middle(around), radius: 1, index: 0 }
    }

    /// The next that an agent can stand on, unless the square of its ring's radius is more than `most`.
    pub(super) fn next(
        &mut self,
        ground: &impl Ground,
        most: u32,
        budget: &mut Budget,
    ) -> Poll<Option<Point>> {
        while u32::from(self.radius).pow(2) <= most {
            if !budget.spend(CELL_CREDITS) {
                return Poll::Pending;
            }
            let (out, along) =
                (i32::from(self.radius), i32::from(self.index / 4) - i32::from(self.radius));
            let (x, y) = if self.index & 1 == 0 { (along, -out) } else { (out, along) };
            let (x, y) = if self.index & 2 == 0 { (x, y) } else { (-x, -y) };
            self.index = self.index.wrapping_add(1);
            if self.index / 8 >= self.radius {
                (self.radius, self.index) = (self.radius.saturating_add(1), 0);
            }
            let point = self.centre + Point { x: x << 8, y: y << 8 };
            if is_free(ground, point, budget) {
                return Poll::Ready(Some(point));
            }
        }
        Poll::Ready(None)
    }
}

const fn middle(point: Point) -> Point {
    Point { x: point.x & !0xFF | 0x80, y: point.y & !0xFF | 0x80 }
}

/// Walks towards a goal, and round each wall that it meets until it is nearer than before (the "bug" algorithms of
/// Lumelsky and Stepanov, 1987). When a whole lap brings it no nearer, no cell that it could walk to is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contour {
    best: Point,
    at: Point,
    /// The next way to try, which turns clockwise from the wall, and how many it has tried from this cell.
    way: Direction,
    turns: u8,
    /// The lap's first step, and the last whose number was a power of two. One-way steps, or a door that moves, can
    /// lead into a loop that the first is not part of.
    marks: [(Cell, Direction); 2],
    steps: u32,
}

impl Contour {
    pub(super) const ZERO: Self = {
        let (at, way) = (Point { x: 0, y: 0 }, Direction::NorthWest);
        Self { best: at, at, way, turns: 0, marks: [(Cell::new(0, 0), way); 2], steps: 0 }
    };

    pub(super) const fn start(&mut self, from: Point) {
        (self.best, self.at, self.turns, self.steps) = (middle(from), middle(from), 0, 0);
    }

    pub(super) fn step(
        &mut self,
        ground: &impl Ground,
        goal: Point,
        budget: &mut Budget,
    ) -> Poll<Point> {
        while gap(self.best, goal) > 0 && self.turns < 8 {
            if !budget.spend(CELL_CREDITS) {
                return Poll::Pending;
            }
            if self.steps == 0 && self.turns == 0 {
                let (x, y) = ((goal.x >> 8) - (self.at.x >> 8), (goal.y >> 8) - (self.at.y >> 8));
                let (x, y) = if x.abs() > y.abs() { (x, 0) } else { (0, y) };
                self.way = Direction::towards(x, y);
            }
            let (way, (x, y)) = (self.way, self.way.offset());
            let next = self.at + Point::from_units(x, y);
            if !ground.allows_step(self.at.cell(), way, budget) {
                (self.way, self.turns) = (Direction::from_bits(way as u32 + 1), self.turns + 1);
            } else if gap(next, goal) < gap(self.best, goal) {
                self.start(next);
            } else if self.steps > 0 && self.marks.contains(&(self.at.cell(), way)) {
                break;
            } else {
                if self.steps & self.steps.wrapping_sub(1) == 0 {
                    let mark = (self.at.cell(), way);
                    self.marks = [if self.steps == 0 { mark } else { self.marks[0] }, mark];
                }
                // The wall is on its left, so it begins with the sharpest turn that way.
                (self.at, self.way) = (next, Direction::from_bits(way.opposite() as u32 + 1));
                (self.turns, self.steps) = (0, self.steps.saturating_add(1));
            }
        }
        Poll::Ready(self.best)
    }
}
