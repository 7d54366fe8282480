//! Multi-agent probabilistic smart terrain (Sullins, 2011).
//!
//! Each free room goes to the nearest free guard. That guard weighs each step by the team's expected
//! distance: its own to the rooms that the step nears, and the nearest other free guard's to the rest. It
//! commits to the best, keeps the rooms that way, and releases the others. A guard with no rooms is
//! subsumed and waits for those; if none is left, it weighs all rooms as if it were alone.
//!
//! One rule is added, since that can dither for ever. A guard has a room in mind, and if it turns away from
//! that three times while no room is searched, it goes straight to the last.

mod by_routes;

use core::task::Poll;

use budget_core::Budget;

use self::by_routes::Query;
use super::expectation::{Probability, Sum};
use super::signal::steps;
use crate::geometry::Cell;
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 140;
    pub(super) const DISTANCE: u32 = 80;
    pub(super) const GUARD: u32 = 45;
    pub(super) const ROOM: u32 = 40;
    pub(super) const STEP: u32 = 260;
}

/// Out of reach.
const FAR: u16 = u16::MAX;

/// How often a guard may change its mind between one search of a room and the next.
const PATIENCE: u8 = 3;

/// From `Measuring` on, each goes through the rooms or the guards, one a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Done,
    /// Takes the next step that the guard could make.
    Stepping,
    Summing,
    Measuring,
    Searching,
    Resolving,
    Claiming,
    Choosing,
    Weighing,
}

#[derive(Clone, Copy, Debug)]
struct Guard<const ROOMS: usize> {
    is_committed: bool,
    is_moving: bool,
    doubts: u8,
    /// The bit of the room that it has in mind.
    focus: u32,
    /// Those that it is nearest to.
    rooms: u32,
    next: Cell,
    distances: [u16; ROOMS],
}

impl<const ROOMS: usize> Guard<ROOMS> {
    /// Whether its steps are judged by a room.
    fn weighs(&self, room: usize) -> bool {
        self.rooms >> (room % 32) & 1 == 1 && self.distances.get(room).is_some_and(|&it| it != FAR)
    }
}

/// A step, the rooms that it nears, and its expected distance.
#[derive(Clone, Copy, Debug)]
struct Choice {
    to: Cell,
    rooms: u32,
    expected: u32,
}

/// `GUARDS` guards that search up to `ROOMS` rooms together, each at most 32. With one guard it is plain
/// probabilistic smart terrain. It takes `2 * ROOMS + 16` bytes a guard, 4 a room, and about 70 more.
///
/// ```
/// use nav_core::tactics::{Hunt, Probability, Signal};
/// use nav_core::{Cell, TileMap};
///
/// let level = TileMap::new(&[0_u8; 12], 12, |&tile| tile == 0);
/// let (mut hunt, mut signals) = (Hunt::<2, 2>::new(), [const { Signal::<12, 4>::new() }; 2]);
/// for (room, x) in [0, 7].into_iter().enumerate() {
///     signals[room].start(&level, Cell::new(x, 0), 255)?;
///     signals[room].finish(&level)?;
///     hunt.probabilities_mut()[room] = Probability::ratio(1, 2);
/// }
/// // Once for each move:
/// let guards = [Cell::new(4, 0), Cell::new(11, 0)];
/// hunt.start();
/// hunt.finish(&level, &guards, |room, cell| signals[room].distance(cell));
/// assert_eq!([hunt.next(0), hunt.next(1)], [Some(Cell::new(3, 0)), Some(Cell::new(10, 0))]);
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Hunt<const GUARDS: usize, const ROOMS: usize> {
    phase: Phase,
    guard: u8,
    room: u8,
    steps_tried: u8,
    /// Whether the guards that are left weigh all rooms alone.
    is_subsumed: bool,
    /// Where the sums end: past every room, so that all choices have the same last term.
    limit: u16,
    query: Query,
    /// A bit for each room that may hold the player and has no guard yet; and for each that one claims.
    free: u32,
    claimed: u32,
    choice: Choice,
    best: Choice,
    sum: Sum,
    /// The distances that the choice is weighed by.
    distances: [u16; ROOMS],
    probabilities: [Probability; ROOMS],
    guards: [Guard<ROOMS>; GUARDS],
}

