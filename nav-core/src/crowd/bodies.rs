//! Round bodies that keep clear of each other. Each moves in every frame, and they take turns to choose their velocities.

use budget_core::Budget;

use super::sharing::Space;
use super::{AgentHandle, Crowd, CrowdError, Sharing};
use crate::geometry::{NORMAL_BITS, Point, split};
use crate::motion::Neighbours;
use crate::navigator::journey::{Journey, Limits};
use crate::navigator::steer::{Choice, Drive, Driver, Motion, Nearest, coarse};
use crate::navigator::{Habits, Offer, Progress, Rules};
use crate::pathfind::{Ground, Pathfinder, piece_credits};
use crate::route::{Holds, Kept};
use crate::storage::{Blank, Storage};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BODY: u32 = 330;
    pub(super) const STILL: u32 = 90;
    pub(super) const TURN: u32 = 330;
    pub(super) const DEPTH: u32 = 100;
    pub(super) const OTHER: u32 = 160;
}

/// Two fifths of a unit.
const RADIUS: u16 = 102;

/// A body takes so many frames to reach its speed.
const STARTING_FRAMES: u16 = 6;

/// It sees at least so many frames of its walk past the bodies that it touches.
const WARNING_FRAMES: u32 = 9;

/// Agents are round, and steer clear of each other and of walls. Each takes about 70 bytes more, for up to 65,534.
///
/// They are kept in `SIDE` × `SIDE` squares of two bytes, which repeat across the level. `SIDE` is a power of two from 4 to 128.
/// A square is about two cells wide, and the crowd is fastest if they cover it.
///
/// ```
/// use nav_core::crowd::Bodies;
/// use nav_core::{Budget, Cell, Crowd, Destination, GridSearch, Habits, Path, Progress, TileMap};
///
/// let level = TileMap::new(&[b'.'; 27], 9, |&tile| tile != b'#');
/// let mut crowd = Crowd::<_, 2, Path<16>, Bodies>::new(GridSearch::<27, 16>::new());
/// let (west, east) = (Cell::new(0, 1).centre(), Cell::new(8, 1).centre());
/// let guards = [crowd.add(west, Habits::new(32))?, crowd.add(east, Habits::new(32))?];
/// crowd.go(guards[0], Destination::At(east))?;
/// crowd.go(guards[1], Destination::At(west))?;
/// while crowd.progress(guards[0])? != Progress::Arrived {
///     crowd.update(&level, &mut Budget::new(30_000));
///     assert!(crowd.position(guards[0])?.distance(crowd.position(guards[1])?) > 190);
/// }
/// # Ok::<(), nav_core::crowd::CrowdError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bodies<const SIDE: usize = 16>;

