//! Levels. Each is read where it lies, in ROM or in the game's own arrays, and never copied.
//!
//! A [`Grid`] says which cells are open; [`Overlay`] and [`Wide`] make one grid of another. A
//! [`Space`] has links with costs; [`Terrain`] makes one of a grid.

mod baked_grid;
mod bit_grid;
mod edits;
mod graph;
mod grid;
mod moves;
mod overlay;
mod reversible;
mod rooms;
mod terrain;
mod tile_map;
mod waypoints;
mod wide;

pub use baked_grid::BakedGrid;
pub(crate) use bit_grid::sealed::Axis;
pub use bit_grid::{BitGrid, Scan};
pub(crate) use graph::BATCH;
pub use graph::{Node, NodeId, Space};
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
pub use moves::{Corners, Moves};
pub use overlay::{Overlaid, Overlay, OverlayError};
pub use reversible::Reversible;
pub use rooms::Rooms;
pub use terrain::{Plain, Rules, Teleporter, Terrain};
pub use tile_map::TileMap;
pub use waypoints::{Link, Waypoints};
pub use wide::Wide;
