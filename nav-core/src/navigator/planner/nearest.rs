//! Finds the cell nearest to a goal that cannot be reached, in constant memory and with any pathfinder.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Direction, Point, gap};
use crate::pathfind::{Ground, is_free};

/// What trying one cell costs on a Cortex-M0+, apart from asking the ground.
const CELL_CREDITS: u32 = 300;

/// A contour's first lap is taken to be at most so many steps. It is doubled until it is enough.
const FIRST_LAP: u32 = 1 << 12;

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
    /// A step that the lap has taken. One-way steps can lead into a loop that the first is not part of.
    mark: (Point, Direction),
    steps: u32,
}

impl Contour {
    pub(super) const ZERO: Self = {
        let (at, way) = (Point { x: 0, y: 0 }, Direction::NorthWest);
        Self { best: at, at, way, turns: 0, mark: (at, way), steps: 0 }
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
            } else if self.steps > 0 && self.mark == (self.at, way) {
                break;
            } else {
                if self.steps == 0 || self.steps >= FIRST_LAP && self.steps & (self.steps - 1) == 0
                {
                    self.mark = (self.at, way);
                }
                // The wall is on its left, so it begins with the sharpest turn that way.
                (self.at, self.way) = (next, Direction::from_bits(way.opposite() as u32 + 1));
                (self.turns, self.steps) = (0, self.steps.saturating_add(1));
            }
        }
        Poll::Ready(self.best)
    }
}
