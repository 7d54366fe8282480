//! Which steps from a cell a search need try, when it knows the cell before.

use super::canonical::Successors;
use super::{Grid, Rules, allowed};
use crate::geometry::Cell;

/// How a search has come to a node.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Onward<N> {
    /// The node before it, whose links have all been tried. At the start it is the node itself.
    pub(crate) parent: N,
    pub(crate) order: Order,
}

/// The canonical rule leaves a cell to other cells. So it needs a search that takes them in the order of their costs, and a
/// level on which no door moves meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Any,
    ByCost,
    /// The same, in a job that must be started again if the level changes.
    ByCostWhileStill,
}

impl Onward<Cell> {
    /// The steps from a cell with this ring that the rule for corners allows, less those that cannot help.
    #[inline(always)]
    pub(crate) fn ways<R: Rules>(self, cell: Cell, grid: &impl Grid, ring: u8) -> u8 {
        let moves = grid.moves();
        let Some(heading) =
            heading(self.parent, cell).filter(|_| !R::HAS_PENALTIES && !R::HAS_ONE_WAY)
        else {
            return allowed(grid, cell, ring);
        };
        if let Some(stagger) = grid.stagger() {
            // A teleporter may have led here from a corner that is no neighbour.
            let has_stepped = stagger.ring(cell) >> (heading ^ 4) & 1 == 1;
            return ring
                & if has_stepped { stagger.ring_ahead(cell, heading) } else { stagger.ring(cell) };
        } else if R::IS_PLAIN
            && (self.order == Order::ByCostWhileStill
                || self.order == Order::ByCost && grid.is_fixed())
        {
            return Successors::of(moves).get(ring, heading).as_ring(heading);
        }
        // The parent has tried the two cells beside it, by cheaper steps.
        moves.allowed(ring) & 0b1100_0111_u8.rotate_left(heading)
    }
}

/// [`Cell::direction_to`] as a number, in fewer cycles.
#[inline(always)]
fn heading(from: Cell, to: Cell) -> Option<u32> {
    const HEADINGS: &[[u8; 3]; 3] = &[[0, 1, 2], [7, 8, 3], [6, 5, 4]];
    let place = |from: u16, to: u16| usize::from(to).wrapping_sub(from.into()).wrapping_add(1);
    Some(u32::from(*HEADINGS.get(place(from.y, to.y))?.get(place(from.x, to.x))?))
        .filter(|&heading| heading < 8)
}
