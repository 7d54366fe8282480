//! One search, and the line of agents that wait for it.

use core::task::{Poll, ready};

use budget_core::{Budget, NoSuchAgent, Waitlist};

use super::{Mode, Navigator, Pathfinder, Quest};
use crate::geometry::{Cell, Cost, Point};
use crate::path::Path;
use crate::search::SearchError;
use crate::smooth::Sight;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 330;
    pub(super) const BEGIN: u32 = 700;
}

/// Something in the level that is worth going to. It takes 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Offer {
    /// Where it is.
    pub cell: Cell,
    /// How much further it is worth walking than one with none: 12 for each straight step.
    pub reward: Cost,
    /// What it meets, numbered as the game likes.
    pub desire: u8,
}

impl Offer {
    /// An offer that meets desire 0.
    pub const fn new(cell: Cell, reward: Cost) -> Self {
        Self { cell, reward, desire: 0 }
    }

    /// The same for another desire.
    #[must_use]
    pub const fn with_desire(self, desire: u8) -> Self {
        Self { desire, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Looking,
    Choosing,
    Searching,
    Copying,
}

/// The request that is being served.
#[derive(Clone, Debug)]
#[repr(C)]
struct Service {
    phase: Phase,
    ticket: u8,
    has_best: bool,
    has_offer: bool,
    agent: usize,
    /// How many candidates have been taken, and the last of them.
    taken: usize,
    candidate: Offer,
    from: Cell,
    /// The best so far, and its reward less its cost.
    best: Cell,
    best_worth: i64,
    sight: Sight,
}

/// Plans for navigators numbered below `AGENTS`, one at a time in the order that they asked. It takes
/// its search, 4 bytes an agent, and about 100 more. See [`Navigator`] for an example.
///
/// To weigh offers it searches for each that could beat the best so far, and the first of equals wins.
/// With a [`JumpSearch`](crate::JumpSearch), more than 20 `LEGS` make a piece of over 5,000 cycles.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Router<S, const AGENTS: usize, const LEGS: usize = 16> {
    service: Service,
    path: Path<LEGS>,
    line: Waitlist<AGENTS>,
    search: S,
}

impl<S, const AGENTS: usize, const LEGS: usize> Router<S, AGENTS, LEGS> {
    /// A router with no requests. It is all zeros if its search is.
    pub const fn new(search: S) -> Self {
        let nowhere = Cell::new(0, 0);
        let service = Service {
            phase: Phase::Idle,
            ticket: 0,
            has_best: false,
            has_offer: false,
            agent: 0,
            taken: 0,
            candidate: Offer::new(nowhere, Cost(0)),
            from: nowhere,
            best: nowhere,
            best_worth: 0,
            sight: Sight::BLOCKED,
        };
        Self { service, path: Path::new(), line: Waitlist::new(), search }
    }

    /// Puts an agent that [wants a path](Navigator::wants_path) in line, unless it is there already.
    #[inline]
    pub fn request(&mut self, agent: usize) -> Result<(), NoSuchAgent> {
        self.line.join(agent)
    }

    /// Takes it out again, even in mid-search.
    pub fn cancel(&mut self, agent: usize) {
        if self.service.agent == agent {
            self.service.phase = Phase::Idle;
        }
        self.line.leave(agent);
    }

    /// The search, to see how much memory the last request took, or to close a
    /// [`Lookup`](super::Lookup)'s doors. Do not start it.
    pub const fn search_mut(&mut self) -> &mut S {
        &mut self.search
    }

    /// Serves requests while `budget` lasts, and is ready once there are none. `agents` are navigators,
    /// or anything that holds one.
    #[inline(never)]
    pub fn step<W>(
        &mut self,
        world: &W,
        offers: &[Offer],
        agents: &mut [impl AsMut<Navigator<LEGS>>],
        budget: &mut Budget,
    ) -> Poll<()>
    where
        S: Pathfinder<W>,
    {
        while let Some(agent) = self.line.first() {
            let navigator = agents.get_mut(agent).map(AsMut::as_mut).filter(|it| it.wants_path);
            if let Some(navigator) = navigator {
                if (agent, navigator.ticket) != (self.service.agent, self.service.ticket) {
                    (self.service.agent, self.service.ticket) = (agent, navigator.ticket);
                    self.service.phase = Phase::Idle;
                }
                let mode = ready!(self.serve(world, offers, navigator, budget));
                self.deliver(navigator, mode);
            } else if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            self.cancel(agent);
        }
        Poll::Ready(())
    }

