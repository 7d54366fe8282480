//! Where to go and how to get there, with no heap and no panic.
//!
//! | Module | Holds |
//! |---|---|
//! | [`geometry`] | cells, directions, points, costs and hexagons |
//! | [`space`] | levels: grids, overlays, terrain with costs, graphs, meshes |
//! | [`route`] | the few bytes of route that an agent keeps |
//! | [`search`] | every search, pausable |
//! | [`table`] | routes with no search, from ROM |
//! | [`smooth`] | sight lines, straight legs, the funnel and curves |
//! | [`join`] | the way from any cell onto a graph made from its level |
//! | [`pathfind`] | a route between two points, by any of those |
//! | [`motion`] | steering, flocks, formations and leading a shot |
//! | [`tactics`] | senses, influence, terrain analysis and smart terrain |
//! | [`turns`] | a unit's reach, a side's threat, and the orders for a turn |
//! | [`navigator`] | one agent's journey, from a destination to each frame's step |
//! | [`crowd`] | many agents' journeys, in one call a frame |
//!
//! ```
//! use nav_core::{Budget, Cell, GridSearch, Path, Pathfinder, TileMap};
//!
//! const TILES: &[u8] = b"\
//!     ..#..\
//!     ..#..\
//!     .....";
//! let level = TileMap::new(TILES, 5, |&tile| tile != b'#');
//! let mut search = GridSearch::<15, 16>::new();
//! search.start(&level, Cell::new(0, 0), Cell::new(4, 0))?;
//!
//! let mut path = Path::<8>::new();
//! while search.write(&level, &mut path, &mut Budget::new(20_000))?.is_pending() {
//!     // The rest of the frame.
//! }
//! assert_eq!(path.last(), Some(Cell::new(4, 0)));
//! # Ok::<(), nav_core::SearchError>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]
#![warn(clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]
#![warn(clippy::return_self_not_must_use)]

pub mod crowd;
pub mod geometry;
pub mod join;
pub mod motion;
pub mod navigator;
pub mod pathfind;
pub mod route;
pub mod search;
pub mod smooth;
pub mod space;
#[doc(hidden)]
pub mod storage;
pub mod table;
pub mod tactics;
pub mod turns;

pub use budget_core::baked::BakedError;
pub use budget_core::{Budget, NoSuchAgent};
#[doc(no_inline)]
pub use {
    crowd::Crowd,
    geometry::{Cell, Cost, Direction, Point, Stagger},
    navigator::{Destination, Habits, Progress},
    pathfind::{Ground, Pathfinder},
    route::{Leg, Path, Polyline, Route},
    search::{Found, GridSearch, JumpSearch, SearchError},
    space::{
        BakedGrid, BitGrid, Corners, Grid, Hexagons, LinkKind, Move, Moves, NavMesh, NodeId,
        Overlay, Roadmap, Rooms, Space, Teleporter, Terrain, TileMap, Waypoints, WeightedGrid,
        Wide,
    },
    table::{
        AreaTable, BakedTable, CompressedTable, IndexedTable, LabelSearch, Labels, MatrixTable,
        NextMove, TableError,
    },
};
