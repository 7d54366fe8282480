//! One engine for every classic search, over any [`Space`].

#[doc(hidden)]
pub(super) mod bare;
mod engine;
mod frontier;
mod problem;
mod route;
mod strategy;

use core::task::Poll;

use budget_core::Budget;

pub(super) use self::engine::Engine;
pub(super) use self::problem::{Problem, Query};
pub(crate) use self::route::LinkCursor;
pub use self::strategy::Strategy;
use super::goal::{At, Goal};
use super::heap::Entry;
use super::{Found, Hashed, SearchError, Store, check_start};
use crate::route::Writing;
use crate::space::{Node, NodeId, Space};

/// Breadth-first, depth-first, greedy, Dijkstra's, A* or weighted A* search of any [`Space`], a
/// little each frame.
///
/// `T` is [`Numbered`](super::Numbered) or [`Hashed`]. `OPEN` bounds the open list, whose entries
/// take 8 bytes on a grid; the rest takes about 450.
///
/// Lend the same space and goal to each `step`. If the space changes in mid-search the search still
/// ends, but each link of the route is only known to have been there when it was looked at.
///
/// ```
/// use nav_core::search::{Hashed, Search, Strategy, goal::Within};
/// use nav_core::{Cell, Path, Terrain, TileMap};
///
/// let level = TileMap::new(&[0_u8; 32 * 32], 32, |&tile| tile == 0);
/// let (archer, in_range) = (Terrain::new(&level), Within::new(Cell::new(20, 3), 5));
/// let mut search = Search::<Hashed<Cell, 256>, 128>::new();
/// search.find(&archer, Cell::new(2, 3), &in_range, Strategy::A_STAR)?;
/// let path: Path<8> = search.path(&archer);
/// assert_eq!(path.last(), Some(Cell::new(15, 3)));
/// # Ok::<(), nav_core::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search<T: Store, const OPEN: usize> {
    pub(super) engine: Engine<T::Node, T::Handle>,
    /// The goal, if that is one node.
    goal: Setting<T::Node>,
    /// For [`Pathfinder::start`](crate::Pathfinder::start).
    strategy: Setting<Strategy>,
    writing: Writing<LinkCursor<T::Handle>>,
    pub(super) pool: [Entry<T::Handle>; OPEN],
    pub(super) table: T,
}

/// An `Option` whose `None` is all zeros, whatever it holds.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Setting<T> {
    Unset,
    Set(T),
}

