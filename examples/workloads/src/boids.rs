//! A flock in a pen, in either kind of number. An operation is one boid steered.

use core::task::{Poll, ready};

use budget_core::Budget;
use nav_core::Point;
use nav_core::motion::{Body, Fixed, Flock, Flocking, Neighbours, Scalar, Vector, Wish};
use thimble_harness::Meter;

use crate::{FRAME_CREDITS, keep};

/// The boids, and how far the work on them has come.
#[derive(Debug)]
pub struct Pen<S, const BOIDS: usize> {
    bodies: [Body<S>; BOIDS],
    neighbours: Neighbours<BOIDS, 32>,
    /// The frame in which each was last steered.
    steered: [u16; BOIDS],
}

/// A boid is steered in three stages, so that each is a short piece in floats too.
enum Stage<S> {
    Flocking(Flocking<S>),
    Turning(Wish<S>),
    Accelerating(Wish<S>),
}

fn number<S: Scalar>(value: Fixed) -> S {
    S::from_fixed(value)
}

impl<S: Scalar, const BOIDS: usize> Pen<S, BOIDS> {
    /// An empty pen.
    pub const fn new() -> Self {
        Self {
            bodies: [Body::new(Vector::ZERO); BOIDS],
            neighbours: Neighbours::new(),
            steered: [0; BOIDS],
        }
    }

    /// Flies for so many frames. Each boid moves in every frame, and is steered at least once in `period`.
    pub fn fly(&mut self, meter: &mut Meter, frames: u16, period: u16) {
        meter.set_frame_credits(FRAME_CREDITS);
        let flock = Flock::<S>::new(number(Fixed::from_int(4)), number(Fixed::from_f32(1.5)));
        self.scatter();
        let (mut boid, mut stage) = (0, Stage::Flocking(Flocking::new(0)));
        for frame in 1..=frames {
            let mut moved = 0;
            let _ = meter.step(|budget| self.advance(&mut moved, budget));
            while self.steered[boid] != frame
                && meter.step(|budget| self.steer(boid, &mut stage, &flock, budget)).is_ready()
            {
                keep::mix_point(meter, self.bodies[boid].position.point());
                meter.answer(self.bodies[boid].velocity.x.to_fixed().to_bits() as u32);
                (self.steered[boid], boid) = (frame, (boid + 1) % BOIDS);
                stage = Stage::Flocking(Flocking::new(boid));
                if !meter.has_credit() {
                    break;
                }
            }
            assert!(moved == BOIDS && self.steered.iter().all(|&last| frame - last < period));
            meter.end_frame();
        }
    }

    fn scatter(&mut self) {
        self.neighbours.set_reach(4);
        let limits = [Fixed::from_f32(0.2), Fixed::from_bits(1_400)].map(number);
        let columns = BOIDS.isqrt();
        for (at, body) in self.bodies.iter_mut().enumerate() {
            let [x, y] =
                [at % columns, at / columns].map(|it| 512 * it as i32 - 256 * columns as i32);
            let drift = Point { x: (at * at % 61) as i32 - 30, y: (at * 37 % 59) as i32 - 29 };
            *body = Body::new(Point { x, y }.into())
                .with_limits(limits[0], limits[1])
                .with_velocity(drift.into());
            assert!(self.neighbours.place(at, Point { x, y }).is_ok());
        }
    }

    fn advance(&mut self, moved: &mut usize, budget: &mut Budget) -> Poll<()> {
        while let Some(body) = self.bodies.get_mut(*moved) {
            if !budget.spend(Body::<S>::CREDITS / 10) {
                return Poll::Pending;
            }
            body.advance();
            assert!(self.neighbours.place(*moved, body.position.point()).is_ok());
            *moved += 1;
        }
        Poll::Ready(())
    }

    fn steer(
        &mut self,
        boid: usize,
        stage: &mut Stage<S>,
        flock: &Flock<S>,
        budget: &mut Budget,
    ) -> Poll<()> {
        loop {
            let body = &self.bodies[boid];
            *stage = match stage {
                Stage::Flocking(job) => {
                    let wish = ready!(job.step(flock, &self.neighbours, &self.bodies, budget));
                    let Point { x, y } = body.position.point();
                    let is_out = x.abs().max(y.abs()) > const { 768 * BOIDS.isqrt() as i32 };
                    if is_out { Stage::Turning(wish) } else { Stage::Accelerating(wish) }
                }
                _ if !budget.spend(Body::<S>::CREDITS * 2 / 5) => return Poll::Pending,
                Stage::Turning(wish) => {
                    Stage::Accelerating(Wish::new(wish.velocity + body.seek(Vector::ZERO).velocity))
                }
                Stage::Accelerating(wish) => {
                    self.bodies[boid].accelerate(*wish);
                    return Poll::Ready(());
                }
            };
        }
    }
}

impl<S: Scalar, const BOIDS: usize> Default for Pen<S, BOIDS> {
    fn default() -> Self {
        Self::new()
    }
}
