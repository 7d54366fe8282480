//! Levels. Each is read where it lies, in ROM or in the game's own arrays, and never copied.

mod baked_grid;
mod grid;
mod moves;
mod tile_map;
mod waypoints;

pub use baked_grid::BakedGrid;
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
pub use moves::{Corners, Moves};
pub use tile_map::TileMap;
pub use waypoints::{Link, Waypoints};

/// A node of a graph or of a look-up table, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NodeId(pub u32);
