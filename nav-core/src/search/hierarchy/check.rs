//! Compares a terrain with the one that rooms were baked from.
//!
//! A terrain is made of the game's own functions, so nothing but reading it can tell. To read all of it would
//! cost more than the search, so only the teleporters and the rooms on the route are read.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::Cell;
use crate::space::{Grid, Rooms, Rules, Steps, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CELL: u32 = 130;
    pub(super) const TELEPORTER: u32 = 120;
}

/// What is being read, with the sum of its digests so far or what is left of the baked sum.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Check {
    Nothing,
    Teleporters { next: usize, sum: u32 },
    Room { room: u16, corners: [Cell; 2], at: Cell, rest: u32 },
}

impl Check {
    pub(super) const TELEPORTERS: Self = Self::Teleporters { next: 0, sum: 0 };

    pub(super) fn room(rooms: &Rooms<'_>, room: u16) -> Self {
        match rooms.digests.and_then(|it| it.room(room)) {
            Some((corners @ [at, _], rest)) => Self::Room { room, corners, at, rest },
            None => Self::Nothing,
        }
    }

    /// Whether the terrain is the same there. A piece is a cell or a teleporter.
    pub(super) fn step<R: Rules>(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, R>,
        budget: &mut Budget,
    ) -> Poll<bool> {
        let grid = terrain.grid();
        let is_same = match self {
            Self::Nothing => true,
            Self::Teleporters { next, sum } => {
                while let Some(teleporter) = terrain.teleporters().get(*next) {
                    if !budget.spend(credits::TELEPORTER) {
                        return Poll::Pending;
                    }
                    (*next, *sum) =
                        (*next + 1, sum.wrapping_add(Rooms::teleporter_digest(teleporter)));
                }
                rooms.digests.is_none_or(|it| it.teleporters == *sum)
            }
            Self::Room { room, corners: [first, last], at, rest } => {
                let price =
                    credits::CELL + u32::from(grid.is_open_credits()) + terrain.rule_credits();
                while at.y <= last.y && grid.contains(*at) {
                    if !budget.spend(price) {
                        return Poll::Pending;
                    } else if R::HAS_ONE_WAY {
                        budget.charge(
                            u32::from(grid.neighbours_credits(*at)) + 8 * terrain.rule_credits(),
                        );
                    }
                    if rooms.room_at(*at) == Some(*room) {
                        *rest = rest.wrapping_sub(Rooms::cell_digest(terrain, *at));
                    }
                    *at = match at.x < last.x {
                        true => Cell::new(at.x + 1, at.y),
                        false => Cell::new(first.x, at.y.saturating_add(1)),
                    };
                }
                *rest == 0
            }
        };
        *self = Self::Nothing;
        Poll::Ready(is_same)
    }
}
