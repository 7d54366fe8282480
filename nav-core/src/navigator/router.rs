//! One search, and the line of agents that wait for it.

use core::task::{Poll, ready};

use budget_core::{Budget, NoSuchAgent, Waitlist};

use super::service::{Service, credits};
use super::{Mode, Navigator, Offer, Target};
use crate::pathfind::Pathfinder;
use crate::route::{Path, Stride};
use crate::space::Surface;

/// Plans for navigators numbered below `AGENTS`, one at a time in the order that they asked. It takes
/// its search, 4 bytes an agent, and about 100 more. See [`Navigator`] for an example.
///
/// To weigh offers it searches for each that could beat the best so far, and the first of equals wins.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Router<S, const AGENTS: usize, const LEGS: usize = 16> {
    /// The agent that is being served, and the ticket that it asked with.
    served: (usize, u8),
    service: Service,
    path: Path<LEGS>,
    line: Waitlist<AGENTS>,
    search: S,
}

impl<S, const AGENTS: usize, const LEGS: usize> Router<S, AGENTS, LEGS> {
    /// A router with no requests. It is all zeros if its search is.
    pub const fn new(search: S) -> Self {
        Self {
            served: (0, 0),
            service: Service::IDLE,
            path: Path::new(),
            line: Waitlist::new(),
            search,
        }
    }

    /// Puts an agent that [wants a path](Navigator::wants_path) in line, unless it is there already.
    pub fn request(&mut self, agent: usize) -> Result<(), NoSuchAgent> {
        self.line.join(agent)
    }

    /// Takes it out again, even in mid-search.
    pub fn cancel(&mut self, agent: usize) {
        if self.served.0 == agent {
            self.service.abort();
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
    pub fn step<W: Surface>(
        &mut self,
        world: &W,
        offers: &[Offer],
        agents: &mut [impl AsMut<Navigator<LEGS>>],
        budget: &mut Budget,
    ) -> Poll<()>
    where
        S: Pathfinder<W, Part = Stride>,
    {
        while let Some(agent) = self.line.first() {
            let navigator = agents.get_mut(agent).map(AsMut::as_mut).filter(|it| it.wants_path);
            if let Some(navigator) = navigator {
                if self.served != (agent, navigator.ticket) {
                    self.served = (agent, navigator.ticket);
                    self.service.abort();
                }
                let (search, request) = ((&mut self.search, world), (&*navigator, offers));
                let mode = ready!(self.service.step(search, request, &mut self.path, budget));
                self.deliver(navigator, mode);
            } else if !budget.spend(credits::PIECE) {
                return Poll::Pending;
            }
            self.cancel(agent);
        }
        Poll::Ready(())
    }

    fn deliver(&self, navigator: &mut Navigator<LEGS>, mode: Mode) {
        (navigator.mode, navigator.age) = (mode, 0);
        (navigator.planned, navigator.least_gap) = (self.service.best, u32::MAX);
        let is_outdated =
            navigator.target == Target::Point && navigator.goal.cell() != navigator.planned;
        navigator.must_review |= is_outdated;
        navigator.wants_path = is_outdated && !navigator.is_travelling;
        if mode == Mode::Joining {
            navigator.path = self.path.clone();
        }
        if navigator.target != Target::Point {
            (navigator.goal, navigator.has_goal) =
                (self.service.best.centre(), mode == Mode::Joining);
        }
    }
}
