//! Joins two cells to a [`Roadmap`], so that any search can run between them.
//!
//! Each end is linked to its [near node](Roadmap::node_near), and to those of that node's
//! neighbours that it can see. So the work does not grow with the level.

use core::task::{Poll, ready};

use budget_core::Budget;

use crate::geometry::{Cell, Cost, Point};
use crate::search::{SearchError, check_grid_query};
use crate::smooth::Sight;
use crate::space::{Gait, Move, NodeId, Roadmap, Roads, Space, Waypoints, cost_of};

/// What choosing or linking one node costs on a Cortex-M0+, rounded up.
const NODE_CREDITS: u32 = 900;

/// The most nodes that one end is linked to.
const LINKS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Start,
    Goal,
    Across,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
struct End {
    at: Point,
    near: NodeId,
    len: usize,
    links: [(NodeId, Cost); LINKS],
}

impl End {
    const ZERO: Self = Self {
        at: Point { x: 0, y: 0 },
        near: NodeId(0),
        len: 0,
        links: [(NodeId(0), Cost(0)); LINKS],
    };

    fn links(&self) -> &[(NodeId, Cost)] {
        self.links.get(..self.len).unwrap_or_default()
    }
}

/// Finds how a start and a goal get onto a top-down [`Roadmap`], a little each frame. It takes about
/// 330 bytes. An agent anywhere in a cell can walk to its centre, where the route begins.
///
/// A [`RoadmapFinder`](crate::pathfind::RoadmapFinder) does this, the search and the shortcuts, and heeds doors.
///
/// ```
/// use nav_core::join::Join;
/// use nav_core::search::{Numbered, Search, Strategy, goal::At};
/// use nav_core::{Cell, NodeId, Roadmap};
///
/// // A room with a wall that hangs from the north.
/// let level = thimble_bake::Level::from_fn(9, 6, |cell| cell.x != 4 || cell.y > 3)?;
/// let bytes = level.visibility_graph().bake()?;
/// let roadmap = Roadmap::open(&bytes)?;
///
/// let mut join = Join::new();
/// join.start(&roadmap, Cell::new(1, 1), Cell::new(7, 1))?;
/// let space = join.finish(&roadmap)?;
/// let mut search = Search::<Numbered<NodeId, 16>, 16>::new();
/// search.find(&space, space.start(), &At(space.goal()), Strategy::A_STAR)?;
/// let corners = space.moves(search.route(&space)).map(|step| step.to.cell());
/// assert!(corners.eq([(3, 4), (5, 4), (7, 1)].map(|(x, y)| Cell::new(x, y))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Join {
    phase: Phase,
    /// Whether the two ends can see each other.
    is_direct: bool,
    /// How many of the near node's links have been tried, after the node itself.
    tried: u32,
    /// To `candidate`.
    is_looking: bool,
    sight: Sight,
    candidate: NodeId,
    start: End,
    goal: End,
}

impl Join {
    /// An idle job. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            phase: Phase::Idle,
            is_direct: false,
            tried: 0,
            is_looking: false,
            sight: Sight::BLOCKED,
            candidate: NodeId(0),
            start: End::ZERO,
            goal: End::ZERO,
        }
    }

    /// Begins in constant time, dropping any other join. If it is refused, `step` returns the same
    /// error.
    pub fn start(
        &mut self,
        roads: &impl Roads,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        let roadmap = roads.roadmap();
        for (end, cell) in [(&mut self.start, start), (&mut self.goal, goal)] {
            let near = roadmap.node_near(cell).unwrap_or(NodeId(u32::MAX));
            (end.at, end.near, end.len) = (cell.centre(), near, 0);
        }
        (self.is_direct, self.is_looking, self.tried) = (false, false, 0);
        let checked = match roadmap.gait {
            Some(Gait::SideView) => Err(SearchError::WrongLevel),
            _ => check_grid_query(roads, start, goal).map(drop),
        };
        self.phase = checked.map_or_else(Phase::Failed, |()| Phase::Start);
        checked
    }

    /// Looks to the end in one call.
    pub fn finish<'a>(&'a mut self, roadmap: &'a Roadmap<'a>) -> Result<Joined<'a>, SearchError> {
        budget_core::finish(|budget| self.step(roadmap, budget))?;
        Ok(self.on(roadmap))
    }

    /// The space to search, with the links found so far.
    pub const fn on<'a>(&'a self, roadmap: &'a Roadmap<'a>) -> Joined<'a> {
        Joined { join: self, graph: roadmap.waypoints() }
    }

    /// Looks while `budget` lasts. Once it is ready, search what [`on`](Self::on) gives.
    pub fn step(
        &mut self,
        roads: &impl Roads,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let graph = roads.roadmap().waypoints();
        loop {
            let (end, next_phase) = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(())),
                Phase::Across => {
                    self.is_direct = ready!(self.sight.step_open(roads, budget));
                    self.phase = Phase::Done;
                    continue;
                }
                Phase::Start => (&mut self.start, Phase::Goal),
                Phase::Goal => (&mut self.goal, Phase::Across),
            };
            if self.is_looking {
                let is_clear = ready!(self.sight.step_open(roads, budget));
                if let Some(link) = end.links.get_mut(end.len).filter(|_| is_clear) {
                    let to = graph.position(self.candidate).unwrap_or_default();
                    (*link, end.len) = ((self.candidate, walk(graph, end.at, to)), end.len + 1);
                }
                self.is_looking = false;
            }
            if !budget.spend(NODE_CREDITS) {
                return Poll::Pending;
            }
            let candidate = match self.tried.checked_sub(1) {
                None => Some(end.near),
                Some(index) => graph.link(end.near, index).map(|(to, _)| to),
            };
            match candidate.and_then(|node| Some((node, graph.position(node)?))) {
                Some((node, at)) if end.len < LINKS => {
                    (self.candidate, self.sight) = (node, Sight::new(end.at, at));
                    (self.is_looking, self.tried) = (true, self.tried.saturating_add(1));
                }
                _ => {
                    self.sight = Sight::new(self.start.at, self.goal.at);
                    (self.phase, self.tried) = (next_phase, 0);
                }
            }
        }
    }
}

