//! The request that an agent makes of the router, and what it does with the reply.

use core::task::Poll;

use budget_core::Budget;

use super::{Ending, Joining, Journey, Leg, Need, State, Target};
use crate::geometry::Point;
use crate::navigator::Habits;
use crate::pathfind::{Ground, GroundKind, is_free, piece_credits};
use crate::route::Kept;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const REQUEST: u32 = 450;
    pub(super) const REPLY: u32 = 900;
    pub(super) const COMPARISON: u32 = 700;
}

/// The least that an agent on a line walks on before a new route begins, in 256ths.
const LEAST_LEAD: u16 = 96;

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

impl Reply {
    pub(in crate::navigator) const ZERO: Self = {
        let Request { from, goal, target, .. } = Request::ZERO;
        Self { start: Start::Nowhere(from), goal, target, ending: Ending::Unfinished, revision: 0 }
    };
}

impl<R: Kept> Journey<R> {
    /// `lag` is how far it is likely to walk before the reply comes. On a line, it is planned from that far ahead.
    /// There is none if it is going straight to its goal across plain ground, which no route can beat; nor if it can do
    /// without one, and the router `is_busy`.
    #[inline(never)]
    pub(in crate::navigator) fn request<G: Ground>(
        &mut self,
        ground: &G,
        (lag, is_busy): (u16, bool),
        budget: &mut Budget,
    ) -> Option<Request> {
        budget.charge(credits::REQUEST);
        if self.goes_straight_to(self.goal) && !ground.has_rules()
            || is_busy && self.need == Need::Optional
        {
            self.need = Need::None;
            return None;
        }
        if G::KIND != GroundKind::SideView {
            self.shorten_leg(lag.saturating_add(LEAST_LEAD));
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

    fn goes_straight_to(&self, goal: Point) -> bool {
        self.ending == Ending::InView
            && self.target == Target::Point
            && self.is_under_way()
            && self.planned == goal.cell()
    }

    /// Takes a reply that only says to go on along its line, and so never turns back for the start of that. Returns
    /// whether it was one.
    pub(in crate::navigator) fn confirm(&mut self, reply: &Reply) -> bool {
        let is_same = reply.ending == Ending::InView && self.goes_straight_to(reply.goal);
        if is_same {
            self.note_reply(reply);
            self.notice_stray_goal();
        }
        is_same
    }

    fn note_reply(&mut self, reply: &Reply) {
        self.need = if self.need == Need::Served { Need::None } else { self.need };
        (self.age, self.revision, self.is_due) = (0, reply.revision, true);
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
    #[inline(never)]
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
            old_way = self.next_way().unwrap_or_default();
            budget.charge(credits::COMPARISON);
            if vertex == self.to && self.route.parts_from(route) {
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
    #[inline(never)]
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
                _ => {
                    let entry = self.find_entry(ground, true, (route, joining.vertex), piece);
                    entry.drop_moves(route);
                    joining.vertex = entry.vertex;
                    self.take_entry(entry.way)
                }
            };
            if let Poll::Ready(is_joined) =
                budget.with_allowance(piece_credits(ground).saturating_sub(credits::REPLY), join)
            {
                break is_joined;
            }
        };
        budget.charge(credits::REPLY + R::COPY_CREDITS);
        self.note_reply(reply);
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
        let way = self.next_way();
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
            Ending::Short(why) if route.peek_move().is_none() => {
                self.come_to_rest(State::Failed(why))
            }
            _ => self.set_out(),
        }
        self.notice_stray_goal();
    }
}
