//! Turns one request into a reply, with any pathfinder. It never sees the agent.
//!
//! It looks for a straight line, and then searches. `fallback` says what it tries if that fails.

mod fallback;
mod nearest;
mod offers;

use core::task::{Poll, ready};

use budget_core::Budget;

use self::nearest::{Contour, Rings};
use self::offers::{Candidate, Weighing};
use super::Offer;
use super::journey::{Ending, NO_GOAL, Reply, Request, Start, Target};
use crate::geometry::{Cell, Point};
use crate::pathfind::{Band, Ground, Pathfinder};
use crate::route::Route;
use crate::search::SearchError;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 330;
    pub(super) const BEGIN: u32 = 400;
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Goal,
    Offer,
    /// The nearest open place to a solid goal.
    Beside,
    /// The nearest cell that can be walked to.
    Nearest,
    /// The closest that the pathfinder came.
    Reached,
    /// From a cell of a detour to the goal, and then from the start to that cell.
    Onward,
    Detour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Beginning,
    Looking,
    Choosing,
    Starting,
    /// Searching, for the cost alone.
    Costing,
    Writing,
    /// Following a table past the part that was written, where a door may be shut.
    Checking,
    /// For the pathfinder's closest point, after this error.
    Asking(SearchError),
    /// Out of a wall, by so many sides so far.
    Leaving(u8),
    Circling,
    Tracing,
    Detouring,
    Found,
    Failed,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Planner {
    phase: Phase,
    aim: Aim,
    /// Why the goal itself could not be reached.
    why: SearchError,
    ending: Ending,
    request: Request,
    /// Where the request was from. It now begins elsewhere if that was in a wall.
    origin: Point,
    /// Where the search is to, or the best place so far to search for; and the closest that an earlier one came.
    end: Point,
    reached: Point,
    rings: Rings,
    band: Band,
    contour: Contour,
    offers: Weighing,
}

