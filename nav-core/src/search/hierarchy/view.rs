//! The level as one trip sees it: some rooms cell by cell, and the rest from portal to portal.

use budget_core::Budget;

use super::trip::Trip;
use crate::geometry::Cell;
use crate::search::general::Problem;
use crate::space::{BATCH, Grid, Onward, Order, Rooms, Rules, Space, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ROOM: u32 = 130;
    pub(super) const PORTAL: u32 = 260;
    pub(super) const LINK: u32 = 90;
}

pub(super) struct View<'a, 'b, G, R> {
    pub(super) rooms: &'a Rooms<'a>,
    pub(super) terrain: &'a Terrain<'b, G, R>,
    pub(super) trip: &'a Trip,
}

impl<G, R> View<'_, '_, G, R> {
    /// From a room that is seen cell by cell.
    #[inline(never)]
    fn may_enter(&self, room: u16, to: Cell, spent: &mut u32) -> bool {
        *spent += credits::ROOM;
        match self.rooms.room_at(to) {
            None => false,
            Some(other) if other == room => true,
            Some(_) if self.trip.is_leg => to == self.trip.goal,
            Some(other) => {
                *spent += credits::PORTAL;
                self.trip.is_seen_in_full(other) || self.rooms.portal(other, to).is_some()
            }
        }
    }
}

impl<G: Grid, R: Rules> Problem for View<'_, '_, G, R> {
    type Node = Cell;
    const IS_GRID: bool = true;

    fn number(&self, _: Cell) -> u32 {
        0
    }

    /// At a room's edge the piece is long enough without.
    fn is_worth_glances(&self, cell: Cell) -> bool {
        self.rooms.is_inside_block(cell)
    }

    fn visit_links(
        &self,
        (cell, mut onward): (Cell, Onward<Cell>),
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        let Self { rooms, terrain, trip } = self;
        budget.charge(credits::ROOM);
        let room = rooms.room_at(cell)?;
        let mut spent = 0;
        let more = if trip.is_leg || trip.is_seen_in_full(room) {
            let is_inside = rooms.is_inside_block(cell);
            if !is_inside {
                // The ways round the cell may be barred to this search, and to a parent in another room.
                spent += credits::ROOM;
                let parent = Some(onward.parent).filter(|&it| rooms.room_at(it) == Some(room));
                onward = Onward { parent: parent.unwrap_or(cell), order: Order::Any };
            }
            terrain.visit_after((cell, false, onward), first, budget, |to, price| {
                if is_inside && terrain.teleporters().is_empty()
                    || self.may_enter(room, to, &mut spent)
                {
                    visit(to, price);
                }
            })
        } else {
            spent += credits::PORTAL;
            let links = rooms.links(rooms.portal(room, cell)?, first);
            let more = (links.len() > BATCH).then_some(first.wrapping_add(BATCH as u32));
            for (to, price) in links.take(BATCH) {
                spent += credits::LINK + u32::from(terrain.grid().is_open_credits());
                if terrain.is_open(to) {
                    visit(to, price);
                }
            }
            more
        };
        budget.charge(spent);
        more
    }

    fn arrival(&self, cell: Cell) -> Option<u32> {
        (cell == self.trip.goal).then_some(0)
    }

    fn estimate(&self, cell: Cell) -> u32 {
        self.terrain.estimate(cell, self.trip.goal).0
    }

    fn distance(&self, cell: Cell) -> u32 {
        self.terrain.distance(cell, self.trip.goal).0
    }

    fn credits(&self) -> (u32, u32) {
        (self.terrain.estimate_credits().into(), self.terrain.distance_credits().into())
    }
}
