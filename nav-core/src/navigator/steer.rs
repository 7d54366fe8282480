//! Steers a body along a navigator's route, and aside from other bodies.
//!
//! Whatever a body's scalar, its position and velocity are worked on here as `Point`s that count 65,536ths of a unit.

use budget_core::Budget;

use super::journey::{Limits, limited};
use super::{Habits, Navigator, Progress, Rules};
use crate::geometry::Point;
use crate::motion::{Body, Fixed, Scalar, Vector, Wish, credits_with};
use crate::pathfind::{Ground, GroundKind, piece_credits};
use crate::route::Kept;
use crate::space::LinkKind;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STEER: u32 = 1_300;
    /// Of that, to read the body and write it back.
    pub(super) const BODY: u32 = 200;
    /// To keep the piece short on the dearest views.
    pub(super) const DEAR: u32 = 400;
    pub(super) const OTHER: u32 = 500;
    pub(super) const DODGE: u32 = 1_600;
}

/// What it may spend on looking for the next corner.
const RUNWAY_CREDITS: u32 = 900;

/// In place of a runway, says that it must be worked out again.
const UNKNOWN: u8 = u8::MAX;

/// A body moves by less than a unit along each axis.
const MAX_SPEED: i32 = 0xFF00;

fn to_bits<S: Scalar>(vector: Vector<S>) -> Point {
    Point { x: vector.x.to_fixed().to_bits(), y: vector.y.to_fixed().to_bits() }
}

fn from_bits<S: Scalar>(bits: Point) -> Vector<S> {
    Vector::new(S::from_fixed(Fixed::from_bits(bits.x)), S::from_fixed(Fixed::from_bits(bits.y)))
}

fn velocity_bits<S: Scalar>(velocity: Vector<S>) -> Point {
    let Point { x, y } = to_bits(velocity);
    Point { x: x.clamp(-MAX_SPEED, MAX_SPEED), y: y.clamp(-MAX_SPEED, MAX_SPEED) }
}

/// The point that a position is at.
const fn coarse(bits: Point) -> Point {
    Point { x: bits.x >> 8, y: bits.y >> 8 }
}

/// A body's position and velocity.
struct Motion {
    at: Point,
    velocity: Point,
}