impl Planner {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Beginning,
        aim: Aim::Goal,
        why: SearchError::NoPath,
        ending: Ending::Unfinished,
        request: Request::ZERO,
        origin: Request::ZERO.from,
        end: Request::ZERO.from,
        reached: Request::ZERO.from,
        rings: Rings::ZERO,
        band: Band::new(Cell::new(0, 0), Cell::new(0, 0)),
        contour: Contour::ZERO,
        offers: Weighing::ZERO,
    };

    pub(super) const fn start(&mut self, request: Request) {
        (self.phase, self.request, self.origin) = (Phase::Beginning, request, request.from);
    }

    pub(super) const fn request(&self) -> &Request {
        &self.request
    }

    #[inline(never)]
    pub(super) fn step<W: Ground, R: Route>(
        &mut self,
        (search, world): (&mut impl Pathfinder<W, Part = R::Part>, &W),
        offers: &[Offer],
        route: &mut R,
        budget: &mut Budget,
    ) -> Poll<()> {
        loop {
            let next = match self.phase {
                Phase::Found | Phase::Failed => return Poll::Ready(()),
                Phase::Looking if ready!(world.look_along(&mut self.band, budget)) => {
                    route.restart(self.request.from);
                    self.ending = Ending::InView;
                    Ok(Phase::Found)
                }
                Phase::Looking => Ok(Phase::Starting),
                Phase::Writing => {
                    let written = ready!(search.write(world, route, budget));
                    let (is_cut_off, has_moves) = (route.is_cut_off(), route.peek_move().is_some());
                    match written {
                        Ok(()) if is_cut_off && !has_moves => {
                            Ok(self.fail(SearchError::TooManyNodes))
                        }
                        Ok(()) if is_cut_off && self.aim != Aim::Offer && world.revision() != 0 => {
                            Ok(Phase::Checking)
                        }
                        Ok(()) => Ok(self.after_route(has_moves)),
                        Err(why) => {
                            self.offers.forget_best();
                            Err(why)
                        }
                    }
                }
                Phase::Costing | Phase::Checking => {
                    ready!(search.step(world, budget)).map(|found| match self.aim {
                        _ if self.phase == Phase::Checking => self.after_route(true),
                        Aim::Onward => self.search_for(Aim::Detour),
                        _ if self.offers.improve(self.end, found.cost) => Phase::Writing,
                        _ => Phase::Choosing,
                    })
                }
                Phase::Asking(why) => {
                    Ok(self.after_hint::<W>(why, ready!(search.closest(world, budget))))
                }
                Phase::Leaving(_) | Phase::Circling | Phase::Tracing | Phase::Detouring => {
                    Ok(ready!(self.look_around(world, budget)))
                }
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Beginning => Ok(self.begin(!search.has_own_costs(world))),
                Phase::Choosing => Ok(self.choose(world, offers)),
                Phase::Starting => {
                    budget.charge(credits::BEGIN + world.move_credits());
                    let (from, to) = match self.aim {
                        Aim::Onward => (self.end, self.request.goal),
                        _ => (self.request.from, self.end),
                    };
                    let is_costed = matches!(self.aim, Aim::Offer | Aim::Onward);
                    search
                        .start(world, from, to)
                        .map(|()| if is_costed { Phase::Costing } else { Phase::Writing })
                }
            };
            self.phase = next.unwrap_or_else(|why| self.after_failure::<W>(why));
        }
    }

    /// Call it once `step` is ready. With no route to give, it empties `route`.
    pub(super) fn reply(&self, route: &mut impl Route, revision: u16) -> Reply {
        let Request { from, goal, target, .. } = self.request;
        if self.phase != Phase::Found {
            route.restart(from);
        }
        let start = match self.phase {
            _ if from != self.origin => Start::Beside([self.origin, from]),
            Phase::Found => Start::At(from),
            _ => Start::Nowhere(from),
        };
        let goal = if target == Target::Point { goal } else { self.offers.best };
        Reply { start, goal, target, ending: self.ending, revision }
    }

    fn begin(&mut self, may_go_straight: bool) -> Phase {
        if self.request.target != Target::Point {
            self.offers = Weighing::NEW;
            return Phase::Choosing;
        }
        (self.aim, self.end) = (Aim::Goal, self.request.goal);
        self.band = Band::new(self.request.from.cell(), self.end.cell());
        if may_go_straight && self.request.habits.takes_shortcuts() {
            Phase::Looking
        } else {
            Phase::Starting
        }
    }

    #[inline(never)]
    fn choose(&mut self, ground: &impl Ground, offers: &[Offer]) -> Phase {
        match self.offers.next(ground, self.request.from, self.request.target, offers) {
            Candidate::SearchFor(offer) => {
                self.end = offer;
                self.search_for(Aim::Offer)
            }
            Candidate::PassOver => Phase::Choosing,
            Candidate::NoneLeft(why) if self.offers.best == NO_GOAL => self.fail(why),
            Candidate::NoneLeft(_) => {
                self.ending = Ending::AtGoal;
                Phase::Found
            }
        }
    }

    /// Searches for `end`.
    const fn search_for(&mut self, aim: Aim) -> Phase {
        self.aim = aim;
        Phase::Starting
    }

    fn after_route(&mut self, has_moves: bool) -> Phase {
        self.ending = match self.aim {
            Aim::Offer => return Phase::Choosing,
            Aim::Goal => Ending::AtGoal,
            Aim::Onward | Aim::Detour => Ending::Unfinished,
            // From where that ends, a table's route may be clear.
            _ if has_moves && self.why == SearchError::Blocked => Ending::Unfinished,
            Aim::Beside | Aim::Nearest | Aim::Reached => Ending::Short(self.why),
        };
        Phase::Found
    }

    const fn fail(&mut self, why: SearchError) -> Phase {
        self.ending = Ending::Short(why);
        Phase::Failed
    }
}
