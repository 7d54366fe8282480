//! Finds the polygon under a point, or else the nearest point of the mesh.

use core::task::Poll;

use budget_core::Budget;

use super::{Candidates, NavMesh, NodeId, Space, Spot};
use crate::geometry::{Point, side};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 260;
    pub(super) const EDGE: u32 = 250;
    pub(super) const PROJECTION: u32 = 1_350;
}

/// A point of a mesh, and a polygon that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Located {
    /// The polygon.
    pub polygon: NodeId,
    /// The point, on that polygon's floor.
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    New,
    Under,
    Around,
    Choosing,
    /// Rounding may have left the nearest point just outside. So many neighbours have been tried.
    Nudging(u8),
    Done,
}

/// Finds where a spot is on a mesh, a polygon or an edge a piece. It takes about 80 bytes.
///
/// It sees only polygons that are on the spot's floor and switched on. Of equals it takes the first
/// that it meets.
#[derive(Clone, Debug, Default)]
pub struct Locator {
    phase: Phase,
    spot: Spot,
    /// Only what is nearer than this is still of use.
    reach: u32,
    best: Option<Located>,
    /// The nearer end of the edge that `best` is on.
    corner: Point,
    square: (u32, u32),
    left: Candidates,
    polygon: NodeId,
    edges: (u32, u32),
}

impl Locator {
    /// Looks for the polygon under a spot or, failing that, the nearest point within `reach`, in
    /// 256ths of a unit. The work grows with the area in reach.
    pub fn new(spot: impl Into<Spot>, reach: u32) -> Self {
        let reach = if reach == 0 { 0 } else { reach.min(4 * Point::MAX as u32) + 1 };
        Self { spot: spot.into(), reach, ..Self::default() }
    }

    /// Looks for the nearest point of some polygons that do not hold the spot.
    pub(crate) fn among(spot: Spot) -> Self {
        Self { phase: Phase::Choosing, ..Self::new(spot, u32::MAX) }
    }

    /// For one that was made by `among`: tries each polygon that `next` gives, and no other.
    pub(crate) fn step_among(
        &mut self,
        mesh: &NavMesh<'_>,
        mut next: impl FnMut() -> Option<NodeId>,
        budget: &mut Budget,
    ) -> Poll<Option<Located>> {
        while self.phase == Phase::Choosing && budget.spend(credits::PIECE) {
            if self.edges.0 < self.edges.1 {
                self.try_edge(mesh, budget);
            } else if let Some(polygon) = next() {
                self.take(mesh, polygon);
            } else {
                self.phase = Phase::Nudging(0);
            }
        }
        self.step(mesh, budget)
    }

    /// The answer in one call.
    pub fn find(mesh: &NavMesh<'_>, spot: impl Into<Spot>, reach: u32) -> Option<Located> {
        Self::new(spot, reach).finish(mesh)
    }

    /// Goes on to the end in one call.
    pub fn finish(&mut self, mesh: &NavMesh<'_>) -> Option<Located> {
        budget_core::finish(|budget| self.step(mesh, budget))
    }

    /// Looks while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Poll<Option<Located>> {
        while self.phase != Phase::Done {
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            self.phase = match self.phase {
                Phase::New => {
                    self.left = mesh.candidates(self.spot.point);
                    Phase::Under
                }
                Phase::Under => self.look_under(mesh, budget),
                Phase::Around => self.look_around(mesh, budget),
                Phase::Nudging(tries) => self.nudge(mesh, tries, budget),
                Phase::Choosing | Phase::Done => Phase::Done,
            };
        }
        Poll::Ready(self.best)
    }

    fn look_under(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Phase {
        match mesh.next_candidate(&mut self.left) {
            Some(polygon)
                if mesh.is_open(polygon) && mesh.hold(polygon, &self.spot, budget).is_some() =>
            {
                self.best = Some(Located { polygon, spot: self.spot });
                Phase::Done
            }
            Some(_) => Phase::Under,
            None if self.reach == 0 => Phase::Done,
            None => {
                self.square = mesh.index.square(self.spot.point, -(self.reach as i32));
                self.left = mesh.index.candidates(self.square);
                Phase::Around
            }
        }
    }

    /// Goes through the squares in reach row by row, and the reach shrinks as it goes.
    fn look_around(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Phase {
        if self.edges.0 < self.edges.1 {
            self.try_edge(mesh, budget);
        } else if let Some(polygon) = mesh.next_candidate(&mut self.left) {
            self.take(mesh, polygon);
        } else {
            let first = mesh.index.square(self.spot.point, -(self.reach as i32));
            let last = mesh.index.square(self.spot.point, self.reach as i32);
            self.square = match self.square {
                (column, row) if column < last.0 && row >= first.1 => (column + 1, row),
                (_, row) if row < last.1 => (first.0, first.1.max(row + 1)),
                _ => return Phase::Nudging(0),
            };
            self.left = mesh.index.candidates(self.square);
        }
        Phase::Around
    }

    fn take(&mut self, mesh: &NavMesh<'_>, polygon: NodeId) {
        if mesh.is_open(polygon) && mesh.floor(polygon) == Some(self.spot.floor) {
            let edges = mesh.edges_of(polygon);
            (self.polygon, self.edges) = (polygon, (edges.start, edges.end));
        }
    }

    fn try_edge(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) {
        budget.charge(credits::EDGE);
        let [from, to] = [0, 1].map(|end| mesh.corner(self.edges.0 + end));
        let Spot { point, floor } = self.spot;
        self.edges.0 += 1;
        let gap = |at: i32, a: i32, b: i32| at.abs_diff(at.max(a.min(b)).min(a.max(b)));
        let least = gap(point.x, from.x, to.x).max(gap(point.y, from.y, to.y));
        if least >= self.reach || side(&from, &to, &point) > 0 {
            return;
        }
        budget.charge(credits::PROJECTION);
        let nearest = point.nearest_on(from, to);
        let distance = point.distance(nearest);
        if distance < self.reach {
            let spot = Spot { point: nearest, floor };
            (self.reach, self.best) = (distance, Some(Located { polygon: self.polygon, spot }));
            let gap = |end: Point| end.x.abs_diff(nearest.x).max(end.y.abs_diff(nearest.y));
            self.corner = if gap(from) <= gap(to) { from } else { to };
        }
    }

    fn nudge(&mut self, mesh: &NavMesh<'_>, tries: u8, budget: &mut Budget) -> Phase {
        const OFFSETS: [(i8, i8); 9] =
            [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let Some(best) = &mut self.best else { return Phase::Done };
        let Some(&(x, y)) = OFFSETS.get(usize::from(tries)) else {
            best.spot.point = self.corner;
            return Phase::Done;
        };
        let point = best.spot.point - Point { x: x.into(), y: y.into() };
        if mesh.hold(best.polygon, &Spot { point, ..best.spot }, budget).is_none() {
            return Phase::Nudging(tries + 1);
        }
        best.spot.point = point;
        Phase::Done
    }
}
