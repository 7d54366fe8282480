//! Moves an agent along its legs, and never where the level's rules forbid.
//!
//! A position is worked out backwards from the leg's end, so rounding does not add up and any speed is exact.

use budget_core::Budget;

use super::{Ending, Journey, Leg, Need, State, Target};
use crate::geometry::{Point, hypotenuse};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::search::SearchError;
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const MOVE: u32 = 170;
    pub(super) const LEG: u32 = 400;
    pub(super) const OBLIQUE: u32 = 480;
    pub(super) const LINK: u32 = 330;
}

/// It tries to slide past a corner only if the checks so far have cost less than this, as on all but the dearest views.
const SLIDING_CREDITS: u32 = 2_000;

const RETRY_FRAMES: u16 = 30;

/// The bits of a heading's fraction.
const BITS: u32 = 14;

/// The most that a leg spans along an axis, in 256ths. A heading is then exact enough to the last 256th.
const MAX_SPAN: u32 = 1 << 13;

/// A direction, of length 2¹⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(4))]
pub(super) struct Heading(i16, i16);

impl Heading {
    pub(super) const NONE: Self = Self(0, 0);

    /// That of an offset within `MAX_SPAN`, and its length.
    pub(super) fn of(offset: Point, budget: &mut Budget) -> (Self, u16) {
        let (x, y) = (offset.x.unsigned_abs().min(MAX_SPAN), offset.y.unsigned_abs().min(MAX_SPAN));
        // Steps from centre to centre need no root and no division.
        let (length, x, y) = if x == 0 || y == 0 {
            (x | y, 1 << BITS, 1 << BITS)
        } else if x == y {
            ((x * 23_170 + (1 << (BITS - 1))) >> BITS, 11_585, 11_585)
        } else {
            budget.charge(credits::OBLIQUE);
            let length = hypotenuse(x.max(y), x.min(y));
            let share = |span: u32| (span << BITS).checked_div(length).unwrap_or(0);
            (length, share(x), share(y))
        };
        let signed = |share: u32, span: i32| (share as i32 * span.signum()) as i16;
        (Self(signed(x, offset.x), signed(y, offset.y)), length as u16)
    }

    /// So many 256ths that way.
    #[inline(always)]
    pub(super) const fn times(self, length: u16) -> Point {
        const HALF: i32 = 1 << (BITS - 1);
        let length = length as i32;
        Point {
            x: (self.0 as i32 * length + HALF) >> BITS,
            y: (self.1 as i32 * length + HALF) >> BITS,
        }
    }

    /// The length of an offset's part along it.
    pub(super) const fn along(self, offset: Point) -> i32 {
        (self.0 as i32).wrapping_mul(offset.x).wrapping_add((self.1 as i32).wrapping_mul(offset.y))
            >> BITS
    }

    pub(super) const fn unit(self) -> Point {
        self.times(Point::UNIT as u16)
    }
}

/// Whether two points are in different units.
#[inline(always)]
pub(super) const fn are_apart(a: Point, b: Point) -> bool {
    ((a.x ^ b.x) | (a.y ^ b.y)) >> 8 != 0
}

/// A point on the way to another, that is within `MAX_SPAN`.
pub(super) fn within_reach(from: Point, to: Point) -> Point {
    let mut offset = to - from;
    while offset.x.unsigned_abs().max(offset.y.unsigned_abs()) > MAX_SPAN {
        offset = Point { x: offset.x >> 1, y: offset.y >> 1 };
    }
    from + offset
}

/// Off cells, a door can begin anywhere.
#[inline(always)]
fn checks_every_move<G: Ground>(ground: &G) -> bool {
    G::KIND == GroundKind::Plane && ground.revision() != 0
}

impl<R: Kept> Journey<R> {
    /// One frame's move.
    #[inline(always)]
    pub(crate) fn travel(&mut self, ground: &impl Ground, speed: u8, budget: &mut Budget) {
        if self.is_under_way() && !self.glide(ground, speed) {
            self.advance(ground, speed, budget);
        }
    }

    #[inline(always)]
    pub(crate) const fn is_under_way(&self) -> bool {
        matches!(
            self.state,
            State::Walking { .. } | State::Crossing { .. } | State::Nudged(_) | State::Aside { .. }
        )
    }

