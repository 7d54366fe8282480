//! An agent that follows a field. It has no use for the router: its route is the one move after its leg, which is looked
//! up as late as can be.

use budget_core::Budget;

use super::{Ending, Journey, NO_GOAL, Need, State, Target};
use crate::geometry::{Cell, Point};
use crate::route::{Kept, Stride};
use crate::search::{Lead, SearchError};

/// What taking a move costs on a Cortex-M0+, rounded up.
const MOVE_CREDITS: u32 = 420;

impl<R: Kept<Part = Stride>> Journey<R> {
    /// Makes one that has no move look for one again.
    #[inline(always)]
    pub(crate) fn remind(&mut self) {
        if self.target == Target::Field && self.state != State::Idle {
            self.need = Need::Asking;
        }
    }

    #[inline(always)]
    pub(crate) fn wants_lead(&self) -> bool {
        let is_running_out = || self.ending == Ending::Unfinished && self.is_under_way();
        self.target == Target::Field
            && (self.goal == NO_GOAL
                || (self.need != Need::None || is_running_out())
                    && self.route.steps().next().is_none())
            && self.state != State::Idle
    }

    /// `lead` says what the field has for a cell.
    #[inline(never)]
    pub(crate) fn take_lead(
        &mut self,
        budget: &mut Budget,
        lead: impl FnOnce(Cell, &mut Budget) -> Lead,
    ) {
        budget.charge(MOVE_CREDITS);
        if self.state == State::Displaced {
            self.stop();
        }
        self.shorten_leg(Point::UNIT as u16);
        let from = self.anchor().cell();
        let (lead, is_under_way) = (lead(from, budget), self.is_under_way());
        // Its last answer stands until the new flood comes.
        if lead == Lead::Wait
            && matches!(self.state, State::Arrived | State::Failed(_))
            && self.goal != NO_GOAL
        {
            self.need = Need::None;
            return;
        }
        self.route.restart(from.centre());
        (self.goal, self.planned, self.need, self.age) = (from.centre(), from, Need::None, 0);
        self.ending = match lead {
            Lead::Take(stride) => {
                self.route.push(stride);
                self.goal = self.route.peek_move().map_or(self.goal, |step| step.to);
                self.planned = self.goal.cell();
                Ending::Unfinished
            }
            Lead::Stay => Ending::AtGoal,
            Lead::Wait => Ending::Unfinished,
            Lead::Lost => Ending::Short(SearchError::NoPath),
        };
        match lead {
            _ if is_under_way => {}
            Lead::Stay if self.state == State::Arrived => {}
            Lead::Take(_) | Lead::Stay => self.set_out(),
            Lead::Wait => (self.state, self.to) = (State::Waiting, self.at),
            Lead::Lost => self.come_to_rest(State::Failed(SearchError::NoPath)),
        }
    }
}
