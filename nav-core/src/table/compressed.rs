//! The compressed first-move table, or compressed path database.
//!
//! Goals are ranked so that neighbours lie together, and a row keeps one move for each run of ranks
//! (Strasser, Botea and Harabor, "Compressing optimal paths with run length encoding", 2015). One
//! symbol stands for the move that points at the goal, which covers all the ground in view at once
//! (Chiari and others, "Cutting the size of compressed path databases with wildcards and redundant
//! symbols", 2019). Nodes with equal rows share one.

use budget_core::baked::{BakedError, Layout};

use super::interface::sealed::HasNodes;
use super::nodes::{Links, Nodes};
use super::reader::{at, number};
use super::{BakedTable, NextMove, TableError};
use crate::space::NodeId;

/// Shortest routes between all nodes, in ROM that grows little faster than the level. A move
/// bisects one row, and needs no RAM.
#[derive(Clone, Copy, Debug)]
pub struct CompressedTable<'a> {
    nodes: Nodes<'a>,
    /// Each node's rank, and the index of its row's first run.
    records: &'a [[u8; 5]],
    /// A run's first rank, and its symbol. A row's first run has the row's length in place of
    /// rank zero.
    runs: &'a [[u8; 3]],
    links: Links<'a>,
    /// For a graph: each node's `x` and `y`, and its link for the goals in each octant.
    compasses: &'a [[u8; 12]],
}

impl<'a> CompressedTable<'a> {
    /// The kind and version of data that this reads.
    pub const LAYOUT: Layout = Layout { kind: *b"TC", version: 1 };

    /// The most links that a node may have. The two symbols after these are "point at the goal"
    /// and "no path".
    pub const MAX_LINKS: usize = 254;

    #[doc(hidden)]
    pub const POINTS: u8 = 254;
    #[doc(hidden)]
    pub const NO_PATH: u8 = 255;

    /// Checks the header and sizes, in constant time.
    pub fn open(bytes: &'a [u8]) -> Result<Self, BakedError> {
        Nodes::open(bytes, Self::LAYOUT, |nodes, mut reader| {
            let links = Links::read(&mut reader, &nodes)?;
            let compasses = reader.records(if nodes.is_grid() { 0 } else { nodes.count })?;
            let records = reader.records(nodes.count)?;
            Some(Self { nodes, records, runs: reader.rest()?, links, compasses })
        })
    }

    /// The symbol of the last run that begins at or before a rank.
    #[inline(always)]
    fn symbol(&self, row: u32, rank: u32) -> Option<u8> {
        let runs = self.runs.get(usize::try_from(row).ok()?..)?;
        let &[l0, l1, _] = runs.first()?;
        let mut runs = runs.get(..number([l0, l1]) as usize)?;
        while runs.len() > 1 {
            let (early, late) = runs.split_at_checked(runs.len() / 2)?;
            let &[r0, r1, _] = late.first()?;
            runs = if number([r0, r1]) <= rank { late } else { early };
        }
        runs.first().map(|&[.., symbol]| symbol)
    }

    #[inline(always)]
    fn step(&self, from: NodeId, to: NodeId, symbol: u8) -> Option<NodeId> {
        if symbol != Self::POINTS {
            return self.nodes.step(from, symbol.into());
        }
        let ((x, y), (goal_x, goal_y)) = (self.nodes.position(from)?, self.nodes.position(to)?);
        // The two signs of a difference, which takes no branch.
        let nearer =
            |at: u32, goal: u32| at + (at.wrapping_sub(goal) >> 31) - (goal.wrapping_sub(at) >> 31);
        Some(self.nodes.rank(nearer(x, goal_x), nearer(y, goal_y))?.0)
    }

    #[inline(never)]
    fn follow(&self, from: NodeId, to: NodeId, mut symbol: u8) -> Option<NodeId> {
        if symbol == Self::POINTS {
            let (here, goal) = (at(self.compasses, from.0)?, at(self.compasses, to.0)?);
            let offset = |low: usize| {
                let read = |it: &[u8; 12]| Some(number(*it.get(low..)?.first_chunk::<2>()?) as i32);
                Some(read(goal)? - read(here)?)
            };
            let (dx, dy) = (offset(0)?, offset(2)?);
            let is_steep = dx.abs() < dy.abs();
            let octant =
                usize::from(dx < 0) | usize::from(dy < 0) << 1 | usize::from(is_steep) << 2;
            symbol = *here.get(4 + octant)?;
        }
        self.links.follow(from, symbol.into())
    }
}

impl NextMove for CompressedTable<'_> {
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        let (Some(&[_, _, row @ ..]), Some(&[r0, r1, ..])) =
            (at(self.records, from.0), at(self.records, to.0))
        else {
            return Err(TableError::UnknownNode);
        };
        if from == to {
            return Ok(to);
        }
        let next = match self.symbol(number(row), number([r0, r1])) {
            Some(Self::NO_PATH) => return Err(TableError::NoPath),
            Some(symbol) if self.nodes.is_grid() => self.step(from, to, symbol),
            Some(symbol) => self.follow(from, to, symbol),
            None => None,
        };
        next.ok_or(TableError::Corrupt)
    }
}

impl HasNodes for CompressedTable<'_> {
    fn nodes(&self) -> &Nodes<'_> {
        &self.nodes
    }
}

impl BakedTable for CompressedTable<'_> {
    const NEXT_CREDITS: u32 = 300;
}
