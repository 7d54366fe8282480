//! Dijkstra's algorithm with no priority queue.
//!
//! It goes in rounds, each as wide as the cheapest step. No step from a cell of a round can better another of that
//! round, so they are final in any order. A round goes through the open list from its end, expands the cells whose turn
//! it is, and passes over the rest. Those whose turn is far off move to the front, which most rounds leave out.

use core::cell::Cell as Shared;

use budget_core::Budget;

use super::store::{Store, Value, WALL};
use crate::geometry::{Cell, Cost, Direction};
use crate::space::{Corners, Grid, Moves, Price, Surface};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ENTER: u32 = 120;
    pub(super) const PASS: i32 = 34;
    pub(super) const PUT_OFF: i32 = 30;
    pub(super) const FOUR: i32 = 82;
    pub(super) const EIGHT: i32 = 150;
    pub(super) const WEIGHT: i32 = 70;
    pub(super) const SLOWLY: u32 = 620;
    pub(super) const LINK: u32 = 70;
}

/// A cell whose turn is so many rounds off is put off.
const NEAR_ROUNDS: u32 = 10;

/// The open list is full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Full;

/// The values and the open list.
#[derive(Debug)]
pub struct Memory<'a, T> {
    /// One for each cell.
    pub values: &'a mut [T],
    /// Cells that have been reached and not yet expanded.
    pub open: &'a mut [u32],
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Wave {
    /// The open list has the cells that are put off, those that this round has yet to look at, and the rest.
    put_off: usize,
    next: usize,
    len: usize,
    /// How much of it has been used, or kept free for the fast loop.
    pub(super) room: usize,
    /// Each value below this is final.
    pub(super) bound: u32,
    /// A cell with this value or more is put off.
    horizon: u32,
    /// No cell below this value has been, so one that is open and below it is sure to be looked at.
    nearest_put_off: u32,
}

/// On the open list a cell is its index if that is all that the loops need, and else `y << 16 | x`.
#[inline(always)]
const fn is_by_index<T: Value, S: Surface>() -> bool {
    T::MARGIN > 0 && S::Rules::IS_PLAIN
}

#[inline(always)]
const fn cell_of(entry: u32) -> Cell {
    Cell::new(entry as u16, (entry >> 16) as u16)
}

/// What a step in a direction adds to an index, or to an entry, whose rows are so far apart.
#[inline(always)]
pub(super) const fn offset(way: Direction, row: u32) -> u32 {
    let (dx, dy) = way.offset();
    (dy as u32).wrapping_mul(row).wrapping_add(dx as u32)
}

/// Above the ceiling, all values are one.
#[inline(always)]
pub(super) fn capped<T: Value>(value: u32) -> u32 {
    value.min(T::OLD - 2)
}

impl Wave {
    pub(super) const ZERO: Self = Self { put_off: 0, next: 0, len: 0, room: 0, bound: 0, horizon: 0, nearest_put_off: 0 };

    pub(super) const fn reset<T: Value>(&mut self) {
        (self.put_off, self.next, self.len, self.bound, self.nearest_put_off) = (0, 0, 0, 1, T::OLD);
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) const fn has_ended_round(&self) -> bool {
        self.next <= self.put_off
    }

    /// The bound of the next round, which is so wide, and skips what no cell has.
    pub(super) fn next_bound(&self, width: u32) -> u32 {
        let first = if self.put_off == self.len && self.len > 0 { self.nearest_put_off } else { 0 };
        self.bound.max(first).saturating_add(width)
    }

    /// `is_last` has it look at every cell.
    pub(super) fn begin_round<T: Value>(&mut self, bound: u32, width: u32, is_last: bool) {
        if bound > self.nearest_put_off || is_last {
            (self.put_off, self.nearest_put_off) = (0, T::OLD);
        }
        let horizon = bound.saturating_add(width.min(1 << 24) * NEAR_ROUNDS);
        (self.bound, self.horizon, self.next) = (bound, horizon, self.len);
    }

    /// Gives a cell of a row that is filled a value, if that is less than its own. Returns whether it is.
    #[inline(never)]
    pub(super) fn offer<T: Value, S: Surface>(&mut self, store: &Store, memory: &mut Memory<'_, T>, cell: Cell, value: u32) -> Result<bool, Full> {
        let index = store.index::<T>(cell);
        let entry = if is_by_index::<T, S>() { index as u32 } else { u32::from(cell.y) << 16 | u32::from(cell.x) };
        self.improve(memory, (index, entry), value)
    }

