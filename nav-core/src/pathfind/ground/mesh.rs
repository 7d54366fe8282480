//! A navigation mesh as a ground.

use core::task::Poll;

use budget_core::Budget;

use super::{BEGIN_CREDITS, Ground, LOOK_CREDITS, Obstruction};
use crate::geometry::{Cost, Point};
use crate::space::{LinkKind, Located, Locator, Move, NavMesh, NodeId, Ray, RayEnd, cost_of};

/// What a move among shut polygons may cost on a Cortex-M0+.
const DOOR_CREDITS: u32 = 2_600;

impl Ground for NavMesh<'_> {
    fn can_stand(&self, at: Point) -> bool {
        Locator::find(self, at, 0).is_some()
    }

    /// A link that is cheaper than its length may beat any straight line.
    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let look = |budget: &mut Budget| match Locator::new(from, 0).step(self, budget) {
            Poll::Ready(Some(here)) => Ray::new(here, to).step(self, budget),
            _ => Poll::Pending,
        };
        budget.charge(BEGIN_CREDITS);
        !self.has_shortcuts
            && matches!(
                budget.with_allowance(LOOK_CREDITS, look),
                Poll::Ready(RayEnd { wall: None, .. })
            )
    }

    fn slide(&self, from: Point, to: Point) -> Point {
        let Some(here) = Locator::find(self, from, 0) else { return from };
        let Some([first, last]) = Ray::cast(self, here, to).wall else { return to };
        // Rounding may leave the wall's nearest point just outside.
        let along = Locator::find(self, to.nearest_on(first, last), 2);
        let is_in_reach = |it: &Located| Ray::cast(self, here, it.spot.point).wall.is_none();
        along.filter(is_in_reach).map_or(from, |it| it.spot.point)
    }

    /// Lengths are rounded down at each corner, so it allows a 64th for that.
    fn lower_bound(&self, from: Point, to: Point) -> Cost {
        let length = if self.has_shortcuts { 0 } else { from.distance(to) };
        cost_of(length - length.div_ceil(64))
    }

    /// Walls do not move, so only a polygon that is switched off can be in the way. An agent can walk out of one.
    fn allows_move(&self, from: Point, step: Move, budget: &mut Budget) -> bool {
        !self.is_shut_at(step.to, budget)
            || step.kind == LinkKind::Walk && self.is_shut_at(from, budget)
    }

    fn move_credits(&self) -> u32 {
        if self.revision == 0 { BEGIN_CREDITS } else { DOOR_CREDITS }
    }

    fn revision(&self) -> u16 {
        self.revision
    }

    fn locate(&self, at: Point, budget: &mut Budget) -> Option<u32> {
        let look = |budget: &mut _| Locator::new(at, 0).step(self, budget);
        let found = budget.with_allowance(budget.remaining().saturating_sub(LOOK_CREDITS), look);
        if let Poll::Ready(Some(here)) = found { Some(here.polygon.0) } else { None }
    }

    /// It takes a polygon or two, so a move past more is not made.
    fn cast(
        &self,
        polygon: u32,
        [from, to]: [Point; 2],
        budget: &mut Budget,
    ) -> Result<u32, Obstruction> {
        let mut ray = Ray::new(Located { polygon: NodeId(polygon), spot: from.into() }, to);
        let is_done = budget.with_allowance(LOOK_CREDITS, |it| ray.step(self, it)).is_ready();
        match ray.end_so_far() {
            RayEnd { wall: Some([first, last]), .. } => Err(Obstruction::Wall(last - first)),
            RayEnd { polygon, .. } if is_done => Ok(polygon.0),
            _ => Err(Obstruction::Unknown),
        }
    }
}
