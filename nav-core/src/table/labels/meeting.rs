//! Finds the best hub that two cells share: the start's go into a table, and the goal's are looked up there.
//!
//! The baker numbers the hubs so that no two of one class share a slot. A slot holds `cost << 16`, the high bits of its
//! hub, and in place of the low ones which via leads there, counted from one. For a hub that the start sees that
//! is zero, and the cost is left until the goal turns out to have the hub too.

use core::task::Poll;

use budget_core::Budget;

use super::data::{Labels, Spot, Via};
use super::portals::Portal;
use crate::table::reader::field;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const RECORD: u32 = 150;
    pub(super) const HUB: u32 = 24;
    pub(super) const MATCH: u32 = 110;
    pub(super) const NEAR_MATCH: u16 = 150;
}

/// A slot with no hub. No hub's number has the top bit.
pub(super) const EMPTY: u32 = u32::MAX;

/// What a query works with: the labels, and as much of its table and its portals as they use.
#[derive(Debug)]
pub(super) struct Memory<'a> {
    pub(super) labels: &'a Labels<'a>,
    pub(super) table: &'a mut [u32],
    pub(super) portals: &'a mut [Portal],
}

/// Moves past a record, does its work and gives the price of that, or zero if the data is corrupt.
type Work = fn(&mut Meeting, &mut Memory<'_>, Via) -> u16;

/// What is done with each kind of record.
pub(super) struct Pass {
    via: Work,
    near: Work,
}

impl Pass {
    /// Puts the start's hubs into a table that is empty.
    pub(super) const SCATTER: Self =
        Self { via: Meeting::scatter_via, near: Meeting::scatter_near };

    /// Looks the goal's up. Those that are portals are only noted, since they may be shut.
    pub(super) const fn gather<const DOORS: bool>() -> Self {
        Self { via: Meeting::gather_via::<DOORS>, near: Meeting::gather_near::<DOORS> }
    }
}

/// The two ends of a query, and the best way between them so far.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Meeting {
    pub(super) start: Spot,
    pub(super) goal: Spot,
    /// `u32::MAX` while there is none.
    pub(super) cost: u32,
    pub(super) hub: u32,
    /// How the goal gets there.
    pub(super) via: Via,
    /// Where the next record of a class begins, and where the start's class does.
    pub(super) cursor: usize,
    pub(super) start_class: usize,
}

impl Meeting {
    pub(super) const ZERO: Self = Self {
        start: Spot::ZERO,
        goal: Spot::ZERO,
        cost: 0,
        hub: 0,
        via: Via::ZERO,
        cursor: 0,
        start_class: 0,
    };

    /// Goes through a class, a record a piece.
    #[inline(never)]
    pub(super) fn pass(
        &mut self,
        memory: &mut Memory<'_>,
        pass: &Pass,
        budget: &mut Budget,
    ) -> Poll<()> {
        while budget.has_credit() {
            let Some(record) = memory.labels.via(self.cursor) else { return Poll::Ready(()) };
            let kind = record.subgoal() >> 8;
            let work = if kind < Labels::NEAR[0].into() { pass.via } else { pass.near };
            let credits = work(self, memory, record);
            let _ = budget.spend(credits.into());
            if credits == 0 || kind == Labels::NEAR[1].into() {
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }

    /// Moves past a record of near hubs, and gives them.
    #[inline(always)]
    fn take_near<'a>(&mut self, labels: &Labels<'a>, header: Via) -> Option<&'a [[u8; 2]]> {
        let (first, count) = (self.cursor.wrapping_add(2), header.subgoal() as u8);
        self.cursor = first.wrapping_add(2 * usize::from(count));
        labels.near(first, count)
    }

    fn scatter_via(&mut self, Memory { labels, table, .. }: &mut Memory<'_>, via: Via) -> u16 {
        self.cursor = self.cursor.wrapping_add(Via::BYTES);
        // A class has one byte before its first via.
        let number = (self.cursor.wrapping_sub(self.start_class) / Via::BYTES) as u32;
        let base = labels.cost_to(self.start, via.subgoal()) << 16 | number;
        let (Some(entries), Some(mask)) = (labels.entries(via), table.len().checked_sub(1)) else {
            return 0;
        };
        for &entry in entries {
            let entry = u32::from_le_bytes(entry);
            let (low, high) = (entry as usize & mask, entry & !(mask as u32));
            if let Some(slot) = table.get_mut(low).filter(|slot| high.wrapping_add(base) < **slot) {
                *slot = high.wrapping_add(base);
            }
        }
        price(via.len(), 0)
    }

