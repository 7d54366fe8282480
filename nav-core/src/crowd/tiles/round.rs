//! Whose turn it is to choose. Those who have come to rest go to the back, so whoever has travelled longest comes first, and
//! nothing is sorted.

use budget_core::Budget;

use super::choosing::{Push, Stage};
use super::floor::{Floor, Mood, NOBODY, Number, Plan, Walker, index};
use super::guide::{Guiding, Wish};
use super::swap::Inquiry;
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const CALL: u32 = 120;
    pub(super) const TURN: u32 = 240;
    pub(super) const END: u32 = 90;
}

/// However slow the agents are, there is a round at least once in 16 frames.
const LEAST_TEMPO: u8 = 16;

/// One who has stood for so many rounds goes to the front. If it has been pushing in vain, it goes to the back instead.
const MOST_STUCK: u8 = 8;

/// The next piece of a round, for its current agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Task {
    /// There is none.
    Turn,
    Ask,
    Inquire,
    Back,
    Try,
    /// It has a tile, and so has each that pushes it.
    Commit,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Round {
    pub(super) task: Task,
    pub(super) number: u8,
    /// Whether the game has had this frame's choosing done with its fields.
    pub(super) has_followed: bool,
    /// Whether anyone has had to leave its way in this turn.
    pub(super) was_contested: bool,
    /// The greatest speed, and the least of one who travels; and the same so far in this round.
    fastest: u8,
    pub(super) slowest: u8,
    speeds: [u8; 2],
    /// The top of the stack, and its bottom.
    pub(super) current: Number,
    root: Number,
    /// The first agent that there was no credit to set off.
    pub(super) first_to_start: Number,
    /// How far the fastest has walked since the last beat, in 256ths.
    clock: u16,
    /// How many are in the order, and how many of those have yet to have their turn.
    pub(super) len: Number,
    remaining: u16,
    /// The ends of the order, and the last who has kept its place in it.
    first: Number,
    last: Number,
    previous: Number,
    pub(super) random: u32,
    /// A gentle push takes nobody to a tile as far from the goal as this.
    pub(super) limit: u32,
    pub(super) inquiry: Inquiry,
}

impl Round {
    pub(super) const ZERO: Self = Self {
        task: Task::Turn,
        number: 0,
        has_followed: false,
        was_contested: false,
        fastest: 0,
        slowest: 0,
        speeds: [0; 2],
        current: NOBODY,
        root: NOBODY,
        first_to_start: NOBODY,
        clock: 0,
        len: 0,
        remaining: 0,
        first: NOBODY,
        last: NOBODY,
        previous: NOBODY,
        random: 0,
        limit: 0,
        inquiry: Inquiry::ZERO,
    };

    /// Returns whether this frame's choosing has been done.
    pub(super) fn begin_frame(&mut self) -> bool {
        self.clock = self.clock.min(256) + u16::from(self.fastest.max(LEAST_TEMPO));
        core::mem::take(&mut self.has_followed)
    }

    fn begin(&mut self) {
        (self.number, self.clock) = (self.number.wrapping_add(1), self.clock % 256);
        (self.remaining, self.previous, self.root) = (self.len, NOBODY, self.first);
        [self.fastest, self.slowest] = core::mem::replace(&mut self.speeds, [0, u8::MAX]);
    }

    /// Goes on to the next in the order.
    #[inline(always)]
    fn keep_place(&mut self, walker: &Walker) {
        let [fastest, slowest] = &mut self.speeds;
        if walker.speed > *fastest {
            *fastest = walker.speed;
        }
        if walker.speed < *slowest && walker.mood == Mood::Travelling {
            *slowest = walker.speed;
        }
        (self.previous, self.root, self.remaining) =
            (self.root, walker.after, self.remaining.wrapping_sub(1));
    }

    pub(super) fn note_speed(&mut self, speed: u8) {
        (self.fastest, self.speeds[0]) = (self.fastest.max(speed), self.speeds[0].max(speed));
    }
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    /// A place that has been used stays in the order.
    pub(super) fn enrol(&mut self, number: Number) {
        if number > self.round.len {
            self.round.len = number;
            let round = self.round.number.wrapping_sub(1);
            self.walker_mut(number).into_iter().for_each(|it| it.round = round);
            self.append(number);
        }
    }

    #[inline(always)]
    fn append(&mut self, number: Number) {
        *self.link_after(self.round.last) = number;
        self.round.last = number;
    }

