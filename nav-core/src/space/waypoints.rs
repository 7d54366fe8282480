//! A graph of points joined by one-way links, read in place: 12 bytes a node and 6 a link.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::NodeId;
use crate::geometry::{Cost, Point};

/// A way from one node to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Link {
    /// Where it leads.
    pub to: NodeId,
    /// What it takes to follow it.
    pub cost: Cost,
}

/// A waypoint graph in ROM, from `thimble_bake::Graph`.
#[derive(Clone, Copy, Debug)]
pub struct Waypoints<'a> {
    /// `x`, `y`, and where the node's links end.
    nodes: &'a [[[u8; 4]; 3]],
    links: &'a [[u8; 6]],
    fingerprint: u32,
}

impl<'a> Waypoints<'a> {
    /// The kind and version of data that this reads.
    pub const LAYOUT: Layout = Layout { kind: *b"WP", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let read = || {
            let (&count, rest) = envelope.body().split_first_chunk()?;
            let size = usize::from(u16::from_le_bytes(count)).checked_mul(12)?;
            let (nodes, links) = rest.split_at_checked(size)?;
            let (links, []) = links.as_chunks() else { return None };
            let nodes = nodes.as_chunks().0.as_chunks().0;
            Some(Self { nodes, links, fingerprint: envelope.fingerprint() })
        };
        read().ok_or(BakedError::Corrupt)
    }

    /// The number of nodes.
    pub const fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// Where a node stands, if there is such a node.
    pub fn position(&self, node: NodeId) -> Option<Point> {
        let &[x, y, _] = self.node(node.0)?;
        Some(Point { x: i32::from_le_bytes(x), y: i32::from_le_bytes(y) })
    }

    /// The links that leave a node, in the order they were added: none if there is no such node.
    pub fn links(&self, node: NodeId) -> impl ExactSizeIterator<Item = Link> + Clone + use<'a> {
        let end_of = |node| usize::try_from(u32::from_le_bytes(self.node(node)?[2])).ok();
        let range = || Some(node.0.checked_sub(1).map_or(Some(0), end_of)?..end_of(node.0)?);
        let links = range().and_then(|range| self.links.get(range)).unwrap_or_default();
        links.iter().map(|&[t0, t1, cost @ ..]| Link {
            to: NodeId(u16::from_le_bytes([t0, t1]).into()),
            cost: Cost(u32::from_le_bytes(cost)),
        })
    }

    /// A number that this graph shares with every table baked from it.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    fn node(&self, node: u32) -> Option<&[[u8; 4]; 3]> {
        self.nodes.get(usize::try_from(node).ok()?)
    }
}
