//! What a terrain's steps cost, and which are forbidden. Each rule wraps those before it, so the compiler
//! sees them all.

use crate::geometry::{Cell, Direction};

pub(super) mod sealed {
    use super::{Cell, Direction};

    pub trait Price {
        const HAS_WEIGHTS: bool = false;
        const HAS_PENALTIES: bool = false;
        const HAS_ONE_WAY: bool = false;
        const IS_PLAIN: bool = !(Self::HAS_WEIGHTS || Self::HAS_PENALTIES || Self::HAS_ONE_WAY);

        /// At least one.
        #[inline(always)]
        fn weight_of(&self, _: Cell) -> u32 {
            1
        }

        /// What a step into an open cell costs: at least one.
        #[inline(always)]
        fn cost(&self, direction: Direction, to: Cell) -> u32 {
            direction.cost().0.wrapping_mul(self.weight_of(to))
        }

        #[inline(always)]
        fn allows(&self, _from: Cell, _: Direction) -> bool {
            true
        }

        /// `None` if the step is forbidden.
        #[inline(always)]
        fn price(&self, from: Cell, direction: Direction, to: Cell) -> Option<u32> {
            if self.allows(from, direction) { Some(self.cost(direction, to)) } else { None }
        }
    }
}

use sealed::Price;

/// The rules that a [`Terrain`](super::Terrain) has been given. Write `impl Rules` to pass one round.
pub trait Rules: Price {}

impl<T: Price> Rules for T {}

/// The [`Rules`] of a new [`Terrain`](super::Terrain): every step costs its length.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Plain;

impl Price for Plain {}

pub(super) struct Weights<F> {
    pub(super) least: u32,
    pub(super) weight: F,
}

impl<F: Fn(Cell) -> u16> Price for Weights<F> {
    const HAS_WEIGHTS: bool = true;

    #[inline(always)]
    fn weight_of(&self, cell: Cell) -> u32 {
        u32::from((self.weight)(cell)).max(self.least)
    }
}

pub(super) struct Penalties<R, F> {
    pub(super) rules: R,
    pub(super) most_bonus: u16,
    pub(super) penalty: F,
}

#[inline(always)]
pub(super) fn add_penalty(cost: u32, penalty: i32, most_bonus: u16) -> u32 {
    cost.saturating_add_signed(penalty.max(-i32::from(most_bonus))).max(1)
}

impl<R: Price, F: Fn(Cell) -> i32> Price for Penalties<R, F> {
    const HAS_WEIGHTS: bool = R::HAS_WEIGHTS;
    const HAS_PENALTIES: bool = true;
    const HAS_ONE_WAY: bool = R::HAS_ONE_WAY;

    #[inline(always)]
    fn cost(&self, direction: Direction, to: Cell) -> u32 {
        add_penalty(self.rules.cost(direction, to), (self.penalty)(to), self.most_bonus)
    }

    #[inline(always)]
    fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.rules.allows(from, direction)
    }
}

pub(super) struct OneWay<R, F> {
    pub(super) rules: R,
    pub(super) allows: F,
}

impl<R: Price, F: Fn(Cell, Direction) -> bool> Price for OneWay<R, F> {
    const HAS_WEIGHTS: bool = R::HAS_WEIGHTS;
    const HAS_PENALTIES: bool = R::HAS_PENALTIES;
    const HAS_ONE_WAY: bool = true;

    #[inline(always)]
    fn cost(&self, direction: Direction, to: Cell) -> u32 {
        self.rules.cost(direction, to)
    }

    #[inline(always)]
    fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.rules.allows(from, direction) && (self.allows)(from, direction)
    }
}
