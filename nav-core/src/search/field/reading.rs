//! A cell's cost, and its move.

use core::fmt;

use budget_core::Budget;

use super::around::block;
use super::flood::{Flood, Phase, Purpose};
use super::store::{THREAT, Value, WALL};
use super::wave::price;
use crate::geometry::{Cell, Direction};
use crate::route::{Leg, Stride};
use crate::space::{Grid, Moves, Surface, look_up};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const MOVE: u32 = 900;
    pub(super) const SLOW_MOVE: u32 = 1_500;
    pub(super) const TELEPORTER: u32 = 24;
}

/// What a field has for an agent in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Take(Stride),
    /// No cell is better.
    Stay,
    /// The flood has not come yet.
    Wait,
    /// It has ended without.
    Lost,
}

/// A field whose type a crowd need not know.
pub struct Leads<'a> {
    /// [`Flood::lead`], on the field's level.
    pub lead: &'a dyn Fn(Cell, &mut Budget) -> Lead,
    /// [`Flood::height`].
    pub height: &'a dyn Fn(Cell) -> Option<u32>,
}

impl fmt::Debug for Leads<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Leads")
    }
}

impl Flood {
    #[inline(always)]
    pub fn cost<T: Value>(&self, values: &[T], cell: Cell) -> Option<u32> {
        let is_readable = !self.is_outdated && (self.purpose != Purpose::Away || self.is_fleeing);
        let value = self.store.value(values, cell);
        // No cell is less safe than a threat's own.
        let cost = if self.is_fleeing && value == THREAT {
            Some(self.wave.bound)
        } else {
            value.checked_sub(1)
        };
        cost.filter(|_| is_readable && value < self.wave.bound)
    }

    /// The same, or else its cost in the last flood. A lower one is a better place to be.
    #[inline(always)]
    pub fn height<T: Value>(&self, values: &[T], cell: Cell) -> Option<u32> {
        let value = self.store.value(values, cell);
        let is_known = match self.purpose {
            Purpose::Away => self.is_fleeing && THREAT < value && value < T::OLD,
            _ => value != T::FAR,
        };
        (value & !T::OLD).checked_sub(1).filter(|_| is_known)
    }

    pub fn next<T: Value>(&self, level: &impl Surface, values: &[T], cell: Cell) -> Option<Cell> {
        match level
            .cells()
            .is_open(cell)
            .then(|| self.best_link(level, values, (cell, true), &mut Budget::new(0)))?
        {
            Lead::Take(Stride::Walk(leg)) => Some(cell.neighbour(leg.direction)),
            Lead::Take(Stride::Teleport(to)) => Some(to),
            _ => None,
        }
    }

    /// From a door that has shut, it is the best way out.
    #[inline]
    pub fn lead<T: Value>(
        &self,
        level: &impl Surface,
        values: &[T],
        cell: Cell,
        budget: &mut Budget,
    ) -> Lead {
        self.best_link(level, values, (cell, look_up(level.cells(), cell, budget)), budget)
    }

    /// The link whose price and value add up to the least, of those that lead downhill. The first wins a tie.
    #[inline(never)]
    fn best_link<T: Value>(
        &self,
        level: &impl Surface,
        values: &[T],
        (cell, is_open): (Cell, bool),
        budget: &mut Budget,
    ) -> Lead {
        let (store, grid) = (&self.store, level.cells());
        let here = if is_open { store.value(values, cell) } else { WALL };
        let has_ended = matches!(self.phase, Phase::Done | Phase::Failed(_));
        let is_cut_off = has_ended || self.follows_another && here == T::FAR;
        let mut lead = if is_cut_off { Lead::Lost } else { Lead::Wait };
        let Some(slope) = self.slope::<T>(here, has_ended).filter(|_| store.contains(cell)) else {
            return lead;
        };
        if here != WALL && (here < self.wave.bound || here >= T::OLD) {
            // Any other cell with no move is behind a door that has shut since the flood.
            let may_be_end =
                here & !T::OLD == 1 || self.has_solid_source || self.purpose == Purpose::Away;
            lead = if may_be_end { Lead::Stay } else { Lead::Wait };
        }
        let (is_entering, is_inside) =
            (self.purpose == Purpose::From, store.surrounds::<T>(cell.y));
        let reading = u32::from(grid.neighbours_credits(cell)) + 4 * level.rule_credits();
        budget.charge(reading + if is_inside { credits::MOVE } else { credits::SLOW_MOVE });
        let moves = if is_open { grid.moves() } else { Moves::Four };
        let barred = if self.purpose == Purpose::Away { self.threats.ring(cell) } else { 0 };
        let ring = grid.neighbours(cell);
        let ways = grid.stagger().map_or_else(|| moves.allowed(ring), |it| ring & it.ring(cell));
        let ways = u32::from(ways) & !barred;
        let (mut best, way) = best_step::<T>(&self.ring(values, cell), slope, ways, |way| {
            price(level, cell, way, is_entering)
        });
        if best != NO_SCORE {
            lead = Lead::Take(Stride::Walk(Leg { direction: way, steps: 1 }));
        }
        for teleporter in level.teleporter_list() {
            let (from, to) = teleporter.ends();
            let (near, far) = if is_entering { (to, from) } else { (from, to) };
            budget.charge(credits::TELEPORTER);
            if near == cell
                && is_open
                && look_up(grid, far, budget)
                && let score = slope.score::<T>(store.value(values, far))
                && score != NO_SCORE
                && let sum = sum(score, teleporter.cost().0)
                && sum < best
            {
                (best, lead) = (sum, Lead::Take(Stride::Teleport(far)));
            }
        }
        lead
    }

