//! Turns one request into a reply, with any pathfinder. It never sees the agent.
//!
//! It looks for a straight line, and then searches. If the goal cannot be reached, it tries these in turn.
//!
//! | When | It searches for |
//! |---|---|
//! | the goal is solid | the nearest place beside it |
//! | there is no path | the nearest cell that can be walked to, and else the closest that the pathfinder reached |
//! | a table or a roadmap is blocked, but the cells are not | a cell near the block from which its route is clear |

mod nearest;
mod offers;

use core::task::{Poll, ready};

use budget_core::Budget;

use self::nearest::{Contour, Rings};
use self::offers::{Candidate, Weighing};
use super::Offer;
use super::journey::{Ending, NO_GOAL, Reply, Request, Start, Target};
use crate::geometry::{Direction, Point, gap};
use crate::pathfind::{Band, Ground, GroundKind, Pathfinder};
use crate::route::Route;
use crate::search::SearchError;
use crate::space::Move;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 330;
    pub(super) const BEGIN: u32 = 700;
}

/// How many cells round a solid goal it looks for an open one, and round a block for a way past.
const BESIDE_CELLS: u16 = 16;
const DETOUR_CELLS: u16 = 6;

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Goal,
    Offer,
    Beside,
    Nearest,
    Reached,
    /// From a cell of a detour to the goal, and then from the start to that cell.
    Onward,
    Detour,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Phase {
    Beginning,
    Looking(Band),
    Choosing,
    Starting,
    Costing,
    Writing,
    Checking,
    /// For the pathfinder's closest point, after this error.
    Asking(SearchError),
    /// Out of a wall: the next side to try, and the best so far.
    Leaving {
        why: SearchError,
        side: u8,
        best: Point,
    },
    /// Round a solid goal, with the best so far.
    Circling(Point),
    Tracing(Contour),
    Detouring,
    Done {
        has_route: bool,
        ending: Ending,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Planner {
    phase: Phase,
    aim: Aim,
    /// Why the goal itself could not be reached.
    why: SearchError,
    /// Where the request was from. It now begins elsewhere if that was in a wall.
    origin: Point,
    request: Request,
    /// Where the search is to, and the closest that an earlier one came.
    end: Point,
    reached: Point,
    rings: Rings,
    offers: Weighing,
}

impl Planner {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Beginning,
        aim: Aim::Goal,
        why: SearchError::NoPath,
        origin: Request::ZERO.from,
        request: Request::ZERO,
        end: Request::ZERO.from,
        reached: Request::ZERO.from,
        rings: Rings::ZERO,
        offers: Weighing::ZERO,
    };

    pub(super) const fn start(&mut self, request: Request) {
        (self.phase, self.request, self.origin) = (Phase::Beginning, request, request.from);
    }

    pub(super) const fn request(&self) -> &Request {
        &self.request
    }

    pub(super) fn step<W: Ground, R: Route>(
        &mut self,
        (search, world): (&mut impl Pathfinder<W, Part = R::Part>, &W),
        offers: &[Offer],
        route: &mut R,
        budget: &mut Budget,
    ) -> Poll<()> {
        loop {
            let Request { from, goal, target, .. } = self.request;
            self.phase = match &mut self.phase {
                Phase::Done { .. } => return Poll::Ready(()),
                Phase::Looking(band) => match ready!(world.look_along(band, budget)) {
                    true => {
                        route.restart(from);
                        Phase::Done { has_route: true, ending: Ending::InView }
                    }
                    false => Phase::Starting,
                },
                Phase::Writing => match ready!(search.write(world, route, budget)) {
                    Ok(()) if route.is_cut_off() && route.peek_move().is_none() => {
                        fail(SearchError::TooManyNodes)
                    }
                    // A table has not looked past the part that was written, where a door may be shut.
                    Ok(())
                        if route.is_cut_off()
                            && self.aim != Aim::Offer
                            && world.revision() != 0 =>
                    {
                        Phase::Checking
                    }
                    Ok(()) => self.after_route(route.peek_move().is_some()),
                    Err(why) => {
                        self.offers.forget_best();
                        self.after_failure::<W>(why)
                    }
                },
                Phase::Checking => match ready!(search.step(world, budget)) {
                    Ok(_) => self.after_route(true),
                    Err(why) => self.after_failure::<W>(why),
                },
                Phase::Costing => match ready!(search.step(world, budget)) {
                    Ok(_) if self.aim == Aim::Onward => self.search_for(Aim::Detour, self.end),
                    Ok(found) if self.offers.improve(self.end, found.cost) => Phase::Writing,
                    Ok(_) => Phase::Choosing,
                    Err(why) => self.after_failure::<W>(why),
                },
                &mut Phase::Asking(why) => {
                    self.after_hint::<W>(why, ready!(search.closest(world, budget)))
                }
                Phase::Circling(_) | Phase::Tracing(_) | Phase::Detouring => {
                    ready!(self.settle(world, budget))
                }
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Beginning if target != Target::Point => {
                    self.offers = Weighing::NEW;
                    Phase::Choosing
                }
                Phase::Beginning => {
                    let starting = self.search_for(Aim::Goal, goal);
                    let may_look =
                        self.request.habits.takes_shortcuts() && !search.has_own_costs(world);
                    if may_look {
                        Phase::Looking(Band::new(from.cell(), goal.cell()))
                    } else {
                        starting
                    }
                }
                Phase::Choosing => match self.offers.next(world, from, target, offers) {
                    Candidate::SearchFor(offer) => self.search_for(Aim::Offer, offer),
                    Candidate::PassOver => Phase::Choosing,
                    Candidate::NoneLeft(why) if self.offers.best == NO_GOAL => fail(why),
                    Candidate::NoneLeft(_) => {
                        Phase::Done { has_route: true, ending: Ending::AtGoal }
                    }
                },
                Phase::Starting => {
                    budget.charge(credits::BEGIN);
                    let (from, to) =
                        if self.aim == Aim::Onward { (self.end, goal) } else { (from, self.end) };
                    match search.start(world, from, to) {
                        Ok(()) if matches!(self.aim, Aim::Offer | Aim::Onward) => Phase::Costing,
                        Ok(()) => Phase::Writing,
                        Err(why) => self.after_failure::<W>(why),
                    }
                }
                &mut Phase::Leaving { why, side, best } => {
                    self.try_side(world, (why, side, best), budget)
                }
            };
        }
    }

    /// Call it once `step` is ready. With no route to give, it empties `route`.
    pub(super) fn reply(&self, route: &mut impl Route, revision: u16) -> Reply {
        let Request { from, goal, target, .. } = self.request;
        let (has_route, ending) = match self.phase {
            Phase::Done { has_route, ending } => (has_route, ending),
            _ => (false, Ending::Unfinished),
        };
        let start = match (has_route, from != self.origin) {
            (true, false) => Start::At(from),
            (_, true) => Start::Beside([self.origin, from]),
            (false, false) => Start::Nowhere(from),
        };
        if !has_route {
            route.restart(from);
        }
        Reply {
            start,
            goal: if target == Target::Point { goal } else { self.offers.best },
            target,
            ending,
            revision,
        }
    }

    const fn search_for(&mut self, aim: Aim, end: Point) -> Phase {
        (self.aim, self.end) = (aim, end);
        Phase::Starting
    }

    fn after_route(&self, has_moves: bool) -> Phase {
        let ending = match self.aim {
            Aim::Offer => return Phase::Choosing,
            Aim::Goal => Ending::AtGoal,
            Aim::Onward | Aim::Detour => Ending::Unfinished,
            // From where that ends, a table's route may be clear.
            _ if has_moves && self.why == SearchError::Blocked => Ending::Unfinished,
            Aim::Beside | Aim::Nearest | Aim::Reached => Ending::Short(self.why),
        };
        Phase::Done { has_route: true, ending }
    }

    fn after_failure<W: Ground>(&mut self, why: SearchError) -> Phase {
        use SearchError::{Blocked, GoalInWall, GoalOffMap, NoPath, StartInWall, StartOffMap};
        let Request { from, goal, habits, .. } = self.request;
        if self.aim == Aim::Goal {
            self.why = why;
        }
        match (self.aim, why) {
            (Aim::Onward | Aim::Detour, _) => Phase::Detouring,
            (_, StartInWall | StartOffMap) if from != self.origin || !habits.travels() => fail(why),
            (_, StartInWall | StartOffMap) if W::KIND == GroundKind::Plane => Phase::Asking(why),
            (_, StartInWall | StartOffMap) => Phase::Leaving { why, side: 0, best: NO_GOAL },
            (Aim::Offer, NoPath | Blocked | GoalInWall | GoalOffMap) => Phase::Choosing,
            (Aim::Goal, Blocked) if habits.travels() => Phase::Asking(why),
            (Aim::Goal, _) if !habits.takes_partial_routes() => fail(why),
            (Aim::Goal, GoalInWall) if W::KIND == GroundKind::Cells => {
                self.rings = Rings::new(goal);
                Phase::Circling(NO_GOAL)
            }
            (Aim::Goal | Aim::Beside, NoPath | Blocked | GoalInWall | GoalOffMap) => {
                Phase::Asking(why)
            }
            (Aim::Nearest, _) => self.search_for(Aim::Reached, self.reached),
            (Aim::Beside | Aim::Reached, _) => fail(self.why),
            _ => fail(why),
        }
    }

    fn after_hint<W: Ground>(&mut self, why: SearchError, hint: Option<Point>) -> Phase {
        let Request { from, goal, habits, .. } = self.request;
        match (why, hint) {
            (SearchError::StartInWall | SearchError::StartOffMap, _) => self.leave_wall(why, hint),
            _ if W::KIND == GroundKind::Cells => {
                self.reached = hint.unwrap_or(from);
                let is_nearer = gap(self.reached, goal) < gap(from, goal);
                Phase::Tracing(Contour::new(if is_nearer { self.reached } else { from }))
            }
            (_, Some(end)) if habits.takes_partial_routes() => {
                let is_solid = self.aim == Aim::Goal
                    && !matches!(why, SearchError::NoPath | SearchError::Blocked);
                self.search_for(if is_solid { Aim::Beside } else { Aim::Reached }, end)
            }
            _ => fail(self.why),
        }
    }

    /// Of the open sides of a cell that has shut on the agent, it takes the one nearest to the goal.
    fn try_side(
        &mut self,
        ground: &impl Ground,
        (why, side, best): (SearchError, u8, Point),
        budget: &mut Budget,
    ) -> Phase {
        let Request { from, goal, .. } = self.request;
        if side >= 4 {
            return self.leave_wall(why, Some(best).filter(|&best| best != NO_GOAL));
        }
        let exit = from.cell().neighbour(Direction::from_bits(2 * u32::from(side) + 1)).centre();
        let is_better = (best == NO_GOAL || gap(exit, goal) < gap(best, goal))
            && ground.allows_move(from, Move::walk(exit), budget);
        Phase::Leaving { why, side: side + 1, best: if is_better { exit } else { best } }
    }

    fn leave_wall(&mut self, why: SearchError, exit: Option<Point>) -> Phase {
        let Some(exit) = exit.filter(|&exit| exit != self.origin) else { return fail(why) };
        self.request.from = exit;
        Phase::Beginning
    }

    /// The phases that look through the cells for somewhere else to search for.
    fn settle(&mut self, ground: &impl Ground, budget: &mut Budget) -> Poll<Phase> {
        let Request { from, goal, habits, .. } = self.request;
        let rank = |point| (gap(point, goal), gap(point, from));
        Poll::Ready(match &mut self.phase {
            &mut Phase::Circling(best) => {
                // A later ring can beat the corner of an earlier one.
                let most =
                    if best == NO_GOAL { BESIDE_CELLS } else { gap(best, goal).isqrt() as u16 };
                match ready!(self.rings.next(ground, most, budget)) {
                    Some(open) if best == NO_GOAL || rank(open) < rank(best) => {
                        Phase::Circling(open)
                    }
                    Some(_) => Phase::Circling(best),
                    None if best == NO_GOAL => Phase::Asking(self.why),
                    None => self.search_for(Aim::Beside, best),
                }
            }
            Phase::Tracing(contour) => match ready!(contour.step(ground, goal, budget)) {
                nearest if gap(nearest, goal) == 0 && self.why == SearchError::Blocked => {
                    self.rings = Rings::new(self.reached);
                    Phase::Detouring
                }
                _ if !habits.takes_partial_routes() => fail(self.why),
                nearest => self.search_for(Aim::Nearest, nearest),
            },
            _ => match ready!(self.rings.next(ground, DETOUR_CELLS, budget)) {
                Some(cell) => self.search_for(Aim::Onward, cell),
                None if habits.takes_partial_routes() => {
                    self.search_for(Aim::Reached, self.reached)
                }
                None => fail(self.why),
            },
        })
    }
}

const fn fail(why: SearchError) -> Phase {
    Phase::Done { has_route: false, ending: Ending::Short(why) }
}
