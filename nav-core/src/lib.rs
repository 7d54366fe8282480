//! Pathfinding, crowds, steering and senses, with no heap and no panic.
//!
//! To move characters, start with [`Crowd`]. For a path alone, use a [`Pathfinder`], as below. Long work is spread over frames: each
//! call is given a [`Budget`], and pauses when that is spent. `docs/README.md` says which part suits which need.
//!
//! | Module | Holds |
//! |---|---|
//! | [`geometry`] | cells, directions, points, costs and hexagons |
//! | [`space`] | levels: grids, overlays, terrain with costs, graphs, meshes |
//! | [`route`] | paths, in a form that takes an agent only a few bytes |
//! | [`search`] | A*, jump point search, distance fields and the other searches |
//! | [`table`] | routes with no search, from ROM |
//! | [`smooth`] | sight lines, straight legs, the funnel and curves |
//! | [`join`] | connecting a start and a goal to a waypoint graph |
//! | [`pathfind`] | one interface over all the searches and tables |
//! | [`motion`] | steering, flocks, formations and leading a shot |
//! | [`tactics`] | senses, influence, terrain analysis and smart terrain |
//! | [`turns`] | a unit's reach, a side's threat, and the orders for a turn |
//! | [`navigator`] | moving one agent, for a game that keeps the positions itself |
//! | [`crowd`] | moving many agents, in one call a frame |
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
