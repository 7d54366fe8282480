//! The ways into a polygon, and the corridors that they make.

use crate::geometry::Post;
use crate::space::{MeshLink, NavMesh, NodeId};

/// An edge by its number, a link by its number, or the start of a route by its polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Portal(pub(super) u32);

impl Portal {
    const LINK: u32 = 1 << 30;
    const START: u32 = 1 << 31;

    /// In the search's own records, these bits count the times that it has been passed before.
    const AGAIN: u32 = 1 << 28;
    const TIMES: u32 = 3 << 28;

    pub(super) const fn of_link(link: u32) -> Self {
        Self(Self::LINK | link)
    }

    pub(super) const fn of_start(polygon: NodeId) -> Self {
        Self(Self::START | polygon.0)
    }

    /// What tells the next pass through it from this one, if there may be another.
    pub(super) const fn again(self) -> Option<Self> {
        if self.0 & Self::TIMES == Self::TIMES {
            None
        } else {
            Some(Self(self.0.wrapping_add(Self::AGAIN)))
        }
    }

    /// Without the count of passes.
    pub(super) const fn plain(self) -> Self {
        Self(self.0 & !Self::TIMES)
    }

    pub(super) const fn is_edge(self) -> bool {
        self.0 < Self::LINK
    }

    #[inline]
    pub(crate) fn link(self, mesh: &NavMesh<'_>) -> Option<MeshLink> {
        if self.is_edge() { None } else { mesh.link_at(self.0 ^ Self::LINK) }
    }

    /// The polygon that it leads into.
    #[inline(never)]
    pub(super) fn polygon(self, mesh: &NavMesh<'_>) -> NodeId {
        if self.is_edge() {
            return mesh.edge(self.0).across;
        }
        self.link(mesh).map_or(NodeId(self.0 ^ Self::START), |link| link.to.0)
    }

    /// An edge's right and left ends, tagged with their vertices.
    #[inline(never)]
    pub(crate) fn posts(self, mesh: &NavMesh<'_>) -> [Post; 2] {
        let post = |edge| {
            let tag = mesh.edge(edge).vertex;
            Post { at: mesh.vertex(tag), tag }
        };
        [post(self.0), post(self.0.wrapping_add(1))]
    }
}

pub(crate) mod sealed {
    pub trait Portals {
        /// The portal at a cursor, and the next cursor. The first is 0. `Err` if the polygons there
        /// do not meet.
        fn portal(
            &self,
            mesh: &super::NavMesh<'_>,
            cursor: u32,
        ) -> Option<Result<(super::Portal, u32), super::Broken>>;
    }
}

/// Two polygons of a corridor have no edge or link between them.
#[derive(Clone, Copy, Debug)]
pub struct Broken;

/// A row of polygons for a [`Funnel`](crate::smooth::Funnel): a finished
/// [`MeshSearch`](super::MeshSearch), or a `[NodeId]` from any other search or table.
pub trait Corridor: sealed::Portals {}
impl<T: sealed::Portals + ?Sized> Corridor for T {}

/// No more of a polygon's links are tried, so that a piece stays short.
const MAX_LINKS: usize = 16;

impl sealed::Portals for [NodeId] {
    fn portal(&self, mesh: &NavMesh<'_>, cursor: u32) -> Option<Result<(Portal, u32), Broken>> {
        let &[from, to] = self.get(usize::try_from(cursor).ok()?..)?.first_chunk()?;
        let links = mesh.links_of(from).take(MAX_LINKS).map(Portal::of_link);
        let portal = mesh.edges_of(from).map(Portal).chain(links).find(|it| it.polygon(mesh) == to);
        Some(portal.map(|portal| (portal, cursor.wrapping_add(1))).ok_or(Broken))
    }
}
