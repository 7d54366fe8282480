//! The sections that tables share: which cell each node is, and where each way out of it leads.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::reader::{Reader, at, number};
use super::{NextMove, TableError};
use crate::geometry::Cell;
use crate::space::{Moves, NodeId};

/// How every table begins. For a grid it turns cells into nodes and back, in constant time.
#[derive(Clone, Copy, Debug)]
pub struct Nodes<'a> {
    pub(super) count: u32,
    /// Each node's `x` and `y`; none for a graph.
    cells: &'a [[u8; 4]],
    /// For each eight cells of a row: how many open cells come before, and a bit for each that is
    /// open.
    blocks: &'a [[u8; 3]],
    blocks_across: u32,
    pub(super) moves: Moves,
    pub(super) fingerprint: u32,
}

impl<'a> Nodes<'a> {
    /// The bytes before the blocks: the node count, width, height and moves.
    pub(super) const HEAD_BYTES: usize = 7;

    /// Opens a table of that layout, whose other sections `read` takes.
    #[inline]
    pub(super) fn open<T>(
        bytes: &'a [u8],
        layout: Layout,
        read: impl FnOnce(Self, Reader<'a>) -> Option<T>,
    ) -> Result<T, BakedError> {
        let envelope = Envelope::open(bytes, layout)?;
        let mut reader = Reader(envelope.body());
        let nodes = Self::read(&mut reader, envelope.fingerprint());
        nodes.and_then(|nodes| read(nodes, reader)).ok_or(BakedError::Corrupt)
    }

    pub(super) fn read(reader: &mut Reader<'a>, fingerprint: u32) -> Option<Self> {
        let &[n0, n1, w0, w1, h0, h1, moves] = reader.records(1)?.first()?;
        let (count, blocks_across) = (number([n0, n1]), number([w0, w1]).div_ceil(8));
        let blocks = reader.records(blocks_across * number([h0, h1]))?;
        let cells = reader.records(if blocks_across == 0 { 0 } else { count })?;
        let moves = *Moves::ALL.get(usize::from(moves))?;
        Some(Self { count, cells, blocks, blocks_across, moves, fingerprint })
    }

    #[inline(always)]
    pub(super) const fn is_grid(&self) -> bool {
        self.blocks_across != 0
    }

    #[inline(always)]
    pub(super) fn position(&self, node: NodeId) -> Option<(u32, u32)> {
        let &[x0, x1, y0, y1] = at(self.cells, node.0)?;
        Some((number([x0, x1]), number([y0, y1])))
    }

    #[inline]
    pub(super) fn cell_of(&self, node: NodeId) -> Option<Cell> {
        self.position(node).map(|(x, y)| Cell::new(x as u16, y as u16))
    }

    #[inline]
    pub(super) fn node_at(&self, cell: Cell) -> Option<NodeId> {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        let (node, is_open) = self.rank(x, y)?;
        (is_open && x / 8 < self.blocks_across).then_some(node)
    }

    /// How many open cells come before one that is on the map, and whether it is open itself.
    #[inline(always)]
    pub(super) fn rank(&self, x: u32, y: u32) -> Option<(NodeId, bool)> {
        let block = y.wrapping_mul(self.blocks_across).wrapping_add(x / 8);
        let &[n0, n1, open] = at(self.blocks, block)?;
        // The cell's own bit lands on bit 7, with those before it below.
        let open = u32::from(open) << (7 - x % 8);
        // Counts seven bits: copies spread them a nibble apart, and a product adds the nibbles.
        let spread = (open & 0x7F).wrapping_mul(0x0804_0201) >> 3 & 0x1111_1111;
        let before = spread.wrapping_mul(0x1111_1111) >> 28;
        Some((NodeId(number([n0, n1]) + before), open & 0x80 != 0))
    }

    /// The node that a step leads to. Its low two bits are one more than what it adds to `x`, and
    /// the next two the same for `y`.
    #[inline(always)]
    pub(super) fn step(&self, from: NodeId, way: u32) -> Option<NodeId> {
        let (x, y) = self.position(from)?;
        Some(self.rank((x + way % 4).wrapping_sub(1), (y + way / 4).wrapping_sub(1))?.0)
    }

    #[inline]
    pub(super) fn next_cell(
        &self,
        table: &impl NextMove<NodeId>,
        from: Cell,
        to: Cell,
    ) -> Result<Cell, TableError> {
        let (from, to) = self.node_at(from).zip(self.node_at(to)).ok_or(TableError::UnknownNode)?;
        self.cell_of(table.next(from, to)?).ok_or(TableError::Corrupt)
    }
}

/// Where each link of a graph leads. A grid has no need of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Links<'a> {
    /// Where each node's links begin, and where the last one's end.
    starts: &'a [[u8; 4]],
    targets: &'a [[u8; 2]],
}

impl<'a> Links<'a> {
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
