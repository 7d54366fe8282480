//! Dijkstra's algorithm with no priority queue.
//!
//! It goes in rounds, each as wide as the cheapest step. No step from a cell of a round can better another of that
//! round, so they are final in any order. A round expands the open cells whose turn it is, and passes the rest on.

use core::cell::Cell as Shared;
use core::task::Poll;

use budget_core::Budget;

use super::around::{Around, after_steps, block};
use super::open::{Full, Open};
use super::store::{Store, Value, WALL};
use crate::geometry::{Cell, Cost, Direction};
use crate::space::{Grid, Moves, Price, Surface, allowed};

/// What each kind of work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(super) const PASS_SLOWLY: u32 = 330;
    pub(super) const ENTRY: u32 = 48;
    pub(super) const EVEN: u32 = 76;
    pub(in crate::search::field) const EVEN_ROUND: u32 = 190;
    pub(super) const FOUR: u32 = 75;
    pub(super) const EIGHT: u32 = 135;
    pub(super) const WEIGHT: u32 = 100;
    pub(super) const SLOWLY: u32 = 700;
    pub(super) const LINK: u32 = 130;
}

/// A cell whose turn is so many rounds off can be put off.
const NEAR_ROUNDS: u32 = 10;

/// The compiler needs fewer checks for an index that it knows to be below this.
pub(super) const MOST_PADDED_CELLS: u32 = 1 << 24;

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
    /// Each value below this is final.
    pub(super) bound: u32,
    /// How many cells of the rarer kind the fast loop has met in its batch: with weights those that it expanded, and else
    /// those that it passed on. And whether it found no room for one.
    tally: u32,
    is_full: bool,
    /// Whether each value is still that of a source and some straight steps on plain ground. A round then has just the cells that
    /// the last one reached, all of one value, and a cell is reached only once.
    pub(super) is_even: bool,
    /// How many more rounds have their rows, and need no planning.
    pub(super) ahead: u8,
    /// How many more have been passed on than are worth it, since any were last put off.
    waste: i32,
    pub(super) open: Open,
}

/// An entry of the open list is where the block round its cell begins, if that is all that the loops need. Otherwise it
/// is `y << 16 | x`.
#[inline(always)]
pub(super) fn is_by_index<T: Value, S: Surface>(level: &S) -> bool {
    T::MARGIN > 0 && S::Rules::IS_PLAIN && level.cells().stagger().is_none()
}

#[inline(always)]
const fn cell_of(entry: u32) -> Cell {
    Cell::new(entry as u16, (entry >> 16) as u16)
}

/// Where the block round an entry's cell begins. With no margin, it is the cell itself.
#[inline(always)]
fn corner_of<T: Value, S: Surface>(level: &S, entry: u32, stride: u16) -> usize {
    let Cell { x, y } = cell_of(entry);
    if is_by_index::<T, S>(level) {
        entry as usize
    } else {
        (y as usize).wrapping_mul(stride as usize).wrapping_add(x as usize)
    }
}

#[inline(always)]
fn index_of<T: Value, S: Surface>(level: &S, store: &Store, entry: u32) -> usize {
    corner_of::<T, S>(level, entry, store.stride)
        .wrapping_add((T::MARGIN as usize).wrapping_mul(store.stride as usize + 1))
}

/// What a step in a direction adds to an index, or to an entry, whose rows are so far apart.
#[inline(always)]
const fn offset(way: Direction, row: u32) -> u32 {
    let (dx, dy) = way.offset();
    (dy as u32).wrapping_mul(row).wrapping_add(dx as u32)
}

/// Well above the ceiling, all values are one.
#[inline(always)]
fn capped<T: Value>(value: u32) -> u32 {
    value.min(T::OLD - 1)
}

impl Wave {
    pub(super) const ZERO: Self = Self {
        bound: 0,
        tally: 0,
        is_full: false,
        is_even: false,
        ahead: 0,
        waste: 0,
        open: Open::ZERO,
    };

    pub(super) const fn reset<T: Value>(&mut self) {
        (self.bound, self.waste, self.open) = (1, 0, Open::new(T::OLD));
        (self.is_full, self.is_even, self.ahead) = (false, true, 0);
    }

