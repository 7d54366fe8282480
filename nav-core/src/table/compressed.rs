//! The compressed first-move table, or compressed path database.
//!
//! Goals are ranked so that neighbours lie together, and a row keeps one move for each run of ranks
//! (Strasser, Botea and Harabor, "Compressing optimal paths with run length encoding", 2015). One
//! symbol stands for the move that points at the goal, which covers all the ground in view at once
//! (Chiari and others, "Cutting the size of compressed path databases with wildcards and redundant
//! symbols", 2019). Nodes with equal rows share one.

use core::cmp::Ordering;

use budget_core::baked::{BakedError, Layout};

use super::interface::sealed::HasNodes;
use super::nodes::Nodes;
use super::reader::{at, field, last_run_by, number};
use super::teleporters::Teleporters;
use super::{BakedTable, NextMove, TableError};
use crate::geometry::Cell;
use crate::space::NodeId;

/// A run's first rank, and its symbol. A row's first run has the row's length in place of rank zero.
type Run = [u8; 3];

/// A node's `x`, `y` and rank; two numbers that say where its moves lead; and its row's first run.
type Record = [u8; 13];

/// Shortest routes between all nodes, in ROM that grows little faster than the level. A move
/// bisects one row, and needs no RAM.
#[derive(Clone, Copy, Debug)]
pub struct CompressedTable<'a> {
    /// It has no cells: those are in the records.
    nodes: Nodes<'a>,
    records: &'a [Record],
    runs: &'a [Run],
    /// For each node of a graph: the node to go to for the goals in each octant, and then its links.
    /// For a grid, its teleporters.
    targets: &'a [[u8; 2]],
}

impl<'a> CompressedTable<'a> {
    /// For `thimble-bake`, and not API.
    #[doc(hidden)]
    pub const LAYOUT: Layout = Layout { kind: *b"TC", version: 2 };

    /// The most links that a node may have.
    pub const MAX_LINKS: usize = 254;

    /// In a graph, the symbol for the move that points at the goal.
    #[doc(hidden)]
    pub const POINTS: u8 = 254;
    #[doc(hidden)]
    pub const NO_PATH: u8 = 255;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Nodes::open_listing(bytes, (Self::LAYOUT, false), |nodes, mut reader| {
            let records = reader.records(nodes.count)?;
            let targets = reader.number::<4>().and_then(|count| reader.records(count))?;
            Some(Self { nodes, records, runs: reader.rest()?, targets })
        })
    }

    #[inline(always)]
    fn follow(&self, here: &Record, goal: &Record, symbol: u32) -> Option<&[u8; 2]> {
        let slot = if symbol == Self::POINTS.into() {
            let dx = field::<0, 2>(goal).wrapping_sub(field::<0, 2>(here));
            let dy = field::<2, 2>(goal).wrapping_sub(field::<2, 2>(here));
            let is_steep = (dx.wrapping_add(dy) ^ dx.wrapping_sub(dy)) >> 31;
            dx >> 31 | dy >> 31 << 1 | is_steep << 2
        } else {
            symbol + 8
        };
        let first = field::<6, 4>(here);
        at(self.targets, first.wrapping_add(slot))
    }
}

/// A step on a grid. Nodes go row by row, so it is to the node above, this one or the one below, and
/// then back one, nowhere or on one. The symbol has two bits for each; three means towards the goal.
#[inline(always)]
fn step(from: NodeId, here: &Record, goal: &Record, symbol: u32) -> NodeId {
    const TOWARDS: u32 = 3;
    let row = match symbol / 4 {
        0 => Ordering::Less,
        1 => Ordering::Equal,
        2 => Ordering::Greater,
        _ => field::<2, 2>(goal).cmp(&field::<2, 2>(here)),
    };
    let level = match row {
        Ordering::Less => field::<6, 2>(here),
        Ordering::Equal => from.0,
        Ordering::Greater => field::<8, 2>(here),
    };
    let mut column = symbol % 4;
    if column == TOWARDS {
        // Zero, one or two by the difference's sign, with no branch.
        let gap = field::<0, 2>(goal).wrapping_sub(field::<0, 2>(here));
        column = (!gap >> 31) + (gap.wrapping_add(0xFFFF) >> 16);
    }
    NodeId((level + column).wrapping_sub(1))
}

/// The symbol of the last run in a node's row that begins by a goal's rank. It is a
/// function of its own so that it keeps to registers.
#[inline(never)]
fn symbol(runs: &[Run], here: &Record, goal: &Record) -> u32 {
    let row = || {
        let first = field::<10, 3>(here);
        let &[l0, l1, _] = at(runs, first)?;
        runs.get(first as usize..usize::try_from(first + number([l0, l1])).ok()?)
    };
    let run = row().and_then(|runs| last_run_by(runs, field::<4, 2>(goal)));
    run.map_or(CompressedTable::NO_PATH, |&[.., symbol]| symbol).into()
}

impl NextMove for CompressedTable<'_> {
    #[inline]
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        let goal = at(self.records, to.0).ok_or(TableError::UnknownNode)?;
        let here = at(self.records, from.0).ok_or(TableError::UnknownNode)?;
        if from == to {
            return Ok(to);
        }
        let symbol = symbol(self.runs, here, goal);
        if symbol < Teleporters::FIRST_WAY && self.nodes.is_grid() {
            Ok(step(from, here, goal, symbol))
        } else if symbol == Self::NO_PATH.into() {
            Err(TableError::NoPath)
        } else if self.nodes.is_grid() {
            let teleporters = Teleporters(self.targets.as_flattened().as_chunks().0);
            teleporters.follow(from, symbol).ok_or(TableError::Corrupt)
        } else {
            match self.follow(here, goal, symbol) {
                Some(&node) => Ok(NodeId(number(node))),
                None => Err(TableError::Corrupt),
            }
        }
    }
}

impl HasNodes for CompressedTable<'_> {
    fn nodes(&self) -> &Nodes<'_> {
        &self.nodes
    }

    #[inline]
    fn cell(&self, node: NodeId) -> Option<Cell> {
        let record = at(self.records, node.0).filter(|_| self.nodes.is_grid())?;
        Some(Cell::new(field::<0, 2>(record) as u16, field::<2, 2>(record) as u16))
    }
}

impl BakedTable for CompressedTable<'_> {
    const NEXT_CREDITS: u32 = 300;
}
