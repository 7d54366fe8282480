//! Walks, falls, ladders and jumps, as one pathfinder.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Pathfinder;
use super::doors::{OpenLinks, cuts_flight, top_row};
use super::graph::{GraphSearch, NodeCursor, no_way, search_on};
use crate::geometry::{Point, gap};
use crate::route::{Route, Writing};
use crate::search::{Found, SearchError, check_grid_query};
use crate::smooth::Sight;
use crate::space::{Gait, LinkKind, Move, NodeId, Roads, SideView, Waypoints};

/// What giving one move costs on a Cortex-M0+, rounded up.
const MOVE_CREDITS: u32 = 260;

/// The same for beginning to look for the closest place, and for trying one.
const FLOOD_CREDITS: u32 = 900;
const NODE_CREDITS: u32 = 330;

/// A [`Pathfinder`] in a [`SideView`]. `NODES` is as many as its roadmap has. It takes 8 bytes for each of those
/// and of `OPEN` entries, and about 600 more.
///
/// A start or a goal in the air falls to the ground, and the route ends in the middle of that cell. An
/// [`Overlay`](crate::Overlay) cuts the links that pass a cell which it shuts, and those whose floor it takes away.
/// It makes no new ones, so with any edit, no way is [`Blocked`](SearchError::Blocked).
///
/// ```
/// use nav_core::pathfind::SideViewFinder;
/// use nav_core::space::SideView;
/// use nav_core::{Cell, LinkKind, Pathfinder, Polyline, Roadmap};
///
/// // A floor with a gap of one cell.
/// let level = thimble_bake::Level::from_fn(3, 3, |cell| cell.y < 2 || cell.x == 1)?;
/// let bytes = level.platform_graph(1, 2).bake()?;
/// let (roadmap, mut route) = (Roadmap::open(&bytes)?, Polyline::<8>::new());
///
/// let (from, to) = (Cell::new(0, 0).centre(), Cell::new(2, 1).centre());
/// SideViewFinder::<8, 8>::new().find_route(&SideView::new(&roadmap), from, to, &mut route)?;
/// assert!(route.map(|step| step.kind).eq([LinkKind::Fall, LinkKind::Jump]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SideViewFinder<const NODES: usize, const OPEN: usize> {
    phase: Phase,
    ends: [Point; 2],
    /// Where the start and the goal come down.
    landings: [Point; 2],
    writing: Writing<(Option<Move>, NodeCursor)>,
    search: GraphSearch<NODES, OPEN>,
}

#[derive(Clone, Debug)]
#[repr(u8)]
enum Phase {
    Searching,
    /// Looking down from the start, for a hatch that has been shut.
    Falling(Sight),
    Failed(SearchError),
    /// After a failure, looking through the nodes that can be reached for the closest to the goal.
    Scanning {
        next: NodeId,
        best: Option<Point>,
    },
}

impl<const NODES: usize, const OPEN: usize> SideViewFinder<NODES, OPEN> {
    /// An idle pathfinder. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (ends, search) = ([Point { x: 0, y: 0 }; 2], GraphSearch::new());
        Self { phase: Phase::Searching, ends, landings: ends, writing: Writing::Idle, search }
    }

    /// The least `OPEN` with which the last search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.search.peak_open()
    }

    fn begin(
        &mut self,
        roads: &impl Roads,
        ends @ [from, to]: [Point; 2],
    ) -> Result<Phase, SearchError> {
        let map = roads.roadmap();
        if map.gait.is_some_and(|gait| gait != Gait::SideView) {
            return Err(SearchError::WrongLevel);
        }
        check_grid_query(roads, from.cell(), to.cell())?;
        let [Some(first), Some(last)] = ends.map(|end| map.node_near(end.cell())) else {
            return Err(no_way(roads));
        };
        self.landings =
            [first, last].map(|node| map.waypoints().position(node).unwrap_or_default());
        self.search.start_for(&links_of(roads), first, last)?;
        Ok(Phase::Falling(Sight::new(from.cell().centre(), self.landings[0])))
    }
}

