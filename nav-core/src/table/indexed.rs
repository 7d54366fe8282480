//! The 4-bit table: for each pair of nodes, which of the first node's links to take.
//!
//! It needs `n² / 2` bytes of ROM and no RAM. Each node's links lie at the head of its own row,
//! so a move is one multiplication and two reads.

use budget_core::baked::{BakedError, Envelope, Layout};

use super::TableError;
use crate::geometry::Cell;
use crate::space::NodeId;

/// Shortest routes between all the nodes of a waypoint graph, or all the open cells of a grid.
///
/// ```
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # use nav_core::{IndexedTable, NodeId, Point};
/// # let mut graph = thimble_bake::Graph::new();
/// # let [gate, hall, vault] = [0, 4, 8].map(|x| graph.add_node(Point::from_units(x, 0)));
/// # graph.connect(gate, hall)?;
/// # graph.connect(hall, vault)?;
/// # let bytes = graph.bake_indexed()?;
/// let table = IndexedTable::open(&bytes)?;
/// assert_eq!(table.next(gate, vault), Ok(hall));
/// assert!(table.route(gate, vault).eq([Ok(hall), Ok(vault)]));
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct IndexedTable<'a> {
    /// In pairs of bytes, as are the two sizes below, so that a link takes one bounds check.
    rows: &'a [[u8; 2]],
    node_count: u32,
    row_size: usize,
    /// The number of links at the head of each row.
    link_slots: usize,
    /// For a grid, each node's `x` and `y`, row by row.
    cells: &'a [[u8; 4]],
    fingerprint: u32,
}

impl<'a> IndexedTable<'a> {
    /// The kind and version of data that this reads.
    pub const LAYOUT: Layout = Layout { kind: *b"T4", version: 1 };

    /// The most links that a node may have. The sixteenth index means "no path".
    pub const MAX_LINKS: usize = 15;

    /// What a call of [`next`](Self::next) costs, for charging to a [`Budget`](crate::Budget).
    pub const NEXT_CREDITS: u32 = 90;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        let envelope = Envelope::open(bytes, Self::LAYOUT)?;
        let read = || {
            let &[n0, n1, links @ ..=15, ref rest @ ..] = envelope.body() else { return None };
            let node_count = u32::from(u16::from_le_bytes([n0, n1]));
            let link_slots = usize::from(links);
            let row_size = link_slots + node_count.div_ceil(4) as usize;
            let size = usize::try_from(2 * node_count * row_size as u32).ok()?;
            let (rows, cells) = rest.split_at_checked(size)?;
            let rows = rows.as_chunks().0;
            let (cells, []) = cells.as_chunks() else { return None };
            let fingerprint = envelope.fingerprint();
            (cells.is_empty() || cells.len() == node_count as usize).then_some(Self {
                rows,
                node_count,
                row_size,
                link_slots,
                cells,
                fingerprint,
            })
        };
        read().ok_or(BakedError::Corrupt)
    }

    /// The node to go to next on a shortest route: `to` itself once `from` is there.
    #[inline]
    pub fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        if from.0 >= self.node_count || to.0 >= self.node_count {
            return Err(TableError::UnknownNode);
        }
        let row = from.0 as usize * self.row_size;
        let link = || {
            let pair =
                self.rows.as_flattened().get(2 * (row + self.link_slots) + to.0 as usize / 2)?;
            let slot = usize::from(*pair) >> (to.0 % 2 * 4) & 15;
            if slot < Self::MAX_LINKS { self.rows.get(row + slot) } else { None }
        };
        match link() {
            Some(&node) => Ok(NodeId(u16::from_le_bytes(node).into())),
            _ if from == to => Ok(to),
            _ => Err(TableError::NoPath),
        }
    }

    /// Each node after `from`, up to and including `to`. An error ends it, and whatever the table
    /// holds, it ends.
    pub fn route(
        &self,
        from: NodeId,
        to: NodeId,
    ) -> impl Iterator<Item = Result<NodeId, TableError>> + Clone + use<'_, 'a> {
        let mut at = Some(from);
        let mut moves_left = self.node_count;
        core::iter::from_fn(move || {
            let from = at.take().filter(|&from| from != to || to.0 >= self.node_count)?;
            let next = self.next(from, to).and_then(|next| {
                moves_left = moves_left.checked_sub(1).ok_or(TableError::Corrupt)?;
                Ok(next)
            });
            at = next.ok();
            Some(next)
        })
    }

    /// The number of nodes.
    pub const fn node_count(&self) -> u32 {
        self.node_count
    }

    /// The node of an open cell, by binary search, if the table was baked from a grid.
    pub fn node_at(&self, cell: Cell) -> Option<NodeId> {
        let key = u32::from(cell.y) << 16 | u32::from(cell.x);
        let index = self.cells.binary_search_by_key(&key, |&cell| u32::from_le_bytes(cell)).ok()?;
        Some(NodeId(index as u32))
    }

    /// The cell of a node, if the table was baked from a grid.
    pub fn cell_of(&self, node: NodeId) -> Option<Cell> {
        let &[x0, x1, y0, y1] = self.cells.get(usize::try_from(node.0).ok()?)?;
        Some(Cell::new(u16::from_le_bytes([x0, x1]), u16::from_le_bytes([y0, y1])))
    }

    /// A number that this table shares with the grid or graph it was baked from.
    pub const fn fingerprint(&self) -> u32 {
        self.fingerprint
    }
}