impl<const GUARDS: usize, const ROOMS: usize> Hunt<GUARDS, ROOMS> {
    /// A hunt in which no room is likely. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(GUARDS <= 32 && ROOMS <= 32, "GUARDS and ROOMS must be at most 32") };
        let (next, distances) = (Cell::new(0, 0), [0; ROOMS]);
        let choice = Choice { to: next, rooms: 0, expected: 0 };
        let guard = Guard {
            is_committed: false,
            is_moving: false,
            doubts: 0,
            focus: 0,
            rooms: 0,
            next,
            distances,
        };
        Self {
            phase: Phase::Done,
            guard: 0,
            room: 0,
            steps_tried: 0,
            is_subsumed: false,
            limit: 0,
            query: Query::Unasked,
            free: 0,
            claimed: 0,
            choice,
            best: choice,
            sum: Sum::ZERO,
            distances,
            probabilities: [Probability::NEVER; ROOMS],
            guards: [guard; GUARDS],
        }
    }

    /// The chance that the player is in each room, to read or set. It drops to zero when a guard stands
    /// there, unless it is certain.
    pub const fn probabilities_mut(&mut self) -> &mut [Probability; ROOMS] {
        &mut self.probabilities
    }

    /// The player is in this room and no other, so all guards converge on it.
    pub fn found(&mut self, room: usize) {
        for (at, chance) in self.probabilities.iter_mut().enumerate() {
            *chance = if at == room { Probability::CERTAIN } else { Probability::NEVER };
        }
    }

    /// Begins to work out one move for every guard.
    pub const fn start(&mut self) {
        (self.phase, self.guard, self.room) = (Phase::Measuring, 0, 0);
        (self.is_subsumed, self.free, self.limit, self.query) = (false, 0, 0, Query::Unasked);
    }

    /// The cell that a guard is to step to: `None` before the answer, and if it has nowhere to go.
    pub fn next(&self, guard: usize) -> Option<Cell> {
        self.guards
            .get(guard)
            .filter(|it| it.is_moving && self.phase == Phase::Done)
            .map(|it| it.next)
    }

    /// Works to the end in one call.
    pub fn finish(
        &mut self,
        grid: &impl Grid,
        guards: &[Cell; GUARDS],
        distance: impl Fn(usize, Cell) -> Option<u16>,
    ) {
        budget_core::finish(|budget| self.step(grid, guards, &distance, budget));
    }

    /// Works while `budget` lasts. `distance` gives the moves from a cell to a room, as a
    /// [`Signal`](super::Signal) does, and is asked only about rooms that are likely. A guard that is in a
    /// wall or off the map takes no part. Ties go to the first guard, and to a straight step.
    #[inline(never)]
    pub fn step(
        &mut self,
        grid: &impl Grid,
        guards: &[Cell; GUARDS],
        distance: impl Fn(usize, Cell) -> Option<u16>,
        budget: &mut Budget,
    ) -> Poll<()> {
        while self.phase != Phase::Done {
            if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            let at = guards.get(usize::from(self.guard)).copied().unwrap_or_default();
            let room = usize::from(self.room);
            let (phase, spent) = match self.phase {
                Phase::Done => (None, 0),
                Phase::Measuring => (
                    self.measure(|| distance(room, at).filter(|_| grid.is_open(at))),
                    2 * credits::DISTANCE,
                ),
                Phase::Searching => (self.search(), GUARDS as u32 * credits::GUARD),
                Phase::Resolving => (self.resolve(), 0),
                Phase::Claiming => (self.claim(), GUARDS as u32 * credits::GUARD),
                Phase::Choosing => (self.choose(), 0),
                Phase::Stepping => {
                    let to = steps(grid, at).nth(self.steps_tried.into());
                    (self.try_step(to), credits::STEP + u32::from(grid.neighbours_credits(at)))
                }
                Phase::Weighing => {
                    let to = self.choice.to;
                    (
                        self.weigh(|| distance(room, to)),
                        credits::DISTANCE + GUARDS as u32 * credits::GUARD,
                    )
                }
                Phase::Summing => (self.add_up(), ROOMS as u32 * credits::ROOM),
            };
            budget.charge(spent);
            self.phase = phase.unwrap_or(Phase::Done);
        }
        Poll::Ready(())
    }

    /// Goes on to the next room. Returns whether there is one; after the last comes the first.
    fn next_room(&mut self) -> bool {
        self.room =
            Some(self.room.wrapping_add(1)).filter(|&it| usize::from(it) < ROOMS).unwrap_or(0);
        self.room != 0
    }

    /// The same for guards.
    fn next_guard(&mut self) -> bool {
        self.guard =
            Some(self.guard.wrapping_add(1)).filter(|&it| usize::from(it) < GUARDS).unwrap_or(0);
        self.guard != 0
    }

    const fn bit(&self) -> u32 {
        1 << (self.room % 32)
    }

    /// The distance to this room from the nearest guard that is not committed, and that guard.
    fn nearest(&self, except: Option<u8>) -> Option<(u16, u8)> {
        let free =
            self.guards.iter().zip(0..).filter(|&(it, at)| !it.is_committed && Some(at) != except);
        let distances =
            free.filter_map(|(it, at)| Some((*it.distances.get(usize::from(self.room))?, at)));
        distances.min().filter(|it| it.0 != FAR)
    }

    fn measure(&mut self, distance: impl FnOnce() -> Option<u16>) -> Option<Phase> {
        let (guard, room) = (self.guards.get_mut(usize::from(self.guard))?, usize::from(self.room));
        let distance =
            (*self.probabilities.get(room)? != Probability::NEVER).then(distance).flatten();
        (guard.is_committed, guard.is_moving, guard.rooms) = (false, false, 0);
        *guard.distances.get_mut(room)? = distance.unwrap_or(FAR);
        self.limit = self.limit.max(distance.map_or(0, |it| it.saturating_add(2)));
        Some(if self.next_room() || self.next_guard() {
            Phase::Measuring
        } else {
            Phase::Searching
        })
    }

    /// Rules a room out if a guard stands in it.
    fn search(&mut self) -> Option<Phase> {
        let (room, nearest) = (usize::from(self.room), self.nearest(None));
        let chance = self.probabilities.get_mut(room)?;
        if matches!(nearest, Some((0, _))) && *chance != Probability::CERTAIN {
            *chance = Probability::NEVER;
            for guard in &mut self.guards {
                (guard.doubts, *guard.distances.get_mut(room)?) = (0, FAR);
            }
        } else if nearest.is_some() {
            self.free |= self.bit();
        }
        self.claimed = 0;
        Some(if self.next_room() { Phase::Searching } else { Phase::Resolving })
    }

    /// Gives a guard that has dithered the room that it has in mind.
    fn resolve(&mut self) -> Option<Phase> {
        let guard = self.guards.get_mut(usize::from(self.guard))?;
        let is_likely =
            guard.distances.get(guard.focus.trailing_zeros() as usize).is_some_and(|&it| it != FAR);
        if !is_likely {
            (guard.focus, guard.doubts) = (0, 0);
        } else if guard.doubts >= PATIENCE {
            (guard.rooms, self.claimed) = (guard.focus, self.claimed | guard.focus);
        }
        Some(if self.next_guard() { Phase::Resolving } else { Phase::Choosing })
    }

    fn claim(&mut self) -> Option<Phase> {
        let bit = self.bit();
        if let Some((_, nearest)) = self.nearest(None).filter(|_| self.free & bit != 0) {
            self.guards.get_mut(usize::from(nearest))?.rooms |= bit;
            self.claimed |= bit;
        }
        if self.next_room() {
            return Some(Phase::Claiming);
        }
        self.is_subsumed = self.claimed == 0;
        Some(Phase::Choosing)
    }

    /// Finds the next guard that is to choose a step.
    fn choose(&mut self) -> Option<Phase> {
        let guard = self.guards.get_mut(usize::from(self.guard))?;
        if !guard.is_committed && (guard.rooms != 0 || self.is_subsumed) {
            guard.rooms = if self.is_subsumed { u32::MAX } else { guard.rooms };
            (self.steps_tried, self.best.rooms, self.best.expected) = (0, 0, u32::MAX);
            return Some(Phase::Stepping);
        } else if self.next_guard() {
            return Some(Phase::Choosing);
        }
        self.claimed = 0;
        (!self.is_subsumed).then_some(Phase::Claiming)
    }

    fn try_step(&mut self, to: Option<Cell>) -> Option<Phase> {
        if let Some(to) = to {
            (self.choice.to, self.choice.rooms) = (to, 0);
            (self.steps_tried, self.sum) = (self.steps_tried.saturating_add(1), Sum::ZERO);
            return Some(Phase::Weighing);
        }
        let (guard, Choice { to, rooms, .. }) =
            (self.guards.get_mut(usize::from(self.guard))?, self.best);
        (guard.is_committed, guard.is_moving, guard.next) = (true, rooms != 0, to);
        if guard.focus & rooms == 0 {
            let ahead =
                guard.distances.iter().zip(0..).filter(|&(_, room)| rooms >> (room % 32) & 1 == 1);
            guard.doubts = guard.doubts.saturating_add((guard.focus != 0).into());
            guard.focus = ahead.min().map_or(0, |(_, room): (_, u32)| 1 << (room % 32));
        }
        self.free &= !rooms;
        Some(Phase::Choosing)
    }

    /// Notes how far the team would be from one room after the step.
    fn weigh(&mut self, distance: impl FnOnce() -> Option<u16>) -> Option<Phase> {
        let (guard, room) = (self.guards.get(usize::from(self.guard))?, usize::from(self.room));
        let now = *guard.distances.get(room)?;
        let after = guard.weighs(room).then(distance).flatten();
        *self.distances.get_mut(room)? = match after {
            None => FAR,
            Some(after) if after < now => {
                self.choice.rooms |= self.bit();
                after + 1
            }
            Some(after) => {
                let other = self.nearest(Some(self.guard)).filter(|_| !self.is_subsumed);
                other.map_or(after.saturating_add(1), |(distance, _)| distance)
            }
        };
        Some(match self.next_room() {
            true => Phase::Weighing,
            false if self.choice.rooms == 0 => Phase::Stepping,
            false => Phase::Summing,
        })
    }

    fn add_up(&mut self) -> Option<Phase> {
        let rooms = self.distances.iter().copied().zip(self.probabilities.iter().copied());
        if !self.sum.extend(rooms, self.limit) {
            return Some(Phase::Summing);
        } else if self.sum.total < self.best.expected {
            self.best = Choice { expected: self.sum.total, ..self.choice };
        }
        Some(Phase::Stepping)
    }
}

impl<const GUARDS: usize, const ROOMS: usize> Default for Hunt<GUARDS, ROOMS> {
    fn default() -> Self {
        Self::new()
    }
}
