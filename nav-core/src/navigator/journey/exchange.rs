//! The request that an agent makes of the router, and what it does with the reply.

use core::task::Poll;

use budget_core::Budget;

use super::{Ending, Joining, Journey, Leg, Need, PIECE_CREDITS, State, Target};
use crate::geometry::Point;
use crate::navigator::Habits;
use crate::pathfind::{Ground, GroundKind, is_free};
use crate::route::Kept;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const REQUEST: u32 = 330;
    pub(super) const REPLY: u32 = 560;
    pub(super) const COMPARISON: u32 = 260;
}

/// The least that an agent on a line walks on before a new route begins, in 256ths.
const LEAST_LEAD: u32 = 96;

/// It then keeps to a route for nine minutes, at 60 frames a second.
const MAX_WAVERING: u8 = 48;

#[derive(Clone, Copy, Debug)]
pub(in crate::navigator) struct Request {
    pub(in crate::navigator) from: Point,
    pub(in crate::navigator) goal: Point,
    pub(in crate::navigator) target: Target,
    pub(in crate::navigator) habits: Habits,
}

impl Request {
    pub(in crate::navigator) const ZERO: Self = Self {
        from: Point { x: 0, y: 0 },
        goal: Point { x: 0, y: 0 },
        target: Target::Point,
        habits: Habits::NONE,
    };
}

/// Where a route begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(in crate::navigator) enum Start {
    /// There is none from here.
    Nowhere(Point),
    /// Where it was asked from.
    At(Point),
    /// That is in a shut door or off the map, and this is the way out.
    Beside([Point; 2]),
}

/// What goes with a route.
#[derive(Clone, Copy, Debug)]
pub(in crate::navigator) struct Reply {
    pub(in crate::navigator) start: Start,
    pub(in crate::navigator) goal: Point,
    pub(in crate::navigator) target: Target,
    pub(in crate::navigator) ending: Ending,
    pub(in crate::navigator) revision: u16,
}

impl<R: Kept> Journey<R> {
    /// `lag` is how many frames the reply is likely to take. On a line, it is planned from that far ahead.
    /// There is none if it is going straight to its goal across plain ground, which no route can beat.
    pub(in crate::navigator) fn request<G: Ground>(
        &mut self,
        ground: &G,
        lag: u8,
        budget: &mut Budget,
    ) -> Option<Request> {
        budget.charge(credits::REQUEST);
        let is_on_line = self.ending == Ending::InView && self.is_under_way() && self.stray() == 0;
        if is_on_line && self.target == Target::Point && !ground.has_rules() {
            (self.need, self.is_due) = (Need::None, true);
            return None;
        }
        let lead = LEAST_LEAD + u32::from(self.habits.speed) * u32::from(lag);
        if G::KIND != GroundKind::SideView {
            self.shorten_leg(lead.min(u16::MAX.into()) as u16);
        }
        let is_walking = self.is_under_way() && self.link().is_none();
        if self.state == State::Displaced
            || is_walking && self.to.cell() != self.at.cell() && !is_free(ground, self.to, budget)
        {
            self.stop();
        }
        self.need = Need::Served;
        let from = self.anchor();
        Some(Request { from, goal: self.goal, target: self.target, habits: self.habits })
    }

    /// Where a new route should begin: at the end of its leg.
    pub(super) const fn anchor(&self) -> Point {
        if self.is_under_way() { self.to } else { self.at }
    }

    /// Whether it has been sent somewhere else since it made a request.
    pub(in crate::navigator) fn has_outdated(&self, request: &Request) -> bool {
        self.need == Need::Asking
            && (self.target != request.target
                || self.target == Target::Point && self.goal.cell() != request.goal.cell())
    }

    /// Gives up its old route, so that it waits at the end of its leg while it joins the new one.
    pub(in crate::navigator) fn begin_joining(
        &mut self,
        (reply, route): (&Reply, &R),
        budget: &mut Budget,
    ) -> Joining {
        let vertex = match reply.start {
            Start::At(start) | Start::Beside([_, start]) => start,
            Start::Nowhere(_) => self.to,
        };
        if vertex != self.to {
            self.shorten_leg(Point::UNIT as u16);
        }
        let is_same_goal = self.planned == reply.goal.cell() || self.target != Target::Point;
        let mut old_way = Point::default();
        if is_same_goal && self.is_under_way() {
            let old = self.route_after_leg();
            old_way = self.move_after(self.to, &old).map_or(old_way, |step| step.to - self.to);
            budget.charge(credits::COMPARISON + 12 * size_of::<R>().min(64) as u32);
            if vertex == self.to && old.parts_from(route) {
                self.wavering = MAX_WAVERING.min(self.wavering + 1);
            }
        } else if !is_same_goal {
            self.wavering = 0;
        }
        // The end of its leg is no longer in its route.
        if let State::Walking { leg: leg @ Leg::Line, .. }
        | State::Aside { leg: leg @ Leg::Line, .. }
        | State::Nudged(leg @ Leg::Line) = &mut self.state
        {
            *leg = Leg::Approach;
        }
        self.route.restart(self.to);
        if !self.is_at_rest() {
            self.ending = Ending::Unfinished;
        }
        Joining { vertex, old_way }
    }

    /// Takes a route, less the part that is behind it by now. If it cannot get onto that, it stands and asks again.
    pub(in crate::navigator) fn receive<G: Ground>(
        &mut self,
        ground: &G,
        (reply, route): (&Reply, &mut R),
        joining: &mut Joining,
        budget: &mut Budget,
    ) -> Poll<()> {
        let is_joined = loop {
            if !budget.has_credit() {
                return Poll::Pending;
            }
            let join = |piece: &mut _| match reply.start {
                _ if !self.habits.travels() => Poll::Ready(true),
                Start::Nowhere(origin) => Poll::Ready(origin.cell() == self.anchor().cell()),
                Start::Beside(ends) if self.step_out::<G>(ends) => Poll::Ready(true),
                _ => self.join(ground, true, route, &mut joining.vertex, piece),
            };
            if let Poll::Ready(is_joined) = budget.with_allowance(PIECE_CREDITS, join) {
                break is_joined;
            }
        };
        budget.charge(credits::REPLY + size_of::<R>() as u32 * 2);
        self.need = if self.need == Need::Served { Need::None } else { self.need };
        (self.age, self.revision, self.is_due) = (0, reply.revision, true);
        match is_joined {
            true => self.adopt(reply, route, joining.old_way),
            false => self.ask(),
        }
        Poll::Ready(())
    }

    fn adopt(&mut self, reply: &Reply, route: &R, old_way: Point) {
        let is_current = reply.target == self.target;
        if is_current && self.target != Target::Point {
            self.goal = reply.goal;
        }
        self.ending = if is_current { reply.ending } else { Ending::Unfinished };
        self.planned = reply.goal.cell();
        self.route.clone_from(route);
        let way = self.move_after(self.to, route).map(|step| step.to - self.to);
        let dot = |way: Point| {
            (way.x >> 4)
                .wrapping_mul(old_way.x >> 4)
                .wrapping_add((way.y >> 4).wrapping_mul(old_way.y >> 4))
        };
        if old_way != Point::default() && way.is_some_and(|way| way != old_way && dot(way) <= 0) {
            self.wavering = MAX_WAVERING.min(self.wavering + 4);
        }
        match self.ending {
            _ if self.habits.travels() && self.is_under_way() => {}
            Ending::Short(why) if way.is_none() => self.come_to_rest(State::Failed(why)),
            _ => self.set_out(),
        }
        self.notice_stray_goal();
    }
}