    #[inline(always)]
    fn improve<T: Value>(&mut self, memory: &mut Memory<'_, T>, (index, entry): (usize, u32), value: u32) -> Result<bool, Full> {
        let value = capped::<T>(value);
        let Some(held) = memory.values.get_mut(index).filter(|it| it.get() > value) else { return Ok(false) };
        if held.get() >= self.nearest_put_off {
            *memory.open.get_mut(self.len).ok_or(Full)? = entry;
            self.len += 1;
            self.room = self.room.max(self.len);
        }
        *held = T::new(value);
        Ok(true)
    }

    /// Goes on with the round while there is credit. A piece looks at one cell.
    #[inline(always)]
    pub(super) fn advance<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        is_towards: bool,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<(), Full> {
        // The fast loop needs all of a cell's steps to have one weight.
        let is_simple = !S::Rules::HAS_PENALTIES && !S::Rules::HAS_ONE_WAY && (is_towards || !S::Rules::HAS_WEIGHTS);
        while !self.has_ended_round() && budget.has_credit() {
            let credit = budget.remaining() as i32;
            let (left, is_stuck) = match level.cells().moves() {
                Moves::Four => self.run::<T, S, false>((level, store), (is_simple, Corners::Never), memory, credit),
                Moves::Eight(corners) => self.run::<T, S, true>((level, store), (is_simple, corners), memory, credit),
            };
            budget.charge(credit.abs_diff(left));
            if is_stuck {
                budget.charge(credits::ENTER);
                self.expand_slowly((level, store), is_towards, memory, budget)?;
            }
        }
        Ok(())
    }

    /// The fast loop. Gives the credit that is left, and whether it has stopped at a cell that it cannot expand.
    #[inline(never)]
    fn run<T: Value, S: Surface, const DIAGONALS: bool>(
        &mut self,
        (level, store): (&S, &Store),
        (is_simple, corners): (bool, Corners),
        memory: &mut Memory<'_, T>,
        mut credit: i32,
    ) -> (i32, bool) {
        let (stride, by_index) = (usize::from(store.stride), is_by_index::<T, S>());
        let values = Shared::from_mut(&mut *memory.values).as_slice_of_cells();
        let Some(open) = memory.open.get_mut(..self.room) else { return (credit, true) };
        let (mut next, mut len, row) = (self.next, self.len, if by_index { stride as u32 } else { 1 << 16 });
        let weighing = if S::Rules::HAS_WEIGHTS { credits::WEIGHT + level.rule_credits() as i32 } else { 0 };
        let is_stuck = loop {
            let Some(&entry) = open.get(next.wrapping_sub(1)) else { break true };
            let index = if by_index { entry as usize } else { store.index::<T>(cell_of(entry)) };
            let Some([above, beside, below]) = block(values, stride, index) else { break true };
            let here = beside[1].get().get();
            if here < self.bound {
                let is_inland = T::MARGIN > 0 || cell_of(entry).x.wrapping_sub(1) < store.width.saturating_sub(2);
                // The last entry takes this one's place, and up to eight more follow it.
                let Some(&[last, ..]) = open.get(len.wrapping_sub(1)..len.wrapping_add(7)).filter(|_| is_inland && is_simple) else { break true };
                (next, len) = (next - 1, len - 1);
                open.get_mut(next).into_iter().for_each(|place| *place = last);
                let mut reach = |other: &Shared<T>, value: u32, way: Direction, sides: Option<[&Shared<T>; 2]>| {
                    let held = other.get().get();
                    if held > value && sides.is_none_or(|sides| passes(sides, corners)) {
                        other.set(T::new(value));
                        if held >= self.nearest_put_off && let Some(place) = open.get_mut(len) {
                            (*place, len) = (entry.wrapping_add(offset(way, row)), len + 1);
                        }
                    }
                };
                let weight = if S::Rules::HAS_WEIGHTS { level.rules().weight_of(cell_of(entry)) } else { 1 };
                let through = |length: Cost| match here.wrapping_add(length.0.wrapping_mul(weight)) {
                    value if S::Rules::HAS_WEIGHTS && T::MARGIN > 0 => capped::<T>(value),
                    value => value,
                };
                let ([north_west, north, north_east], [west, _, east], [south_west, south, south_east]) = (above, beside, below);
                let value = through(Cost::STRAIGHT);
                reach(west, value, Direction::West, None);
                reach(east, value, Direction::East, None);
                reach(north, value, Direction::North, None);
                reach(south, value, Direction::South, None);
                if DIAGONALS {
                    let value = through(Cost::DIAGONAL);
                    reach(north_west, value, Direction::NorthWest, Some([north, west]));
                    reach(north_east, value, Direction::NorthEast, Some([north, east]));
                    reach(south_west, value, Direction::SouthWest, Some([south, west]));
                    reach(south_east, value, Direction::SouthEast, Some([south, east]));
                }
                credit = credit.wrapping_sub(weighing + if DIAGONALS { credits::EIGHT } else { credits::FOUR });
            } else if here < self.horizon {
                next -= 1;
            } else {
                self.put_off(open, next - 1, here);
                credit = credit.wrapping_sub(credits::PUT_OFF);
            }
            credit = credit.wrapping_sub(credits::PASS);
            if next <= self.put_off || credit <= 0 {
                break false;
            }
        };
        (self.next, self.len) = (next, len);
        (credit, is_stuck)
    }

