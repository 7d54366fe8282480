//! What a terrain's steps cost, and which are forbidden. Each rule wraps those before it, so the compiler
//! sees them all. Whatever their order, a step's length is multiplied by the weights, and then the penalties are added.

use crate::geometry::{Cell, Direction};

pub(super) mod sealed {
    use crate::geometry::{Cell, Cost, Direction};
    use crate::space::{Grid, is_long};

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

        #[inline(always)]
        fn least_weight(&self) -> u32 {
            1
        }

        /// A cost with the penalties for a cell or, if none is given, with the greatest bonuses.
        #[inline(always)]
        fn penalised(&self, cost: u32, _: Option<Cell>) -> u32 {
            cost
        }

        /// What a step of some length into an open cell costs: at least one.
        #[inline(always)]
        fn cost(&self, Cost(length): Cost, to: Cell) -> u32 {
            self.penalised(length.wrapping_mul(self.weight_of(to)), Some(to))
        }

        #[inline(always)]
        fn allows(&self, _from: Cell, _: Direction) -> bool {
            true
        }

        /// `None` if the step is forbidden.
        #[inline(always)]
        fn price(&self, grid: &impl Grid, from: Cell, way: Direction, to: Cell) -> Option<u32> {
            let length = if is_long(grid, way) { Cost::DIAGONAL } else { Cost::STRAIGHT };
            if self.allows(from, way) { Some(self.cost(length, to)) } else { None }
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

pub(super) struct Weights<R, F> {
    pub(super) rules: R,
    pub(super) least: u32,
    pub(super) weight: F,
}

impl<R: Price, F> Weights<R, F> {
    /// Two weights multiply, and stay within 16 bits.
    #[inline(always)]
    fn combined(own: u32, earlier: u32) -> u32 {
        if R::HAS_WEIGHTS { own.wrapping_mul(earlier).min(u16::MAX.into()) } else { own }
    }
}

impl<R: Price, F: Fn(Cell) -> u16> Price for Weights<R, F> {
    const HAS_WEIGHTS: bool = true;
    const HAS_PENALTIES: bool = R::HAS_PENALTIES;
    const HAS_ONE_WAY: bool = R::HAS_ONE_WAY;

    #[inline(always)]
    fn weight_of(&self, cell: Cell) -> u32 {
        Self::combined(u32::from((self.weight)(cell)).max(self.least), self.rules.weight_of(cell))
    }

    #[inline(always)]
    fn least_weight(&self) -> u32 {
        Self::combined(self.least, self.rules.least_weight())
    }

    #[inline(always)]
    fn penalised(&self, cost: u32, cell: Option<Cell>) -> u32 {
        self.rules.penalised(cost, cell)
    }

    #[inline(always)]
    fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.rules.allows(from, direction)
    }
}

pub(super) struct Penalties<R, F> {
    pub(super) rules: R,
    pub(super) most_bonus: u16,
    pub(super) penalty: F,
}

impl<R: Price, F: Fn(Cell) -> i32> Price for Penalties<R, F> {
    const HAS_WEIGHTS: bool = R::HAS_WEIGHTS;
    const HAS_PENALTIES: bool = true;
    const HAS_ONE_WAY: bool = R::HAS_ONE_WAY;

    #[inline(always)]
    fn weight_of(&self, cell: Cell) -> u32 {
        self.rules.weight_of(cell)
    }

    #[inline(always)]
    fn least_weight(&self) -> u32 {
        self.rules.least_weight()
    }

    #[inline(always)]
    fn penalised(&self, cost: u32, cell: Option<Cell>) -> u32 {
        let (cost, penalty) =
            (self.rules.penalised(cost, cell), cell.map_or(i32::MIN, &self.penalty));
        cost.saturating_add_signed(penalty.max(-i32::from(self.most_bonus))).max(1)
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
    fn weight_of(&self, cell: Cell) -> u32 {
        self.rules.weight_of(cell)
    }

    #[inline(always)]
    fn least_weight(&self) -> u32 {
        self.rules.least_weight()
    }

    #[inline(always)]
    fn penalised(&self, cost: u32, cell: Option<Cell>) -> u32 {
        self.rules.penalised(cost, cell)
    }

    #[inline(always)]
    fn allows(&self, from: Cell, direction: Direction) -> bool {
        self.rules.allows(from, direction) && (self.allows)(from, direction)
    }
}