impl<const SIDE: usize> Sharing for Bodies<SIDE> {
    type Space<const AGENTS: usize, M: Storage> = Throng<AGENTS, SIDE, M>;
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Member {
    is_present: bool,
    /// Whether its choice is new since its last move, and whether that is `chosen`.
    has_chosen: bool,
    dodges: bool,
    speed: u8,
    radius: u16,
    driver: Driver,
    motion: Motion,
    /// What its route asked for in its last move.
    wanted: Point,
    chosen: Point,
}

impl Blank for Member {
    const BLANK: Self = {
        let zero = Point { x: 0, y: 0 };
        let (driver, motion) = (Driver::NEW, Motion { at: zero, velocity: zero });
        Self {
            is_present: false,
            has_chosen: false,
            dodges: false,
            speed: 0,
            radius: 0,
            driver,
            motion,
            wanted: zero,
            chosen: zero,
        }
    };
}

impl Member {
    #[inline(always)]
    fn limits(&self) -> Limits {
        let speed = u16::from(self.speed);
        let (reach, radius) = (self.radius.min(1 << 10) / 4 + 4, i32::from(self.radius) << 8);
        Limits {
            speed: speed << 8,
            acceleration: speed * (256 / STARTING_FRAMES),
            reach,
            keeps_clear: true,
            radius,
        }
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Throng<const AGENTS: usize, const SIDE: usize, M: Storage> {
    /// The next to choose.
    turn: usize,
    /// The most that any body has had of a radius and of a speed.
    widest: u16,
    fastest: u8,
    near: Neighbours<AGENTS, SIDE, M>,
    members: M::Array<Member, AGENTS>,
}

impl<const AGENTS: usize, const SIDE: usize, M: Storage> Throng<AGENTS, SIDE, M> {
    /// Every body is placed again as it next moves.
    fn fit(&mut self, radius: u16, speed: u8) {
        (self.widest, self.fastest) = (self.widest.max(radius), self.fastest.max(speed));
        let reach = 2 * u32::from(self.widest) + WARNING_FRAMES * u32::from(self.fastest);
        self.near.set_reach(reach.div_ceil(256) as u16);
    }
}

impl<const AGENTS: usize, const SIDE: usize, M: Storage> Blank for Throng<AGENTS, SIDE, M> {
    const BLANK: Self =
        Self { turn: 0, widest: 0, fastest: 0, near: Neighbours::new(), members: Blank::BLANK };
}

impl<const AGENTS: usize, const SIDE: usize, M: Storage> Space<M> for Throng<AGENTS, SIDE, M> {
    const HEEDS_ORDERS: bool = false;

    fn borrow_from(&mut self, storage: &mut M) {
        self.near.borrow_from(storage);
        storage.lend(&mut self.members);
    }

    fn place(&mut self, index: usize, at: Point, is_new: bool) -> Result<(), CrowdError> {
        let Some(member) = self.members.get_mut(index) else { return Ok(()) };
        if is_new {
            *member = Member { is_present: true, radius: RADIUS, ..Member::BLANK };
            member.driver.set_seed(index);
        }
        if is_new || at != coarse(member.motion.at) {
            member.motion.at = Point { x: at.x << 8 | 0x80, y: at.y << 8 | 0x80 };
            member.driver.note_shove();
        }
        Ok(())
    }

    fn remove(&mut self, index: usize) {
        self.members.get_mut(index).into_iter().for_each(|it| it.is_present = false);
        self.near.remove(index);
    }

    fn adopt(&mut self, index: usize, habits: Habits) -> Habits {
        if let Some(member) = self.members.get_mut(index) {
            member.speed = habits.speed();
            let radius = member.radius;
            self.fit(radius, habits.speed());
        }
        habits
    }

    /// It faces the way that it moves, unless that is barely at all.
    fn facing(&self, index: usize, facing: Point) -> Point {
        let is_moving = |it: &&Member| {
            (it.motion.velocity.x.abs() | it.motion.velocity.y.abs()) >> 6 > it.speed.into()
        };
        self.members.get(index).filter(is_moving).map_or(facing, |it| {
            let (Point { x, y }, _) = split(it.motion.velocity);
            Point { x: x >> (NORMAL_BITS - 8), y: y >> (NORMAL_BITS - 8) }
        })
    }

    fn progress(&self, index: usize, progress: Progress) -> Progress {
        self.members.get(index).map_or(progress, |it| it.driver.progress(progress))
    }
}

impl<S, const AGENTS: usize, R: Kept, const SIDE: usize, M: Storage>
    Crowd<S, AGENTS, R, Bodies<SIDE>, M>
{
    /// Moves every body on by a frame, and chooses velocities and routes. Call it once a frame.
    ///
    /// The moving is always done, and charged to `budget`. All else keeps within what is left and one piece. A body that there
    /// is no credit for moves on by its last choice, and is first in the next frame.
    pub fn update<W: Ground>(&mut self, world: &W, budget: &mut Budget)
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        self.update_with_offers(world, &[], budget);
    }

    /// The same for agents whose [`Destination`](crate::Destination) is among offers.
    pub fn update_with_offers<W: Ground>(
        &mut self,
        world: &W,
        offers: &[Offer],
        budget: &mut Budget,
    ) where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        world.refuse_hexagons();
        self.begin_frame(world, budget);
        self.move_bodies(world, Rules::of(self.router.search(), world), budget);
        // Routes have an eighth of what is left, and then whatever the bodies do not need.
        let route = |crowd: &mut Self, budget: &mut Budget| {
            if !crowd.router.is_idle() {
                budget.at_least_one_piece(|budget| crowd.plan(world, offers, budget));
            }
        };
        let share = if budget.has_credit() { budget.remaining().div_ceil(8) } else { 0 };
        if share == 0 {
            return route(self, budget);
        }
        budget.with_allowance(share, |budget| route(self, budget));
        self.choose_velocities(world, budget);
        if budget.has_credit() {
            route(self, budget);
        }
    }

