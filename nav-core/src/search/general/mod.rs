//! One engine for every classic search, over any [`Space`].

mod engine;
mod frontier;
mod problem;
mod strategy;

use core::task::Poll;

use budget_core::Budget;

pub(super) use self::engine::Engine;
pub(super) use self::frontier::Frontier;
pub(super) use self::problem::{Problem, Query};
pub use self::strategy::Strategy;
use super::goal::Goal;
use super::heap::Entry;
use super::{Found, Hashed, SearchError, Store, check_start};
use crate::geometry::Cell;
use crate::path::{Path, Writer};
use crate::space::{Node, Space};

/// What copying one cell into a path costs on a Cortex-M0+, rounded up.
const COPY_CREDITS: u32 = 190;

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
    /// The handle last copied into a path, and how many nodes of the route that was.
    copied: (T::Handle, u32),
    writer: Writer,
    pub(super) pool: [Entry<T::Handle>; OPEN],
    pub(super) table: T,
}

impl<N: Node, T: Store<Node = N>, const OPEN: usize> Search<T, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self {
            engine: Engine::IDLE,
            copied: (T::Handle::ZERO, 0),
            writer: Writer::NEW,
            pool: [Entry { key: 0, item: T::Handle::ZERO }; OPEN],
            table: T::EMPTY,
        }
    }

    /// Begins a search in constant time, dropping any other. If it is refused, `step` returns the
    /// same error.
    #[inline]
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
        self.begin(
            start,
            strategy,
            check_start(space, start).and_then(|()| goal.check(space)).and(room),
        )
    }

    #[inline]
    pub(super) fn begin(
        &mut self,
        start: N,
        strategy: Strategy,
        checked: Result<usize, SearchError>,
    ) -> Result<(), SearchError> {
        self.copied.1 = 0;
        self.engine.start(start, strategy, checked)
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step<S: Space<Node = N>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<N>, SearchError>> {
        self.engine.step(&Query { space, goal }, self.table.view(), &mut self.pool, budget)
    }

    /// Searches to the end in one call: after `start`, or after `stop`.
    #[inline]
    pub fn finish<S: Space<Node = N>>(
        &mut self,
        space: &S,
        goal: &impl Goal<S>,
    ) -> Result<Found<N>, SearchError> {
        budget_core::finish(|budget| self.step(space, goal, budget))
    }

    /// Starts and finishes a search.
    #[inline]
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
    #[inline]
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    /// Every node of the route found, start and end included: none if there is no route yet.
    #[inline]
    pub fn route<S: Space<Node = N>>(&self, space: &S) -> impl Iterator<Item = N> + Clone {
        self.nodes(|node| space.number(node))
    }

    #[inline]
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
        let mark = || self.table.mark(node, space.number(node));
        self.engine.is_cleared() && space.contains(node) && mark().is_some_and(|it| it.is_closed())
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.engine.peak_open()
    }
}

impl<T: Store<Node = Cell>, const OPEN: usize> Search<T, OPEN> {
    /// The route found, as a path for an agent to keep: empty if there is none yet. This takes
    /// about 140 cycles a cell; [`copy_path`](Self::copy_path) can pause.
    #[inline]
    pub fn path<const LEGS: usize>(&self, space: &impl Space<Node = Cell>) -> Path<LEGS> {
        let (mut path, mut writer) = (Path::at(self.engine.start_node()), Writer::NEW);
        let mut cells = self.route(space);
        let start = cells.next().unwrap_or(path.cell());
        cells.try_fold(start, |from, to| path.append(&mut writer, from, to).then_some(to));
        path
    }

    /// Makes `path` the route found, while `budget` lasts. Pass the same path, and do not walk it,
    /// until this is ready.
    #[inline]
    pub fn copy_path<const LEGS: usize>(
        &mut self,
        space: &impl Space<Node = Cell>,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<()> {
        let read = |handle| self.table.read(handle, |cell| space.number(cell));
        let (first, len) = self.engine.route();
        while budget.spend(COPY_CREDITS) {
            if self.copied.1 == 0 {
                budget.charge(3 * LEGS as u32);
                (*path, self.writer) = (Path::at(self.engine.start_node()), Writer::NEW);
                self.copied = (first, 1);
            } else if self.copied.1 < len
                && let Some((from, next)) = read(self.copied.0)
                && let Some((to, _)) = read(next)
                && path.append(&mut self.writer, from, to)
            {
                self.copied = (next, self.copied.1 + 1);
            } else {
                self.copied.1 = 0;
                return Poll::Ready(());
            }
        }
        Poll::Pending
    }
}

impl<N: Node, const NODES: usize, const OPEN: usize> Search<Hashed<N, NODES>, OPEN> {
    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        if self.engine.is_cleared() { self.table.len as usize } else { 0 }
    }
}

impl<T: Store, const OPEN: usize> Default for Search<T, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
