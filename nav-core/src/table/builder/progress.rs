//! Lays out the table that a builder fills: everything but the moves themselves.

use budget_core::Budget;
use budget_core::baked::{HEADER_BYTES, Verifier};

use super::TableSource;
use crate::geometry::Cell;
use crate::space::{Grid, Moves, NodeId, look_up};
use crate::table::nodes::Nodes;
use crate::table::reader::Reader;
use crate::table::{IndexedTable, TableError, TableNode};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CELL: u32 = 150;
    pub(super) const COUNT: u32 = 350;
    pub(super) const ROW: u32 = 600;
}

pub(super) const MAX_NODES: u32 = 1_024;

/// The nodes, and one row.
pub(super) struct Sections<'a> {
    pub(super) nodes: Nodes<'a>,
    pub(super) links: &'a mut [[u8; 2]],
    pub(super) moves: &'a mut [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    Idle,
    Heading,
    /// Lists a grid's open cells.
    Numbering,
    /// Finds the most links that a node has.
    Counting,
    StartingRow,
    Flooding,
    Sealing,
    Done,
    Failed(TableError),
}

#[derive(Clone, Debug)]
pub(super) struct Progress {
    pub(super) phase: Phase,
    /// How many nodes are numbered, counted or have their row.
    pub(super) node: u32,
    /// The next cell and its block, or the node's next link.
    cell: Cell,
    next_link: u32,
    /// How many links the node has so far, and the most that any has.
    pub(super) links: u32,
    slots: u32,
    /// If a link is free, costs are shifted up by this and free links cost one. Then every move gets
    /// nearer, and none loops.
    pub(super) cost_shift: u32,
    /// Where the cells begin in the body, and then where it ends.
    pub(super) length: usize,
    pub(super) checksum: Verifier,
}

pub(super) fn body(bytes: &mut [u8]) -> &mut [u8] {
    bytes.get_mut(HEADER_BYTES..).unwrap_or_default()
}

fn put<const N: usize>(body: &mut [u8], at: usize, value: [u8; N]) -> Result<(), TableError> {
    let place = body.get_mut(at..).and_then(<[u8]>::first_chunk_mut);
    place.map(|place| *place = value).ok_or(TableError::TooManyBytes)
}

impl Progress {
    pub(super) const fn at(phase: Phase) -> Self {
        Self {
            phase,
            node: 0,
            cell: Cell::new(0, 0),
            next_link: 0,
            links: 0,
            slots: 0,
            cost_shift: 0,
            length: 0,
            checksum: Verifier::new(),
        }
    }

    /// Spoils any old header, so that half a table cannot be opened, and writes the level's shape.
    #[inline(never)]
    pub(super) fn head<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        bytes: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Phase, TableError> {
        budget.charge(credits::CELL);
        put(bytes, 0, [0])?;
        let Some(grid) = space.as_grid() else {
            let [n0, n1, ..] = match space.node_count() {
                count @ ..=MAX_NODES => count.to_le_bytes(),
                u32::MAX => return Err(TableError::NotNumbered),
                _ => return Err(TableError::LevelTooLarge),
            };
            return put(body(bytes), 0, [n0, n1, 0, 0, 0, 0, 0]).map(|()| Phase::Counting);
        };
        let ([w0, w1], [h0, h1]) = (grid.width().to_le_bytes(), grid.height().to_le_bytes());
        let moves = Moves::ALL.iter().take_while(|&&moves| moves != grid.moves()).count() as u8;
        let moves = grid.stagger().map_or(moves, |stagger| 4 + stagger as u8);
        let blocks = u32::from(grid.width().div_ceil(8)) * u32::from(grid.height());
        let length = usize::try_from(Nodes::HEAD_BYTES as u32 + 3 * blocks);
        self.length = length.ok().filter(|&it| it < bytes.len()).ok_or(TableError::TooManyBytes)?;
        put(body(bytes), 0, [0, 0, w0, w1, h0, h1, moves]).map(|()| Phase::Numbering)
    }

