//! Where a grid search is going, and how near it has come.

use crate::geometry::{Cell, Cost};
use crate::search::place::Place;
use crate::space::Moves;
use crate::space::metric::{diagonal_saving, octile};

/// The cost of a path to the goal if there were no walls.
#[derive(Clone, Debug)]
pub(super) struct Heuristic {
    x: i32,
    y: i32,
    diagonal_saving: u32,
}

impl Heuristic {
    pub(super) const ZERO: Self = Self { x: 0, y: 0, diagonal_saving: 0 };

    #[inline(always)]
    pub(super) fn new(goal: Cell, moves: Moves) -> Self {
        Self { x: goal.x.into(), y: goal.y.into(), diagonal_saving: diagonal_saving(moves) }
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        (cell.x.into(), cell.y.into()) == (self.x, self.y)
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> u32 {
        let dx = (i32::from(cell.x) - self.x).unsigned_abs();
        let dy = (i32::from(cell.y) - self.y).unsigned_abs();
        octile([dx, dy], Cost::STRAIGHT.0, self.diagonal_saving)
    }
}

/// Of the cells closed so far, the first with the least heuristic: in the end, the goal.
#[derive(Clone, Debug)]
pub(super) struct Closest {
    pub(super) place: Place,
    pub(super) heuristic: u32,
    pub(super) cost: u32,
}

impl Closest {
    pub(super) const ZERO: Self = Self { place: Place::ZERO, heuristic: 0, cost: 0 };

    #[inline(always)]
    pub(super) const fn new(start: Cell) -> Self {
        Self { place: Place::new(start), heuristic: u32::MAX, cost: 0 }
    }
}
