//! Thimble for C. `include/thimble.h` is made from this crate, and `docs/c.md` is its manual.
//!
//! # Safety
//!
//! Every function has the same terms. A pointer is null or misaligned, and then it is refused, or
//! else it points to as much memory as its type or its size says. What is written to does not overlap
//! anything else that is passed. Bytes that were opened outlive what they were opened as. A job's
//! memory stays where it is, and only these functions change it.

#![no_std]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![expect(clippy::missing_safety_doc, reason = "the terms are stated once, above")]

pub mod astar;
pub mod budget;
pub mod domain;
pub mod field;
pub mod game;
pub mod grid;
mod job;
pub mod jps;
mod layer;
pub mod minimax;
pub mod planner;
mod pointer;
pub mod route;
mod search;
pub mod status;
pub mod table;
