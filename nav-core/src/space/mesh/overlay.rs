//! Polygons that are switched off, a bit each in RAM.

use budget_core::Budget;

use super::{NavMesh, NodeId, Space};
use crate::geometry::{Point, side};
use crate::space::OverlayError;
use crate::space::edits::edit_hash;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const LOOK: u32 = 40;
    pub(super) const SQUARE: u32 = 160;
    pub(super) const CANDIDATE: u32 = 70;
    pub(super) const EDGE: u32 = 280;
}

/// Which polygons of a mesh are blocked: shut doors, raised bridges, floors on fire. It takes
/// `BYTES` bytes and 8 more, and each serves eight polygons.
#[derive(Clone, Debug)]
pub struct MeshOverlay<const BYTES: usize> {
    count: u32,
    hash: u16,
    bits: [u8; BYTES],
}

impl<const BYTES: usize> MeshOverlay<BYTES> {
    /// An overlay that changes nothing.
    pub const fn new() -> Self {
        Self { count: 0, hash: 0, bits: [0; BYTES] }
    }

    /// Switches a polygon off. The overlay is [full](OverlayError::TooManyEdits) if it has no bit for it.
    pub fn block(&mut self, polygon: NodeId) -> Result<(), OverlayError> {
        self.set(polygon, true).ok_or(OverlayError::TooManyEdits)
    }

    /// Switches it on again.
    pub fn restore(&mut self, polygon: NodeId) {
        self.set(polygon, false);
    }

    /// Restores every polygon.
    pub const fn clear(&mut self) {
        *self = Self::new();
    }

    /// The mesh with just these polygons off, for any search, ray or locator to use.
    pub const fn on<'a>(&'a self, mesh: &NavMesh<'a>) -> NavMesh<'a> {
        let revision = if self.hash == 0 && self.count > 0 { 1 } else { self.hash };
        NavMesh { blocked: &self.bits, revision, ..*mesh }
    }

    fn set(&mut self, polygon: NodeId, is_blocked: bool) -> Option<()> {
        let (byte, bit) =
            (self.bits.get_mut(usize::try_from(polygon.0 / 8).ok()?)?, 1 << (polygon.0 % 8));
        if (*byte & bit != 0) != is_blocked {
            *byte ^= bit;
            self.count = self.count.wrapping_add_signed(if is_blocked { 1 } else { -1 });
            self.hash ^= edit_hash(polygon.0);
        }
        Some(())
    }
}

impl<const BYTES: usize> Default for MeshOverlay<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

impl NavMesh<'_> {
    pub(crate) const fn with_all_on(&self) -> Self {
        Self { blocked: &[], revision: 0, ..*self }
    }

    /// Whether a point is in a polygon of floor 0 that is switched off.
    pub(crate) fn is_shut_at(&self, point: Point, budget: &mut Budget) -> bool {
        budget.charge(credits::LOOK);
        if self.revision == 0 {
            return false;
        }
        budget.charge(credits::SQUARE);
        let mut left = self.candidates(point);
        core::iter::from_fn(|| self.next_candidate(&mut left)).any(|polygon| {
            budget.charge(credits::CANDIDATE);
            !self.is_open(polygon)
                && self.floor(polygon) == Some(0)
                && self.shuts_in(polygon, point, budget)
        })
    }

    /// Routes run along borders and through corners, and rounding moves their points a little. So a point counts as
    /// outside a shut polygon near its corners and its open neighbours, and as inside near its walls.
    fn shuts_in(&self, polygon: NodeId, point: Point, budget: &mut Budget) -> bool {
        let mut edges = self.edges_of(polygon);
        let mut from = self.corner(edges.start);
        edges.all(|edge| {
            budget.charge(credits::EDGE);
            let to = self.corner(edge + 1);
            let start = core::mem::replace(&mut from, to);
            // The point is tried as if it were a little to one side, at right angles to the edge or nearly.
            let by = if self.is_open(self.edge(edge).across) { 2 } else { -1 };
            let aside = Point { x: (to - start).y.signum() * by, y: (start - to).x.signum() * by };
            to.x.abs_diff(point.x).max(to.y.abs_diff(point.y)) > 2
                && side(&start, &to, &(point + aside)) >= 0
        })
    }
}
