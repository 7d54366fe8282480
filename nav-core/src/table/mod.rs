//! Routes with no search. Every table answers one question, [`NextMove::next`].
//!
//! | Table | ROM | Routes |
//! |---|---|---|
//! | [`Labels`] | 12 to 30 bytes a cell on game levels; a [`LabelSearch`] reads them | shortest, with doors too |
//! | [`CompressedTable`] | 25 to 50 bytes a node on game levels | shortest |
//! | [`AreaTable`] | 80 to 160 bytes a node; with [`Detours`], doors close | a few percent longer |
//! | [`IndexedTable`] | half a byte for each pair of nodes, or RAM from a [`TableBuilder`] | shortest, unless trimmed |
//! | [`MatrixTable`] | two bytes for each pair | shortest |
//! | [`RouteCache`] | none: half a byte of RAM a node for each recent goal | shortest |
//!
//! ```
//! use nav_core::{Cell, CompressedTable, NextMove};
//! use thimble_bake::{Level, TableKind};
//!
//! let level = Level::from_fn(5, 3, |cell| cell.x != 2 || cell.y == 2)?;
//! let bytes = level.table(TableKind::Compressed).bake()?.bytes;
//!
//! let table = CompressedTable::open(&bytes)?;
//! assert_eq!(table.next(Cell::new(1, 0), Cell::new(4, 0)), Ok(Cell::new(1, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod builder;
mod cache;
mod compressed;
mod costs;
mod detours;
mod error;
mod flood;
mod indexed;
mod interface;
mod labels;
mod links;
mod matrix;
mod nodes;
mod place;
mod reader;
mod recent;
mod teleporters;

pub use area::{AreaId, AreaTable, Crossing, PortalId};
pub use builder::{TableBuilder, TableSource};
pub use cache::{Cached, RouteCache};
pub use compressed::CompressedTable;
#[doc(hidden)]
pub use costs::Costs;
pub use detours::{Detoured, Detours};
pub use error::TableError;
pub use indexed::IndexedTable;
pub use interface::{BakedTable, NextMove, Places};
#[doc(hidden)]
pub use labels::bare;
pub use labels::{LabelMoves, LabelSearch, Labelled, Labels};
pub use matrix::MatrixTable;
pub use place::TableNode;
