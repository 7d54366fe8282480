//! Takes a unit that has nothing better to do towards a far goal, or away from an enemy that is too near to strike.
//!
//! One flood from the goal, over the bare terrain, serves each unit of a turn that has the same goal and gait. It goes only as far
//! as the furthest of them.

use core::cell::Cell as Shared;
use core::task::{Poll, ready};

use budget_core::Budget;

use super::Tactics;
use super::battle::UNIT_CREDITS;
use super::choice::{Chooser, Enemies};
use super::flood::{Asker, Flood, MOST_COST, Passage, Slot, Window};
use super::reach::{Cursor, PASSAGE_CREDITS};
use crate::geometry::Cell;
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 250;
    pub(super) const PLACE: u32 = 205;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Beginning,
    Clearing,
    Seeding,
    Spreading,
    Picking,
}

/// What a flood is from, and for whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Purpose {
    is_set: bool,
    is_for_enemies: bool,
    gait: u8,
    /// The goal, or else the enemies' hash.
    goal: Cell,
    hash: u32,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Advance {
    phase: Phase,
    /// A cell that costs more than a unit's points is a wall to it. So the flood suits those whose points lie between the dearest cell
    /// that it has entered and the cheapest that it has not.
    points: [u8; 2],
    /// How far it must back off from the landmark, or zero if it advances.
    least_steps: u8,
    purpose: Purpose,
    /// How many units have been looked at for seeds.
    units: usize,
    /// Where it makes for if the flood never comes.
    landmark: Cell,
    cursor: Cursor,
    /// The best place so far, and its rank: the way left from there, the threat and the cost.
    place: Cell,
    rank: [u32; 2],
    flood: Flood,
}

impl Advance {
    pub(super) const ZERO: Self = {
        let cell = Cell::new(0, 0);
        let purpose =
            Purpose { is_set: false, is_for_enemies: false, gait: 0, goal: cell, hash: 0 };
        Self {
            phase: Phase::Beginning,
            points: [0; 2],
            least_steps: 0,
            purpose,
            units: 0,
            landmark: cell,
            cursor: Cursor::ZERO,
            place: cell,
            rank: [0; 2],
            flood: Flood::ZERO,
        }
    };

    /// Drops the flood, since the terrain may have changed.
    pub(super) const fn forget(&mut self) {
        self.purpose.is_set = false;
    }

    pub(super) const fn start(&mut self) {
        self.phase = Phase::Beginning;
    }

