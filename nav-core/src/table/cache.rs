//! A routing cache, as in van Waveren's Quake III bot: the moves towards a few recent goals.

use core::cell::Cell;
use core::task::Poll;

use budget_core::Budget;

use super::flood::Fill;
use super::place::sealed::Packed;
use super::recent::Recent;
use super::{NextMove, TableError, TableNode};
use crate::search::heap::Entry;
use crate::space::Reversible;

/// What asking which of a node's sources are settled costs on a Cortex-M0+.
const NODE_CREDITS: u32 = 200;

/// The next move from everywhere towards each of up to 16 recently used goals, for a level that is
/// made while the game runs. A goal takes half of one of `BYTES` for each cell or node, or a whole
/// one if there are [many links](Reversible::most_links). The open list takes 8 bytes for each of
/// `OPEN`, and the rest about 450.
///
/// A goal that is not held gives [`TableError::NotReady`] and waits its turn, with up to 15 others.
/// When the level changes, call [`clear`](Self::clear). If you forget, moves are still allowed
/// ones, since the cache clears itself on meeting one that is not; but a way that has opened goes
/// unnoticed, and `NoPath` stays.
///
/// ```
/// use nav_core::table::RouteCache;
/// use nav_core::{Budget, Cell, NextMove, TableError, Terrain, TileMap};
///
/// let level = TileMap::new(b".#.\
///                            ...", 3, |&tile| tile != b'#');
/// let (terrain, guard, player) = (Terrain::new(&level), Cell::new(0, 0), Cell::new(2, 0));
/// let mut cache = RouteCache::<{ 4 * 6 / 2 }, 16>::new();
///
/// assert_eq!(cache.on(&terrain).next(guard, player), Err(TableError::NotReady));
/// let _ = cache.step(&terrain, &mut Budget::new(20_000))?; // Once a frame.
/// assert_eq!(cache.on(&terrain).next(guard, player), Ok(Cell::new(0, 1)));
/// # Ok::<(), TableError>(())
/// ```
#[derive(Clone, Debug)]
pub struct RouteCache<const BYTES: usize, const OPEN: usize = 512> {
    goals: Goals,
    pool: [Entry<u32>; OPEN],
    store: [u8; BYTES],
}

#[derive(Clone, Debug)]
#[repr(C)]
struct Goals {
    /// The shape of the columns that are held.
    shape: Cell<Shape>,
    recent: Recent,
}

impl<const BYTES: usize, const OPEN: usize> RouteCache<BYTES, OPEN> {
    /// What a move costs on a [`Terrain`](crate::Terrain), for charging to a [`Budget`].
    pub const NEXT_CREDITS: u32 = 500;

    /// An empty cache. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let shape = Cell::new(Shape { nodes: 0, halves: 0 });
        let pool = [Entry { key: 0, item: 0 }; OPEN];
        Self { goals: Goals { shape, recent: Recent::new() }, pool, store: [0; BYTES] }
    }

    /// The table that agents ask. Lend the same space as to [`step`](Self::step).
    pub const fn on<'a, S>(&'a self, space: &'a S) -> Cached<'a, S> {
        Cached { goals: &self.goals, store: &self.store, space }
    }

    /// Works on the goal that has waited longest, while `budget` lasts. It is ready when that goal
    /// is done, or if none waits. A goal that fails is dropped.
    pub fn step(
        &mut self,
        space: &impl Reversible<Node: TableNode>,
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        self.goals.step(space, &mut self.store, &mut self.pool, budget)
    }

    /// The next move now, however long that takes.
    pub fn find<S: Reversible<Node: TableNode>>(
        &mut self,
        space: &S,
        from: S::Node,
        to: S::Node,
    ) -> Result<S::Node, TableError> {
        // A turn for each goal that can be ahead, for this one, and for doing it again if the level
        // has changed. A space that changes at every call gets no more.
        for _ in 0..20 {
            match self.on(space).next(from, to) {
                Err(TableError::NotReady) => budget_core::finish(|it| self.step(space, it))?,
                answer => return answer,
            }
        }
        Err(TableError::NotReady)
    }

    /// Forgets every goal, in constant time.
    pub fn clear(&mut self) {
        self.goals.recent.clear();
    }

    /// The least `OPEN` with which the last goal would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.goals.recent.peak_open()
    }
}

impl<const BYTES: usize, const OPEN: usize> Default for RouteCache<BYTES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

/// How a column lies in memory. It holds the index of each node's link, or all ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shape {
    nodes: u32,
    /// One if a node takes half a byte, and zero if it takes a whole one.
    halves: u32,
}

