//! A cell and a heading in one register, so that a step is one addition.

use crate::geometry::{Cell, Direction};

/// `y << 16 | x << 3 | heading`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u32);

/// What a step in each direction adds to a place with no heading, and what it costs.
static STEPS: [(u32, u32); 8] = {
    let mut steps = [(0, 0); 8];
    let mut rest = steps.as_mut_slice();
    while let [earlier @ .., step] = rest {
        let direction = Direction::from_bits(earlier.len() as u32);
        let (dx, dy) = direction.offset();
        let delta = ((dy as i32) << 16) + ((dx as i32) << 3) + direction as i32;
        *step = (delta as u32, direction.cost().0);
        rest = earlier;
    }
    steps
};

impl Place {
    pub(super) const ZERO: Self = Self(0);

    #[inline(always)]
    pub(super) const fn new(cell: Cell) -> Self {
        Self((cell.y as u32) << 16 | (cell.x as u32) << 3)
    }

    #[inline(always)]
    pub(super) const fn cell(self) -> Cell {
        Cell::new(self.0 as u16 >> 3, (self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub(super) const fn heading(self) -> u32 {
        self.0 & 7
    }

    /// Where the cell's byte lies, in rows of `width`.
    #[inline(always)]
    pub(super) const fn index(self, width: u16) -> usize {
        let Cell { x, y } = self.cell();
        (y as usize).wrapping_mul(width as usize).wrapping_add(x as usize)
    }

    /// The place one step on, with that step as its heading, and the step's cost.
    #[inline(always)]
    pub(super) fn step(self, direction: u32) -> (Self, u32) {
        let &(delta, cost) = STEPS.get((direction & 7) as usize).unwrap_or(&(0, 0));
        (Self((self.0 & !7).wrapping_add(delta)), cost)
    }
}
