//! Routes with no search: the next move for every pair of nodes, worked out before the game runs.

mod indexed;

use core::fmt;

pub use indexed::IndexedTable;

/// Why a table has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// As wide as a node, so that a `Result` of the two travels in registers.
#[repr(u32)]
pub enum TableError {
    /// The goal cannot be reached from here.
    NoPath,
    /// The table has no node with that number.
    UnknownNode,
    /// The moves go round in a circle, which no table does as it was baked.
    Corrupt,
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPath => "there is no path",
            Self::UnknownNode => "the table has no such node",
            Self::Corrupt => "the table is corrupt; bake it again",
        })
    }
}

impl core::error::Error for TableError {}
