//! Where a grid search is going, and how near it has come.

use crate::geometry::{Cell, Cost, Stagger};
use crate::search::place::Place;
use crate::space::metric::{diagonal_saving, octile};
use crate::space::{Grid, Moves};

/// The cost of a path to the goal if there were no walls.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Heuristic {
    x: i32,
    y: i32,
    /// What a diagonal step saves or, on hexagons, the number of their stagger.
    shape: u32,
}

impl Heuristic {
    pub(super) const ZERO: Self = Self { x: 0, y: 0, shape: 0 };

    #[inline(always)]
    pub(super) fn new(goal: Cell, grid: &(impl Grid + ?Sized)) -> Self {
        let squares = Self::on_squares(goal, grid.moves());
        grid.stagger().map_or(squares, |stagger| Self { shape: stagger as u32, ..squares })
    }

    #[inline(always)]
    pub(in crate::search) fn on_squares(goal: Cell, moves: Moves) -> Self {
        Self { x: goal.x.into(), y: goal.y.into(), shape: diagonal_saving(moves) }
    }

    #[inline(always)]
    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        (cell.x.into(), cell.y.into()) == (self.x, self.y)
    }

    #[inline(always)]
    pub(super) fn stagger(&self) -> Stagger {
        *Stagger::ALL.get(self.shape as usize % 4).unwrap_or(&Stagger::OddRows)
    }

    /// `HEX` is whether it was made for hexagons.
    #[inline(always)]
    pub(super) fn at<const HEX: bool>(&self, cell: Cell) -> u32 {
        if HEX {
            let goal = Cell::new(self.x as u16, self.y as u16);
            return Cost::STRAIGHT.0 * self.stagger().distance(cell, goal);
        }
        let dx = (i32::from(cell.x) - self.x).unsigned_abs();
        let dy = (i32::from(cell.y) - self.y).unsigned_abs();
        octile([dx, dy], Cost::STRAIGHT.0, self.shape)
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
