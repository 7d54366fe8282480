//! The search proper: takes the best cell off the open list, closes it, and makes its successors an offer.
//!
//! As in the uniform search, a cell may be listed more than once, and is closed when it first comes
//! off the list. Until then its byte holds the low seven bits of its latest cost, which is enough to
//! turn away most offers that are no better: see [`is_no_better`].

use core::task::Poll;

use budget_core::Budget;

use super::super::aim::{Closest, Heuristic};
use super::super::engine::Expansion;
use super::super::estimates::{Estimates, Taken};
use super::super::frontier::CLOSED;
use super::super::open::Entry;
use super::successors::{self, AHEAD};
use super::{DIAGONAL, EXTRA};
use crate::geometry::{Cell, Cost};
use crate::search::SearchError;
use crate::space::{Grid, ways_from};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const EXPAND: u32 = 540;
    pub(super) const OFFER: u32 = 90;
    pub(super) const HEX_OFFER: u32 = 120;
    pub(super) const STALE: u32 = 170;
}

/// Marks a cell's byte as listed, beside seven bits of cost.
const LISTED: u8 = 0x80;

/// In this order, the fields that the loop reads are within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Frontier {
    width: usize,
    closest: Closest,
    pub(super) estimates: Estimates<false>,
}

impl Expansion for Frontier {
    type Entry = Entry;

    const ZERO: Self = Self { width: 0, closest: Closest::ZERO, estimates: Estimates::ZERO };
    const IS_UNIFORM: bool = false;

    #[inline]
    fn aim<const HEX: bool>(&mut self, start: Cell, heuristic: Heuristic, width: u16) {
        (self.width, self.closest) = (width.into(), Closest::new(start));
        self.estimates.aim(heuristic);
    }

    #[inline]
    fn seed<const HEX: bool>(&mut self, pool: &mut [Entry]) -> Result<(), SearchError> {
        self.estimates.seed::<HEX>(pool, self.closest.place, 0)
    }

    #[inline(always)]
    fn state(&self) -> (usize, &Heuristic, &Closest) {
        (self.width, &self.estimates.heuristic, &self.closest)
    }
}

impl Frontier {
    /// A piece expands one cell, drops one stale entry, or moves on to the next estimate. It is ready when the goal is closed.
    #[inline(never)]
    pub(super) fn advance<const HEX: bool>(
        &mut self,
        (grid, weight): (&impl Grid, &impl Fn(Cell) -> u32),
        cells: &mut [u8],
        pool: &mut [Entry],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        while budget.has_credit() {
            let Some(Taken { place, heuristic, cost }) = self.estimates.take(pool) else {
                self.estimates.move_on::<HEX>(pool, budget)?;
                continue;
            };
            let Some(byte) =
                cells.get_mut(place.index(self.width)).filter(|byte| !is_closed(**byte))
            else {
                let _ = budget.spend(credits::STALE);
                continue;
            };
            if cost > Cost::MAX.0 {
                return Poll::Ready(Err(SearchError::CostOverflow));
            }
            *byte = CLOSED | place.heading() as u8;
            if heuristic < self.closest.heuristic {
                self.closest = Closest { place, heuristic, cost };
                if heuristic == 0 {
                    return Poll::Ready(Ok(()));
                }
            }
            let mut spent = credits::EXPAND + u32::from(grid.neighbours_credits(place.cell()));
            let allowed = u32::from(ways_from(grid, place.cell()));
            let allowed = (allowed * 0x101) >> place.heading();
            // The start has no parent, and the goal must not be left to another cell.
            let mut turns = if cost == 0 || heuristic <= DIAGONAL {
                allowed & 0xff
            } else if HEX {
                let ahead =
                    self.estimates.heuristic.stagger().ring_ahead(place.cell(), place.heading());
                allowed & u32::from(ahead.rotate_right(place.heading()))
            } else {
                successors::turns(place, allowed, weight)
            };
            while turns != 0 {
                let (next, length) =
                    if turns & AHEAD != 0 { place } else { place.turned(turns.trailing_zeros()) }
                        .ahead_on::<HEX>();
                (turns, spent) = (
                    turns & (turns - 1),
                    spent + if HEX { credits::HEX_OFFER } else { credits::OFFER },
                );
                let Some(byte) =
                    cells.get_mut(next.index(self.width)).filter(|byte| !is_closed(**byte))
                else {
                    continue;
                };
                let weight = weight(next.cell());
                let offer = cost.wrapping_add(length.wrapping_mul(weight));
                if *byte == 0 || !is_no_better(offer, *byte, weight, self.estimates.least_weight) {
                    *byte = LISTED | offer as u8;
                    self.estimates.list::<HEX>(pool, next, offer);
                }
            }
            let _ = budget.spend(spent);
            self.estimates.settle(budget)?;
        }
        Poll::Pending
    }
}

#[inline(always)]
const fn is_closed(byte: u8) -> bool {
    byte as i8 > 0
}

/// Whether an offer is sure to be no cheaper than the one in a listed cell's byte.
///
/// Offers come from neighbours in order of their estimates, and two neighbours of a cell are at
/// most two diagonal steps apart. So a later one can gain no more than that, and the difference
/// between a diagonal step and a straight one. Any other gain, modulo 128, is really a loss.
#[inline(always)]
const fn is_no_better(offer: u32, byte: u8, weight: u32, least: u32) -> bool {
    let most_gain = (2 * DIAGONAL).wrapping_mul(least).wrapping_add(EXTRA.wrapping_mul(weight));
    (offer.wrapping_sub(byte as u32) % 128).wrapping_add(most_gain) < 128
}
