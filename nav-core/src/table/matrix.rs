//! The plain matrix: for each pair of nodes, the next node. It needs `2 n²` bytes of ROM.

use budget_core::baked::{BakedError, Layout};

use super::interface::sealed::HasNodes;
use super::nodes::Nodes;
use super::reader::{at, number};
use super::{BakedTable, NextMove, TableError};
use crate::space::NodeId;

/// Shortest routes between all nodes, with no limit on a node's links. It is the fastest table by a
/// little, and the largest by far. The view takes 40 bytes.
#[derive(Clone, Copy, Debug)]
pub struct MatrixTable<'a> {
    nodes: Nodes<'a>,
    next: &'a [[u8; 2]],
}

impl<'a> MatrixTable<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"TM", version: 2 };

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Nodes::open(bytes, Self::LAYOUT, |nodes, reader| {
            let next = reader.rest()?;
            (usize::try_from(nodes.count * nodes.count) == Ok(next.len()))
                .then_some(Self { nodes, next })
        })
    }
}

impl NextMove for MatrixTable<'_> {
    #[inline]
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        let count = self.nodes.count;
        if from.0 >= count || to.0 >= count {
            return Err(TableError::UnknownNode);
        }
        let next = at(self.next, from.0.wrapping_mul(count).wrapping_add(to.0));
        next.map(|&next| NodeId(number(next))).filter(|it| it.0 < count).ok_or(TableError::NoPath)
    }
}

impl HasNodes for MatrixTable<'_> {
    fn nodes(&self) -> &Nodes<'_> {
        &self.nodes
    }
}

impl BakedTable for MatrixTable<'_> {
    const NEXT_CREDITS: u32 = 75;
}
