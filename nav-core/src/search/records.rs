//! What a search remembers about each node, and the two ways of finding it: by number, or by hash.

use core::task::Poll;

use budget_core::Budget;

use super::clearing::Clearing;
use crate::geometry::Cost;
use crate::space::Node;

/// Stands for any cost past [`Cost::MAX`].
pub(super) const OVERFLOW: u32 = Cost::MAX.0 + 1;

/// The most entries in a table or pool that is indexed by 16 bits, with one value to spare.
pub(super) const MAX_INDEXED: usize = u16::MAX as usize;

/// The cost of the best known way to a node, and whether the node is open. Better is greater, so
/// that zero means unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(u32);

impl Mark {
    pub(super) const UNSEEN: Self = Self(0);

    /// It is greater than the mark of any dearer way, and of no other.
    #[inline(always)]
    pub(super) const fn open(cost: u32) -> Self {
        Self(!(cost << 1 | 1))
    }

    #[inline(always)]
    pub(super) const fn cost(self) -> u32 {
        !self.0 >> 1
    }

    #[inline(always)]
    pub(super) const fn is_closed(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub(super) const fn close(&mut self) {
        self.0 |= 1;
    }
}

/// A table on slices, so that every capacity shares the code. `number` is the space's numbering.
pub trait Records<N> {
    /// How the open list and parents refer to a node.
    type Handle: Node;

    /// What [`handle`](Self::handle) costs before any probing.
    const CREDITS: u32;

    /// Clears what so many numbered nodes need.
    fn clear(
        &mut self,
        clearing: &mut Clearing,
        node_count: usize,
        budget: &mut Budget,
    ) -> Poll<()>;

    /// Whether a chain of so many parents must have gone round, which only a change of numbering can cause.
    #[inline(always)]
    fn is_endless(&self, _len: u32) -> bool {
        false
    }

    /// What a [`glance`](Self::glance) costs, beyond reading an array.
    const GLANCE_CREDITS: u32;

    /// The node's mark if it is cheap to find, or else `UNSEEN`.
    fn glance(&self, node: N, number: u32) -> Mark;

    fn node(&self, handle: Self::Handle) -> Option<N>;

    /// Finds a node, adding it if need be. `None` if there is no room.
    fn handle(&mut self, node: N, budget: &mut Budget) -> Option<Self::Handle>;

    /// Replaces a handle's node with an equal one.
    #[inline(always)]
    fn retag(&mut self, _: Self::Handle, _: N) {}

    /// A handle's node, mark and parent. A table that keeps no parents gives none.
    fn get(
        &mut self,
        handle: Self::Handle,
        number: impl Fn(N) -> u32,
    ) -> Option<(N, &mut Mark, Option<&mut Self::Handle>)>;
}

/// Records in arrays, by number.
#[derive(Debug)]
pub struct ByNumber<'a, N> {
    pub(super) marks: &'a mut [Mark],
    pub(super) parents: &'a mut [N],
}

impl<N: Node> Records<N> for ByNumber<'_, N> {
    type Handle = N;
    const CREDITS: u32 = 0;

    fn clear(
        &mut self,
        clearing: &mut Clearing,
        node_count: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        clearing.step(self.marks.get_mut(..node_count).unwrap_or_default(), Mark::UNSEEN, budget)
    }

    #[inline(always)]
    fn is_endless(&self, len: u32) -> bool {
        len >= self.marks.len() as u32
    }

    const GLANCE_CREDITS: u32 = 0;

    #[inline(always)]
    fn node(&self, node: N) -> Option<N> {
        Some(node)
    }

    #[inline(always)]
    fn glance(&self, _: N, number: u32) -> Mark {
        self.marks.get(number as usize).copied().unwrap_or(Mark::UNSEEN)
    }

    #[inline(always)]
    fn handle(&mut self, node: N, _: &mut Budget) -> Option<N> {
        Some(node)
    }

    #[inline(always)]
    fn get(
        &mut self,
        node: N,
        number: impl Fn(N) -> u32,
    ) -> Option<(N, &mut Mark, Option<&mut N>)> {
        let number = number(node) as usize;
        Some((node, self.marks.get_mut(number)?, self.parents.get_mut(number)))
    }
}