    /// Gives a body a radius, in 256ths of a unit. It has 102 until then, which is two fifths.
    pub fn set_radius(&mut self, agent: AgentHandle, radius: u16) -> Result<(), CrowdError> {
        self.journey(agent)?;
        self.space.members.get_mut(agent.index).into_iter().for_each(|it| it.radius = radius);
        self.space.fit(radius, 0);
        Ok(())
    }

    #[inline(never)]
    fn move_bodies(&mut self, ground: &impl Ground, rules: Rules, budget: &mut Budget) {
        let agents = self.space.members.iter_mut().zip(self.journeys.iter_mut()).take(self.len);
        for (index, (member, journey)) in
            agents.enumerate().filter(|(_, (member, _))| member.is_present)
        {
            let choice = match core::mem::take(&mut member.has_chosen) {
                true if member.dodges => Choice::Dodge(member.chosen),
                true => Choice::Free,
                false => Choice::Unmade,
            };
            let is_still =
                member.motion.velocity == Point::default() && !matches!(choice, Choice::Dodge(_));
            if member.speed == 0 || is_still && journey.is_at_ease() && member.driver.is_calm() {
                budget.charge(credits::STILL);
                (member.motion.velocity, member.wanted) = Default::default();
            } else {
                member.driver.watch.rules = rules;
                let limits = &member.limits();
                let avoid = |_: &mut Driver, _: &Motion, wanted| {
                    member.wanted = wanted;
                    choice
                };
                budget.with_allowance(piece_credits(ground), |piece| {
                    piece.charge(credits::BODY);
                    member.driver.drive(
                        &mut Drive { ground, journey, motion: &mut member.motion, limits, avoid },
                        piece,
                    );
                });
            }
            let _ = self.space.near.place(index, journey.position());
            if journey.wants_route() {
                let _ = self.router.request(index);
            }
        }
    }

    #[inline(never)]
    fn choose_velocities(&mut self, ground: &impl Ground, budget: &mut Budget) {
        let nearest = &mut { Nearest::EMPTY };
        for _ in 0..self.len {
            let index = if self.space.turn < self.len { self.space.turn } else { 0 };
            if self.space.choose((index, nearest), &self.journeys, ground, budget).is_none() {
                return;
            }
            self.space.turn = index + 1;
        }
    }
}

impl<const AGENTS: usize, const SIDE: usize, M: Storage> Throng<AGENTS, SIDE, M> {
    /// `None` if the budget did not last.
    #[inline(always)]
    fn choose<R: Kept>(
        &mut self,
        (index, nearest): (usize, &mut Nearest),
        journeys: &[Journey<R>],
        ground: &impl Ground,
        budget: &mut Budget,
    ) -> Option<()> {
        let (member, journey) = (self.members.get(index)?, journeys.get(index)?);
        if !member.is_present || member.speed == 0 {
            return budget.spend(credits::OTHER).then_some(());
        }
        budget.spend(credits::TURN).then_some(())?;
        let (limits, at) = (&member.limits(), journey.position());
        nearest.begin(journey.habits().foresight());
        self.near.visit(at, budget, |found, budget| {
            let Some(other) = self.members.get(found).filter(|_| found != index) else { return };
            budget.charge(credits::OTHER);
            let (offset, room) = (
                other.motion.at - member.motion.at,
                limits.radius + (i32::from(other.radius) << 8),
            );
            if nearest.offer(offset, &other.motion.velocity, (room, other.speed > 0), budget)
                && let Some(theirs) = journeys.get(found)
            {
                budget.charge(credits::DEPTH);
                nearest.note_depth(journey.depth_behind(
                    theirs,
                    other.driver.depth(),
                    (room >> 8) as u32,
                ));
            }
        })?;
        let member = self.members.get_mut(index)?;
        match member.driver.choose(
            ground,
            (&member.motion, limits),
            (member.wanted, nearest),
            budget,
        ) {
            Choice::Free => member.dodges = false,
            Choice::Dodge(velocity) => (member.dodges, member.chosen) = (true, velocity),
            Choice::Unmade => return None,
        }
        member.has_chosen = true;
        Some(())
    }
}
