//! Leads a body along an agent's legs, at a speed from which it can brake for the next corner and for the goal.
//!
//! Speeds are in 65,536ths of a unit a frame.

use budget_core::Budget;

use super::heading::{are_apart, within_reach};
use super::{Ending, Heading, Journey, Leg, State};
use crate::geometry::{NORMAL_BITS, Point, root, side, split};
use crate::navigator::steer::OBSTACLE_DEPTH;
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::{LinkKind, Move};

/// What looking past one move costs on a Cortex-M0+, rounded up.
const MOVE_CREDITS: u32 = 400;

/// The same for working out a direction, or the speed from which it can stop.
const ROOT_CREDITS: u32 = 150;

/// The cosines, in 256ths, of the sharpest turns that count as none and as gentle.
const STRAIGHT: i32 = 243;
const GENTLE: i32 = 150;

/// How far past a gentle turn a body may plan to stop, in 256ths.
const GENTLE_RUNWAY: u16 = 128;

/// The most that a body has for a speed and for a change of it.
pub(crate) struct Limits {
    pub(crate) speed: u16,
    pub(crate) acceleration: u16,
    /// How near to the goal it has arrived, in 256ths.
    pub(crate) reach: u16,
    /// Whether all of it keeps out of walls even when it is alone, or just its centre.
    pub(crate) keeps_clear: bool,
    pub(crate) radius: i32,
}

impl Limits {
    /// A 256th of the square of the speed from which it stops within so many 256ths. It keeps an eighth of its
    /// braking for turning.
    fn braking(&self, distance: u32) -> u32 {
        u32::from(self.acceleration.min(0x8000)) * 7 / 4 * distance.min(0xFFFF)
    }

    fn can_stop_within(&self, distance: u32) -> bool {
        self.braking(distance) >= u32::from(self.speed).pow(2) >> 8
    }

    fn speed_for(&self, distance: u32) -> u16 {
        let braking = match self.can_stop_within(distance) {
            true => self.speed,
            false => (root(self.braking(distance)) << 4).min(0xFFFF) as u16,
        };
        braking.min(self.speed).min((distance.min(0xFF) << 8) as u16)
    }
}

impl<R: Kept> Journey<R> {
    /// Takes the next leg if a body has come into the cell at which its own ends.
    pub(in crate::navigator) fn lead<G: Ground>(
        &mut self,
        ground: &G,
        limits: &Limits,
        piece: &mut Budget,
    ) {
        let is_on_last_leg = self.is_on_last_leg();
        let is_in_reach = || {
            let gap = self.goal - self.at;
            (gap.x.pow(2) + gap.y.pow(2)).unsigned_abs() <= u32::from(limits.reach).pow(2)
        };
        match self.state {
            State::Walking { .. } | State::Nudged(_) if is_on_last_leg && is_in_reach() => {
                self.come_to_rest(State::Arrived);
            }
            State::Nudged(leg) => self.aim_again(ground, leg, piece),
            State::Aside { leg, left } => self.state = State::Walking { leg, left },
            State::Walking { .. } if is_on_last_leg => {}
            State::Walking { left: 1.., .. } if G::KIND == GroundKind::Plane => {}
            State::Walking { leg, left }
                if !are_apart(self.at, self.to) || leg != Leg::Step && left == 0 =>
            {
                self.take_next_leg(ground, true, piece);
            }
            _ => {}
        }
    }

    fn is_on_last_leg(&self) -> bool {
        matches!(self.ending, Ending::AtGoal | Ending::InView)
            && !are_apart(self.at, self.goal)
            && !self.route.is_cut_off()
            && self.route.peek_move().is_none_or(|step| step.to == self.goal)
    }

    /// How far its way goes on straight after its leg, in 16ths of a unit, as far as that matters for braking.
    pub(in crate::navigator) fn runway(&self, limits: &Limits, piece: &mut Budget) -> u8 {
        let (mut moves, mut from, mut heading) = (self.moves_after_leg(), self.to, self.heading);
        let mut runway = 0;
        while !limits.can_stop_within(runway)
            && piece.spend(MOVE_CREDITS)
            && let Some(step) = moves.next().filter(|step| step.kind == LinkKind::Walk)
        {
            let (next, length) = Heading::of(within_reach(from, step.to) - from, piece);
            match heading.along(next.unit()) {
                STRAIGHT.. => runway += u32::from(length),
                cosine => {
                    runway += if cosine >= GENTLE { length.min(GENTLE_RUNWAY).into() } else { 0 };
                    break;
                }
            }
            (from, heading) = (step.to, next);
        }
        runway.div_ceil(16).min(255) as u8
    }

