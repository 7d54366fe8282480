//! What an agent checks on coming into a cell, or to a new route or goal. None of it is needed to keep the level's
//! rules, so it can wait for credit.

use core::task::Poll;

use budget_core::Budget;

use super::heading::within_reach;
use super::{Ending, Heading, Journey, Leg, Need, State, Target};
use crate::geometry::Point;
use crate::pathfind::{Band, Ground, GroundKind, is_free};
use crate::route::Kept;
use crate::space::{LinkKind, Move};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const REVIEW: u32 = 260;
    pub(super) const SHORTCUT: u32 = 500;
    pub(super) const STEP: u32 = 90;
    pub(super) const MOVE: u32 = 460;
    pub(super) const SAMPLE: u32 = 170;
}

/// How many cells off the goal may be for the agent to look for it, and how many of its route it checks.
const VIEW: u16 = 5;

/// How far apart it tries the points of a line, in 256ths.
const SAMPLE_GAP: u16 = 128;

/// What an agent sees along its route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ahead {
    Clear,
    /// At the move after its leg.
    BlockedNext,
    Blocked,
    End(Point),
}

impl<R: Kept> Journey<R> {
    /// It starts no check once `piece` is spent. `knows_rules` is whether the ground has all that the router goes by,
    /// without which the agent may not leave its route.
    #[inline(never)]
    pub(crate) fn review<G: Ground>(&mut self, ground: &G, knows_rules: bool, piece: &mut Budget) {
        piece.charge(credits::REVIEW);
        self.is_due = false;
        if self.state == State::Displaced {
            return self.rejoin(ground, knows_rules, piece);
        }
        let may_go_straight =
            G::KIND == GroundKind::Cells && knows_rules && self.habits.takes_shortcuts();
        if may_go_straight && self.is_near_goal() && self.take_shortcut(ground, piece)
            || !self.is_under_way()
        {
            return;
        }
        let ahead = match self.state {
            State::Walking { leg: Leg::Line, .. } => self.look_along_lines(ground, piece),
            _ if R::IS_ON_CELLS && self.ending != Ending::InView => {
                self.look_along_steps(ground, piece)
            }
            _ => self.look_along_lines(ground, piece),
        };
        if ahead != Ahead::Clear {
            self.heed::<G>(ahead);
        }
    }

    /// Whether it can do without a review in the cell that it has come to by this offset: its route is whole, and neither the
    /// ground nor the goal has changed. If only a door has, it looks ahead from every fourth row and column.
    #[inline(always)]
    pub(super) fn is_settled(&self, ground: &impl Ground, offset: Point) -> bool {
        let is_fourth = |at: i32, by: i32| by != 0 && at & 0x300 == 0;
        let looks = || is_fourth(self.at.x, offset.x) || is_fourth(self.at.y, offset.y);
        ground.is_fixed()
            && (ground.revision() == self.revision || !looks())
            && !self.route.is_cut_off()
            && self.goal.cell() == self.planned
            && !(self.habits.takes_shortcuts() && self.is_near_goal())
    }

    fn is_unchanged(&self, ground: &impl Ground) -> bool {
        ground.is_fixed() && ground.revision() == self.revision
    }

    #[inline(always)]
    fn is_near_goal(&self) -> bool {
        let is_near = |at: i32, goal: i32| ((at >> 8) - (goal >> 8)).unsigned_abs() <= VIEW.into();
        is_near(self.at.x, self.goal.x) && is_near(self.at.y, self.goal.y)
    }

    #[inline(never)]
    fn heed<G: Ground>(&mut self, ahead: Ahead) {
        match ahead {
            Ahead::Clear => {}
            Ahead::BlockedNext if self.at != self.to => {
                self.route.restart(self.to);
                self.ending = Ending::Unfinished;
                self.ask();
            }
            Ahead::BlockedNext | Ahead::Blocked => {
                if self.ending == Ending::InView {
                    self.shorten_leg(Point::UNIT as u16);
                    self.ending = Ending::Unfinished;
                }
                self.ask();
            }
            Ahead::End(end) => {
                let has_moved = match G::KIND {
                    GroundKind::Plane if self.ending == Ending::AtGoal => end != self.goal,
                    _ => self.target == Target::Point && self.stray() > 0,
                };
                // The next part of a long route may turn it round, as any new route may.
                if has_moved || self.route.is_cut_off() && !self.is_committed() {
                    self.ask();
                }
            }
        }
    }

