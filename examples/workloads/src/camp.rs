//! A settler's fourteen actions, for goal-oriented planning. Each fact is a bit.

use plan_core::goap::{Cost, Problem};

const AXE: u16 = 1;
const BOW: u16 = 1 << 1;
const ROD: u16 = 1 << 2;
const WOOD: u16 = 1 << 3;
const FLINT: u16 = 1 << 4;
const FIRE: u16 = 1 << 5;
const MEAT: u16 = 1 << 6;
const HIDE: u16 = 1 << 7;
const TENT: u16 = 1 << 8;
const FED: u16 = 1 << 9;
const RESTED: u16 = 1 << 10;

/// How many facts there are.
pub const FACTS: u32 = 11;

/// Things to want, from the nearest to the farthest.
pub const GOALS: [u16; 4] = [FIRE, FED, RESTED, FED | RESTED | FIRE | WOOD];

/// What an action needs, uses up and gives, and its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action(pub u16, pub u16, pub u16, pub u8);

/// All of them.
pub const ACTIONS: [Action; 14] = [
    Action(0, 0, FLINT, 2),
    Action(0, 0, WOOD, 7),
    Action(FLINT, FLINT, AXE, 3),
    Action(AXE, 0, WOOD, 2),
    Action(WOOD, WOOD, ROD, 2),
    Action(WOOD | FLINT, WOOD | FLINT, BOW, 4),
    Action(WOOD | FLINT, WOOD, FIRE, 1),
    Action(ROD, 0, MEAT, 6),
    Action(BOW, 0, MEAT | HIDE, 4),
    Action(MEAT | FIRE, MEAT, FED, 1),
    Action(0, 0, FED, 40),
    Action(HIDE | WOOD, HIDE | WOOD, TENT, 3),
    Action(TENT | FED, FED | FIRE, RESTED, 2),
    Action(FIRE | FED, FED | FIRE, RESTED, 30),
];

/// A settler who wants all these facts to be true.
#[derive(Debug)]
pub struct Camp(pub u16);

impl Problem for Camp {
    type State = u16;
    type Action = Action;

    fn actions(&self) -> &[Action] {
        &ACTIONS
    }

    fn apply(&self, has: u16, Action(needs, uses, gives, cost): Action) -> Option<(u16, Cost)> {
        (has & needs == needs).then_some((has & !uses | gives, Cost(cost.into())))
    }

    fn is_goal(&self, has: u16) -> bool {
        has & self.0 == self.0
    }

    /// No action gives two of a goal's facts, and none is free.
    fn estimate(&self, has: u16) -> Cost {
        Cost((self.0 & !has).count_ones())
    }
}
