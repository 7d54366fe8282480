//! A round thing that moves, and its steering behaviours (Reynolds, 1999).

use super::scalar::{Fixed, Scalar, draw, greatest, least, magnitude};
use super::vector::Vector;
use super::wish::Wish;
use crate::geometry::Cell;
use crate::space::{Grid, free_axes};

/// A position, a velocity, and limits on how those change. It takes 28 bytes.
///
/// Each behaviour gives a [`Wish`], and [`accelerate`](Self::accelerate) acts on one.
///
/// ```
/// use nav_core::motion::{Body, Fixed, Vector};
/// use nav_core::Point;
///
/// const SPEED: Fixed = Fixed::from_f32(0.125);
/// let mut guard = Body::new(Vector::ZERO).with_limits(SPEED, Fixed::from_f32(0.01));
/// let post = Point::from_units(6, 8).into();
/// for _ in 0..180 {
///     guard.accelerate(guard.arrive(post));
///     guard.advance();
/// }
/// assert!((guard.position - post).is_within(Fixed::from_f32(0.01)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Body<S = Fixed> {
    /// Its centre.
    pub position: Vector<S>,
    /// In units a frame.
    pub velocity: Vector<S>,
    /// How far other bodies try to keep off. Walls stop only its centre.
    pub radius: S,
    /// In units a frame.
    pub max_speed: S,
    /// The most by which its velocity changes in a frame.
    pub max_acceleration: S,
}

impl<S: Scalar> Body<S> {
    /// What one behaviour, one blend of two wishes or one `accelerate` costs at most, in credits.
    /// [`avoid`](Self::avoid) and [`avoid_walls`](Self::avoid_walls) cost twice that.
    pub const CREDITS: u32 = 1_700 * S::SLOWNESS;

    /// A point at rest, which cannot move until it has [limits](Self::with_limits).
    pub const fn new(position: Vector<S>) -> Self {
        let zero = S::ZERO;
        Self {
            position,
            velocity: Vector::ZERO,
            radius: zero,
            max_speed: zero,
            max_acceleration: zero,
        }
    }

    /// The same with a top speed and an acceleration.
    #[must_use]
    pub const fn with_limits(self, max_speed: S, max_acceleration: S) -> Self {
        Self { max_speed, max_acceleration, ..self }
    }

    /// The same with a size.
    #[must_use]
    pub const fn with_radius(self, radius: S) -> Self {
        Self { radius, ..self }
    }

    /// The same on the move.
    #[must_use]
    pub const fn with_velocity(self, velocity: Vector<S>) -> Self {
        Self { velocity, ..self }
    }

    /// Dead reckoning: where it will be after so many frames, if it holds its course.
    pub fn predict(&self, frames: S) -> Vector<S> {
        self.position + self.velocity * frames
    }

    /// Straight at a target, at full speed.
    pub fn seek(&self, target: Vector<S>) -> Wish<S> {
        Wish::new((target - self.position).with_length(self.max_speed))
    }

    /// Straight away from a threat; eastward from one that is right here.
    pub fn flee(&self, threat: Vector<S>) -> Wish<S> {
        let away = self.position - threat;
        let east = Vector::new(S::ONE, S::ZERO);
        Wish::new(if away == Vector::ZERO { east } else { away }.with_length(self.max_speed))
    }

    /// At a target, braking in time to stop there.
    pub fn arrive(&self, target: Vector<S>) -> Wish<S> {
        // Speed in proportion to distance takes the most braking at top speed, where this just allows it.
        let share = least(S::ONE, self.max_acceleration / self.max_speed);
        let gap = target - self.position;
        let braking = gap * share;
        if braking.is_within(self.max_speed) { Wish::new(braking) } else { self.seek(target) }
    }

    /// At where another body will be by the time that this could be where it is now.
    pub fn pursue(&self, quarry: &Self) -> Wish<S> {
        self.seek(quarry.predict(self.frames_to(quarry)))
    }

    /// Away from that same place.
    pub fn evade(&self, hunter: &Self) -> Wish<S> {
        self.flee(hunter.predict(self.frames_to(hunter)))
    }

    /// The two speeds are added, so the place predicted is never on this body's far side.
    fn frames_to(&self, other: &Self) -> S {
        let speed = self.max_speed + magnitude(other.velocity.x) + magnitude(other.velocity.y);
        if speed > S::ZERO { (other.position - self.position).length() / speed } else { S::ZERO }
    }

    /// Onwards, along a curve that changes at random.
    pub fn wander(&self, wander: &mut Wander<S>) -> Wish<S> {
        let change = draw::<S>(&mut wander.seed) * S::HALF * S::HALF;
        wander.turn = least(S::ONE, greatest(-S::ONE, wander.turn + change));
        let mut ahead = self.velocity.with_length(S::ONE);
        if ahead == Vector::ZERO {
            ahead = Vector::new(draw(&mut wander.seed), draw(&mut wander.seed));
        }
        let aside = ahead.turned_right() * (wander.turn * wander.sharpness);
        Wish::new((ahead + aside).with_length(self.max_speed))
    }

