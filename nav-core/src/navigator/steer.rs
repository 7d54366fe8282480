//! Steers a body along a navigator's route, and aside from other bodies.

use budget_core::Budget;

use super::journey::Limits;
use super::{Habits, Navigator, Progress, Rules};
use crate::geometry::Point;
use crate::motion::{Body, Fixed, Scalar, Vector, Wish, credits_with};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::LinkKind;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STEER: u32 = 1_900;
    pub(super) const OTHER: u32 = 500;
    pub(super) const DODGE: u32 = 1_900;
}

/// What a frame's checks may spend before no more are begun.
const CHECKS_CREDITS: u32 = 1_500;

/// The most that they may have spent if the body is also to dodge.
const LIGHT_CREDITS: u32 = 700;

/// A body moves by less than a unit along each axis.
const MAX_SPEED: i32 = 0xFF00;

fn vector<S: Scalar>(bits: Point) -> Vector<S> {
    Vector::new(S::from_fixed(Fixed::from_bits(bits.x)), S::from_fixed(Fixed::from_bits(bits.y)))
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
        budget.charge(credits_with::<S>(credits::STEER));
        let bits = |value: S| value.to_fixed().to_bits().clamp(0, MAX_SPEED) as u16;
        let limits =
            Limits { speed: bits(body.max_speed), acceleration: bits(body.max_acceleration) };
        let mut piece = Budget::new(CHECKS_CREDITS);
        let (waypoint, was_due) = (self.journey.waypoint(), self.journey.is_due());
        self.begin_frame(ground, body.position.point(), habits);
        let is_free = G::KIND == GroundKind::Cells && self.journey.link().is_none();
        if is_free {
            self.journey.lead(ground, u32::from(bits(body.radius) >> 8) + 16, &mut piece);
        }
        if waypoint == self.journey.waypoint() {
            self.review(ground, &mut piece);
        }
        if waypoint != self.journey.waypoint() || was_due {
            self.runway =
                budget.with_allowance(CHECKS_CREDITS, |it| self.journey.runway(limits, it));
        }
        let (speed, velocity) = self.journey.pace(limits, self.runway, &mut piece);
        let gets_on = if is_free {
            let mut wish = Wish::new(vector(velocity));
            // Skip avoidance in a frame that also checks the route, to keep the piece short.
            let is_light = !was_due && CHECKS_CREDITS - piece.remaining() <= LIGHT_CREDITS;
            if speed > 0 && is_light && self.stalled <= habits.stuck_after {
                dodge(body, &mut wish, others, habits, budget);
            }
            body.accelerate(wish);
            self.move_freely(ground, body, velocity, &mut piece)
        } else {
            self.move_along(ground, body, (speed, limits), &mut piece)
        };
        self.note_progress(gets_on, habits);
        budget.charge(CHECKS_CREDITS - piece.remaining() + piece.overdraft());
        self.progress()
    }

    /// Moves it by its velocity, sliding along what stops it. Returns whether it went the way that it wanted.
    fn move_freely<S: Scalar>(
        &mut self,
        ground: &impl Ground,
        body: &mut Body<S>,
        wanted: Point,
        piece: &mut Budget,
    ) -> bool {
        let bits = |value: S| value.to_fixed().to_bits();
        let [x, y] = [(body.position.x, body.velocity.x), (body.position.y, body.velocity.y)]
            .map(|(at, by)| bits(at).saturating_add(bits(by).clamp(-MAX_SPEED, MAX_SPEED)));
        let before = body.position;
        let has_rules = self.rules != Rules::None || ground.has_rules();
        let end = self.journey.follow(ground, Point { x: x >> 8, y: y >> 8 }, has_rules, piece);
        let ahead = self.journey.waypoint() - end;
        // At a corner it keeps its speed along an axis that is held only until the other has caught up.
        let settle = |(at, velocity): (&mut S, &mut S), next: i32, end: i32, ahead: i32| {
            let is_held = next >> 8 != end;
            let is_forward = next >> 8 > end;
            *at = S::from_fixed(Fixed::from_bits(if is_held {
                end << 8 | (0xFF * i32::from(is_forward))
            } else {
                next
            }));
            if is_held && (!has_rules || ahead == 0 || (ahead > 0) != is_forward) {
                *velocity = S::ZERO;
            }
        };
        settle((&mut body.position.x, &mut body.velocity.x), x, end.x, ahead.x);
        settle((&mut body.position.y, &mut body.velocity.y), y, end.y, ahead.y);
        let dot = |x: i32, y: i32| {
            (x.clamp(-MAX_SPEED, MAX_SPEED) >> 2) * (wanted.x >> 2)
                + (y.clamp(-MAX_SPEED, MAX_SPEED) >> 2) * (wanted.y >> 2)
        };
        let moved = body.position - before;
        dot(bits(moved.x), bits(moved.y)) > dot(wanted.x, wanted.y) >> 3
    }

    /// Moves it along its leg or link, at as near a speed as it can reach. Returns whether it moved.
    fn move_along<S: Scalar>(
        &mut self,
        ground: &impl Ground,
        body: &mut Body<S>,
        (allowed, limits): (u16, Limits),
        piece: &mut Budget,
    ) -> bool {
        let (before, waypoint) = (self.journey.position(), self.journey.waypoint());
        let now = body.velocity.length().to_fixed().to_bits().clamp(0, MAX_SPEED) as u16;
        let speed = allowed.min(now.saturating_add(limits.acceleration));
        let is_teleport = self.journey.link().is_some_and(|link| link.kind == LinkKind::Teleport);
        if self.progress() == Progress::Crossing {
            return true;
        }
        self.journey.travel(ground, (speed.saturating_add(0x80) >> 8).max(1) as u8, piece);
        let (at, facing) = (self.journey.position(), self.journey.facing());
        if at != before {
            body.position = at.into();
        }
        let speed = if is_teleport || !self.journey.is_under_way() { 0 } else { i32::from(speed) };
        body.velocity = vector(Point { x: (facing.x * speed) >> 8, y: (facing.y * speed) >> 8 });
        if waypoint != self.journey.waypoint() {
            self.runway = 0;
        }
        at != before
    }
}

/// Bends a wish aside from the most pressing of the others. A body never gives up all of its own way.
fn dodge<S: Scalar>(
    body: &Body<S>,
    wish: &mut Wish<S>,
    others: impl IntoIterator<Item = Body<S>>,
    habits: &Habits,
    budget: &mut Budget,
) {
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
    if most.strength > S::ZERO {
        let share = most.strength * S::from_fixed(Fixed::from_bits(0xB000));
        wish.velocity = wish.velocity + (most.velocity - wish.velocity) * share;
    }
}
