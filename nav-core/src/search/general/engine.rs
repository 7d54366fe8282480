//! The phases of a general search, on views so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Strategy;
use super::frontier::Frontier;
use super::problem::Problem;
use crate::geometry::Cost;
use crate::search::heap::Entry;
use crate::search::records::Records;
use crate::search::table::sealed::Storage;
use crate::search::trace::Tracer;
use crate::search::{Found, SearchError};
use crate::space::{Node, Onward, Order, Space};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const RECOUNT: u32 = 120;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Searching,
    Tracing,
    Recounting,
    Done,
    Failed(SearchError),
}

/// A walk along the route that adds up its cheapest links.
#[derive(Clone, Debug)]
struct Recount<H> {
    at: H,
    next_link: u32,
    cheapest: u32,
}

#[derive(Clone, Debug)]
pub(in crate::search) struct Engine<N, H> {
    phase: Phase,
    is_stopped: bool,
    is_cleared: bool,
    node_count: usize,
    start: N,
    found: Found<N>,
    pub(in crate::search) tracer: Tracer<H>,
    recount: Recount<H>,
    frontier: Frontier<N, H>,
}

impl<N: Node, H: Node> Engine<N, H> {
    pub(in crate::search) const IDLE: Self = Self {
        phase: Phase::Idle,
        is_stopped: false,
        is_cleared: false,
        node_count: 0,
        start: N::ZERO,
        found: Found { end: N::ZERO, cost: Cost(0), is_partial: false },
        tracer: Tracer::new(H::ZERO),
        recount: Recount { at: H::ZERO, next_link: 0, cheapest: 0 },
        frontier: Frontier::ZERO,
    };

    /// `checked` is how many numbered nodes there are to clear, if the query can be searched.
    pub(in crate::search) fn start(
        &mut self,
        start: N,
        strategy: Strategy,
        checked: Result<usize, SearchError>,
    ) -> Result<(), SearchError> {
        self.frontier.reset(strategy);
        (self.start, self.is_stopped, self.is_cleared) = (start, false, false);
        self.node_count = checked.unwrap_or(0);
        self.phase = checked.map_or_else(Phase::Failed, |_| Phase::Clearing);
        checked.map(drop)
    }

    pub(super) fn has_explored(
        &self,
        table: &impl Storage<Node = N>,
        space: &impl Space<Node = N>,
        node: N,
    ) -> bool {
        let mark = || table.mark(node, space.number(node));
        self.is_cleared && space.contains(node) && mark().is_some_and(|it| it.is_closed())
    }

    pub(in crate::search) fn stop(&mut self) {
        self.is_stopped = true;
        if matches!(self.phase, Phase::Failed(_)) && self.frontier.closest.get().is_some() {
            self.phase = Phase::Searching;
        }
    }

    pub(in crate::search) fn step<P: Problem<Node = N>>(
        &mut self,
        problem: &P,
        mut records: impl Records<N, Handle = H>,
        pool: &mut [Entry<H>],
        budget: &mut Budget,
    ) -> Poll<Result<Found<N>, SearchError>> {
        let (records, number) = (&mut records, |node| problem.number(node));
        loop {
            self.phase = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(self.found)),
                Phase::Clearing => {
                    ready!(self.frontier.clear(records, self.node_count, budget));
                    self.is_cleared = true;
                    budget
                        .charge(problem.credits().0.saturating_add(Frontier::<N, H>::OPEN_CREDITS));
                    let seeded =
                        self.frontier.seed(problem, (records, pool), (self.start, 0), budget);
                    seeded.map_or_else(Phase::Failed, |()| Phase::Searching)
                }
                Phase::Searching if self.is_stopped => self.end_at_best(problem, records, true),
                Phase::Searching => {
                    match ready!(self.frontier.advance(problem, records, pool, budget)) {
                        Ok(()) => self.end_at_best(problem, records, false),
                        Err(SearchError::NoPath) if P::SETTLES => {
                            self.end_at_best(problem, records, true)
                        }
                        Err(error) => Phase::Failed(error),
                    }
                }
                Phase::Tracing => {
                    ready!(self.tracer.step(self.start, records, number, budget));
                    if P::IS_CONSISTENT || !self.frontier.has_reopened {
                        Phase::Done
                    } else {
                        self.recount =
                            Recount { at: self.tracer.at, next_link: 0, cheapest: u32::MAX };
                        (self.found.cost, self.node_count) = (Cost(0), self.tracer.len as usize);
                        Phase::Recounting
                    }
                }
                Phase::Recounting => {
                    if !P::IS_CONSISTENT {
                        ready!(self.recount(problem, records, budget));
                    }
                    Phase::Done
                }
            };
        }
    }

    #[inline(never)]
    fn end_at_best(
        &mut self,
        problem: &impl Problem<Node = N>,
        records: &mut impl Records<N, Handle = H>,
        is_partial: bool,
    ) -> Phase {
        let handle = self.frontier.arrival.get().unwrap_or(self.frontier.closest.handle);
        let Some((end, mark, _)) = records.get(handle, |node| problem.number(node)) else {
            return Phase::Failed(SearchError::TooManyNodes);
        };
        let is_partial = is_partial && problem.arrival(end).is_none_or(|forfeit| forfeit > 0);
        self.found = Found { end, cost: Cost(mark.cost()), is_partial };
        self.tracer = Tracer::new(handle);
        Phase::Tracing
    }

    /// Once a node has been reopened, a route through it may be cheaper than its end's mark says.
    fn recount(
        &mut self,
        problem: &impl Problem<Node = N>,
        records: &mut impl Records<N, Handle = H>,
        budget: &mut Budget,
    ) -> Poll<()> {
        let Recount { at, next_link, cheapest } = &mut self.recount;
        let mut read = |handle| {
            let (node, _, next) = records.get(handle, |node| problem.number(node))?;
            Some((node, *next?))
        };
        while self.node_count > 1
            && let Some((from, next)) = read(*at)
            && let Some((to, _)) = read(next)
        {
            if !budget.spend(credits::RECOUNT) {
                return Poll::Pending;
            }
            let more = problem.visit_links(
                (from, Onward { parent: from, order: Order::Any }),
                *next_link,
                budget,
                |node, price| {
                    *cheapest = if node == to { price.min(*cheapest) } else { *cheapest };
                },
            );
            *next_link = more.unwrap_or(0);
            if more.is_none() {
                self.found.cost.0 = self.found.cost.0.saturating_add(*cheapest);
                (*at, *cheapest, self.node_count) = (next, u32::MAX, self.node_count - 1);
            }
        }
        Poll::Ready(())
    }

    /// The route's first handle and its number of nodes: none until there is an answer.
    pub(in crate::search) fn route(&self) -> (H, u32) {
        (self.tracer.at, if self.phase == Phase::Done { self.tracer.len } else { 0 })
    }

    /// Whether `step` would give an answer or an error without looking at the goal.
    pub(in crate::search) const fn has_ended(&self) -> bool {
        matches!(self.phase, Phase::Done | Phase::Failed(_))
    }

    pub(in crate::search) fn closest(&self) -> Option<H> {
        self.frontier.closest.get()
    }

    pub(in crate::search) const fn start_node(&self) -> N {
        self.start
    }

    /// Whether the table holds nothing from another search.
    pub(in crate::search) const fn is_cleared(&self) -> bool {
        self.is_cleared
    }

    pub(in crate::search) const fn peak_open(&self) -> usize {
        self.frontier.peak_open()
    }
}
