//! The general search proper. A piece takes one node off the open list, lists a few of its links,
//! or opens the node at the end of one, so no number of links makes a long piece.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Strategy;
use super::problem::Problem;
use crate::search::SearchError;
use crate::search::clearing::Clearing;
use crate::search::heap::Entry;
use crate::search::queue::Queue;
use crate::search::records::{Mark, OVERFLOW, Records};
use crate::space::{BATCH, Node, Onward, Order};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const TAKE: u32 = 170;
    pub(super) const CLOSE: u32 = 90;
    pub(super) const LIST: u32 = 70;
    pub(super) const OPEN: u32 = 250;
}

/// Which links are better is hard to predict, so a host writes each down and keeps it by counting it. A small core has no
/// predictor to upset. The outcome is the same.
const DEFERS: bool = cfg!(target_pointer_width = "64");

/// The best node so far by some measure, and then by cost.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Best<H> {
    measure: u32,
    cost: u32,
    pub(in crate::search) handle: H,
}

impl<H: Node> Best<H> {
    const ZERO: Self = Self { measure: 0, cost: 0, handle: H::ZERO };
    const NONE: Self = Self { measure: u32::MAX, cost: u32::MAX, handle: H::ZERO };

    #[inline(always)]
    fn offer(&mut self, measure: u32, cost: u32, handle: H) {
        if measure <= self.measure && (measure < self.measure || cost < self.cost) {
            *self = Self { measure, cost, handle };
        }
    }

    pub(in crate::search) fn get(&self) -> Option<H> {
        (self.cost != u32::MAX).then_some(self.handle)
    }
}

/// In this order, the fields that the loop reads are within reach of one Thumb load.
#[derive(Clone, Debug)]
#[repr(C)]
pub(in crate::search) struct Frontier<N, H> {
    strategy: Strategy,
    /// Whether a closed node has been opened again, which leaves its children's costs too high.
    pub(in crate::search) has_reopened: bool,
    /// Of the node being expanded: its links that are listed and not yet followed, its next link,
    /// and its cost and key.
    waiting: usize,
    next_link: Option<u32>,
    cost: u32,
    key: u32,
    clearing: Clearing,
    handle: H,
    parent: H,
    node: N,
    /// By cost and forfeit.
    pub(in crate::search) arrival: Best<H>,
    /// By distance.
    pub(in crate::search) closest: Best<H>,
    links: [(N, u32); BATCH],
    queue: Queue,
}

impl<N: Node, H: Node> Frontier<N, H> {
    pub(in crate::search) const ZERO: Self = Self {
        strategy: Strategy::DEPTH_FIRST,
        has_reopened: false,
        waiting: 0,
        next_link: None,
        cost: 0,
        key: 0,
        clearing: Clearing::NEW,
        handle: H::ZERO,
        parent: H::ZERO,
        node: N::ZERO,
        arrival: Best::ZERO,
        closest: Best::ZERO,
        links: [(N::ZERO, 0); BATCH],
        queue: Queue::ZERO,
    };

    /// What [`open`](Self::open) costs, the table and the estimate aside.
    pub(in crate::search) const OPEN_CREDITS: u32 = credits::OPEN;

    pub(in crate::search) fn reset(&mut self, strategy: Strategy) {
        (self.strategy, self.has_reopened) = (strategy, false);
        (self.waiting, self.next_link, self.key, self.clearing) = (0, None, 0, Clearing::NEW);
        (self.arrival, self.closest) = (Best::NONE, Best::NONE);
        self.queue.reset();
    }

    pub(in crate::search) const fn peak_open(&self) -> usize {
        self.queue.peak()
    }

    /// Empties the table, for so many numbers, and the open list.
    #[inline(never)]
    pub(in crate::search) fn clear(
        &mut self,
        records: &mut impl Records<N>,
        node_count: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        ready!(records.clear(&mut self.clearing, node_count, budget));
        budget.charge(Queue::CLEAR_CREDITS);
        self.queue.clear_buckets();
        Poll::Ready(())
    }

    /// Opens a node from which routes begin, in the piece that the caller has paid for.
    #[inline(never)]
    pub(in crate::search) fn seed<R: Records<N, Handle = H>>(
        &mut self,
        problem: &impl Problem<Node = N>,
        (records, pool): (&mut R, &mut [Entry<H>]),
        (node, cost): (N, u32),
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        let handle = records.handle(node, budget).ok_or(SearchError::TooManyNodes)?;
        self.handle = handle;
        self.open(problem, (records, pool), (node, cost), budget)?;
        self.closest.offer(u32::MAX, cost, handle);
        Ok(())
    }

