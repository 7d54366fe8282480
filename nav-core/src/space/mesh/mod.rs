//! Convex polygons joined at their edges, and by links between floors, read in place.
//!
//! `docs/formats.md` has the layout. Every test of which side a point is on is exact, so a point on
//! an edge or a vertex is in each polygon that meets there.

mod index;
mod locate;
mod overlay;
mod ray;

use budget_core::Budget;
use budget_core::baked::{BakedError, Envelope, Layout};

pub(crate) use self::index::Candidates;
use self::index::Index;
pub use self::locate::{Located, Locator};
pub use self::overlay::MeshOverlay;
pub use self::ray::{Ray, RayEnd};
use super::sections::{Sections, record};
use super::{LinkKind, NodeId, Space};
use crate::geometry::{Cost, Point, side};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const POLYGON: u32 = 200;
    pub(super) const CORNER: u32 = 180;
}

/// A point on one floor of a mesh. A plain [`Point`] is on floor 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Spot {
    /// Where, seen from above.
    pub point: Point,
    /// Tells apart polygons that lie over each other.
    pub floor: u8,
}

impl From<Point> for Spot {
    #[inline]
    fn from(point: Point) -> Self {
        Self { point, floor: 0 }
    }
}

/// A corner of a polygon, and what lies across the edge from there to the next.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) vertex: u32,
    pub(crate) across: NodeId,
}

/// A one-way link, with its ends as polygons and as vertices.
#[derive(Clone, Copy)]
pub(crate) struct MeshLink {
    pub(crate) from: (NodeId, u32),
    pub(crate) to: (NodeId, u32),
    /// In 256ths of a unit.
    pub(crate) length: u32,
    pub(crate) kind: LinkKind,
}

/// A navigation mesh in ROM: from `thimble_bake::Mesh`, or `cargo xtask bake --algo navmesh`. The
/// view takes 88 bytes.
///
/// A [`MeshSearch`](crate::search::MeshSearch) finds the way between two points. The mesh is also a
/// [`Space`] of polygons, at their centres, for any other search.
#[derive(Clone, Copy, Debug)]
pub struct NavMesh<'a> {
    vertices: &'a [[u8; 8]],
    /// Each polygon's corners, with the first again at the end.
    edges: &'a [[u8; 5]],
    /// Where each polygon's edges begin, and where the last one's end.
    polygons: &'a [[u8; 4]],
    /// A bit for each polygon that is switched off.
    blocked: &'a [u8],
    /// A hash of those bits, which is zero if none is set.
    pub(crate) revision: u16,
    links: &'a [[u8; 17]],
    /// Whether some link costs less than the straight line between its ends.
    pub(crate) has_shortcuts: bool,
    index: Index<'a>,
    fingerprint: u32,
}