/// A node in a hashed table.
#[derive(Clone, Copy, Debug)]
pub struct Record<N> {
    pub(super) node: N,
    pub(super) mark: Mark,
    pub(super) parent: u16,
    /// The next record whose key falls in the same place.
    chain: u16,
}

impl<N: Node> Record<N> {
    pub(super) const ZERO: Self = Self { node: N::ZERO, mark: Mark::UNSEEN, parent: 0, chain: 0 };
}

/// Records in the order they were found, chained from as many heads. Chains stay short even when
/// the table is full, where probing would not.
#[derive(Debug)]
pub struct ByHash<'a, N> {
    pub(super) records: &'a mut [Record<N>],
    pub(super) heads: &'a mut [u16],
    pub(super) len: &'a mut u16,
}

/// Ends a chain.
const END: u16 = u16::MAX;

/// Where a node's chain begins, among so many heads: a product's high bits, with no division.
#[inline(always)]
fn place(node: impl Node, heads: usize) -> usize {
    let key = node.key();
    let scrambled = (key ^ key >> 11).wrapping_mul(0x9E37_79B1) >> 16;
    (scrambled.wrapping_mul(heads as u32) >> 16) as usize
}

/// A node's record, if it has one.
pub(super) fn look_up<'a, N: Node>(
    records: &'a [Record<N>],
    heads: &[u16],
    node: N,
) -> Option<&'a Record<N>> {
    let first = records.get(usize::from(*heads.get(place(node, heads.len()))?));
    core::iter::successors(first, |record| records.get(usize::from(record.chain)))
        .take(records.len())
        .find(|record| record.node == node)
}

impl<N: Node> ByHash<'_, N> {
    /// What comparing with one more node costs on a Cortex-M0+.
    const PROBE_CREDITS: u32 = 18 + 2 * size_of::<N>() as u32;

    /// Finds a node, adding it if need be.
    #[inline(always)]
    pub(super) fn entry(&mut self, node: N, budget: &mut Budget) -> Option<(u16, &mut Record<N>)> {
        let head = self.heads.get_mut(place(node, self.heads.len()))?;
        let mut index = *head;
        while let Some(record) = self.records.get(usize::from(index)) {
            budget.charge(Self::PROBE_CREDITS);
            if record.node == node {
                return Some((index, self.records.get_mut(usize::from(index))?));
            }
            index = record.chain;
        }
        let record = self.records.get_mut(usize::from(*self.len))?;
        (record.node, record.mark, record.chain) = (node, Mark::UNSEEN, *head);
        (*head, *self.len) = (*self.len, self.len.wrapping_add(1));
        Some((*head, record))
    }
}

impl<N: Node> Records<N> for ByHash<'_, N> {
    type Handle = u16;
    const CREDITS: u32 = 30 + 6 * size_of::<N>() as u32;

    fn clear(&mut self, clearing: &mut Clearing, _: usize, budget: &mut Budget) -> Poll<()> {
        *self.len = 0;
        clearing.step(self.heads, END, budget)
    }

    const GLANCE_CREDITS: u32 = 100;

    #[inline(always)]
    fn node(&self, index: u16) -> Option<N> {
        Some(self.records.get(usize::from(index))?.node)
    }

    /// The newest two of its chain.
    #[inline(always)]
    fn glance(&self, node: N, _: u32) -> Mark {
        let record = |index: u16| self.records.get(usize::from(index));
        let first = self.heads.get(place(node, self.heads.len())).and_then(|&head| record(head));
        let found = first.and_then(|first| {
            if first.node == node {
                Some(first)
            } else {
                record(first.chain).filter(|it| it.node == node)
            }
        });
        found.map_or(Mark::UNSEEN, |record| record.mark)
    }

    #[inline(always)]
    fn handle(&mut self, node: N, budget: &mut Budget) -> Option<u16> {
        Some(self.entry(node, budget)?.0)
    }

    #[inline(always)]
    fn retag(&mut self, index: u16, node: N) {
        self.records.get_mut(usize::from(index)).into_iter().for_each(|record| record.node = node);
    }

    #[inline(always)]
    fn get(
        &mut self,
        index: u16,
        _: impl Fn(N) -> u32,
    ) -> Option<(N, &mut Mark, Option<&mut u16>)> {
        let record = self.records.get_mut(usize::from(index))?;
        Some((record.node, &mut record.mark, Some(&mut record.parent)))
    }
}
