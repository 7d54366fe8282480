//! Steers a body along a navigator's route, and round other bodies.
//!
//! Whatever a body's scalar, its position and velocity are worked on here as `Point`s that count 65,536ths of a unit.
//!
//! | File | Job |
//! |---|---|
//! | `driving` | The move, which is made in every frame |
//! | `avoiding` | The choice of a velocity among the others, which can wait for credit |
//! | `orca` | Its arithmetic |
//! | `walls`, `drift` | What is solid, among cells and on a mesh |

mod avoiding;
mod drift;
mod driving;
mod orca;
mod walls;

use budget_core::Budget;

pub(crate) use self::avoiding::{Choice, Nearest, OBSTACLE_DEPTH};
pub(crate) use self::driving::{Drive, Driver};
use self::orca::{limited, span};
use super::journey::Limits;
use super::{Habits, NavigatorOn, Progress};
use crate::geometry::Point;
use crate::motion::{Body, Fixed, Scalar, Vector, credits_with};
use crate::pathfind::{Ground, piece_credits};
use crate::route::Kept;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    /// To read the body and write it back.
    pub(super) const BODY: u32 = 200;
    pub(super) const OTHER: u32 = 150;
    pub(super) const DEPTH: u32 = 350;
}

/// A body moves by less than a unit along each axis.
const MAX_SPEED: i32 = 0xFF00;

/// The most that counts of a radius: 1,024 units.
const MAX_RADIUS: i32 = 1 << 26;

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

fn radius_bits<S: Scalar>(body: &Body<S>) -> i32 {
    body.radius.to_fixed().to_bits().clamp(0, MAX_RADIUS)
}

/// The point that a position is at.
pub(crate) const fn coarse(bits: Point) -> Point {
    Point { x: bits.x >> 8, y: bits.y >> 8 }
}

/// A body's position and velocity.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub(crate) at: Point,
    pub(crate) velocity: Point,
}

impl<R: Kept> NavigatorOn<R> {
    /// Steers a body on by one frame. It brakes in time for corners and for the goal, and has arrived when that is
    /// under it. Its centre keeps the rules of the level.
    ///
    /// It avoids the six nearest of `others`, and expects each that has any `max_speed` to do half of that. To keep from
    /// touching one it may pass its `max_acceleration`. In a side view it avoids nobody.
    ///
    /// The move is one piece, which is done whether or not any credit is left. The avoiding keeps within the budget, and needs
    /// 4,000 to 12,000 credits. With too few the body moves on by its last choice, and after eight frames by its route alone.
    pub fn steer<S: Scalar, G: Ground>(
        &mut self,
        ground: &G,
        body: &mut Body<S>,
        others: impl IntoIterator<Item = Body<S>>,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Progress {
        ground.refuse_hexagons();
        let bits = |value: S| value.to_fixed().to_bits().clamp(0, MAX_SPEED) as u16;
        let limits = &Limits {
            speed: bits(body.max_speed),
            acceleration: bits(body.max_acceleration),
            reach: (bits(body.radius) >> 8) + 16,
            keeps_clear: false,
            radius: radius_bits(body),
        };
        let motion =
            &mut Motion { at: to_bits(body.position), velocity: velocity_bits(body.velocity) };
        let (lent, goal, mut others) =
            (budget.remaining(), self.journey.goal(), others.into_iter());
        let mut spare = Budget::new(lent);
        let avoid = |driver: &mut Driver, motion: &Motion, wanted| {
            let mut nearest = None;
            for other in &mut others {
                let credits = credits_with::<S>(credits::OTHER);
                if spare.remaining() < 2 * credits + 2 * credits::DEPTH {
                    return Choice::Unmade;
                }
                spare.charge(credits);
                let (at, velocity) = (to_bits(other.position), velocity_bits(other.velocity));
                let (room, gives_way) =
                    (limits.radius + radius_bits(&other), other.max_speed > S::ZERO);
                let nearest = nearest.get_or_insert_with(|| {
                    let mut nearest = Nearest::EMPTY;
                    nearest.begin(habits.foresight);
                    nearest
                });
                if nearest.offer(at - motion.at, &velocity, (room, gives_way), &mut spare)
                    && span(velocity) <= u32::from(limits.speed / 16)
                    && let Some(goal) = goal
                {
                    spare.charge(credits::DEPTH);
                    let depth =
                        driver.guess_depth([coarse(motion.at), coarse(at), goal], room >> 8);
                    nearest.note_depth(depth.or((!gives_way).then_some(OBSTACLE_DEPTH)));
                }
            }
            nearest.as_mut().map_or(Choice::Free, |it| {
                driver.choose(ground, (motion, limits), (wanted, it), &mut spare)
            })
        };
        budget.charge(credits_with::<S>(credits::BODY) - credits::BODY);
        budget.with_allowance(piece_credits(ground), |piece| {
            piece.charge(credits::BODY);
            if coarse(motion.at) != self.journey.position() {
                self.driver.note_shove();
            }
            self.begin_frame(ground, coarse(motion.at), habits);
            self.driver.drive(
                &mut Drive { ground, journey: &mut self.journey, motion, limits, avoid },
                piece,
            );
        });
        budget.charge((lent - spare.remaining()).saturating_add(spare.overdraft()));
        (body.position, body.velocity) = (from_bits(motion.at), from_bits(motion.velocity));
        self.progress()
    }
}
