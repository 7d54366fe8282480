//! The search proper: takes the best cell off the open list, closes it, and opens its successors.
//!
//! Costs wrap, because a corrupt level can lead off the map, where estimates mean nothing. Each
//! cell is still closed only once, so the search ends.

use core::task::Poll;

use budget_core::Budget;

use super::aim::{Closest, Heuristic};
use super::engine::Expansion;
use super::open::{Entry, Open};
use crate::geometry::{Cell, Cost};
use crate::search::SearchError;
use crate::search::place::Place;
use crate::space::Grid;
use crate::space::canonical::{Successors, Turns};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const EXPAND: u32 = 240;
    pub(super) const BRANCH: u32 = 30;
    pub(super) const SUCCESSOR: u32 = 150;
    pub(super) const HEX: u32 = 50;
    pub(super) const STALE: u32 = 90;
    pub(super) const NEXT_BUCKET: u32 = 50;
    pub(super) const EMPTY_BUCKET: u32 = 16;
}

/// The most that one step can raise f.
const MAX_GAP: u32 = 2 * Cost::DIAGONAL.0;

/// Marks a cell's byte as closed, beside the heading that entered it.
pub(super) const CLOSED: u8 = 8;

/// In this order, the fields that the loop reads are within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Frontier {
    width: usize,
    heuristic: Heuristic,
    closest: Closest,
    pub(super) open: Open<64>,
}

impl Expansion for Frontier {
    type Entry = Entry;

    const ZERO: Self =
        Self { width: 0, heuristic: Heuristic::ZERO, closest: Closest::ZERO, open: Open::ZERO };
    const IS_UNIFORM: bool = true;

    #[inline]
    fn aim<const HEX: bool>(&mut self, start: Cell, heuristic: Heuristic, width: u16) {
        (self.heuristic, self.closest) = (heuristic, Closest::new(start));
        self.width = width.into();
        self.open.reset(self.heuristic.at::<HEX>(start));
    }

    #[inline]
    fn seed<const HEX: bool>(&mut self, pool: &mut [Entry]) -> Result<(), SearchError> {
        self.open.clear_buckets();
        self.push::<HEX>(pool, self.closest.place, 0).ok_or(SearchError::OpenListFull)
    }

    #[inline(always)]
    fn state(&self) -> (usize, &Heuristic, &Closest) {
        (self.width, &self.heuristic, &self.closest)
    }
}

impl Frontier {
    /// A piece expands one cell, drops one stale entry, or moves on to the next bucket. It is
    /// ready when the goal is closed.
    #[inline(never)]
    pub(super) fn advance<G: Grid + ?Sized, const HEX: bool>(
        &mut self,
        grid: &G,
        cells: &mut [u8],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let successors = Successors::of(grid.moves());
        while budget.has_credit() {
            let Some((index, entry)) = self.open.take(pool) else {
                let gap = self.open.next_bucket(self.open.f().wrapping_add(MAX_GAP));
                let _ = budget
                    .spend(credits::NEXT_BUCKET + gap.unwrap_or(MAX_GAP) * credits::EMPTY_BUCKET);
                gap.ok_or(SearchError::NoPath)?;
                continue;
            };
            let place = entry.place;
            let Some(byte @ 0) = cells.get_mut(place.index(self.width)) else {
                self.open.release(index, entry);
                let _ = budget.spend(credits::STALE);
                continue;
            };
            *byte = CLOSED | place.heading() as u8;
            let _ = budget.spend(
                credits::EXPAND
                    + if HEX { 2 * credits::HEX } else { 0 }
                    + u32::from(grid.neighbours_credits(place.cell())),
            );
            let ring = grid.neighbours(place.cell());
            let (ring, mut turns) = match HEX {
                true => self.onward_on_hexagons(place, ring),
                false => (ring, successors.get(ring, place.heading())),
            };

            let h = u32::from(entry.note);
            let cost = self.open.f().wrapping_sub(h);
            if h < self.closest.heuristic {
                self.closest = Closest { place, heuristic: h, cost };
                if h == 0 {
                    return Poll::Ready(Ok(()));
                } else if cost == 0 {
                    turns = Turns::from_start(grid.moves(), ring);
                }
            }

            if turns == Turns::AHEAD {
                // Four cells in five lie on a straight run. The entry just moves along it.
                let (next, step) = place.ahead_on::<HEX>();
                entry.place = next;
                let h = self.heuristic.at::<HEX>(next.cell());
                entry.note = h as u16;
                self.open.link(index, entry, cost.wrapping_add(step + h));
            } else {
                self.open.release(index, entry);
                let opened = self.branch::<HEX>(pool, place, turns, cost);
                budget.charge(
                    credits::BRANCH
                        + opened.unwrap_or(8)
                            * (credits::SUCCESSOR + if HEX { credits::HEX } else { 0 }),
                );
                opened.ok_or(SearchError::OpenListFull)?;
            }
        }
        Poll::Pending
    }

    /// Of a hexagon's ring, its neighbours; and the turns to those that may be needed.
    #[inline(always)]
    fn onward_on_hexagons(&self, place: Place, ring: u8) -> (u8, Turns) {
        let (stagger, cell, heading) = (self.heuristic.stagger(), place.cell(), place.heading());
        (
            ring & stagger.ring(cell),
            Turns::from_ring(ring & stagger.ring_ahead(cell, heading), heading),
        )
    }

    /// Opens a cell's successors, and counts them. Few are closed already, so it is cheaper to find
    /// that out when they come off the list. `None` if the pool is full.
    #[inline(always)]
    fn branch<const HEX: bool>(
        &mut self,
        pool: &mut [Entry],
        place: Place,
        turns: Turns,
        cost: u32,
    ) -> Option<u32> {
        let mut opened = 0;
        for turn in turns.iter() {
            let (next, step) = place.turned(turn).ahead_on::<HEX>();
            self.push::<HEX>(pool, next, cost.wrapping_add(step))?;
            opened += 1;
        }
        Some(opened)
    }

    /// Thumb has too few registers to gain from inlining this.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn push<const HEX: bool>(&mut self, pool: &mut [Entry], place: Place, cost: u32) -> Option<()> {
        let (index, entry) = self.open.claim(pool)?;
        entry.place = place;
        let h = self.heuristic.at::<HEX>(place.cell());
        entry.note = h as u16;
        self.open.link(index, entry, cost.wrapping_add(h));
        Some(())
    }
}