impl Shape {
    #[inline(always)]
    fn bytes(self) -> usize {
        usize::try_from(self.nodes.saturating_add(self.halves) >> self.halves).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn none(self) -> u32 {
        0xFF >> (4 * self.halves)
    }

    /// A node's byte, and how far up it lies in that.
    #[inline(always)]
    fn locate(self, number: u32) -> (usize, u32) {
        ((number >> self.halves) as usize, 4 * (number & self.halves))
    }

    #[inline(always)]
    fn link(self, column: &[u8], number: u32) -> Option<u32> {
        let (byte, shift) = self.locate(number);
        Some(u32::from(*column.get(byte)?) >> shift & self.none())
    }
}

impl Goals {
    /// The shape that a space needs. Columns of any other are dropped.
    #[inline(always)]
    fn fit(&self, space: &impl Reversible) -> Shape {
        let shape = Shape { nodes: space.node_count(), halves: (space.most_links() <= 15).into() };
        if self.shape.replace(shape) != shape {
            self.recent.clear();
        }
        shape
    }

    fn step(
        &mut self,
        space: &impl Reversible<Node: TableNode>,
        store: &mut [u8],
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        let shape = self.fit(space);
        if shape.nodes == u32::MAX {
            return Poll::Ready(Err(TableError::NotNumbered));
        }
        let table = |goal, column| Filling { space, shape, goal, column };
        self.recent.step((store, shape.bytes()), pool, budget, table)
    }
}

/// A [`RouteCache`] and its level, as one table.
#[derive(Debug)]
pub struct Cached<'a, S> {
    goals: &'a Goals,
    store: &'a [u8],
    space: &'a S,
}

impl<S: Reversible<Node: TableNode>> NextMove<S::Node> for Cached<'_, S> {
    fn next(&self, from: S::Node, to: S::Node) -> Result<S::Node, TableError> {
        match self.space.is_open(from) && self.space.is_open(to) {
            true => self.next_between_open(from, to),
            false => Err(TableError::UnknownNode),
        }
    }
}

impl<S: Reversible<Node: TableNode>> Cached<'_, S> {
    /// `next`, for two nodes that were open when last looked at.
    pub(crate) fn next_between_open(
        &self,
        from: S::Node,
        to: S::Node,
    ) -> Result<S::Node, TableError> {
        let Self { goals, store, space } = *self;
        let goal = to.pack().ok_or(TableError::UnknownNode)?;
        if from == to {
            return Ok(to);
        }
        let shape = goals.fit(space);
        let column = goals.recent.column(goal, store, shape.bytes())?;
        let link = shape.link(column, space.number(from)).ok_or(TableError::UnknownNode)?;
        if link == shape.none() {
            return Err(TableError::NoPath);
        }
        let next = (link < space.link_count(from)).then(|| space.link(from, link)).flatten();
        next.map(|(next, _)| next).ok_or_else(|| {
            goals.recent.clear();
            goals.recent.column(goal, store, 0).err().unwrap_or(TableError::NotReady)
        })
    }
}

/// An item is a packed node above the index of its link.
struct Filling<'a, S> {
    space: &'a S,
    shape: Shape,
    goal: u32,
    column: &'a mut [u8],
}

impl<S: Reversible<Node: TableNode>> Fill for Filling<'_, S> {
    fn seed(&self) -> u32 {
        self.goal << 8
    }

    fn moves(&mut self) -> &mut [u8] {
        self.column
    }

    #[inline(always)]
    fn settle(&mut self, item: u32) -> bool {
        let (byte, shift) = self.shape.locate(self.space.number(Packed::unpack(item >> 8)));
        let none = self.shape.none();
        let byte = self.column.get_mut(byte).filter(|it| u32::from(**it) >> shift & none == none);
        byte.map(|byte| *byte ^= ((!item & none) << shift) as u8).is_some()
    }

    #[inline(always)]
    fn spread(
        &mut self,
        item: u32,
        first: u32,
        budget: &mut Budget,
        mut open: impl FnMut(u32, u32),
    ) -> Result<Option<u32>, TableError> {
        let (Self { space, shape, .. }, column) = (&*self, &*self.column);
        let is_wanted = |from| shape.link(column, space.number(from)) == Some(shape.none());
        let (node, mut fault) = (Packed::unpack(item >> 8), None);
        budget.charge(NODE_CREDITS);
        let link = (item >> 8 != self.goal).then_some(item & 0xFF);
        let next =
            space.visit_sources((node, link), first, budget, is_wanted, |from, link, cost| {
                match from.pack() {
                    Some(from) if link < shape.none() => open(from << 8 | link, cost),
                    Some(_) => fault = Some(TableError::TooManyLinks),
                    None => fault = Some(TableError::UnknownNode),
                }
            });
        fault.map_or(Ok(next), Err)
    }
}
