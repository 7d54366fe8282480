//! Who holds each tile, and who has claimed it.

use super::choosing::{Push, Stage};
use super::guide::Guiding;
use super::round::Round;
use crate::crowd::CrowdError;
use crate::crowd::sharing::Space;
use crate::geometry::{Cell, Direction, Point};
use crate::navigator::journey::{Heading, Trail};
use crate::navigator::{Habits, Progress};
use crate::storage::{Blank, Plane, Storage};

/// An agent's index and one.
pub(super) type Number = u16;

pub(super) const NOBODY: Number = 0;

/// The bits of a tile's mark that say who holds it. The other two are claims, from even rounds and from odd ones.
const HOLDER: u16 = 0x3FFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub(super) enum Plan {
    /// No agent has this place.
    Absent,
    Stand,
    /// It is on the stack of those who are pushing one another.
    Choosing,
    /// To its target.
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Mood {
    /// It has nowhere to go.
    Resting,
    /// It has been pushed from where it rested.
    Displaced,
    /// Those who share its goal, or an obstacle, keep it from there.
    Queuing,
    Travelling,
}

/// The bytes come first, within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Walker {
    /// How far it is from its tile's centre, in 256ths. It keeps its `pace` and its `way` until then.
    pub(super) left: u16,
    pub(super) pace: u8,
    pub(super) way: Direction,
    pub(super) plan: Plan,
    /// What is left of this frame's walk, if it stands.
    pub(super) spare: u8,
    /// Zero for an obstacle.
    pub(super) speed: u8,
    /// The last round in which it chose.
    pub(super) round: u8,
    pub(super) mood: Mood,
    pub(super) push: Push,
    pub(super) stage: Stage,
    /// The ways that it has yet to try.
    pub(super) ways: u8,
    /// The way that it would go, and whether it keeps to that after a sidestep.
    pub(super) best: Direction,
    pub(super) is_passing: bool,
    /// Whether it keeps its place in a queue for this round, unless the tile ahead is free.
    pub(super) is_patient: bool,
    /// Sidesteps add to this, and steps on its way take from it. The top bit is the side that it passes on.
    pub(super) fatigue: u8,
    /// For how many rounds it has stood, though it had somewhere to go.
    pub(super) stuck: u8,
    /// Where it stands or is stepping to, and the tile that it has claimed, or else the same.
    pub(super) tile: Cell,
    pub(super) target: Cell,
    /// Who is next in the order of priority; who is pushing it; and who will follow it onto its tile.
    pub(super) after: Number,
    pub(super) pusher: Number,
    pub(super) follower: Number,
    pub(super) waiter: Number,
    pub(super) trail: Trail,
}

impl Blank for Walker {
    const BLANK: Self = Self {
        left: 0,
        pace: 0,
        way: Direction::NorthWest,
        plan: Plan::Absent,
        spare: 0,
        speed: 0,
        round: 0,
        mood: Mood::Resting,
        push: Push::None,
        stage: Stage::Spent,
        ways: 0,
        best: Direction::NorthWest,
        is_passing: false,
        is_patient: false,
        fatigue: 0,
        stuck: 0,
        tile: Cell::new(0, 0),
        target: Cell::new(0, 0),
        after: NOBODY,
        pusher: NOBODY,
        follower: NOBODY,
        waiter: NOBODY,
        trail: Trail::NONE,
    };
}

impl Walker {
    #[inline(always)]
    pub(super) fn plan_step(&mut self) {
        self.plan = Plan::Step;
        self.mood = if self.mood == Mood::Resting { Mood::Displaced } else { self.mood };
    }

