//! Decides where an agent heads this frame, and whether it needs a new path.

use budget_core::Budget;

use super::{Habits, Mode, Navigator};
use crate::geometry::{Cell, Direction, Point};
use crate::search::SearchError;
use crate::smooth::Sight;
use crate::space::Grid;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const REVIEW: u32 = 260;
    pub(super) const STEP: u32 = 110;
}

/// How many cells off the goal may be for the agent to look for it, and how many steps of its path it
/// checks. Both bound a piece.
const VIEW: u32 = 5;

/// How many cells an agent that was stuck, or has lost sight of its goal, takes with care.
const CAREFUL_CELLS: u8 = 3;

pub(super) enum Heading {
    Nowhere,
    /// The centre of a cell on the way.
    Via(Point),
    Goal,
    Teleport(Point),
}

impl<const LEGS: usize> Navigator<LEGS> {
    /// A cell of the path is reached within `slack` of its centre.
    pub(super) fn heading(
        &mut self,
        grid: &impl Grid,
        at: Point,
        slack: u32,
        habits: &Habits,
        budget: &mut Budget,
    ) -> Heading {
        let before = core::mem::replace(&mut self.at, at);
        (self.may_go_straight, self.age) = (habits.goes_straight, self.age.saturating_add(1));
        self.is_travelling = true;
        if self.mode == Mode::Arrived && at.cell().spans(self.planned).0 > 1 {
            self.replan(at);
        }
        if matches!(self.mode, Mode::Idle | Mode::Arrived) {
            return Heading::Nowhere;
        } else if self.mode == Mode::Joining {
            self.join(grid, budget);
        } else if self.must_review || ((before.x ^ at.x) | (before.y ^ at.y)) >> 8 != 0 {
            self.review(grid, habits, budget);
        }
        self.wants_path |= self.age > habits.stale_after && self.mode != Mode::Straight;
        let (heading, target) = match self.mode {
            Mode::Straight => (Heading::Goal, self.goal),
            Mode::OnPath => {
                let gap = self.path.cell().centre() - at;
                if gap.x.unsigned_abs().max(gap.y.unsigned_abs()) <= slack
                    && let Some(heading) = self.go_on(grid, budget)
                {
                    return heading;
                }
                (Heading::Via(self.path.cell().centre()), self.path.cell().centre())
            }
            Mode::Failed(SearchError::StartInWall) => return self.way_out(grid, budget),
            mode => {
                self.wants_path |= mode == Mode::Standing;
                return Heading::Nowhere;
            }
        };
        let gap = at.x.abs_diff(target.x).saturating_add(at.y.abs_diff(target.y));
        self.stalled = if gap < self.least_gap { 0 } else { self.stalled.saturating_add(1) };
        self.least_gap = self.least_gap.min(gap);
        if self.stalled > habits.stuck_after {
            (self.stalled, self.careful, self.wants_path) = (0, CAREFUL_CELLS, true);
        }
        heading
    }

    /// Takes the path's next step. Returns what to do instead of walking there.
    fn go_on(&mut self, grid: &impl Grid, budget: &mut Budget) -> Option<Heading> {
        budget.charge(credits::STEP + u32::from(grid.is_open_credits()));
        (self.least_gap, self.careful) = (u32::MAX, self.careful.saturating_sub(1));
        let is_jump = self.path.direction().is_none();
        match self.path.next().filter(|&cell| grid.is_open(cell)) {
            Some(cell) => is_jump.then(|| Heading::Teleport(cell.centre())),
            None => {
                (self.mode, self.must_review) = (Mode::Standing, true);
                Some(Heading::Nowhere)
            }
        }
    }

    /// On coming into a cell: sees whether the goal has strayed or is in view, and whether the path
    /// ahead is clear.
    fn review(&mut self, grid: &impl Grid, habits: &Habits, budget: &mut Budget) {
        budget.charge(credits::REVIEW);
        let (here, goal) = (self.at.cell(), self.goal.cell());
        self.must_review = false;
        let threshold = if matches!(self.mode, Mode::Failed(_)) { 0 } else { habits.threshold };
        if goal.spans(self.planned).0 > threshold.into()
            || self.mode == Mode::Failed(SearchError::StartInWall)
        {
            (self.planned, self.wants_path) = (goal, true);
        }
        let range = if habits.goes_straight && self.careful == 0 { VIEW } else { 0 };
        if self.has_goal && here.spans(goal).0 <= range {
            if self.sees(grid, self.goal, budget) {
                if self.mode != Mode::Straight {
                    self.least_gap = u32::MAX;
                }
                (self.mode, self.planned) = (Mode::Straight, goal);
                (self.wants_path, self.ticket) = (false, self.ticket.wrapping_add(1));
                return;
            }
            if self.mode == Mode::Straight {
                (self.wants_path, self.careful) = (true, CAREFUL_CELLS);
            }
            // The piece has no room to check the path as well.
            return;
        }
        self.wants_path |= self.mode == Mode::Straight && !habits.goes_straight;
        if self.mode == Mode::OnPath && !self.wants_path {
            let mut ahead = self.path.clone();
            self.wants_path = (0..VIEW).any(|_| {
                budget.charge(credits::STEP + u32::from(grid.is_open_credits()));
                ahead.next().map_or(self.path.is_cut_off() && !self.has_turned_aside, |cell| {
                    !grid.is_open(cell)
                })
            });
        }
    }

    /// Gets onto a path that was planned from where the agent was a few frames ago. If it cannot, it
    /// stands, so that the next begins where it is.
    fn join(&mut self, grid: &impl Grid, budget: &mut Budget) {
        budget.charge(credits::REVIEW);
        let here = self.at.cell();
        let gap =
            |cell: Cell| u32::from(cell.x.abs_diff(here.x)) + u32::from(cell.y.abs_diff(here.y));
        // A tie means that the agent is beside a diagonal step, half way through it.
        for _ in 0..2 * VIEW {
            budget.charge(credits::STEP);
            let cell = self.path.cell();
            if self.path.direction().is_none_or(|way| gap(cell.neighbour(way)) > gap(cell)) {
                break;
            }
            self.path.next();
        }
        let cell = self.path.cell();
        let is_near =
            cell == here || cell.spans(here).0 < VIEW && self.sees(grid, cell.centre(), budget);
        (self.mode, self.least_gap) =
            (if is_near { Mode::OnPath } else { Mode::Standing }, u32::MAX);
        (self.must_review, self.has_turned_aside) = (true, cell != here);
        if cell == here && self.careful == 0 && self.path.direction().is_some() {
            self.path.next();
        }
    }

    fn sees(&self, grid: &impl Grid, point: Point, budget: &mut Budget) -> bool {
        let mut spent = Budget::new(Budget::MAX_CREDITS);
        let is_clear = Sight::new(self.at, point).step(grid, &mut spent);
        budget.charge(credits::STEP + (Budget::MAX_CREDITS - spent.remaining()));
        is_clear == core::task::Poll::Ready(true)
    }

    /// Out of a door that has shut on the agent, to the side that is nearer its goal.
    fn way_out(&self, grid: &impl Grid, budget: &mut Budget) -> Heading {
        budget.charge(4 * (credits::STEP + u32::from(grid.is_open_credits())));
        let sides = [1, 3, 5, 7].map(|bits| self.at.cell().neighbour(Direction::from_bits(bits)));
        let open = sides.into_iter().filter(|&cell| grid.is_open(cell));
        let nearest = open.min_by_key(|cell| cell.spans(self.goal.cell()));
        nearest.map_or(Heading::Nowhere, |cell| Heading::Via(cell.centre()))
    }
}
