//! The search proper: takes the best cell off the open list, and betters its neighbours.

use core::cell::Cell as Shared;

use budget_core::Budget;

use crate::geometry::Direction;
use crate::search::SearchError;
use crate::search::field::{Around, Store, after_steps};
use crate::search::grid::estimates::{Estimates, Taken};
use crate::search::grid::open::Entry;
use crate::search::place::Place;
use crate::space::{Grid, Moves, Price, Surface};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const EXPAND: u32 = 350;
    pub(super) const STALE: u32 = 190;
}

/// The most that a route can cost. It leaves room in 16 bits for the greatest rise of an estimate in one step.
const CEILING: u32 = 60_000;

/// Well above the ceiling, all costs are this one.
const DEAREST: u32 = u16::MAX as u32 - 1;

/// What the goal's cell holds. Each other that is reached holds that and its cost to the goal.
pub(super) const AT_GOAL: u32 = 1;

/// The rows that are filled, and how many values lie before them. One bounds check then also says if a cell needs more rows.
pub(super) struct Window<'a> {
    values: &'a [Shared<u16>],
    skipped: usize,
    stride: u16,
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub(super) fn new(store: &Store, values: &'a mut [u16]) -> Self {
        let part = store.filled_part();
        Self {
            skipped: part.start,
            values: Shared::from_mut(values.get_mut(part).unwrap_or_default()).as_slice_of_cells(),
            stride: store.stride,
        }
    }

    /// The value in a row and column of the store, margins included. Outside the window it is a wall's.
    #[inline(always)]
    pub(super) fn value(&self, place: Place) -> u32 {
        self.values
            .get(place.index(self.stride.into()).wrapping_sub(self.skipped))
            .map_or(0, |it| it.get().into())
    }
}

pub(super) enum Pause {
    Spent,
    Arrived,
    /// The next cell is in this row of the level, and one beside it is not filled.
    Beside(u16),
}

/// A piece expands one cell, drops one stale entry, or moves on to the next estimate.
#[inline(never)]
pub(super) fn advance(
    estimates: &mut Estimates<true>,
    pool: &mut [Entry],
    (level, &Window { values, skipped, stride }): (&impl Surface, &Window<'_>),
    budget: &mut Budget,
) -> Result<Pause, SearchError> {
    let (price, moves) =
        (credits::EXPAND.saturating_add(level.rule_credits()), level.cells().moves());
    while budget.has_credit() {
        let Some(Taken { place, heuristic, cost }) = estimates.take(pool) else {
            estimates.move_on::<false>(pool, budget)?;
            continue;
        };
        let Some(around) =
            Around::new(values, stride, place.index(stride.into()).wrapping_sub(skipped))
        else {
            return estimates
                .put_back(pool, place, cost, budget)
                .map(|()| Pause::Beside(place.cell().y));
        };
        if around.centre() != cost {
            let _ = budget.spend(credits::STALE);
            continue;
        }
        let _ = budget.spend(price);
        let (straight, diagonal) =
            after_steps(cost, level.rules().weight_of(place.cell()), DEAREST);
        if cost > CEILING + AT_GOAL {
            return Err(SearchError::CostOverflow);
        } else if heuristic == 0 {
            return Ok(Pause::Arrived);
        }
        let mut list = |way: Direction, _, value| {
            list(estimates, pool, place.moved(Place::offset(way as u32)), value)
        };
        around.offer_straight(straight, &mut list);
        if let Moves::Eight(corners) = moves {
            around.offer_diagonal(diagonal, corners, &mut list);
        }
        estimates.settle(budget)?;
    }
    Ok(Pause::Spent)
}

/// Thumb has too few registers to gain from inlining this.
#[cfg_attr(target_pointer_width = "64", inline(always))]
#[cfg_attr(not(target_pointer_width = "64"), inline(never))]
fn list(estimates: &mut Estimates<true>, pool: &mut [Entry], place: Place, value: u32) {
    estimates.list::<false>(pool, place, value);
}
