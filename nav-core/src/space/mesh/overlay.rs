//! Polygons that are switched off, a bit each in RAM.

use super::{NavMesh, NodeId};
use crate::space::OverlayError;

/// Which polygons of a mesh are blocked: shut doors, raised bridges, floors on fire. It takes
/// `BYTES` bytes, and each serves eight polygons.
#[derive(Clone, Debug)]
pub struct MeshOverlay<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> MeshOverlay<BYTES> {
    /// An overlay that changes nothing.
    pub const fn new() -> Self {
        Self([0; BYTES])
    }

    /// Switches a polygon off. The overlay is [full](OverlayError::TooManyEdits) if it has no bit for it.
    pub fn block(&mut self, polygon: NodeId) -> Result<(), OverlayError> {
        *self.byte(polygon).ok_or(OverlayError::TooManyEdits)? |= 1 << (polygon.0 % 8);
        Ok(())
    }

    /// Switches it on again.
    pub fn restore(&mut self, polygon: NodeId) {
        if let Some(byte) = self.byte(polygon) {
            *byte &= !(1 << (polygon.0 % 8));
        }
    }

    /// Restores every polygon.
    pub const fn clear(&mut self) {
        self.0 = [0; BYTES];
    }

    /// The mesh with just these polygons off, for any search, ray or locator to use.
    pub const fn on<'a>(&'a self, mesh: &NavMesh<'a>) -> NavMesh<'a> {
        NavMesh { blocked: &self.0, ..*mesh }
    }

    fn byte(&mut self, polygon: NodeId) -> Option<&mut u8> {
        self.0.get_mut(usize::try_from(polygon.0 / 8).ok()?)
    }
}

impl<const BYTES: usize> Default for MeshOverlay<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}
