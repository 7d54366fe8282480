//! Any level of cells, with whatever rules it has.

use budget_core::Budget;

use super::metric::plain_cost;
use super::rules::sealed::Price;
use super::{Grid, Plain, Rules, Space, Teleporter, ways_from};
use crate::geometry::{Cell, Cost};

/// What judging one step costs on a Cortex-M0+, apart from the level's own functions.
const STEP_CREDITS: u32 = 90;

pub(super) mod sealed {
    use super::*;

    pub trait Steps {
        type Grid: Grid;
        type Rules: Rules;

        fn cells(&self) -> &Self::Grid;

        fn rules(&self) -> &Self::Rules;

        /// What asking the rules about one step costs.
        fn rule_credits(&self) -> u32 {
            0
        }

        /// No straight step costs less.
        fn least_step(&self) -> u32 {
            Cost::STRAIGHT.0
        }

        fn teleporter_list(&self) -> &[Teleporter] {
            &[]
        }

        /// No route costs less.
        fn least_cost(&self, from: Cell, to: Cell) -> Cost {
            Cost(plain_cost(self.cells(), from, to))
        }

        /// Whether a teleporter may beat every walk.
        fn may_teleport(&self, _from: Cell, _to: Cell, _: &mut Budget) -> bool {
            false
        }

        /// How dear an open cell is: what a straight step into it costs.
        fn entry_cost(&self, cell: Cell) -> u32 {
            self.rules().cost(Cost::STRAIGHT, cell)
        }

        /// What it costs to step from an open cell to another, if that is allowed.
        fn step_cost(&self, from: Cell, to: Cell, budget: &mut Budget) -> Option<u32> {
            let (grid, way) = (self.cells(), from.direction_to(to)?);
            budget.charge(STEP_CREDITS + u32::from(grid.neighbours_credits(from)));
            budget.charge(self.rule_credits());
            let is_allowed = ways_from(grid, from) >> way as u8 & 1 == 1;
            is_allowed.then(|| self.rules().price(grid, from, way, to))?
        }
    }
}

use sealed::Steps;

/// A level of cells: a [`Grid`], a [`Terrain`](super::Terrain), a [`WeightedGrid`](super::WeightedGrid) or a
/// [`WeightMap`](super::WeightMap).
/// So is one of those with data that was baked from it, as `(&level, &table)` or `(&terrain, &rooms)`.
pub trait Surface: Steps {}

impl<S: Steps> Surface for S {}

impl<G: Grid> Steps for G {
    type Grid = G;
    type Rules = Plain;

    fn cells(&self) -> &G {
        self
    }

    fn rules(&self) -> &Plain {
        &Plain
    }

    fn least_cost(&self, from: Cell, to: Cell) -> Cost {
        match self.baked_graph() {
            Some(graph) => graph.estimate_between(from.centre(), to.centre()),
            None => Cost(plain_cost(self, from, to)),
        }
    }

    /// A line at any angle is at most a twelfth shorter than the steps, so only a cheap link lowers a graph's
    /// estimate by an eighth.
    fn may_teleport(&self, from: Cell, to: Cell, budget: &mut Budget) -> bool {
        self.baked_graph().is_some_and(|graph| {
            budget.charge(graph.estimate_credits().into());
            let steps = plain_cost(self, from, to);
            self.least_cost(from, to).0.saturating_add(1) < steps - steps / 8
        })
    }
}

impl<S: Steps, Baked> Steps for (&S, &Baked) {
    type Grid = S::Grid;
    type Rules = S::Rules;

    fn cells(&self) -> &S::Grid {
        self.0.cells()
    }

    fn rules(&self) -> &S::Rules {
        self.0.rules()
    }

    fn rule_credits(&self) -> u32 {
        self.0.rule_credits()
    }

    fn least_step(&self) -> u32 {
        self.0.least_step()
    }

    fn teleporter_list(&self) -> &[Teleporter] {
        self.0.teleporter_list()
    }

    fn least_cost(&self, from: Cell, to: Cell) -> Cost {
        self.0.least_cost(from, to)
    }

    fn may_teleport(&self, from: Cell, to: Cell, budget: &mut Budget) -> bool {
        self.0.may_teleport(from, to, budget)
    }
}