impl<R: Kept> Navigator<R> {
    /// Steers a body on by one frame. It brakes in time for corners and for the goal, and has arrived when that is
    /// under it. Its centre keeps the rules of the level.
    ///
    /// Among cells that are seen from above it turns aside from the most pressing of `others`, and pushes through
    /// if it is stuck in a crush. On a mesh and in a side view it keeps to the line of its route. This is one piece,
    /// which grows with the others that are in its way.
    pub fn steer<S: Scalar, G: Ground>(
        &mut self,
        ground: &G,
        body: &mut Body<S>,
        others: impl IntoIterator<Item = Body<S>>,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Progress {
        budget.charge(credits_with::<S>(credits::BODY) - credits::BODY);
        let bits = |value: S| value.to_fixed().to_bits().clamp(0, MAX_SPEED) as u16;
        let limits = Limits {
            speed: bits(body.max_speed),
            acceleration: bits(body.max_acceleration),
            reach: (bits(body.radius) >> 8) + 16,
        };
        let mut motion =
            Motion { at: to_bits(body.position), velocity: velocity_bits(body.velocity) };
        budget.with_allowance(piece_credits(ground), |piece| {
            piece.charge(credits::STEER);
            self.begin_frame(ground, coarse(motion.at), habits);
            let (waypoint, was_displaced) = (self.journey.waypoint(), self.journey.is_displaced());
            let gets_on = if was_displaced {
                // Finding its route again is this frame's work.
                true
            } else if G::KIND == GroundKind::Cells && self.link().is_none() {
                let may_dodge = self.stalled <= habits.stuck_after;
                let dodge = |wanted, piece: &mut _| {
                    if may_dodge { dodge(body, wanted, others, habits, piece) } else { wanted }
                };
                self.move_freely(ground, (&mut motion, limits), dodge, piece)
            } else {
                self.move_along(ground, (&mut motion, limits), piece)
            };
            self.note_progress(gets_on, habits);
            if waypoint != self.journey.waypoint() || self.journey.is_due() && piece.has_credit() {
                self.runway = UNKNOWN;
            }
            if piece.has_credit() || was_displaced {
                self.review(ground, piece);
            }
        });
        (body.position, body.velocity) = (from_bits(motion.at), from_bits(motion.velocity));
        self.progress()
    }

    /// The speed and the velocity that it should have.
    fn pace(&mut self, limits: Limits, piece: &mut Budget) -> (u16, Point) {
        if self.runway == UNKNOWN {
            let runway = piece.with_allowance(RUNWAY_CREDITS, |it| self.journey.runway(limits, it));
            self.runway = runway.min(UNKNOWN - 1);
        }
        self.journey.pace(limits, self.runway, piece)
    }

    /// Gives the velocity that its route asks for.
    fn accelerate(
        &mut self,
        (motion, limits): (&mut Motion, Limits),
        dodge: impl FnOnce(Point, &mut Budget) -> Point,
        piece: &mut Budget,
    ) -> Point {
        // To keep the piece short, a frame that may come into a cell does not also dodge, or on a dear view look ahead.
        let (next, most) = (motion.at + motion.velocity, i32::from(limits.acceleration));
        let leaves = |at: i32, next: i32| {
            ((at ^ next.wrapping_sub(most)) | (at ^ next.wrapping_add(most))) >> 16 != 0
        };
        let may_leave = leaves(motion.at.x, next.x) || leaves(motion.at.y, next.y);
        let is_light = self.runway != UNKNOWN && !may_leave;
        let (speed, wanted) = match self.runway {
            UNKNOWN if may_leave && !piece.has_credit() => self.journey.pace(limits, 0, piece),
            _ => self.pace(limits, piece),
        };
        let mut wish = wanted;
        if speed > 0 && is_light {
            wish = dodge(wanted, piece);
            // This measure is never less than the length, and needs no root.
            let (length, most) =
                (|x: i32, y: i32| x.max(y) + ((x.min(y) * 27) >> 6), i32::from(limits.speed));
            while wish != wanted && length(wish.x.abs(), wish.y.abs()) > most {
                wish = Point { x: wish.x * 7 / 8, y: wish.y * 7 / 8 };
            }
        }
        motion.velocity =
            motion.velocity + limited(wish - motion.velocity, limits.acceleration, piece);
        wanted
    }

    /// Accelerates it and moves it, sliding along what stops it. Returns whether it went the way that it wanted.
    fn move_freely(
        &mut self,
        ground: &impl Ground,
        (motion, limits): (&mut Motion, Limits),
        dodge: impl FnOnce(Point, &mut Budget) -> Point,
        piece: &mut Budget,
    ) -> bool {
        let (is_dear, is_off_course) = (!piece.has_credit(), self.journey.is_off_course());
        piece.charge(if is_dear { credits::DEAR } else { 0 });
        if is_off_course {
            self.journey.lead(ground, limits, piece);
        }
        // On the dearest views, the check at a corner leaves no time to steer in the same frame, nor does any check
        // after a shove. The body coasts through it, and waits a frame for that if it has steered already.
        let (before, cell) = (motion.at, self.journey.position().cell());
        let is_too_dear = |velocity: Point| {
            let next = coarse(before + velocity).cell();
            is_dear && (next.x != cell.x && next.y != cell.y || is_off_course && next != cell)
        };
        let coasts = is_too_dear(motion.velocity);
        let wanted =
            if coasts { motion.velocity } else { self.accelerate((motion, limits), dodge, piece) };
        if !coasts && is_too_dear(motion.velocity) {
            return true;
        }

        let (next, has_rules) =
            (motion.at + motion.velocity, self.rules != Rules::None || ground.has_rules());
        let end = self.journey.follow(ground, coarse(next), has_rules, piece);
        let ahead = self.journey.waypoint() - end;
        // At a corner it keeps its speed along an axis that is held only until the other has caught up.
        let settle = |next: i32, velocity: i32, end: i32, ahead: i32| match next >> 8 > end {
            _ if next >> 8 == end => (next, velocity),
            is_forward => {
                let is_waiting = has_rules && ahead != 0 && (ahead > 0) == is_forward;
                ((end << 8) + 0xFF * i32::from(is_forward), if is_waiting { velocity } else { 0 })
            }
        };
        (motion.at.x, motion.velocity.x) = settle(next.x, motion.velocity.x, end.x, ahead.x);
        (motion.at.y, motion.velocity.y) = settle(next.y, motion.velocity.y, end.y, ahead.y);
        if piece.has_credit() || is_dear && end.cell() == cell && !is_off_course {
            self.journey.lead(ground, limits, piece);
        }
        if coasts {
            return motion.at != before;
        }
        let onward = |by: Point| {
            (by.x >> 2)
                .wrapping_mul(wanted.x >> 2)
                .wrapping_add((by.y >> 2).wrapping_mul(wanted.y >> 2))
        };
        onward(motion.at - before) > onward(wanted) >> 3
    }

    /// Moves it along its leg or link, at as near a speed as it can reach. Returns whether it moved.
    fn move_along(
        &mut self,
        ground: &impl Ground,
        (motion, limits): (&mut Motion, Limits),
        piece: &mut Budget,
    ) -> bool {
        if self.progress() == Progress::Crossing {
            return true;
        }
        let (before, (allowed, _)) = (self.journey.position(), self.pace(limits, piece));
        let (velocity, facing) = (motion.velocity, self.journey.facing());
        let now = ((velocity.x * facing.x + velocity.y * facing.y) >> 8).clamp(0, MAX_SPEED) as u16;
        let speed = allowed.min(now.saturating_add(limits.acceleration));
        let is_teleport = self.link().is_some_and(|link| link.kind == LinkKind::Teleport);
        self.journey.travel(ground, (speed.saturating_add(0x80) >> 8).max(1) as u8, piece);
        let (at, facing) = (self.journey.position(), self.journey.facing());
        if at != before {
            motion.at = Point { x: at.x << 8, y: at.y << 8 };
        }
        let speed = if is_teleport || !self.journey.is_under_way() { 0 } else { i32::from(speed) };
        motion.velocity = coarse(Point { x: facing.x * speed, y: facing.y * speed });
        at != before
    }
}

/// Bends a velocity aside from the most pressing of the others. A body never gives up all of its own way.
fn dodge<S: Scalar>(
    body: &Body<S>,
    wanted: Point,
    others: impl IntoIterator<Item = Body<S>>,
    habits: &Habits,
    budget: &mut Budget,
) -> Point {
    let (frames, mut most) = (S::from_fixed(Fixed::from_int(habits.foresight.into())), Wish::NONE);
    for other in others {
        let own = body.avoid(&other, frames);
        budget.charge(credits_with::<S>(if own.strength > S::ZERO {
            credits::DODGE
        } else {
            credits::OTHER
        }));
        most = if own.strength > most.strength { own } else { most };
    }
    // At most 176 parts in 256.
    let share = (most.strength.to_fixed().to_bits().clamp(0, 1 << 16) * 176) >> 16;
    let aside = velocity_bits(most.velocity) - wanted;
    wanted + coarse(Point { x: aside.x * share, y: aside.y * share })
}