    /// The speed at which a body should go now, and its velocity.
    pub(in crate::navigator) fn pace(
        &self,
        limits: &Limits,
        runway: u8,
        piece: &mut Budget,
    ) -> (u16, Point) {
        let target = match self.state {
            State::Walking { .. } if self.is_on_last_leg() => self.goal,
            State::Walking { leg: Leg::Step, .. } if are_apart(self.at, self.to) => {
                self.to.cell().centre()
            }
            State::Walking { .. } => self.to,
            State::Crossing { .. } => return (limits.speed, self.heading.times(limits.speed)),
            _ => return (0, Point::default()),
        };
        let (normal, length) = split(target - self.at);
        let distance = (length as u32).saturating_add(u32::from(runway) * 16);
        piece.charge(if limits.can_stop_within(distance) {
            ROOT_CREDITS
        } else {
            2 * ROOT_CREDITS
        });
        let speed = limits.speed_for(distance);
        let part = |part: i32| part.wrapping_mul(speed.into()) / (1 << NORMAL_BITS);
        (speed, Point { x: part(normal.x), y: part(normal.y) })
    }

    /// Makes as much of a body's move as is allowed, and gives where that ends. On ground with rules it keeps to the
    /// cells of its route, since another might be dear or lead nowhere. So does one at rest, unless it `may_stray`.
    pub(in crate::navigator) fn follow(
        &mut self,
        ground: &impl Ground,
        mut next: Point,
        (has_rules, may_stray): (bool, bool),
        piece: &mut Budget,
    ) -> Point {
        let is_on_line =
            matches!(self.state, State::Walking { leg: Leg::Line | Leg::Approach, .. });
        if self.link().is_some() {
            next = self.within_cell(next);
        } else if has_rules && is_on_line {
            // It crosses into no column or row that leads away from the line's end.
            let onward =
                |next: i32, at: i32, to: i32| next.max(at.min(to) & !0xFF).min(at.max(to) | 0xFF);
            next = Point {
                x: onward(next.x, self.at.x, self.to.x),
                y: onward(next.y, self.at.y, self.to.y),
            };
        }
        let end = self.confine(
            ground,
            next,
            (has_rules || !self.is_under_way() && !may_stray) && !is_on_line,
            piece,
        );
        if end.is_none() && self.is_under_way() && !may_stray && !are_apart(next, self.to) {
            self.note_blocked(ground);
        }
        self.enter(end.unwrap_or(self.within_cell(next)));
        match &mut self.state {
            State::Walking { leg: Leg::Step, .. } if self.at.cell().spans(self.to.cell()).0 > 1 => {
                self.state = State::Displaced;
            }
            _ => self.measure_leg(),
        }
        self.at
    }

    #[inline(always)]
    fn measure_leg(&mut self) {
        if let State::Walking { left, .. } = &mut self.state {
            *left = self.heading.along(self.to - self.at).clamp(0, (*left).into()) as u16;
        }
    }

    /// Makes a move on a mesh that is known to be clear.
    pub(in crate::navigator) fn drift_to(&mut self, next: Point) {
        self.enter(next);
        self.measure_leg();
    }

    pub(in crate::navigator) const fn is_at_end_of_leg(&self) -> bool {
        matches!(self.state, State::Walking { left: 0, .. })
    }

    /// Whether a body could come back from a point that it might be pushed to.
    pub(in crate::navigator) fn can_return(
        &self,
        ground: &impl Ground,
        from: Point,
        piece: &mut Budget,
    ) -> bool {
        !are_apart(from, self.at) || ground.allows_move(from, Move::walk(self.at), piece)
    }

    /// How near to a wall a body must be able to go where it is now, in 256ths.
    pub(in crate::navigator) fn room_at_goal(&self) -> i32 {
        let room = |at: i32| (at & 0xFF).min(0xFF - (at & 0xFF));
        if are_apart(self.at, self.goal) { 0xFF } else { room(self.goal.x).min(room(self.goal.y)) }
    }

