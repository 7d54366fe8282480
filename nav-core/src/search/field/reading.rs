//! A cell's cost, and its move.

use budget_core::Budget;

use super::flood::{Flood, Phase, Purpose};
use super::store::{Value, WALL};
use super::wave::{offset, price};
use crate::geometry::{Cell, Direction};
use crate::route::{Leg, Stride};
use crate::space::{Grid, Moves, Surface, look_up};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const MOVE: u32 = 620;
    pub(super) const SLOW_MOVE: u32 = 1_200;
    pub(super) const TELEPORTER: u32 = 24;
}

/// What a field has for an agent in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lead {
    Take(Stride),
    /// No cell is better.
    Stay,
    /// The flood has not come yet.
    Wait,
    /// It has ended without.
    Lost,
}

impl Flood {
    #[inline(always)]
    pub fn cost<T: Value>(&self, values: &[T], cell: Cell) -> Option<u32> {
        let is_readable = !self.is_outdated && (self.purpose != Purpose::Away || self.is_fleeing);
        let value = self.store.value(values, cell);
        value.checked_sub(1).filter(|_| is_readable && value < self.wave.bound)
    }

    pub fn next<T: Value>(&self, level: &impl Surface, values: &[T], cell: Cell) -> Option<Cell> {
        match level.cells().is_open(cell).then(|| self.lead(level, values, cell, &mut Budget::new(0)))? {
            Lead::Take(Stride::Walk(leg)) => Some(cell.neighbour(leg.direction)),
            Lead::Take(Stride::Teleport(to)) => Some(to),
            _ => None,
        }
    }

    /// The link whose price and value add up to the least, of those that lead downhill. The first wins a tie. From a door
    /// that has shut, it is the best way out.
    #[inline(never)]
    pub(super) fn lead<T: Value>(&self, level: &impl Surface, values: &[T], cell: Cell, budget: &mut Budget) -> Lead {
        let (store, grid) = (&self.store, level.cells());
        let is_open = look_up(grid, cell, budget);
        let here = if is_open { store.value(values, cell) } else { WALL };
        let has_ended = matches!(self.phase, Phase::Done | Phase::Failed(_));
        let mut lead = if has_ended { Lead::Lost } else { Lead::Wait };
        let Some(slope) = self.slope::<T>(here, has_ended).filter(|_| store.contains(cell)) else { return lead };
        if here != WALL && (here < self.wave.bound || here >= T::OLD) {
            lead = Lead::Stay;
        }
        let (is_entering, is_inside) = (self.purpose == Purpose::From, store.surrounds::<T>(cell.y));
        let reading = u32::from(grid.neighbours_credits(cell)) + 4 * level.rule_credits();
        budget.charge(reading + if is_inside { credits::MOVE } else { credits::SLOW_MOVE });
        let moves = if is_open { grid.moves() } else { Moves::Four };
        let (index, mut ways) = (store.index::<T>(cell), u32::from(moves.allowed(grid.neighbours(cell))));
        let (mut best, mut bit) = (u32::MAX, 0);
        while ways != 0 {
            let (direction, is_allowed) = (Direction::from_bits(bit), ways & 1 == 1);
            (ways, bit) = (ways >> 1, bit + 1);
            let value = match is_inside {
                _ if !is_allowed => continue,
                true => values.get(index.wrapping_add(offset(direction, store.stride.into()) as i32 as usize)).map_or(WALL, |it| it.get()),
                false => store.value(values, cell.neighbour(direction)),
            };
            if let Some(score) = slope.score::<T>(value).filter(|&it| it < best)
                && let Some(sum) = price(level, cell, direction, is_entering).map(|it| sum(score, it))
                && sum < best
            {
                (best, lead) = (sum, Lead::Take(Stride::Walk(Leg { direction, steps: 1 })));
            }
        }
        for teleporter in level.teleporter_list() {
            let (from, to) = teleporter.ends();
            let (near, far) = if is_entering { (to, from) } else { (from, to) };
            budget.charge(credits::TELEPORTER);
            if near == cell
                && is_open
                && look_up(grid, far, budget)
                && let Some(sum) = slope.score::<T>(store.value(values, far)).map(|it| sum(it, teleporter.cost().0))
                && sum < best
            {
                (best, lead) = (sum, Lead::Take(Stride::Teleport(far)));
            }
        }
        lead
    }

    /// Where a cell with this value may lead, if anywhere.
    #[inline(always)]
    fn slope<T: Value>(&self, here: u32, has_ended: bool) -> Option<Slope> {
        // Until a flood has ended, the last one's values stand.
        let end = if has_ended || self.purpose == Purpose::From { self.wave.bound } else { T::FAR };
        let (is_away, is_old) = (self.purpose == Purpose::Away, here >= T::OLD);
        let (downhill, uphill) = match here {
            _ if here >= end => return None,
            // A threat's own cell is a wall to the second flood.
            WALL if is_away => (1..if self.is_fleeing { T::OLD.min(end) } else { 0 }, if self.is_fleeing { T::OLD + 1 } else { 1 }),
            WALL => (1..end, u32::MAX),
            _ if !is_away => (1..here, u32::MAX),
            // The values of the flood from the threats rise away from them.
            _ if is_old && self.is_fleeing => (1..T::OLD, here),
            _ if is_old => (T::OLD..here, u32::MAX),
            _ if self.is_fleeing => (1..here, u32::MAX),
            _ => (0..0, here),
        };
        Some(Slope { least: downhill.start, count: downhill.end.saturating_sub(downhill.start), uphill: if has_ended { u32::MAX } else { uphill } })
    }
}

/// The values that a cell may lead to: so many from `least` on, the lower the better; or else those above `uphill`, the
/// higher the better.
#[derive(Clone, Copy)]
struct Slope {
    least: u32,
    count: u32,
    uphill: u32,
}

impl Slope {
    #[inline(always)]
    fn score<T: Value>(self, value: u32) -> Option<u32> {
        if value.wrapping_sub(self.least) < self.count && value != T::OLD {
            return Some(value);
        }
        (value > self.uphill).then(|| T::OLD | (T::FAR - value) >> 1)
    }
}

#[inline(always)]
fn sum(score: u32, price: u32) -> u32 {
    score.saturating_add(price).min(u32::MAX - 1)
}
