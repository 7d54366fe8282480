//! Chooses among offers: each that could beat the best so far is searched for, and the first of equals wins.

use super::super::Offer;
use super::super::journey::{NO_GOAL, Target};
use crate::geometry::{Cost, Point};
use crate::pathfind::Ground;
use crate::search::SearchError;

/// A reward less a cost. It is packed so that a crowd need only be aligned to 4, as C's memory may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Worth(i64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Weighing {
    /// How many offers have been looked at, and the reward of the last.
    taken: usize,
    reward: Cost,
    has_offer: bool,
    /// The best so far, and its reward less its cost.
    pub(super) best: Point,
    worth: Worth,
}

/// What to do about the next offer.
pub(super) enum Candidate {
    SearchFor(Point),
    PassOver,
    /// There are no more. If there is no best, this is why.
    NoneLeft(SearchError),
}

impl Weighing {
    pub(super) const ZERO: Self = Self {
        taken: 0,
        reward: Cost(0),
        has_offer: false,
        best: Point { x: 0, y: 0 },
        worth: Worth(0),
    };

    pub(super) const NEW: Self = Self { best: NO_GOAL, worth: Worth(i64::MIN), ..Self::ZERO };

    pub(super) fn next(
        &mut self,
        ground: &impl Ground,
        from: Point,
        target: Target,
        offers: &[Offer],
    ) -> Candidate {
        let Some(offer) = offers.get(self.taken) else {
            return Candidate::NoneLeft(if self.has_offer {
                SearchError::NoPath
            } else {
                SearchError::NoOffer
            });
        };
        (self.reward, self.taken) = (offer.reward, self.taken.saturating_add(1));
        let is_wanted = !matches!(target, Target::Desire(desire) if desire != offer.desire);
        self.has_offer |= is_wanted;
        match is_wanted && self.worth_at(ground.lower_bound(from, offer.cell.centre())) > self.worth
        {
            true => Candidate::SearchFor(offer.cell.centre()),
            false => Candidate::PassOver,
        }
    }

    fn worth_at(&self, cost: Cost) -> Worth {
        Worth(i64::from(self.reward.0) - i64::from(cost.0))
    }

    /// Makes the last offer the best, if at this cost it is.
    pub(super) fn improve(&mut self, at: Point, cost: Cost) -> bool {
        let is_better = self.worth_at(cost) > self.worth;
        if is_better {
            (self.best, self.worth) = (at, self.worth_at(cost));
        }
        is_better
    }

    /// The best one's route could not be written after all.
    pub(super) const fn forget_best(&mut self) {
        (self.best, self.worth) = (NO_GOAL, Worth(i64::MIN));
    }
}
