//! Follows a route that has been found, hop by hop. A hop is a diagonal leg and a straight one, in either order.
//!
//! Labels lead only towards a hub. So each part of a route is climbed into the table and then read from there: the first
//! from the start and forwards, and each later one from its far end and backwards. If the table is too small for such a
//! part it keeps the last hops, and the rest are climbed again.

use core::task::Poll;

use budget_core::Budget;

use super::data::{Labels, Spot, Via};
use super::meeting::{Meeting, Memory};
use crate::route::Legs;
use crate::table::reader::field;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 290;
    pub(super) const CLIMB: u32 = 80;
    /// With writing its legs down, apart from their length.
    pub(super) const READ: u32 = 245;
}

/// How many hops one piece climbs. No table is smaller.
const BATCH: u32 = 16;

/// No climb passes so many subgoals, unless the data is corrupt.
const MAX_HOPS: u32 = 1 << 15;

/// Set in the cell that a hop climbs to, if its straight leg comes first.
const STRAIGHT_FIRST: u32 = 1 << 31;

#[inline(always)]
fn legs(from: Spot, to: Spot, is_straight_first: bool) -> Legs {
    let (mut columns, mut rows) = from.offset_to(to);
    // The diagonal, and the straight ways across and along, a hex digit each.
    let mut ways = 0x576_534;
    if rows < 0 {
        (rows, ways) = (-rows, 0x170_132);
    }
    if columns < 0 {
        (columns, ways) = (-columns, ways >> 12);
    }
    let pack = |steps: i32, way: u32| (steps as u32) << 3 | way & 7;
    let (diagonal, straight) = match columns - rows {
        more @ 0.. => (pack(rows, ways), pack(more, ways >> 4)),
        fewer => (pack(columns, ways), pack(-fewer, ways >> 8)),
    };
    if is_straight_first { Legs::new(straight, diagonal) } else { Legs::new(diagonal, straight) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    Done,
    Corrupt,
    /// Before a part, or the next stretch of one.
    Aiming,
    Climbing,
    Reading,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Walk {
    stage: Stage,
    is_at_hub: bool,
    /// Of the climb: its next subgoal `<< 1`, and 1 more if the straight leg there comes first; and its entry there.
    next: u32,
    entry: u32,
    /// How many hops it has made, and may make.
    depth: u32,
    most: u32,
    /// Of the reading: the last cell that it came to and its place in the climb; which way it goes, and how far.
    at: u32,
    place: u32,
    step: u32,
    end: u32,
    /// The hub at which the part begins or ends, and how its other end gets there.
    hub: u32,
    via: Via,
    /// How many parts may still come.
    parts: usize,
}

impl Walk {
    pub(super) const DONE: Self = Self {
        stage: Stage::Done,
        is_at_hub: false,
        next: 0,
        entry: 0,
        depth: 0,
        most: 0,
        at: 0,
        place: 0,
        step: 0,
        end: 0,
        hub: 0,
        via: Via::ZERO,
        parts: 0,
    };

    /// With no via for the start, the goal is one hop off.
    #[inline(always)]
    pub(super) fn begin<const DOORS: bool>(
        &mut self,
        meeting: &Meeting,
        via: Option<Via>,
        table: &mut [u32],
    ) {
        (self.at, self.hub) = (meeting.start.0, meeting.hub);
        if DOORS {
            self.parts = Labels::MAX_PORTALS;
        }
        if let Some(via) = via {
            (self.stage, self.via, self.step, self.most) = (Stage::Aiming, via, 1, MAX_HOPS);
        } else if let [goal, ..] = table {
            (*goal, self.at) = (meeting.goal.0, self.at | STRAIGHT_FIRST);
            (self.stage, self.place, self.step, self.end) = (Stage::Reading, 1, u32::MAX, 0);
            self.via = Via::seeing(self.hub);
        }
    }

    pub(super) fn is_corrupt(&self) -> bool {
        self.stage == Stage::Corrupt
    }

    /// Hands on the legs of each hop until the goal, or until `take` says to stop.
    #[inline(always)]
    pub(super) fn run<const DOORS: bool>(
        &mut self,
        (meeting, memory): (&Meeting, &mut Memory<'_>),
        budget: &mut Budget,
        mut take: impl FnMut(Legs) -> bool,
    ) -> Poll<()> {
        loop {
            match self.stage {
                Stage::Done | Stage::Corrupt => return Poll::Ready(()),
                _ if !budget.has_credit() => return Poll::Pending,
                Stage::Reading if self.place == self.end => self.turn::<DOORS>(meeting, memory),
                Stage::Reading => {
                    while self.place != self.end && budget.has_credit() {
                        if !self.read(memory.table, budget, &mut take) {
                            return Poll::Ready(());
                        }
                    }
                }
                Stage::Aiming | Stage::Climbing => {
                    let hops = self.climb::<DOORS>(memory, meeting.goal).unwrap_or_else(|| {
                        self.stage = Stage::Corrupt;
                        0
                    });
                    let _ = budget.spend(credits::PIECE + credits::CLIMB * (hops % (2 * BATCH)));
                }
            }
        }
    }

    /// Begins a climb to the hub.
    #[inline(always)]
    fn aim<const DOORS: bool>(&mut self, memory: &mut Memory<'_>, goal: Spot) -> Option<()> {
        let portal = self.far_portal::<DOORS>(memory).and_then(|it| memory.labels.subgoal(it));
        *memory.table.first_mut()? = portal.map_or(goal, |it| it.spot()).0;
        (self.stage, self.next, self.depth) = (Stage::Climbing, self.via.subgoal() << 1, 0);
        if self.via.subgoal() != self.hub {
            let later = memory
                .labels
                .entries(self.via)?
                .iter()
                .position(|it| field::<0, 2>(it) == self.hub)?;
            self.entry = self.via.first().wrapping_add(later as u32);
        }
        Some(())
    }

    /// Gives how many hops it made.
    #[inline(never)]
    fn climb<const DOORS: bool>(&mut self, memory: &mut Memory<'_>, goal: Spot) -> Option<u32> {
        if self.stage == Stage::Aiming {
            self.aim::<DOORS>(memory, goal)?;
        }
        let Memory { labels, table, .. } = memory;
        let (first, mask) = (self.depth, table.len().checked_sub(1)?);
        let last = self.most.min(first.wrapping_add(BATCH));
        let (mut depth, mut next, mut entry) = (first, self.next, self.entry);
        let is_at_hub = loop {
            let subgoal = labels.subgoal(next >> 1)?;
            depth = depth.wrapping_add(1);
            *table.get_mut(depth as usize & mask)? = subgoal.spot().0 | next << 31;
            if next >> 1 == self.hub {
                break true;
            }
            let hop = labels.hop(subgoal, entry)?;
            (next, entry) = (field::<0, 2>(hop), field::<2, 1>(hop));
            if depth >= last {
                break false;
            }
        };
        (self.depth, self.next, self.entry, self.is_at_hub) = (depth, next, entry, is_at_hub);
        if self.step == 1 {
            (self.stage, self.place, self.end) = (Stage::Reading, first, depth);
        } else if is_at_hub || depth >= self.most {
            self.at = *table.get(depth as usize & mask)?;
            (self.stage, self.place, self.end) =
                (Stage::Reading, depth, depth.saturating_sub(mask as u32));
        }
        (depth < MAX_HOPS).then_some(depth.wrapping_sub(first))
    }

    /// Gives out a hop. Returns whether `take` took it.
    #[inline(always)]
    fn read(
        &mut self,
        table: &[u32],
        budget: &mut Budget,
        take: &mut impl FnMut(Legs) -> bool,
    ) -> bool {
        self.place = self.place.wrapping_add(self.step);
        let Some(&to) = table.get(self.place as usize & table.len().wrapping_sub(1)) else {
            return false;
        };
        let from = core::mem::replace(&mut self.at, to);
        let order = if self.step == 1 { to } else { !from };
        let legs = legs(Spot(from << 1 >> 1), Spot(to << 1 >> 1), order >= STRAIGHT_FIRST);
        let _ = budget.spend(credits::READ + legs.length_credits());
        take(legs)
    }

    /// Chooses what to climb next, once all that was climbed has been read.
    #[inline(always)]
    fn turn<const DOORS: bool>(&mut self, meeting: &Meeting, memory: &Memory<'_>) {
        self.stage = Stage::Aiming;
        if self.step == 1 && !self.is_at_hub {
            self.stage = Stage::Climbing;
        } else if self.step == 1 {
            (self.via, self.step) = (meeting.via, u32::MAX);
        } else if self.end > 0 {
            self.most = self.end;
        } else if let Some(number) = self.far_portal::<DOORS>(memory)
            && let Some(portal) = memory.portals.get(number as usize)
            && let Some(parts) = self.parts.checked_sub(1)
        {
            (self.hub, self.via, self.most, self.parts) = (number, portal.via, MAX_HOPS, parts);
        } else {
            self.stage = Stage::Done;
        }
    }

    /// The portal at which the part ends, unless that is the goal.
    #[inline(always)]
    fn far_portal<const DOORS: bool>(&self, memory: &Memory<'_>) -> Option<u32> {
        Some(self.via.subgoal())
            .filter(|&it| DOORS && it != self.hub && (it as usize) < memory.portals.len())
    }
}
