//! Where a flood begins: at its sources, beside those that are solid, or at the refuges from them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::flood::Flood;
use super::open::Full;
use super::scan::Scan;
use super::store::{Store, THREAT, Value, WALL};
use super::wave::{Memory, price};
use crate::geometry::{Cell, Direction};
use crate::space::metric::{Metric, nearness};
use crate::space::{Moves, Price, Surface, allowed};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const WINDOW: u32 = 260;
    pub(super) const CANDIDATE: u32 = 170;
    pub(super) const SLOPE: u32 = 52;
    pub(super) const REFUGE: u32 = 1_280;
}

/// Finds the open cells that are nearest to a solid source, of those that the flood has not reached. It looks through
/// ever larger squares, and through the last again to seed them.
#[derive(Clone, Debug)]
pub(super) struct Shore {
    source: Cell,
    radius: u16,
    stage: Stage,
    /// The square of the distance to the nearest so far.
    nearest: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Stage {
    Widening,
    Looking,
    Seeding,
}

impl Shore {
    pub(super) const ZERO: Self =
        Self { source: Cell::new(0, 0), radius: 0, stage: Stage::Widening, nearest: 0 };

    pub(super) const fn new(source: Cell) -> Self {
        Self { source, radius: 1, stage: Stage::Widening, nearest: u32::MAX }
    }
}

impl Flood {
    /// Whether it found any within the limit.
    #[inline(never)]
    pub(super) fn seed_shore<T: Value, S: Surface>(
        &mut self,
        level: &S,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Poll<Result<bool, Full>> {
        let source = self.shore.source;
        loop {
            if self.shore.stage == Stage::Widening {
                self.store.want::<T>(source.y, self.shore.radius.saturating_add(1));
                ready!(self.store.fill::<_, true>(level.cells(), memory.values, budget));
                if !budget.spend(credits::WINDOW) {
                    return Poll::Pending;
                }
                (self.scan, self.shore.stage) =
                    (Scan::around(&self.store, source, self.shore.radius), Stage::Looking);
            }
            let Shore { radius, stage, nearest, .. } = self.shore;
            if let Some(cell) = ready!(self.scan.next(
                (&self.store, memory.values),
                |_, value| value >= T::OLD,
                (0, budget)
            )) {
                budget.charge(credits::CANDIDATE);
                let gap = nearness(level.cells(), cell, source);
                self.shore.nearest = nearest.min(gap);
                if stage == Stage::Seeding && gap == nearest {
                    let value = Metric::plain(Moves::default()).on(level.cells(), source, cell) + 1;
                    self.wave.offer::<T, S>(
                        (level, &self.store),
                        memory,
                        cell,
                        value.max(self.wave.bound),
                    )?;
                }
                continue;
            }
            let is_widest = radius >= self.store.width.max(self.store.height)
                || u32::from(radius) * 12 >= self.limit;
            if stage == Stage::Seeding || is_widest && nearest == u32::MAX {
                return Poll::Ready(Ok(stage == Stage::Seeding));
            } else if is_widest || nearest <= u32::from(radius).wrapping_mul(radius.into()) {
                (self.scan, self.shore.stage) =
                    (Scan::around(&self.store, source, radius), Stage::Seeding);
            } else {
                (self.shore.radius, self.shore.stage) = (radius.saturating_mul(2), Stage::Widening);
            }
        }
    }

    /// Seeds each cell from which no step leads further from the threats, and marks those. The values are those of
    /// the flood from the threats, aged; `reach` is the first that it did not make final.
    #[inline(never)]
    pub(super) fn seed_refuges<T: Value, S: Surface>(
        &mut self,
        level: &S,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Poll<Result<(), Full>> {
        let (reach, stride) = (self.reach | T::OLD, usize::from(self.store.stride));
        // A neighbour that has been seeded was no nearer.
        let is_further = |value: u32, here: u32| {
            value > THREAT && (value < T::OLD || here < value && value < reach)
        };
        loop {
            let (store, values) = (&self.store, &*memory.values);
            let may_be_wanted = |index: usize, here: u32| {
                let is_above = |index: usize| {
                    values.get(index).is_some_and(|it| here < it.get() && it.get() < reach)
                };
                // With no margin, the cells before and after may be in other rows.
                let has_slope = || {
                    is_above(index.wrapping_add(stride))
                        || is_above(index.wrapping_sub(stride))
                        || T::MARGIN > 0
                            && (is_above(index.wrapping_add(1)) || is_above(index.wrapping_sub(1)))
                };
                here > T::OLD
                    && here != T::FAR
                    && (here == T::OLD + 1 || S::Rules::HAS_ONE_WAY || !has_slope())
            };
            let Some(cell) =
                ready!(self.scan.next((store, values), may_be_wanted, (credits::SLOPE, budget)))
            else {
                return Poll::Ready(Ok(()));
            };
            let here = store.value(values, cell);
            if here == T::OLD + 1 || here >= reach {
                let value = T::new(if here >= reach { T::FAR } else { THREAT });
                memory
                    .values
                    .get_mut(store.index::<T>(cell))
                    .into_iter()
                    .for_each(|it| *it = value);
            } else if is_refuge(
                level,
                (store, values),
                cell,
                |value| is_further(value, here),
                budget,
            ) {
                // Each step of distance from the threat is worth a step and a quarter of walking.
                let shortfall = reach - here;
                let value = THREAT + shortfall + shortfall / 4;
                self.wave.offer::<T, S>((level, &self.store), memory, cell, value)?;
            }
        }
    }
}

#[inline(always)]
fn is_refuge<T: Value>(
    level: &impl Surface,
    (store, values): (&Store, &[T]),
    cell: Cell,
    is_further: impl Fn(u32) -> bool,
    budget: &mut Budget,
) -> bool {
    let mut ring = 0;
    // The straight ways first, which mostly settle it.
    for way in [3, 7, 1, 5, 0, 2, 4, 6].map(Direction::from_bits) {
        budget.charge(credits::REFUGE / 8);
        let value = store.value(values, cell.neighbour(way));
        ring |= u8::from(value != WALL) << way as u8;
        if is_further(value) && allowed(level.cells(), cell, ring) >> way as u8 & 1 == 1 {
            budget.charge(level.rule_credits());
            if price(level, cell, way, false).is_some() {
                return false;
            }
        }
    }
    true
}
