//! What the general search needs to know about anything that has states and moves.

use budget_core::Budget;

use super::Onward;
use crate::geometry::{Cell, Cost};

/// A node of a graph or of a look-up table, counted from zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NodeId(pub u32);

/// A place or a state in a [`Space`]. Cells, node ids, unsigned integers and byte arrays are nodes.
pub trait Node: Copy + Eq {
    /// What unused memory holds. If it is all zeros, a `static` search takes no flash.
    const ZERO: Self;

    /// Whether equal nodes differ in a part that says how they were reached. A hashed search then keeps the best way's.
    #[doc(hidden)]
    const IS_TAGGED: bool = false;

    /// The same for equal nodes, and seldom the same for others: a search compares all the nodes
    /// that share a key in one piece. It scrambles keys itself, so a plain count is a good one.
    fn key(&self) -> u32;
}

macro_rules! small_integers_are_nodes {
    ($($integer:ty),*) => {$(
        impl Node for $integer {
            const ZERO: Self = 0;

            #[inline]
            fn key(&self) -> u32 {
                (*self).into()
            }
        }
    )*};
}
small_integers_are_nodes!(u8, u16, u32);

impl Node for u64 {
    const ZERO: Self = 0;

    #[inline]
    fn key(&self) -> u32 {
        ((self >> 32) as u32).wrapping_mul(0x85EB_CA6B).rotate_left(15) ^ *self as u32
    }
}

impl<const N: usize> Node for [u8; N] {
    const ZERO: Self = [0; N];

    /// FNV-1a.
    fn key(&self) -> u32 {
        self.iter().fold(0x811C_9DC5, |key, &byte| (key ^ u32::from(byte)).wrapping_mul(0x100_0193))
    }
}

impl Node for NodeId {
    const ZERO: Self = Self(0);

    #[inline]
    fn key(&self) -> u32 {
        self.0
    }
}

impl Node for Cell {
    const ZERO: Self = Self::new(0, 0);

    #[inline]
    fn key(&self) -> u32 {
        u32::from(self.y) << 16 | u32::from(self.x)
    }
}

/// Nodes joined by one-way links: a level, a road map, or the states of a puzzle.
///
/// [`Terrain`](super::Terrain) and [`Waypoints`](super::Waypoints) are spaces. For your own, number
/// the moves that a node might have, and say where each leads:
///
/// ```
/// use nav_core::search::{Hashed, Search, Strategy, goal::At};
/// use nav_core::{Cost, Space};
///
/// /// Reach a number by adding one or by doubling.
/// struct Counting;
///
/// impl Space for Counting {
///     type Node = u8;
///     fn link_count(&self, _: u8) -> u32 { 2 }
///     fn link(&self, number: u8, index: u32) -> Option<(u8, Cost)> {
///         let next = if index == 0 { number.checked_add(1) } else { number.checked_mul(2) };
///         Some((next?, Cost(1)))
///     }
/// }
///
/// let mut search = Search::<Hashed<u8, 64>, 32>::new();
/// search.find(&Counting, 1, &At(25), Strategy::BREADTH_FIRST)?;
/// assert!(search.route(&Counting).eq([1, 2, 3, 6, 12, 24, 25]));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
pub trait Space {
    /// A place or a state.
    type Node: Node;

    /// A promise that no link lowers the [`estimate`](Self::estimate) by more than it costs. A
    /// search then never opens a node twice, and leaves out the code for that.
    const IS_CONSISTENT: bool = false;

    /// Whether every step costs its length and can be taken both ways.
    #[doc(hidden)]
    const IS_UNIFORM: bool = false;

    /// Whether its nodes are cells: most links then lead to nodes that have been met, and `visit_onward` leaves some out.
    #[doc(hidden)]
    const IS_GRID: bool = false;

    /// How many links to ask [`link`](Self::link) for.
    fn link_count(&self, node: Self::Node) -> u32;

    /// Where a link leads and what it costs, or `None` if it cannot be taken.
    fn link(&self, node: Self::Node, index: u32) -> Option<(Self::Node, Cost)>;

    /// A guess at the cost from one node to another. A* finds the cheapest route if it never
    /// guesses too high.
    fn estimate(&self, from: Self::Node, to: Self::Node) -> Cost {
        let _ = (from, to);
        Cost(0)
    }

    /// How far apart two nodes are, for choosing the closest when the goal is out of reach.
    fn distance(&self, from: Self::Node, to: Self::Node) -> Cost {
        self.estimate(from, to)
    }

    /// Whether there is such a node. Asked only of starts and goals.
    fn contains(&self, node: Self::Node) -> bool {
        let _ = node;
        true
    }

    /// Whether a route may begin or end at a node. Asked only of starts and goals.
    fn is_open(&self, node: Self::Node) -> bool {
        self.contains(node)
    }

    /// For a [`Numbered`](crate::search::Numbered) search: how many numbers there are.
    fn node_count(&self) -> u32 {
        u32::MAX
    }

    /// For a [`Numbered`](crate::search::Numbered) search: a node's own number, below
    /// [`node_count`](Self::node_count).
    fn number(&self, node: Self::Node) -> u32 {
        node.key()
    }

    /// What one call of [`link`](Self::link) costs, in credits.
    fn link_credits(&self) -> u16 {
        60
    }

    /// What one call of [`estimate`](Self::estimate) costs, in credits.
    fn estimate_credits(&self) -> u16 {
        40
    }

    /// What one call of [`distance`](Self::distance) costs, in credits.
    fn distance_credits(&self) -> u16 {
        self.estimate_credits()
    }

    /// Whether a link of some price between neighbouring cells is a teleporter, and not the step.
    #[doc(hidden)]
    fn is_teleport(
        &self,
        _ends: [Self::Node; 2],
        _price: impl FnOnce() -> u32,
        _: &mut Budget,
    ) -> bool {
        false
    }

    /// One piece of work: visits at most [`BATCH`] links from `first` on, and returns where to go
    /// on if there are more. Grids share the work among a cell's eight links.
    #[doc(hidden)]
    fn visit_links(
        &self,
        node: Self::Node,
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(Self::Node, u32),
    ) -> Option<u32> {
        let count = self.link_count(node);
        budget.charge(self.link_credits().into());
        if first < count
            && let Some((to, cost)) = self.link(node, first)
        {
            visit(to, cost.0);
        }
        first.checked_add(1).filter(|&next| next < count)
    }

    /// The same, but it may leave out links that are of no use after the way here.
    #[doc(hidden)]
    #[inline(always)]
    fn visit_onward(
        &self,
        (node, _): (Self::Node, Onward<Self::Node>),
        first: u32,
        budget: &mut Budget,
        visit: impl FnMut(Self::Node, u32),
    ) -> Option<u32> {
        self.visit_links(node, first, budget, visit)
    }
}

/// The most links that one piece visits.
pub(crate) const BATCH: usize = 8;