    /// The entry that takes its place is looked at next.
    #[inline(always)]
    fn put_off(&mut self, open: &mut [u32], place: usize, value: u32) {
        if let Some(&first) = open.get(self.put_off)
            && let Some(entry) = open.get_mut(place).map(|it| core::mem::replace(it, first))
            && let Some(first) = open.get_mut(self.put_off)
        {
            *first = entry;
        }
        (self.put_off, self.nearest_put_off) = (self.put_off.wrapping_add(1), self.nearest_put_off.min(value));
    }

    /// Looks at a cell whatever the rules, and wherever it lies.
    #[inline(never)]
    fn expand_slowly<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        is_towards: bool,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<(), Full> {
        let (place, by_index) = (self.next.wrapping_sub(1), is_by_index::<T, S>());
        let (&entry, &last) = memory.open.get(place).zip(memory.open.get(self.len.wrapping_sub(1))).ok_or(Full)?;
        let (cell, stride) = (cell_of(entry), u32::from(store.stride));
        let index = if by_index { entry as usize } else { store.index::<T>(cell) };
        let here = memory.values.get(index).map_or(WALL, |it| it.get());
        if here >= self.horizon {
            self.put_off(memory.open, place, here);
            return Ok(());
        }
        self.next = place;
        if here >= self.bound {
            return Ok(());
        }
        self.len -= 1;
        memory.open.get_mut(place).into_iter().for_each(|place| *place = last);
        self.room = self.room.max(self.len.saturating_add(8).min(memory.open.len()));
        let beside = |way| index.wrapping_add(offset(way, stride) as i32 as usize);
        // Those that are open, and those of them that are dearer than this one.
        let (mut ring, mut dearer) = (0, 0);
        for way in (0..8).map(Direction::from_bits).filter(|&way| T::MARGIN > 0 || store.contains(cell.neighbour(way))) {
            let held = memory.values.get(beside(way)).map_or(WALL, |it| it.get());
            (ring, dearer) = (ring | u8::from(held != WALL) << way as u8, dearer | u8::from(held > here) << way as u8);
        }
        let (mut ways, mut spent) = (level.cells().moves().allowed(ring) & dearer, credits::SLOWLY);
        for way in (0..8).map(Direction::from_bits) {
            let is_wanted = ways & 1 == 1;
            ways >>= 1;
            if !is_wanted {
                continue;
            }
            spent += credits::LINK + level.rule_credits();
            if let Some(price) = price(level, cell, way, is_towards) {
                let entry = entry.wrapping_add(offset(way, if by_index { stride } else { 1 << 16 }));
                self.improve(memory, (beside(way), entry), here.saturating_add(price))?;
            }
        }
        budget.charge(spent);
        Ok(())
    }
}

/// What the step between a cell and its neighbour costs: from that one if `is_entering`, and else to it.
#[inline(always)]
pub(super) fn price(level: &impl Surface, cell: Cell, way: Direction, is_entering: bool) -> Option<u32> {
    let other = cell.neighbour(way);
    let (from, way, to) = if is_entering { (other, way.opposite(), cell) } else { (cell, way, other) };
    level.rules().price(from, way, to)
}

/// The three rows round a value, for one bounds check.
#[inline(always)]
fn block<T>(values: &[T], stride: usize, index: usize) -> Option<[&[T; 3]; 3]> {
    let corner = index.wrapping_sub(stride + 1);
    let all = values.get(corner..corner.checked_add(2 * stride + 3)?)?;
    Some([all.first_chunk()?, all.get(stride..)?.first_chunk()?, all.last_chunk()?])
}

/// Whether a diagonal step may pass these two cells.
#[inline(always)]
fn passes<T: Value>([first, second]: [&Shared<T>; 2], corners: Corners) -> bool {
    let (first, second) = (first.get().get(), second.get().get());
    first != WALL && second != WALL || corners != Corners::Never && (first | second != WALL || corners == Corners::Always)
}
