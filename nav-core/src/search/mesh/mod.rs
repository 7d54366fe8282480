//! The way between two points of a navigation mesh.

mod engine;
mod portal;
mod trail;

use core::task::Poll;

use budget_core::Budget;

use self::engine::{Engine, Memory};
pub use self::portal::Corridor;
use self::portal::{Broken, Portal, sealed::Portals};
use self::trail::Visit;
use super::heap::Entry;
use super::table::sealed::{Owned, Storage};
use super::{Found, Hashed, SearchError};
use crate::geometry::{Point, Post};
use crate::space::{NavMesh, NodeId, Spot};

/// The points through which a [`MeshSearch`] measures a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Through {
    /// Each edge's nearest point: where a taut string to the goal would cross it. The sizes and
    /// shapes of the polygons then make next to no difference.
    #[default]
    Nearest,
    /// The middle of each edge.
    Midpoints,
    /// The centre of each polygon.
    Centres,
}

impl Through {
    /// Where a route that passes an edge is pinned, if anywhere.
    #[inline(never)]
    fn point(self, mesh: &NavMesh<'_>, portal: Portal, [right, left]: &[Post; 2]) -> Option<Point> {
        match self {
            Self::Nearest => None,
            Self::Midpoints => Some(right.at.midpoint(left.at)),
            Self::Centres => mesh.centre(portal.polygon(mesh)),
        }
    }

    const fn credits(self) -> u32 {
        if matches!(self, Self::Centres) { trail::credits::CENTRE } else { 0 }
    }
}

/// A* on a [`NavMesh`], a little each frame. A [`Funnel`](crate::smooth::Funnel) then gives the
/// corners of the path.
///
/// `NODES`, up to 65,535, bounds the edges that it meets, at 26 bytes each. `OPEN` bounds the open
/// list, at 8. The rest takes about 250 bytes.
///
/// If polygons are switched in mid-search it still ends, but each one on the route is only known to
/// have been on when it was looked at.
///
/// ```
/// use nav_core::search::{MeshSearch, Through};
/// use nav_core::smooth::Funnel;
/// use nav_core::{NavMesh, Point};
///
/// // A room with a wall that hangs from the north.
/// let level = thimble_bake::Level::from_fn(9, 6, |cell| cell.x != 4 || cell.y > 3)?;
/// let bytes = level.mesh()?.bake()?;
/// let (mesh, start) = (NavMesh::open(&bytes)?, Point::from_units(1, 1));
///
/// let mut search = MeshSearch::<32, 16>::new();
/// let found = search.find(&mesh, start, Point::from_units(8, 1), Through::Nearest)?;
/// let mut funnel = Funnel::new(start, found.end);
/// let corners = std::iter::from_fn(|| funnel.next_move(&mesh, &search)).map(|step| step.to);
/// assert!(corners.eq([(4, 4), (5, 4), (8, 1)].map(|(x, y)| Point::from_units(x, y))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshSearch<const NODES: usize, const OPEN: usize> {
    engine: Engine,
    open: [Entry<u16>; OPEN],
    table: Hashed<Visit, NODES>,
}

impl<const NODES: usize, const OPEN: usize> MeshSearch<NODES, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let open = [Entry { key: 0, item: 0 }; OPEN];
        Self { engine: Engine::IDLE, open, table: Hashed::EMPTY }
    }

    /// Begins a search in constant time, dropping any other. The steps find the two ends: one that
    /// is in no polygon is *off the map*, and one that is only in polygons that are switched off is
    /// *in a wall*. A [`Locator`](crate::space::Locator) finds the nearest point that will do.
    pub fn start(&mut self, start: impl Into<Spot>, goal: impl Into<Spot>, through: Through) {
        self.engine.start(start.into(), goal.into(), through);
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it. Its
    /// cost is the route's length as it was measured.
    pub fn step(
        &mut self,
        mesh: &NavMesh<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        let mut memory = Memory { records: self.table.view(), open: &mut self.open };
        self.engine.step(mesh, &mut memory, budget)
    }

    /// Searches to the end in one call: after `start`, or after `stop`.
    pub fn finish(&mut self, mesh: &NavMesh<'_>) -> Result<Found<Point>, SearchError> {
        budget_core::finish(|budget| self.step(mesh, budget))
    }

    /// Starts and finishes a search.
    pub fn find(
        &mut self,
        mesh: &NavMesh<'_>,
        start: impl Into<Spot>,
        goal: impl Into<Spot>,
        through: Through,
    ) -> Result<Found<Point>, SearchError> {
        self.start(start, goal, through);
        self.finish(mesh)
    }

    /// Settles for the explored edge whose middle is closest to the goal: further steps deliver the
    /// route there, marked [partial](Found::is_partial). It also works after a search has found no
    /// path or run out of memory.
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// Every polygon of the route found: none if there is no route yet.
    pub fn route(&self, mesh: &NavMesh<'_>) -> impl Iterator<Item = NodeId> + Clone {
        let handles = core::iter::successors(self.engine.first(), |&handle| self.after(handle));
        handles.filter_map(|handle| Some(self.portal_of(handle)?.polygon(mesh)))
    }

    /// The polygons that the search has expanded, some more than once, for drawing what it did.
    pub fn explored(&self, mesh: &NavMesh<'_>) -> impl Iterator<Item = NodeId> {
        let records = self.table.records.iter().take(self.peak_nodes());
        records.filter(|it| it.mark.is_closed()).map(|it| it.node.portal().polygon(mesh))
    }

    /// The polygon of each node that it has met, by an index from 0.
    pub(crate) fn polygon_met(&self, mesh: &NavMesh<'_>, index: u16) -> Option<NodeId> {
        let portal = self.portal_of(index).filter(|_| usize::from(index) < self.peak_nodes());
        Some(portal?.polygon(mesh))
    }

    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        if self.engine.is_cleared() { self.table.len as usize } else { 0 }
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.peak_open
    }

    /// Once the route has been turned round, its last node is its own parent.
    fn after(&self, handle: u16) -> Option<u16> {
        Some(self.table.records.get(usize::from(handle))?.parent).filter(|&next| next != handle)
    }

    fn portal_of(&self, handle: u16) -> Option<Portal> {
        Some(self.table.records.get(usize::from(handle))?.node.portal())
    }
}

impl<const NODES: usize, const OPEN: usize> Portals for MeshSearch<NODES, OPEN> {
    /// A cursor is one more than the handle before the portal.
    fn portal(&self, _: &NavMesh<'_>, cursor: u32) -> Option<Result<(Portal, u32), Broken>> {
        let Some(first) = self.engine.first() else { return Some(Err(Broken)) };
        let next = self.after(cursor.checked_sub(1).map_or(first, |handle| handle as u16))?;
        Some(self.portal_of(next).map(|portal| (portal, u32::from(next) + 1)).ok_or(Broken))
    }
}

impl<const NODES: usize, const OPEN: usize> Default for MeshSearch<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
