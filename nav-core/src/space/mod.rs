//! Levels. Each is read where it lies, in ROM or in the game's own arrays, and never copied.
//!
//! A [`Grid`] says which cells are open; [`Overlay`], [`Wide`] and [`Hexagons`] make one grid of another. A
//! [`Space`] has links with costs; [`Terrain`] makes one of a grid, and [`Waypoints`] and [`NavMesh`]
//! are baked ones.

mod baked_grid;
mod bit_grid;
mod bitmap;
pub(crate) mod canonical;
mod cell_set;
mod edits;
mod graph;
mod grid;
mod hexagons;
mod link;
mod mesh;
pub(crate) mod metric;
mod moves;
mod onward;
mod overlay;
mod reversible;
mod roadmap;
mod rooms;
mod rules;
mod sections;
mod surface;
mod teleporter;
mod terrain;
mod tile_map;
mod waypoints;
mod weight_map;
mod weighted_grid;
mod wide;

pub use baked_grid::BakedGrid;
pub(crate) use bit_grid::sealed::Axis;
pub use bit_grid::{BitGrid, Scan};
pub(crate) use bitmap::Bitmap;
pub use cell_set::CellSet;
pub(crate) use cell_set::Rows;
pub(crate) use graph::BATCH;
pub use graph::{Node, NodeId, Space};
pub(crate) use grid::look_up;
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
#[doc(hidden)]
pub use grid::{Square, Stretch};
pub use hexagons::Hexagons;
pub use link::{Link, LinkKind, Move};
pub(crate) use mesh::{Candidates, Hold, MeshLink, cost_of};
pub use mesh::{Located, Locator, MeshOverlay, NavMesh, Ray, RayEnd, Spot};
pub use moves::{Corners, Moves};
pub(crate) use moves::{allowed, free_axes, is_long, ways_from};
#[doc(hidden)]
pub use onward::Onward;
pub(crate) use onward::Order;
pub use overlay::{Overlaid, Overlay, OverlayError};
pub use reversible::Reversible;
#[doc(hidden)]
pub use roadmap::Gait;
pub use roadmap::{Roadmap, Roads, SideView};
pub use rooms::Rooms;
pub(crate) use rules::sealed::Price;
pub use rules::{Plain, Rules};
pub(crate) use sections::Sections;
pub use surface::Surface;
pub(crate) use surface::sealed::Steps;
pub use teleporter::Teleporter;
pub use terrain::Terrain;
pub use tile_map::TileMap;
#[doc(hidden)]
pub use tile_map::{ByCell, TileTest};
pub use waypoints::Waypoints;
#[doc(hidden)]
pub use weight_map::Unblocked;
pub use weight_map::WeightMap;
pub use weighted_grid::WeightedGrid;
pub use wide::Wide;

/// For `thimble-capi`, and not API: an overlay whose size C gives at run time. All zeros has no edits.
#[doc(hidden)]
pub mod bare {
    pub use super::edits::{Edits, MAX_EDITS, Sorted};
    pub use super::hexagons::RING_CREDITS;
    pub use super::overlay::{edit, overlaid};
}
