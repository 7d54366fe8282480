//! Spaces whose links can be followed backwards, from a goal.

use budget_core::Budget;

use super::terrain::RING_READ;
use super::{Grid, Onward, Order, Rules, Space, Terrain};
use crate::geometry::{Cell, Direction};

/// A [`Space`] that can say which nodes lead to a node, for a
/// [`RouteCache`](crate::table::RouteCache). A [`Terrain`] is one.
///
/// If every link has one back, at whatever cost, `impl Reversible for Dungeon {}` is enough. With
/// one-way links, list the sources too.
pub trait Reversible: Space {
    /// The most that [`link_count`](Space::link_count) returns, up to 255. The default, 15,
    /// takes half a byte a node in a cache, and more a whole one.
    fn most_links(&self) -> u32 {
        15
    }

    /// How many nodes to ask [`source`](Self::source) for.
    fn source_count(&self, node: Self::Node) -> u32 {
        self.link_count(node)
    }

    /// A node that may have a link to this one. It does no harm to list one that has none.
    fn source(&self, node: Self::Node, index: u32) -> Option<Self::Node> {
        Some(self.link(node, index)?.0)
    }

    /// As [`Space::visit_links`], for the links that enter a node from those that are wanted: where
    /// each comes from, its index there, and its cost. With the node comes its own link to the goal, unless it is that.
    #[doc(hidden)]
    fn visit_sources(
        &self,
        (node, _): (Self::Node, Option<u32>),
        first: u32,
        budget: &mut Budget,
        is_wanted: impl Fn(Self::Node) -> bool,
        mut visit: impl FnMut(Self::Node, u32, u32),
    ) -> Option<u32> {
        // Counts sources in the high half, and the source's links in the low one.
        let (index, first_link) = (first >> 16, first & 0xFFFF);
        budget.charge(self.link_credits().into());
        let count = self.source_count(node).min(0xFFFF);
        let source = (index < count).then(|| self.source(node, index)).flatten();
        if let Some(source) = source.filter(|&source| is_wanted(source)) {
            let links = self.link_count(source).min(0xFFFF);
            for link in first_link..links.min(first_link + 4) {
                budget.charge(self.link_credits().into());
                if let Some((_, cost)) = self.link(source, link).filter(|link| link.0 == node) {
                    visit(source, link, cost.0);
                }
            }
            if first_link + 4 < links {
                return Some(first + 4);
            }
        }
        (index + 1 < count).then_some((index + 1) << 16)
    }
}

/// What looking at one teleporter costs on a Cortex-M0+.
const TELEPORTER_CREDITS: u32 = 60;

impl<G: Grid, R: Rules> Reversible for Terrain<'_, G, R> {
    fn most_links(&self) -> u32 {
        self.link_count(Cell::new(0, 0))
    }

    fn source(&self, cell: Cell, index: u32) -> Option<Cell> {
        let source = match index.checked_sub(8) {
            Some(index) => self.teleporters().get(usize::try_from(index).ok()?)?.ends().0,
            None => cell.neighbour(Direction::from_bits(index)),
        };
        self.is_open(source).then_some(source)
    }

    #[inline(always)]
    fn visit_sources(
        &self,
        (cell, link): (Cell, Option<u32>),
        first: u32,
        budget: &mut Budget,
        is_wanted: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Cell, u32, u32),
    ) -> Option<u32> {
        if !(8..RING_READ).contains(&first) {
            let parent = link
                .filter(|&link| link < 8)
                .map_or(cell, |way| cell.neighbour_by_table(Direction::from_bits(way)));
            return self.visit_after(
                (cell, true, Onward { parent, order: Order::ByCostWhileStill }),
                first,
                budget,
                |source, cost| {
                    if !is_wanted(source) {
                        return;
                    }
                    let offset = |to: u16, from: u16| i32::from(to) - i32::from(from);
                    let way =
                        Direction::towards(offset(cell.x, source.x), offset(cell.y, source.y));
                    visit(source, way as u32, cost);
                },
            );
        }
        budget.charge(TELEPORTER_CREDITS);
        let link = self.teleporters().get(usize::try_from(first - 8).ok()?)?;
        if link.ends().1 == cell && self.is_open(link.ends().0) && is_wanted(link.ends().0) {
            visit(link.ends().0, first, link.cost().0);
        }
        Some(first + 1).filter(|&next| next < self.most_links())
    }
}