fn links_of<G: Roads>(roads: &G) -> OpenLinks<'_, Waypoints<'_>, G> {
    OpenLinks { space: roads.roadmap().waypoints(), extra: 0, roads, cuts: cuts_flight }
}

impl<const NODES: usize, const OPEN: usize> Default for SideViewFinder<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

#[diagnostic::do_not_recommend]
impl<G: Roads, const NODES: usize, const OPEN: usize> Pathfinder<SideView<'_, G>>
    for SideViewFinder<NODES, OPEN>
{
    type Part = Move;

    fn start(&mut self, view: &SideView<'_, G>, from: Point, to: Point) -> Result<(), SearchError> {
        (self.ends, self.writing) = ([from, to], Writing::Idle);
        self.phase = self.begin(view.roads, [from, to]).unwrap_or_else(Phase::Failed);
        if let Phase::Failed(why) = self.phase { Err(why) } else { Ok(()) }
    }

    fn step(
        &mut self,
        view: &SideView<'_, G>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        if let Phase::Falling(sight) = &mut self.phase {
            let is_clear = ready!(sight.step_open(view.roads, budget));
            self.phase =
                if is_clear { Phase::Searching } else { Phase::Failed(SearchError::Blocked) };
        }
        if let Phase::Failed(why) = self.phase {
            return Poll::Ready(Err(why));
        }
        search_on(&mut self.search, &links_of(view.roads), self.landings[1], budget)
    }

    fn write(
        &mut self,
        view: &SideView<'_, G>,
        route: &mut impl Route<Part = Move>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step(view, budget))?;
        let (
            &mut Self {
                ends: [from, _], landings: [landing, _], ref mut writing, ref search, ..
            },
            graph,
        ) = (self, view.roads.roadmap().waypoints());
        let begin = |route: &mut _| {
            Route::restart(route, from);
            let kind = if landing.cell() == from.cell() { LinkKind::Walk } else { LinkKind::Fall };
            ((landing != from).then_some(Move::new(landing, kind)), NodeCursor::new(search.links()))
        };
        writing.step(route, budget, begin, |(first, nodes), budget| {
            if first.is_some() {
                return Poll::Ready(Ok(first.take()));
            }
            let next = ready!(nodes.next(search, graph, budget));
            budget.charge(MOVE_CREDITS);
            Poll::Ready(Ok(next.map(|(nodes, kind, cost)| {
                let [from, to] = nodes.map(|node| graph.position(node).unwrap_or_default());
                let rise = u32::from(from.cell().y)
                    .saturating_sub(top_row([from, to].map(Point::cell), cost));
                Move { to, kind, rise: if kind == LinkKind::Jump { rise as u8 } else { 0 } }
            })))
        })
    }

    /// It tries every place that can be reached.
    fn closest(&mut self, view: &SideView<'_, G>, budget: &mut Budget) -> Poll<Option<Point>> {
        let (links, [from, to]) = (links_of(view.roads), self.ends);
        let graph = view.roads.roadmap().waypoints();
        while budget.has_credit() {
            let Phase::Scanning { next, best } = &mut self.phase else {
                budget.charge(FLOOD_CREDITS);
                let first = view.roads.roadmap().node_near(from.cell());
                let first = first.filter(|_| view.roads.is_open(from.cell()));
                if first.is_none_or(|first| self.search.start_flood(&links, first).is_err()) {
                    return Poll::Ready(None);
                }
                self.phase = Phase::Scanning { next: NodeId(0), best: None };
                continue;
            };
            let _ = ready!(self.search.resume(&links, budget));
            let Some(at) = graph.position(*next) else { return Poll::Ready(*best) };
            budget.charge(NODE_CREDITS);
            if self.search.has_explored(graph, *next)
                && best.is_none_or(|best| gap(at, to) < gap(best, to))
            {
                *best = Some(at);
            }
            next.0 = next.0.wrapping_add(1);
        }
        Poll::Pending
    }
}
