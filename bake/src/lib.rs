//! Turns levels and HDDL into bytes for `include_bytes!`. The same input always gives the same bytes.
//!
//! In a `build.rs`:
//!
//! ```no_run
//! let level = thimble_bake::Level::read("levels/keep.map")?;
//! std::fs::write(std::env::var("OUT_DIR")? + "/keep.grid", level.bake_grid())?;
//! println!("cargo::rerun-if-changed=levels/keep.map");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | From | Call | Open it with |
//! |---|---|---|
//! | a [`Level`] | [`bake_grid`](Level::bake_grid) | [`nav_core::BakedGrid`] |
//! | a [`Level`] | [`bake_bit_grid`](Level::bake_bit_grid) | [`nav_core::BitGrid`] |
//! | a [`Level`] | [`bake_weighted_grid`](Level::bake_weighted_grid) | [`nav_core::WeightedGrid`] |
//! | a [`Level`] | [`labels`](Level::labels) | [`nav_core::Labels`] |
//! | a [`Level`] or a [`Terrain`] | [`Level::bake_rooms`], [`bake_rooms`] | [`nav_core::Rooms`] |
//! | a [`Graph`] | [`bake_waypoints`](Graph::bake_waypoints) | [`nav_core::Waypoints`] |
//! | either | [`Level::table`], [`Graph::table`] | the table of that [`TableKind`] |
//! | a [`LevelGraph`] | [`bake`](LevelGraph::bake) | [`nav_core::Roadmap`] |
//! | a [`Mesh`] | [`bake`](Mesh::bake) | [`nav_core::NavMesh`] |
//! | [`Hddl`] | [`bake`](Hddl::bake) | [`plan_core::htn::hddl::Problem`] |

#![forbid(unsafe_code)]

mod envelope;
mod error;
mod graph;
mod hddl;
mod labels;
mod level;
mod mesh;
mod read;
mod rooms;
mod spaces;
mod table;
mod text;

pub use error::Error;
pub use graph::Graph;
pub use hddl::Hddl;
pub use labels::LabelBaker;
pub use level::{Level, c_header};
pub use mesh::Mesh;
pub use nav_core::{
    Cell, Corners, Cost, LinkKind, Moves, NodeId, Point, Stagger, Teleporter, Terrain,
};
pub use read::{LargeTiles, LevelFile, Query, ReadOptions, Scenario};
pub use rooms::bake_rooms;
pub use spaces::LevelGraph;
pub use table::{Lengthening, Table, TableBaker, TableKind};
