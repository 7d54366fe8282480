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
    pub(super) const CANDIDATE: u32 = 150;
    pub(super) const CLOSE: u32 = 110;
    pub(super) const NEIGHBOUR: u32 = 60;
    pub(super) const CROWDING: u32 = 650;
    pub(super) const FINISH: u32 = 1_500;
}

/// How the members of a flock behave. All can share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Flock<S = Fixed> {
    /// How far a boid sees: at most the reach of the [`Neighbours`], and under 128.
    pub sight: S,
    /// How far it likes to keep from each neighbour.
    pub space: S,
    /// The weight of steering away from those that are nearer than that. It is 1 at first.
    pub separation: S,
    /// The weight of matching their mean velocity. It is 1 at first.
    pub alignment: S,
    /// The weight of steering to their middle. It is 0.5 at first.
    pub cohesion: S,
    /// It heeds the first so many that it finds, which bounds its work in a crush. It is 8 at first.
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
            max_neighbours: 8,
        }
    }
}

/// Works out what one boid wishes for, a neighbour a piece. It takes about 60 bytes.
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
    tried: u16,
    is_looking: bool,
    boid: usize,
    /// Where the look began.
    at: Option<Point>,
    /// Sums over the neighbours.
    offsets: Vector<S>,
    velocities: Vector<S>,
    push: Vector<S>,
}

impl<S: Scalar> Flocking<S> {
    /// Begins for the body with this number.
    #[inline]
    pub const fn new(boid: usize) -> Self {
        let zero = Vector::ZERO;
        Self {
            look: Look::NEW,
            count: 0,
            tried: 0,
            is_looking: true,
            boid,
            at: None,
            offsets: zero,
            velocities: zero,
            push: zero,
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
            if !budget.spend(credits::CANDIDATE * S::SLOWNESS) {
                return Poll::Pending;
            }
            let is_over = self.count >= flock.max_neighbours || usize::from(self.tried) >= BODIES;
            match neighbours.next(at, &mut self.look).filter(|_| !is_over) {
                Some(other) => {
                    self.tried += 1;
                    if let Some(body) = bodies.get(other).filter(|_| other != self.boid) {
                        let spent = self.heed(flock, own, body, other < self.boid);
                        budget.charge(spent * S::SLOWNESS);
                    }
                }
                None => self.is_looking = false,
            }
        }
        if self.count == 0 {
            return Poll::Ready(Wish::NONE);
        } else if !budget.spend(credits::FINISH * S::SLOWNESS) {
            return Poll::Pending;
        }
        Poll::Ready(self.wish(flock, own))
    }

    /// Returns what it cost.
    #[inline(always)]
    fn heed(&mut self, flock: &Flock<S>, own: &Body<S>, other: &Body<S>, is_later: bool) -> u32 {
        let offset = other.position - own.position;
        if magnitude(offset.x) > flock.sight || magnitude(offset.y) > flock.sight {
            return 0;
        }
        let square = offset.dot(offset);
        if square > flock.sight * flock.sight {
            return credits::CLOSE;
        }
        self.count += 1;
        (self.offsets, self.velocities) = (self.offsets + offset, self.velocities + other.velocity);
        if magnitude(offset.x) >= flock.space || magnitude(offset.y) >= flock.space {
            return credits::CLOSE + credits::NEIGHBOUR;
        }
        // Two in the same place part east and west.
        let east = Vector::new(if is_later { -S::ONE } else { S::ONE }, S::ZERO);
        if square < flock.space * flock.space {
            let away = if offset == Vector::ZERO { east } else { offset }.with_length(flock.space);
            self.push = self.push + offset - away;
        }
        credits::CLOSE + credits::NEIGHBOUR + credits::CROWDING
    }

    /// Each rule gives a velocity, which is the top speed when the rule is as far from met as it can be.
    #[inline(never)]
    fn wish(&self, flock: &Flock<S>, own: &Body<S>) -> Wish<S> {
        let count = S::from_fixed(Fixed::from_int(self.count.into()));
        let apart = self.push * (flock.separation / flock.space);
        let together = self.offsets * (flock.cohesion / (count * flock.sight));
        let along = self.velocities * (flock.alignment / count);
        Wish::new(((apart + apart + together) * own.max_speed + along).with_length(own.max_speed))
    }
}
