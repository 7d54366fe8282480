//! Two agents cannot pass in a corridor. If pushing one down it would leave that one wanting to come back, the other backs away to
//! a junction with it in tow, and they change places there. Finding that out takes a piece for each tile.

use budget_core::Budget;

use super::choosing::Stage;
use super::floor::{Floor, Marks, Mood, NOBODY, Number, index};
use super::guide::{Guiding, Wish};
use super::round::Task;
use crate::geometry::{Cell, Direction};
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const AROUND: u32 = 90;
    pub(super) const PIECE: u32 = 190;
    pub(super) const ONWARD: u32 = 120;
    pub(super) const WAY: u32 = 60;
}

/// How far along a corridor it looks.
const MOST_TILES: u8 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Question {
    /// Who is on the next side?
    Who,
    /// Would the one behind go on from this tile, and could it?
    Wants,
    Onward,
    /// Would the one in front come back from the next tile?
    Returns,
    /// Is there a junction to back away to?
    Junction,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Inquiry {
    question: Question,
    /// How many sides have been looked at, of which the first is the one ahead.
    sides: u8,
    tiles: u8,
    way: Direction,
    at: Cell,
    other: Number,
}

impl Inquiry {
    pub(super) const ZERO: Self = Self {
        question: Question::Who,
        sides: 0,
        tiles: 0,
        way: Direction::NorthWest,
        at: Cell::new(0, 0),
        other: NOBODY,
    };
}

impl<const WIDTH: usize, const HEIGHT: usize, M: Storage> Marks<WIDTH, HEIGHT, M> {
    /// Whether a tile that is entered by `way` plainly has two ways on. On the dearest views there is no time to look.
    #[inline(never)]
    pub(super) fn opens_out(
        &self,
        tile: Cell,
        way: Direction,
        guide: &impl Guiding,
        budget: &mut Budget,
    ) -> bool {
        budget.charge(credits::AROUND);
        let back = 1 << way.opposite() as u8;
        guide.is_cheap()
            && Ways(guide.sides(tile, budget) & !back & !self.held_ways(tile, guide)).is_junction()
    }
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    /// There is nothing to ask unless the agent has a neighbour, and the tile ahead may be in a corridor.
    #[inline(always)]
    pub(super) fn begin_inquiry(
        &mut self,
        number: Number,
        ahead: Cell,
        guide: &impl Guiding,
        budget: &mut Budget,
    ) -> Option<()> {
        let walker = self
            .walker(number)
            .filter(|it| it.stage == Stage::Best && guide.crosses_side(it.best))?;
        budget.charge(credits::AROUND);
        if !self.marks.has_neighbour(walker, guide)
            || self.marks.opens_out(ahead, walker.best, guide, budget)
        {
            return None;
        }
        (self.round.inquiry.question, self.round.inquiry.sides) = (Question::Who, 0);
        Some(())
    }

    /// The ways on from a tile that is entered by `way`, less those to obstacles, and to dead ends in which someone rests.
    #[inline(never)]
    fn onward(
        &self,
        tile: Cell,
        way: Direction,
        guide: &impl Guiding,
        budget: &mut Budget,
    ) -> Ways {
        budget.charge(credits::ONWARD);
        let mut ways = guide.sides(tile, budget) & !(1 << way.opposite() as u8);
        let mut held = ways & self.marks.held_ways(tile, guide);
        while held != 0 {
            let bit = held & held.wrapping_neg();
            held ^= bit;
            if Ways(bit)
                .only(guide)
                .is_ok_and(|side| self.is_blocked(tile.neighbour_by_table(side), guide, budget))
            {
                ways ^= bit;
            }
        }
        Ways(ways)
    }

    #[inline(never)]
    fn is_blocked(&self, tile: Cell, guide: &impl Guiding, budget: &mut Budget) -> bool {
        budget.charge(credits::WAY);
        self.stander(tile).is_some_and(|(_, it)| {
            it.speed == 0
                || it.mood == Mood::Resting
                    && guide.is_cheap()
                    && Ways(guide.sides(tile, budget)).only(guide).is_ok()
        })
    }

    #[inline(never)]
    pub(super) fn inquire(
        &mut self,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        budget.charge(credits::PIECE);
        let (number, mut inquiry) = (self.round.current, self.round.inquiry.clone());
        let (walker, ahead) = (self.walker(number)?, inquiry.at.neighbour_by_table(inquiry.way));
        if walker.stage != Stage::Best {
            return Some(Task::Try);
        }
        // The one ahead is in its way, or it would be in the way of one who comes after.
        let (behind, in_front) =
            if inquiry.sides == 1 { (number, inquiry.other) } else { (inquiry.other, number) };
        let mut wish = |number, tile| {
            self.walker(number)
                .map_or(Wish::Rest, |it| guide.wish_from(index(number), (tile, it.trail), budget))
        };
        let question = match inquiry.question {
            Question::Who => {
                let mut sides = inquiry.sides;
                let other = loop {
                    if sides >= if guide.is_on_hexagons() { 8 } else { 4 } {
                        return Some(Task::Try);
                    }
                    budget.charge(credits::WAY);
                    let turn = if guide.is_on_hexagons() { sides } else { 2 * sides };
                    let way = Direction::from_bits(walker.best as u32 + u32::from(turn));
                    sides += 1;
                    if let Some((other, it)) = self.stander(walker.tile.neighbour_by_table(way))
                        && it.speed > 0
                        && (!guide.is_on_hexagons() || guide.allows(walker.tile, way, budget))
                        && if sides > 1 {
                            it.mood != Mood::Resting
                        } else {
                            it.round != self.round.number
                        }
                        && !guide.shares_goal(index(number), index(other), budget)
                    {
                        break other;
                    }
                };
                inquiry = Inquiry {
                    sides,
                    other,
                    tiles: 0,
                    way: walker.best,
                    at: walker.tile,
                    ..inquiry
                };
                if sides == 1 { Question::Onward } else { Question::Wants }
            }
            Question::Wants => match wish(behind, inquiry.at) {
                Wish::Step(way) if way == inquiry.way => Question::Onward,
                Wish::Rest if inquiry.tiles > 0 => Question::Returns,
                _ => Question::Who,
            },
            Question::Onward => match self.onward(ahead, inquiry.way, guide, budget).only(guide) {
                Ok(way) if inquiry.tiles < MOST_TILES => {
                    (inquiry.at, inquiry.way, inquiry.tiles) = (ahead, way, inquiry.tiles + 1);
                    Question::Wants
                }
                Err(Ways(0)) => Question::Junction,
                _ => Question::Who,
            },
            Question::Returns => match wish(in_front, ahead) {
                Wish::Step(way) if way == inquiry.way.opposite() => Question::Junction,
                Wish::Unknown => Question::Junction,
                _ => Question::Who,
            },
            Question::Junction => {
                match self.onward(inquiry.at, inquiry.way, guide, budget).only(guide) {
                    Ok(way) if inquiry.tiles < MOST_TILES => {
                        (inquiry.at, inquiry.way, inquiry.tiles) =
                            (inquiry.at.neighbour(way), way, inquiry.tiles + 1);
                        Question::Junction
                    }
                    Err(Ways(0)) => return Some(Task::Try),
                    _ => {
                        let walker = self.walker_mut(number)?;
                        (walker.stage, walker.follower) = (Stage::Backing, inquiry.other);
                        return Some(Task::Back);
                    }
                }
            }
        };
        if question == Question::Junction && inquiry.question != question {
            (inquiry.at, inquiry.way, inquiry.tiles) = (walker.tile, walker.best.opposite(), 0);
        }
        self.round.inquiry = Inquiry { question, ..inquiry };
        Some(Task::Inquire)
    }

    /// It backs away, by any way but its best.
    pub(super) fn back_away(&mut self, guide: &impl Guiding, budget: &mut Budget) -> Option<Task> {
        budget.charge(credits::PIECE);
        let walker = self.walker_mut(self.round.current)?;
        walker.ways = guide.escapes(walker.tile, budget) & !(1 << walker.best as u8);
        Some(Task::Try)
    }
}

/// A bit for each direction.
#[derive(Clone, Copy)]
struct Ways(u8);

impl Ways {
    const fn is_junction(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The way, if there is just one.
    #[inline(always)]
    fn only(self, guide: &impl Guiding) -> Result<Direction, Self> {
        match self.0 {
            ways if guide.is_on_hexagons() && ways.is_power_of_two() => {
                Ok(Direction::from_bits(ways.trailing_zeros()))
            }
            0x02 => Ok(Direction::North),
            0x08 => Ok(Direction::East),
            0x20 => Ok(Direction::South),
            0x80 => Ok(Direction::West),
            _ => Err(self),
        }
    }
}
