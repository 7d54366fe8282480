//! The links of a graph, as an area table keeps them.

use super::nodes::Nodes;
use super::reader::{Reader, at, number};
use crate::space::NodeId;

/// Where each link of a graph leads. A grid has no need of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Links<'a> {
    /// Where each node's links begin, and where the last one's end.
    starts: &'a [[u8; 4]],
    targets: &'a [[u8; 2]],
}

impl<'a> Links<'a> {
    #[inline(always)]
    pub(super) fn read(reader: &mut Reader<'a>, nodes: &Nodes<'_>) -> Option<Self> {
        let starts = reader.records(if nodes.is_grid() { 0 } else { nodes.count + 1 })?;
        Some(Self { starts, targets: reader.records(starts.last().map_or(0, |&end| number(end)))? })
    }

    pub(super) const fn len(&self) -> u32 {
        self.targets.len() as u32
    }

    /// The index of a node's first link, which is where the links of the node before it end.
    #[inline(always)]
    pub(super) fn start(&self, node: u32) -> Option<u32> {
        Some(number(*at(self.starts, node)?))
    }

    #[inline(always)]
    pub(super) fn target(&self, link: u32) -> Option<NodeId> {
        Some(NodeId(number(*at(self.targets, link)?)))
    }

    /// The node that a node's link with that place in its list leads to.
    #[inline(always)]
    pub(super) fn follow(&self, from: NodeId, way: u32) -> Option<NodeId> {
        self.target(self.start(from.0)?.wrapping_add(way))
    }
}
