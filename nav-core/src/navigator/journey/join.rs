//! Gets an agent onto a route that it is not at the start of: it has walked on while that was planned, or has been
//! shoved.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::review::is_in_view;
use super::{Ending, Journey, Leg, NUDGE, State};
use crate::geometry::{Point, area, gap};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 200;
    pub(super) const MOVE: u32 = 170;
    pub(super) const LINE: u32 = 330;
    pub(super) const ENTER: u32 = 200;
}

/// How many moves one piece looks through for one that is nearer.
const WINDOW: u32 = 8;

/// How far the joining has come.
#[derive(Clone, Copy, Debug)]
pub(in crate::navigator) struct Joining {
    /// Where the route's next move begins.
    pub(super) vertex: Point,
    /// The next move of the route that it replaces, if that was to the same goal.
    pub(super) old_way: Point,
}

/// Whether a walk from one point is as good as one from the other.
fn is_same_place<G: Ground>(a: Point, b: Point) -> bool {
    match G::KIND {
        GroundKind::Plane => span(a, b) <= 2,
        _ => a.cell() == b.cell(),
    }
}

fn span(a: Point, b: Point) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// Whether a point is on a segment, but for rounding.
fn is_on(point: Point, [from, to]: [Point; 2]) -> bool {
    let is_between = |at: i32, a: i32, b: i32| {
        (a.min(b).saturating_sub(2)..=a.max(b).saturating_add(2)).contains(&at)
    };
    let breadth = || 2 * (u64::from(from.x.abs_diff(to.x)) + u64::from(from.y.abs_diff(to.y)));
    is_between(point.x, from.x, to.x)
        && is_between(point.y, from.y, to.y)
        && area(from, to, point).unsigned_abs() <= breadth()
}

impl<R: Kept> Journey<R> {
    /// One piece for an agent that has been shoved off its route.
    pub(super) fn rejoin(&mut self, ground: &impl Ground, knows_rules: bool, piece: &mut Budget) {
        if self.ending == Ending::InView {
            self.stop();
            self.is_due = true;
            return;
        }
        let (mut route, mut vertex) = (self.route_after_leg(), self.to);
        let poll = self.join(ground, knows_rules, &mut route, &mut vertex, piece);
        (self.route, self.is_due) = (route, true);
        match poll {
            Poll::Pending => self.to = vertex,
            Poll::Ready(true) if self.state == State::Displaced => {
                (self.state, self.to) = (State::Nudged(Leg::Step), self.at);
            }
            Poll::Ready(true) => {}
            Poll::Ready(false) => self.stop(),
        }
    }

    /// Heads out of a door that has shut on it, unless it has been moved since it asked for the way out.
    pub(super) fn step_out<G: Ground>(&mut self, [door, exit]: [Point; 2]) -> bool {
        let anchor = self.anchor();
        let is_near = if G::KIND == GroundKind::Plane {
            span(anchor, door) <= NUDGE
        } else {
            anchor.cell() == door.cell()
        };
        let is_beside = is_near && self.link().is_none();
        if is_beside {
            let leg = if G::KIND == GroundKind::Plane { Leg::Approach } else { Leg::Step };
            (self.to, self.state) = (exit, State::Nudged(leg));
        }
        is_beside
    }

    /// One piece. It drops moves from a route that begins at `vertex`, until its next one follows the agent's leg,
    /// which it may replace. The answer is whether that could be done.
    pub(super) fn join<G: Ground>(
        &mut self,
        ground: &G,
        knows_rules: bool,
        route: &mut R,
        vertex: &mut Point,
        piece: &mut Budget,
    ) -> Poll<bool> {
        piece.charge(credits::BEGIN);
        let anchor = self.anchor();
        if ready!(skip_to::<G, R>(anchor, route, vertex, piece)) {
            // A roadmap's route begins with a walk to the middle of the cell, which only one that is blocked needs.
            let is_detour =
                |step: Move| step.kind == LinkKind::Walk && step.to.cell() == anchor.cell();
            if G::KIND == GroundKind::Cells
                && self.is_under_way()
                && route.peek_move().is_some_and(is_detour)
            {
                route.advance();
            }
            return Poll::Ready(true);
        } else if matches!(self.state, State::Crossing { .. }) {
            return Poll::Ready(false);
        }
        let next = route.peek_move().filter(|step| step.kind == LinkKind::Walk).map(|step| step.to);
        let leg = |end: Point, piece: &mut Budget| {
            if G::KIND == GroundKind::Plane {
                (end == *vertex && span(self.at, end) <= NUDGE).then_some(Leg::Approach)
            } else if !knows_rules || !piece.spend(credits::ENTER) {
                None
            } else if G::KIND == GroundKind::Cells && self.at.cell().spans(end.cell()).0 <= 1 {
                ground.allows_move(self.at, Move::walk(end), piece).then_some(Leg::Step)
            } else if G::KIND == GroundKind::SideView {
                let is_near = self.at.cell().spans(end.cell()).0 <= 1;
                (is_near && ground.allows_shortcut(self.at, end, piece)).then_some(Leg::Approach)
            } else {
                let may_go_straight = self.habits.takes_shortcuts() || !R::IS_ON_CELLS;
                (may_go_straight && is_in_view(ground, [self.at, end], piece))
                    .then_some(Leg::Approach)
            }
        };
        let entry = next.into_iter().chain([*vertex]).find_map(|end| Some((end, leg(end, piece)?)));
        let Some((end, leg)) = entry else { return Poll::Ready(false) };
        (self.to, self.state) =
            (if leg == Leg::Step { end.cell().centre() } else { end }, State::Nudged(leg));
        Poll::Ready(true)
    }
}

/// Drops the moves up to a point of the route that is nearer to `anchor`, if one of the next few is. Once none is,
/// the answer is whether `anchor` is on the route.
fn skip_to<G: Ground, R: Kept>(
    anchor: Point,
    route: &mut R,
    vertex: &mut Point,
    piece: &mut Budget,
) -> Poll<bool> {
    if is_same_place::<G>(anchor, *vertex) {
        return Poll::Ready(true);
    }
    let (mut ahead, mut from) = (route.clone(), *vertex);
    let mut best = None;
    let mut least = gap(anchor, from);
    for _ in 0..WINDOW {
        piece.charge(credits::MOVE);
        let Some(step) = ahead.peek_move() else { break };
        if !R::IS_ON_CELLS && step.kind == LinkKind::Walk {
            piece.charge(credits::LINE);
            if is_on(anchor, [from, step.to]) {
                *route = ahead;
                return Poll::Ready(true);
            }
        }
        ahead.advance();
        from = step.to;
        if is_same_place::<G>(anchor, from) {
            (*route, *vertex) = (ahead, from);
            return Poll::Ready(true);
        } else if gap(anchor, from) < least {
            piece.charge(size_of::<R>() as u32);
            (least, best) = (gap(anchor, from), Some((ahead.clone(), from)));
        } else if gap(anchor, from) > 2 * least.saturating_add(4).min(1 << 30) {
            break;
        }
    }
    let Some(nearer) = best else { return Poll::Ready(false) };
    (*route, *vertex) = nearer;
    Poll::Pending
}
