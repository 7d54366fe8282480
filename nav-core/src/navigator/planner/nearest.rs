//! Finds the cell nearest to a goal that cannot be reached, in constant memory and with any pathfinder.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Direction, Point, gap};
use crate::pathfind::{Ground, is_free};
use crate::space::Move;

/// What trying one cell costs on a Cortex-M0+, apart from asking the ground.
const CELL_CREDITS: u32 = 190;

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

    /// The next that an agent can stand on, unless it is more than so many cells off.
    pub(super) fn next(
        &mut self,
        ground: &impl Ground,
        most: u16,
        budget: &mut Budget,
    ) -> Poll<Option<Point>> {
        while self.radius <= most {
            if !budget.spend(CELL_CREDITS) {
                return Poll::Pending;
            }
            let (out, along) =
                (i32::from(self.radius), i32::from(self.index / 4) - i32::from(self.radius));
            let (x, y) = [(along, -out), (out, along), (-along, out), (-out, -along)]
                .into_iter()
                .nth((self.index % 4).into())
                .unwrap_or_default();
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
    /// The next way to try, which turns clockwise from the wall. At `best` it first tries towards the goal.
    way: Option<Direction>,
    /// How many ways it has tried from this cell.
    turns: u8,
    /// A step that the lap has taken, and how many more until another is marked. One-way steps can lead into a loop
    /// that the first is not part of.
    mark: Option<(Point, Direction)>,
    steps: u32,
}

impl Contour {
    pub(super) const fn new(from: Point) -> Self {
        Self { best: middle(from), at: middle(from), way: None, turns: 0, mark: None, steps: 0 }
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
            let way = self.way.unwrap_or_else(|| {
                let (x, y) = ((goal.x >> 8) - (self.at.x >> 8), (goal.y >> 8) - (self.at.y >> 8));
                if x.abs() > y.abs() { Direction::towards(x, 0) } else { Direction::towards(0, y) }
            });
            let (x, y) = way.offset();
            let next = self.at + Point::from_units(x, y);
            if !ground.allows_move(self.at, Move::walk(next), budget) {
                (self.way, self.turns) =
                    (Some(Direction::from_bits(way as u32 + 1)), self.turns + 1);
            } else if gap(next, goal) < gap(self.best, goal) {
                *self = Self::new(next);
            } else if self.mark == Some((self.at, way)) {
                break;
            } else {
                if self.steps == 0 || self.steps >= FIRST_LAP && self.steps.is_power_of_two() {
                    self.mark = Some((self.at, way));
                }
                // The wall is on its left, so it begins with the sharpest turn that way.
                (self.at, self.way) = (next, Some(Direction::from_bits(way.opposite() as u32 + 1)));
                (self.turns, self.steps) = (0, self.steps.wrapping_add(1));
            }
        }
        Poll::Ready(self.best)
    }
}