    /// Makes the move if it ends on the same leg and in the same cell, and so needs no check.
    #[inline(always)]
    pub(crate) fn glide(&mut self, ground: &impl Ground, speed: u8) -> bool {
        let State::Walking { left, .. } = &mut self.state else { return false };
        let Some(rest @ 1..) = left.checked_sub(speed.into()) else { return false };
        let next = self.to - self.heading.times(rest);
        if are_apart(self.at, next) || checks_every_move(ground) {
            return false;
        }
        (*left, self.at) = (rest, next);
        true
    }

    #[inline(never)]
    pub(crate) fn advance(&mut self, ground: &impl Ground, speed: u8, budget: &mut Budget) {
        budget.charge(credits::MOVE);
        if let State::Nudged(leg) = self.state {
            self.aim_again(ground, leg, budget);
            if self.link().is_some() {
                return;
            }
        }
        let (from, heading, mut speed) = (self.at, self.heading, u16::from(speed));
        if let State::Aside { leg, left } = self.state {
            let Some(rest) = self.go_back(ground, (leg, left), speed, budget) else { return };
            speed = rest;
        }
        let spare = match &mut self.state {
            State::Walking { left, .. } => {
                let spare = speed.checked_sub(*left);
                *left = left.saturating_sub(speed);
                self.move_on(ground, budget).then_some(spare).flatten()
            }
            &mut State::Crossing { kind, rise } if !self.habits.hands_over(kind) => {
                self.cross(ground, (kind, rise), speed, budget)
            }
            _ => None,
        };
        let Some(spare) = spare else { return };
        self.take_next_leg(ground, false, budget);
        let State::Walking { left, .. } = &mut self.state else { return };
        *left = left.saturating_sub(spare);
        // What is left of the frame's walk is shown a frame late if it would turn a corner with four moves, or
        // need a second check.
        let next = self.to - self.heading.times(*left);
        let turns = ground.is_four_way() && from != self.at && heading != self.heading;
        let checks_twice =
            are_apart(from, self.at) && are_apart(self.at, next) || checks_every_move(ground);
        if spare > 0 && !turns && !checks_twice {
            self.move_on(ground, budget);
        }
    }

    /// Goes to where its leg says. Returns whether it got there.
    fn move_on(&mut self, ground: &impl Ground, budget: &mut Budget) -> bool {
        let State::Walking { leg, left } = self.state else { return false };
        let next = self.to - self.heading.times(left);
        let Some(end) = self.confine(ground, next, leg == Leg::Step, budget) else {
            self.note_blocked(ground);
            return false;
        };
        self.enter(end);
        if end != next {
            self.state = State::Nudged(leg);
        }
        end == next
    }

    /// Where a move ends: short of a corner that it would clip, or nowhere if the way is shut. `keeps_to_cells` is
    /// whether it may enter only the cell that its leg leads to.
    pub(super) fn confine(
        &self,
        ground: &impl Ground,
        next: Point,
        keeps_to_cells: bool,
        budget: &mut Budget,
    ) -> Option<Point> {
        let at = self.at;
        if !are_apart(at, next) && !checks_every_move(ground) {
            return Some(next);
        }
        let held = self.within_cell(next);
        if keeps_to_cells && are_apart(at, next) && are_apart(next, self.to) {
            return Some(held);
        }
        let may_slide = held.x != next.x && held.y != next.y && !keeps_to_cells;
        let ends = [next, Point { y: held.y, ..next }, Point { x: held.x, ..next }];
        budget.with_allowance(SLIDING_CREDITS, |budget| {
            let mut ends = ends.into_iter().take(if may_slide { 3 } else { 1 });
            ends.find(|&end| budget.has_credit() && ground.allows_move(at, Move::walk(end), budget))
        })
    }

    /// The nearest point of the cell that it is in.
    pub(super) fn within_cell(&self, point: Point) -> Point {
        let inside = |at: i32, point: i32| point.max(at & !0xFF).min(at | 0xFF);
        Point { x: inside(self.at.x, point.x), y: inside(self.at.y, point.y) }
    }

    pub(super) fn enter(&mut self, next: Point) {
        if are_apart(core::mem::replace(&mut self.at, next), next) {
            (self.is_due, self.blocks) = (true, 0);
        }
    }

