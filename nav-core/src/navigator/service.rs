//! Serves one agent's request: looks for its goal, weighs its offers, and writes the best path.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::{Mode, Navigator, Offer, Target};
use crate::geometry::{Cell, Cost};
use crate::pathfind::Pathfinder;
use crate::route::{Path, Stride};
use crate::search::SearchError;
use crate::smooth::Sight;
use crate::space::Surface;

/// What each kind of work costs on a Cortex-M0+, rounded up.
pub(super) mod credits {
    pub(in super::super) const PIECE: u32 = 330;
    pub(super) const BEGIN: u32 = 700;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Looking,
    Choosing,
    Weighing,
    Writing,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Service {
    phase: Phase,
    has_best: bool,
    has_offer: bool,
    /// How many candidates have been taken, and the last of them.
    taken: usize,
    candidate: Offer,
    from: Cell,
    /// The best so far, and its reward less its cost.
    pub(super) best: Cell,
    best_worth: i64,
    sight: Sight,
}

impl Service {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        has_best: false,
        has_offer: false,
        taken: 0,
        candidate: Offer::new(Cell::new(0, 0), Cost(0)),
        from: Cell::new(0, 0),
        best: Cell::new(0, 0),
        best_worth: 0,
        sight: Sight::BLOCKED,
    };

    /// Makes the next step begin afresh.
    pub(super) const fn abort(&mut self) {
        self.phase = Phase::Idle;
    }

    /// Gives what the agent is to do next. If that is to join a path, `path` is it.
    pub(super) fn step<W: Surface, const LEGS: usize>(
        &mut self,
        (search, world): (&mut impl Pathfinder<W, Part = Stride>, &W),
        (navigator, offers): (&Navigator<LEGS>, &[Offer]),
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<Mode> {
        let has_offers = navigator.target != Target::Point;
        loop {
            let next = match self.phase {
                Phase::Looking if ready!(self.sight.step(world.cells(), budget)) => {
                    return Poll::Ready(Mode::Straight);
                }
                Phase::Looking => Ok(Phase::Choosing),
                Phase::Weighing => ready!(search.step(world, budget))
                    .map(|it| if self.improve(it.cost) { Phase::Writing } else { Phase::Choosing }),
                Phase::Writing => match ready!(search.write(world, path, budget)) {
                    Ok(()) if has_offers => Ok(Phase::Choosing),
                    written => {
                        return Poll::Ready(written.map_or_else(Mode::Failed, |()| Mode::Joining));
                    }
                },
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::Idle => Ok(self.begin(navigator)),
                Phase::Choosing if !has_offers => {
                    budget.charge(credits::BEGIN);
                    search
                        .start(world, self.from.centre(), self.best.centre())
                        .map(|()| Phase::Writing)
                }
                Phase::Choosing => {
                    let Some(&offer) = offers.get(self.taken) else {
                        return Poll::Ready(self.outcome());
                    };
                    (self.candidate, self.taken) = (offer, self.taken.saturating_add(1));
                    let is_wanted =
                        !matches!(navigator.target, Target::Desire(it) if it != offer.desire);
                    self.has_offer |= is_wanted;
                    if is_wanted && self.is_better(world.least_cost(self.from, offer.cell)) {
                        budget.charge(credits::BEGIN);
                        search
                            .start(world, self.from.centre(), offer.cell.centre())
                            .map(|()| Phase::Weighing)
                    } else {
                        Ok(Phase::Choosing)
                    }
                }
            };
            self.phase = match next {
                Ok(phase) => phase,
                Err(why) if has_offers && is_about_goal(why) => Phase::Choosing,
                Err(why) => return Poll::Ready(Mode::Failed(why)),
            };
        }
    }

    fn begin<const LEGS: usize>(&mut self, navigator: &Navigator<LEGS>) -> Phase {
        let (from, goal) = (navigator.at, navigator.goal);
        (self.from, self.best, self.sight) = (from.cell(), goal.cell(), Sight::new(from, goal));
        (self.taken, self.has_best, self.has_offer) = (0, false, false);
        let may_look = navigator.target == Target::Point
            && navigator.may_go_straight
            && navigator.careful == 0;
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

const fn is_about_goal(why: SearchError) -> bool {
    use SearchError::{Blocked, GoalInWall, GoalOffMap, NoPath};
    matches!(why, NoPath | Blocked | GoalInWall | GoalOffMap)
}