    /// Sends a body back to where it was at rest, if others have pushed it off.
    #[inline(never)]
    pub(in crate::navigator) fn notice_push<G: Ground>(&mut self, _: &G, limits: &Limits) {
        let is_off = |point: Point| {
            self.at.x.abs_diff(point.x).max(self.at.y.abs_diff(point.y))
                > u32::from(limits.reach) * 3 / 2
        };
        match self.state {
            // Its field will say where to go from another cell.
            State::Arrived
                if !is_off(self.goal) || self.follows_field() && !are_apart(self.at, self.goal) => {
            }
            State::Arrived if G::KIND == GroundKind::Cells && !are_apart(self.at, self.goal) => {
                self.set_out()
            }
            State::Arrived => self.stop(),
            State::Failed(_) if are_apart(self.at, self.to) => self.ask(),
            State::Idle | State::Waiting => self.to = self.at,
            _ => {}
        }
    }

    /// Whether its goal is within so many 256ths along each axis.
    pub(in crate::navigator) fn is_within(&self, span: i32) -> bool {
        self.ends_near(self.at, span as u32)
    }

    /// Whether the end of its journey is within so many 256ths of a point along each axis.
    fn ends_near(&self, point: Point, span: u32) -> bool {
        let is_known = !self.follows_field() || self.ending == Ending::AtGoal;
        point.x.abs_diff(self.goal.x).max(point.y.abs_diff(self.goal.y)) < span
            && is_known
            && self.state != State::Idle
    }

    /// How deep another body is in the queue for this one's goal, if it is in that. `depth` is how deep it is in any, and `room` the
    /// sum of their radii. Anyone may queue for an obstacle to move.
    #[inline(never)]
    pub(crate) fn depth_behind(&self, other: &Self, depth: Option<u8>, room: u32) -> Option<u8> {
        let is_kin = || match (self.follows_field(), other.follows_field()) {
            (false, false) => other.state != State::Idle && self.ends_near(other.goal, room / 2),
            (own, theirs) => own == theirs,
        };
        let is_head = other.is_at_rest() || other.ends_near(other.at, room / 3);
        match other.speed() {
            0 => Some(if self.ends_near(other.at, room - room / 3) { 0 } else { OBSTACLE_DEPTH }),
            _ if self.ends_near(self.at, room / 3) => None,
            _ if depth >= Some(OBSTACLE_DEPTH) && !is_kin() => depth,
            // It need not try for itself what has stopped one with the same goal.
            _ => depth.map(|it| it % OBSTACLE_DEPTH).or(is_head.then_some(0)).filter(|_| is_kin()),
        }
    }

    /// Heads for the cell after the next, if it has been brought beside that. Another body may be standing in the next.
    #[inline(never)]
    pub(in crate::navigator) fn skip_cell(&mut self, ground: &impl Ground, piece: &mut Budget) {
        piece.charge(ROOT_CREDITS);
        if R::IS_ON_CELLS
            && matches!(self.state, State::Walking { leg: Leg::Step, .. })
            && let Some(step) = self.route.peek_move().filter(|it| it.kind == LinkKind::Walk)
            && self.at.cell().spans(step.to.cell()).0 <= 1
            && ground.allows_move(self.at, step, piece)
        {
            self.take_next_leg(ground, true, piece);
        }
    }

    /// The same for a corner of a mesh, which it has been brought round though not to.
    #[inline(never)]
    pub(in crate::navigator) fn skip_corner(&mut self, ground: &impl Ground, piece: &mut Budget) {
        piece.charge(MOVE_CREDITS);
        let Self { at, to, .. } = *self;
        let is_near = at.x.abs_diff(to.x).max(at.y.abs_diff(to.y)) < 2 * Point::UNIT as u32;
        let is_at_corner = self.route.peek_move().is_some_and(|step| self.has_made(step));
        let next = self.moves_after_leg().next().filter(|it| it.kind == LinkKind::Walk);
        if let Some(next) =
            next.filter(|_| is_near && is_at_corner && matches!(self.state, State::Walking { .. }))
            && side(&to, &next.to, &at).signum()
                != side(&to, &next.to, &(to - self.heading.unit())).signum()
        {
            self.take_next_leg(ground, true, piece);
        }
    }

    /// Whether a body that is still has nothing to do.
    pub(crate) const fn is_at_ease(&self) -> bool {
        self.is_at_rest() || matches!(self.state, State::Waiting) && !self.is_due
    }

    /// Whether it has yet to aim at anything, after a shove or a new route.
    pub(in crate::navigator) const fn is_off_course(&self) -> bool {
        matches!(
            self.state,
            State::Nudged(_) | State::Aside { .. } | State::Walking { left: 0, leg: Leg::Step }
        )
    }

    /// Where its leg ends.
    pub(in crate::navigator) const fn waypoint(&self) -> Point {
        self.to
    }
}
