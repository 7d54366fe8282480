//! What a side could do to each cell.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::battle::UNIT_CREDITS;
use super::flood::{MOST_SIDE, Slot};
use super::reach::Reacher;
use super::{Battle, Reach, Strikes};
use crate::geometry::Cell;
use crate::search::SearchError;
use crate::search::clearing::Clearing;
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 200;
    pub(super) const SPAN: u32 = 36;
    pub(super) const CELL: u32 = 20;
}

/// For each cell, the sum of the [powers](super::Unit::power) of a side's units that could move and then strike there. It stops
/// at 65,535.
///
/// `CELLS` is the level's width times its height, each at most 255. `REACH` is [`reach_cells`](super::reach_cells) of the longest
/// move. It takes `4 * (CELLS + REACH)` bytes, and about 600 more. `docs/tactics.md` has an example.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Threat<const CELLS: usize, const REACH: usize = 361> {
    pub(super) summer: Summer,
    pub(super) reach: Reach<REACH>,
    pub(super) tallies: [Tally; CELLS],
}

impl<const CELLS: usize, const REACH: usize> Threat<CELLS, REACH> {
    /// An idle job. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { summer: Summer::IDLE, reach: Reach::new(), tallies: [Tally::ZERO; CELLS] }
    }

    /// Begins to add up one side's units, in constant time. If it is refused, `step` returns the same error.
    pub fn start(&mut self, level: &impl Grid, side: u8) -> Result<(), SearchError> {
        self.summer.start(level, (side, true), CELLS)
    }

    /// Works while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(
        &mut self,
        level: &impl Grid,
        battle: &impl Battle,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (summer, mut memory) = self.parts();
        summer.step(level, battle, &mut memory, budget)
    }

    /// Starts and finishes in one call.
    pub fn find(
        &mut self,
        level: &impl Grid,
        battle: &impl Battle,
        side: u8,
    ) -> Result<(), SearchError> {
        self.start(level, side)?;
        self.finish(level, battle)
    }

    /// Steps until there is an answer, however long that takes.
    pub fn finish(&mut self, level: &impl Grid, battle: &impl Battle) -> Result<(), SearchError> {
        budget_core::finish(|budget| self.step(level, battle, budget))
    }

    /// The threat on a cell. It is zero until there is an answer.
    #[inline]
    pub fn at(&self, cell: Cell) -> u16 {
        self.summer.at(&self.tallies, cell)
    }

    #[inline(always)]
    pub(super) fn parts(&mut self) -> (&mut Summer, Memory<'_>) {
        let (Reach { reacher, slots }, radius) = (&mut self.reach, Reach::<REACH>::RADIUS);
        (&mut self.summer, Memory { reacher, slots, radius, tallies: &mut self.tallies })
    }
}

impl<const CELLS: usize, const REACH: usize> Default for Threat<CELLS, REACH> {
    fn default() -> Self {
        Self::new()
    }
}

/// A unit can strike a cell from many places, and counts once.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Tally {
    sum: u16,
    /// The last unit that was added, counted from one.
    last: u16,
}

impl Tally {
    const ZERO: Self = Self { sum: 0, last: 0 };
}

/// The arrays of any capacity, so that all share the code.
pub(super) struct Memory<'a> {
    pub(super) reacher: &'a mut Reacher,
    pub(super) slots: &'a mut [Slot],
    pub(super) radius: u8,
    pub(super) tallies: &'a mut [Tally],
}

impl Memory<'_> {
    #[inline(always)]
    pub(super) fn start_reach(
        &mut self,
        grid: &impl Grid,
        unit: &super::Unit,
    ) -> Result<(), SearchError> {
        self.reacher.start(grid, unit.cell, unit.points, self.radius)
    }

    #[inline(never)]
    pub(super) fn step_reach(
        &mut self,
        (grid, battle): (&impl Grid, &impl Battle),
        unit: usize,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        self.reacher.set_passage_credits(battle.passage_credits());
        self.reacher.step(grid, move |cell| battle.passage(unit, cell), self.slots, budget)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    /// For the next unit that counts.
    Looking,
    Moving,
    Striking,
    Done,
    Failed(SearchError),
}

/// A threat without its arrays.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Summer {
    phase: Phase,
    /// A side, and whether it is that side's units that count or all the others.
    side: u8,
    is_own: bool,
    width: u16,
    height: u16,
    power: u16,
    /// How many units have been looked at.
    units: usize,
    clearing: Clearing,
    strikes: Strikes,
}