    /// Aside from another body, if on their present courses the two would touch within so many frames:
    /// the sooner, the stronger. Two that meet head on both keep to the right.
    pub fn avoid(&self, other: &Self, frames: S) -> Wish<S> {
        let (gap, closing) = (other.position - self.position, self.velocity - other.velocity);
        let room = self.radius + other.radius;
        let reach = room + (magnitude(closing.x) + magnitude(closing.y)) * frames;
        if greatest(magnitude(gap.x), magnitude(gap.y)) >= reach {
            return Wish::NONE;
        }
        let ahead = closing.with_length(S::ONE);
        let (along, across) = (gap.dot(ahead), gap.dot(ahead.turned_right()));
        if along <= S::ZERO {
            return if gap.is_within(room) { self.flee(other.position) } else { Wish::NONE };
        }
        let (travel, clearance) = (closing.dot(ahead) * frames, room + room * S::HALF);
        if magnitude(across) >= clearance || along - room >= travel {
            return Wish::NONE;
        }
        // It cannot pass its top speed, so it leans to the side that slows it.
        let lean = self.velocity.dot(ahead.turned_right()) * room;
        let away = ahead.turned_right()
            * if across * self.max_speed + lean > S::ZERO {
                -self.max_speed
            } else {
                self.max_speed
            };
        let urgency = S::ONE - (along - room) / travel;
        Wish { velocity: self.velocity + away, strength: least(S::ONE, urgency + urgency) }
    }

    /// Along or away from any wall that it would reach within so many frames, or two cells: the
    /// nearer, the stronger.
    pub fn avoid_walls(&self, grid: &impl Grid, frames: S) -> Wish<S> {
        grid.need_squares();
        let (here, point) = (self.position.cell(), self.position.point());
        // How strongly a wall presses back along one axis.
        let pressure = |speed: S, at: i32, cell: &dyn Fn(i16) -> Cell| {
            let (way, inside) =
                if speed < S::ZERO { (-1, at & 255) } else { (1, 255 - (at & 255)) };
            let wall = (0..2).find(|&cells| !grid.is_open(cell(way * (cells + 1))))?;
            let gap = S::from_fixed(Fixed::from_bits((i32::from(wall) * 256 + inside) << 8));
            let (gap, travel) = (greatest(S::ZERO, gap - self.radius), magnitude(speed) * frames);
            (gap < travel).then(|| S::ONE - gap / travel)
        };
        let x = pressure(self.velocity.x, point.x, &|by| {
            Cell::new(here.x.wrapping_add_signed(by), here.y)
        });
        let y = pressure(self.velocity.y, point.y, &|by| {
            Cell::new(here.x, here.y.wrapping_add_signed(by))
        });
        let turned = |speed: S, pressure: Option<S>| pressure.map_or(speed, |_| -speed * S::HALF);
        let velocity = Vector::new(turned(self.velocity.x, x), turned(self.velocity.y, y));
        let strength = greatest(x.unwrap_or(S::ZERO), y.unwrap_or(S::ZERO));
        if strength > S::ZERO {
            Wish { velocity: velocity.with_length(self.max_speed), strength }
        } else {
            Wish::NONE
        }
    }

    /// Changes its velocity towards a wish, as far as its limits and the wish's strength allow.
    pub fn accelerate(&mut self, wish: Wish<S>) {
        let most = self.max_acceleration * least(wish.strength, S::ONE);
        self.velocity =
            self.velocity + (wish.velocity.limited(self.max_speed) - self.velocity).limited(most);
    }

    /// Moves for a frame.
    pub fn advance(&mut self) {
        self.position = self.position + self.velocity;
    }

    /// Moves for a frame, by less than a cell along each axis, and slides along any wall that it meets.
    /// Its centre never enters a solid cell. Returns whether a wall was in the way.
    pub fn advance_on(&mut self, grid: &impl Grid) -> bool {
        grid.need_squares();
        let most = S::from_fixed(Fixed::from_bits(0xFF00));
        let [x, y] = [self.velocity.x, self.velocity.y].map(|it| least(most, greatest(-most, it)));
        let (from, to) = (self.position, self.position + Vector { x, y });
        let [keeps_x, keeps_y] =
            free_axes(grid, from.cell(), to.cell(), magnitude(x) >= magnitude(y));
        if keeps_x {
            self.position.x = to.x
        } else {
            self.velocity.x = S::ZERO
        }
        if keeps_y {
            self.position.y = to.y
        } else {
            self.velocity.y = S::ZERO
        }
        !(keeps_x && keeps_y)
    }
}

/// What one body's [wandering](Body::wander) remembers. It takes 12 bytes.
#[derive(Clone, Debug)]
pub struct Wander<S = Fixed> {
    seed: u32,
    sharpness: S,
    /// From -1 to 1.
    turn: S,
}

impl<S: Scalar> Wander<S> {
    /// `sharpness` is the most that it turns in a frame, in radians. Try 0.1.
    pub const fn new(sharpness: S, seed: u32) -> Self {
        Self { seed, sharpness, turn: S::ZERO }
    }
}