    #[inline(always)]
    fn serve<W>(
        &mut self,
        world: &W,
        offers: &[Offer],
        navigator: &Navigator<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Mode>
    where
        S: Pathfinder<W>,
    {
        let service = &mut self.service;
        let has_offers = navigator.quest != Quest::Point;
        loop {
            let to = service.candidate.cell;
            let next = match service.phase {
                Phase::Looking if ready!(service.sight.step(S::grid(world), budget)) => {
                    return Poll::Ready(Mode::Straight);
                }
                Phase::Looking => Ok(Phase::Choosing),
                Phase::Searching => {
                    let found = ready!(self.search.advance(world, to, budget));
                    found.map(|it| {
                        if service.improve(it.cost) { Phase::Copying } else { Phase::Choosing }
                    })
                }
                Phase::Copying => {
                    match ready!(self.search.hand_over(world, to, &mut self.path, budget)) {
                        Ok(()) => Ok(Phase::Choosing),
                        Err(why) => return Poll::Ready(Mode::Failed(why)),
                    }
                }
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Idle => Ok(service.begin(navigator)),
                Phase::Choosing => {
                    let goal = [Offer::new(service.best, Cost(0))];
                    let Some(&offer) = if has_offers { offers } else { &goal }.get(service.taken)
                    else {
                        return Poll::Ready(service.outcome());
                    };
                    (service.candidate, service.taken) = (offer, service.taken.saturating_add(1));
                    let is_wanted =
                        !matches!(navigator.quest, Quest::Desire(it) if it != offer.desire);
                    service.has_offer |= is_wanted;
                    if is_wanted
                        && service.is_better(S::least_cost(world, service.from, offer.cell))
                    {
                        budget.charge(credits::BEGIN);
                        self.search
                            .begin(world, service.from, offer.cell, has_offers)
                            .map(|()| Phase::Searching)
                    } else {
                        Ok(Phase::Choosing)
                    }
                }
            };
            service.phase = match next {
                Ok(phase) => phase,
                Err(why) if has_offers && is_about_goal(why) => Phase::Choosing,
                Err(why) => return Poll::Ready(Mode::Failed(why)),
            };
        }
    }

    fn deliver(&self, navigator: &mut Navigator<LEGS>, mode: Mode) {
        (navigator.mode, navigator.age) = (mode, 0);
        (navigator.planned, navigator.least_gap) = (self.service.best, u32::MAX);
        let is_outdated =
            navigator.quest == Quest::Point && navigator.goal.cell() != navigator.planned;
        navigator.must_review |= is_outdated;
        navigator.wants_path = is_outdated && !navigator.is_travelling;
        if mode == Mode::Joining {
            navigator.path = self.path.clone();
        }
        if navigator.quest != Quest::Point {
            (navigator.goal, navigator.has_goal) =
                (self.service.best.centre(), mode == Mode::Joining);
        }
    }
}

const fn is_about_goal(why: SearchError) -> bool {
    matches!(why, SearchError::NoPath | SearchError::GoalInWall | SearchError::GoalOffMap)
}

impl Service {
    fn begin<const LEGS: usize>(&mut self, navigator: &Navigator<LEGS>) -> Phase {
        let (from, goal): (Point, Point) = (navigator.at, navigator.goal);
        (self.from, self.best, self.sight) = (from.cell(), goal.cell(), Sight::new(from, goal));
        (self.taken, self.has_best, self.has_offer) = (0, false, false);
        let may_look =
            navigator.quest == Quest::Point && navigator.may_go_straight && navigator.careful == 0;
        if may_look { Phase::Looking } else { Phase::Choosing }
    }

    fn worth(&self, cost: Cost) -> i64 {
        i64::from(self.candidate.reward.0) - i64::from(cost.0)
    }

    fn is_better(&self, cost: Cost) -> bool {
        !self.has_best || self.worth(cost) > self.best_worth
    }

    /// Makes the candidate the best, if at this cost it is.
    fn improve(&mut self, cost: Cost) -> bool {
        let is_better = self.is_better(cost);
        if is_better {
            (self.best, self.best_worth, self.has_best) =
                (self.candidate.cell, self.worth(cost), true);
        }
        is_better
    }

    const fn outcome(&self) -> Mode {
        match (self.has_best, self.has_offer) {
            (true, _) => Mode::Joining,
            (_, true) => Mode::Failed(SearchError::NoPath),
            _ => Mode::Failed(SearchError::NoOffer),
        }
    }
}
