//! A villager with three goals, and one bed that it likes.

use plan_core::goap::{Cost, Problem};

use super::village::Task::{self, Claim, Eat, Flee, Release, Use, Walk};
use super::village::{HUNGRY, TIRED, Villager};

const BED: u8 = 5;

/// The facts.
const IN_DANGER: u8 = 1;
const IS_HUNGRY: u8 = 2;
const IS_TIRED: u8 = 4;
const HAS_BED: u8 = 8;
const IS_AT_BED: u8 = 16;

/// To be rid of some facts.
pub(super) struct Goal(u8);

/// They are equally urgent, so the first comes first.
pub(super) const GOALS: [Goal; 3] = [Goal(IN_DANGER), Goal(IS_HUNGRY), Goal(IS_TIRED | HAS_BED)];

impl Villager<'_> {
    pub(super) fn facts(&self) -> u8 {
        let body = self.body();
        let facts = [
            self.sees_raid(),
            body.hunger > HUNGRY,
            body.tiredness > TIRED,
            self.owns(BED),
            body.at == 4 * BED,
        ];
        facts.iter().rfold(0, |bits, &holds| bits << 1 | u8::from(holds))
    }
}

impl Problem for Goal {
    type State = u8;
    type Action = Task;

    fn actions(&self) -> &[Task] {
        &[Flee, Eat, Claim(BED), Walk(BED), Use(BED), Release(BED)]
    }

    fn apply(&self, facts: u8, action: Task) -> Option<(u8, Cost)> {
        let (needs, gains, loses) = match action {
            Flee => (0, 0, IN_DANGER),
            Eat => (0, 0, IS_HUNGRY),
            Claim(_) => (0, HAS_BED, 0),
            Walk(_) => (HAS_BED, IS_AT_BED, 0),
            Use(_) => (HAS_BED | IS_AT_BED, 0, IS_TIRED),
            _ => (0, 0, HAS_BED),
        };
        (facts & needs == needs).then_some((facts & !loses | gains, Cost(1)))
    }

    fn is_goal(&self, facts: u8) -> bool {
        facts & self.0 == 0
    }

    fn estimate(&self, facts: u8) -> Cost {
        Cost((facts & self.0 != 0).into())
    }

    fn is_uninterruptible(&self, action: Task) -> bool {
        action == Eat
    }
}
