//! Any level of cells as a ground: a grid, a terrain, a roadmap, or one of those with its table.

use core::task::Poll;

use budget_core::Budget;

use super::{Band, DEAR_CREDITS, Ground, GroundKind, piece_credits};
use crate::geometry::{Cell, Cost, Direction, Point, Stagger};
use crate::space::{
    Corners, Grid, LinkKind, Move, Moves, Price, Surface, free_axes, look_up, ways_from,
};

/// What each kind of work costs on a Cortex-M0+, apart from the level's own functions.
mod credits {
    pub(super) const MOVE: u32 = 170;
    pub(super) const STEP: u32 = 80;
    /// The most that a ring takes beyond two cells.
    pub(super) const RING: u32 = 460;
}

#[diagnostic::do_not_recommend]
impl<S: Surface> Ground for S {
    const KIND: GroundKind = GroundKind::Cells;

    fn can_stand(&self, at: Point) -> bool {
        self.cells().is_open(at.cell())
    }

    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let look = |it: &mut _| self.look_along(&mut Band::new(from.cell(), to.cell()), it);
        budget.with_allowance(piece_credits(self), look) == Poll::Ready(true)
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
    #[inline(never)]
    fn allows_move(&self, from: Point, step: Move, budget: &mut Budget) -> bool {
        budget.charge(credits::MOVE);
        let (grid, here, there) = (self.cells(), from.cell(), step.to.cell());
        match (step.kind, here.direction_to(there)) {
            (LinkKind::Walk, Some(way)) => self.allows_step(here, way, budget),
            (LinkKind::Walk, None) => here == there,
            _ => look_up(grid, there, budget) && (here == there || look_up(grid, here, budget)),
        }
    }

    #[inline(never)]
    fn allows_step(&self, from: Cell, way: Direction, budget: &mut Budget) -> bool {
        let grid = self.cells();
        budget.charge(credits::STEP + if S::Rules::HAS_ONE_WAY { self.rule_credits() } else { 0 });
        self.rules().allows(from, way)
            && if way.is_diagonal() && grid.contains(from) {
                budget.charge(grid.neighbours_credits(from).into());
                ways_from(grid, from) >> way as u8 & 1 == 1
            } else {
                !way.is_diagonal() && look_up(grid, from.neighbour(way), budget)
            }
    }

    /// A ring shares much of its cells' work.
    #[inline]
    fn move_credits(&self) -> u32 {
        credits::MOVE
            + credits::RING
            + self.rule_credits()
            + 2 * u32::from(self.cells().is_open_credits())
    }

    fn revision(&self) -> u16 {
        self.cells().edits_hash()
    }

    fn is_fixed(&self) -> bool {
        self.cells().is_baked() && !S::Rules::HAS_ONE_WAY
    }

    fn is_four_way(&self) -> bool {
        self.cells().moves() == Moves::Four
    }

    #[inline(always)]
    fn hexagons(&self) -> Option<Stagger> {
        self.cells().stagger()
    }

    #[inline(always)]
    fn refuse_hexagons(&self) {
        self.cells().need_squares();
    }

    fn has_rules(&self) -> bool {
        !S::Rules::IS_PLAIN || !self.teleporter_list().is_empty()
    }

    fn look_along(&self, band: &mut Band, budget: &mut Budget) -> Poll<bool> {
        band.step(self, budget)
    }

    /// Where routes cut corners, so must a body. The dearest views leave no time to look.
    fn open_ring(&self, cell: Cell, budget: &mut Budget) -> u8 {
        let grid = self.cells();
        let keeps_clear = matches!(grid.moves(), Moves::Four | Moves::Eight(Corners::Never));
        if !keeps_clear || !grid.contains(cell) || self.move_credits() > DEAR_CREDITS {
            return u8::MAX;
        }
        budget.charge(credits::STEP + u32::from(grid.neighbours_credits(cell)));
        grid.neighbours(cell)
    }
}