    #[inline(always)]
    fn link_after(&mut self, number: Number) -> &mut Number {
        self.walkers.get_mut(index(number)).map_or(&mut self.round.first, |it| &mut it.after)
    }

    #[inline(always)]
    pub(super) fn choose(&mut self, guide: &mut impl Guiding, budget: &mut Budget) {
        budget.charge(credits::CALL);
        while budget.has_credit() {
            let next = match self.round.task {
                Task::Turn if self.round.remaining > 0 => {
                    self.take_turns(guide, budget);
                    continue;
                }
                Task::Turn if self.round.clock < 256 => return,
                Task::Turn => {
                    self.round.begin();
                    continue;
                }
                Task::Ask => self.ask(guide, budget),
                Task::Inquire => self.inquire(guide, budget),
                Task::Back => self.back_away(guide, budget),
                Task::Try => self.try_next(guide, budget),
                Task::Commit => self.commit(budget),
            };
            self.go_on(next, budget);
        }
    }

    /// With no task left, the turn is over.
    #[inline(always)]
    fn go_on(&mut self, next: Option<Task>, budget: &mut Budget) {
        self.round.task = next.unwrap_or(Task::Turn);
        if next.is_none() {
            self.end_turn(budget);
        }
    }

    /// Most agents rest, or have a free tile ahead and nobody beside them. This goes on until it comes to one that has more to do.
    #[inline(never)]
    fn take_turns(&mut self, guide: &mut impl Guiding, budget: &mut Budget) {
        while self.round.remaining > 0
            && self.round.task == Task::Turn
            && budget.spend(credits::TURN)
        {
            let (number, round) = (self.round.root, self.round.number);
            let Some(walker) = self.walkers.get_mut(index(number)) else {
                return self.round.remaining = 0;
            };
            if walker.round == round {
                self.end_turn(budget);
                continue;
            }
            let wish = self
                .marks
                .begin_choosing(walker, round)
                .map_or(Wish::Rest, |()| walker.wish(index(number), guide, budget));
            walker.push = Push::None;
            if let Wish::Step(way) = wish
                && SIDE == 1
                && let to = walker.tile.neighbour_by_table(way)
                && self.marks.is_free(to, round)
                && (!guide.crosses_side(way)
                    || !self.marks.has_neighbour(walker, guide)
                    || self.marks.opens_out(to, way, guide, budget))
            {
                self.marks.claim(walker, to);
                (walker.plan, walker.mood, walker.stage) =
                    (Plan::Step, Mood::Travelling, Stage::Best);
                walker.recover();
                self.round.keep_place(walker);
            } else if wish == Wish::Rest {
                // Anyone may still push it, so it needs to go to the back only once.
                (walker.plan, walker.round) = (walker.plan.min(Plan::Stand), round.wrapping_sub(1));
                match core::mem::replace(&mut walker.mood, Mood::Resting) {
                    Mood::Resting => self.round.keep_place(walker),
                    _ => self.end_turn(budget),
                }
            } else {
                (self.round.current, walker.follower) = (number, NOBODY);
                let next = self.consider(wish, guide, budget);
                self.go_on(next, budget);
            }
        }
    }

    #[inline(never)]
    fn end_turn(&mut self, budget: &mut Budget) {
        budget.charge(credits::END);
        // A few agents in a tight place can undo each other's moves for as long as their order stays the same.
        let was_contested = core::mem::take(&mut self.round.was_contested);
        let is_unlucky = was_contested && self.round.random << 5 >> 27 == 0;
        let Round { root, previous, first, last, .. } = self.round;
        let Some(walker) = self.walkers.get_mut(index(root)) else {
            return self.round.remaining = 0;
        };
        self.round.keep_place(walker);
        walker.stuck = walker.stuck.wrapping_add((walker.left == 0).into());
        let is_stuck = walker.stuck >= MOST_STUCK;
        let gives_way = walker.mood != Mood::Travelling || is_unlucky || is_stuck && was_contested;
        if !gives_way && !is_stuck {
            return;
        }
        walker.stuck = 0;
        if root == if gives_way { last } else { first } {
            return;
        } else if !gives_way {
            (walker.after, self.round.first) = (first, root);
            self.round.last = if root == last { previous } else { last };
        }
        (*self.link_after(previous), self.round.previous) = (self.round.root, previous);
        if gives_way {
            self.append(root);
        }
    }
}
