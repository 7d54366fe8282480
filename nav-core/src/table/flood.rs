//! Dijkstra's algorithm with no array of costs, for the tables that are filled on the device.
//!
//! An entry of the open list carries the move that led to it. The first entry taken for a node
//! writes that move into the table, and the table then says that the node is settled.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::TableError;
use crate::geometry::Cost;
use crate::search::clearing::Clearing;
use crate::search::heap::Entry;
use crate::search::queue::Queue;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const SEED: u32 = 330;
    pub(super) const TAKE: u32 = 170;
    pub(super) const SPREAD: u32 = 60;
    pub(super) const OPEN: u32 = 130;
}

/// A table in the making, and the links that it is made of. An item packs a node and the move that
/// reached it.
pub(super) trait Fill {
    /// The item that the flood begins with.
    fn seed(&self) -> u32;

    /// The bytes that the moves go into. The flood first sets all their bits.
    fn moves(&mut self) -> &mut [u8];

    /// Writes down the move, unless the node has one. Returns whether it did.
    fn settle(&mut self, item: u32) -> bool;

    /// One piece of work: opens the unsettled nodes at the end of a few links from `first` on, each
    /// with its link's cost, and returns where to go on if there are more.
    fn spread(
        &mut self,
        item: u32,
        first: u32,
        budget: &mut Budget,
        open: impl FnMut(u32, u32),
    ) -> Result<Option<u32>, TableError>;
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Flood {
    /// The node being spread from, its cost, and its next link.
    item: u32,
    cost: u32,
    next_link: u32,
    is_spreading: bool,
    is_clear: bool,
    clearing: Clearing,
    queue: Queue,
}

impl Flood {
    pub(super) const ZERO: Self = Self {
        item: 0,
        cost: 0,
        next_link: 0,
        is_spreading: false,
        is_clear: false,
        clearing: Clearing::NEW,
        queue: Queue::ZERO,
    };

    pub(super) const fn start(&mut self) {
        (self.cost, self.next_link, self.clearing) = (0, 0, Clearing::NEW);
        (self.is_spreading, self.is_clear) = (true, false);
        self.queue.reset();
    }

    pub(super) const fn peak_open(&self) -> usize {
        self.queue.peak()
    }

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        table: &mut impl Fill,
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        if !self.is_clear {
            ready!(self.clear(table, budget));
        }
        loop {
            while !self.is_spreading {
                if !budget.spend(credits::TAKE) {
                    return Poll::Pending;
                }
                let Some(Entry { key, item }) = self.queue.pop(pool, budget) else {
                    return Poll::Ready(Ok(()));
                };
                if table.settle(item) {
                    if key > Cost::MAX.0 {
                        return Poll::Ready(Err(TableError::CostOverflow));
                    }
                    (self.item, self.cost, self.next_link) = (item, key, 0);
                    self.is_spreading = true;
                }
            }
            if !budget.spend(credits::SPREAD) {
                return Poll::Pending;
            }
            self.spread(table, pool, budget)?;
        }
    }

    #[inline(never)]
    fn clear(&mut self, table: &mut impl Fill, budget: &mut Budget) -> Poll<()> {
        ready!(self.clearing.step_bytes((table.moves(), false), u8::MAX, budget));
        budget.charge(credits::SEED + Queue::CLEAR_CREDITS);
        self.queue.clear_buckets();
        (self.item, self.is_clear) = (table.seed(), true);
        table.settle(self.item);
        Poll::Ready(())
    }

    #[inline(always)]
    fn spread(
        &mut self,
        table: &mut impl Fill,
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Result<(), TableError> {
        let (mut spent, mut fits) = (Budget::new(0), true);
        let next = table.spread(self.item, self.next_link, budget, |item, price| {
            let key = self.cost + price.min(Cost::MAX.0 + 1);
            spent.charge(credits::OPEN);
            fits &= self.queue.push(pool, Entry { key, item }, &mut spent).is_some();
        })?;
        budget.charge(spent.overdraft());
        (self.is_spreading, self.next_link) = (next.is_some(), next.unwrap_or(0));
        if fits { Ok(()) } else { Err(TableError::OpenListFull) }
    }
}
