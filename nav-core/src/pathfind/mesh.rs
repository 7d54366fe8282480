//! A mesh search and its funnel, as one pathfinder.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use super::mesh_nearest::Nearest;
use crate::geometry::Point;
use crate::route::{Route, Writing};
use crate::search::{Found, MeshSearch, SearchError, Through};
use crate::smooth::Funnel;
use crate::space::{Move, NavMesh, Spot};

/// A [`Pathfinder`] on a [`NavMesh`], whose routes are pulled tight. It takes a [`MeshSearch`] of those
/// capacities, and about 180 bytes more.
///
/// ```
/// use nav_core::pathfind::MeshFinder;
/// use nav_core::{NavMesh, Pathfinder, Point, Polyline};
///
/// // A room with a wall that hangs from the north.
/// let bytes = thimble_bake::Level::from_fn(9, 6, |cell| cell.x != 4 || cell.y > 3)?.mesh()?.bake()?;
/// let (mesh, mut route) = (NavMesh::open(&bytes)?, Polyline::<8>::new());
///
/// let mut finder = MeshFinder::<32, 16>::new();
/// finder.find_route(&mesh, Point::from_units(1, 1), Point::from_units(8, 1), &mut route)?;
/// assert!(route.map(|step| step.to).eq([(4, 4), (5, 4), (8, 1)].map(|(x, y)| Point::from_units(x, y))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshFinder<const NODES: usize, const OPEN: usize> {
    through: Through,
    ends: [Spot; 2],
    nearest: Nearest,
    writing: Writing<Funnel>,
    search: MeshSearch<NODES, OPEN>,
}

impl<const NODES: usize, const OPEN: usize> MeshFinder<NODES, OPEN> {
    /// An idle pathfinder. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (ends, search) =
            ([Spot { point: Point { x: 0, y: 0 }, floor: 0 }; 2], MeshSearch::new());
        Self {
            through: Through::Nearest,
            ends,
            nearest: Nearest::Idle,
            writing: Writing::Idle,
            search,
        }
    }

    /// Chooses the points through which later searches measure a route.
    pub const fn set_through(&mut self, through: Through) {
        self.through = through;
    }

    /// Begins between any two floors. [`start`](Pathfinder::start) takes both ends to be on floor 0.
    pub fn start_on_floors(&mut self, from: Spot, to: Spot) {
        (self.ends, self.nearest, self.writing) = ([from, to], Nearest::Idle, Writing::Idle);
        self.search.start(from, to, self.through);
    }

    /// The search, to see how much memory the last query took.
    pub const fn search(&self) -> &MeshSearch<NODES, OPEN> {
        &self.search
    }
}

impl<const NODES: usize, const OPEN: usize> Default for MeshFinder<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

#[diagnostic::do_not_recommend]
impl<const NODES: usize, const OPEN: usize> Pathfinder<NavMesh<'_>> for MeshFinder<NODES, OPEN> {
    type Part = Move;

    fn start(&mut self, _: &NavMesh<'_>, from: Point, to: Point) -> Result<(), SearchError> {
        self.start_on_floors(from.into(), to.into());
        Ok(())
    }

    fn step(
        &mut self,
        mesh: &NavMesh<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        self.search.step(mesh, budget)
    }

    fn write(
        &mut self,
        mesh: &NavMesh<'_>,
        route: &mut impl Route<Part = Move>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (from, found) = (self.ends[0].point, ready!(self.search.step(mesh, budget))?);
        let begin = |route: &mut _| {
            Route::restart(route, from);
            Funnel::new(from, found.end)
        };
        let next = |funnel: &mut Funnel, it: &mut _| funnel.step(mesh, &self.search, it).map(Ok);
        self.writing.step(route, budget, begin, next)
    }

    fn closest(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Poll<Option<Point>> {
        let Err(why) = ready!(self.search.step(mesh, budget)) else { return Poll::Ready(None) };
        self.nearest.step(
            mesh,
            (why, self.ends),
            |index| self.search.polygon_met(mesh, index),
            budget,
        )
    }
}
