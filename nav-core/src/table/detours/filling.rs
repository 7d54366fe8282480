//! Fills one goal's column, backwards from the goal: an area at a time, but node by node in the
//! patched area.
//!
//! An item for a patched node has that node in its high half, and the node to go to in its low one.
//! An item for an area has [`AREA`] above the crossing to leave by.

use budget_core::Budget;

use super::changes::Changed;
use crate::geometry::{Cell, Direction};
use crate::space::NodeId;
use crate::table::TableError;
use crate::table::area::{AreaNode, Crossing, CrossingRecord};
use crate::table::flood::Fill;
use crate::table::reader::{at, number};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 450;
    pub(super) const GLANCE: u32 = 100;
    pub(super) const LINK: u32 = 220;
    pub(super) const RING: u32 = 1_600;
    pub(super) const CUT: u32 = 8;
}

/// The entry of an area or node that cannot reach the goal.
pub(super) const UNREACHED: u32 = 0xFFFF;

/// The goal area's own entry, if no way into it is closed: the rows that its neighbours' nodes have
/// in its table can then be trusted.
pub(super) const SHORTCUTS_HOLD: u32 = 0xFFFE;

/// No node has this number.
const AREA: u32 = 0xFFFF;

/// How many links one piece looks at.
const BATCH: u32 = 4;

/// Added to the index of a link, says that it is among a patched node's own and not a crossing.
const INNER: u32 = 1 << 31;

/// The goal for one node of the patched area. An area's is its number.
pub(super) const fn node_goal(node: NodeId) -> u32 {
    1 << 16 | node.0
}

pub(super) struct Filling<'a> {
    pub(super) world: Changed<'a>,
    pub(super) goal: u32,
    pub(super) column: &'a mut [u8],
}

impl<'a> Filling<'a> {
    #[inline(always)]
    fn entry(&mut self, slot: u32) -> Option<&mut [u8; 2]> {
        self.column.as_chunks_mut().0.get_mut(usize::try_from(slot).ok()?)
    }

    #[inline(always)]
    fn is_unreached(&mut self, place: AreaNode<'_>) -> bool {
        self.entry(self.world.slot(place)).is_some_and(|entry| number(*entry) == UNREACHED)
    }

    /// An item's slot, and for an area that is not the goal, the exit by which it is left.
    #[inline(never)]
    fn locate(&self, item: u32) -> Option<(u32, Option<u8>)> {
        let table = self.world.table;
        match (item >> 16, item & 0xFFFF) {
            (AREA, SHORTCUTS_HOLD) => Some((self.goal, None)),
            (AREA, crossing) => {
                let record @ &[.., exit, _] = at(table.crossings, crossing)?;
                Some((table.place(Crossing::read(record).from)?.area(), Some(exit)))
            }
            (node, _) => Some((self.world.slot(table.place(NodeId(node))?), None)),
        }
    }

    /// Opens what lies beyond a few of the crossings into an area, or into one patched node.
    #[inline(always)]
    fn cross(
        &mut self,
        item: u32,
        first: u32,
        budget: &mut Budget,
        open: &mut impl FnMut(u32, u32),
    ) -> Option<Option<u32>> {
        let (world, node) = (self.world, Some(item >> 16).filter(|&node| node != AREA));
        let (area, exit) = if node.is_some() { (world.patched, None) } else { self.locate(item)? };
        let all = world.table.entrances(area)?;
        let start = all.start + first;
        for index in start..all.end.min(start + BATCH) {
            budget.charge(credits::GLANCE);
            let record: &CrossingRecord = at(world.table.crossings, index)?;
            let (Crossing { from, to, portal }, &[.., cost, _, is_spare]) =
                (Crossing::read(record), record);
            if node.is_some_and(|node| node != to.0) {
                continue;
            }
            if world.is_closed(portal) {
                if area == self.goal {
                    *self.entry(area)? = [0; 2];
                }
                continue;
            }
            let outside = world.table.place(from)?;
            let is_patched = world.is_patched(outside);
            let is_touched = is_patched || node.is_some();
            if is_spare != 0 && !is_touched || !self.is_unreached(outside) {
                continue;
            }
            budget.charge(credits::LINK + credits::CUT * world.cut_count());
            if world.is_blocked(outside) || world.is_cut(from, to) {
                continue;
            }
            let across = match exit {
                Some(exit) => world.table.exit(world.table.place(to)?, exit)? >> 8,
                None => 0,
            };
            let item = if is_patched { from.0 << 16 | to.0 } else { AREA << 16 | index };
            open(item, across + rough_cost(cost));
        }
        Some(if start + BATCH < all.end { Some(first + BATCH) } else { node.map(|_| INNER) })
    }

