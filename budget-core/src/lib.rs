//! The frame budget that every Thimble engine spends.
//!
//! Long work is a *job*: `start` it, then call its `step` once a frame with a [`Budget`] until
//! the step returns [`Poll::Ready`](core::task::Poll::Ready).
//!
//! | To | Use |
//! |---|---|
//! | give a job a fixed share of each frame | [`Budget`] |
//! | run a job to its end at once | [`finish`] |
//! | share a frame among many agents | [`Scheduler`] |
//! | let agents take turns at one search or planner | [`Queue`] |
//! | keep numbered agents in line | [`Waitlist`] |
//! | run a job until a timer says stop | [`Deadline`] on a [`Clock`] |
//! | see AI time on a logic analyser | [`Probe`] |
//! | hold a frame rate with no vertical blank | [`Pacer`] |
//! | check baked data a little each frame | [`baked::Verifier`] |

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![warn(clippy::return_self_not_must_use)]

pub mod baked;
mod budget;
mod clock;
mod pacer;
mod probe;
mod queue;
#[doc(hidden)]
pub mod random;
mod scheduler;
mod waitlist;

pub use budget::{Budget, finish};
pub use clock::{Clock, Deadline};
pub use pacer::Pacer;
pub use probe::Probe;
pub use queue::{Access, Queue, Ticket};
pub use scheduler::{Pace, Priority, Scheduler, Turn};
pub use waitlist::{NoSuchAgent, Waitlist};