    /// Ready when [`arrival`](Self::arrival) is the answer.
    #[inline(never)]
    pub(in crate::search) fn advance<P: Problem<Node = N>, R: Records<N, Handle = H>>(
        &mut self,
        problem: &P,
        records: &mut R,
        pool: &mut [Entry<H>],
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (estimate_credits, goal_credits) = problem.credits();
        let estimate_credits = if self.strategy.needs_estimate() { estimate_credits } else { 0 };
        let open_credits = (credits::OPEN + R::CREDITS).saturating_add(estimate_credits);
        loop {
            while let Some(&link) = self.links.get(self.waiting.wrapping_sub(1)) {
                if !budget.spend(open_credits) {
                    return Poll::Pending;
                }
                self.waiting -= 1;
                self.open(problem, (records, pool), link, budget)?;
            }
            while self.next_link.is_none() {
                if !budget.spend(credits::TAKE) {
                    return Poll::Pending;
                }
                if self.take(problem, (records, pool), goal_credits, budget)? {
                    return Poll::Ready(Ok(()));
                }
            }
            if !budget.spend(credits::LIST) {
                return Poll::Pending;
            }
            self.list(problem, records, budget);
        }
    }

    /// Takes the best entry, and closes its node. Returns whether the search is over.
    #[inline(always)]
    fn take<P: Problem<Node = N>>(
        &mut self,
        problem: &P,
        (records, pool): (&mut impl Records<N, Handle = H>, &mut [Entry<H>]),
        goal_credits: u32,
        budget: &mut Budget,
    ) -> Result<bool, SearchError> {
        let Some(Entry { key, item: handle }) = self.queue.pop(pool, budget) else {
            return self.arrival.get().map(|_| true).ok_or(SearchError::NoPath);
        };
        if key > self.arrival.measure {
            return Ok(true);
        }
        let record = records.get(handle, |node| problem.number(node));
        let Some((node, mark, parent)) = record.filter(|(_, mark, _)| !mark.is_closed()) else {
            return Ok(false);
        };
        if P::IS_GRID {
            self.parent = parent.copied().unwrap_or(handle);
        }
        let cost = mark.cost();
        if cost >= OVERFLOW {
            return self.arrival.get().map(|_| true).ok_or(SearchError::CostOverflow);
        }
        mark.close();
        budget.charge(credits::CLOSE.saturating_add(goal_credits));
        if let Some(forfeit) = problem.arrival(node) {
            self.arrival.offer(cost.saturating_add(forfeit), cost, handle);
            if forfeit == 0 || !self.strategy.counts_cost() {
                return Ok(true);
            }
        }
        self.closest.offer(problem.distance(node), cost, handle);
        (self.node, self.handle, self.cost, self.key) = (node, handle, cost, key);
        self.next_link = Some(0);
        Ok(false)
    }

    /// Lists the next few links that may lead somewhere more cheaply than before.
    #[inline(always)]
    fn list<P: Problem<Node = N>, R: Records<N, Handle = H>>(
        &mut self,
        problem: &P,
        records: &mut R,
        budget: &mut Budget,
    ) {
        let parent = if P::IS_GRID { records.node(self.parent) } else { None };
        let (links, so_far, mut waiting, mut glances) = (&mut self.links, self.cost, 0, 0);
        let first = self.next_link.unwrap_or(0);
        let order =
            if P::IS_CONSISTENT && self.strategy.is_exact() { Order::ByCost } else { Order::Any };
        let is_worth_a_look = R::GLANCE_CREDITS == 0 || problem.is_worth_glances(self.node);
        let onward = Onward { parent: parent.unwrap_or(self.node), order };
        self.next_link = problem.visit_links((self.node, onward), first, budget, |to, price| {
            let cost = so_far + price.min(OVERFLOW);
            let known =
                if is_worth_a_look { records.glance(to, problem.number(to)) } else { Mark::UNSEEN };
            let may_be_better = Mark::open(cost.min(OVERFLOW)) > known;
            if let Some(link) = links.get_mut(waiting % BATCH).filter(|_| DEFERS || may_be_better) {
                *link = (to, cost);
            }
            (waiting, glances) = (waiting + usize::from(may_be_better), glances + 1);
        });
        if is_worth_a_look && R::GLANCE_CREDITS > 0 {
            budget.charge(glances * R::GLANCE_CREDITS);
        }
        self.waiting = waiting;
    }

    /// Opens a node, unless as good a way there is known.
    #[inline(always)]
    fn open<P: Problem<Node = N>>(
        &mut self,
        problem: &P,
        (records, pool): (&mut impl Records<N, Handle = H>, &mut [Entry<H>]),
        (node, cost): (N, u32),
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        let cost = cost.min(OVERFLOW);
        let handle = records.handle(node, budget).ok_or(SearchError::TooManyNodes)?;
        let (_, mark, parent) =
            records.get(handle, |node| problem.number(node)).ok_or(SearchError::TooManyNodes)?;
        let is_better = if self.strategy.counts_cost() {
            Mark::open(cost) > *mark && !(P::IS_CONSISTENT && mark.is_closed())
        } else {
            *mark == Mark::UNSEEN
        };
        if !is_better {
            return Ok(());
        }
        let key = self.strategy.key(self.key, cost, || problem.estimate(node));
        self.queue
            .push(pool, Entry { key, item: handle }, budget)
            .ok_or(SearchError::OpenListFull)?;
        if !P::IS_CONSISTENT && mark.is_closed() {
            self.has_reopened = true;
        }
        *mark = Mark::open(cost);
        if let Some(parent) = parent {
            *parent = self.handle;
        }
        if N::IS_TAGGED {
            records.retag(handle, node);
        }
        Ok(())
    }
}
