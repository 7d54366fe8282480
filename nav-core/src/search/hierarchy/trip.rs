//! What one room-to-room search knows of its level: which rooms to see in full, and whether the rooms were
//! baked from this terrain.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::check::Check;
use crate::geometry::{Cell, Direction};
use crate::search::{SearchError, check_goal, check_start};
use crate::space::{Grid, Node, Rooms, Rules, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 100;
    pub(super) const FORGET_EDITS: u32 = 330;
    pub(super) const EDIT: u32 = 800;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Phase {
    /// Searching, or repeating what the search says.
    Plain,
    /// With this many edits read.
    ReadingEdits(u32),
    /// With this many of the two checked.
    CheckingEnds(u8),
    Searching,
    /// Dropping all but the first cell in each room: the last node kept and its room, the next node,
    /// and how many are left.
    Thinning {
        kept: u16,
        room: Option<u16>,
        next: u16,
        left: u32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Trip {
    pub(super) phase: Phase,
    pub(super) is_leg: bool,
    /// Whether only reading its cells can tell that the terrain is the one that was baked.
    checks_cells: bool,
    pub(super) goal: Cell,
    end_rooms: [u16; 2],
    check: Check,
    /// A bit for each room near an edit, modulo 1,024. A room that shares a bit costs only time.
    edited: [u32; 32],
}

impl Trip {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Plain,
        is_leg: false,
        checks_cells: false,
        goal: Cell::ZERO,
        end_rooms: [0; 2],
        check: Check::Nothing,
        edited: [0; 32],
    };

    pub(super) fn aim<R: Rules>(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, R>,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        (self.phase, self.check, self.is_leg, self.goal) =
            (Phase::Plain, Check::Nothing, true, goal);
        let (baked, lent) = (rooms.grid(), terrain.grid());
        crate::search::check_squares(lent)?;
        let is_baked_grid = R::IS_PLAIN && lent.baked_from() == baked.baked_from();
        self.checks_cells = !is_baked_grid;
        if (baked.width(), baked.height(), baked.moves())
            != (lent.width(), lent.height(), lent.moves())
            || R::IS_PLAIN && rooms.digests.is_some_and(|it| !it.is_uniform)
        {
            return Err(SearchError::WrongLevel);
        }
        self.end_rooms = [rooms.room_at(start).unwrap_or(0), rooms.room_at(goal).unwrap_or(0)];
        check_start(terrain, start).and_then(|()| check_goal(terrain, goal))
    }

    /// Does all that must come before the search goes on.
    pub(super) fn prepare(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        loop {
            if !ready!(self.check.step(rooms, terrain, budget)) {
                self.phase = Phase::Plain;
                return Poll::Ready(Err(SearchError::WrongLevel));
            }
            self.phase = match self.phase {
                Phase::ReadingEdits(_) | Phase::CheckingEnds(_)
                    if !budget.spend(credits::PIECE) =>
                {
                    return Poll::Pending;
                }
                Phase::ReadingEdits(index) => self.read_edit(rooms, terrain.grid(), index, budget),
                Phase::CheckingEnds(done) => {
                    let [first, last] = self.end_rooms;
                    self.begin_check(rooms, if done == 0 { first } else { last });
                    if done == 0 && first != last {
                        Phase::CheckingEnds(1)
                    } else {
                        Phase::Searching
                    }
                }
                _ => return Poll::Ready(Ok(())),
            };
        }
    }

    /// An edit bears on every step between its neighbours, so their rooms count too.
    fn read_edit(
        &mut self,
        rooms: &Rooms<'_>,
        grid: &impl Grid,
        index: u32,
        budget: &mut Budget,
    ) -> Phase {
        if index == 0 {
            budget.charge(credits::FORGET_EDITS);
            self.edited = [0; 32];
        }
        let Some((cell, next)) = grid.edited_cell(index).zip(index.checked_add(1)) else {
            self.check = Check::TELEPORTERS;
            return Phase::CheckingEnds(0);
        };
        budget.charge(credits::EDIT);
        let around = (0..8).map(|bit| cell.neighbour(Direction::from_bits(bit)));
        for room in around.chain([cell]).filter_map(|cell| rooms.room_at(cell)) {
            if let Some(word) = self.edited.get_mut(usize::from(room / 32 % 32)) {
                *word |= 1 << (room % 32);
            }
        }
        Phase::ReadingEdits(next)
    }

    /// Has a room that the route passes checked by the next `prepare`. Returns whether it needs to be.
    pub(super) fn check_on_the_way(&mut self, rooms: &Rooms<'_>, room: u16) -> bool {
        !self.end_rooms.contains(&room) && self.begin_check(rooms, room)
    }

    fn begin_check(&mut self, rooms: &Rooms<'_>, room: u16) -> bool {
        let is_needed = self.checks_cells && !self.is_edited(room);
        if is_needed {
            self.check = Check::room(rooms, room);
        }
        is_needed
    }

    #[inline]
    fn is_edited(&self, room: u16) -> bool {
        let word = self.edited.get(usize::from(room / 32 % 32));
        word.is_some_and(|word| word >> (room % 32) & 1 == 1)
    }

    #[inline]
    pub(super) fn is_seen_in_full(&self, room: u16) -> bool {
        self.end_rooms.contains(&room) || self.is_edited(room)
    }
}
