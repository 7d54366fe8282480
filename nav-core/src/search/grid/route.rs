//! Turns the headings in closed cells into a route that can be read forwards, in no more memory.
//!
//! The walk goes back from the end, and leaves each packed leg in the cell where that leg begins.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::Direction;
use crate::route::Leg;
use crate::search::place::Place;

/// What one cell of the walk costs on a Cortex-M0+, rounded up.
const STEP_CREDITS: u32 = 70;

/// A leg of no steps ends the route. This one is not zero, so its cell still counts as explored.
const END: u8 = Leg { direction: Direction::North, steps: 0 }.pack();

#[derive(Clone, Debug)]
pub(super) struct Tracer {
    at: Place,
    /// The packed leg that leaves `at`.
    leg: u8,
}

impl Tracer {
    pub(super) const ZERO: Self = Self { at: Place::ZERO, leg: 0 };

    pub(super) const fn new(end: Place) -> Self {
        Self { at: end.facing(Direction::NorthWest), leg: END }
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        start: Place,
        cells: &mut [u8],
        width: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        while budget.spend(STEP_CREDITS) {
            let Some(byte) = cells.get_mut(self.at.index(width)) else { return Poll::Ready(()) };
            let heading = core::mem::replace(byte, self.leg) & 7;
            if self.at == start {
                return Poll::Ready(());
            }
            // A packed leg is `steps << 3 | heading`.
            let goes_on = self.leg & 7 == heading;
            self.leg = self.leg.checked_add(8).filter(|_| goes_on).unwrap_or(8 | heading);
            self.at = self.at.back(heading.into());
        }
        Poll::Pending
    }
}

/// Reads the route that a [`Tracer`] left.
#[inline]
pub(super) fn legs(start: Place, cells: &[u8], width: usize) -> impl Iterator<Item = Leg> + Clone {
    let mut at = start;
    core::iter::from_fn(move || next_leg(&mut at, cells, width))
}

/// The leg that leaves a place on that route, and moves the place to its end.
#[inline]
pub(super) fn next_leg(at: &mut Place, cells: &[u8], width: usize) -> Option<Leg> {
    let leg = Leg::unpack(*cells.get(at.index(width))?);
    *at = at.along(leg);
    (leg.steps > 0).then_some(leg)
}
