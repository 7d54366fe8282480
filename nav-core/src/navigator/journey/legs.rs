//! Chooses an agent's next leg, and what becomes of it when its route ends.

use budget_core::Budget;

use super::heading::{Heading, are_apart, within_reach};
use super::{Ending, Journey, Leg, Need, State, Target};
use crate::geometry::Point;
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::{LinkKind, Move};

/// What beginning a leg costs on a Cortex-M0+, rounded up.
const LEG_CREDITS: u32 = 620;

impl<R: Kept> Journey<R> {
    pub(super) fn aim_again(&mut self, ground: &impl Ground, leg: Leg, budget: &mut Budget) {
        budget.charge(LEG_CREDITS);
        match leg == Leg::Step && !are_apart(self.at, self.to) {
            true => self.take_next_leg(ground, true, budget),
            false => self.aim(ground, (self.to, leg), true, budget),
        }
    }

    /// It has come to `to`, or has been shoved into that cell.
    #[inline(never)]
    pub(super) fn take_next_leg<G: Ground>(
        &mut self,
        ground: &G,
        was_shoved: bool,
        budget: &mut Budget,
    ) {
        budget.charge(LEG_CREDITS);
        let mut next = self.route.peek_move();
        if next.is_some_and(|step| self.has_made(step)) {
            self.route.advance();
            next = self.route.peek_move();
        }
        match next {
            // With four moves, shoves can end the leg that leads to its route somewhere else.
            Some(Move { to, kind: LinkKind::Walk, .. })
                if R::IS_ON_CELLS && self.at.cell().spans(to.cell()).0 > 1 =>
            {
                (self.state, self.to, self.is_due) =
                    (State::Displaced, self.route.cell().centre(), true);
            }
            Some(Move { to, kind: LinkKind::Walk, .. }) => {
                self.aim(
                    ground,
                    (to, if R::IS_ON_CELLS { Leg::Step } else { Leg::Line }),
                    was_shoved,
                    budget,
                );
                if R::IS_ON_CELLS && !are_apart(self.to, to) {
                    self.route.advance();
                }
                self.is_due |= !R::IS_ON_CELLS;
            }
            Some(_) if G::KIND == GroundKind::Cells && are_apart(self.at, self.to) => self.stop(),
            Some(step) if ground.allows_move(self.at, step, budget) => {
                self.route.advance();
                self.to = step.to;
                self.state = State::Crossing { kind: step.kind, rise: u16::from(step.rise) << 8 };
            }
            Some(_) => self.note_blocked(ground),
            None => self.end_route(ground, was_shoved, budget),
        }
    }

    /// Whether a move of the route is the one that its leg ends. A line stays in the route until then, since its leg
    /// may be cut short; a step leaves it at once.
    pub(super) fn has_made(&self, step: Move) -> bool {
        !R::IS_ON_CELLS && step.to == self.to
    }

    #[inline(never)]
    fn end_route<G: Ground>(&mut self, ground: &G, was_shoved: bool, budget: &mut Budget) {
        let (is_as_planned, goal) = (self.stray() == 0, self.goal);
        let is_in_cell = G::KIND == GroundKind::Cells && !are_apart(self.at, goal);
        let end = match self.ending {
            _ if self.route.is_cut_off() => return self.stop(),
            Ending::Short(why) if is_as_planned || self.target != Target::Point => {
                State::Failed(why)
            }
            Ending::AtGoal | Ending::InView if self.at == goal => State::Arrived,
            Ending::AtGoal | Ending::InView if is_in_cell => {
                return self.aim(ground, (goal, Leg::Step), was_shoved, budget);
            }
            Ending::InView if self.at.cell() != self.planned => {
                let end = if is_as_planned { goal } else { self.planned.centre() };
                return self.aim(ground, (end, Leg::Line), was_shoved, budget);
            }
            Ending::AtGoal
                if G::KIND == GroundKind::SideView
                    && is_as_planned
                    && self.at.cell().x == self.planned.x =>
            {
                State::Arrived
            }
            Ending::AtGoal if G::KIND == GroundKind::Plane && self.to == goal => State::Arrived,
            _ => return self.stop(),
        };
        self.come_to_rest(end);
    }

    pub(super) fn come_to_rest(&mut self, state: State) {
        (self.state, self.to, self.wavering) = (state, self.at, 0);
        if state == State::Arrived && self.target == Target::Point {
            self.need = Need::None;
        }
    }

    /// Begins a leg. With four moves, one that is off the middle of its row first steps onto that; but not if it was
    /// just shoved, since shoves in every frame would then hold it there.
    #[inline(never)]
    pub(super) fn aim(
        &mut self,
        ground: &impl Ground,
        (end, leg): (Point, Leg),
        was_shoved: bool,
        budget: &mut Budget,
    ) {
        let at = self.at;
        let mut to = within_reach(at, end);
        if ground.is_four_way() && to.x != at.x && to.y != at.y {
            let is_along_x = if are_apart(at, to) {
                (at.x ^ to.x) >> 8 != 0
            } else {
                at.x.abs_diff(to.x) > at.y.abs_diff(to.y)
            };
            let goes_along = was_shoved || leg == Leg::Approach;
            to = if is_along_x == goes_along {
                Point { y: at.y, ..to }
            } else {
                Point { x: at.x, ..to }
            };
        }
        let (heading, left) = Heading::on(ground, to - at, budget);
        (self.to, self.state) = (to, State::Walking { leg, left });
        self.heading = if left > 0 { heading } else { self.heading };
    }

    /// Ends a line within so many 256ths. The next leg takes it up again.
    pub(super) fn shorten_leg(&mut self, most: u16) {
        if let State::Walking { leg: Leg::Line, left } = &mut self.state
            && *left > most
        {
            (self.to, *left) = (self.to - self.heading.times(*left - most), most);
        }
    }
}
