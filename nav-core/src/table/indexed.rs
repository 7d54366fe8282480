//! The 4-bit table: for each pair of nodes, which of the first node's links to take.
//!
//! It needs `n² / 2` bytes of ROM and no RAM. Each node's links lie at the head of its own row,
//! so a move is one multiplication and two reads.

use budget_core::baked::{BakedError, HEADER_BYTES, Layout};

use super::interface::sealed::HasNodes;
use super::nodes::Nodes;
use super::reader::number;
use super::{BakedTable, NextMove, TableError};
use crate::space::NodeId;

/// Routes between all the nodes of a waypoint graph, or all the open cells of a grid. They are the
/// shortest, unless the baker had to trim a node's links to fifteen.
///
/// ```
/// # use nav_core::{IndexedTable, NextMove, Point};
/// # let mut graph = thimble_bake::Graph::new();
/// # let [gate, hall, vault] = [0, 4, 8].map(|x| graph.add_node(Point::from_units(x, 0)));
/// # graph.connect(gate, hall)?;
/// # graph.connect(hall, vault)?;
/// # let bytes = graph.table(thimble_bake::TableKind::Indexed).bake()?.bytes;
/// let table = IndexedTable::open(&bytes)?;
/// assert_eq!(table.next(gate, vault), Ok(hall));
/// assert!(table.route(gate, vault).eq([Ok(hall), Ok(vault)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct IndexedTable<'a> {
    nodes: Nodes<'a>,
    /// In pairs of bytes, as are the two sizes below, so that a link takes one bounds check.
    rows: &'a [[u8; 2]],
    row_size: usize,
    /// The number of links at the head of each row.
    link_slots: usize,
}

impl<'a> IndexedTable<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"T4", version: 2 };

    /// The most links that a node may have. The sixteenth index means "no path".
    pub const MAX_LINKS: usize = 15;

    /// How many bytes a table takes for a graph of so many nodes, none with more than `links`.
    pub const fn bytes_for_graph(nodes: u16, links: u8) -> usize {
        let row = 2 * (links as usize + (nodes as usize).div_ceil(4));
        (nodes as usize).saturating_mul(row).saturating_add(HEADER_BYTES + Nodes::HEAD_BYTES + 1)
    }

    /// The same for a grid with so many open cells, where `links` is four or eight, and one more
    /// for each teleporter that leaves a cell.
    pub const fn bytes_for_grid(width: u16, height: u16, open_cells: u16, links: u8) -> usize {
        let blocks = (3 * (width as usize).div_ceil(8)).saturating_mul(height as usize);
        let index = blocks.saturating_add((open_cells as usize).saturating_mul(4));
        index.saturating_add(Self::bytes_for_graph(open_cells, links))
    }

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Nodes::open(bytes, Self::LAYOUT, |nodes, mut reader| {
            let links @ ..=15 = reader.number::<1>()? else { return None };
            let (row_size, rows) = (links + nodes.count.div_ceil(4), reader.rest()?);
            let table = Self { nodes, rows, row_size: row_size as _, link_slots: links as _ };
            (usize::try_from(nodes.count * row_size) == Ok(rows.len())).then_some(table)
        })
    }
}

impl NextMove for IndexedTable<'_> {
    #[inline]
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        if from.0 >= self.nodes.count || to.0 >= self.nodes.count {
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
            Some(&node) => Ok(NodeId(number(node))),
            _ if from == to => Ok(to),
            _ => Err(TableError::NoPath),
        }
    }
}

impl HasNodes for IndexedTable<'_> {
    fn nodes(&self) -> &Nodes<'_> {
        &self.nodes
    }
}

impl BakedTable for IndexedTable<'_> {
    const NEXT_CREDITS: u32 = 90;
}
