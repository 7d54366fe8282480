//! Gets an agent onto a route that it is not at the start of: it has walked on while that was planned, or has been
//! shoved.

use core::task::Poll;

use budget_core::Budget;

use super::heading::are_apart;
use super::review::is_in_view;
use super::{Ending, Journey, Leg, NUDGE, State};
use crate::geometry::{Point, gap, side};
use crate::pathfind::{Ground, GroundKind};
use crate::route::Kept;
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 600;
    pub(super) const STEP: u32 = 330;
    pub(super) const LINE: u32 = 400;
    pub(super) const ENTER: u32 = 300;
}

/// How many moves one piece looks through for one that is nearer.
const WINDOW: u8 = 6;

/// How far the joining has come.
#[derive(Clone, Copy, Debug)]
pub(in crate::navigator) struct Joining {
    /// Where the route's next move begins.
    pub(super) vertex: Point,
    /// The next move of the route that it replaces, if that was to the same goal.
    pub(super) old_way: Point,
}

impl Joining {
    pub(in crate::navigator) const ZERO: Self =
        Self { vertex: Point { x: 0, y: 0 }, old_way: Point { x: 0, y: 0 } };
}

/// What one piece of joining has found: so many of the route's moves are behind the agent, and the next begins here.
pub(super) struct Entry {
    dropped: u8,
    pub(super) vertex: Point,
    pub(super) way: Way,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// The end of its leg is on the route.
    OnRoute,
    /// This leg leads onto the route, in place of its own.
    By(Point, Leg),
    /// It must look further along.
    Further,
    None,
}

impl Entry {
    pub(super) fn drop_moves(&self, route: &mut impl Kept) {
        (0..self.dropped).for_each(|_| route.advance());
    }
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
    let aside = Point { x: (to - from).y.signum() * 2, y: (from - to).x.signum() * 2 };
    is_between(point.x, from.x, to.x)
        && is_between(point.y, from.y, to.y)
        && side(&from, &to, &(point + aside)) <= 0
        && side(&from, &to, &(point - aside)) >= 0
}

impl<R: Kept> Journey<R> {
    /// One piece for an agent that has been shoved off its route.
    #[inline(never)]
    pub(super) fn rejoin(&mut self, ground: &impl Ground, knows_rules: bool, piece: &mut Budget) {
        if self.ending == Ending::InView {
            self.stop();
            self.is_due = true;
            return;
        }
        let entry = self.find_entry(ground, knows_rules, (&self.route, self.to), piece);
        entry.drop_moves(&mut self.route);
        self.is_due = true;
        match self.take_entry(entry.way) {
            Poll::Pending => self.to = entry.vertex,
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

    /// One piece. It looks along a route that begins at `vertex` for where the end of the agent's leg is on it, or else
    /// for a leg that leads there.
    #[inline(never)]
    pub(super) fn find_entry<G: Ground>(
        &self,
        ground: &G,
        knows_rules: bool,
        (route, vertex): (&R, Point),
        piece: &mut Budget,
    ) -> Entry {
        piece.charge(credits::BEGIN);
        let (anchor, next) =
            (self.anchor(), route.peek_move().filter(|step| step.kind == LinkKind::Walk));
        if is_same_place::<G>(anchor, vertex) {
            // A roadmap's route begins with a walk to the middle of the cell, which only one that is blocked needs.
            let is_on_roadmap = G::KIND == GroundKind::Cells && !R::IS_ON_CELLS;
            let skips = is_on_roadmap
                && self.is_under_way()
                && next.is_some_and(|step| !are_apart(step.to, anchor));
            return Entry { dropped: skips.into(), vertex, way: Way::OnRoute };
        }
        let mut entry = nearest_vertex::<G, R>(anchor, (route, vertex), piece);
        if entry.way == Way::None && self.link().is_none() {
            let mut ends = [next.map(|step| step.to), Some(vertex)].into_iter().flatten();
            if let Some((end, leg)) = ends.find_map(|end| {
                Some((end, self.leg_to(ground, knows_rules, (end, vertex), piece)?))
            }) {
                entry.dropped = (R::IS_ON_CELLS && end != vertex).into();
                entry.way = Way::By(if leg == Leg::Step { end.cell().centre() } else { end }, leg);
            }
        }
        entry
    }

    /// A leg from where it is to a point of the route, if there is one.
    fn leg_to<G: Ground>(
        &self,
        ground: &G,
        knows_rules: bool,
        (end, vertex): (Point, Point),
        piece: &mut Budget,
    ) -> Option<Leg> {
        let is_adjacent = self.at.cell().spans(end.cell()).0 <= 1;
        let (is_allowed, leg) = match G::KIND {
            GroundKind::Plane => (end == vertex && span(self.at, end) <= NUDGE, Leg::Approach),
            _ if !knows_rules || !piece.spend(credits::ENTER) => return None,
            GroundKind::SideView => {
                (is_adjacent && ground.allows_shortcut(self.at, end, piece), Leg::Approach)
            }
            GroundKind::Cells if is_adjacent => {
                (ground.allows_move(self.at, Move::walk(end), piece), Leg::Step)
            }
            GroundKind::Cells => {
                let may_go_straight = self.habits.takes_shortcuts() || !R::IS_ON_CELLS;
                (may_go_straight && is_in_view(ground, [self.at, end], piece), Leg::Approach)
            }
        };
        is_allowed.then_some(leg)
    }

    /// The answer is whether it has joined the route.
    pub(super) const fn take_entry(&mut self, way: Way) -> Poll<bool> {
        if let Way::By(end, leg) = way {
            (self.to, self.state) = (end, State::Nudged(leg));
        }
        match way {
            Way::Further => Poll::Pending,
            way => Poll::Ready(!matches!(way, Way::None)),
        }
    }
}

/// Looks through the next few moves for one that `anchor` is on, or else for an end that is nearer to it.
fn nearest_vertex<G: Ground, R: Kept>(
    anchor: Point,
    (route, vertex): (&R, Point),
    piece: &mut Budget,
) -> Entry {
    let (mut best, mut least) = (Entry { dropped: 0, vertex, way: Way::None }, gap(anchor, vertex));
    let mut from = vertex;
    for (count, step) in (0..WINDOW).zip(route.moves()) {
        piece.charge(if R::IS_ON_CELLS { credits::STEP } else { credits::LINE });
        if !R::IS_ON_CELLS && step.kind == LinkKind::Walk && is_on(anchor, [from, step.to]) {
            return Entry { dropped: count, vertex: anchor, way: Way::OnRoute };
        }
        from = step.to;
        let gap = gap(anchor, from);
        if gap == 0 && is_same_place::<G>(anchor, from) {
            return Entry { dropped: count + 1, vertex: from, way: Way::OnRoute };
        } else if gap < least {
            (least, best) = (gap, Entry { dropped: count + 1, vertex: from, way: Way::Further });
        } else if gap / 2 > least.saturating_add(4) {
            break;
        }
    }
    best
}
