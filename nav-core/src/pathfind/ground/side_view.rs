//! A side view as a ground. An agent can be in the air, but walks only along a floor.

use budget_core::Budget;

use super::{BEGIN_CREDITS, Ground, GroundKind, LOOK_CREDITS};
use crate::geometry::{Cell, Cost, Direction, Point};
use crate::space::{Grid, LinkKind, Move, Roads, SideView, Steps, look_up};

/// What trying one column costs on a Cortex-M0+, apart from looking its cells up.
const COLUMN_CREDITS: u32 = 240;

impl<G: Roads> Ground for SideView<'_, G> {
    const KIND: GroundKind = GroundKind::SideView;

    fn can_stand(&self, at: Point) -> bool {
        self.roads.can_stand(at)
    }

    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let (grid, [start, end]) = (self.roads, [from, to].map(Point::cell));
        let look = |budget: &mut Budget| {
            (start.x.min(end.x)..=start.x.max(end.x)).all(|x| {
                let (cell, below) =
                    (Cell::new(x, start.y), Cell::new(x, start.y).neighbour(Direction::South));
                budget.spend(COLUMN_CREDITS)
                    && look_up(grid, cell, budget)
                    && grid.contains(below)
                    && !look_up(grid, below, budget)
            })
        };
        budget.charge(BEGIN_CREDITS);
        start.y == end.y
            && !grid.may_teleport(start, end, budget)
            && budget.with_allowance(LOOK_CREDITS, look)
    }

    fn slide(&self, from: Point, to: Point) -> Point {
        self.roads.slide(from, to)
    }

    /// The ends fall before the route begins, so only the columns count.
    fn lower_bound(&self, from: Point, to: Point) -> Cost {
        let [from, to] = [from, to].map(|end| Point { x: end.cell().centre().x, y: 0 });
        self.roads.roadmap().waypoints().estimate_between(from, to)
    }

    /// A walk also needs the floor that was there when the level was baked.
    fn allows_move(&self, from: Point, step: Move, budget: &mut Budget) -> bool {
        budget.charge(COLUMN_CREDITS);
        let (grid, there) = (self.roads, step.to.cell());
        let (below, is_walk) = (there.neighbour(Direction::South), step.kind == LinkKind::Walk);
        is_walk && from.cell() == there
            || look_up(grid, there, budget)
                && !(is_walk && look_up(grid, below, budget) && !grid.roadmap().is_open(below))
    }

    fn move_credits(&self) -> u32 {
        COLUMN_CREDITS + 2 * u32::from(self.roads.is_open_credits())
    }

    fn revision(&self) -> u16 {
        self.roads.edits_hash()
    }
}
