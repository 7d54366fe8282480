//! What an agent that the game moves keeps watch on: whether it is stuck, and whether it can see the router's rules.

use budget_core::Budget;

use super::Progress;
use super::journey::Journey;
use crate::pathfind::{Ground, Pathfinder};
use crate::route::Kept;

/// What the router's last reply said of its world. A game may lend that a terrain, and `walk` only the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// There has been no reply, or only the pathfinder knows the costs.
    Unknown,
    /// The world has weights, one-way steps or teleporters.
    Some,
    None,
}

impl Rules {
    pub(crate) fn of<W: Ground>(search: &impl Pathfinder<W>, world: &W) -> Self {
        match (search.has_own_costs(world), world.has_rules()) {
            (true, _) => Self::Unknown,
            (_, true) => Self::Some,
            _ => Self::None,
        }
    }
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Watch {
    /// For how many frames it has not got on. Past the habits' limit, it is stuck.
    stalled: u16,
    pub(crate) rules: Rules,
}

impl Watch {
    pub(super) const NEW: Self = Self { stalled: 0, rules: Rules::Unknown };

    /// Counts a frame. One that is stuck plans again from where it is, and stays so until it has got on for as long.
    pub(super) fn note_progress<R: Kept>(&mut self, journey: &mut Journey<R>, gets_on: bool) {
        let (limit, is_moving) = (
            journey.habits().stuck_after,
            journey.progress() == Progress::Moving && journey.link().is_none(),
        );
        self.stalled = if gets_on || !is_moving {
            self.stalled.saturating_sub(1)
        } else {
            self.stalled.saturating_add(1)
        };
        let is_stuck =
            self.stalled.checked_sub(1) == Some(limit) || self.stalled > limit.saturating_mul(3);
        if is_stuck && is_moving && !gets_on {
            self.stalled = limit.saturating_mul(2);
            journey.stop();
        }
    }

    #[inline(always)]
    pub(super) fn may_have_rules(&self, ground: &impl Ground) -> bool {
        self.rules != Rules::None || ground.has_rules()
    }

    #[inline(always)]
    pub(super) fn review<R: Kept>(
        &self,
        journey: &mut Journey<R>,
        ground: &impl Ground,
        piece: &mut Budget,
    ) {
        if journey.is_due() {
            let knows_rules =
                self.rules == Rules::None || self.rules == Rules::Some && ground.has_rules();
            journey.review(ground, knows_rules, piece);
        }
    }
}