impl Default for Join {
    fn default() -> Self {
        Self::new()
    }
}

/// What a straight walk costs: never less than the graph would estimate, so that A* stays exact.
fn walk(graph: &Waypoints<'_>, from: Point, to: Point) -> Cost {
    cost_of(from.distance(to)).max(Cost(graph.estimate_between(from, to).0.saturating_add(1)))
}

/// What looking for a node's link to the goal costs on a Cortex-M0+.
const GOAL_LINK_CREDITS: u32 = 130;

/// A roadmap's graph with two more nodes: the start and the goal of a [`Join`].
#[derive(Clone, Copy, Debug)]
pub struct Joined<'a> {
    join: &'a Join,
    graph: &'a Waypoints<'a>,
}

impl Joined<'_> {
    /// The start's node, which comes after the graph's own.
    pub const fn start(&self) -> NodeId {
        NodeId(self.graph.node_count())
    }

    /// The goal's node, which is the last.
    pub const fn goal(&self) -> NodeId {
        NodeId(self.graph.node_count().wrapping_add(1))
    }

    /// The moves along a route, from its second node on. Those that go nowhere are left out.
    pub fn moves(&self, route: impl IntoIterator<Item = NodeId>) -> impl Iterator<Item = Move> {
        self.graph.moves_among(route, |node| self.position(node))
    }

    pub(crate) fn position(&self, node: NodeId) -> Point {
        let end = if node == self.start() { &self.join.start } else { &self.join.goal };
        self.graph.position(node).unwrap_or(end.at)
    }
}

impl Space for Joined<'_> {
    type Node = NodeId;
    const IS_CONSISTENT: bool = true;

    /// The first is to the goal.
    fn link_count(&self, node: NodeId) -> u32 {
        let own = if node == self.start() { self.join.start.len } else { 0 };
        self.graph.link_count(node).saturating_add(own as u32 + 1)
    }

    fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        let Join { start, goal, is_direct, .. } = self.join;
        match (index.checked_sub(1), node == self.start()) {
            (Some(index), true) => start.links().get(usize::try_from(index).ok()?).copied(),
            (Some(index), false) => self.graph.link(node, index),
            (None, true) => is_direct.then(|| (self.goal(), walk(self.graph, start.at, goal.at))),
            (None, false) => {
                Some((self.goal(), goal.links().iter().find(|link| link.0 == node)?.1))
            }
        }
    }

    fn estimate(&self, from: NodeId, to: NodeId) -> Cost {
        self.graph.estimate_between(self.position(from), self.position(to))
    }

    fn distance(&self, from: NodeId, to: NodeId) -> Cost {
        Waypoints::distance_between(self.position(from), self.position(to))
    }

    fn contains(&self, node: NodeId) -> bool {
        node <= self.goal()
    }

    fn node_count(&self) -> u32 {
        self.goal().0.wrapping_add(1)
    }

    fn link_credits(&self) -> u16 {
        self.graph.link_credits() + 90
    }

    fn estimate_credits(&self) -> u16 {
        self.graph.estimate_credits() + 110
    }

    #[inline(always)]
    fn visit_links(
        &self,
        node: NodeId,
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(NodeId, u32),
    ) -> Option<u32> {
        let is_start = node == self.start();
        if is_start || first == 0 {
            budget.charge(if is_start { self.link_credits().into() } else { GOAL_LINK_CREDITS });
            if let Some((to, cost)) = self.link(node, first) {
                visit(to, cost.0);
            }
        }
        match is_start {
            true => first.checked_add(1).filter(|&next| next as usize <= self.join.start.len),
            false => {
                self.graph.visit_links(node, first.saturating_sub(1), budget, visit)?.checked_add(1)
            }
        }
    }
}