    /// The values of a cell's neighbours, by direction. Those off the map mean nothing.
    #[inline(never)]
    fn ring<T: Value>(&self, values: &[T], cell: Cell) -> [u32; 8] {
        let corner = self.store.index::<T>(cell).wrapping_sub(usize::from(self.store.stride) + 1);
        match block(values, self.store.stride, corner).filter(|_| self.store.surrounds::<T>(cell.y))
        {
            Some([[a, b, c], [h, _, d], [g, f, e]]) => {
                [a.get(), b.get(), c.get(), d.get(), e.get(), f.get(), g.get(), h.get()]
            }
            None => core::array::from_fn(|way| {
                self.store.value(values, cell.neighbour(Direction::from_bits(way as u32)))
            }),
        }
    }

    /// Where a cell with this value may lead, if anywhere.
    #[inline(always)]
    fn slope<T: Value>(&self, here: u32, has_ended: bool) -> Option<Slope> {
        // Until a flood has ended, the last one's values stand.
        let end = if has_ended || self.purpose == Purpose::From { self.wave.bound } else { T::FAR };
        let (is_away, is_old) = (self.purpose == Purpose::Away, here >= T::OLD);
        let (downhill, uphill) = match here {
            _ if here >= end => return None,
            WALL | THREAT if self.is_fleeing => (THREAT + 1..T::OLD.min(end), T::OLD + 1),
            WALL if is_away => (0..0, 1),
            WALL => (1..end, u32::MAX),
            _ if !is_away => (1..here, u32::MAX),
            // The values of the flood from the threats rise away from them.
            _ if is_old && self.is_fleeing => (THREAT + 1..T::OLD, here),
            _ if here == T::OLD + THREAT => (here + 1..T::FAR, u32::MAX),
            _ if is_old => (T::OLD + THREAT + 1..here, u32::MAX),
            _ if self.is_fleeing => (THREAT + 1..here, u32::MAX),
            _ => (0..0, here),
        };
        Some(Slope {
            least: downhill.start,
            count: downhill.end.saturating_sub(downhill.start),
            uphill: if has_ended { u32::MAX } else { uphill },
        })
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
    fn score<T: Value>(self, value: u32) -> u32 {
        match value {
            _ if value.wrapping_sub(self.least) < self.count && value != T::OLD => value,
            _ if value > self.uphill => T::OLD | (T::FAR - value) >> 1,
            _ => NO_SCORE,
        }
    }
}

/// That of a value which a cell may not lead to.
const NO_SCORE: u32 = u32::MAX;

/// The least sum of a score and a price, and its way.
#[inline(never)]
fn best_step<T: Value>(
    ring: &[u32; 8],
    slope: Slope,
    ways: u32,
    price: impl Fn(Direction) -> Option<u32>,
) -> (u32, Direction) {
    let mut best = (NO_SCORE, Direction::North);
    for (bit, &value) in ring.iter().enumerate() {
        let (score, way) = (slope.score::<T>(value), Direction::from_bits(bit as u32));
        if score < best.0
            && ways >> bit & 1 == 1
            && let Some(sum) = price(way).map(|price| sum(score, price)).filter(|&sum| sum < best.0)
        {
            best = (sum, way);
        }
    }
    best
}

#[inline(always)]
fn sum(score: u32, price: u32) -> u32 {
    score.saturating_add(price).min(NO_SCORE - 1)
}