    /// Opens a patched node that has a link to another, if that link stands.
    #[inline(always)]
    fn enter(&mut self, from: NodeId, to: NodeId, budget: &mut Budget) -> Option<u32> {
        budget.charge(credits::LINK + credits::CUT * self.world.cut_count());
        let place = self.inside(from)?;
        (self.is_unreached(place) && !self.world.is_cut(from, to)).then_some(from.0 << 16 | to.0)
    }

    /// The place of a node that is in the patched area and not blocked.
    #[inline(never)]
    fn inside(&self, node: NodeId) -> Option<AreaNode<'a>> {
        let place = self.world.table.place(node)?;
        (self.world.is_patched(place) && !self.world.is_blocked(place)).then_some(place)
    }

    /// The steps that a patched cell allows. Cells of other areas count as solid, as they did when the
    /// table was baked, so a blocked cell can spoil only the diagonal steps of its own area.
    #[inline(never)]
    fn steps(&self, cell: Cell) -> u32 {
        let nodes = &self.world.table.nodes;
        let is_open = |bit| {
            let node = nodes.node_at(cell.neighbour(Direction::from_bits(bit)));
            node.and_then(|node| self.inside(node)).is_some()
        };
        let ring = (0..8).fold(0, |ring, bit| ring | u8::from(is_open(bit)) << bit);
        nodes.moves.map_or(0, |moves| moves.allowed(ring).into())
    }

    /// The first piece finds the steps. Each later one takes one of those left, which `first` holds.
    #[inline(always)]
    fn step_in(
        &mut self,
        node: NodeId,
        first: u32,
        budget: &mut Budget,
        open: &mut impl FnMut(u32, u32),
    ) -> Option<Option<u32>> {
        let nodes = &self.world.table.nodes;
        let (cell, mut left) = (nodes.cell_of(node)?, first - INNER);
        if let Some(way) = (0..8).find(|bit| left >> bit & 1 == 1).map(Direction::from_bits) {
            left &= left.wrapping_sub(1);
            if let Some(item) = self.enter(nodes.node_at(cell.neighbour(way))?, node, budget) {
                open(item, way.cost().0);
            }
        } else {
            budget.charge(credits::RING);
            left = self.steps(cell);
        }
        Some((left != 0).then_some(INNER | left))
    }

    #[inline(always)]
    fn link_in(
        &mut self,
        node: NodeId,
        first: u32,
        budget: &mut Budget,
        open: &mut impl FnMut(u32, u32),
    ) -> Option<Option<u32>> {
        let table = self.world.table;
        let start = table.links.start(node.0)?.checked_add(first - INNER)?;
        let end = table.links.start(node.0 + 1)?;
        for link in start..end.min(start.saturating_add(BATCH)) {
            let (from, &cost) = (table.links.target(link)?, at(table.costs, link)?);
            if let Some(item) = self.enter(from, node, budget).filter(|_| cost != 0) {
                open(item, rough_cost(cost));
            }
        }
        Some((end.saturating_sub(start) > BATCH).then_some(first.wrapping_add(BATCH)))
    }
}

/// A cost in one byte: its low four bits, shifted up by its high four.
#[inline(always)]
fn rough_cost(byte: u8) -> u32 {
    u32::from(byte % 16) << (byte / 16)
}

impl Fill for Filling<'_> {
    fn seed(&self) -> u32 {
        let node = self.goal & 0xFFFF;
        if self.goal == node { AREA << 16 | SHORTCUTS_HOLD } else { node << 16 | node }
    }

    fn moves(&mut self) -> &mut [u8] {
        self.column
    }

    #[inline(always)]
    fn settle(&mut self, item: u32) -> bool {
        let entry = self.locate(item).and_then(|(slot, _)| self.entry(slot));
        let entry =
            entry.filter(|entry| number(**entry) == UNREACHED && item & 0xFFFF != UNREACHED);
        entry.map(|entry| *entry = (item as u16).to_le_bytes()).is_some()
    }

    #[inline(always)]
    fn spread(
        &mut self,
        item: u32,
        first: u32,
        budget: &mut Budget,
        mut open: impl FnMut(u32, u32),
    ) -> Result<Option<u32>, TableError> {
        budget.charge(credits::PIECE);
        let next = if first < INNER {
            self.cross(item, first, budget, &mut open)
        } else if self.world.table.nodes.is_grid() {
            self.step_in(NodeId(item >> 16), first, budget, &mut open)
        } else {
            self.link_in(NodeId(item >> 16), first, budget, &mut open)
        };
        next.ok_or(TableError::Corrupt)
    }
}
