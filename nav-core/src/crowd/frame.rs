//! One frame of a crowd. Every agent moves; then reviews and routes share what is left of the budget.

use budget_core::Budget;

use super::Crowd;
use crate::navigator::Offer;
use crate::navigator::journey::PIECE_CREDITS;
use crate::pathfind::{Ground, Pathfinder};
use crate::route::{Holds, Kept};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const FRAME: u32 = 300;
    pub(super) const STAND: u32 = 18;
    pub(super) const GLIDE: u32 = 62;
    pub(super) const TIMERS: u32 = 110;
    pub(super) const REQUEST: u32 = 70;
    pub(super) const LOOK: u32 = 12;
    pub(super) const BLOCK: u32 = 110;
}

/// Each agent's timers are brought up to date once in so many frames.
const TIMER_FRAMES: u8 = 16;

/// How many agents one piece looks through for one that is due for a review.
const BLOCK: usize = 32;

impl<S, const AGENTS: usize, R: Kept> Crowd<S, AGENTS, R> {
    /// Moves every agent on by a frame, and plans for those that need it. Call it once a frame.
    ///
    /// The moving is always done, and charged to `budget`. All else keeps within what is left and one piece. If
    /// nothing is left it still does that piece, unless the budget was zero to begin with.
    pub fn update<W: Ground>(&mut self, world: &W, budget: &mut Budget)
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        self.update_with_offers(world, &[], budget);
    }

    /// The same for agents whose [`Destination`](crate::Destination) is among offers.
    pub fn update_with_offers<W: Ground>(
        &mut self,
        world: &W,
        offers: &[Offer],
        budget: &mut Budget,
    ) where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        budget.charge(credits::FRAME);
        self.frame = self.frame.wrapping_add(1);
        self.move_all(world, budget);
        self.run_timers(world.revision(), budget);
        let knows_rules = !self.router.search().has_own_costs(world);
        budget.at_least_one_piece(|budget| {
            // Reviews and routes take turns to come first, so that neither starves the other.
            if self.frame.is_multiple_of(2) || self.router.is_idle() {
                self.review(world, knows_rules, budget);
            }
            let mut has_served = false;
            let agents = self.agents.as_mut_slice();
            let _ = self.router.serve((world, offers), agents, budget, |agent| {
                has_served = true;
                &mut agent.journey
            });
            if has_served {
                self.unreviewed = self.len;
            }
            self.review(world, knows_rules, budget);
        });
    }

    #[inline(never)]
    fn move_all(&mut self, world: &impl Ground, budget: &mut Budget) {
        let agents = self.agents.get_mut(..self.len).unwrap_or_default();
        let (mut index, mut gliding) = (0, 0);
        for agent in agents {
            let journey = &mut agent.journey;
            if journey.is_under_way() {
                gliding += 1;
                if !journey.glide(world, journey.speed()) {
                    budget.with_allowance(PIECE_CREDITS, |piece| {
                        journey.advance(world, journey.speed(), piece)
                    });
                    if journey.is_due() {
                        self.unreviewed = self.len;
                    }
                    if journey.wants_route() {
                        budget.charge(credits::REQUEST);
                        let _ = self.router.request(index);
                    }
                }
            }
            index += 1;
        }
        budget.charge((index as u32).saturating_mul(credits::STAND) + gliding * credits::GLIDE);
    }

    fn run_timers(&mut self, revision: u16, budget: &mut Budget) {
        let (mut index, may_refresh) =
            (usize::from(self.frame % TIMER_FRAMES), self.router.is_idle());
        while let Some(agent) = self.agents.get_mut(index).filter(|_| index < self.len) {
            budget.charge(credits::TIMERS);
            agent.journey.elapse(TIMER_FRAMES.into(), revision, may_refresh);
            if agent.journey.wants_route() {
                let _ = self.router.request(index);
            }
            index += usize::from(TIMER_FRAMES);
        }
    }

    /// Goes round the agents from where it last stopped.
    #[inline(never)]
    fn review(&mut self, world: &impl Ground, knows_rules: bool, budget: &mut Budget) {
        while self.unreviewed > 0 && budget.spend(credits::BLOCK) {
            let first = if self.cursor < self.len { self.cursor } else { 0 };
            let end = self.len.min(first + BLOCK.min(self.unreviewed));
            let block = self.agents.get_mut(first..end).unwrap_or_default();
            let due = block.iter().position(|agent| agent.journey.is_due());
            let passed = due.map_or(block.len(), |index| index + 1);
            budget.charge(passed as u32 * credits::LOOK);
            (self.cursor, self.unreviewed) =
                (first + passed, self.unreviewed.saturating_sub(passed.max(1)));
            if let Some(agent) = due.and_then(|index| block.get_mut(index)) {
                let journey = &mut agent.journey;
                budget.with_allowance(PIECE_CREDITS, |piece| {
                    journey.review(world, knows_rules, piece)
                });
                if journey.is_due() {
                    self.unreviewed = self.len;
                }
                if journey.wants_route() {
                    budget.charge(credits::REQUEST);
                    let _ = self.router.request(self.cursor - 1);
                }
            }
        }
    }
}
