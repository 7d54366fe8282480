//! What the workloads share.

#![no_std]

pub mod astar;
pub mod barracks;
pub mod boids;
pub mod camp;
pub mod errand;
pub mod general;
pub mod guard;
pub mod journey;
pub mod keep;
pub mod opponent;
pub mod skirmish;
pub mod tables;

/// About a tenth of an RP2040's frame, if nothing stalls. `budgets.toml` gives each workload the
/// credits that keep its limit.
pub const FRAME_CREDITS: u32 = 200_000;

/// The bytes of a file that `build.rs` baked.
#[macro_export]
macro_rules! baked {
    ($name:literal) => {
        core::hint::black_box(include_bytes!(concat!(env!("OUT_DIR"), "/", $name)).as_slice())
    };
}