impl Summer {
    const IDLE: Self = Self {
        phase: Phase::Idle,
        side: 0,
        is_own: false,
        width: 0,
        height: 0,
        power: 0,
        units: 0,
        clearing: Clearing::NEW,
        strikes: Strikes::new(0..=0),
    };

    pub(super) fn start(
        &mut self,
        grid: &impl Grid,
        (side, is_own): (u8, bool),
        capacity: usize,
    ) -> Result<(), SearchError> {
        let (width, height) = (grid.width(), grid.height());
        let checked = match width.max(height) {
            ..=MOST_SIDE if usize::from(width * height) <= capacity => Ok(()),
            ..=MOST_SIDE => Err(SearchError::TooManyCells),
            _ => Err(SearchError::LevelTooLarge),
        };
        let phase = checked.map_or_else(Phase::Failed, |()| Phase::Clearing);
        *self = Self { phase, side, is_own, width, height, ..Self::IDLE };
        checked
    }

    #[inline(always)]
    pub(super) fn at(&self, tallies: &[Tally], cell: Cell) -> u16 {
        let is_known = self.phase == Phase::Done && cell.x < self.width && cell.y < self.height;
        tallies.get(self.index(cell)).filter(|_| is_known).map_or(0, |tally| tally.sum)
    }

    /// Refuses a level of another size than the one that it began on.
    #[inline(always)]
    pub(super) fn check(&self, grid: &impl Grid) -> Result<(), SearchError> {
        let is_same = (grid.width(), grid.height()) == (self.width, self.height);
        is_same.then_some(()).ok_or(SearchError::WrongLevel)
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y).wrapping_mul(self.width.into()).wrapping_add(cell.x.into())
    }

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        grid: &impl Grid,
        battle: &impl Battle,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        loop {
            let next = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(why) => return Poll::Ready(Err(why)),
                Phase::Done => return Poll::Ready(Ok(())),
                Phase::Clearing => {
                    let used = memory.tallies.get_mut(..self.index(Cell::new(0, self.height)));
                    ready!(self.clearing.step(used.unwrap_or_default(), Tally::ZERO, budget));
                    Ok(Phase::Looking)
                }
                Phase::Looking if budget.spend(UNIT_CREDITS) => {
                    self.look(grid, battle, memory, budget)
                }
                Phase::Looking => return Poll::Pending,
                Phase::Moving => {
                    let unit = self.units.wrapping_sub(1);
                    ready!(memory.step_reach((grid, battle), unit, budget))
                        .map(|()| Phase::Striking)
                }
                Phase::Striking => {
                    ready!(self.strike(grid, memory, budget)).map(|()| Phase::Looking)
                }
            };
            self.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    #[inline(always)]
    fn look(
        &mut self,
        grid: &impl Grid,
        battle: &impl Battle,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let number = self.units;
        if number >= battle.unit_count() {
            return Ok(Phase::Done);
        }
        self.units = number + 1;
        let Some(unit) =
            battle.unit(number).filter(|it| (it.side == self.side) == self.is_own && it.power > 0)
        else {
            return Ok(Phase::Looking);
        };
        budget.charge(credits::BEGIN);
        self.check(grid)?;
        u16::try_from(self.units).map_err(|_| SearchError::TooManyNodes)?;
        memory.start_reach(grid, &unit)?;
        (self.power, self.strikes) = (unit.power, Strikes::new(unit.range));
        Ok(Phase::Moving)
    }

    #[inline(always)]
    fn strike(
        &mut self,
        grid: &impl Grid,
        Memory { reacher, slots, tallies, .. }: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (width, power, last) = (usize::from(self.width), self.power, self.units as u16);
        self.strikes.sweep(grid, reacher.reached(slots), budget, move |y, columns| {
            let at = |x: u16| usize::from(y).wrapping_mul(width).wrapping_add(x.into());
            let span = tallies.get_mut(at(columns.start)..at(columns.end)).unwrap_or_default();
            for tally in &mut *span {
                if tally.last != last {
                    *tally = Tally { sum: tally.sum.saturating_add(power), last };
                }
            }
            credits::SPAN + credits::CELL * u32::from(span.len() as u16)
        })
    }
}