    /// Whether it is time to put cells off.
    #[inline(always)]
    pub(super) fn is_wasteful(&mut self) -> bool {
        self.waste = self.waste.max(0);
        self.waste as usize / 2 > self.open.coming
    }

    /// The bound of the next round, which skips the values that no cell has.
    #[inline(always)]
    pub(super) fn next_bound(&self, level: &impl Surface) -> u32 {
        let first = if self.open.coming == 0 { self.open.nearest_put_off } else { 0 };
        self.bound.max(first).saturating_add(level.least_step())
    }

    /// Puts off the cells that are far beyond `bound`, or recalls those that are not.
    pub(super) fn sort<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        (is_recall, bound): (bool, u32),
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Poll<Result<(), Full>> {
        let values = &*memory.values;
        let value =
            |entry| values.get(index_of::<T, S>(level, store, entry)).map_or(WALL, |it| it.get());
        let horizon = bound.saturating_add(level.least_step().min(1 << 24) * NEAR_ROUNDS);
        self.waste = 0;
        match is_recall {
            true => self.open.recall(memory.open, &value, self.bound..horizon, budget),
            false => self.open.put_off(memory.open, &value, horizon, budget),
        }
    }

    /// Gives a cell of a row that is filled a value, if that is less than its own. Returns whether it is.
    #[inline(never)]
    pub(super) fn offer<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        memory: &mut Memory<'_, T>,
        cell: Cell,
        value: u32,
    ) -> Result<bool, Full> {
        let row = if is_by_index::<T, S>(level) { store.stride.into() } else { 1 << 16 };
        let entry = u32::from(cell.y).wrapping_mul(row).wrapping_add(cell.x.into());
        self.is_even &= value == 1;
        self.improve(memory, (store.index::<T>(cell), entry), value)
    }

    #[inline(always)]
    fn improve<T: Value>(
        &mut self,
        memory: &mut Memory<'_, T>,
        (index, entry): (usize, u32),
        value: u32,
    ) -> Result<bool, Full> {
        let value = capped::<T>(value);
        let Some(held) = memory.values.get_mut(index).filter(|it| it.get() > value) else {
            return Ok(false);
        };
        if held.get() >= self.open.nearest_put_off {
            self.open.push(memory.open, entry)?;
        }
        *held = T::new(value);
        Ok(true)
    }

    /// Goes on with a round, for as many cells as there is surely credit for, or else one. A piece is one cell.
    #[inline(always)]
    pub(super) fn advance<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        is_towards: bool,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<(), Full> {
        // The fast loop needs all of a cell's steps to have one weight.
        let is_simple = !S::Rules::HAS_PENALTIES
            && !S::Rules::HAS_ONE_WAY
            && (is_towards || !S::Rules::HAS_WEIGHTS);
        let mut is_stuck = true;
        let moves = level.cells().moves();
        self.is_even &= is_by_index::<T, S>(level) && moves == Moves::Four;
        if is_by_index::<T, S>(level) && self.is_even {
            return self.run_evenly(memory, store.stride, budget).ok_or(Full);
        } else if is_simple {
            let weighing =
                if S::Rules::HAS_WEIGHTS { credits::WEIGHT + level.rule_credits() } else { 0 };
            let price =
                weighing + if moves == Moves::Four { credits::FOUR } else { credits::EIGHT };
            let batch = if credits::ENTRY + price <= 1 << 9 {
                (budget.remaining() >> 9).min(1 << 12)
            } else {
                0
            };
            let before = self.open.current;
            let first = before.saturating_sub(batch as usize + 1);
            self.tally = 0;
            self.run(level, memory, (store, moves, first))
                .filter(|()| !self.is_full)
                .ok_or(Full)?;
            let taken = before.wrapping_sub(self.open.current) as u16;
            let (rare, usual) =
                (u32::from(self.tally as u16), u32::from(taken.wrapping_sub(self.tally as u16)));
            let (expanded, passed) =
                if S::Rules::HAS_WEIGHTS { (rare, usual) } else { (usual, rare) };
            self.waste = self.waste.wrapping_add(passed.wrapping_sub(6 * expanded) as i32);
            budget.charge(
                (credits::ENTRY * u32::from(taken)).wrapping_add(price.wrapping_mul(expanded)),
            );
            is_stuck = self.open.current > first;
        }
        if is_stuck {
            self.expand_slowly((level, store), is_towards, memory, budget)
        } else {
            Ok(())
        }
    }

    /// The fast loop. It takes the round's cells from the end down to `first`, or until it meets one that it cannot expand.
    #[inline(never)]
    fn run<T: Value, S: Surface>(
        &mut self,
        level: &S,
        memory: &mut Memory<'_, T>,
        (&Store { stride, width, .. }, moves, first): (&Store, Moves, usize),
    ) -> Option<()> {
        let (by_index, to_centre) = (is_by_index::<T, S>(level), usize::from(stride) + 1);
        let values = Shared::from_mut(&mut *memory.values).as_slice_of_cells();
        let centres = values.get(usize::from(T::MARGIN) * to_centre..)?;
        let [current, coming, _] = self.open.parts(memory.open)?;
        let (room, row) = (coming.len(), if by_index { stride.into() } else { 1 << 16 });
        let (mut current, mut coming) = (
            current.get(first..self.open.current)?.iter(),
            coming.get_mut(self.open.coming..)?.iter_mut(),
        );
        let (bound, nearest_put_off) = (self.bound, self.open.nearest_put_off);
        self.open.current = first;
        while let Some(&entry) = current.next_back() {
            let mut list = |entry: u32, is_full: &mut bool| match coming.next() {
                Some(place) => *place = entry,
                None => note(is_full),
            };
            let (cell, corner) = (cell_of(entry), corner_of::<T, S>(level, entry, stride));
            let around = || match T::MARGIN {
                0 if cell.x.wrapping_sub(1) >= width.saturating_sub(2) => None,
                0 => Around::new(values, stride, corner.checked_sub(to_centre)?),
                _ => Around::new(values, stride, (corner as u32 % MOST_PADDED_CELLS) as usize),
            };
            let here = if by_index { around()?.centre() } else { centres.get(corner)?.get().get() };
            let is_due = here < bound;
            if is_due == S::Rules::HAS_WEIGHTS {
                self.tally = self.tally.wrapping_add(1);
            }
            if !is_due {
                list(entry, &mut self.is_full);
                continue;
            }
            let Some(around) = around() else {
                self.tally = self.tally.wrapping_sub(S::Rules::HAS_WEIGHTS.into());
                self.open.current = first + current.len() + 1;
                break;
            };
            let mut bettered = |way: Direction, held: u32, _| {
                if held >= nearest_put_off {
                    list(entry.wrapping_add(offset(way, row)), &mut self.is_full);
                }
            };
            let most = if S::Rules::HAS_WEIGHTS && T::MARGIN > 0 {
                capped::<T>(u32::MAX)
            } else {
                u32::MAX
            };
            let (straight, diagonal) = after_steps(here, level.rules().weight_of(cell), most);
            around.offer_straight(straight, &mut bettered);
            if let Some(stagger) = level.cells().stagger() {
                around.offer_corners(straight, stagger.ring(cell), &mut bettered);
            } else if let Moves::Eight(corners) = moves {
                around.offer_diagonal(diagonal, corners, &mut bettered);
            }
        }
        self.open.coming = room - coming.len();
        Some(())
    }

    /// The same for an even flood, whose rounds are so short that it goes on from one to the next.
    #[inline(never)]
    fn run_evenly<T: Value>(
        &mut self,
        memory: &mut Memory<'_, T>,
        stride: u16,
        budget: &mut Budget,
    ) -> Option<()> {
        let values = Shared::from_mut(&mut *memory.values).as_slice_of_cells();
        let [mut current, mut coming, _] = self.open.parts(memory.open)?;
        loop {
            let first = self
                .open
                .current
                .saturating_sub((budget.remaining() >> 7).min(1 << 12) as usize + 1);
            let (entries, room) =
                (current.get(first..self.open.current)?, coming.get_mut(self.open.coming..)?);
            budget.charge(credits::EVEN * u32::from(entries.len() as u16));
            let left = expand_evenly(entries, room, &(values, stride, self.bound))?;
            (self.open.current, self.open.coming) = (first, coming.len().wrapping_sub(left));
            if first > 0 && budget.has_credit() {
                continue;
            } else if first > 0
                || self.ahead == 0
                || self.open.coming == 0
                || !budget.spend(credits::EVEN_ROUND)
            {
                return Some(());
            }
            (self.ahead, self.bound) = (self.ahead - 1, self.bound.wrapping_add(Cost::STRAIGHT.0));
            self.open.begin_round();
            (current, coming) = (coming, current);
        }
    }

    /// Takes a cell whatever the rules, and wherever it lies.
    #[inline(never)]
    fn expand_slowly<T: Value, S: Surface>(
        &mut self,
        (level, store): (&S, &Store),
        is_towards: bool,
        memory: &mut Memory<'_, T>,
        budget: &mut Budget,
    ) -> Result<(), Full> {
        self.open.current = self.open.current.wrapping_sub(1);
        let entry = self
            .open
            .parts(memory.open)
            .and_then(|[current, ..]| current.get(self.open.current).copied())
            .ok_or(Full)?;
        let (cell, index, stride) =
            (cell_of(entry), index_of::<T, S>(level, store, entry), u32::from(store.stride));
        let here = memory.values.get(index).map_or(WALL, |it| it.get());
        if here >= self.bound {
            budget.charge(credits::PASS_SLOWLY);
            self.waste = self.waste.wrapping_add(3);
            return self.open.push(memory.open, entry);
        }
        self.waste = self.waste.wrapping_sub(6);
        let beside = |way| index.wrapping_add(offset(way, stride) as i32 as usize);
        // Those that are open, and those of them that are dearer than this one.
        let (mut ring, mut dearer) = (0, 0);
        for way in (0..8)
            .map(Direction::from_bits)
            .filter(|&way| T::MARGIN > 0 || store.contains(cell.neighbour(way)))
        {
            let held = memory.values.get(beside(way)).map_or(WALL, |it| it.get());
            (ring, dearer) = (
                ring | u8::from(held != WALL) << way as u8,
                dearer | u8::from(held > here) << way as u8,
            );
        }
        let (ways, mut spent) = (allowed(level.cells(), cell, ring) & dearer, credits::SLOWLY);
        for way in (0..8).filter(|bit| ways >> bit & 1 == 1).map(Direction::from_bits) {
            spent += credits::LINK + level.rule_credits();
            if let Some(price) = price(level, cell, way, is_towards) {
                let entry = entry.wrapping_add(offset(
                    way,
                    if is_by_index::<T, S>(level) { stride } else { 1 << 16 },
                ));
                self.improve(memory, (beside(way), entry), here.saturating_add(price))?;
            }
        }
        budget.charge(spent);
        Ok(())
    }
}

