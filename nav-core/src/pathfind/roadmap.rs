//! Joining, searching and shortcuts on a roadmap that is seen from above, as one pathfinder.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use super::doors::{OpenLinks, cuts_line};
use super::graph::{GraphSearch, NodeCursor, search_on};
use crate::geometry::Point;
use crate::join::Join;
use crate::route::{Route, Writing};
use crate::search::{Found, SearchError};
use crate::smooth::Shortcut;
use crate::space::{Gait, Move, Roads};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 400;
    pub(super) const MOVE: u32 = 200;
}

/// A [`Pathfinder`] on a [`Roadmap`](crate::Roadmap) that is seen from above. `NODES` is two more than the
/// roadmap has. It takes 8 bytes for each of those and of `OPEN` entries, and about 1,000 more.
///
/// On a quadtree and on points of visibility it leaves out the nodes that an agent can see past. On corridors
/// and drawn waypoints it keeps to the links, unless the two ends can see each other.
///
/// A cell that an [`Overlay`](crate::Overlay) shuts cuts the links that touch it. The doors that were drawn on the
/// level can be shut in any mix, and a way round is found if there is one. Other cells may cut the graph where the
/// level has a way, so with any edit, no way is [`Blocked`](SearchError::Blocked).
///
/// ```
/// use nav_core::pathfind::RoadmapFinder;
/// use nav_core::{Cell, Overlay, Pathfinder, Polyline, Roadmap, SearchError};
///
/// // A room with a wall that hangs from the north.
/// let bytes = thimble_bake::Level::from_fn(9, 5, |cell| cell.x != 4 || cell.y > 3)?.visibility_graph().bake()?;
/// let (roadmap, mut route) = (Roadmap::open(&bytes)?, Polyline::<8>::new());
/// let (from, to) = (Cell::new(1, 1).centre(), Cell::new(7, 1).centre());
///
/// let mut finder = RoadmapFinder::<16, 16>::new();
/// finder.find_route(&roadmap, from, to, &mut route)?;
/// assert!(route.by_ref().map(|step| step.to.cell()).eq([(3, 4), (5, 4), (7, 1)].map(|(x, y)| Cell::new(x, y))));
///
/// let mut doors = Overlay::<4>::new();
/// doors.block(Cell::new(4, 4))?;
/// assert_eq!(finder.find_route(&doors.on(&roadmap), from, to, &mut route), Err(SearchError::Blocked));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoadmapFinder<const NODES: usize, const OPEN: usize> {
    /// Whether the ends have been joined, and the search begun.
    is_joined: bool,
    ends: [Point; 2],
    writing: Writing<(Course, Shortcut)>,
    join: Join,
    search: GraphSearch<NODES, OPEN>,
}

/// The moves along the links: to the centre of the start's cell, to each node, and to the goal.
#[derive(Clone, Debug)]
struct Course {
    at: Point,
    has_set_out: bool,
    nodes: NodeCursor,
}

impl<const NODES: usize, const OPEN: usize> RoadmapFinder<NODES, OPEN> {
    /// An idle pathfinder. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (ends, search) = ([Point { x: 0, y: 0 }; 2], GraphSearch::new());
        Self { is_joined: false, ends, writing: Writing::Idle, join: Join::new(), search }
    }

    /// The least `OPEN` with which the last search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.search.peak_open()
    }
}

impl<const NODES: usize, const OPEN: usize> Default for RoadmapFinder<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

#[diagnostic::do_not_recommend]
impl<G: Roads, const NODES: usize, const OPEN: usize> Pathfinder<G> for RoadmapFinder<NODES, OPEN> {
    type Part = Move;

    fn start(&mut self, roads: &G, from: Point, to: Point) -> Result<(), SearchError> {
        (self.is_joined, self.ends, self.writing) = (false, [from, to], Writing::Idle);
        self.join.start(roads, from.cell(), to.cell())
    }

    /// The cost is that along the links, before any shortcut.
    fn step(&mut self, roads: &G, budget: &mut Budget) -> Poll<Result<Found<Point>, SearchError>> {
        ready!(self.join.step(roads, budget))?;
        let joined = self.join.on(roads.roadmap());
        let space = OpenLinks { space: &joined, extra: 1, roads, cuts: cuts_line };
        if !self.is_joined {
            if !budget.spend(credits::BEGIN) {
                return Poll::Pending;
            }
            self.is_joined = true;
            self.search.start_for(&space, joined.start(), joined.goal())?;
        }
        search_on(&mut self.search, &space, self.ends[1], budget)
    }

    fn write(
        &mut self,
        roads: &G,
        route: &mut impl Route<Part = Move>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step(roads, budget))?;
        let (Self { ends: [from, to], writing, join, search, .. }, map) = (self, roads.roadmap());
        let begin = |route: &mut _| {
            Route::restart(route, *from);
            let nodes = NodeCursor::new(search.links());
            (Course { at: *from, has_set_out: false, nodes }, Shortcut::new(*from))
        };
        let next_move = |course: &mut Course, budget: &mut Budget| loop {
            let (step, is_last) = if core::mem::replace(&mut course.has_set_out, true) {
                match ready!(course.nodes.next(search, map.waypoints(), budget)) {
                    Some(([_, node], kind, _)) => {
                        (Move::new(join.on(map).position(node), kind), false)
                    }
                    None => (Move::walk(*to), true),
                }
            } else {
                (Move::walk(from.cell().centre()), false)
            };
            budget.charge(credits::MOVE);
            if core::mem::replace(&mut course.at, step.to) != step.to {
                return Poll::Ready(Some(step));
            } else if is_last {
                return Poll::Ready(None);
            }
        };
        writing.step(route, budget, begin, |(course, shortcut), budget| {
            let mut next = |budget: &mut Budget| match budget.has_credit() {
                true => next_move(course, budget),
                false => Poll::Pending,
            };
            match map.gait {
                Some(Gait::Shortcuts) => shortcut.step_through(roads, budget, next).map(Ok),
                _ => next(budget).map(Ok),
            }
        })
    }

    fn closest(&mut self, roads: &G, _: &mut Budget) -> Poll<Option<Point>> {
        let node = self.search.closest_node(|node| node.0).filter(|_| self.is_joined);
        Poll::Ready(node.map(|node| self.join.on(roads.roadmap()).position(node)))
    }
}