    /// The tile that its step is from.
    #[inline(always)]
    pub(super) fn origin(&self) -> Cell {
        self.tile.neighbour_by_table(self.way.opposite())
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Marks<const WIDTH: usize, const HEIGHT: usize, M: Storage>(
    M::Plane<WIDTH, HEIGHT>,
);

#[inline(always)]
const fn claim_bit(round: u8) -> u16 {
    (HOLDER + 1) << (round & 1)
}

impl<const WIDTH: usize, const HEIGHT: usize, M: Storage> Marks<WIDTH, HEIGHT, M> {
    #[inline(always)]
    pub(super) fn contains(&self, tile: Cell) -> bool {
        let [width, height] = self.0.size();
        usize::from(tile.x) < width && usize::from(tile.y) < height
    }

    #[inline(always)]
    fn mark(&self, tile: Cell) -> Option<u16> {
        self.0.row(tile.y)?.get(usize::from(tile.x)).copied()
    }

    /// All the marks, where a tile's would lie among them, and how far apart the rows are.
    #[inline(always)]
    fn round(&self, tile: Cell) -> (&[u16], usize, usize) {
        let [width, _] = self.0.size();
        (&self.0, usize::from(tile.y).wrapping_mul(width).wrapping_add(tile.x.into()), width)
    }

    #[inline(always)]
    fn get(&self, tile: Cell) -> u16 {
        self.mark(tile).unwrap_or(0)
    }

    #[inline(always)]
    fn change(&mut self, tile: Cell, change: impl FnOnce(u16) -> u16) {
        if let Some(mark) = self.0.row_mut(tile.y).and_then(|row| row.get_mut(usize::from(tile.x)))
        {
            *mark = change(*mark);
        }
    }

    /// An agent holds both ends of its step, unless another has followed it.
    #[inline(always)]
    pub(super) fn holder(&self, tile: Cell) -> Number {
        self.get(tile) & HOLDER
    }

    /// That, or `None` if the tile has been claimed in this round.
    #[inline(always)]
    pub(super) fn unclaimed_holder(&self, tile: Cell, round: u8) -> Option<Number> {
        Some(self.get(tile)).filter(|mark| mark & claim_bit(round) == 0).map(|mark| mark & HOLDER)
    }

    #[inline(always)]
    pub(super) fn hold(&mut self, tile: Cell, number: Number) {
        self.change(tile, |mark| mark & !HOLDER | number);
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, tile: Cell, number: Number) {
        self.change(tile, |mark| if mark & HOLDER == number { mark ^ number } else { mark });
    }

    #[inline(always)]
    pub(super) fn claim(&mut self, walker: &mut Walker, tile: Cell) {
        walker.target = tile;
        self.change(tile, |mark| mark | claim_bit(walker.round));
    }

    /// Drops an agent's last choice. There is none to make if it is absent.
    #[inline(always)]
    pub(super) fn begin_choosing(&mut self, walker: &mut Walker, round: u8) -> Option<()> {
        self.release(walker);
        walker.round = round;
        (walker.plan != Plan::Absent).then(|| walker.plan = Plan::Choosing)
    }

    /// Whether anyone else holds a tile that shares a side with an agent's. At the edges it may be wrong, and say so.
    #[inline(always)]
    pub(super) fn has_neighbour(&self, walker: &Walker, guide: &impl Guiding) -> bool {
        let (marks, here, width) = self.round(walker.tile);
        let own = marks.get(here).map_or(0, |&it| it << 2);
        let is_other = |at: usize| marks.get(at).is_some_and(|&it| it << 2 != 0 && it << 2 != own);
        is_other(here.wrapping_sub(1))
            || is_other(here.wrapping_add(1))
            || is_other(here.wrapping_sub(width))
            || is_other(here.wrapping_add(width))
            || guide.is_on_hexagons() && self.held_corners(walker.tile) != 0
    }

    /// Whether a tile is there, and nobody holds it or has claimed it.
    #[inline(always)]
    pub(super) fn is_free(&self, tile: Cell, round: u8) -> bool {
        self.mark(tile).is_some_and(|it| it & (HOLDER | claim_bit(round)) == 0)
    }

    /// The diagonal ways from a tile that lead to one that is held.
    fn held_corners(&self, tile: Cell) -> u8 {
        let is_held = |bit: &u32| self.holder(tile.neighbour(Direction::from_bits(*bit))) != NOBODY;
        (0..8).step_by(2).filter(is_held).fold(0, |ways, bit| ways | 1 << bit)
    }

    /// The ways across a tile's sides that lead to one that is held. It may list more.
    #[inline(always)]
    pub(super) fn held_ways(&self, tile: Cell, guide: &impl Guiding) -> u8 {
        let (marks, here, width) = self.round(tile);
        let held = |by: usize, way: Direction| match marks.get(here.wrapping_add(by)) {
            Some(mark) if mark << 2 != 0 => 1 << way as u8,
            _ => 0,
        };
        held(width.wrapping_neg(), Direction::North)
            | held(1, Direction::East)
            | held(width, Direction::South)
            | held(usize::MAX, Direction::West)
            | if guide.is_on_hexagons() { self.held_corners(tile) } else { 0 }
    }

    #[inline(always)]
    pub(super) fn release(&mut self, walker: &mut Walker) {
        if walker.target != walker.tile {
            self.change(walker.target, |mark| mark & !claim_bit(walker.round));
            walker.target = walker.tile;
        }
    }
}

/// The tiles on which another agent would be in the way of one that comes to `to`, and was not before.
#[inline(always)]
pub(super) fn front<const SIDE: u16>(from: Option<Cell>, to: Cell) -> impl Iterator<Item = Cell> {
    let (mut column, mut row) = (0, 0);
    core::iter::from_fn(move || {
        while row < 2 * SIDE - 1 {
            let along = |at: u16, by: u16| at.wrapping_add(by).wrapping_sub(SIDE - 1);
            let tile = Cell::new(along(to.x, column), along(to.y, row));
            (column, row) = if column < 2 * SIDE - 2 { (column + 1, row) } else { (0, row + 1) };
            if SIDE == 1 || from.is_none_or(|from| from.spans(tile).0 >= SIDE.into()) {
                return Some(tile);
            }
        }
        None
    })
}

#[derive(Clone, Debug)]
#[repr(C)]
#[doc(hidden)]
pub struct Floor<
    const AGENTS: usize,
    const WIDTH: usize,
    const HEIGHT: usize,
    const SIDE: u16,
    M: Storage,
> {
    pub(super) round: Round,
    pub(super) walkers: M::Array<Walker, AGENTS>,
    pub(super) marks: Marks<WIDTH, HEIGHT, M>,
}

#[inline(always)]
pub(super) fn index(number: Number) -> usize {
    usize::from(number).wrapping_sub(1)
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    #[inline(always)]
    pub(super) fn walker(&self, number: Number) -> Option<&Walker> {
        self.walkers.get(index(number))
    }

    #[inline(always)]
    pub(super) fn walker_mut(&mut self, number: Number) -> Option<&mut Walker> {
        self.walkers.get_mut(index(number))
    }

    /// Whoever stands on a tile or is stepping onto it.
    #[inline(always)]
    pub(super) fn stander(&self, tile: Cell) -> Option<(Number, &Walker)> {
        let number = self.marks.holder(tile);
        self.walker(number).filter(|it| it.tile == tile).map(|it| (number, it))
    }

    pub(super) fn occupant(&self, tile: Cell) -> Option<usize> {
        let corners = front::<SIDE>(None, tile).filter(|it| it.x <= tile.x && it.y <= tile.y);
        corners.map(|it| self.marks.holder(it)).find(|&it| it != NOBODY).map(index)
    }
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Blank for Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    const BLANK: Self = {
        assert!(AGENTS <= HOLDER as usize, "on tiles, AGENTS must be at most 16,383");
        assert!(1 <= SIDE && SIDE <= 4, "SIDE must be from 1 to 4");
        Self { round: Round::ZERO, walkers: Blank::BLANK, marks: Marks(Blank::BLANK) }
    };
}

impl<const AGENTS: usize, const WIDTH: usize, const HEIGHT: usize, const SIDE: u16, M: Storage>
    Space<M> for Floor<AGENTS, WIDTH, HEIGHT, SIDE, M>
{
    fn borrow_from(&mut self, storage: &mut M) {
        storage.lend(&mut self.walkers);
        storage.lend_plane(&mut self.marks.0);
    }

    fn snap(point: Point) -> Point {
        point.cell().centre()
    }

    fn place(&mut self, index: usize, at: Point, is_new: bool) -> Result<(), CrowdError> {
        let (tile, number) = (at.cell(), index.wrapping_add(1) as Number);
        if !self.marks.contains(tile) {
            return Err(CrowdError::OffTiles);
        } else if !is_new && self.walker(number).is_some_and(|it| it.tile == tile) {
            return Ok(());
        } else if front::<SIDE>(None, tile)
            .map(|it| self.marks.holder(it))
            .any(|it| it != NOBODY && it != number)
        {
            return Err(CrowdError::TileTaken);
        }
        let Some(speed) = self.walker(number).map(|it| it.speed) else { return Ok(()) };
        self.remove(index);
        self.enrol(number);
        self.marks.hold(tile, number);
        if let Some(walker) = self.walkers.get_mut(index) {
            // It may be on the stack, so it keeps its links.
            let Walker { after, pusher, round, .. } = *walker;
            *walker = Walker {
                tile,
                target: tile,
                plan: Plan::Stand,
                after,
                pusher,
                round,
                ..Walker::BLANK
            };
            if !is_new {
                walker.speed = speed;
            }
        }
        Ok(())
    }

    fn remove(&mut self, index: usize) {
        let number = index.wrapping_add(1) as Number;
        if let Some(walker) = self.walkers.get_mut(index).filter(|it| it.plan != Plan::Absent) {
            self.marks.release(walker);
            self.marks.leave(walker.tile, number);
            self.marks.leave(walker.origin(), number);
            (walker.plan, walker.left, walker.speed, walker.stage) =
                (Plan::Absent, 0, 0, Stage::Spent);
            // Anyone whom it was following holds that tile again.
            let tile = walker.tile;
            let leaders =
                Direction::ALL.into_iter().filter_map(|way| self.stander(tile.neighbour(way)));
            if let Some(leader) =
                leaders.filter(|(_, it)| it.left > 0 && it.origin() == tile).map(|it| it.0).next()
            {
                self.marks.hold(tile, leader);
            }
        }
    }

    fn adopt(&mut self, index: usize, habits: Habits) -> Habits {
        self.walkers.get_mut(index).into_iter().for_each(|it| it.speed = habits.speed());
        self.round.note_speed(habits.speed());
        habits.on_tiles()
    }

    fn redirect(&mut self, index: usize) {
        if let Some(walker) = self.walkers.get_mut(index) {
            (walker.mood, walker.fatigue, walker.is_passing) = (Mood::Travelling, 0, false);
        }
    }

    fn stop(&mut self, index: usize) {
        if let Some(walker) = self.walkers.get_mut(index).filter(|it| it.push == Push::None) {
            self.marks.release(walker);
            (walker.plan, walker.stage, walker.is_passing) = (Plan::Stand, Stage::Spent, false);
        }
    }

    fn position(&self, index: usize, at: Point, heading: Heading) -> Point {
        self.walkers.get(index).map_or(at, |it| at - heading.times(it.left))
    }

    fn progress(&self, index: usize, progress: Progress) -> Progress {
        match self.walkers.get(index) {
            Some(walker) if walker.left > 0 && progress != Progress::Idle => Progress::Moving,
            Some(walker) if walker.mood == Mood::Queuing && progress == Progress::Moving => {
                Progress::Queuing
            }
            _ => progress,
        }
    }
}