impl<N: Node, T: Store<Node = N>, const OPEN: usize> Search<T, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            engine: Engine::IDLE,
            goal: Setting::Unset,
            strategy: Setting::Unset,
            writing: Writing::Idle,
            pool: [Entry { key: 0, item: T::Handle::ZERO }; OPEN],
            table: T::EMPTY,
        }
    }

    /// Begins a search in constant time, dropping any other. If it is refused, `step` returns the
    /// same error.
    pub fn start<S: Space<Node = N>>(
        &mut self,
        space: &S,
        start: N,
        goal: &impl Goal<S>,
        strategy: Strategy,
    ) -> Result<(), SearchError> {
        let room = match (T::NUMBERS, usize::try_from(space.node_count())) {
            (None, _) => Ok(0),
            _ if space.node_count() == u32::MAX => Err(SearchError::NotNumbered),
            (Some(capacity), Ok(count)) if count <= capacity => Ok(count),
            _ => Err(SearchError::TooManyNodes),
        };
        self.goal = goal.only_node().map_or(Setting::Unset, Setting::Set);
        self.begin(
            start,
            strategy,
            check_start(space, start).and_then(|()| goal.check(space)).and(room),
        )
    }

    pub(super) fn begin(
        &mut self,
        start: N,
        strategy: Strategy,
        checked: Result<usize, SearchError>,
    ) -> Result<(), SearchError> {
        self.writing = Writing::Idle;
        self.engine.start(start, strategy, checked)
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step<S: Space<Node = N>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<N>, SearchError>> {
        self.engine.step(&Query { space, goal }, self.table.view(), &mut self.pool, budget)
    }

    /// Chooses how it searches as a [`Pathfinder`](crate::Pathfinder). The default is A*.
    pub const fn set_strategy(&mut self, strategy: Strategy) {
        self.strategy = Setting::Set(strategy);
    }

    /// `start`, for one node and by the strategy that was set.
    pub(crate) fn start_for(
        &mut self,
        space: &impl Space<Node = N>,
        start: N,
        goal: N,
    ) -> Result<(), SearchError> {
        let strategy = if let Setting::Set(it) = self.strategy { it } else { Strategy::A_STAR };
        self.start(space, start, &At(goal), strategy)
    }

    /// `step`, without being lent the goal. It cannot go on with any but one node.
    pub(crate) fn resume(
        &mut self,
        space: &impl Space<Node = N>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<N>, SearchError>> {
        let goal = match self.goal {
            Setting::Set(goal) => goal,
            Setting::Unset if self.engine.has_ended() => N::ZERO,
            Setting::Unset => return Poll::Ready(Err(SearchError::NotStarted)),
        };
        self.step(space, &At(goal), budget)
    }

    /// Searches to the end in one call: after `start`, or after `stop`.
    pub fn finish<S: Space<Node = N>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
    ) -> Result<Found<N>, SearchError> {
        budget_core::finish(|budget| self.step(space, goal, budget))
    }

    /// Starts and finishes a search.
    pub fn find<S: Space<Node = N>>(
        &mut self,
        space: &S,
        start: N,
        goal: &impl Goal<S>,
        strategy: Strategy,
    ) -> Result<Found<N>, SearchError> {
        self.start(space, start, goal, strategy)?;
        self.finish(space, goal)
    }

    /// Settles for the best goal reached so far or, with none, the explored node that is closest to
    /// one: further steps deliver the route there, marked [partial](Found::is_partial). It also
    /// works after a search has found no path, run out of memory or overflowed.
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// Of the nodes that it has expanded, the closest to the goal.
    pub(crate) fn closest_node(&self, number: impl Fn(N) -> u32) -> Option<N> {
        Some(self.table.read(self.engine.closest()?, number)?.0)
    }

    /// Every node of the route found, start and end included: none if there is no route yet.
    pub fn route<S: Space<Node = N>>(&self, space: &S) -> impl Iterator<Item = N> + Clone {
        self.nodes(|node| space.number(node))
    }

    pub(super) fn nodes(
        &self,
        number: impl Fn(N) -> u32 + Copy,
    ) -> impl Iterator<Item = N> + Clone {
        let (mut at, len) = self.engine.route();
        (0..len).map_while(move |_| {
            let node;
            (node, at) = self.table.read(at, number)?;
            Some(node)
        })
    }

    /// Whether the search has expanded a node, for drawing what it did.
    pub fn has_explored(&self, space: &impl Space<Node = N>, node: N) -> bool {
        self.engine.has_explored(&self.table, space, node)
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.peak_open()
    }
}

impl<T: Store<Node = NodeId>, const OPEN: usize> Search<T, OPEN> {
    /// Begins a search for a node that no graph has, so that `resume` explores all that can be reached.
    pub(crate) fn start_flood(
        &mut self,
        space: &impl Space<Node = NodeId>,
        start: NodeId,
    ) -> Result<(), SearchError> {
        let started = self.start_for(space, start, start);
        self.goal = Setting::Set(NodeId(u32::MAX));
        started
    }
}

impl<N: Node, const NODES: usize, const OPEN: usize> Search<Hashed<N, NODES>, OPEN> {
    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        if self.engine.is_cleared() { self.table.len as usize } else { 0 }
    }

    /// For `plan-core`, and not API: every node that it has met.
    #[doc(hidden)]
    pub fn nodes_met(&self) -> impl Iterator<Item = N> {
        self.table.records.iter().take(self.peak_nodes()).map(|record| record.node)
    }
}

impl<T: Store, const OPEN: usize> Default for Search<T, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
