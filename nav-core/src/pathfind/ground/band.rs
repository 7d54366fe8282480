//! The cells that a square, one cell wide, covers as it slides from the centre of one cell to that of another.
//!
//! They hold the line between any two points of those cells. The line between the centres keeps as far from
//! walls as the centres of those cells do, so on a level that was baked for a radius it has room for that radius.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Direction};
use crate::space::{Grid, Moves, Price, Surface, look_up};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 160;
    pub(super) const CELL: u32 = 90;
    pub(super) const RULES: u32 = 40;
}

/// Asks whether all those cells can be crossed at the least cost, a cell a piece.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Band {
    ends: [Cell; 2],
    has_begun: bool,
    /// The next cell to try, in columns and rows from the first end, and the column at which the next row begins.
    column: u16,
    row: u16,
    next_first: u16,
}

impl Band {
    pub(crate) const fn new(from: Cell, to: Cell) -> Self {
        Self { ends: [from, to], has_begun: false, column: 0, row: 0, next_first: 0 }
    }

    pub(super) fn step<S: Surface>(&mut self, level: &S, budget: &mut Budget) -> Poll<bool> {
        let (grid, [from, to]) = (level.cells(), self.ends);
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        if !self.has_begun {
            if !budget.spend(credits::BEGIN) {
                return Poll::Pending;
            }
            let is_in_line = match grid.stagger() {
                Some(_) => from == to,
                None => grid.moves() != Moves::Four || dx == 0 || dy == 0,
            };
            if !is_in_line || !grid.contains(to) || level.may_teleport(from, to, budget) {
                return Poll::Ready(false);
            }
            self.has_begun = true;
        }
        let (columns, rows) = (dx.abs(), dy.abs());
        // A cell is covered if its centre is less than `columns + rows` from the line, by this measure.
        let across = |column: u16, row: u16| {
            i32::from(column).wrapping_mul(rows).wrapping_sub(i32::from(row).wrapping_mul(columns))
        };
        while budget.spend(credits::CELL) {
            let along =
                |at: u16, by: u16, way: i32| at.wrapping_add(by.wrapping_mul(way.signum() as u16));
            let cell = Cell::new(along(from.x, self.column, dx), along(from.y, self.row, dy));
            let onward = [i32::from(self.column) < columns, i32::from(self.row) < rows];
            if !look_up(grid, cell, budget) || !is_cheap(level, cell, [dx, dy], onward, budget) {
                return Poll::Ready(false);
            }
            let (right, below) = (self.column.wrapping_add(1), self.row.wrapping_add(1));
            if onward[0] && across(self.column, below) <= -(columns + rows) {
                self.next_first = right;
            }
            if onward[0] && across(right, self.row) < columns + rows {
                self.column = right;
            } else if onward[1] {
                (self.column, self.row) = (self.next_first, below);
            } else {
                return Poll::Ready(true);
            }
        }
        Poll::Pending
    }
}

/// Whether a cell costs the least, and can be left in each way that the line may take.
#[inline]
fn is_cheap<S: Surface>(
    level: &S,
    cell: Cell,
    [dx, dy]: [i32; 2],
    onward: [bool; 2],
    budget: &mut Budget,
) -> bool {
    if S::Rules::IS_PLAIN {
        return true;
    }
    let ways = if S::Rules::HAS_ONE_WAY { 3 } else { 0 };
    budget.charge((1 + ways) * (credits::RULES + level.rule_credits()));
    let [dx, dy] = [if onward[0] { dx } else { 0 }, if onward[1] { dy } else { 0 }];
    let allows = |(x, y)| (x, y) == (0, 0) || level.rules().allows(cell, Direction::towards(x, y));
    level.entry_cost(cell) <= level.least_step()
        && (!S::Rules::HAS_ONE_WAY || [(dx, 0), (0, dy), (dx, dy)].into_iter().all(allows))
}
