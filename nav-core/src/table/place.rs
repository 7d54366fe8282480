//! The two kinds of node that a table filled on the device can have.

use super::nodes::Nodes;
use crate::geometry::Cell;
use crate::space::{Node, NodeId};

/// [`Cell`] or [`NodeId`].
#[doc(hidden)]
pub trait TableNode: Node + sealed::Packed {}
impl TableNode for Cell {}
impl TableNode for NodeId {}

pub(super) mod sealed {
    use super::{NodeId, Nodes};

    pub trait Packed: Sized {
        /// The node in 24 bits, if it fits.
        fn pack(self) -> Option<u32>;
        fn unpack(packed: u32) -> Self;
        /// Its number in a table.
        fn id(self, nodes: &Nodes<'_>) -> Option<NodeId>;
        fn from_id(id: NodeId, nodes: &Nodes<'_>) -> Option<Self>;
    }
}

impl sealed::Packed for Cell {
    #[inline(always)]
    fn pack(self) -> Option<u32> {
        ((self.x | self.y) >> 12 == 0).then(|| u32::from(self.y) << 12 | u32::from(self.x))
    }

    #[inline(always)]
    fn unpack(packed: u32) -> Self {
        Self::new(packed as u16 & 0xFFF, (packed >> 12) as u16)
    }

    #[inline]
    fn id(self, nodes: &Nodes<'_>) -> Option<NodeId> {
        nodes.node_at(self)
    }

    #[inline]
    fn from_id(id: NodeId, nodes: &Nodes<'_>) -> Option<Self> {
        nodes.cell_of(id)
    }
}

impl sealed::Packed for NodeId {
    #[inline(always)]
    fn pack(self) -> Option<u32> {
        (self.0 >> 24 == 0).then_some(self.0)
    }

    #[inline(always)]
    fn unpack(packed: u32) -> Self {
        Self(packed)
    }

    #[inline]
    fn id(self, nodes: &Nodes<'_>) -> Option<NodeId> {
        (self.0 < nodes.count).then_some(self)
    }

    #[inline]
    fn from_id(id: NodeId, _: &Nodes<'_>) -> Option<Self> {
        Some(id)
    }
}
