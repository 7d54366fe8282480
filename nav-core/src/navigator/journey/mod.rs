//! One agent's state, and the orders that a game gives it.
//!
//! An agent is always on one *leg*: a straight line from where it is to `to`. Its route holds what comes after. It
//! finishes each step that it begins, and each new route is planned from the end of its leg. So however often it is
//! sent elsewhere, it never hovers between two cells. Only the files in this folder write its fields.
//!
//! | File | Does |
//! |---|---|
//! | `travel`, `legs` | Move it along, and take the next leg. That is done in every frame |
//! | `review` | Looks ahead, and for a shortcut. That can wait for credit |
//! | `exchange` | Makes a request for a route, and takes the reply |
//! | `guide` | Takes its moves from a field instead |
//! | `tiled` | Says where to go next to a crowd that holds tiles |
//! | `body` | Leads a body along the legs, at a speed from which it can brake |
//! | `join` | Gets it onto a route that it is not at the start of |

mod body;
mod exchange;
mod guide;
mod heading;
mod join;
mod legs;
mod review;
mod tiled;
mod travel;

pub(crate) use self::body::Limits;
pub(super) use self::exchange::{Reply, Request, Start};
pub(crate) use self::heading::Heading;
pub(super) use self::join::Joining;
pub(crate) use self::tiled::Trail;
use super::{Destination, Habits, Progress};
use crate::geometry::{Cell, Point};
use crate::route::Kept;
use crate::search::SearchError;
use crate::space::{LinkKind, Move};
use crate::storage::Blank;

/// The goal of an agent whose offers have not been weighed yet.
pub(super) const NO_GOAL: Point = Point { x: i32::MIN, y: i32::MIN };

/// A shove of at most so many 256ths along each axis leaves an agent on a line.
const NUDGE: u32 = 64;

/// An agent sees whether a door has moved once in so many frames.
pub(crate) const DOOR_FRAMES: u8 = 16;