    /// Heads straight for a goal that is near and in view. Returns whether that is a new line.
    #[inline(never)]
    fn take_shortcut(&mut self, ground: &impl Ground, piece: &mut Budget) -> bool {
        let (goal, is_walking) = (self.goal, matches!(self.state, State::Walking { .. }));
        // A line from a cell's centre keeps as far from walls as a route does, so it ends its step first.
        let is_stepping = matches!(self.state, State::Walking { leg: Leg::Step, left: 1.. })
            && self.to.cell() != goal.cell();
        let from = if is_stepping { self.to } else { self.at };
        if !is_walking && self.state != State::Waiting {
            return false;
        } else if self.ending == Ending::InView && self.stray() == 0 {
            // The line that was checked holds for any point of the goal's cell.
            let is_on_line = matches!(self.state, State::Walking { leg: Leg::Line, .. });
            if is_on_line && self.to != goal && self.to.cell() == self.planned {
                piece.charge(credits::SHORTCUT);
                self.aim(ground, (goal, Leg::Line), false, piece);
            }
            return false;
        } else if self.ending == Ending::Unfinished && self.target != Target::Point
            || self.blocks > 0
            || !is_in_view(ground, [from, goal], piece)
        {
            return false;
        }
        piece.charge(credits::SHORTCUT);
        self.route.restart(from);
        (self.ending, self.planned) = (Ending::InView, goal.cell());
        if self.target == Target::Point {
            self.need = Need::None;
        }
        if !is_stepping {
            self.aim(ground, (goal, Leg::Line), false, piece);
        }
        true
    }

    /// What comes after its leg: the moves of its route, or else the line to a goal that is in view.
    pub(super) fn moves_after_leg(&self) -> impl Iterator<Item = Move> {
        let mut moves = self.route.moves();
        let mut has_line = self.ending == Ending::InView && self.to.cell() != self.planned;
        if !R::IS_ON_CELLS && self.route.peek_move().is_some_and(|step| self.has_made(step)) {
            moves.next();
        }
        core::iter::from_fn(move || {
            moves.next().or_else(|| {
                core::mem::take(&mut has_line).then_some(Move::walk(self.planned.centre()))
            })
        })
    }

    /// The offset of the first of those.
    #[inline(never)]
    pub(super) fn next_way(&self) -> Option<Point> {
        self.moves_after_leg().next().map(|step| step.to - self.to)
    }

    #[inline(always)]
    fn look_along_steps(&self, ground: &impl Ground, piece: &mut Budget) -> Ahead {
        let (mut from, mut blocked) = (self.route.cell(), Ahead::BlockedNext);
        let is_unchanged = self.is_unchanged(ground);
        for (count, way) in (1..).zip(self.route.steps()) {
            // What lies beyond a teleporter is seen from there.
            let Some(way) = way.filter(|_| piece.spend(credits::STEP)) else { return Ahead::Clear };
            if !is_unchanged && !ground.allows_step(from, way, piece) {
                return blocked;
            } else if count == VIEW {
                return Ahead::Clear;
            }
            (from, blocked) = (from.neighbour(way), Ahead::Blocked);
        }
        Ahead::End(from.centre())
    }

    #[inline(never)]
    fn look_along_lines(&self, ground: &impl Ground, piece: &mut Budget) -> Ahead {
        let mut view = VIEW * Point::UNIT as u16;
        if let State::Walking { leg: Leg::Line, left } = self.state
            && !is_clear(ground, (self.to, self.heading, left), &mut view, piece)
        {
            return Ahead::Blocked;
        }
        let (mut moves, mut from) = (self.moves_after_leg(), self.to);
        let mut blocked = Ahead::BlockedNext;
        while view > 0 && piece.spend(credits::MOVE) {
            let Some(step) = moves.next() else { return Ahead::End(from) };
            let offset = within_reach(from, step.to) - from;
            if step.kind != LinkKind::Walk {
                if !ground.allows_move(from, step, piece) {
                    return blocked;
                }
                view = view.saturating_sub(Point::UNIT as u16);
            } else {
                let (heading, length) = Heading::of(offset, piece);
                if !is_clear(ground, (from + offset, heading, length), &mut view, piece) {
                    return Ahead::Blocked;
                }
            }
            (from, blocked) = (step.to, Ahead::Blocked);
        }
        Ahead::Clear
    }
}

/// Whether a shortcut is allowed, if that can be told while `piece` lasts.
pub(super) fn is_in_view(ground: &impl Ground, [from, to]: [Point; 2], piece: &mut Budget) -> bool {
    ground.look_along(&mut Band::new(from.cell(), to.cell()), piece) == Poll::Ready(true)
}

/// Tries points of the last so many 256ths of a line, as far as `view` and `piece` last.
fn is_clear(
    ground: &impl Ground,
    (end, heading, mut left): (Point, Heading, u16),
    view: &mut u16,
    piece: &mut Budget,
) -> bool {
    // The first may be in a door that has shut on the agent, which it can leave.
    let start = (end - heading.times(left)).cell();
    while left > 0 && *view > 0 && piece.spend(credits::SAMPLE) {
        (left, *view) = (left.saturating_sub(SAMPLE_GAP), view.saturating_sub(SAMPLE_GAP));
        let point = end - heading.times(left);
        if point.cell() != start && !is_free(ground, point, piece) {
            return false;
        }
    }
    true
}
