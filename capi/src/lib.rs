//! Thimble for C. `include/thimble.h` is made from this crate, and `docs/c.md` is its manual.
//!
//! # Safety
//!
//! Every function has the same terms. A pointer is null or misaligned, and then it is refused, or
//! else it points to as much memory as its type or its size says. What is written to does not overlap
//! anything else that is passed. Bytes that were opened, weights, doors and label data outlive the grids that have them, and a search the crowd that
//! uses it. A job's memory stays where it is, and only these functions change it.

#![no_std]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![expect(clippy::missing_safety_doc, reason = "the terms are stated once, above")]

pub mod actor;
pub mod astar;
pub mod bit_grid;
pub mod budget;
pub mod crowd;
pub mod domain;
pub mod doors;
pub mod executor;
pub mod explored;
pub mod field;
pub mod fov;
pub mod game;
pub mod general;
pub mod grid;
pub mod hexagons;
mod job;
pub mod jps;
pub mod labels;
mod layer;
mod level;
pub mod minimax;
pub mod planner;
mod pointer;
pub mod prices;
pub mod reach;
pub mod route;
mod search;
pub mod sight;
pub mod state;
pub mod status;
pub mod table;
pub mod teleporters;
pub mod weighted;

/// The version that this header and its library are from.
pub const THIMBLE_VERSION_MAJOR: u32 = 0;
/// The same.
pub const THIMBLE_VERSION_MINOR: u32 = 1;
/// The same.
pub const THIMBLE_VERSION_PATCH: u32 = 0;
