//! A waypoint graph that knows its level: which cells are open, and each one's way onto the graph.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::sections::{Sections, between, record};
use super::{BakedGrid, Grid, Moves, NodeId, Overlaid, Space, Stretch, Waypoints};
use crate::geometry::Cell;

/// For `thimble-bake`, and not API: how an agent uses a roadmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// Seen from above, it keeps to the links.
    Along = 0,
    /// Seen from above, it leaves out the nodes that it can see past.
    Shortcuts = 1,
    /// It stands, falls, climbs and jumps.
    SideView = 2,
}

/// The graph of a quadtree, of points of visibility, of corridors, of a side-view level or of the
/// designer's waypoints, in ROM: from `thimble_bake::LevelGraph`, or `cargo xtask bake`. The view
/// takes 60 bytes.
///
/// A [`RoadmapFinder`](crate::pathfind::RoadmapFinder) gives the route between any two points. A roadmap
/// is also the [`Grid`] that it was made from, so an [`Overlay`](super::Overlay) shuts its doors.
#[derive(Clone, Copy, Debug)]
pub struct Roadmap<'a> {
    grid: BakedGrid<'a>,
    waypoints: Waypoints<'a>,
    /// Where each row's runs begin, and where the last one's end.
    rows: &'a [[u8; 4]],
    /// A run's first column, above 20 bits for its node.
    runs: &'a [[u8; 4]],
    /// Version 1 does not say.
    pub(crate) gait: Option<Gait>,
}

impl<'a> Roadmap<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"RD", version: 2 };

    /// What [`node_near`](Self::node_near) costs at most, in credits.
    pub const NEAR_CREDITS: u32 = 500;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let mut body = Sections(envelope.body());
        let mut read = || {
            let grid = BakedGrid::open(body.bytes()?).ok()?;
            let waypoints = Waypoints::open(body.bytes()?).ok()?;
            let (rows, runs) = (body.records()?, body.records()?);
            let gait = match (envelope.version(), body.0) {
                (1, _) => None,
                (_, [0]) => Some(Gait::Along),
                (_, [1]) => Some(Gait::Shortcuts),
                (_, [2]) => Some(Gait::SideView),
                _ => return None,
            };
            Some(Self { grid, waypoints, rows, runs, gait })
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
    pub fn node_near(&self, cell: Cell) -> Option<NodeId> {
        let row = |y| record(self.rows, y).copied().map(u32::from_le_bytes);
        let runs = between(self.runs, row(cell.y.into())?, row(u32::from(cell.y) + 1)?);
        let after = runs.partition_point(|&run| u32::from_le_bytes(run) >> 20 <= cell.x.into());
        let node = NodeId(u32::from_le_bytes(*runs.get(after.checked_sub(1)?)?) & 0xF_FFFF);
        (self.grid.is_open(cell) && self.waypoints.contains(node)).then_some(node)
    }
}

impl Grid for Roadmap<'_> {
    fn width(&self) -> u16 {
        self.grid.width()
    }

    fn height(&self) -> u16 {
        self.grid.height()
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_open(cell)
    }

    fn moves(&self) -> Moves {
        self.grid.moves()
    }

    #[inline]
    fn neighbours(&self, cell: Cell) -> u8 {
        self.grid.neighbours(cell)
    }

    fn neighbours_credits(&self, cell: Cell) -> u16 {
        self.grid.neighbours_credits(cell)
    }

    fn stretch(&self, first: Cell, most: u16) -> Stretch {
        self.grid.stretch(first, most)
    }

    fn baked_from(&self) -> Option<u32> {
        self.grid.baked_from()
    }

    fn baked_graph(&self) -> Option<&Waypoints<'_>> {
        Some(&self.waypoints)
    }

    fn is_baked(&self) -> bool {
        true
    }
}

mod sealed {
    pub trait HasRoadmap {
        fn roadmap(&self) -> &super::Roadmap<'_>;
    }
}

/// A [`Roadmap`], with or without an [`Overlay`](super::Overlay).
pub trait Roads: Grid + sealed::HasRoadmap {}

impl<G: Grid + sealed::HasRoadmap> Roads for G {}

impl sealed::HasRoadmap for Roadmap<'_> {
    fn roadmap(&self) -> &Roadmap<'_> {
        self
    }
}

impl<G: Roads> sealed::HasRoadmap for Overlaid<'_, G> {
    fn roadmap(&self) -> &Roadmap<'_> {
        self.underneath().roadmap()
    }
}

/// The [`Roads`] of `--algo platforms`, as a level in which agents fall. See
/// [`SideViewFinder`](crate::pathfind::SideViewFinder) for an example.
#[derive(Clone, Copy, Debug)]
pub struct SideView<'a, G> {
    pub(crate) roads: &'a G,
}

impl<'a, G: Roads> SideView<'a, G> {
    /// The view of that level.
    pub const fn new(roads: &'a G) -> Self {
        Self { roads }
    }
}