/// A multiple of that.
const MAX_AGE: u16 = 0xFFF0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum State {
    Idle,
    Arrived,
    Failed(SearchError),
    /// It has no route left.
    Waiting,
    /// It has been moved off its route, whose last point was `to`.
    Displaced,
    /// It has been moved a little, and must aim at `to` again.
    Nudged(Leg),
    /// The same on a line that may touch walls, so it first goes back onto that.
    Aside {
        leg: Leg,
        left: u16,
    },
    /// On a link to `to`, with so many 256ths still to rise.
    Crossing {
        kind: LinkKind,
        rise: u16,
    },
    /// So many 256ths short of `to`.
    Walking {
        leg: Leg,
        left: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Leg {
    /// Within a cell, or to the next. It enters no third cell.
    Step,
    /// Part of a line whose end is the route's next point, or else the goal.
    Line,
    /// A line that leads onto the route, or back to it.
    Approach,
}

/// What comes after the route's last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Ending {
    /// Another route is needed from there.
    Unfinished,
    /// It ends at the goal, or in the goal's cell.
    AtGoal,
    /// The goal's cell is in a straight line from there.
    InView,
    /// It ends as near as can be.
    Short(SearchError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    None,
    /// It will ask when it has kept to its route for long enough.
    Deferred,
    /// It has a route, but a door has moved. A busy router turns it away.
    Optional,
    Asking,
    /// The router is working on its request.
    Served,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Target {
    Point,
    Best,
    Desire(u8),
    Field,
}

/// The fields that every frame reads come first, within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Journey<R> {
    state: State,
    habits: Habits,
    heading: Heading,
    need: Need,
    /// Whether it has come to a new cell, route or goal since its last review.
    is_due: bool,
    /// How many times a shut door has stopped it since it came into its cell. From the second on, the router's
    /// routes lead into that door, and it has failed.
    blocks: u8,
    /// How often new routes to the same goal have changed its way: 4 for each that turned it round, and 1 for any other.
    /// Every 4 double the time for which it keeps to a route, so that a pathfinder which changes its mind from cell to
    /// cell cannot hold it back for ever.
    wavering: u8,
    ending: Ending,
    target: Target,
    at: Point,
    to: Point,
    goal: Point,
    /// Of the last reply: its age in frames, the ground's revision, and the goal's cell.
    age: u16,
    revision: u16,
    planned: Cell,
    route: R,
}

impl<R: Kept> Journey<R> {
    pub(crate) const fn new() -> Self {
        const ORIGIN: Point = Point { x: 0, y: 0 };
        Self {
            state: State::Idle,
            habits: Habits::NONE,
            heading: Heading::NONE,
            need: Need::None,
            is_due: false,
            blocks: 0,
            wavering: 0,
            ending: Ending::Unfinished,
            target: Target::Point,
            at: ORIGIN,
            to: ORIGIN,
            goal: ORIGIN,
            age: 0,
            revision: 0,
            planned: Cell::new(0, 0),
            route: R::EMPTY,
        }
    }

    pub(crate) fn go(&mut self, destination: Destination) {
        let (target, goal) = match destination {
            Destination::At(goal) => (Target::Point, goal),
            Destination::Best => (Target::Best, NO_GOAL),
            Destination::Desire(desire) => (Target::Desire(desire), NO_GOAL),
            Destination::Field => (Target::Field, NO_GOAL),
        };
        if self.state != State::Idle && target == self.target {
            return self.move_goal(goal);
        }
        (self.target, self.goal, self.ending) = (target, goal, Ending::Unfinished);
        (self.need, self.wavering, self.blocks, self.is_due) = (Need::Asking, 0, 0, true);
        if self.is_at_rest() {
            (self.state, self.to) = (State::Waiting, self.at);
        }
    }

    pub(crate) fn move_goal(&mut self, goal: Point) {
        if goal == self.goal || self.target != Target::Point || self.state == State::Idle {
            return;
        }
        let leap = goal.cell().spans(self.goal.cell()).0;
        (self.goal, self.is_due) = (goal, true);
        match self.state {
            State::Arrived => self.set_out(),
            State::Failed(_) if leap > 2 => self.stop(),
            _ => {}
        }
        if leap > self.habits.threshold.max(2).into() {
            (self.need, self.blocks) = (Need::Asking, 0);
        }
        self.notice_stray_goal();
    }

    fn notice_stray_goal(&mut self) {
        let threshold =
            if matches!(self.ending, Ending::Short(_)) { 0 } else { self.habits.threshold };
        if self.target == Target::Point && self.stray() > threshold.into() {
            self.ask();
        }
    }

    /// How many cells the goal is from where the route was planned to.
    fn stray(&self) -> u32 {
        self.goal.cell().spans(self.planned).0
    }

    pub(crate) fn replan(&mut self) {
        match self.state {
            State::Idle => {}
            State::Arrived if self.target == Target::Point => {}
            State::Arrived | State::Failed(_) => {
                self.stop();
                self.need = Need::Asking;
            }
            _ if self.is_committed() => self.need = self.need.max(Need::Deferred),
            _ => self.need = Need::Asking,
        }
    }

    /// Needs a route, though one that is under way will do.
    fn ask(&mut self) {
        self.need = self.need.max(Need::Asking);
    }

    fn is_committed(&self) -> bool {
        u32::from(self.age) + 16 < 8 << (self.wavering / 4 % 16)
    }

    pub(crate) fn abort(&mut self) {
        (self.state, self.need, self.to) = (State::Idle, Need::None, self.at);
        (self.is_due, self.blocks) = (false, 0);
        self.route.restart(self.at);
    }

    #[inline(always)]
    pub(crate) fn set_habits(&mut self, habits: &Habits) {
        let before = core::mem::replace(&mut self.habits, *habits);
        if matches!(self.state, State::Failed(_))
            && habits.takes_partial_routes()
            && !before.takes_partial_routes()
        {
            self.ask();
        }
    }

    /// Lets time pass.
    #[inline(always)]
    pub(crate) fn elapse(&mut self, frames: u8, revision: u16) {
        if matches!(self.state, State::Idle | State::Arrived) {
            return;
        }
        self.age = self.age.min(MAX_AGE - u16::from(frames)) + u16::from(frames);
        let has_changed = revision != self.revision && self.age.is_multiple_of(DOOR_FRAMES.into());
        let is_outdated = has_changed || self.age > self.habits.stale_after;
        if is_outdated || self.need == Need::Deferred {
            self.renew(is_outdated);
        }
    }

    /// Asks for a new route in place of one that is stale, or that a door may have spoilt or bettered.
    #[inline(never)]
    fn renew(&mut self, is_outdated: bool) {
        let is_asked_for = self.need == Need::Deferred && !self.is_committed();
        if is_asked_for || is_outdated && matches!(self.ending, Ending::Short(_)) {
            self.ask();
        } else if self.ending != Ending::InView && !self.is_committed() {
            self.need = self.need.max(if self.age > self.habits.stale_after {
                Need::Asking
            } else {
                Need::Optional
            });
        }
    }

    /// Says where the game has put it.
    #[inline(always)]
    pub(crate) fn place(&mut self, at: Point) {
        if at != self.at {
            self.shove(at);
        }
    }

    #[inline(never)]
    fn shove(&mut self, at: Point) {
        let (before, cell) = (core::mem::replace(&mut self.at, at), at.cell());
        let is_same_cell = cell == before.cell();
        let is_slight = at.x.abs_diff(before.x).max(at.y.abs_diff(before.y)) <= NUDGE;
        match self.state {
            State::Arrived if !self.habits.travels() => self.set_out(),
            _ if !self.habits.travels() => self.to = at,
            State::Idle | State::Waiting => self.to = at,
            State::Arrived if at.distance(self.to) <= Point::UNIT as u32 => {}
            State::Arrived => self.stop(),
            State::Failed(_) => {
                self.to = at;
                if !is_same_cell {
                    self.ask();
                }
            }
            State::Crossing { kind, .. } if self.habits.hands_over(kind) => {}
            State::Crossing { kind, .. }
                if is_slight && (is_same_cell || kind != LinkKind::Teleport) => {}
            State::Walking { leg: Leg::Step, .. } | State::Nudged(Leg::Step)
                if R::IS_ON_CELLS && (is_same_cell || cell == self.to.cell()) =>
            {
                self.state = State::Nudged(Leg::Step);
            }
            State::Walking { leg, left } if is_slight && !R::IS_ON_CELLS => {
                self.state = State::Aside { leg, left }
            }
            State::Aside { .. } | State::Nudged(Leg::Line | Leg::Approach) if is_slight => {}
            State::Walking { leg: leg @ (Leg::Line | Leg::Approach), .. } if is_slight => {
                // It aims at a near point of the line, so that shoves do not add up.
                self.shorten_leg(Point::UNIT as u16);
                self.state = State::Nudged(leg);
            }
            _ => self.state = State::Displaced,
        }
        self.blocks = if is_same_cell { self.blocks } else { 0 };
        self.is_due |= !is_same_cell || self.state == State::Displaced;
    }

    pub(crate) fn land(&mut self) {
        if matches!(self.state, State::Crossing { .. }) {
            let is_there = self.at.cell() == self.to.cell();
            let leg = if R::IS_ON_CELLS { Leg::Step } else { Leg::Approach };
            self.state = if is_there { State::Nudged(leg) } else { State::Displaced };
            self.is_due = true;
        }
    }

    /// Takes its next leg in the next frame.
    fn set_out(&mut self) {
        (self.state, self.to) = (State::Walking { leg: Leg::Step, left: 0 }, self.at);
    }

    /// Drops its route, and stands until it has another.
    #[inline(never)]
    pub(super) fn stop(&mut self) {
        (self.state, self.to, self.ending) = (State::Waiting, self.at, Ending::Unfinished);
        self.route.restart(self.at);
        self.ask();
    }

    pub(crate) const fn is_at_rest(&self) -> bool {
        matches!(self.state, State::Idle | State::Arrived | State::Failed(_))
    }

    #[inline(always)]
    pub(crate) const fn progress(&self) -> Progress {
        match self.state {
            State::Idle => Progress::Idle,
            State::Arrived => Progress::Arrived,
            State::Failed(why) => Progress::Failed(why),
            _ if self.blocks > 1 => Progress::Failed(SearchError::Blocked),
            State::Waiting | State::Displaced => Progress::Waiting,
            State::Crossing { kind, .. } if self.habits.hands_over(kind) => Progress::Crossing,
            _ => Progress::Moving,
        }
    }

    pub(crate) const fn wants_route(&self) -> bool {
        self.need as u8 >= Need::Optional as u8 && !matches!(self.target, Target::Field)
    }

    pub(crate) const fn follows_field(&self) -> bool {
        matches!(self.target, Target::Field) && !matches!(self.state, State::Idle)
    }

    /// Gives up asking for a route that it can do without.
    pub(crate) fn forgo_route(&mut self) {
        if self.need == Need::Optional {
            self.need = Need::None;
        }
    }

    pub(crate) const fn is_due(&self) -> bool {
        self.is_due
    }

    pub(super) const fn is_displaced(&self) -> bool {
        matches!(self.state, State::Displaced)
    }

    pub(crate) const fn position(&self) -> Point {
        self.at
    }

    pub(crate) const fn habits(&self) -> &Habits {
        &self.habits
    }

    pub(crate) const fn speed(&self) -> u8 {
        self.habits.speed
    }

    pub(crate) const fn heading(&self) -> Heading {
        self.heading
    }

    pub(crate) const fn facing(&self) -> Point {
        self.heading.unit()
    }

    pub(crate) const fn link(&self) -> Option<Move> {
        let State::Crossing { kind, rise } = self.state else { return None };
        Some(Move { to: self.to, kind, rise: (rise >> 8) as u8 })
    }

    pub(super) fn route(&self) -> Option<&R> {
        let has_route = !self.is_at_rest() && self.state != State::Waiting;
        (has_route && self.ending != Ending::InView).then_some(&self.route)
    }

    pub(crate) fn goal(&self) -> Option<Point> {
        (self.state != State::Idle && self.goal != NO_GOAL).then_some(self.goal)
    }

    pub(crate) fn destination(&self) -> Option<Destination> {
        (self.state != State::Idle).then_some(match self.target {
            Target::Point => Destination::At(self.goal),
            Target::Best => Destination::Best,
            Target::Desire(desire) => Destination::Desire(desire),
            Target::Field => Destination::Field,
        })
    }
}

impl<R: Kept> Blank for Journey<R> {
    const BLANK: Self = Self::new();
}
