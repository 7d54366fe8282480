//! A graph of points joined by one-way links, read in place: 12 bytes a node and 6 a link.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::{NodeId, Space};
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

/// A waypoint graph in ROM, from `thimble_bake::Graph`. It is a [`Space`] whose estimate allows
/// for the link that is cheapest for its length, so one teleporter makes A* explore more.
#[derive(Clone, Copy, Debug)]
pub struct Waypoints<'a> {
    /// `x`, `y`, and where the node's links end.
    nodes: &'a [[[u8; 4]; 3]],
    links: &'a [[u8; 6]],
    /// The least that any link costs for its length.
    rate: u32,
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
            let (&rate, rest) = rest.split_first_chunk()?;
            let size = usize::from(u16::from_le_bytes(count)).checked_mul(12)?;
            let (nodes, links) = rest.split_at_checked(size)?;
            let (links, []) = links.as_chunks() else { return None };
            let nodes = nodes.as_chunks().0.as_chunks().0;
            Some(Self {
                nodes,
                links,
                rate: u32::from_le_bytes(rate),
                fingerprint: envelope.fingerprint(),
            })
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
        self.links_of(node).iter().map(read_link)
    }

    /// A number that this graph shares with every table baked from it.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    fn links_of(&self, node: NodeId) -> &'a [[u8; 6]] {
        let end_of = |node| usize::try_from(u32::from_le_bytes(self.node(node)?[2])).ok();
        let range = || Some(node.0.checked_sub(1).map_or(Some(0), end_of)?..end_of(node.0)?);
        range().and_then(|range| self.links.get(range)).unwrap_or_default()
    }

    /// The octile distance between two nodes, in 256ths of a cost.
    fn length(&self, from: NodeId, to: NodeId) -> u64 {
        let Some((from, to)) = self.position(from).zip(self.position(to)) else { return 0 };
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        12 * u64::from(dx.max(dy)) + 5 * u64::from(dx.min(dy))
    }

    fn node(&self, node: u32) -> Option<&[[u8; 4]; 3]> {
        self.nodes.get(usize::try_from(node).ok()?)
    }
}

impl Space for Waypoints<'_> {
    type Node = NodeId;
    const IS_CONSISTENT: bool = true;

    fn link_count(&self, node: NodeId) -> u32 {
        self.links(node).len() as u32
    }

    fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        let link = read_link(self.links_of(node).get(usize::try_from(index).ok()?)?);
        self.contains(link.to).then_some((link.to, link.cost))
    }

    fn estimate(&self, from: NodeId, to: NodeId) -> Cost {
        let estimate = self.length(from, to).wrapping_mul(self.rate.into()) >> 24;
        Cost(estimate.try_into().unwrap_or(u32::MAX))
    }

    fn distance(&self, from: NodeId, to: NodeId) -> Cost {
        Cost((self.length(from, to) >> 8) as u32)
    }

    fn contains(&self, node: NodeId) -> bool {
        node.0 < self.node_count()
    }

    fn node_count(&self) -> u32 {
        self.node_count()
    }

    fn link_credits(&self) -> u16 {
        300
    }

    fn estimate_credits(&self) -> u16 {
        330
    }
}

fn read_link(&[t0, t1, cost @ ..]: &[u8; 6]) -> Link {
    Link { to: NodeId(u16::from_le_bytes([t0, t1]).into()), cost: Cost(u32::from_le_bytes(cost)) }
}
