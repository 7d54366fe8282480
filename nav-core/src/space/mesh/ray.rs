//! Walks a straight line from polygon to polygon, until it arrives or meets a wall.
//!
//! Where the line passes exactly through a vertex, the walk turns round that vertex one way and
//! then, if a wall stops it, the other. So a line that only grazes a corner is clear.

use core::task::Poll;

use budget_core::Budget;

use super::{Located, NavMesh, NodeId, Space};
use crate::geometry::{Point, area, side};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const POLYGON: u32 = 430;
    pub(super) const CORNER: u32 = 170;
    pub(super) const EDGE: u32 = 300;
    pub(super) const WALL: u32 = 900;
}

/// Where a [`Ray`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RayEnd {
    /// The target, or where the wall was met, to the nearest 256th.
    pub point: Point,
    /// The last polygon that it was in.
    pub polygon: NodeId,
    /// The two ends of the edge that stopped it, if one did.
    pub wall: Option<[Point; 2]>,
}

/// A walk round a vertex.
#[derive(Clone, Copy, Debug)]
struct Turn {
    vertex: u32,
    /// Where it began, and whether it has begun again the other way.
    first: NodeId,
    is_back: bool,
}

/// Casts a ray over a mesh, a polygon a piece. A polygon that is switched off stops it, and it
/// follows no link. It takes about 70 bytes.
#[derive(Clone, Debug)]
pub struct Ray {
    from: Point,
    end: RayEnd,
    is_done: bool,
    turn: Option<Turn>,
    /// Ends the walk on a damaged mesh.
    pieces: u32,
}

impl Ray {
    /// A ray from a point that a [`Locator`](super::Locator) found.
    pub const fn new(from: Located, to: Point) -> Self {
        let end = RayEnd { point: to, polygon: from.polygon, wall: None };
        Self { from: from.spot.point, end, is_done: false, turn: None, pieces: 0 }
    }

    /// The answer in one call.
    pub fn cast(mesh: &NavMesh<'_>, from: Located, to: Point) -> RayEnd {
        Self::new(from, to).finish(mesh)
    }

    /// Goes on to the end in one call.
    pub fn finish(&mut self, mesh: &NavMesh<'_>) -> RayEnd {
        budget_core::finish(|budget| self.step(mesh, budget))
    }

    /// Walks while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Poll<RayEnd> {
        while !self.is_done {
            if !budget.spend(credits::POLYGON) {
                return Poll::Pending;
            }
            self.pieces = self.pieces.saturating_add(1);
            if self.pieces / 4 > mesh.edges.len() as u32 || !mesh.contains(self.end.polygon) {
                self.stop_at([self.from; 2], self.from);
            } else if let Some(wall @ [a, b]) = self.end.wall {
                budget.charge(credits::WALL);
                let (before, after) = (area(a, b, self.from), area(a, b, self.end.point));
                self.stop_at(
                    wall,
                    self.from.towards(self.end.point, before, before.wrapping_sub(after)),
                );
            } else if let Some(turn) = self.turn {
                self.go_round(mesh, turn, budget);
            } else {
                self.cross(mesh, budget);
            }
        }
        Poll::Ready(self.end)
    }

    /// A wall is known a piece before the point at which it was met.
    pub(crate) const fn end_so_far(&self) -> RayEnd {
        self.end
    }

    fn stop_at(&mut self, wall: [Point; 2], point: Point) {
        (self.end.wall, self.end.point, self.is_done) = (Some(wall), point, true);
    }

    /// An edge's two ends, if the target lies beyond it.
    fn facing(&self, mesh: &NavMesh<'_>, edge: u32, budget: &mut Budget) -> Option<[Point; 2]> {
        budget.charge(credits::EDGE);
        let ends = [edge, edge + 1].map(|edge| mesh.corner(edge));
        (side(&ends[0], &ends[1], &self.end.point) < 0).then_some(ends)
    }

    fn cross(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) {
        let (from, to) = (self.from, self.end.point);
        let mut edges = mesh.edges_of(self.end.polygon);
        let mut sides = [0, side(&from, &to, &mesh.corner(edges.start))];
        let exit = edges.find_map(|edge| {
            budget.charge(credits::CORNER);
            sides = [sides[1], side(&from, &to, &mesh.corner(edge + 1))];
            // An edge that the line runs along does not face the target.
            (sides[0] <= 0 && sides[1] >= 0 && sides != [0, 0]).then_some(())?;
            Some((edge, self.facing(mesh, edge, budget)?, sides))
        });
        match exit {
            None => self.is_done = true,
            Some((edge, _, sides @ ([0, _] | [_, 0]))) => {
                let vertex = mesh.edge(edge + u32::from(sides[0] != 0)).vertex;
                self.turn = Some(Turn { vertex, first: self.end.polygon, is_back: false });
            }
            Some((edge, ..)) if mesh.is_open(mesh.edge(edge).across) => {
                self.end.polygon = mesh.edge(edge).across;
            }
            Some((_, wall, _)) => self.end.wall = Some(wall),
        }
    }

    fn go_round(&mut self, mesh: &NavMesh<'_>, turn: Turn, budget: &mut Budget) {
        let edges = mesh.edges_of(self.end.polygon);
        let at = |end| edges.clone().find(|&edge| mesh.edge(edge + end).vertex == turn.vertex);
        budget.charge(credits::EDGE);
        let (Some(leaving), Some(entering)) = (at(0), at(1)) else {
            return self.stop_at([self.from; 2], self.from);
        };
        let facing = self.facing(mesh, leaving, budget);
        let Some(wall) = facing.or_else(|| self.facing(mesh, entering, budget)) else {
            return self.turn = None;
        };
        let next = mesh.edge(if turn.is_back { entering } else { leaving }).across;
        if mesh.is_open(next) && next != turn.first {
            self.end.polygon = next;
        } else if turn.is_back {
            self.stop_at(wall, mesh.vertex(turn.vertex));
        } else {
            (self.end.polygon, self.turn) = (turn.first, Some(Turn { is_back: true, ..turn }));
        }
    }
}
