//! What all tables have in common.

use budget_core::baked::BakedError;

use super::nodes::Nodes;
use super::{Costs, TableError};
use crate::geometry::{Cell, Direction};
use crate::space::NodeId;

/// The next move from here to there. `N` is [`NodeId`], or on a grid also [`Cell`].
///
/// ```
/// use nav_core::{Cell, NextMove};
///
/// /// Works with any table.
/// fn chase(table: &impl NextMove<Cell>, guard: &mut Cell, player: Cell) {
///     if let Ok(next) = table.next(*guard, player) {
///         *guard = next;
///     }
/// }
/// ```
pub trait NextMove<N: Copy + Eq = NodeId> {
    /// Where to go next: `to` itself once `from` is there.
    fn next(&self, from: N, to: N) -> Result<N, TableError>;

    /// Each place after `from`, up to and including `to`. An error ends it, and whatever the table
    /// holds, it ends.
    #[inline]
    fn route(&self, from: N, to: N) -> Places<'_, Self, N>
    where
        Self: Sized,
    {
        Places { table: self, at: Some(from), to, landmark: from, moves: 0 }
    }

    /// Whether a step joins two neighbouring cells of the level that it was baked from. If not, a move between
    /// them is a teleport.
    #[doc(hidden)]
    fn has_step(&self, _from: N, _to: N) -> bool {
        true
    }

    #[doc(hidden)]
    fn costs(&self) -> Costs<'_> {
        Costs::Unknown
    }
}

/// The places along a [`NextMove::route`], each looked up as it is asked for.
#[derive(Debug)]
#[doc(hidden)]
pub struct Places<'a, T, N = NodeId> {
    table: &'a T,
    at: Option<N>,
    to: N,
    /// Where the route stood after the last power of two of moves. A route that goes in a circle
    /// comes back to one of these (Brent, 1980).
    landmark: N,
    moves: u32,
}

impl<T, N: Copy> Clone for Places<'_, T, N> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T: NextMove<N>, N: Copy + Eq> Iterator for Places<'_, T, N> {
    type Item = Result<N, TableError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let from = self.at.take()?;
        let next = match self.table.next(from, self.to) {
            Ok(_) if from == self.to => return None,
            Ok(next) if next == self.landmark => return Some(Err(TableError::Corrupt)),
            Ok(next) => next,
            Err(why) => return Some(Err(why)),
        };
        let before = self.moves;
        self.moves = before.wrapping_add(1);
        if self.moves & before == 0 {
            self.landmark = next;
        }
        self.at = (next != self.to).then_some(next);
        Some(Ok(next))
    }
}

impl<T: NextMove<N>, N: Copy + Eq> core::iter::FusedIterator for Places<'_, T, N> {}

pub(super) mod sealed {
    use super::{Cell, NodeId, Nodes};

    pub trait HasNodes {
        fn nodes(&self) -> &Nodes<'_>;

        #[inline]
        fn cell(&self, node: NodeId) -> Option<Cell> {
            self.nodes().cell_of(node)
        }
    }
}

/// A table that is read in place from bytes. A graph's nodes keep their numbers; a grid's are its
/// open cells, row by row. So a [`NodeId`] means the same in every table of one level.
pub trait BakedTable: NextMove<NodeId> + sealed::HasNodes + Sized {
    /// What to charge to a [`Budget`](crate::Budget) for a move between two [`NodeId`]s.
    const NEXT_CREDITS: u32;

    /// The same between two [`Cell`]s.
    const NEXT_CELL_CREDITS: u32 = Self::NEXT_CREDITS + 170;

    /// Refuses a table that was baked from another level, or under other rules, than the one with
    /// this [fingerprint](crate::BakedGrid::fingerprint).
    #[inline]
    fn for_level(self, fingerprint: u32) -> Result<Self, BakedError> {
        if self.fingerprint() == fingerprint { Ok(self) } else { Err(BakedError::WrongLevel) }
    }

    /// A number that this table shares with the grid or graph it was baked from.
    #[inline]
    fn fingerprint(&self) -> u32 {
        self.nodes().fingerprint
    }

    /// The number of nodes.
    #[inline]
    fn node_count(&self) -> u32 {
        self.nodes().count
    }

    /// The node of an open cell, in constant time, if the table is of a grid.
    #[inline]
    fn node_at(&self, cell: Cell) -> Option<NodeId> {
        self.nodes().node_at(cell)
    }

    /// The cell of a node, if the table is of a grid.
    #[inline]
    fn cell_of(&self, node: NodeId) -> Option<Cell> {
        self.cell(node)
    }
}

impl<T: BakedTable> NextMove<Cell> for T {
    #[inline]
    fn next(&self, from: Cell, to: Cell) -> Result<Cell, TableError> {
        next_cell(self, self, from, to)
    }

    fn has_step(&self, from: Cell, to: Cell) -> bool {
        let is_open = |way: Direction| self.node_at(from.neighbour(way)).is_some();
        let ring = Direction::ALL.iter().rfold(0, |ring, &way| ring << 1 | u8::from(is_open(way)));
        from.direction_to(to).is_some_and(|way| {
            self.nodes().moves.map_or(ring, |it| it.allowed(ring)) >> way as u8 & 1 == 1
        })
    }

    /// Version 1 does not say, nor does a table that was built on the device.
    #[inline]
    fn costs(&self) -> Costs<'_> {
        match self.nodes() {
            nodes if !nodes.costs().is_empty() => Costs::Listed(nodes),
            Nodes { version: 1, .. } | Nodes { fingerprint: 0, .. } => Costs::Unknown,
            _ => Costs::Plain,
        }
    }
}

/// A move between cells, by `moves` and the nodes of `table`.
#[inline]
pub(super) fn next_cell(
    table: &impl BakedTable,
    moves: &impl NextMove<NodeId>,
    from: Cell,
    to: Cell,
) -> Result<Cell, TableError> {
    let from = table.node_at(from).ok_or(TableError::UnknownNode)?;
    let to = table.node_at(to).ok_or(TableError::UnknownNode)?;
    table.cell_of(moves.next(from, to)?).ok_or(TableError::Corrupt)
}
