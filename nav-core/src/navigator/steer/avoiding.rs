//! Chooses a body's velocity among its nearest neighbours.
//!
//! Reciprocal avoidance alone leaves a symmetric crowd standing, and never moves one who is at rest. So a body that is hindered
//! bears to the right, and later to the left. If it is still hindered it takes itself to be a little smaller, which presses the
//! others back. After three seconds of that, it squeezes through.

use budget_core::Budget;

use super::orca::{self, Other, Plane, shrunk, span, times};
use super::{Driver, Limits, Motion, coarse, limited, walls};
use crate::geometry::{InverseRoot, Point, split};
use crate::pathfind::{Ground, GroundKind};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const KEEP: u32 = 60;
    pub(super) const SORT: u32 = 80;
    pub(super) const LOOK: u32 = 75;
    pub(super) const BEGIN: u32 = 420;
}

/// How many neighbours it heeds.
const NEAREST: usize = 6;

/// For how many frames a choice stands if there is no credit for another.
const CHOICE_FRAMES: u8 = 8;

/// How long it must have been hindered to press, and to begin to squeeze through.
const PRESSING: u8 = 8;
const SQUEEZING: u8 = 190;

/// It tries the other side after so many frames.
const SIDE_FRAMES: u8 = 24;

/// How far it tries to walk past an obstacle before it waits for that to move, in 256ths.
const BAULKED: u16 = 1_600;

/// The depth of an obstacle in the queue of those whom it holds up. A queue for a goal begins at zero.
pub(crate) const OBSTACLE_DEPTH: u8 = 128;

/// For how many frames it stays in a queue once nobody is ahead.
const QUEUE_FRAMES: u8 = 12;

/// What a body remembers of its neighbours.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Manner {
    /// About how far it has tried to walk past an obstacle, in 256ths.
    baulked: u16,
    /// For how many more frames its last choice stands, if that was not its wish.
    pub(super) dodging: u8,
    /// About how long others have held it back, and for how many frames running they have stopped it.
    hindered: u8,
    stopped: u8,
    bears_left: bool,
    /// Whether it is too near its goal to go round anyone.
    pub(super) is_close: bool,
    /// For how many more frames it waits behind others for its goal, and how many deep it is.
    pub(super) queuing: u8,
    pub(super) depth: u8,
    /// Tells apart two that are on one spot.
    pub(super) seed: u8,
}

impl Manner {
    pub(super) const NONE: Self = Self {
        dodging: 0,
        hindered: 0,
        stopped: 0,
        bears_left: false,
        baulked: 0,
        is_close: false,
        queuing: 0,
        depth: 0,
        seed: 0,
    };

    /// Counts a frame in which it got so far along the way that it wanted, and an eighth of that was so far.
    #[inline(always)]
    pub(super) fn note_frame(&mut self, onward: i32, eighth: i32) {
        if !self.is_calm() {
            self.note_hindrance(onward, eighth);
        }
    }

    pub(super) const fn is_calm(&self) -> bool {
        self.dodging | self.hindered | self.queuing == 0 && self.baulked == 0
    }

    pub(super) const fn is_hindered(&self) -> bool {
        self.hindered > 0
    }

    /// Whether it has yet to blame its route.
    pub(super) const fn is_patient(&self) -> bool {
        self.hindered < SIDE_FRAMES * 2
    }

    #[inline(never)]
    fn note_hindrance(&mut self, onward: i32, eighth: i32) {
        let is_dodging = self.dodging > 0;
        if self.queuing == 1 {
            // Or a queue could wait on itself once the obstacle had gone.
            self.baulked = 0;
        }
        self.baulked =
            self.baulked.saturating_sub(if is_dodging || onward < 7 * eighth { 2 } else { 12 });
        (self.dodging, self.queuing) =
            (self.dodging.saturating_sub(1), self.queuing.saturating_sub(1));
        self.hindered = match onward {
            _ if eighth == 0 => self.hindered.saturating_sub(if self.queuing == 0 { 1 } else { 4 }),
            // One who is being pressed back gives way, and one who is winning keeps on.
            _ if onward < -eighth => self.hindered.saturating_sub(1),
            _ if onward < 2 * eighth && is_dodging => self.hindered.saturating_add(1),
            _ if onward < 5 * eighth && is_dodging => self.hindered.max(1),
            _ => self.hindered.saturating_sub(2),
        };
        self.stopped = if is_dodging && eighth > 0 && onward < eighth {
            self.stopped + 1
        } else {
            self.stopped.saturating_sub(1)
        };
        if self.stopped >= SIDE_FRAMES + self.seed % 8 {
            (self.stopped, self.bears_left) = (0, !self.bears_left);
        }
        self.bears_left &= self.hindered > 0;
    }

    /// How much of its size it takes itself to have, in 256ths. In a crowd it leaves a margin.
    pub(super) const fn girth(&self) -> i32 {
        match self.hindered {
            0..PRESSING if self.dodging == 0 => 256,
            0..PRESSING => 276,
            hindered @ PRESSING..SQUEEZING => 254 - hindered as i32 / 8,
            hindered => (255 - hindered as i32) * 3,
        }
    }
}