    /// Stops at a shut door. If it has asked for a route before, and that knew of the same doors or of none, the
    /// router cannot see this one.
    pub(super) fn note_blocked(&mut self, ground: &impl Ground) {
        let is_again =
            self.blocks > 0 && (self.revision == ground.revision() || self.revision == 0);
        let (need, why) = (self.need, SearchError::Blocked);
        self.stop();
        self.blocks = 1 + u8::from(is_again);
        if is_again {
            (self.state, self.ending, self.need) = (State::Failed(why), Ending::Short(why), need);
            // It tries again soon, since two blocks can also be bad luck.
            (self.revision, self.age) =
                (ground.revision(), self.habits.stale_after.saturating_sub(RETRY_FRAMES));
        }
    }

    /// One frame of a link. In a side view it goes up, across and down, which is where the baker made sure of room.
    /// Gives what is left of the frame's walk once it is over.
    fn cross<G: Ground>(
        &mut self,
        ground: &G,
        (kind, rise): (LinkKind, u16),
        speed: u16,
        budget: &mut Budget,
    ) -> Option<u16> {
        budget.charge(credits::LINK);
        let Self { at, to, .. } = *self;
        let mut next = to;
        if kind != LinkKind::Teleport {
            let corner = match G::KIND {
                GroundKind::SideView if rise > 0 && at.x != to.x => {
                    at - Point { x: 0, y: rise.into() }
                }
                GroundKind::SideView if at.x != to.x => Point { y: at.y, ..to },
                _ => within_reach(at, to),
            };
            let (heading, length) = Heading::of(corner - at, budget);
            next = if length > speed { at + heading.times(speed) } else { corner };
            self.state = State::Crossing { kind, rise: rise.saturating_sub(speed) };
            self.heading = if length > 0 { heading } else { self.heading };
        }
        let is_checked =
            kind == LinkKind::Teleport || G::KIND == GroundKind::SideView && are_apart(at, next);
        if is_checked && !ground.allows_move(at, Move::new(next, kind), budget) {
            self.note_blocked(ground);
            return None;
        }
        self.enter(next);
        (next == to).then_some(0)
    }

    pub(super) fn aim_again(&mut self, ground: &impl Ground, leg: Leg, budget: &mut Budget) {
        budget.charge(credits::LEG);
        match leg == Leg::Step && !are_apart(self.at, self.to) {
            true => self.take_next_leg(ground, true, budget),
            false => self.aim(ground, (self.to, leg), true, budget),
        }
    }

    /// It has come to `to`, or has been shoved into that cell.
    pub(super) fn take_next_leg<G: Ground>(
        &mut self,
        ground: &G,
        was_shoved: bool,
        budget: &mut Budget,
    ) {
        budget.charge(credits::LEG);
        let mut next = self.route.peek_move();
        if next.is_some_and(|step| self.has_made(step)) {
            self.route.advance();
            next = self.route.peek_move();
        }
        match next {
            Some(Move { to, kind: LinkKind::Walk, .. }) => {
                self.aim(
                    ground,
                    (to, if R::IS_ON_CELLS { Leg::Step } else { Leg::Line }),
                    was_shoved,
                    budget,
                );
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

    /// Whether a move of the route is the one that its leg ends.
    pub(super) fn has_made(&self, step: Move) -> bool {
        if R::IS_ON_CELLS { !are_apart(step.to, self.to) } else { step.to == self.to }
    }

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
        let (heading, left) = Heading::of(to - at, budget);
        (self.to, self.state) = (to, State::Walking { leg, left });
        self.heading = if left > 0 { heading } else { self.heading };
    }

    /// One frame of the shortest way back to its line. Gives what is left of the frame's walk once it is there.
    fn go_back(
        &mut self,
        ground: &impl Ground,
        (leg, left): (Leg, u16),
        speed: u16,
        budget: &mut Budget,
    ) -> Option<u16> {
        budget.charge(credits::LEG);
        let left = self.heading.along(self.to - self.at).clamp(0, left.into()) as u16;
        let foot = self.to - self.heading.times(left);
        let (way, length) = Heading::of(within_reach(self.at, foot) - self.at, budget);
        let (from, next) =
            (self.at, if length > speed { self.at + way.times(speed) } else { foot });
        let Some(end) = self.confine(ground, next, false, budget) else {
            self.stop();
            return None;
        };
        self.enter(end);
        if end == foot {
            self.state = State::Walking { leg, left };
        }
        speed.checked_sub(length).filter(|_| end == foot && !are_apart(from, end))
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
