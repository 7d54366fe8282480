//! Steering: how a body moves from one frame to the next.
//!
//! | To | Use |
//! |---|---|
//! | seek, flee, arrive, pursue, evade, wander, and avoid walls and others | [`Body`] |
//! | combine those | [`Wish`], [`ramp`] |
//! | get round an obstacle with no search | [`WallFollower`] |
//! | flock | [`Flocking`], with a [`Flock`] and [`Neighbours`] |
//! | keep formation | [`Following`], with a [`Formation`] and a [`Slot`] |
//! | lead a shot | [`Shot`] |
//!
//! Numbers are [`Fixed`] or, with the feature `f32`, floats.

mod body;
mod flock;
mod formation;
mod neighbours;
mod scalar;
mod shot;
mod vector;
mod wall_follower;
mod wish;

pub use body::{Body, Wander};
pub use flock::{Flock, Flocking};
pub use formation::{Following, Formation, Slot};
pub use neighbours::Neighbours;
pub(crate) use scalar::credits_with;
pub use scalar::{Fixed, Scalar};
pub use shot::Shot;
pub use vector::Vector;
pub use wall_follower::WallFollower;
pub use wish::{Wish, ramp};
