//! Any level of cells as a ground: a grid, a terrain, a roadmap, or one of those with its table.

use core::task::Poll;

use budget_core::Budget;

use super::{Band, Ground, GroundKind, LOOK_CREDITS};
use crate::geometry::{Cell, Cost, Point};
use crate::space::{Corners, Grid, LinkKind, Move, Moves, Price, Surface, free_axes, look_up};

/// What judging one move costs on a Cortex-M0+, apart from the level's own functions.
const MOVE_CREDITS: u32 = 110;

#[diagnostic::do_not_recommend]
impl<S: Surface> Ground for S {
    const KIND: GroundKind = GroundKind::Cells;

    fn can_stand(&self, at: Point) -> bool {
        self.cells().is_open(at.cell())
    }

    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let look = |it: &mut _| self.look_along(&mut Band::new(from.cell(), to.cell()), it);
        budget.with_allowance(LOOK_CREDITS, look) == Poll::Ready(true)
    }

    fn slide(&self, from: Point, to: Point) -> Point {
        let prefers_x = from.x.abs_diff(to.x) >= from.y.abs_diff(to.y);
        let here = from.cell();
        let [keeps_x, keeps_y] = free_axes(self.cells(), here, to.cell(), prefers_x);
        let is_allowed = |end: &Point| {
            here.direction_to(end.cell()).is_none_or(|way| self.rules().allows(here, way))
        };
        let (x, y) = (if keeps_x { to.x } else { from.x }, if keeps_y { to.y } else { from.y });
        let sides = [Point { x, y: from.y }, Point { x: from.x, y }];
        let sides = sides.into_iter().filter(|&side| self.can_stand(side));
        [Point { x, y }].into_iter().chain(sides).find(is_allowed).unwrap_or(from)
    }

    fn lower_bound(&self, from: Point, to: Point) -> Cost {
        self.least_cost(from.cell(), to.cell())
    }

    /// An agent can always move within its cell, and walk out of a door that has shut on it.
    fn allows_move(&self, from: Point, step: Move, budget: &mut Budget) -> bool {
        budget.charge(MOVE_CREDITS + self.rule_credits());
        let (grid, here, there) = (self.cells(), from.cell(), step.to.cell());
        let mut is_open = |cell| look_up(grid, cell, budget);
        if step.kind != LinkKind::Walk {
            return is_open(there) && (here == there || is_open(here));
        }
        let Some(way) = here.direction_to(there) else { return here == there };
        let sides = [Cell::new(there.x, here.y), Cell::new(here.x, there.y)];
        is_open(there)
            && self.rules().allows(here, way)
            && match grid.moves() {
                _ if !way.is_diagonal() => true,
                Moves::Four => false,
                Moves::Eight(Corners::Never) => is_open(sides[0]) && is_open(sides[1]),
                Moves::Eight(Corners::OneOpen) => is_open(sides[0]) || is_open(sides[1]),
                Moves::Eight(Corners::Always) => true,
            }
    }

    fn revision(&self) -> u16 {
        self.cells().edits_hash()
    }

    fn is_four_way(&self) -> bool {
        self.cells().moves() == Moves::Four
    }

    fn has_rules(&self) -> bool {
        !S::Rules::IS_PLAIN || !self.teleporter_list().is_empty()
    }

    fn look_along(&self, band: &mut Band, budget: &mut Budget) -> Poll<bool> {
        band.step(self, budget)
    }
}
