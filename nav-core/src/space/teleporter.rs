//! A link between any two cells.

use crate::geometry::{Cell, Cost};

/// A one-way link between any two cells: a teleporter, a staircase or a drop. It takes 12 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Teleporter {
    from: Cell,
    to: Cell,
    cost: u32,
}

impl Teleporter {
    /// It works while both cells are open. A cost of zero counts as one. A route takes a step
    /// to the same cell instead, if that is no dearer.
    pub const fn new(from: Cell, to: Cell, cost: Cost) -> Self {
        Self { from, to, cost: if cost.0 == 0 { 1 } else { cost.0 } }
    }

    /// Where it is entered, and where it leads.
    pub const fn ends(&self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// What it takes to use it.
    pub const fn cost(&self) -> Cost {
        Cost(self.cost)
    }
}