/// The nearest of the bodies that one could meet, and room to work on them.
#[repr(C)]
pub(crate) struct Nearest {
    /// The least depth of one that is beside it and ahead of it in a queue.
    ahead: u8,
    /// The same, of those that an obstacle holds up.
    held: u8,
    len: usize,
    /// Once it is full, which is furthest off and how far that is.
    furthest: usize,
    most: i32,
    /// For how many frames the body looks ahead.
    frames: i32,
    others: [Other; NEAREST],
    planes: [Plane; NEAREST + 2],
}

impl Nearest {
    pub(crate) const EMPTY: Self = {
        let zero = Point { x: 0, y: 0 };
        let nobody = Other { gives_way: false, way: zero, distance: 0, velocity: zero, room: 0 };
        Self {
            ahead: 0,
            held: 0,
            len: 0,
            furthest: 0,
            most: 0,
            frames: 0,
            others: [nobody; NEAREST],
            planes: [Plane::ZERO; NEAREST + 2],
        }
    };

    #[inline(always)]
    pub(crate) fn begin(&mut self, frames: u8) {
        self.held = u8::MAX;
        (self.ahead, self.len, self.most, self.frames) =
            (u8::MAX, 0, i32::MAX, frames.max(1).into());
    }

    /// Offers one with this offset and velocity, and the sum of their radii. Returns whether they are about to touch.
    #[inline(always)]
    pub(crate) fn offer(
        &mut self,
        offset: Point,
        velocity: &Point,
        (room, gives_way): (i32, bool),
        budget: &mut Budget,
    ) -> bool {
        let gap = estimate(offset).wrapping_sub(room);
        if gap < self.most {
            budget.charge(credits::KEEP);
            let place = if self.len < NEAREST { self.len } else { self.furthest };
            if let Some(kept) = self.others.get_mut(place) {
                (kept.gives_way, kept.way, kept.distance, kept.room) =
                    (gives_way, offset, gap, room);
                (kept.velocity.x, kept.velocity.y) = (velocity.x, velocity.y);
            }
            self.len = NEAREST.min(self.len + 1);
            if self.len == NEAREST {
                self.find_furthest(budget);
            }
        }
        gap < room / 4
    }

    #[inline(never)]
    fn find_furthest(&mut self, budget: &mut Budget) {
        budget.charge(credits::SORT);
        let (mut furthest, mut most) = (0, i32::MIN);
        for (index, other) in self.others.iter().enumerate() {
            if other.distance > most {
                (furthest, most) = (index, other.distance);
            }
        }
        (self.furthest, self.most) = (furthest, most);
    }

    /// Says that one which the body is about to touch is so deep in the queue for its goal.
    #[inline(always)]
    pub(crate) fn note_depth(&mut self, depth: Option<u8>) {
        let depth = depth.unwrap_or(u8::MAX);
        self.ahead = self.ahead.min(depth);
        self.held = if depth >= OBSTACLE_DEPTH { self.held.min(depth) } else { self.held };
    }
}

/// A length, at most a twelfth too long and never too short.
#[inline(always)]
fn estimate(vector: Point) -> i32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    let (long, short) = if x > y { (x, y) } else { (y, x) };
    long.min(1 << 30).wrapping_add((short >> 6).min(1 << 24) * 27) as i32
}

/// What came of choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Nobody is in its way.
    Free,
    Dodge(Point),
    /// There was too little credit.
    Unmade,
}

impl Driver {
    /// For a body that is told only where a still neighbour is: whether that one is ahead of it in a queue for its goal. It is if it
    /// stands on the goal, or is nearer and has not been moved by pressing.
    pub(super) fn guess_depth(&self, [own, other, goal]: [Point; 3], room: i32) -> Option<u8> {
        let (own, theirs, room) = (split(own - goal).1, split(other - goal).1, room);
        let has_pressed = self.manner.hindered >= 3 * PRESSING || self.manner.queuing > 0;
        (theirs < own && (theirs < room || has_pressed && theirs / 4 < room)).then_some(0)
    }

