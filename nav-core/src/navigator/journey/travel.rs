//! Moves an agent along its legs, and never where the level's rules forbid.
//!
//! A position is worked out backwards from the leg's end, so rounding does not add up and any speed is exact.

use budget_core::Budget;

use super::heading::{Heading, are_apart, within_reach};
use super::{DOOR_FRAMES, Ending, Journey, Leg, State};
use crate::geometry::{Direction, Point};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::search::SearchError;
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const NEW_CELL: u32 = 345;
    pub(super) const NEXT_STEP: u32 = 280;
    pub(super) const MOVE: u32 = 420;
    pub(super) const CHECK: u32 = 200;
    pub(super) const WAY_BACK: u32 = 500;
    pub(super) const LINK: u32 = 380;
}

/// It tries to slide past a corner only if a check costs no more than this, as on all but the dearest views.
const SLIDING_CREDITS: u32 = 1_800;

/// How many legs it may begin in a frame. Those round a mesh's corner are short.
const MOST_LEGS: u8 = 3;

const RETRY_FRAMES: u16 = 16;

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
        if *left <= speed.into() || checks_every_move(ground) {
            return false;
        }
        let rest = *left - u16::from(speed);
        let x = self.to.x.wrapping_sub(self.heading.x_times(rest));
        if (x ^ self.at.x) >> 8 != 0 {
            return false;
        }
        let y = self.to.y.wrapping_sub(self.heading.y_times(rest));
        if (y ^ self.at.y) >> 8 != 0 {
            return false;
        }
        (*left, self.at) = (rest, Point { x, y });
        true
    }

    /// Makes a move that is more than a glide. The two that a walk from centre to centre makes in each cell have code of
    /// their own, which takes a third of the time.
    #[inline(never)]
    pub(crate) fn advance(&mut self, ground: &impl Ground, speed: u8, budget: &mut Budget) {
        let is_done = match self.state {
            State::Walking { leg: Leg::Step, left } if R::IS_ON_CELLS => {
                match left.checked_sub(speed.into()) {
                    Some(rest @ 1..) => self.enter_next_cell(ground, rest, budget),
                    _ => self.begin_next_step(ground, u16::from(speed).wrapping_sub(left), budget),
                }
            }
            _ => false,
        };
        if !is_done {
            self.move_anyhow(ground, speed, budget);
        }
    }

    #[inline(always)]
    fn enter_next_cell(&mut self, ground: &impl Ground, left: u16, budget: &mut Budget) -> bool {
        let next = self.to - self.heading.times(left);
        let offset =
            Point { x: (next.x >> 8) - (self.at.x >> 8), y: (next.y >> 8) - (self.at.y >> 8) };
        if are_apart(next, self.to) || offset.x.abs() | offset.y.abs() != 1 {
            return false;
        }
        budget.charge(credits::NEW_CELL);
        if ground.allows_step(self.at.cell(), Direction::towards(offset.x, offset.y), budget) {
            (self.state, self.at) = (State::Walking { leg: Leg::Step, left }, next);
            (self.is_due, self.blocks) = (self.is_due || !self.is_settled(ground, offset), 0);
        } else {
            self.note_blocked(ground);
        }
        true
    }

    /// `spare` is what is left of the frame's walk at the centre.
    #[inline(always)]
    fn begin_next_step(&mut self, ground: &impl Ground, spare: u16, budget: &mut Budget) -> bool {
        let may_turn = spare < 128 && (spare == 0 || !ground.is_four_way());
        if !may_turn || are_apart(self.at, self.to) || self.to != self.route.cell().centre() {
            return false;
        }
        let Some(way) = self.route.take_step() else { return false };
        budget.charge(credits::NEXT_STEP);
        let (heading, length) = Heading::of_step(ground, way);
        self.at = self.to + heading.times(spare);
        (self.to, self.heading) = (self.route.cell().centre(), heading);
        self.state = State::Walking { leg: Leg::Step, left: length - spare };
        true
    }

    #[inline(never)]
    fn move_anyhow<G: Ground>(&mut self, ground: &G, speed: u8, budget: &mut Budget) {
        budget.charge(credits::MOVE);
        let is_dear = !matches!(self.state, State::Walking { .. }) || checks_every_move(ground);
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
        let Some(mut spare) = spare else { return };
        for _ in 0..if G::KIND == GroundKind::Plane && !is_dear { MOST_LEGS } else { 1 } {
            self.take_next_leg(ground, false, budget);
            let State::Walking { left, .. } = &mut self.state else { return };
            let walked = spare.min(*left);
            // What is left of the frame's walk is lost if it would turn a corner with four moves, or need a second check.
            let next = self.to - self.heading.times(*left - walked);
            let turns = ground.is_four_way() && from != self.at && heading != self.heading;
            let checks_twice = match G::KIND {
                GroundKind::Plane => from != self.at && checks_every_move(ground),
                _ => are_apart(from, self.at) && are_apart(self.at, next),
            };
            if walked == 0 || turns || checks_twice {
                return;
            }
            (*left, spare) = (*left - walked, spare - walked);
            if !self.move_on(ground, budget) || spare == 0 {
                return;
            }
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
    #[inline(never)]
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
        budget.charge(credits::CHECK);
        let held = self.within_cell(next);
        if keeps_to_cells && are_apart(at, next) && are_apart(next, self.to) {
            return Some(held);
        }
        let may_slide = held.x != next.x && held.y != next.y && !keeps_to_cells;
        let is_allowed = |end, budget: &mut _| ground.allows_move(at, Move::walk(end), budget);
        if is_allowed(next, budget) {
            return Some(next);
        } else if !may_slide || ground.move_credits() > SLIDING_CREDITS {
            return None;
        }
        let (along_x, along_y) = (Point { y: held.y, ..next }, Point { x: held.x, ..next });
        if is_allowed(along_x, budget) {
            Some(along_x)
        } else {
            is_allowed(along_y, budget).then_some(along_y)
        }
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
    #[inline(never)]
    pub(super) fn note_blocked(&mut self, ground: &impl Ground) {
        let is_again =
            self.blocks > 0 && (self.revision == ground.revision() || self.revision == 0);
        let (need, why) = (self.need, SearchError::Blocked);
        self.stop();
        self.blocks = 1 + u8::from(is_again);
        if is_again {
            (self.state, self.ending, self.need) = (State::Failed(why), Ending::Short(why), need);
            // It tries again soon, since two blocks can also be bad luck.
            (self.revision, self.age) = (
                ground.revision(),
                self.habits.stale_after.saturating_sub(RETRY_FRAMES) / u16::from(DOOR_FRAMES)
                    * u16::from(DOOR_FRAMES),
            );
        }
    }

    /// One frame of a link. In a side view it goes up, across and down, which is where the baker made sure of room.
    /// Gives what is left of the frame's walk once it is over.
    #[inline(never)]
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

    /// One frame of the shortest way back to its line. Gives what is left of the frame's walk once it is there.
    #[inline(never)]
    fn go_back(
        &mut self,
        ground: &impl Ground,
        (leg, left): (Leg, u16),
        speed: u16,
        budget: &mut Budget,
    ) -> Option<u16> {
        budget.charge(credits::WAY_BACK);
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
}
