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
use crate::space::canonical::{Successors, Turns};
use crate::space::{Grid, Moves};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const EXPAND: u32 = 240;
    pub(super) const BRANCH: u32 = 30;
    pub(super) const SUCCESSOR: u32 = 150;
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
    fn aim(&mut self, start: Cell, goal: Cell, width: u16, moves: Moves) {
        (self.heuristic, self.closest) = (Heuristic::new(goal, moves), Closest::new(start));
        self.width = width.into();
        self.open.reset(self.heuristic.at(start));
    }

    #[inline]
    fn seed(&mut self, pool: &mut [Entry]) -> Result<(), SearchError> {
        self.open.clear_buckets();
        self.push(pool, self.closest.place, 0).ok_or(SearchError::OpenListFull)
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
    pub(super) fn advance<G: Grid + ?Sized>(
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
            let _ =
                budget.spend(credits::EXPAND + u32::from(grid.neighbours_credits(place.cell())));
            let ring = grid.neighbours(place.cell());
            let mut turns = successors.get(ring, place.heading());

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
                let (next, step) = place.ahead();
                entry.place = next;
                let h = self.heuristic.at(next.cell());
                entry.note = h as u16;
                self.open.link(index, entry, cost.wrapping_add(step + h));
            } else {
                self.open.release(index, entry);
                let opened = self.branch(pool, place, turns, cost);
                budget.charge(credits::BRANCH + opened.unwrap_or(8) * credits::SUCCESSOR);
                opened.ok_or(SearchError::OpenListFull)?;
            }
        }
        Poll::Pending
    }

    /// Opens a cell's successors, and counts them. Few are closed already, so it is cheaper to find
    /// that out when they come off the list. `None` if the pool is full.
    #[inline(always)]
    fn branch(&mut self, pool: &mut [Entry], place: Place, turns: Turns, cost: u32) -> Option<u32> {
        let mut opened = 0;
        for turn in turns.iter() {
            let (next, step) = place.turned(turn).ahead();
            self.push(pool, next, cost.wrapping_add(step))?;
            opened += 1;
        }
        Some(opened)
    }

    /// Thumb has too few registers to gain from inlining this.
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn push(&mut self, pool: &mut [Entry], place: Place, cost: u32) -> Option<()> {
        let (index, entry) = self.open.claim(pool)?;
        entry.place = place;
        let h = self.heuristic.at(place.cell());
        entry.note = h as u16;
        self.open.link(index, entry, cost.wrapping_add(h));
        Some(())
    }
}
