//! Why a table has no move.

use core::fmt;

/// Why a table has no move, or could not be changed or filled. After any of these it can be used
/// again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// As wide as a node, so that a `Result` of the two travels in registers.
#[repr(u32)]
pub enum TableError {
    /// The goal cannot be reached from here.
    NoPath,
    /// There is no node with that number, or the cell is solid or off the map.
    UnknownNode,
    /// The moves go round in a circle or off the level, which no table's do as it was baked.
    Corrupt,
    /// The goal has been noted, and will be known after some more steps.
    NotReady,
    /// The open list is full.
    OpenListFull,
    /// The moves towards one goal, or the whole table, do not fit the memory given.
    TooManyBytes,
    /// A table built on the device has at most [`MAX_NODES`](super::TableBuilder::MAX_NODES).
    LevelTooLarge,
    /// A node has more links than the table can tell apart.
    TooManyLinks,
    /// A route costs more than the table can add up.
    CostOverflow,
    /// The space has no [`node_count`](crate::Space::node_count).
    NotNumbered,
    /// The table has no portal with that number.
    UnknownPortal,
    /// Another area is patched already.
    OtherAreaPatched,
    /// [`MAX_CUTS`](super::Detours::MAX_CUTS) links are cut already.
    TooManyCuts,
    /// The changes were made to another table, or the level changed size in mid-job.
    WrongLevel,
    /// `step` was called before `start`.
    NotStarted,
    /// [`Detours`](super::Detours) cannot change the table of a hexagonal level.
    NeedsSquares,
}

impl TableError {
    /// Whether larger capacities could do better.
    pub const fn is_out_of_memory(self) -> bool {
        matches!(self, Self::OpenListFull | Self::TooManyBytes)
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPath => "there is no path",
            Self::UnknownNode => "the table has no such node or open cell",
            Self::Corrupt => "the table is corrupt; bake it again",
            Self::NotReady => "the goal is not known yet; step, and ask again",
            Self::OpenListFull => "the open list is full; raise OPEN",
            Self::TooManyBytes => "the moves do not fit; give them more bytes",
            Self::LevelTooLarge => "the level has more than 1,024 nodes; use a RouteCache",
            Self::TooManyLinks => "a node has too many links for this table",
            Self::CostOverflow => "a route costs too much; use smaller costs",
            Self::NotNumbered => "the space has no node_count; give it one",
            Self::UnknownPortal => "the table has no such portal",
            Self::OtherAreaPatched => "another area is patched; undo that first",
            Self::TooManyCuts => "16 links are cut already; mend one first",
            Self::WrongLevel => "this is not the level or table that the work began on",
            Self::NeedsSquares => "detours work only on squares, and the level has hexagons",
            Self::NotStarted => "the job has not been started",
        })
    }
}

impl core::error::Error for TableError {}
