//! Leading a shot.

use super::body::Body;
use super::scalar::{Fixed, Scalar, draw, magnitude};
use super::vector::Vector;

/// A shot that meets a target which holds its course.
///
/// ```
/// use nav_core::motion::{Body, Fixed, Shot, Vector};
///
/// let [zero, three, five, eight] = [0, 3, 5, 8].map(Fixed::from_int);
/// let duck = Body::new(Vector::new(eight, zero)).with_velocity(Vector::new(zero, three));
/// let shot = Shot::lead(Vector::ZERO, five, &duck, Fixed::from_int(60)).ok_or("too fast")?;
/// assert_eq!((shot.velocity, shot.frames), (Vector::new(Fixed::from_int(4), three), Fixed::from_int(2)));
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Shot<S = Fixed> {
    /// What to fire it with.
    pub velocity: Vector<S>,
    /// How long it flies.
    pub frames: S,
}

impl<S: Scalar> Shot<S> {
    /// The soonest shot at this speed, or `None` if none can hit in under `lifetime` frames. It costs
    /// twice [`Body::CREDITS`].
    pub fn lead(from: Vector<S>, speed: S, target: &Body<S>, lifetime: S) -> Option<Self> {
        let gap = target.position - from;
        if gap == Vector::ZERO {
            return Some(Self { velocity: Vector::new(speed, S::ZERO), frames: S::ZERO });
        }
        // The shot matches the target's speed across the line between them, and closes with the rest.
        let ahead = gap.with_length(S::ONE);
        let (along, across) =
            (target.velocity.dot(ahead), target.velocity.dot(ahead.turned_right()));
        let forward = (magnitude(across) <= speed).then(|| speed.leg(across))?;
        let frames = (forward > along).then(|| gap.length() / (forward - along))?;
        let velocity = ahead * forward + ahead.turned_right() * across;
        (frames < lifetime).then_some(Self { velocity, frames })
    }

    /// The same shot turned at random, to miss by up to `error` for each unit that it flies. It steps
    /// `seed` on.
    #[must_use]
    pub fn with_error(self, error: S, seed: &mut u32) -> Self {
        let aside = self.velocity.turned_right() * (error * draw(seed));
        if aside == Vector::ZERO {
            return self;
        }
        Self { velocity: (self.velocity + aside).with_length(self.velocity.length()), ..self }
    }
}
