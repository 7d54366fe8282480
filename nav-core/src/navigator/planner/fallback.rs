//! What the planner tries when a search fails.
//!
//! | When | It searches |
//! |---|---|
//! | a door has shut on the start | from the open side that is nearest to the goal |
//! | the goal is solid | for the nearest place beside it |
//! | there is no path | for the nearest cell that can be walked to, and else the closest that the pathfinder reached |
//! | a table or a roadmap is blocked, but the cells are not | for a cell near the block from which its route is clear |

use core::task::{Poll, ready};

use budget_core::Budget;

use super::{Aim, NO_GOAL, Phase, Planner, Rings};
use crate::geometry::{Direction, Point, gap};
use crate::pathfind::{Ground, GroundKind};
use crate::search::SearchError::{
    self, Blocked, GoalInWall, GoalOffMap, NoPath, StartInWall, StartOffMap,
};
use crate::space::Move;

/// What weighing one cell costs on a Cortex-M0+, rounded up.
const CELL_CREDITS: u32 = 380;

/// How many cells round a solid goal it looks for an open one, and round a block for a way past.
const BESIDE_CELLS: u16 = 16;
const DETOUR_CELLS: u16 = 6;

impl Planner {
    #[inline(never)]
    pub(super) fn after_failure<W: Ground>(&mut self, why: SearchError) -> Phase {
        let habits = self.request.habits;
        if self.aim == Aim::Goal || self.aim == Aim::Offer {
            self.why = why;
        }
        self.end = NO_GOAL;
        match (self.aim, why) {
            (Aim::Onward | Aim::Detour, _) => Phase::Detouring,
            (_, StartInWall | StartOffMap)
                if self.request.from != self.origin || !habits.travels() =>
            {
                self.fail(why)
            }
            (_, StartInWall | StartOffMap) if W::KIND == GroundKind::Plane => Phase::Asking(why),
            (_, StartInWall | StartOffMap) => {
                self.why = why;
                Phase::Leaving(0)
            }
            (Aim::Offer, NoPath | Blocked | GoalInWall | GoalOffMap) => Phase::Choosing,
            (Aim::Goal, Blocked) if habits.travels() => Phase::Asking(why),
            (Aim::Goal, _) if !habits.takes_partial_routes() => self.fail(why),
            (Aim::Goal, GoalInWall) if W::KIND == GroundKind::Cells => {
                self.rings = Rings::new(self.request.goal);
                Phase::Circling
            }
            (Aim::Goal | Aim::Beside, NoPath | Blocked | GoalInWall | GoalOffMap) => {
                Phase::Asking(why)
            }
            (Aim::Nearest, _) => self.search_for_reached(),
            (Aim::Beside | Aim::Reached, _) => self.fail(self.why),
            _ => self.fail(why),
        }
    }

    #[inline(never)]
    pub(super) fn after_hint<W: Ground>(&mut self, why: SearchError, hint: Option<Point>) -> Phase {
        if W::KIND == GroundKind::Cells {
            let (from, goal) = (self.request.from, self.request.goal);
            self.reached = hint.unwrap_or(from);
            self.contour.start(if gap(self.reached, goal) < gap(from, goal) {
                self.reached
            } else {
                from
            });
            return Phase::Tracing;
        }
        self.end = hint.unwrap_or(NO_GOAL);
        match why {
            StartInWall | StartOffMap => self.leave_wall(why),
            _ if hint.is_none() || !self.request.habits.takes_partial_routes() => {
                self.fail(self.why)
            }
            GoalInWall | GoalOffMap if self.aim == Aim::Goal => self.search_for(Aim::Beside),
            _ => self.search_for(Aim::Reached),
        }
    }

    /// The phases that look through the cells for somewhere else to search from, or for.
    #[inline(never)]
    pub(super) fn look_around<W: Ground>(
        &mut self,
        ground: &W,
        budget: &mut Budget,
    ) -> Poll<Phase> {
        let (from, goal) = (self.request.from, self.request.goal);
        let may_fall_short = self.request.habits.takes_partial_routes();
        Poll::Ready(match self.phase {
            Phase::Leaving(4..) => self.leave_wall(self.why),
            Phase::Leaving(side) if budget.spend(CELL_CREDITS) => {
                let exit =
                    from.cell().neighbour(Direction::from_bits(2 * u32::from(side) + 1)).centre();
                if ground.allows_move(from, Move::walk(exit), budget) {
                    self.consider(ground, exit);
                }
                Phase::Leaving(side + 1)
            }
            Phase::Leaving(_) => return Poll::Pending,
            _ if W::KIND != GroundKind::Cells => self.fail(self.why),
            Phase::Tracing => {
                self.end = ready!(self.contour.step(ground, goal, budget));
                if gap(self.end, goal) == 0 && self.why == Blocked {
                    self.rings = Rings::new(self.reached);
                    Phase::Detouring
                } else if may_fall_short {
                    self.search_for(Aim::Nearest)
                } else {
                    self.fail(self.why)
                }
            }
            phase => {
                let most = match phase {
                    Phase::Detouring => DETOUR_CELLS.pow(2).into(),
                    _ if self.end == NO_GOAL => BESIDE_CELLS.pow(2).into(),
                    // A later ring can beat the corner of an earlier one.
                    _ if ground.hexagons().is_some() => gap(self.end, goal).saturating_mul(2),
                    _ => gap(self.end, goal),
                };
                match (ready!(self.rings.next(ground, most, budget)), phase) {
                    (Some(cell), Phase::Detouring) => {
                        self.end = cell;
                        self.search_for(Aim::Onward)
                    }
                    (None, Phase::Detouring) if may_fall_short => self.search_for_reached(),
                    (None, Phase::Detouring) => self.fail(self.why),
                    (Some(open), _) => {
                        budget.charge(CELL_CREDITS);
                        self.consider(ground, open);
                        phase
                    }
                    (None, _) if self.end == NO_GOAL => Phase::Asking(self.why),
                    (None, _) => self.search_for(Aim::Beside),
                }
            }
        })
    }

    /// Keeps in `end` the place that is nearest to the goal, and of equals to the start.
    #[inline(never)]
    fn consider(&mut self, ground: &impl Ground, place: Point) {
        let gap = |a: Point, b: Point| match ground.hexagons() {
            Some(stagger) => stagger.distance(a.cell(), b.cell()),
            None => gap(a, b),
        };
        let rank = |point| (gap(point, self.request.goal), gap(point, self.request.from));
        if self.end == NO_GOAL || rank(place) < rank(self.end) {
            self.end = place;
        }
    }

    fn leave_wall(&mut self, why: SearchError) -> Phase {
        if self.end == NO_GOAL || self.end == self.origin {
            return self.fail(why);
        }
        self.request.from = self.end;
        Phase::Beginning
    }

    const fn search_for_reached(&mut self) -> Phase {
        self.end = self.reached;
        self.search_for(Aim::Reached)
    }
}