    /// The answer is the place to move to.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        chooser: &Chooser<'_, impl Grid, impl Tactics, impl Fn(Cell) -> u16>,
        (enemies, slots): (&Enemies, &mut [Slot]),
        budget: &mut Budget,
    ) -> Poll<Cell> {
        loop {
            self.phase = match self.phase {
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Beginning => self.begin(chooser, enemies, budget),
                Phase::Clearing => ready!(self.flood.clear(slots, budget).map(|()| Phase::Seeding)),
                Phase::Seeding => self.seed(chooser, slots, budget),
                Phase::Spreading => {
                    ready!(self.spread(chooser, slots, budget).map(|()| Phase::Picking))
                }
                Phase::Picking => return self.pick(chooser, slots, budget),
            };
        }
    }

    #[inline(always)]
    fn begin<T>(
        &mut self,
        Chooser { grid, battle, number, unit, .. }: &Chooser<'_, impl Grid, impl Tactics, T>,
        &Enemies { nearest: (nearest, steps), hash, is_in_range }: &Enemies,
        budget: &mut Budget,
    ) -> Phase {
        budget.charge(credits::BEGIN);
        let goal = battle.goal(*number);
        self.landmark = goal.unwrap_or(if steps == u32::MAX { unit.cell } else { nearest });
        (self.cursor, self.place, self.rank) = (Cursor::ZERO, unit.cell, [u32::MAX; 2]);
        let backs_off = goal.is_none() && !is_in_range && steps < u32::from(*unit.range.start());
        self.least_steps = if backs_off { *unit.range.start() } else { 0 };
        if backs_off {
            return Phase::Picking;
        }
        let purpose = Purpose { is_set: true, gait: unit.gait, ..Self::ZERO.purpose };
        let purpose = match goal {
            Some(goal) => Purpose { goal, ..purpose },
            None => Purpose { is_for_enemies: true, hash, ..purpose },
        };
        if purpose == self.purpose && (self.points[0]..=self.points[1]).contains(&unit.points) {
            return Phase::Spreading;
        }
        (self.purpose, self.points, self.units) = (purpose, [0, u8::MAX], 0);
        self.flood.start(
            Window { width: grid.width(), height: grid.height(), ..Window::EMPTY },
            MOST_COST,
        );
        Phase::Clearing
    }

    #[inline(always)]
    fn seed<T>(
        &mut self,
        Chooser { battle, unit, .. }: &Chooser<'_, impl Grid, impl Tactics, T>,
        slots: &mut [Slot],
        budget: &mut Budget,
    ) -> Phase {
        budget.charge(UNIT_CREDITS);
        if !self.purpose.is_for_enemies {
            self.flood.seed(slots, self.purpose.goal);
            return Phase::Spreading;
        } else if self.units >= battle.unit_count() {
            return Phase::Spreading;
        } else if let Some(enemy) = battle.unit(self.units).filter(|it| it.side != unit.side) {
            self.flood.seed(slots, enemy.cell);
        }
        self.units += 1;
        Phase::Seeding
    }

    #[inline(always)]
    fn spread<T>(
        &mut self,
        &Chooser { grid, battle, number, unit, .. }: &Chooser<'_, impl Grid, impl Tactics, T>,
        slots: &mut [Slot],
        budget: &mut Budget,
    ) -> Poll<()> {
        let ([least, most], points) = (self.points.each_mut().map(Shared::from_mut), unit.points);
        let passage = move |cell| match battle.terrain_cost(number, cell) {
            Some(cost) if cost <= points => {
                least.set(least.get().max(cost));
                Passage::Open(cost)
            }
            cost => {
                most.set(most.get().min(cost.map_or(u8::MAX, |cost| cost.wrapping_sub(1))));
                Passage::Blocked
            }
        };
        let window = &self.flood.window;
        let until = window.place(unit.cell).map_or(0, |place| window.index(place));
        let cells = usize::from(window.width).wrapping_mul(window.height.into());
        let slots = slots.get_mut(..cells).unwrap_or_default();
        let asker = &Asker::new(grid, passage, PASSAGE_CREDITS);
        self.flood.spread::<true>(asker, (slots, until), budget).map(drop)
    }

    #[inline(always)]
    fn pick(
        &mut self,
        chooser: &Chooser<'_, impl Grid, impl Tactics, impl Fn(Cell) -> u16>,
        slots: &[Slot],
        budget: &mut Budget,
    ) -> Poll<Cell> {
        while budget.spend(Cursor::CREDITS) {
            let Poll::Ready(found) = chooser.reached.next(&mut self.cursor) else { continue };
            let Some((place, cost)) = found else { return Poll::Ready(self.place) };
            budget.charge(credits::PLACE);
            let left = self.way_left(slots, place).unwrap_or_else(|| {
                let steps = chooser.grid.steps_between(place, self.landmark);
                match self.least_steps {
                    0 => u32::from(MOST_COST) + 2 + steps,
                    least => u32::from(least).saturating_sub(steps),
                }
            });
            let rank = [left, u32::from((chooser.threat)(place)) << 8 | u32::from(cost)];
            if (rank[0], rank[1]) < (self.rank[0], self.rank[1]) {
                (self.place, self.rank) = (place, rank);
            }
        }
        Poll::Pending
    }

    /// The flood counts what it costs to enter a cell, which a unit that stands there has paid. So this is the cost of the next on its way.
    #[inline(always)]
    fn way_left(&self, slots: &[Slot], cell: Cell) -> Option<u32> {
        let window = &self.flood.window;
        let slot = Some(window.slot(slots, cell))
            .filter(|slot| slot.is_reached() && self.least_steps == 0)?;
        let next = || window.slot(slots, cell.neighbour_by_table(slot.way().opposite()));
        Some(if slot.cost() == 0 { 0 } else { u32::from(next().cost()) + 1 })
    }
}
