//! The section with which every table begins: its nodes and, on a grid, which cell each is.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::reader::{Reader, at, number};
use crate::geometry::Cell;
use crate::space::{Moves, NodeId};

/// Beside the moves, says that a section of costs follows the cells.
const HAS_COSTS: u8 = 0x80;

/// How many bits are set in each number. A small core has no instruction for that.
static ONES: [u8; 128] = {
    let mut table = [0; 128];
    let mut rest = table.as_mut_slice();
    while let [earlier @ .., ones] = rest {
        *ones = earlier.len().count_ones() as u8;
        rest = earlier;
    }
    table
};

/// How every table begins. For a grid it turns cells into nodes and back, in constant time.
#[derive(Clone, Copy, Debug)]
pub struct Nodes<'a> {
    pub(super) count: u32,
    /// Each node's `x` and `y`; none for a graph. Any costs follow, in the same slice so that the view stays small.
    cells: &'a [[u8; 4]],
    /// For each eight cells of a row: how many open cells come before, and a bit for each that is
    /// open.
    blocks: &'a [[u8; 3]],
    blocks_across: u32,
    /// How many of `cells` are cells.
    listed: u16,
    /// `None` on hexagons.
    pub(super) moves: Option<Moves>,
    /// Of the table's layout.
    pub(super) version: u8,
    pub(super) fingerprint: u32,
}

impl<'a> Nodes<'a> {
    /// The bytes before the blocks: the node count, width, height and moves.
    pub(super) const HEAD_BYTES: usize = 7;

    /// Opens a table of that layout, whose other sections `read` takes.
    #[inline(always)]
    pub(super) fn open<T>(
        bytes: &'a [u8],
        layout: Layout,
        read: impl FnOnce(Self, Reader<'a>) -> Option<T>,
    ) -> Result<T, BakedError> {
        Self::open_listing(bytes, (layout, true), read)
    }

    /// The same, and whether it lists each node's cell here, and not in a section of its own.
    #[inline(always)]
    pub(super) fn open_listing<T>(
        bytes: &'a [u8],
        (layout, lists_cells): (Layout, bool),
        read: impl FnOnce(Self, Reader<'a>) -> Option<T>,
    ) -> Result<T, BakedError> {
        let envelope = Envelope::open(bytes, layout)?;
        let mut reader = Reader(envelope.body());
        let (version, fingerprint) = (envelope.version() as u8, envelope.fingerprint());
        let nodes = Self::read_listing(&mut reader, lists_cells).map(|nodes| Self {
            version,
            fingerprint,
            ..nodes
        });
        nodes.and_then(|nodes| read(nodes, reader)).ok_or(BakedError::Corrupt)
    }

    /// The section of a table that has no header yet.
    pub(super) fn read(reader: &mut Reader<'a>) -> Option<Self> {
        Self::read_listing(reader, true)
    }

    #[inline(always)]
    fn read_listing(reader: &mut Reader<'a>, lists_cells: bool) -> Option<Self> {
        let &[n0, n1, w0, w1, h0, h1, moves] = reader.records(1)?.first()?;
        let (count, blocks_across) = (number([n0, n1]), number([w0, w1]).div_ceil(8));
        let costs =
            if moves & HAS_COSTS == 0 { 0 } else { number(*reader.records::<3>(1)?.first()?) };
        let blocks = reader.records(blocks_across * number([h0, h1]))?;
        let listed = if lists_cells && blocks_across != 0 { count } else { 0 };
        // The rule is a place in `Moves::ALL`, or four more than one in `Stagger::ALL`.
        let (cells, rule) =
            (reader.records(listed + costs)?, Some(moves & !HAS_COSTS).filter(|&it| it < 8)?);
        Some(Self {
            count,
            cells,
            blocks,
            blocks_across,
            listed: listed as u16,
            moves: Moves::ALL.get(usize::from(rule)).copied(),
            version: 1,
            fingerprint: 0,
        })
    }

    #[inline(always)]
    pub(super) const fn is_grid(&self) -> bool {
        self.blocks_across != 0
    }

    /// Empty unless the grid has weights or teleporters.
    #[inline]
    pub(super) fn costs(&self) -> &'a [u8] {
        self.cells.get(self.listed.into()..).unwrap_or_default().as_flattened()
    }

    #[inline(always)]
    fn position(&self, node: NodeId) -> Option<(u32, u32)> {
        let &[x0, x1, y0, y1] = at(self.cells, node.0)?;
        Some((number([x0, x1]), number([y0, y1])))
    }

    #[inline]
    pub(super) fn cell_of(&self, node: NodeId) -> Option<Cell> {
        self.position(node)
            .filter(|_| node.0 < self.listed.into())
            .map(|(x, y)| Cell::new(x as u16, y as u16))
    }

    #[inline]
    pub(super) fn node_at(&self, cell: Cell) -> Option<NodeId> {
        let (x, y) = (u32::from(cell.x), u32::from(cell.y));
        let (node, is_open) = self.rank(x, y)?;
        (is_open && x / 8 < self.blocks_across).then_some(node)
    }

    /// How many open cells come before one that is on the map, and whether it is open itself.
    #[inline(always)]
    fn rank(&self, x: u32, y: u32) -> Option<(NodeId, bool)> {
        let block = y.wrapping_mul(self.blocks_across).wrapping_add(x / 8);
        let &[n0, n1, open] = at(self.blocks, block)?;
        // The cell's own bit lands on bit 7, with those before it below.
        let open = u32::from(open) << (7 - x % 8);
        let before = u32::from(*at(&ONES, open & 0x7F)?);
        Some((NodeId(number([n0, n1]) + before), open & 0x80 != 0))
    }

    /// The node that a step leads to. Its low two bits are one more than what it adds to `x`, and
    /// the next two the same for `y`.
    #[inline(always)]
    pub(super) fn step(&self, from: NodeId, way: u32) -> Option<NodeId> {
        let (x, y) = self.position(from)?;
        Some(self.rank((x + way % 4).wrapping_sub(1), (y + way / 4).wrapping_sub(1))?.0)
    }
}
