//! A graph of points joined by one-way links, read in place: 12 bytes a node and 7 a link.

use budget_core::Budget;
use budget_core::baked::{BakedError, Envelope, Layout};

use super::sections::{Sections, record};
use super::{BATCH, Link, LinkKind, Move, NodeId, Space};
use crate::geometry::{Cost, Point};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const NODE: u32 = 170;
    pub(super) const LINK: u32 = 110;
}

/// A waypoint graph in ROM, from `thimble_bake::Graph`. It is a [`Space`] whose estimate allows for
/// the link that is cheapest for its length, so one teleporter makes A* explore more. It takes 12
/// bytes of ROM a node and 7 a link, and the view 24.
#[derive(Clone, Copy, Debug)]
pub struct Waypoints<'a> {
    /// `x`, `y`, and where the node's links end.
    nodes: &'a [[[u8; 4]; 3]],
    links: &'a [[u8; 7]],
    /// The least that any link costs for its length.
    rate: u32,
    fingerprint: u32,
}

impl<'a> Waypoints<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"WP", version: 1 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let mut body = Sections(envelope.body());
        let mut read = || {
            let (rate, fingerprint) = (body.word()?, envelope.fingerprint());
            let nodes = body.records()?.as_chunks().0;
            Some(Self { nodes, links: body.records()?, rate, fingerprint })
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

    /// The cheapest link from one node to another, which says how to make that move of a route. It
    /// takes about 50 cycles for each link that leaves `from`.
    pub fn link_between(&self, from: NodeId, to: NodeId) -> Option<Link> {
        self.links(from).filter(|link| link.to == to).min_by_key(|link| link.cost)
    }

    /// The moves along a route, from its second node on.
    pub fn moves(&self, route: impl IntoIterator<Item = NodeId>) -> impl Iterator<Item = Move> {
        self.moves_among(route, |node| self.position(node).unwrap_or_default())
    }

    /// The same, on a route that may have other nodes too. Moves that go nowhere are left out.
    pub(crate) fn moves_among(
        &self,
        route: impl IntoIterator<Item = NodeId>,
        position: impl Fn(NodeId) -> Point,
    ) -> impl Iterator<Item = Move> {
        let mut route = route.into_iter();
        let first = route.next().unwrap_or_default();
        let steps = route.scan(first, |from, to| Some((core::mem::replace(from, to), to)));
        steps.filter_map(move |(from, to)| {
            let kind = self.link_between(from, to).map_or(LinkKind::Walk, |link| link.kind);
            Some(Move::new(position(to), kind)).filter(|step| step.to != position(from))
        })
    }

    /// A number that this graph shares with every table baked from it.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// For `thimble-bake`, and not API: the octile distance between two points, in 256ths of a cost.
    #[doc(hidden)]
    #[inline]
    pub fn length(from: Point, to: Point) -> u64 {
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        // In halves, since a small core has no 64-bit product.
        let length = |half: fn(u32) -> u32| {
            u64::from(
                Cost::STRAIGHT.0 * half(dx.max(dy))
                    + (Cost::DIAGONAL.0 - Cost::STRAIGHT.0) * half(dx.min(dy)),
            )
        };
        (length(|it| it >> 16) << 16) + length(|it| it & 0xFFFF)
    }

    /// One of the links that leave a node.
    pub(crate) fn link_at(&self, node: NodeId, index: u32) -> Option<Link> {
        record(self.links_of(node), index).map(read_link)
    }

    fn links_of(&self, node: NodeId) -> &'a [[u8; 7]] {
        let end_of = |node| usize::try_from(u32::from_le_bytes(self.node(node)?[2])).ok();
        let range = || Some(node.0.checked_sub(1).map_or(Some(0), end_of)?..end_of(node.0)?);
        range().and_then(|range| self.links.get(range)).unwrap_or_default()
    }

    pub(crate) fn estimate_between(&self, from: Point, to: Point) -> Cost {
        let length = Self::length(from, to);
        if length >> 24 == 0 && self.rate >> 20 == 0 {
            let (high, low) = (length as u32 >> 12, length as u32 & 0xFFF);
            return Cost((high * self.rate + ((low * self.rate) >> 12)) >> 12);
        }
        Cost((length.wrapping_mul(self.rate.into()) >> 24).try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn distance_between(from: Point, to: Point) -> Cost {
        Cost((Self::length(from, to) >> 8) as u32)
    }

    fn ends(&self, from: NodeId, to: NodeId) -> (Point, Point) {
        self.position(from).zip(self.position(to)).unwrap_or_default()
    }

    fn node(&self, node: u32) -> Option<&[[u8; 4]; 3]> {
        record(self.nodes, node)
    }
}

impl Space for Waypoints<'_> {
    type Node = NodeId;
    const IS_CONSISTENT: bool = true;

    fn link_count(&self, node: NodeId) -> u32 {
        self.links(node).len() as u32
    }

    fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        let link = self.link_at(node, index)?;
        self.contains(link.to).then_some((link.to, link.cost))
    }

    fn estimate(&self, from: NodeId, to: NodeId) -> Cost {
        let (from, to) = self.ends(from, to);
        self.estimate_between(from, to)
    }

    fn distance(&self, from: NodeId, to: NodeId) -> Cost {
        let (from, to) = self.ends(from, to);
        Self::distance_between(from, to)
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
        190
    }

    /// One fewer than a batch, which leaves room for a link of a view's own.
    #[inline(always)]
    fn visit_links(
        &self,
        node: NodeId,
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(NodeId, u32),
    ) -> Option<u32> {
        let rest = self.links_of(node).get(first as usize..).unwrap_or_default();
        let (batch, later) = rest.split_at_checked(BATCH - 1).unwrap_or((rest, &[]));
        budget.charge(credits::NODE + credits::LINK * batch.len() as u32);
        for Link { to, cost, .. } in batch.iter().map(read_link) {
            if self.contains(to) {
                visit(to, cost.0);
            }
        }
        (!later.is_empty()).then_some(first.wrapping_add(batch.len() as u32))
    }
}

fn read_link(&[t0, t1, both, cost @ ..]: &[u8; 7]) -> Link {
    let to = NodeId(u32::from_le_bytes([t0, t1, both & 15, 0]));
    Link { to, cost: Cost(u32::from_le_bytes(cost)), kind: LinkKind::from_bits(both >> 4) }
}