    /// It begins no piece that the budget cannot pay for.
    #[inline(never)]
    pub(crate) fn choose<G: Ground>(
        &mut self,
        ground: &G,
        (motion, limits): (&Motion, &Limits),
        (mut wanted, nearest): (Point, &mut Nearest),
        budget: &mut Budget,
    ) -> Choice {
        let others = nearest.others.get_mut(..nearest.len).unwrap_or_default();
        if others.is_empty() || limits.speed == 0 {
            return Choice::Free;
        } else if budget.remaining() < 2 * orca::MOST_PASS_CREDITS {
            return Choice::Unmade;
        }
        budget.charge(credits::BEGIN);
        let (manner, speed, frames) = (&mut self.manner, i32::from(limits.speed), nearest.frames);
        let is_baulked = (OBSTACLE_DEPTH..u8::MAX).contains(&nearest.ahead);
        if is_baulked && manner.hindered > 0 {
            manner.baulked = manner.baulked.saturating_add((limits.speed >> 8) + 2);
        }
        let ahead = if manner.depth > OBSTACLE_DEPTH { nearest.held } else { nearest.ahead };
        let gives_up = match nearest.ahead {
            ..OBSTACLE_DEPTH => manner.hindered >= PRESSING / 2,
            OBSTACLE_DEPTH => manner.baulked >= BAULKED,
            _ => manner.baulked >= BAULKED / 3,
        };
        if manner.queuing > 0 && ahead < manner.depth {
            manner.queuing = QUEUE_FRAMES;
        } else if nearest.ahead < u8::MAX - 1 && gives_up && manner.queuing == 0 {
            (manner.queuing, manner.depth, wanted) =
                (QUEUE_FRAMES, nearest.ahead + 1, Point::default());
        }
        let goes_round = || {
            !manner.is_close
                || manner.hindered > 32 && manner.stopped < SIDE_FRAMES / 3
                || others.iter().any(|it| !it.gives_way)
        };
        // Away from the others, bearing aside would only slide it along a wall.
        if manner.hindered > 0 && others.iter().any(|it| it.distance < it.room / 2) && goes_round()
        {
            let aside =
                times(Point { x: -wanted.y, y: wanted.x }, if manner.bears_left { -1 } else { 1 });
            wanted = shrunk(times(wanted + aside, 181), 8);
        }
        let change = limited(wanted - motion.velocity, limits.acceleration, budget);
        let (wish, girth) = (motion.velocity + change, manner.girth());
        // Until it must change its course, it can pass over any that could not come near on its present one.
        let (change, mut distant) = (estimate(change), 0_u32);
        let inverse = InverseRoot::of(frames.wrapping_mul(frames) as u32).times(257, 0);
        // One that has had to miss its turns will again, and so parts from another more slowly.
        let gap = if manner.dodging > 0 { CHOICE_FRAMES.saturating_sub(manner.dodging) } else { 0 };
        let parting = if gap > 1 { (4, 64) } else { (1, 256) };
        let [_, _, planes @ ..] = &mut nearest.planes;
        let mut is_free = true;
        for is_thorough in [false, true] {
            for (index, (other, plane)) in others.iter_mut().zip(&mut *planes).enumerate() {
                budget.charge(credits::LOOK);
                let approach = || {
                    estimate(motion.velocity - other.velocity)
                        .wrapping_add(change)
                        .wrapping_mul(frames)
                };
                if is_thorough && distant >> index & 1 == 0 {
                    continue;
                } else if !is_thorough
                    && is_free
                    && approach()
                        < other.distance - (other.distance.wrapping_add(2 * other.room) >> 3)
                {
                    distant |= 1 << index;
                    continue;
                } else if budget.remaining() < orca::MOST_PASS_CREDITS {
                    return Choice::Unmade;
                }
                budget.charge(orca::credits::PLANE);
                if span(other.way) < 256 && span(other.velocity - motion.velocity) < 256 {
                    let random = (i32::from(manner.seed) + 1)
                        .wrapping_add(motion.at.x ^ motion.at.y << 9)
                        .wrapping_mul(0x6E37_79B9);
                    other.way = Point { x: random >> 19, y: random << 13 >> 19 | 1 };
                } else if span(other.way) == 0 {
                    other.way.x = 1;
                }
                (other.way, other.distance) = split(other.way);
                other.room = (other.room >> 8).wrapping_mul(if other.gives_way {
                    girth
                } else {
                    girth.max(256)
                });
                let horizon =
                    if other.distance <= other.room { parting } else { (frames, inverse) };
                other.plane(&motion.velocity, horizon, plane);
                is_free = is_free && plane.lack(wish) <= 0;
            }
            if is_free && manner.hindered == 0 {
                return Choice::Free;
            }
        }
        let [first, second, ..] = &mut nearest.planes;
        let walls = match G::KIND {
            GroundKind::Plane => self.drift.wall().map(|wall| *second = wall).into_iter().count(),
            _ => {
                let clearance =
                    (limits.radius.min(walls::MOST_CLEARANCE) >> 8).wrapping_mul(girth.min(256));
                walls::find(ground, motion, (clearance, speed), [second, first], budget)
            }
        };
        let planes = nearest
            .planes
            .get_mut(2_usize.wrapping_sub(walls)..2 + nearest.len)
            .unwrap_or_default();
        let Some(velocity) = orca::choose(planes, walls, (wish, speed), budget) else {
            return Choice::Unmade;
        };
        if G::KIND == GroundKind::Plane && !self.drift.begin(ground, coarse(motion.at), budget) {
            return Choice::Free;
        } else if !is_free {
            manner.dodging = CHOICE_FRAMES;
        }
        Choice::Dodge(velocity)
    }
}
