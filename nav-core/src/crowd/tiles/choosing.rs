//! An agent claims the tile that it wants, and pushes whoever stands there, who must then choose at once. If that one finds no
//! tile, it stays, and the pusher tries another. Each records who pushed it, and those links are the stack.
//!
//! Agents that share a goal would push each other off it for ever. So they push only gently: to where the one who began it
//! would be better off.

use budget_core::Budget;

use super::floor::{Floor, Mood, NOBODY, Number, Plan, Walker, front, index};
use super::guide::{Guiding, Wish};
use super::round::Task;
use crate::geometry::{Cell, Direction, gap};
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const ASK: u32 = 120;
    pub(super) const TRY: u32 = 200;
    pub(super) const NEARER: u32 = 200;
    pub(super) const WAY: u32 = 130;
    pub(super) const TILE: u32 = 95;
    pub(super) const COMMIT: u32 = 70;
}

/// What a sidestep adds to an agent's fatigue, and how much of that ends its sidestepping.
const SIDESTEP: u8 = 3;
const MOST_FATIGUE: u8 = 48;

/// In its fatigue, says that it passes on the left.
const LEFT: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Push {
    /// It goes its own way, or stays.
    None,
    Hard,
    Gentle,
}

/// What an agent tries next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Stage {
    Spent,
    /// Its best way; the same with no thought of passing; and a teleporter, whose far end is its target.
    Best,
    Insisting,
    Teleport,
    /// Any other way. After `Backing`, it tries its best.
    Others,
    Backing,
    /// Round an obstacle, or one who is slower. `ways` counts the tries.
    Passing,
    /// Any way that is nearer to the goal, which has not been looked for yet; and the rest of those.
    Spreading,
    Nearer,
}

/// What keeps an agent from a tile, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    Free,
    Leaving,
    /// One who has yet to choose.
    Undecided,
    Claimed,
    Staying,
    Obstacle,
}

impl Walker {
    #[inline(always)]
    pub(super) fn is_teleporting(&self) -> bool {
        self.stage == Stage::Teleport
    }

