//! Separation, alignment and cohesion (Reynolds, 1987).

use core::task::Poll;

use budget_core::Budget;

use super::body::Body;
use super::neighbours::{Look, Neighbours};
use super::scalar::{Fixed, Scalar, magnitude};
use super::vector::Vector;
use super::wish::Wish;
use crate::geometry::Point;

/// What each kind of work costs on a Cortex-M0+ with `Fixed`, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 260;
    pub(super) const LOOK: u32 = 80;
    pub(super) const STEP: u32 = 52;
    pub(super) const NEIGHBOUR: u32 = 165;
    pub(super) const FINISH: u32 = 900;
    pub(super) const PUSH: u32 = 1_000;
}

/// A piece looks at no more boids once it has spent this much.
const PIECE_CREDITS: u32 = 1_800;

/// How the members of a flock behave. All can share one. It takes 24 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Flock<S = Fixed> {
    /// How far a boid sees: at most the reach of the [`Neighbours`], and under 128.
    pub sight: S,
    /// How far it likes to keep from each neighbour.
    pub space: S,
    /// The weight of steering away from the nearest, if it is nearer than that. The default is 1.
    pub separation: S,
    /// The weight of matching their mean velocity. The default is 1.
    pub alignment: S,
    /// The weight of steering to their middle. The default is 0.5.
    pub cohesion: S,
    /// It heeds the first so many that it finds, which bounds its work in a crush. The default is 7, as for
    /// starlings.
    pub max_neighbours: u8,
}

impl<S: Scalar> Flock<S> {
    /// A flock with the usual weights.
    pub const fn new(sight: S, space: S) -> Self {
        Self {
            sight,
            space,
            separation: S::ONE,
            alignment: S::ONE,
            cohesion: S::HALF,
            max_neighbours: 7,
        }
    }
}

/// Works out what one boid wishes for, a few neighbours a piece. It takes about 60 bytes.
///
/// ```
/// use nav_core::motion::{Body, Fixed, Flock, Flocking, Neighbours};
/// use nav_core::Point;
///
/// const FLOCK: Flock = Flock::new(Fixed::from_int(4), Fixed::from_int(1));
/// let mut boids = [0, 3].map(|x| {
///     Body::new(Point::from_units(x, 0).into()).with_limits(Fixed::from_f32(0.2), Fixed::from_f32(0.02))
/// });
/// let mut neighbours = Neighbours::<2, 8>::new();
/// neighbours.set_reach(4);
/// // Once a frame:
/// for boid in 0..2 {
///     let wish = Flocking::new(boid).finish(&FLOCK, &neighbours, &boids);
///     boids[boid].accelerate(wish);
///     boids[boid].advance();
///     neighbours.place(boid, boids[boid].position.point())?;
/// }
/// assert!(boids[1].velocity.x < Fixed::from_int(0));
/// # Ok::<(), budget_core::NoSuchAgent>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Flocking<S = Fixed> {
    look: Look,
    count: u8,
    /// Ends a look whose lists change under it.
    pieces: u16,
    is_looking: bool,
    /// Whether its number is greater than the nearest's.
    is_later: bool,
    boid: usize,
    /// Where the look began.
    at: Option<Point>,
    /// Sums over the neighbours.
    offsets: Vector<S>,
    velocities: Vector<S>,
    /// The way to the nearest, and its length along rows and columns.
    nearest: Vector<S>,
    least_gap: S,
    push: Vector<S>,
}

impl<S: Scalar> Flocking<S> {
    /// Begins for the body with this number.
    pub const fn new(boid: usize) -> Self {
        let zero = Vector::ZERO;
        Self {
            look: Look::NEW,
            count: 0,
            pieces: 0,
            is_looking: true,
            boid,
            at: None,
            offsets: zero,
            velocities: zero,
            nearest: zero,
            push: zero,
            least_gap: S::ZERO,
            is_later: false,
        }
    }

