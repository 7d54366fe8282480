//! Levels. Each is read where it lies, in ROM or in the game's own arrays, and never copied.
//!
//! A [`Grid`] says which cells are open; [`Overlay`] and [`Wide`] make one grid of another. A
//! [`Space`] has links with costs; [`Terrain`] makes one of a grid, and [`Waypoints`] and [`NavMesh`]
//! are baked ones.

mod baked_grid;
mod bit_grid;
mod bitmap;
pub(crate) mod canonical;
mod edits;
mod graph;
mod grid;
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
mod weighted_grid;
mod wide;

pub use baked_grid::BakedGrid;
pub(crate) use bit_grid::sealed::Axis;
pub use bit_grid::{BitGrid, Scan};
pub(crate) use bitmap::Bitmap;
pub(crate) use graph::BATCH;
pub use graph::{Node, NodeId, Space};
pub(crate) use grid::look_up;
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
#[doc(hidden)]
pub use grid::{Square, Stretch};
pub use link::{Link, LinkKind, Move};
pub(crate) use mesh::{Candidates, Hold, MeshLink, cost_of};
pub use mesh::{Located, Locator, MeshOverlay, NavMesh, Ray, RayEnd, Spot};
pub(crate) use moves::free_axes;
pub use moves::{Corners, Moves};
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
pub use waypoints::Waypoints;
pub use weighted_grid::WeightedGrid;
pub use wide::Wide;
