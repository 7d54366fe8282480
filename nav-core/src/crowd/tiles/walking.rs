//! Moves agents from tile to tile. Nobody stops or changes pace in mid-step, so whether a step is safe is known as it begins.

use budget_core::Budget;

use super::floor::{Floor, NOBODY, Number, Plan, Walker, front, index};
use crate::geometry::{Cell, Direction};
use crate::navigator::journey::{Heading, Journey};
use crate::pathfind::Ground;
use crate::route::Path;
use crate::space::{LinkKind, Move, Surface, is_long};
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const AGENT: u32 = 22;
    pub(super) const ARRIVE: u32 = 130;
    pub(super) const TRY: u32 = 150;
    pub(super) const TILE: u32 = 50;
    pub(super) const START: u32 = 370;
}

/// The least way between one who is leaving a tile and one who is coming to it, in 256ths. Round a corner their centres are
/// then 0.62 of a cell apart.
const GAP: u16 = 224;

/// Whether one who steps this way onto the tile that another is leaving turns by at most a right angle to follow it.
#[inline(always)]
fn is_onward(world: &impl Ground, way: Direction, leader: &Walker) -> bool {
    match world.hexagons() {
        Some(stagger) => {
            stagger.distance(leader.origin().neighbour(way.opposite()), leader.tile) == 2
        }
        None => (way as u8).wrapping_sub(leader.way as u8).wrapping_add(2) & 7 <= 4,
    }
}

#[inline(always)]
fn length(world: &impl Ground, way: Direction) -> u16 {
    Heading::of_step(world, way).1
}

/// How much of `spare` an agent may walk at once if it follows another that is leaving, or `None` if it may not yet.
#[inline(always)]
fn headway(
    world: &impl Ground,
    leader: &Walker,
    way: Option<Direction>,
    (speed, spare): (u8, u16),
) -> Option<u16> {
    let (gone, way) = (length(world, leader.way).wrapping_sub(leader.left), way?);
    let Some(short) = GAP.checked_sub(gone).filter(|&it| it > 0) else { return Some(spare) };
    let spare = spare.min(length(world, way) - short);
    let stays_behind = u32::from(short) * u32::from(speed)
        <= u32::from(leader.pace) * u32::from(length(world, way) - spare);
    (is_onward(world, way, leader) && stays_behind).then_some(spare)
}

/// Moves agents until one ends its step or has one to begin, and counts them.
#[inline(never)]
fn glide_all<'a>(walkers: &'a mut [Walker], passed: &mut usize) -> Option<&'a mut Walker> {
    let mut count = *passed;
    for walker in walkers {
        count = count.wrapping_add(1);
        if walker.left > walker.pace.into() {
            walker.left -= u16::from(walker.pace);
        } else if walker.left > 0 || walker.plan == Plan::Step {
            *passed = count;
            return Some(walker);
        }
    }
    None
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    #[inline(never)]
    pub(super) fn walk<const LEGS: usize>(
        &mut self,
        journeys: &mut M::Array<Journey<Path<LEGS>>, AGENTS>,
        world: &impl Surface,
        budget: &mut Budget,
    ) {
        budget.charge(u32::from(self.round.len) * credits::AGENT);
        // Those for whom there is no credit set off first in the next frame.
        let (mut passed, first, mut is_first_start) =
            (0, core::mem::take(&mut self.round.first_to_start), true);
        while let Some(rest) = self.walkers.get_mut(passed..self.round.len.into())
            && let Some(walker) = glide_all(rest, &mut passed)
        {
            let number = passed as Number;
            budget.charge(credits::ARRIVE);
            walker.spare = walker.speed;
            if walker.left > 0 {
                (walker.spare, walker.left) =
                    ((walker.pace - walker.left as u8).min(walker.speed), 0);
                self.marks.leave(walker.origin(), number);
            }
            // A whole file sets off in one frame, whatever its order.
            let mut next =
                if walker.plan == Plan::Step && number >= first { number } else { NOBODY };
            while next != NOBODY && next <= number {
                let may_start = match is_first_start {
                    true => budget.at_least_one_piece(|it| it.has_credit()),
                    false => budget.has_credit(),
                };
                if !may_start {
                    if self.round.first_to_start == NOBODY {
                        self.round.first_to_start = number;
                    }
                    break;
                }
                (next, is_first_start) =
                    (self.set_off(next, journeys, world, budget).unwrap_or(NOBODY), false);
            }
        }
    }

    /// Begins an agent's step if that is safe, and gives whoever was waiting for its tile.
    #[inline(never)]
    fn set_off<const LEGS: usize>(
        &mut self,
        number: Number,
        journeys: &mut M::Array<Journey<Path<LEGS>>, AGENTS>,
        world: &impl Surface,
        budget: &mut Budget,
    ) -> Option<Number> {
        budget.charge(credits::TRY);
        let walker = self
            .walker(number)
            .filter(|it| it.plan == Plan::Step && it.left == 0 && it.speed > 0)?;
        let (from, to, speed, mut spare) =
            (walker.tile, walker.target, walker.speed, u16::from(walker.spare));
        let way = from.direction_to(to).filter(|_| !walker.is_teleporting());
        // Another has a better claim, from a round in which this one has yet to choose.
        if walker.round != self.round.number {
            self.marks.unclaimed_holder(to, self.round.number)?;
        }
        for tile in front::<SIDE>(way.map(|_| from), to) {
            budget.charge(credits::TILE);
            let holder = self.marks.holder(tile);
            match self.walker_mut(holder).filter(|_| holder != number) {
                Some(other) if other.tile == tile => {
                    other.waiter = number;
                    return None;
                }
                Some(leader) => spare = headway(world, leader, way, (speed, spare))?,
                None => {}
            }
        }
        if way.is_some_and(|way| is_long(world.cells(), way) && self.is_crossed(from, to)) {
            return None;
        }
        budget.charge(credits::START);
        let is_allowed = match way {
            Some(way) => world.allows_step(from, way, budget),
            None => {
                world.allows_move(from.centre(), Move::new(to.centre(), LinkKind::Teleport), budget)
            }
        };
        let walker = self.walkers.get_mut(index(number))?;
        self.marks.release(walker);
        walker.plan = Plan::Stand;
        if !is_allowed {
            return None;
        }
        (walker.tile, walker.target, walker.stuck) = (to, to, 0);
        match way {
            Some(way) => {
                (walker.way, walker.pace, walker.left) = (way, speed, length(world, way) - spare)
            }
            None => self.marks.leave(from, number),
        }
        self.marks.hold(to, number);
        journeys.get_mut(index(number))?.take_tile(world, to, way, &mut walker.trail);
        Some(core::mem::take(&mut walker.waiter))
    }

    /// Whether anyone is on the other diagonal.
    #[inline(always)]
    fn is_crossed(&self, from: Cell, to: Cell) -> bool {
        let (across, down) = (Cell::new(to.x, from.y), Cell::new(from.x, to.y));
        let comes = |tile, origin| {
            self.stander(tile).is_some_and(|(_, it)| it.left > 0 && it.origin() == origin)
        };
        comes(across, down) || comes(down, across)
    }
}