    /// The wish in one call.
    pub fn finish<const BODIES: usize, const SIDE: usize>(
        &mut self,
        flock: &Flock<S>,
        neighbours: &Neighbours<BODIES, SIDE>,
        bodies: &[Body<S>],
    ) -> Wish<S> {
        budget_core::finish(|budget| self.step(flock, neighbours, bodies, budget))
    }

    /// Looks while `budget` lasts. A boid that is alone has [no wish](Wish::NONE); any other wishes to
    /// fly at full speed. If bodies are placed in between, it may miss one or count one twice.
    #[inline(never)]
    pub fn step<const BODIES: usize, const SIDE: usize>(
        &mut self,
        flock: &Flock<S>,
        neighbours: &Neighbours<BODIES, SIDE>,
        bodies: &[Body<S>],
        budget: &mut Budget,
    ) -> Poll<Wish<S>> {
        let Some(own) = bodies.get(self.boid) else { return Poll::Ready(Wish::NONE) };
        let at = *self.at.get_or_insert_with(|| own.position.point());
        while self.is_looking {
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let mut spent = 0;
            self.pieces = self.pieces.saturating_add(1);
            self.is_looking = loop {
                if self.count >= flock.max_neighbours {
                    break false;
                } else if spent >= PIECE_CREDITS {
                    break usize::from(self.pieces) < BODIES;
                }
                let (other, steps) = neighbours.next(at, &mut self.look);
                spent += credits::LOOK + steps * credits::STEP;
                match bodies.get(other) {
                    Some(_) if other == self.boid => {}
                    Some(body) => {
                        spent += S::SLOWNESS * self.heed(flock, own, body, other < self.boid)
                    }
                    None if self.look.is_over() => break false,
                    None => {}
                }
            };
            budget.charge(spent);
        }
        if self.count == 0 {
            return Poll::Ready(Wish::NONE);
        }
        if self.nearest.x.roughly_fits(self.nearest.y, flock.space) {
            if !budget.spend(credits::PUSH * S::SLOWNESS) {
                return Poll::Pending;
            }
            // That also takes the nearest out of range, so this is done once.
            (self.push, self.nearest.x) = (self.push(flock, own), flock.space);
        }
        if !budget.spend(credits::FINISH * S::SLOWNESS) {
            return Poll::Pending;
        }
        // Only the direction counts, so all three rules are multiplied by the count and the sight.
        let together = self.offsets * (flock.cohesion * own.max_speed);
        let along = self.velocities * (flock.alignment * flock.sight);
        Poll::Ready(Wish::new((self.push + together + along).with_length(own.max_speed)))
    }

    /// Returns what it cost.
    #[inline(never)]
    fn heed(&mut self, flock: &Flock<S>, own: &Body<S>, other: &Body<S>, is_later: bool) -> u32 {
        let offset = other.position - own.position;
        if !offset.x.roughly_fits(offset.y, flock.sight) {
            return credits::NEIGHBOUR / 2;
        }
        self.count += 1;
        (self.offsets, self.velocities) = (self.offsets + offset, self.velocities + other.velocity);
        let gap = magnitude(offset.x) + magnitude(offset.y);
        if self.count == 1 || gap < self.least_gap {
            (self.nearest, self.least_gap, self.is_later) = (offset, gap, is_later);
        }
        credits::NEIGHBOUR
    }

    /// Away from the nearest: nothing at the edge of its space, and twice the top speed when they meet.
    #[inline(never)]
    fn push(&self, flock: &Flock<S>, own: &Body<S>) -> Vector<S> {
        // Two in the same place part east and west.
        let east = Vector::new(if self.is_later { -S::ONE } else { S::ONE }, S::ZERO);
        let edge =
            if self.nearest == Vector::ZERO { east } else { self.nearest }.with_length(flock.space);
        let twice = S::from_fixed(Fixed::from_int(2 * i16::from(self.count)));
        (self.nearest - edge)
            * (flock.sight / flock.space * flock.separation * own.max_speed * twice)
    }
}
