//! Fills one row of a 4-bit table, forwards from its node.

use budget_core::Budget;

use super::progress::{Progress, Sections};
use crate::space::{NodeId, Onward, Order, Space};
use crate::table::flood::Fill;
use crate::table::place::sealed::Packed;
use crate::table::reader::nibble;
use crate::table::{TableError, TableNode};

/// What looking at one link costs on a Cortex-M0+.
const LINK_CREDITS: u32 = 80;

/// The same for finding the cells of a node and its parent.
const NODE_CREDITS: u32 = 170;

/// An item is the node before another, above that one, above the slot of the first link on the way to it.
pub(super) struct Row<'a, S> {
    pub(super) space: &'a S,
    pub(super) sections: Sections<'a>,
    pub(super) progress: &'a mut Progress,
}

const NO_SLOT: u32 = 15;

const fn item(parent: u32, node: u32, slot: u32) -> u32 {
    parent << 16 | node << 4 | slot
}

const fn node_of(item: u32) -> u32 {
    (item & 0xFFFF) >> 4
}

impl<S: Space<Node: TableNode>> Fill for Row<'_, S> {
    fn seed(&self) -> u32 {
        item(self.progress.node, self.progress.node, NO_SLOT)
    }

    fn moves(&mut self) -> &mut [u8] {
        self.sections.moves
    }

    #[inline(always)]
    fn settle(&mut self, item: u32) -> bool {
        let is_new = nibble(self.sections.moves, node_of(item)) == Some(NO_SLOT);
        let byte = self.sections.moves.get_mut(node_of(item) as usize / 2).filter(|_| is_new);
        byte.map(|byte| *byte ^= ((!item & 15) << (item >> 2 & 4)) as u8).is_some()
    }

    #[inline(always)]
    fn spread(
        &mut self,
        item: u32,
        first: u32,
        budget: &mut Budget,
        mut open: impl FnMut(u32, u32),
    ) -> Result<Option<u32>, TableError> {
        let Self { space, sections: Sections { nodes, links, moves }, progress } = self;
        let node = Packed::from_id(NodeId(node_of(item)), nodes).ok_or(TableError::Corrupt)?;
        let parent = if S::IS_GRID { Packed::from_id(NodeId(item >> 16), nodes) } else { None };
        let onward = Onward { parent: parent.unwrap_or(node), order: Order::ByCostWhileStill };
        let (mut fault, mut visited) = (None, 0);
        let next = space.visit_onward((node, onward), first, budget, |to, cost| {
            visited += 1;
            let Some(NodeId(to)) = to.id(nodes) else {
                return fault = Some(TableError::UnknownNode);
            };
            let mut slot = item & 15;
            if slot == NO_SLOT {
                let Some(link) = links.get_mut(progress.links as usize) else {
                    return fault = Some(TableError::WrongLevel);
                };
                (*link, slot) = ((to as u16).to_le_bytes(), progress.links);
                progress.links += 1;
            }
            if to != progress.node && nibble(moves, to) == Some(NO_SLOT) {
                let shift = progress.cost_shift % 32;
                open(
                    self::item(node_of(item), to, slot),
                    (cost.min(u32::MAX >> shift) << shift).max(1),
                );
            }
        });
        budget.charge(NODE_CREDITS + visited * LINK_CREDITS);
        fault.map_or(Ok(next), Err)
    }
}
