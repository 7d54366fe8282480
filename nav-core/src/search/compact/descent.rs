//! Reads the route out of the costs, by walking downhill from the start.

use core::task::Poll;

use budget_core::Budget;

use super::expansion::{AT_GOAL, Window};
use crate::geometry::{Cell, Direction};
use crate::route::Leg;
use crate::search::SearchError;
use crate::search::place::Place;
use crate::space::{Grid, Price, Surface};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STEP: u32 = 90;
    pub(super) const LOOK: u32 = 70;
    pub(super) const PRICE: u32 = 70;
    pub(super) const LEG: u32 = 110;
}

/// As many steps as a path holds in a byte.
const LONGEST_LEG: u16 = 31;

#[derive(Clone, Copy, Debug)]
pub(super) struct Descent {
    /// Where it has come, and by how many steps of that heading that have not been given yet.
    place: Place,
    steps: u16,
}

impl Descent {
    pub(super) const fn new(start: Cell) -> Self {
        Self { place: Place::new(start), steps: 0 }
    }

    /// A piece is one step.
    #[inline(never)]
    pub(super) fn next_leg(
        &mut self,
        level: &impl Surface,
        window: &Window<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Option<Leg>, SearchError>> {
        while budget.spend(credits::STEP) {
            let ended =
                Leg { direction: Direction::from_bits(self.place.heading()), steps: self.steps };
            let next = downhill(self.place, level, window, budget)?;
            let goes_on = next.is_some_and(|next| next.heading() == self.place.heading())
                && self.steps < LONGEST_LEG;
            (self.place, self.steps) = (
                next.unwrap_or(self.place),
                if goes_on { self.steps + 1 } else { next.is_some().into() },
            );
            if !goes_on && (ended.steps > 0 || next.is_none()) {
                budget.charge(credits::LEG);
                return Poll::Ready(Ok(Some(ended).filter(|leg| leg.steps > 0)));
            }
        }
        Poll::Pending
    }
}

/// Takes a step that accounts for the cell's cost: straight on if that does. If the weights have changed and none does, it is the
/// best that leads lower. `None` at the goal.
#[inline(always)]
fn downhill(
    place: Place,
    level: &impl Surface,
    window: &Window<'_>,
    budget: &mut Budget,
) -> Result<Option<Place>, SearchError> {
    // With the margin, each value lies a cell to the south-east.
    let padded = place.moved(Place::offset(Direction::SouthEast as u32));
    let beside = |turn: u32| window.value(padded.moved(Place::offset(place.heading() + turn)));
    let (here, mut best, mut spent) = (window.value(padded), (u32::MAX, None), 0);
    if here == AT_GOAL {
        return Ok(None);
    }
    // No turn, then ever sharper ones to either side.
    for turn in [0, 1, 7, 2, 6, 3, 5, 4_u8].iter().map(|&turn| u32::from(turn)) {
        let there = beside(turn);
        spent += credits::LOOK;
        if !(AT_GOAL..here).contains(&there) {
            continue;
        }
        spent += credits::PRICE + level.rule_credits() % (1 << 16);
        let (next, length) = place.turned(turn).ahead();
        let sum = there.wrapping_add(length.wrapping_mul(level.rules().weight_of(next.cell())));
        // The ring of a cell whose north-east is open, between these two.
        let passes = || {
            level.cells().moves().allowed(
                u8::from(beside(turn + 1) != 0) << 1 | 0b100 | u8::from(beside(turn + 7) != 0) << 3,
            ) & 0b100
                != 0
        };
        if sum < best.0 && (!next.is_diagonal() || passes()) {
            best = (sum, Some(next));
            if sum == here {
                break;
            }
        }
    }
    budget.charge(spent);
    best.1.map(Some).ok_or(SearchError::NoPath)
}
