//! Puts each place and target to the game's score, and keeps the best.

use core::ops::Range;
use core::task::Poll;

use budget_core::Budget;

use super::battle::UNIT_CREDITS;
use super::range::{ROW_CREDITS, Sweep};
use super::reach::{Cursor, Reached};
use super::{Order, Prospect, Tactics, Unit};
use crate::geometry::Cell;
use crate::space::{Grid, Node};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PLACE: u32 = 80;
    pub(super) const OFFER: u32 = 105;
}

/// What the choice has seen of the unit's enemies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Enemies {
    /// The nearest as the crow flies, and its distance, which is `u32::MAX` if there is none.
    pub(super) nearest: (Cell, u32),
    /// Changes when one moves or falls.
    pub(super) hash: u32,
    /// Whether any target was in range of any place, whatever the game made of that.
    pub(super) is_in_range: bool,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Choice {
    is_scored: bool,
    cost: u8,
    score: i32,
    /// How many units have been looked at. The last is the target, round which it sweeps for places.
    units: usize,
    row: u16,
    columns: [Range<u16>; 2],
    sweep: Sweep,
    /// Once there are no more, it reads the places with no target.
    cursor: Cursor,
    place: Cell,
    /// One more than its number, or zero.
    target: usize,
    pub(super) enemies: Enemies,
}

/// Who is choosing, and among what.
pub(super) struct Chooser<'a, G, B, T> {
    pub(super) grid: &'a G,
    pub(super) battle: &'a B,
    pub(super) number: usize,
    pub(super) unit: &'a Unit,
    pub(super) reached: Reached<'a>,
    pub(super) threat: T,
}

impl Choice {
    pub(super) const ZERO: Self = Self {
        is_scored: false,
        cost: 0,
        score: 0,
        units: 0,
        row: 0,
        columns: [0..0, 0..0],
        sweep: Sweep::DONE,
        cursor: Cursor::ZERO,
        place: Cell::new(0, 0),
        target: 0,
        enemies: Enemies { nearest: (Cell::new(0, 0), 0), hash: 0, is_in_range: false },
    };

    pub(super) const fn start(&mut self) {
        *self = Self::ZERO;
        self.enemies.nearest.1 = u32::MAX;
    }

    /// The answer is the best order, unless the game has ruled all out.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        chooser: &Chooser<'_, impl Grid, impl Tactics, impl Fn(Cell) -> u16>,
        budget: &mut Budget,
    ) -> Poll<Option<Order>> {
        while budget.has_credit() {
            let [western, eastern] = &mut self.columns;
            let found = if let Some(x) = western.next().or_else(|| eastern.next()) {
                let _ = budget.spend(credits::PLACE);
                let place = Cell::new(x, self.row);
                chooser.reached.cost(place).map(|cost| (place, cost, self.units))
            } else if !self.sweep.is_done() {
                let _ = budget.spend(ROW_CREDITS);
                (self.row, self.columns) = self.sweep.next(chooser.grid);
                None
            } else if self.units < chooser.battle.unit_count() {
                let _ = budget.spend(UNIT_CREDITS);
                self.look(chooser);
                None
            } else {
                let _ = budget.spend(Cursor::CREDITS);
                match chooser.reached.next(&mut self.cursor) {
                    Poll::Ready(None) => {
                        let (unit, target) = (chooser.number, self.target.checked_sub(1));
                        return Poll::Ready(self.is_scored.then_some(Order {
                            unit,
                            place: self.place,
                            target,
                        }));
                    }
                    Poll::Ready(found) => found.map(|(place, cost)| (place, cost, 0)),
                    Poll::Pending => None,
                }
            };
            if let Some(found) = found {
                budget.charge(credits::OFFER + u32::from(chooser.battle.score_credits()));
                self.offer(chooser, found);
            }
        }
        Poll::Pending
    }

    #[inline(always)]
    fn look(
        &mut self,
        chooser: &Chooser<'_, impl Grid, impl Tactics, impl Fn(Cell) -> u16>,
    ) -> Option<()> {
        let (Chooser { grid, battle, number, unit, .. }, other) = (chooser, self.units);
        self.units = other + 1;
        let target = battle.unit(other).filter(|_| other != *number)?;
        (target.side != unit.side || battle.helps_friends(*number)).then_some(())?;
        let steps = grid.steps_between(unit.cell, target.cell);
        if target.side != unit.side {
            let Enemies { nearest, hash, .. } = &mut self.enemies;
            *hash = (hash.rotate_left(13) ^ !target.cell.key()).wrapping_mul(0x9E37_79B1);
            *nearest = if steps < nearest.1 { (target.cell, steps) } else { *nearest };
        }
        // The places from which a target can be struck are those that it could strike with the same range.
        let is_near = steps <= u32::from(unit.points) + u32::from(*unit.range.end());
        is_near.then(|| self.sweep = Sweep::new(*grid, target.cell, 0, &unit.range))
    }

    /// Of equal scores it keeps the cheaper move, and then the first.
    #[inline(always)]
    fn offer(
        &mut self,
        chooser: &Chooser<'_, impl Grid, impl Tactics, impl Fn(Cell) -> u16>,
        (place, cost, target): (Cell, u8, usize),
    ) {
        let (unit, threat) = (chooser.number, (chooser.threat)(place));
        let prospect = Prospect { unit, place, cost, threat, target: target.checked_sub(1) };
        self.enemies.is_in_range |= target != 0;
        if let Some(score) = chooser.battle.score(&prospect)
            && (!self.is_scored || score > self.score || score == self.score && cost < self.cost)
        {
            (self.is_scored, self.score, self.cost) = (true, score, cost);
            (self.place, self.target) = (place, target);
        }
    }
}
