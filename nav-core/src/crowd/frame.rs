//! One frame of a crowd. Every agent moves; then reviews and routes share what is left of the budget.

use budget_core::Budget;

use super::{Crowd, Passing, Sharing};
use crate::navigator::Offer;
use crate::navigator::journey::{DOOR_FRAMES, Journey};
use crate::pathfind::{Ground, Pathfinder, piece_credits};
use crate::route::{Holds, Kept};
use crate::storage::Storage;

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const FRAME: u32 = 300;
    pub(super) const STAND: u32 = 13;
    pub(super) const GLIDE: u32 = 61;
    pub(super) const TIMERS: u32 = 110;
    pub(super) const FOLLOW_UP: u32 = 130;
    pub(super) const LOOK: u32 = 12;
    pub(super) const BLOCK: u32 = 110;
}

/// More than a crowd has agents.
const GLIDED: u32 = 1 << 16;

/// How many agents one piece looks through for one that is due for a review.
const BLOCK: usize = 32;

impl<S, const AGENTS: usize, R: Kept, M: Storage> Crowd<S, AGENTS, R, Passing, M> {
    /// Moves every agent on by a frame, and plans for those that need it. Call it once a frame.
    ///
    /// The moving is always done, and charged to `budget`. All else keeps within what is left and one piece. If
    /// nothing is left it still does that piece, unless the budget was zero to begin with.
    ///
    /// A world that does not suit the pathfinder is refused by the compiler, which says what to pass:
    ///
    /// ```compile_fail,E0277
    /// use nav_core::{Budget, Crowd, JumpSearch, TileMap};
    ///
    /// let level = TileMap::new(b"..", 2, |&tile| tile != b'#');
    /// Crowd::<_, 8>::new(JumpSearch::<8, 8>::new()).update(&level, &mut Budget::new(0));
    /// ```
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
        self.move_all(world, budget);
        self.begin_frame(world, budget);
        budget.at_least_one_piece(|budget| self.review_and_plan(world, offers, budget));
    }

    #[inline(always)]
    fn review_and_plan<W: Ground>(&mut self, world: &W, offers: &[Offer], budget: &mut Budget)
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        let knows_rules = !self.router.search().has_own_costs(world);
        // Reviews and routes take turns to come first, so that neither starves the other. A long line comes before most reviews.
        if self.frame.is_multiple_of(2) || self.router.is_idle() {
            let share = if self.router.is_busy() {
                budget.remaining().div_ceil(8)
            } else {
                budget.remaining()
            };
            budget.with_allowance(share, |budget| self.review(world, knows_rules, budget));
        }
        if !self.router.is_idle() {
            self.plan(world, offers, budget);
            self.review(world, knows_rules, budget);
        }
    }

    fn move_all(&mut self, world: &impl Ground, budget: &mut Budget) {
        let mut index = 0;
        while let Some(rest) = self.journeys.get_mut(index..self.len) {
            let tally = glide_all(rest, world);
            let (passed, gliding) = (tally % GLIDED, tally / GLIDED);
            budget.charge(passed * credits::STAND + gliding * credits::GLIDE);
            let Some(journey) = rest.get_mut(passed as usize) else { break };
            journey.advance(world, journey.speed(), budget);
            budget.charge(credits::FOLLOW_UP);
            index += passed as usize + 1;
            self.follow_up(index - 1);
        }
    }
}

impl<S, const AGENTS: usize, R: Kept, H: Sharing, M: Storage> Crowd<S, AGENTS, R, H, M> {
    #[inline(never)]
    pub(super) fn plan<W: Ground>(&mut self, world: &W, offers: &[Offer], budget: &mut Budget)
    where
        S: Pathfinder<W>,
        R: Holds<S::Part>,
    {
        let _ =
            self.router.serve((world, offers), &mut self.journeys, budget, |_, journey| journey);
        self.unreviewed = self.len;
    }

    /// Each agent's timers are brought up to date once in a few frames.
    pub(super) fn begin_frame(&mut self, world: &impl Ground, budget: &mut Budget) {
        budget.charge(credits::FRAME);
        self.frame = self.frame.wrapping_add(1);
        let revision = world.revision();
        let mut index = usize::from(self.frame % DOOR_FRAMES);
        while let Some(journey) = self.journeys.get_mut(index).filter(|_| index < self.len) {
            budget.charge(credits::TIMERS);
            journey.elapse(DOOR_FRAMES, revision);
            if self.router.is_busy() {
                journey.forgo_route();
            }
            if journey.wants_route() {
                let _ = self.router.request(index);
            }
            index += usize::from(DOOR_FRAMES);
        }
    }

    /// Goes round the agents from where it last stopped.
    #[inline(never)]
    fn review(&mut self, world: &impl Ground, knows_rules: bool, budget: &mut Budget) {
        while self.unreviewed > 0 && budget.spend(credits::BLOCK) {
            let first = if self.cursor < self.len { self.cursor } else { 0 };
            let end = self.len.min(first + BLOCK.min(self.unreviewed));
            let block = self.journeys.get_mut(first..end).unwrap_or_default();
            let due = block.iter().position(Journey::is_due);
            let passed = due.map_or(block.len(), |index| index + 1);
            budget.charge(passed as u32 * credits::LOOK);
            (self.cursor, self.unreviewed) =
                (first + passed, self.unreviewed.saturating_sub(passed.max(1)));
            if let Some(journey) = due.and_then(|index| block.get_mut(index)) {
                budget.with_allowance(piece_credits(world), |piece| {
                    journey.review(world, knows_rules, piece)
                });
                budget.charge(credits::FOLLOW_UP);
                self.follow_up(self.cursor - 1);
            }
        }
    }
}

/// Moves agents until one needs more than a glide. It counts 1 for each that it passes, and `GLIDED` more for each that
/// it moves. With one counter and no calls, all that the loop needs stays in Thumb's registers.
#[inline(never)]
fn glide_all<R: Kept>(journeys: &mut [Journey<R>], world: &impl Ground) -> u32 {
    let mut tally = 0_u32;
    for journey in journeys {
        if journey.is_under_way() {
            if !journey.glide(world, journey.speed()) {
                break;
            }
            tally = tally.wrapping_add(GLIDED);
        }
        tally = tally.wrapping_add(1);
    }
    tally
}
