//! A waypoint graph that knows its level: which cells are open, and each one's way onto the graph.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::sections::{Sections, between, record};
use super::{BakedGrid, Grid, NodeId, Space, Waypoints};
use crate::geometry::Cell;

/// The graph of a quadtree, of points of visibility, of corridors, of a side-view level or of the
/// designer's waypoints, in ROM: from `thimble_bake::LevelGraph`, or `cargo xtask bake`. The view
/// takes 60 bytes.
///
/// To search between any two cells, use a [`Join`](crate::join::Join).
#[derive(Clone, Copy, Debug)]
pub struct Roadmap<'a> {
    grid: BakedGrid<'a>,
    waypoints: Waypoints<'a>,
    /// Where each row's runs begin, and where the last one's end.
    rows: &'a [[u8; 4]],
    /// A run's first column, above 20 bits for its node.
    runs: &'a [[u8; 4]],
}

impl<'a> Roadmap<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"RD", version: 1 };

    /// What [`node_near`](Self::node_near) costs at most, in credits.
    pub const NEAR_CREDITS: u32 = 500;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let mut body = Sections(Envelope::open(bytes, Self::LAYOUT)?.body());
        let mut read = || {
            let grid = BakedGrid::open(body.bytes()?).ok()?;
            let waypoints = Waypoints::open(body.bytes()?).ok()?;
            Some(Self { grid, waypoints, rows: body.records()?, runs: body.records()? })
        };
        read().ok_or(BakedError::Corrupt)
    }

    /// The level that it was made from.
    pub const fn grid(&self) -> &BakedGrid<'a> {
        &self.grid
    }

    /// Its nodes and links.
    pub const fn waypoints(&self) -> &Waypoints<'a> {
        &self.waypoints
    }

    /// The node at which an agent in an open cell gets onto the graph: one that can be seen from the
    /// cell's centre or, in a side view, the one on which it lands.
    #[inline(never)]
    pub fn node_near(&self, cell: Cell) -> Option<NodeId> {
        let row = |y| record(self.rows, y).copied().map(u32::from_le_bytes);
        let runs = between(self.runs, row(cell.y.into())?, row(u32::from(cell.y) + 1)?);
        let after = runs.partition_point(|&run| u32::from_le_bytes(run) >> 20 <= cell.x.into());
        let node = NodeId(u32::from_le_bytes(*runs.get(after.checked_sub(1)?)?) & 0xF_FFFF);
        (self.grid.is_open(cell) && self.waypoints.contains(node)).then_some(node)
    }
}