    /// Lists one cell.
    #[inline(never)]
    pub(super) fn number(
        &mut self,
        grid: &impl Grid,
        body: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Phase, TableError> {
        budget.charge(credits::CELL);
        let (Cell { x, y }, [n0, n1, ..]) = (self.cell, self.node.to_le_bytes());
        if y >= grid.height() || grid.width() == 0 {
            (self.node, self.next_link) = (0, 0);
            return put(body, 0, [n0, n1]).map(|()| Phase::Counting);
        }
        let block = Nodes::HEAD_BYTES + 3 * self.next_link as usize;
        if x % 8 == 0 {
            put(body, block, [n0, n1, 0])?;
        }
        if look_up(grid, self.cell, budget) {
            let key = u32::from(y) << 16 | u32::from(x);
            put(body, self.length.wrapping_add(4 * self.node as usize), key.to_le_bytes())?;
            body.get_mut(block + 2).into_iter().for_each(|open| *open |= 1 << (x % 8));
            self.node += 1;
        }
        self.cell = if x + 1 < grid.width() { Cell::new(x + 1, y) } else { Cell::new(0, y + 1) };
        self.next_link += u32::from(self.cell.x.is_multiple_of(8));
        if self.node > MAX_NODES { Err(TableError::LevelTooLarge) } else { Ok(Phase::Numbering) }
    }

    /// Counts a few of one node's links.
    #[inline(never)]
    pub(super) fn count<N: TableNode>(
        &mut self,
        space: &impl TableSource<N>,
        body: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Phase, TableError> {
        budget.charge(credits::COUNT);
        let mut reader = Reader(body);
        let nodes = Nodes::read(&mut reader).ok_or(TableError::TooManyBytes)?;
        if self.node >= nodes.count {
            let (start, count) = (body.len() - reader.0.len(), nodes.count);
            let rows = 2 * count * (self.slots + count.div_ceil(4));
            let length = usize::try_from(rows).ok().and_then(|rows| rows.checked_add(start + 1));
            self.length = length.filter(|&it| it <= body.len()).ok_or(TableError::TooManyBytes)?;
            self.node = 0;
            return put(body, start, [self.slots as u8]).map(|()| Phase::StartingRow);
        }
        let node = N::from_id(NodeId(self.node), &nodes).ok_or(TableError::Corrupt)?;
        let next = space.visit_links(node, self.next_link, budget, |_, cost| {
            self.links += 1;
            self.cost_shift |= if cost == 0 { MAX_NODES.ilog2() } else { 0 };
        });
        (self.slots, self.next_link) = (self.slots.max(self.links), next.unwrap_or(0));
        if next.is_none() {
            (self.node, self.links) = (self.node + 1, 0);
        }
        let fits = self.slots as usize <= IndexedTable::MAX_LINKS;
        if fits { Ok(Phase::Counting) } else { Err(TableError::TooManyLinks) }
    }

    /// Pads the next row's links with its own number or, after the last row, writes the header.
    #[inline(never)]
    pub(super) fn start_row(
        &mut self,
        bytes: &mut [u8],
        budget: &mut Budget,
    ) -> Result<Phase, TableError> {
        budget.charge(credits::ROW);
        self.links = 0;
        let Some(Sections { links, .. }) = self.row(body(bytes)) else {
            let header = IndexedTable::LAYOUT.header(self.length as u32, 0);
            return put(bytes, 0, header).map(|()| Phase::Sealing);
        };
        links.fill((self.node as u16).to_le_bytes());
        Ok(Phase::Flooding)
    }

    /// The row in hand, if there is one.
    #[inline(always)]
    pub(super) fn row<'a>(&self, body: &'a mut [u8]) -> Option<Sections<'a>> {
        let count = u32::from(u16::from_le_bytes(*body.first_chunk()?));
        let size = 2 * (self.slots + count.div_ceil(4));
        let left = count.checked_sub(self.node).filter(|&left| left > 0)?;
        let start = self.length.checked_sub(left.wrapping_mul(size) as usize)?;
        let (head, rows) = body.split_at_mut_checked(start)?;
        let row = rows.get_mut(..size as usize)?;
        let (links, moves) = row.split_at_mut_checked(2 * self.slots as usize)?;
        let nodes = Nodes::read(&mut Reader(head))?;
        Some(Sections { nodes, links: links.as_chunks_mut().0, moves })
    }
}