    #[inline(always)]
    pub(super) fn wish(
        &mut self,
        index: usize,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Wish {
        match core::mem::take(&mut self.is_passing) {
            _ if self.speed == 0 => Wish::Rest,
            true => Wish::Step(self.best),
            false => guide.wish(index, &mut self.trail, budget),
        }
    }

    /// It has planned a step on its way.
    #[inline(always)]
    pub(super) fn recover(&mut self) {
        if self.fatigue << 1 != 0 {
            self.fatigue -= 1;
        }
    }
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    /// Puts an agent on the stack.
    #[inline(always)]
    fn begin_choosing(&mut self, number: Number, pusher: Number, push: Push) -> Option<Task> {
        let walker = self.walkers.get_mut(index(number))?;
        self.marks.begin_choosing(walker, self.round.number)?;
        (walker.pusher, walker.follower, walker.push) = (pusher, NOBODY, push);
        (walker.stage, self.round.current) = (Stage::Spreading, number);
        Some(if push == Push::Gentle { Task::Try } else { Task::Ask })
    }

    #[inline(always)]
    pub(super) fn ask(&mut self, guide: &mut impl Guiding, budget: &mut Budget) -> Option<Task> {
        let walker = self.walkers.get_mut(index(self.round.current))?;
        let wish = if walker.plan == Plan::Choosing {
            walker.wish(index(self.round.current), guide, budget)
        } else {
            Wish::Rest
        };
        self.consider(wish, guide, budget)
    }

    #[inline(never)]
    pub(super) fn consider(
        &mut self,
        wish: Wish,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        budget.charge(credits::ASK);
        let number = self.round.current;
        let walker = self.walkers.get_mut(index(number))?;
        // Most of a queue stays as it is, so each who is in one looks for a better place only now and then.
        let is_due = (number as u8).wrapping_add(self.round.number).is_multiple_of(4);
        walker.is_patient = walker.mood == Mood::Queuing && walker.push == Push::None && !is_due;
        let may_inquire = SIDE == 1 && !walker.is_patient;
        walker.mood = Mood::Travelling;
        let to = match wish {
            Wish::Step(way) => {
                (walker.best, walker.stage) = (way, Stage::Best);
                walker.tile.neighbour_by_table(way)
            }
            Wish::Teleport(to) => {
                walker.stage = Stage::Teleport;
                to
            }
            Wish::Rest | Wish::Unknown => {
                walker.mood = Mood::Resting;
                return self.try_others(number, 0, guide, budget);
            }
        };
        if !self.marks.contains(to) {
            guide.refuse(index(number));
        } else if may_inquire && self.begin_inquiry(number, to, guide, budget).is_some() {
            return Some(Task::Inquire);
        }
        self.try_best(number, to, guide, budget)
    }

    #[inline(always)]
    pub(super) fn try_next(
        &mut self,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        budget.charge(credits::TRY);
        let number = self.round.current;
        let walker = self.walker(number)?;
        match walker.stage {
            Stage::Best | Stage::Insisting => {
                self.try_best(number, walker.tile.neighbour_by_table(walker.best), guide, budget)
            }
            Stage::Others | Stage::Backing | Stage::Nearer => self.try_ways(number, guide, budget),
            Stage::Passing => self.try_passing(number, guide, budget),
            Stage::Spreading => self.find_nearer(number, guide, budget),
            Stage::Spent | Stage::Teleport => self.stay(number, guide, budget),
        }
    }

    #[inline(always)]
    fn room(&self, walker: &Walker, to: Cell, budget: &mut Budget) -> (Room, Number) {
        if !self.marks.contains(to) {
            return (Room::Claimed, NOBODY);
        }
        // A wide agent needs more than one step to get out of the way, and must not turn back meanwhile.
        if let Some(pusher) =
            self.walker(walker.pusher).filter(|_| SIDE > 1 && walker.push == Push::Hard)
            && gap(to.centre(), pusher.target.centre())
                <= gap(walker.tile.centre(), pusher.target.centre())
        {
            return (Room::Claimed, NOBODY);
        }
        let mut worst = (Room::Free, NOBODY);
        for tile in front::<SIDE>(Some(walker.tile), to) {
            budget.charge(credits::TILE);
            let Some(holder) = self.marks.unclaimed_holder(tile, self.round.number) else {
                return (Room::Claimed, NOBODY);
            };
            let room = match self.walker(holder).filter(|it| it.tile == tile) {
                None if holder == NOBODY => continue,
                None => Room::Leaving,
                Some(other) if other.speed == 0 => Room::Obstacle,
                Some(other) if other.round != self.round.number => Room::Undecided,
                Some(other) if other.plan == Plan::Stand => Room::Staying,
                Some(other) if other.plan == Plan::Step && other.target != walker.tile => {
                    Room::Leaving
                }
                Some(_) => Room::Claimed,
            };
            if room > worst.0 {
                worst = (room, holder);
            }
        }
        worst
    }

    /// Claims a tile, and pushes whoever is named.
    #[inline(always)]
    fn take(&mut self, number: Number, to: Cell, pushed: Option<(Number, Push)>) -> Option<Task> {
        self.marks.claim(self.walkers.get_mut(index(number))?, to);
        match pushed {
            Some((other, push)) => self.begin_choosing(other, number, push),
            None => Some(Task::Commit),
        }
    }

    #[inline(never)]
    fn try_best(
        &mut self,
        number: Number,
        to: Cell,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        match self.room(self.walker(number)?, to, budget) {
            (Room::Free, _) => self.take(number, to, None),
            found => self.meet(number, to, found, guide, budget),
        }
    }

    /// Someone is on its best tile, or has claimed it.
    #[inline(never)]
    fn meet(
        &mut self,
        number: Number,
        to: Cell,
        (room, other): (Room, Number),
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        budget.charge(credits::TRY);
        let walker = self.walker(number)?;
        let is_free = walker.push == Push::None;
        let is_slower = |speed: u8| speed < walker.speed - walker.speed / 4;
        let would_pass = match room {
            _ if !is_free || walker.stage != Stage::Best => false,
            Room::Obstacle => !guide.is_goal(index(number), self.walker(other)?.tile, budget),
            // A claim does not say whose it is.
            Room::Claimed => is_slower(self.round.slowest),
            _ => self
                .walker(other)
                .is_some_and(|it| it.mood == Mood::Travelling && is_slower(it.speed)),
        };
        match room {
            _ if would_pass => {
                let walker = self.walker_mut(number)?;
                (walker.stage, walker.ways) = (Stage::Passing, 0);
                Some(Task::Try)
            }
            Room::Free | Room::Leaving => self.take(number, to, None),
            Room::Undecided => {
                let is_kin = is_free && guide.shares_goal(index(number), index(other), budget);
                self.take(number, to, Some((other, if is_kin { Push::None } else { Push::Hard })))
            }
            _ => self.miss_best(number, other, guide, budget),
        }
    }

    /// `other` is who stays on its best tile, if anyone does.
    #[inline(never)]
    fn miss_best(
        &mut self,
        number: Number,
        other: Number,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        let is_settled = |it: &Walker| {
            it.speed == 0
                || it.mood != Mood::Travelling
                    && guide.shares_goal(index(number), index(other), budget)
        };
        let is_queuing = self.walker(other).is_some_and(is_settled);
        let walker = self.walkers.get_mut(index(number))?;
        if walker.push == Push::Hard {
            let best = if walker.is_teleporting() { 0 } else { 1 << walker.best as u8 };
            return self.try_others(number, best, guide, budget);
        }
        walker.mood = if is_queuing { Mood::Queuing } else { Mood::Travelling };
        // Only on a field is nearer sure to be better.
        let may_spread = guide.follows_field(index(number))
            || is_queuing && walker.fatigue & !LEFT < MOST_FATIGUE;
        walker.stage = if may_spread && !(is_queuing && walker.is_patient) {
            Stage::Spreading
        } else {
            Stage::Spent
        };
        Some(Task::Try)
    }

    #[inline(always)]
    fn try_others(
        &mut self,
        number: Number,
        tried: u8,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        let walker = self.walker_mut(number)?;
        if walker.push != Push::Hard || walker.plan != Plan::Choosing {
            walker.stage = Stage::Spent;
            return self.stay(number, guide, budget);
        }
        (walker.stage, walker.ways) = (Stage::Others, guide.escapes(walker.tile, budget) & !tried);
        Some(Task::Try)
    }

    /// Takes a free tile if one of its ways has one, and else pushes. Ties are broken at random, and now and then it pushes
    /// though a tile is free, or two could go round the same few tiles for ever.
    #[inline(never)]
    fn try_ways(
        &mut self,
        number: Number,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        self.round.random = self.round.random.wrapping_mul(69_069).wrapping_add(1);
        self.round.was_contested = true;
        let (walker, first) = (self.walker(number)?, self.round.random >> 29);
        let (tile, stage, mut ways, mut chosen) = (walker.tile, walker.stage, walker.ways, None);
        // Nobody is pushed gently twice in a round, nor by one who has somewhere to go.
        let may_nudge = |it: &Walker| {
            walker.mood != Mood::Travelling
                && it.mood == Mood::Queuing
                && (it.push != Push::Gentle || it.round != self.round.number)
        };
        let (mut rest, mut bits) = (ways.rotate_right(first), first.wrapping_sub(1));
        while rest != 0 {
            let is_listed = rest & 1 == 1;
            (rest, bits) = (rest >> 1, bits.wrapping_add(1));
            if !is_listed {
                continue;
            }
            let way = Direction::from_bits(bits);
            budget.charge(credits::WAY);
            match self.room(walker, tile.neighbour_by_table(way), budget) {
                (Room::Free | Room::Leaving, _) => {
                    chosen = Some((way, None));
                    break;
                }
                (Room::Undecided, other) if stage != Stage::Nearer => {
                    chosen = chosen.or(Some((way, Some((other, Push::Hard)))));
                    if self.round.random << 3 >> 30 == 0 {
                        break;
                    }
                }
                (Room::Undecided | Room::Staying, other)
                    if stage == Stage::Nearer
                        && self.walker(other).is_some_and(may_nudge)
                        && guide.shares_goal(index(number), index(other), budget) =>
                {
                    chosen = chosen.or(Some((way, Some((other, Push::Gentle)))));
                }
                _ => ways &= !(1 << way as u8),
            }
        }
        let walker = self.walker_mut(number)?;
        let Some((way, pushed)) = chosen else {
            let goes_on = stage == Stage::Backing && walker.push == Push::Hard;
            (walker.stage, walker.follower) =
                (if goes_on { Stage::Insisting } else { Stage::Spent }, NOBODY);
            walker.push = if goes_on { Push::None } else { walker.push };
            return Some(Task::Try);
        };
        walker.ways = ways & !(1 << way as u8);
        self.take(number, tile.neighbour_by_table(way), pushed)
    }

    /// Lists the ways that lead nearer to the goal than whoever began the pushing is.
    #[inline(never)]
    fn find_nearer(
        &mut self,
        number: Number,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        let walker = self.walker(number)?;
        let (tile, mut ways) = (walker.tile, guide.exits(walker.tile, budget));
        budget.charge(credits::NEARER);
        if let Some(pusher) = self.walker(walker.pusher).filter(|_| walker.push == Push::Gentle) {
            // Its pusher could not follow it round a sharper turn.
            ways &= pusher
                .tile
                .direction_to(pusher.target)
                .map_or(u8::MAX, |push| 0b1100_0111_u8.rotate_left(push as u32));
        } else {
            ways &=
                !(1 << walker.best as u8) | u8::from(walker.mood == Mood::Queuing).wrapping_neg();
            self.round.limit = guide.height(index(number), tile, budget).unwrap_or(0);
        }
        let ways = guide.below(index(number), tile, (ways, self.round.limit), budget);
        let walker = self.walker_mut(number)?;
        (walker.stage, walker.ways) = (Stage::Nearer, ways);
        Some(Task::Try)
    }

    /// Tries a turn of 45° and then of 90° to the side that it keeps to, and then the same to the other.
    #[inline(never)]
    fn try_passing(
        &mut self,
        number: Number,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        let walker = self.walker_mut(number)?;
        let (tries, best) = (walker.ways, walker.best);
        if tries >= 8 || walker.fatigue & !LEFT >= MOST_FATIGUE {
            walker.stage = Stage::Insisting;
            return Some(Task::Try);
        }
        // Each takes two pieces: the way on from the tile beside, and then the way there.
        let (turn, side) =
            (u32::from(tries / 2 % 2) + 1, (walker.fatigue ^ (tries / 4) << 7) & LEFT);
        let way = Direction::from_bits(best as u32 + if side == LEFT { 8 - turn } else { turn });
        let (tile, beside) = (walker.tile, walker.tile.neighbour(way));
        if tries % 2 == 0 {
            walker.ways += if turn == 1 || guide.allows(beside, best, budget) { 1 } else { 2 };
            return Some(Task::Try);
        }
        walker.ways += 1;
        if guide.exits(tile, budget) >> way as u8 & 1 == 0
            || self.room(self.walker(number)?, beside, budget).0 != Room::Free
        {
            return Some(Task::Try);
        }
        let walker = self.walker_mut(number)?;
        (walker.fatigue, walker.is_passing) = (walker.fatigue & !LEFT | side, turn == 2);
        self.take(number, beside, None)
    }

    /// It has found no tile, so whoever pushed it tries again.
    #[inline(always)]
    fn stay(
        &mut self,
        number: Number,
        guide: &mut impl Guiding,
        budget: &mut Budget,
    ) -> Option<Task> {
        let walker = self.walker_mut(number)?;
        if walker.plan == Plan::Choosing {
            walker.plan = Plan::Stand;
        }
        self.round.current = core::mem::take(&mut walker.pusher);
        let pusher = self.walkers.get_mut(index(self.round.current))?;
        self.marks.release(pusher);
        pusher.follower = NOBODY;
        match pusher.stage {
            Stage::Best | Stage::Insisting | Stage::Teleport => {
                self.miss_best(self.round.current, number, guide, budget)
            }
            _ => Some(Task::Try),
        }
    }

    #[inline(always)]
    pub(super) fn commit(&mut self, budget: &mut Budget) -> Option<Task> {
        budget.charge(credits::COMMIT);
        let walker = self.walker_mut(self.round.current)?;
        let (pusher, follower, tile) =
            (core::mem::take(&mut walker.pusher), walker.follower, walker.tile);
        if walker.plan == Plan::Choosing {
            match walker.stage {
                Stage::Passing | Stage::Nearer if walker.fatigue & !LEFT < MOST_FATIGUE => {
                    walker.fatigue += SIDESTEP
                }
                Stage::Passing | Stage::Nearer => {}
                _ => walker.recover(),
            }
            walker.plan_step();
            if follower != NOBODY {
                self.tow(follower, tile, budget);
            }
        }
        self.round.current = pusher;
        (pusher != NOBODY).then_some(Task::Commit)
    }

    #[inline(never)]
    fn tow(&mut self, number: Number, to: Cell, budget: &mut Budget) -> Option<()> {
        budget.charge(credits::TRY);
        self.marks.unclaimed_holder(to, self.round.number)?;
        let is_free = |it: &&mut Walker| {
            it.round != self.round.number && it.speed > 0 && it.tile.direction_to(to).is_some()
        };
        let walker = self.walkers.get_mut(index(number)).filter(is_free)?;
        self.marks.release(walker);
        (walker.round, walker.push, walker.stage) = (self.round.number, Push::Hard, Stage::Spent);
        walker.plan_step();
        self.marks.claim(walker, to);
        Some(())
    }
}