    fn scatter_near(&mut self, Memory { labels, table, .. }: &mut Memory<'_>, header: Via) -> u16 {
        let (Some(hubs), Some(mask)) = (self.take_near(labels, header), table.len().checked_sub(1))
        else {
            return 0;
        };
        for hub in hubs {
            let hub = field::<0, 2>(hub) as usize;
            table
                .get_mut(hub & mask)
                .into_iter()
                .for_each(|slot| *slot = (hub - (hub & mask)) as u32);
        }
        price(hubs.len() as u32, 0)
    }

    fn gather_via<const DOORS: bool>(&mut self, memory: &mut Memory<'_>, via: Via) -> u16 {
        self.cursor = self.cursor.wrapping_add(Via::BYTES);
        let Some(mut entries) = memory.labels.entries(via) else { return 0 };
        let (mut way, mut matches) = (0, 0);
        while let [entry, later @ ..] = memory.skip_misses::<DOORS, 4>(entries) {
            if matches == 0 {
                way = memory.labels.cost_to(self.goal, via.subgoal());
            }
            (entries, matches) = (later, matches + 1);
            self.offer::<DOORS>(
                memory,
                (field::<0, 2>(entry), via),
                way.wrapping_add(field::<2, 2>(entry)),
            );
        }
        price(via.len(), matches)
    }

    fn gather_near<const DOORS: bool>(&mut self, memory: &mut Memory<'_>, header: Via) -> u16 {
        let Some(mut hubs) = self.take_near(memory.labels, header) else { return 0 };
        let mut credits = price(hubs.len() as u32, 0);
        while let [hub, later @ ..] = memory.skip_misses::<DOORS, 2>(hubs) {
            let hub = field::<0, 2>(hub);
            (hubs, credits) = (later, credits.wrapping_add(credits::NEAR_MATCH));
            self.offer::<DOORS>(
                memory,
                (hub, Via::seeing(hub)),
                memory.labels.cost_to(self.goal, hub),
            );
        }
        credits
    }

    /// A way from the goal to a portal, or to a hub that is in the table.
    #[inline(always)]
    fn offer<const DOORS: bool>(
        &mut self,
        memory: &mut Memory<'_>,
        (hub, via): (u32, Via),
        cost: u32,
    ) {
        match memory.portals.get_mut(hub as usize).filter(|_| DOORS) {
            Some(portal) => portal.improve(cost, via, || memory.labels.cost_to(self.start, hub)),
            None => self.meet(memory.labels, memory.table, (hub, via), cost),
        }
    }

    /// Takes a way from the goal to a hub that is in the table, if the whole is the best so far.
    #[inline(always)]
    pub(super) fn meet(
        &mut self,
        labels: &Labels<'_>,
        table: &[u32],
        (hub, via): (u32, Via),
        cost: u32,
    ) {
        let mask = table.len().wrapping_sub(1);
        let Some(&slot) = table.get(hub as usize & mask).filter(|_| cost < self.cost) else {
            return;
        };
        let rest =
            if slot as usize & mask == 0 { labels.cost_to(self.start, hub) } else { slot >> 16 };
        let cost = cost.wrapping_add(rest);
        if cost < self.cost {
            (self.cost, self.hub, self.via) = (cost, hub, via);
        }
    }

    /// How the start gets to the best hub.
    #[inline(always)]
    pub(super) fn via_of_start(&self, labels: &Labels<'_>, table: &[u32]) -> Via {
        let slot = table.get((self.hub & labels.mask) as usize);
        let before = slot.and_then(|slot| ((slot & labels.mask) as usize).checked_sub(1));
        let via = before.and_then(|it| {
            labels.via(self.start_class.wrapping_add(it.wrapping_mul(Via::BYTES)).wrapping_add(1))
        });
        via.unwrap_or(Via::seeing(self.hub))
    }
}

impl Memory<'_> {
    /// The records from the first on whose hub is a portal, or is in the table.
    #[inline(always)]
    fn skip_misses<'r, const DOORS: bool, const N: usize>(
        &self,
        records: &'r [[u8; N]],
    ) -> &'r [[u8; N]] {
        let Some(mask) = self.table.len().checked_sub(1) else { return &[] };
        let is_match = |record: &[u8; N]| {
            let hub = field::<0, 2>(record);
            let holds = |slot: &u32| ((slot ^ hub) & 0xFFFF) as usize <= mask;
            DOORS && (hub as usize) < self.portals.len()
                || self.table.get(hub as usize & mask).is_some_and(holds)
        };
        let mut records = records.iter();
        loop {
            let rest = records.as_slice();
            if records.next().is_none_or(is_match) {
                return rest;
            }
        }
    }
}

#[inline(always)]
const fn price(hubs: u32, matches: u32) -> u16 {
    (credits::RECORD + credits::HUB * (hubs & 0xFF) + credits::MATCH * (matches & 0xFF)) as u16
}
