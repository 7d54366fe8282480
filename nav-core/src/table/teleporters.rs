//! The teleporters of a grid, for the tables that name a move by its direction.

use super::reader::{field, number};
use crate::space::NodeId;

/// Each teleporter's two nodes, in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Teleporters<'a>(pub(super) &'a [[u8; 4]]);

impl Teleporters<'_> {
    /// The way, or the symbol, for the first that leaves a cell. Those below it are steps.
    pub(super) const FIRST_WAY: u32 = 16;

    #[cold]
    #[inline(never)]
    pub(super) fn follow(self, from: NodeId, way: u32) -> Option<NodeId> {
        let first = self.0.partition_point(|pair| field::<0, 2>(pair) < from.0);
        let &[_, _, to @ ..] =
            self.0.get(first..)?.get(way.wrapping_sub(Self::FIRST_WAY) as usize)?;
        Some(NodeId(number(to)))
    }
}
