//! What an agent asks of any level as it moves.

use core::task::Poll;

use budget_core::Budget;

use crate::geometry::{Cell, Cost, Direction, Point};
use crate::smooth::Sight;
use crate::space::{
    Grid, Located, Locator, Moves, NavMesh, Price, Ray, RayEnd, Roads, SideView, Steps, Surface,
    cost_of, free_axes,
};

/// What a look may spend. It may begin one more piece, and a piece on a mesh takes up to 3,000 credits.
const LOOK_CREDITS: u32 = 2_000;

/// What beginning a look costs on a Cortex-M0+, rounded up.
const BEGIN_CREDITS: u32 = 420;

/// What an agent needs to know of a level to move on it. Every world of a [`Pathfinder`](super::Pathfinder) is
/// one; of a mesh, it is floor 0.
///
/// ```
/// use nav_core::{Budget, Cell, Ground, Terrain, TileMap};
///
/// let level = TileMap::new(b".~.", 3, |&tile| tile != b'#');
/// let cat = Terrain::new(&level).with_weights(1, |cell| if cell.x == 1 { 9 } else { 1 });
/// let (from, to, budget) = (Cell::new(0, 0).centre(), Cell::new(2, 0).centre(), &mut Budget::new(0));
/// assert!(level.allows_shortcut(from, to, budget) && !cat.allows_shortcut(from, to, budget));
/// ```
pub trait Ground {
    /// Whether an agent can be here.
    fn can_stand(&self, at: Point) -> bool;

    /// Whether walking straight is allowed, and no dearer than any route. It is one piece of work, which is
    /// done and charged for whether or not any credit is left; so for a long way, the answer is no.
    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool;

    /// Where a move of less than a unit ends, sliding along whatever stops it.
    fn slide(&self, from: Point, to: Point) -> Point;

    /// No route between the two points costs less.
    fn lower_bound(&self, from: Point, to: Point) -> Cost;
}

/// Runs a job for one piece's worth of credits, and charges what it took.
fn glance<T>(budget: &mut Budget, step: impl FnOnce(&mut Budget) -> Poll<T>) -> Poll<T> {
    let mut allowance = Budget::new(LOOK_CREDITS);
    let poll = step(&mut allowance);
    budget.charge(BEGIN_CREDITS + LOOK_CREDITS - allowance.remaining());
    budget.charge(allowance.overdraft());
    poll
}

impl<S: Surface> Ground for S {
    fn can_stand(&self, at: Point) -> bool {
        self.cells().is_open(at.cell())
    }

    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let (moves, [start, end]) = (self.cells().moves(), [from, to].map(Point::cell));
        let is_in_line = moves != Moves::Four || from.x == to.x || from.y == to.y;
        let is_cheapest = is_in_line && !self.may_teleport(start, end, budget);
        let look = |it: &mut _| Sight::new(from, to).step_on(self, self.least_step(), it);
        is_cheapest && glance(budget, look) == Poll::Ready(true)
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
}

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
        !self.has_shortcuts
            && matches!(glance(budget, look), Poll::Ready(RayEnd { wall: None, .. }))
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
}

/// An agent can be in the air, but walks only along a floor.
impl<G: Roads> Ground for SideView<'_, G> {
    fn can_stand(&self, at: Point) -> bool {
        self.roads.can_stand(at)
    }

    fn allows_shortcut(&self, from: Point, to: Point, budget: &mut Budget) -> bool {
        let (grid, [start, end]) = (self.roads, [from, to].map(Point::cell));
        let has_floor = |x| {
            let (cell, below) =
                (Cell::new(x, start.y), Cell::new(x, start.y).neighbour(Direction::South));
            grid.is_open(cell) && grid.contains(below) && !grid.is_open(below)
        };
        let look = |budget: &mut Budget| {
            let mut columns = start.x.min(end.x)..=start.x.max(end.x);
            let price = BEGIN_CREDITS / 4 + 2 * u32::from(grid.is_open_credits());
            Poll::Ready(columns.all(|x| budget.spend(price) && has_floor(x)))
        };
        start.y == end.y
            && !grid.may_teleport(start, end, budget)
            && glance(budget, look) == Poll::Ready(true)
    }

    fn slide(&self, from: Point, to: Point) -> Point {
        self.roads.slide(from, to)
    }

    /// The ends fall before the route begins, so only the columns count.
    fn lower_bound(&self, from: Point, to: Point) -> Cost {
        let [from, to] = [from, to].map(|end| Point { x: end.cell().centre().x, y: 0 });
        self.roads.roadmap().waypoints().estimate_between(from, to)
    }
}
