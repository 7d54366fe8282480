//! Gives the agents that follow a field their next moves.

use budget_core::Budget;

use super::{Bodies, Crowd, Passing, Sharing};
use crate::geometry::Cell;
use crate::route::{Kept, Stride};
use crate::search::bare::Leads;
use crate::search::{Field, FieldValue, Lead};
use crate::space::Surface;
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const FRAME: u32 = 150;
    pub(super) const REMIND: u32 = 26;
    pub(super) const LOOK: u32 = 50;
}

/// An agent that has no move asks again once in so many frames.
const REMINDER_FRAMES: u8 = 8;

/// A way of sharing space in which each agent takes its moves as it needs them. On tiles, all choose together.
#[doc(hidden)]
pub trait Roaming: Sharing {}

impl Roaming for Passing {}

impl<const SIDE: usize> Roaming for Bodies<SIDE> {}

impl<S, const AGENTS: usize, R: Kept<Part = Stride>, H: Roaming, M: Storage>
    Crowd<S, AGENTS, R, H, M>
{
    /// Steers each agent that was sent to [`Destination::Field`](crate::Destination::Field) by this field. Call it once a
    /// frame, before [`update`](Self::update) and with the same world. If the budget is spent it still does one piece, and
    /// those that it has no credit for come first in the next frame.
    pub fn follow<T: FieldValue, const CELLS: usize, const OPEN: usize>(
        &mut self,
        world: &impl Surface,
        field: &Field<T, CELLS, OPEN>,
        budget: &mut Budget,
    ) {
        self.follow_each(world, |_| field, budget);
    }

    /// The same with a field for each agent, by its [index](super::AgentHandle::index): one to chase by, say, and one to flee by.
    pub fn follow_each<'a, T: FieldValue + 'a, const CELLS: usize, const OPEN: usize>(
        &mut self,
        world: &impl Surface,
        field_of: impl Fn(usize) -> &'a Field<T, CELLS, OPEN>,
        budget: &mut Budget,
    ) {
        self.lead_each(|index, cell, budget| field_of(index).lead(world, cell, budget), budget);
    }

    /// For `thimble-capi`, and not API.
    #[doc(hidden)]
    pub fn follow_leads(&mut self, _: &impl Surface, leads: &Leads, budget: &mut Budget) {
        self.lead_each(|_, cell, budget| (leads.lead)(cell, budget), budget);
    }

    #[inline(always)]
    fn lead_each(&mut self, lead: impl Fn(usize, Cell, &mut Budget) -> Lead, budget: &mut Budget) {
        let journeys = self.journeys.get_mut(..self.len).unwrap_or_default();
        let mut index = usize::from(self.frame % REMINDER_FRAMES);
        while let Some(journey) = journeys.get_mut(index) {
            budget.charge(credits::REMIND);
            journey.remind();
            index += usize::from(REMINDER_FRAMES);
        }
        budget.charge(credits::FRAME);
        budget.at_least_one_piece(|budget| {
            for _ in 0..journeys.len() {
                if !budget.spend(credits::LOOK) {
                    break;
                }
                self.follower =
                    if self.follower + 1 < journeys.len() { self.follower + 1 } else { 0 };
                if let Some(journey) = journeys.get_mut(self.follower).filter(|it| it.wants_lead())
                {
                    journey.take_lead(budget, |cell, budget| lead(self.follower, cell, budget));
                }
            }
        });
    }
}