impl<'a> NavMesh<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"NM", version: 1 };

    /// The most corners that a polygon has. The baker splits any with more.
    pub const MAX_CORNERS: usize = 8;

    /// No vertex or polygon has this number, and none a greater.
    pub(crate) const NONE: u32 = 0xF_FFFF;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let mut body = Sections(envelope.body());
        let mut read = || {
            Some(Self {
                has_shortcuts: body.word()? != 0,
                vertices: body.records()?,
                polygons: body.records().filter(|all| all.len() as u32 <= Self::NONE + 1)?,
                edges: body.records()?,
                links: body.records()?,
                index: Index::read(&mut body)?,
                blocked: &[],
                revision: 0,
                fingerprint: envelope.fingerprint(),
            })
        };
        read().ok_or(BakedError::Corrupt)
    }

    /// The number of polygons. Each is a [`NodeId`] below this.
    #[inline]
    pub const fn polygon_count(&self) -> u32 {
        self.polygons.len().saturating_sub(1) as u32
    }

    /// A polygon's corners in order: none if there is no such polygon.
    pub fn corners(&self, polygon: NodeId) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.edges_of(polygon).map(|edge| self.corner(edge))
    }

    /// The mean of a polygon's corners.
    pub fn centre(&self, polygon: NodeId) -> Option<Point> {
        let corners = self.corners(polygon);
        let count = corners.len() as i32;
        let (x, y) =
            corners.fold((0, 0), |(x, y), at| (at.x.wrapping_add(x), at.y.wrapping_add(y)));
        Some(Point { x: x.checked_div(count)?, y: y.checked_div(count)? })
    }

    /// The floor that a polygon is on.
    #[inline]
    pub fn floor(&self, polygon: NodeId) -> Option<u8> {
        let &[.., floor] = record(self.polygons, polygon.0)?;
        self.contains(polygon).then_some(floor)
    }

    /// A number that this mesh shares with every table baked from it.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    pub(crate) fn vertex(&self, vertex: u32) -> Point {
        let &[x0, x1, x2, x3, y @ ..] = record(self.vertices, vertex).unwrap_or(&[0; 8]);
        Point { x: i32::from_le_bytes([x0, x1, x2, x3]), y: i32::from_le_bytes(y) }
    }

    pub(crate) fn edge(&self, edge: u32) -> Edge {
        let &[v0, v1, both, a1, a2] = record(self.edges, edge).unwrap_or(&[0xFF; 5]);
        let across = NodeId(u32::from_le_bytes([both, a1, a2, 0]) >> 4);
        Edge { vertex: u32::from_le_bytes([v0, v1, both & 15, 0]), across }
    }

    /// The numbers of a polygon's edges. Each runs from its own vertex to the next number's.
    pub(crate) fn edges_of(&self, NodeId(polygon): NodeId) -> core::ops::Range<u32> {
        let rest = usize::try_from(polygon).ok().and_then(|at| self.polygons.get(at..));
        let Some(&[[a, b, c, _], [next, ..], ..]) = rest else { return 0..0 };
        let first = u32::from_le_bytes([a, b, c & 0x7F, 0]);
        // There are so few that the low bytes tell how many.
        first..first + u32::from(next.wrapping_sub(a).wrapping_sub(1).min(Self::MAX_CORNERS as u8))
    }

    /// The vertex at which an edge begins.
    #[inline]
    pub(crate) fn corner(&self, edge: u32) -> Point {
        self.vertex(self.edge(edge).vertex)
    }

    /// The numbers of the links that leave a polygon.
    pub(crate) fn links_of(&self, NodeId(polygon): NodeId) -> core::ops::Range<u32> {
        if record(self.polygons, polygon).is_none_or(|&[_, _, flags, _]| flags >> 7 == 0) {
            return 0..0;
        }
        let before = |polygon| {
            let is_before = |&[a, b, c, ..]: &[u8; 17]| u32::from_le_bytes([a, b, c, 0]) < polygon;
            self.links.partition_point(is_before) as u32
        };
        before(polygon)..before(polygon.wrapping_add(1))
    }

    pub(crate) fn link_at(&self, link: u32) -> Option<MeshLink> {
        let &[ref ends @ .., l0, l1, l2, l3, kind] = record(self.links, link)?;
        let number = |[a, b, c]: [u8; 3]| u32::from_le_bytes([a, b, c, 0]) & Self::NONE;
        let &[from, from_vertex, to, to_vertex] = ends.as_chunks().0 else { return None };
        Some(MeshLink {
            from: (NodeId(number(from)), number(from_vertex)),
            to: (NodeId(number(to)), number(to_vertex)),
            length: u32::from_le_bytes([l0, l1, l2, l3]),
            kind: LinkKind::from_bits(kind),
        })
    }

    /// How a polygon holds a spot, if it does. One with no area holds only its corners.
    pub(crate) fn hold(&self, polygon: NodeId, spot: &Spot, budget: &mut Budget) -> Option<Hold> {
        budget.charge(credits::POLYGON);
        let edges =
            self.floor(polygon).filter(|&it| it == spot.floor).map(|_| self.edges_of(polygon))?;
        let (mut from, mut has_area, mut hold) = (self.corner(edges.start), false, Hold::Inside);
        for edge in edges {
            budget.charge(credits::CORNER);
            let to = self.corner(edge + 1);
            match side(&from, &to, &spot.point) {
                ..0 => return None,
                0 => (has_area, hold) = (has_area || to == spot.point, Hold::OnBorder),
                _ => has_area = true,
            }
            from = to;
        }
        has_area.then_some(hold)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hold {
    Inside,
    /// So other polygons may hold it too.
    OnBorder,
}

/// A length in 256ths of a unit as a cost, rounded up.
#[inline]
pub(crate) const fn cost_of(length: u32) -> Cost {
    Cost((length >> 6) * 3 + ((length & 63) * 3).div_ceil(64))
}

impl Space for NavMesh<'_> {
    type Node = NodeId;

    fn link_count(&self, polygon: NodeId) -> u32 {
        (self.edges_of(polygon).len() as u32).wrapping_add(self.links_of(polygon).len() as u32)
    }

    fn link(&self, polygon: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        let (edges, from) = (self.edges_of(polygon), self.centre(polygon)?);
        let (to, so_far, last) = match index.checked_sub(edges.len() as u32) {
            None => (self.edge(edges.start + index).across, 0, from),
            Some(index) => {
                let link = self.link_at(self.links_of(polygon).nth(index.try_into().ok()?)?)?;
                let walk = from.distance(self.vertex(link.from.1));
                (link.to.0, walk.saturating_add(link.length), self.vertex(link.to.1))
            }
        };
        let length = so_far.saturating_add(last.distance(self.centre(to)?));
        self.is_open(to).then_some((to, cost_of(length)))
    }

    fn estimate(&self, from: NodeId, to: NodeId) -> Cost {
        if self.has_shortcuts { Cost(0) } else { Cost(self.distance(from, to).0.saturating_sub(1)) }
    }

    fn distance(&self, from: NodeId, to: NodeId) -> Cost {
        cost_of(self.centre(from).zip(self.centre(to)).map_or(0, |(from, to)| from.distance(to)))
    }

    #[inline]
    fn contains(&self, polygon: NodeId) -> bool {
        polygon.0 < self.polygon_count()
    }

    #[inline]
    fn is_open(&self, polygon: NodeId) -> bool {
        let is_blocked = |bits: &u8| bits >> (polygon.0 % 8) & 1 == 1;
        self.contains(polygon) && !record(self.blocked, polygon.0 / 8).is_some_and(is_blocked)
    }

    fn node_count(&self) -> u32 {
        self.polygon_count()
    }

    fn link_credits(&self) -> u16 {
        1_500
    }

    fn estimate_credits(&self) -> u16 {
        1_300
    }
}
