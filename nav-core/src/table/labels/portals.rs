//! The way through doors. No label leads through a portal, so the other hubs give the best way that uses none, and
//! a small A* among the open portals gives the best that does. It runs from the goal, so that its links point there.

use core::task::Poll;

use budget_core::Budget;

use super::data::{Labelled, Labels, Spot, Via};
use super::meeting::{EMPTY, Meeting, Memory};
use crate::geometry::{Cell, Cost};
use crate::space::{Grid, Steps};
use crate::table::reader::field;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 120;
    pub(super) const PORTAL: u32 = 16;
    pub(super) const EDIT: u32 = 380;
    pub(super) const LINK: u32 = 34;
    pub(super) const IMPROVE: u32 = 90;
}

/// A piece tries no more links once it has spent so much. The last may look at the level, which can take as much again.
const LINK_ALLOWANCE: u32 = 2_000;

const FAR: u32 = u32::MAX;

/// A cell that a door can shut, or a step to or from which it can. It takes 12 bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Portal {
    /// Its cost and its estimate while it is on the open list, and else `FAR`.
    key: u32,
    /// From the goal. One that is shut has zero, on which no way improves.
    cost: u32,
    /// How the goal, or the next portal on the way there, gets to this one.
    pub(super) via: Via,
}

impl Portal {
    pub(super) const ZERO: Self = Self { key: 0, cost: 0, via: Via::ZERO };

    #[inline(always)]
    pub(super) fn improve(&mut self, cost: u32, via: Via, estimate: impl FnOnce() -> u32) {
        if cost < self.cost {
            self.key = match self.key {
                FAR => cost.wrapping_add(estimate()),
                key => key.wrapping_sub(self.cost - cost),
            };
            (self.cost, self.via) = (cost, via);
        }
    }
}

/// Takes all portals to be open, and not yet reached.
pub(super) fn reset(portals: &mut [Portal], budget: &mut Budget) {
    budget.charge(credits::PORTAL * portals.len() as u32);
    for portal in portals {
        (portal.key, portal.cost) = (FAR, FAR);
    }
}

/// Reads an overlay's edits, one a piece, and shuts the portals that it blocks.
#[derive(Clone, Debug)]
pub(super) struct Edits {
    next: u32,
    /// Whether any is more than a whole door, so that the labels may no longer hold.
    pub(super) is_foreign: bool,
}

impl Edits {
    pub(super) const NEW: Self = Self { next: 0, is_foreign: false };

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        world: &impl Labelled,
        portals: &mut [Portal],
        budget: &mut Budget,
    ) -> Poll<()> {
        let labels = world.labels();
        while let Some((cell, is_open)) = world.edit(self.next) {
            if !budget.spend(credits::EDIT) {
                return Poll::Pending;
            }
            self.next += 1;
            match door_cell(labels, cell).and_then(|number| portals.get_mut(number)) {
                Some(portal) => portal.cost = if is_open { FAR } else { 0 },
                None => self.is_foreign |= labels.contains(cell) && labels.is_open(cell) != is_open,
            }
        }
        if self.next > 0 {
            if !budget.spend(credits::PIECE + credits::PORTAL * portals.len() as u32) {
                return Poll::Pending;
            }
            // The cells of a door are numbered in a row.
            let mut before = (Labels::NO_DOOR, FAR);
            for (&door, portal) in labels.doors.iter().zip(portals) {
                self.is_foreign |= door == before.0 && portal.cost != before.1;
                before = (door, portal.cost);
            }
        }
        Poll::Ready(())
    }
}

/// The portal at a cell of a door. Its class has just itself.
fn door_cell(labels: &Labels<'_>, cell: Cell) -> Option<usize> {
    let is_door = labels.is_open(cell) && !labels.floor.has(cell);
    let class = is_door.then(|| labels.class_of(Spot::new(cell)))?;
    Some(field::<0, 2>(labels.near(class.wrapping_add(3), 1)?.first()?) as usize)
}

/// The A*. A piece takes a portal off the open list, or tries some of its links.
#[derive(Clone, Debug)]
pub(super) struct Crossing {
    portal: u8,
    /// The entries of its label that are still to be tried.
    next: u8,
    end: u8,
}

impl Crossing {
    pub(super) const NEW: Self = Self { portal: 0, next: 0, end: 0 };

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        world: &impl Labelled,
        meeting: &mut Meeting,
        Memory { table, portals, .. }: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<()> {
        while budget.spend(credits::PIECE) {
            if self.next < self.end {
                let spent = &mut Budget::new(0);
                self.next =
                    self.try_links(world, meeting.start, portals, spent).unwrap_or(self.end);
                budget.charge(spent.overdraft());
                continue;
            }
            budget.charge(credits::PIECE + credits::PORTAL * portals.len() as u32);
            let number = least(portals, meeting.cost);
            let Some(portal) = portals.get_mut(number) else { return Poll::Ready(()) };
            portal.key = FAR;
            // A portal has a slot to itself.
            if table.get(number).is_some_and(|&slot| slot != EMPTY) {
                meeting.meet(world.labels(), table, (number as u32, portal.via), portal.cost);
            }
            let end = world.labels().subgoal(number as u32).map_or(0, |it| it.label_len());
            *self = Self { portal: number as u8, next: 0, end };
        }
        Poll::Pending
    }

    /// Gives the next link to try, if there is one.
    #[inline(never)]
    fn try_links(
        &self,
        world: &impl Labelled,
        start: Spot,
        portals: &mut [Portal],
        spent: &mut Budget,
    ) -> Option<u8> {
        let (labels, here) = (world.labels(), portals.get(usize::from(self.portal))?.cost);
        let subgoal = labels.subgoal(self.portal.into())?;
        let count = (self.end - self.next).min(Labels::MAX_RECORD_HUBS as u8);
        let entries = labels.entries(Via::new(self.portal.into(), self.next, count))?;
        spent.charge(credits::LINK * entries.len() as u32);
        let mut entry = self.next;
        for link in entries {
            let (number, length) = (field::<0, 2>(link), field::<2, 2>(link));
            let (portal, cost) = (portals.get_mut(number as usize)?, here.wrapping_add(length));
            entry = entry.wrapping_add(1);
            if cost >= portal.cost {
                continue;
            }
            spent.charge(credits::IMPROVE);
            // A diagonal step between two portals may pass the corner of a door that is shut.
            if length != Cost::DIAGONAL.0
                || world
                    .step_cost(subgoal.spot().cell(), labels.subgoal(number)?.spot().cell(), spent)
                    .is_some()
            {
                portal.improve(
                    cost,
                    Via::new(self.portal.into(), entry.wrapping_sub(1), 1),
                    || labels.cost_to(start, number),
                );
            }
            if spent.overdraft() > LINK_ALLOWANCE {
                break;
            }
        }
        Some(entry)
    }
}

/// The first portal with the least key, or a number that none has if no key is below `bound`.
#[inline(never)]
fn least(portals: &[Portal], mut bound: u32) -> usize {
    let mut best = usize::MAX;
    for (number, portal) in portals.iter().enumerate() {
        if portal.key < bound {
            (best, bound) = (number, portal.key);
        }
    }
    best
}
