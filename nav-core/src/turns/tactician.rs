//! The orders for a side's turn, one unit at a time.

use core::ops::Range;
use core::task::{Poll, ready};

use budget_core::Budget;

use super::advance::Advance;
use super::battle::UNIT_CREDITS;
use super::choice::{Choice, Chooser};
use super::flood::Slot;
use super::threat::{Memory, Summer};
use super::{Order, Reach, Tactics, Threat, Unit};
use crate::geometry::Cell;
use crate::search::SearchError;
use crate::space::Grid;

/// What beginning a unit's choice costs on a Cortex-M0+, rounded up.
const BEGIN_CREDITS: u32 = 450;

/// Plays a side's turn. It adds up the enemies' [`Threat`], and then gives each unit in turn the place and the target that the game
/// [scores](Tactics::score) highest. A unit with none moves as near as it can to its [goal](Tactics::goal), by the cheapest way round
/// whatever lies between.
///
/// `CELLS` and `REACH` are as for a [`Threat`]. It takes `8 * CELLS + 4 * REACH` bytes, and about 1,300 more.
/// `docs/tactics.md` has an example.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Tactician<const CELLS: usize, const REACH: usize = 361> {
    turn: Turn,
    threat: Threat<CELLS, REACH>,
    far: [Slot; CELLS],
}

impl<const CELLS: usize, const REACH: usize> Tactician<CELLS, REACH> {
    /// An idle job. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { turn: Turn::IDLE, threat: Threat::new(), far: [Slot::ZERO; CELLS] }
    }

    /// Begins the turn of all a side's units, in the order of their numbers. It takes constant time. If it is refused, `step`
    /// returns the same error.
    pub fn start(&mut self, level: &impl Grid, side: u8) -> Result<(), SearchError> {
        self.start_units(level, side, 0..usize::MAX)
    }

    /// The same for just those of the side whose numbers are in a range, as where each unit has a turn of its own.
    pub fn start_units(
        &mut self,
        level: &impl Grid,
        side: u8,
        units: Range<usize>,
    ) -> Result<(), SearchError> {
        self.turn.start(side, units);
        self.threat.summer.start(level, (side, false), CELLS)
    }

    /// Thinks while `budget` lasts, and gives the next unit's order. Carry that out before the next call, which goes on to the unit after.
    /// `None` means that the turn is over, and each further call repeats it.
    pub fn step(
        &mut self,
        level: &impl Grid,
        battle: &impl Tactics,
        budget: &mut Budget,
    ) -> Poll<Result<Option<Order>, SearchError>> {
        let (summer, mut memory) = self.threat.parts();
        self.turn.step((level, battle), (summer, &mut memory, &mut self.far), budget)
    }

    /// The next order in one call.
    pub fn next_order(
        &mut self,
        level: &impl Grid,
        battle: &impl Tactics,
    ) -> Result<Option<Order>, SearchError> {
        budget_core::finish(|budget| self.step(level, battle, budget))
    }

    /// The reach of the unit whose order was just given, which has the [path](Reach::path) to its place.
    pub const fn reach(&self) -> &Reach<REACH> {
        &self.threat.reach
    }
}

impl<const CELLS: usize, const REACH: usize> Default for Tactician<CELLS, REACH> {
    fn default() -> Self {
        Self::new()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    /// Adding up the threat, which also knows whether the job has been started.
    Summing,
    /// For the side's next unit.
    Looking,
    Moving,
    Choosing,
    Advancing,
    Done,
    Failed(SearchError),
}

/// A tactician without its arrays.
#[derive(Clone, Debug)]
#[repr(C)]
struct Turn {
    phase: Phase,
    side: u8,
    unit: Unit,
    /// That unit's number, and those that are left.
    number: usize,
    numbers: Range<usize>,
    choice: Choice,
    advance: Advance,
}

impl Turn {
    const IDLE: Self = Self {
        phase: Phase::Summing,
        side: 0,
        unit: Unit { cell: Cell::new(0, 0), side: 0, gait: 0, points: 0, range: 0..=0, power: 0 },
        number: 0,
        numbers: 0..0,
        choice: Choice::ZERO,
        advance: Advance::ZERO,
    };

    const fn start(&mut self, side: u8, numbers: Range<usize>) {
        (self.phase, self.side, self.numbers) = (Phase::Summing, side, numbers);
        self.advance.forget();
    }

    #[inline(never)]
    fn step(
        &mut self,
        (grid, battle): (&impl Grid, &impl Tactics),
        (summer, memory, far): (&mut Summer, &mut Memory<'_>, &mut [Slot]),
        budget: &mut Budget,
    ) -> Poll<Result<Option<Order>, SearchError>> {
        loop {
            let next = match self.phase {
                Phase::Failed(why) => return Poll::Ready(Err(why)),
                Phase::Done => return Poll::Ready(Ok(None)),
                Phase::Summing => {
                    ready!(summer.step(grid, battle, memory, budget)).map(|()| Phase::Looking)
                }
                Phase::Looking if budget.spend(UNIT_CREDITS) => {
                    summer.check(grid).and_then(|()| self.look((grid, battle), memory, budget))
                }
                Phase::Looking => return Poll::Pending,
                Phase::Moving => ready!(memory.step_reach((grid, battle), self.number, budget))
                    .map(|()| Phase::Choosing),
                Phase::Choosing | Phase::Advancing => {
                    let (number, unit, reached) =
                        (self.number, &self.unit, memory.reacher.reached(memory.slots));
                    let threat = |cell| summer.at(memory.tallies, cell);
                    let chooser = &Chooser { grid, battle, number, unit, reached, threat };
                    let order = match self.phase {
                        Phase::Choosing => ready!(self.choice.step(chooser, budget)),
                        _ => {
                            let place = ready!(self.advance.step(
                                chooser,
                                (&self.choice.enemies, far),
                                budget
                            ));
                            Some(Order { unit: number, place, target: None })
                        }
                    };
                    if order.is_some() {
                        self.phase = Phase::Looking;
                        return Poll::Ready(Ok(order));
                    }
                    Ok(Phase::Advancing)
                }
            };
            self.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    #[inline(always)]
    fn look(
        &mut self,
        (grid, battle): (&impl Grid, &impl Tactics),
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let Some(number) = self.numbers.next().filter(|&it| it < battle.unit_count()) else {
            return Ok(Phase::Done);
        };
        let Some(unit) = battle.unit(number).filter(|it| it.side == self.side) else {
            return Ok(Phase::Looking);
        };
        budget.charge(BEGIN_CREDITS);
        memory.start_reach(grid, &unit)?;
        (self.number, self.unit) = (number, unit);
        self.choice.start();
        self.advance.start();
        Ok(Phase::Moving)
    }
}
