//! One search, and the line of agents that wait for it. It takes each one's request, and hands back the reply.

use core::task::{Poll, ready};

use budget_core::{Budget, NoSuchAgent, Ticket};

use super::journey::{Joining, Journey, Reply};
use super::line::Line;
use super::planner::Planner;
use super::{NavigatorOn, Offer, Rules};
use crate::geometry::Point;
use crate::pathfind::{Ground, Pathfinder};
use crate::route::{Holds, Kept, Path};
use crate::storage::{Blank, Own, Storage};

/// What beginning, resuming or ending a turn costs on a Cortex-M0+, rounded up.
const TURN_CREDITS: u32 = 260;

/// While more agents are in line, it turns away those that only hope for a better route.
const FEW: usize = 4;

/// No route is planned from further ahead of an agent, in 256ths.
const MAX_LAG: u32 = 8 * 256;

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Turn {
    Nobody,
    /// Its request has not been taken yet.
    Called,
    Planning,
    Delivering,
}

/// Plans for navigators numbered below `AGENTS`, one at a time in the order that they asked. It takes its search,
/// one route, 4 bytes an agent, and about 280 more. See [`Navigator`](super::Navigator) for an example.
///
/// To weigh offers it searches for each that could beat the best so far, and the first of equals wins.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Router<S, const AGENTS: usize, R = Path<16>, M: Storage = Own> {
    turn: Turn,
    agent: usize,
    /// A request is taken afresh if its agent is sent elsewhere, but only once, or a goal that hops would get none.
    was_retaken: bool,
    /// Whether a door has moved since it was taken, and the ground's revision then.
    is_outdated: bool,
    revision: u16,
    /// Where the agent was then, and how far the last one that was walking got before its reply, in 256ths.
    asked_at: Point,
    lag: u16,
    reply: Reply,
    joining: Joining,
    line: Line,
    planner: Planner,
    route: R,
    tickets: M::Array<Ticket, AGENTS>,
    search: S,
}

impl<S, const AGENTS: usize, R: Kept, M: Storage> Router<S, AGENTS, R, M> {
    /// A router with no requests. It is all zeros if its search is.
    pub const fn new(search: S) -> Self {
        Self {
            turn: Turn::Nobody,
            agent: 0,
            was_retaken: false,
            is_outdated: false,
            revision: 0,
            asked_at: Point { x: 0, y: 0 },
            lag: 0,
            reply: Reply::ZERO,
            joining: Joining::ZERO,
            line: Line::EMPTY,
            planner: Planner::IDLE,
            route: R::EMPTY,
            tickets: Blank::BLANK,
            search,
        }
    }

    /// Puts an agent that [wants a path](NavigatorOn::wants_path) in line, unless it is there already.
    pub fn request(&mut self, agent: usize) -> Result<(), NoSuchAgent> {
        self.line.join(&mut self.tickets, agent)
    }

    /// Takes it out again, even in mid-search.
    pub fn cancel(&mut self, agent: usize) {
        if self.agent == agent {
            self.turn = Turn::Nobody;
        }
        self.line.leave(&mut self.tickets, agent);
    }

    /// The search, to see how much memory the last request took, or to close a
    /// [`Lookup`](super::Lookup)'s doors. Do not start it.
    pub const fn search_mut(&mut self) -> &mut S {
        &mut self.search
    }

    /// Serves requests while `budget` lasts, and is ready once there are none. If walking has spent the budget, it
    /// still does one piece. `agents` are navigators, or anything that holds one.
    pub fn step<W: Ground>(
        &mut self,
        world: &W,
        offers: &[Offer],
        agents: &mut [impl AsMut<NavigatorOn<R>>],
        budget: &mut Budget,
    ) -> Poll<()>
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        let rules = Rules::of(&self.search, world);
        budget.at_least_one_piece(|budget| {
            self.serve((world, offers), agents, budget, |index, agent| {
                let navigator = agent.as_mut();
                navigator.driver.watch.rules = rules;
                navigator.driver.set_seed(index);
                &mut navigator.journey
            })
        })
    }

    pub(crate) fn borrow_from(&mut self, storage: &mut M) {
        storage.lend(&mut self.tickets);
    }

    pub(crate) const fn is_idle(&self) -> bool {
        self.line.is_empty()
    }

    /// Whether it would turn away one that only hopes for a better route.
    pub(crate) const fn is_busy(&self) -> bool {
        self.line.len() > FEW
    }

    pub(crate) const fn search(&self) -> &S {
        &self.search
    }

    pub(crate) fn serve<W: Ground, A>(
        &mut self,
        (world, offers): (&W, &[Offer]),
        agents: &mut [A],
        budget: &mut Budget,
        mut journey_of: impl FnMut(usize, &mut A) -> &mut Journey<R>,
    ) -> Poll<()>
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        self.is_outdated |= world.revision() != self.revision;
        loop {
            if matches!(self.turn, Turn::Nobody) {
                let Some(agent) = ready!(self.line.next(&self.tickets, budget)) else {
                    return Poll::Ready(());
                };
                (self.turn, self.agent, self.was_retaken) = (Turn::Called, agent, false);
            }
            let journey = agents.get_mut(self.agent).map(|agent| journey_of(self.agent, agent));
            match journey.filter(|it| it.wants_route()) {
                Some(journey) => ready!(self.take_turn((world, offers), journey, budget)),
                None if budget.spend(TURN_CREDITS) => {}
                None => return Poll::Pending,
            }
            self.cancel(self.agent);
        }
    }

    fn take_turn<W: Ground>(
        &mut self,
        (world, offers): (&W, &[Offer]),
        journey: &mut Journey<R>,
        budget: &mut Budget,
    ) -> Poll<()>
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        if matches!(self.turn, Turn::Planning)
            && !self.was_retaken
            && journey.has_outdated(self.planner.request())
        {
            (self.turn, self.was_retaken) = (Turn::Called, true);
        }
        loop {
            self.turn = match self.turn {
                Turn::Nobody | Turn::Called if budget.spend(TURN_CREDITS) => {
                    let Some(request) =
                        journey.request(world, (self.lag, self.line.len() > FEW), budget)
                    else {
                        return Poll::Ready(());
                    };
                    self.planner.start(request);
                    (self.revision, self.is_outdated, self.asked_at) =
                        (world.revision(), false, journey.position());
                    Turn::Planning
                }
                Turn::Nobody | Turn::Called => return Poll::Pending,
                Turn::Planning => {
                    ready!(self.planner.step(
                        (&mut self.search, world),
                        offers,
                        &mut self.route,
                        budget
                    ));
                    if !budget.spend(2 * TURN_CREDITS) {
                        return Poll::Pending;
                    }
                    // A door may have moved and moved back, so an outdated reply must match no revision in sight.
                    let revision = if self.is_outdated { !world.revision() } else { self.revision };
                    self.reply = self.planner.reply(&mut self.route, revision);
                    if journey.confirm(&self.reply) {
                        return Poll::Ready(());
                    } else if journey.is_under_way() {
                        let walked = journey.position() - self.asked_at;
                        self.lag = walked
                            .x
                            .unsigned_abs()
                            .saturating_add(walked.y.unsigned_abs())
                            .min(MAX_LAG) as u16;
                    }
                    self.joining = journey.begin_joining((&self.reply, &self.route), budget);
                    Turn::Delivering
                }
                Turn::Delivering => {
                    return journey.receive(
                        world,
                        (&self.reply, &mut self.route),
                        &mut self.joining,
                        budget,
                    );
                }
            };
        }
    }
}
