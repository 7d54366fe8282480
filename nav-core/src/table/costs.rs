//! The weights and teleporters that a grid's table was baked with, for a game that lends it only the grid.

use budget_core::Budget;

use super::nodes::Nodes;
use super::reader::{Reader, at, field};
use crate::geometry::Cell;

/// What each kind of look-up costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const WEIGHT: u32 = 200;
    pub(super) const TELEPORTER: u32 = 700;
}

/// A teleporter's two nodes, and its cost.
type Listing = [u8; 8];

/// What a table says of its costs.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Costs<'a> {
    /// Every move is a step, and costs its length.
    Plain,
    /// It does not say.
    Unknown,
    Listed(&'a Nodes<'a>),
}

impl<'a> Costs<'a> {
    /// Whether it may have weights, and teleporters.
    #[inline]
    pub(crate) fn kinds(self) -> [bool; 2] {
        match self.lists() {
            Some((_, teleporters, weights)) => [!weights.is_empty(), !teleporters.is_empty()],
            None => [matches!(self, Self::Unknown); 2],
        }
    }

    #[inline]
    pub(crate) fn weight(self, cell: Cell, budget: &mut Budget) -> u32 {
        let weight = self.lists().and_then(|(nodes, _, weights)| {
            budget.charge(credits::WEIGHT);
            at(weights, nodes.node_at(cell)?.0)
        });
        weight.map_or(1, |&weight| weight.into())
    }

    /// What it costs if the table's move between two cells is a teleport.
    #[inline]
    pub(crate) fn teleport(self, from: Cell, to: Cell, budget: &mut Budget) -> Option<u32> {
        let (nodes, teleporters, _) = self.lists().filter(|it| !it.1.is_empty())?;
        budget.charge(credits::TELEPORTER);
        let ends = (nodes.node_at(from)?.0, nodes.node_at(to)?.0);
        let found =
            teleporters.binary_search_by_key(&ends, |it| (field::<0, 2>(it), field::<2, 2>(it)));
        teleporters.get(found.ok()?).map(|it| field::<4, 4>(it))
    }

    #[inline]
    fn lists(self) -> Option<(&'a Nodes<'a>, &'a [Listing], &'a [u8])> {
        let Self::Listed(nodes) = self else { return None };
        let mut reader = Reader(nodes.costs());
        let count = reader.number::<4>()?;
        Some((nodes, reader.records(count)?, reader.0))
    }
}