/// Gives a value to the cells beside some, and lists those. Returns how much room is left.
#[inline(never)]
fn expand_evenly<T: Value>(
    entries: &[u32],
    room: &mut [u32],
    &(values, stride, value): &(&[Shared<T>], u16, u32),
) -> Option<usize> {
    let (mut room, row) = (room.iter_mut(), u32::from(stride));
    for &entry in entries {
        let [[_, north, _], [west, _, east], [_, south, _]] =
            block(values, stride, (entry % MOST_PADDED_CELLS) as usize)?;
        let mut offer = |cell: &Shared<T>, way: Direction| {
            if cell.get().get() > value {
                cell.set(T::new(value));
                *room.next()? = entry.wrapping_add(offset(way, row));
            }
            Some(())
        };
        offer(west, Direction::West)?;
        offer(east, Direction::East)?;
        offer(north, Direction::North)?;
        offer(south, Direction::South)?;
    }
    Some(room.len())
}

#[inline(always)]
const fn note(flag: &mut bool) {
    core::hint::cold_path();
    *flag = true;
}

/// What the step between a cell and its neighbour costs: from that one if `is_entering`, and else to it.
#[inline(always)]
pub(super) fn price(
    level: &impl Surface,
    cell: Cell,
    way: Direction,
    is_entering: bool,
) -> Option<u32> {
    let other = cell.neighbour(way);
    let (from, way, to) =
        if is_entering { (other, way.opposite(), cell) } else { (cell, way, other) };
    level.rules().price(level.cells(), from, way, to)
}
