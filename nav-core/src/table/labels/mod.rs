//! Hub labels on a subgoal graph (Abraham and others, 2011; Uras, Koenig and Hernández, 2013).
//!
//! The *subgoals* are the cells at the outer corners of walls, between which a shortest path can always run. Each has a
//! *label*: some *hubs*, with the cost to each, such that any two subgoals share one on a shortest way between them. A
//! cell has no label of its own. Its *class* lists the hubs that it sees, and its *vias*: the subgoals that it sees, each
//! with the part of its label that matters from there.

#[doc(hidden)]
pub mod bare;
mod data;
mod line;
mod meeting;
mod portals;
mod query;
mod walk;

use core::cell::RefCell;
use core::task::{Poll, ready};

use budget_core::Budget;

pub use self::data::{Labelled, Labels};
use self::meeting::Memory;
use self::portals::Portal;
use self::query::Query;
use super::{NextMove, TableError};
use crate::geometry::Cell;
use crate::route::{Path, Route, Stride};
use crate::search::{Found, SearchError};

/// Reads the exact distance, the first move or the whole shortest path between two cells from [`Labels`].
///
/// It takes `4 * SLOTS + 12 * PORTALS` bytes, and about 110 more. The defaults serve any level, and the baker says how
/// few yours needs. With no `PORTALS`, the code for doors drops out.
///
/// An [`Overlay`](crate::Overlay) shuts the doors that the level was baked with, each as a whole, and routes stay
/// shortest. The labels know nothing of any other edit: a route that meets one is [`Blocked`](SearchError::Blocked).
///
/// ```
/// use nav_core::table::{LabelSearch, Labels};
/// use nav_core::{Cell, Cost, NextMove, Overlay};
///
/// let mut level = thimble_bake::Level::from_fn(5, 3, |cell| cell.x != 2 || cell.y != 1)?;
/// let (from, gate, to) = (Cell::new(0, 0), Cell::new(2, 0), Cell::new(4, 0));
/// level.add_door([gate]);
/// let bytes = level.labels().bake()?;
///
/// let (labels, mut search) = (Labels::open(&bytes)?, LabelSearch::<16, 1>::new());
/// assert_eq!(search.find(&labels, from, to)?.cost, Cost(4 * 12));
/// let mut doors = Overlay::<1>::new();
/// doors.block(gate)?;
/// assert_eq!(search.on(&doors.on(&labels)).next(from, to), Ok(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[repr(C)]
pub struct LabelSearch<
    const SLOTS: usize = { Labels::MAX_SLOTS },
    const PORTALS: usize = { Labels::MAX_PORTALS },
> {
    query: Query,
    table: [u32; SLOTS],
    portals: [Portal; PORTALS],
}

impl<const SLOTS: usize, const PORTALS: usize> LabelSearch<SLOTS, PORTALS> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { query: Query::IDLE, table: [0; SLOTS], portals: [Portal::ZERO; PORTALS] }
    }

    /// Begins a query in constant time, dropping any other.
    pub fn start(
        &mut self,
        world: &impl Labelled,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        let labels = world.labels();
        self.query.start(
            world,
            [start, goal],
            labels.slots() <= SLOTS && labels.portals() <= PORTALS,
        )
    }

    /// Works out the distance while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step(
        &mut self,
        world: &impl Labelled,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        let memory = &mut Memory::fitted(world.labels(), &mut self.table, &mut self.portals)?;
        ready!(match PORTALS {
            0 => self.query.step::<false, _>(world, memory, budget),
            _ => self.query.step::<true, _>(world, memory, budget),
        })?;
        Poll::Ready(Ok(self.query.found()))
    }

    /// The distance in one call.
    pub fn find(
        &mut self,
        world: &impl Labelled,
        start: Cell,
        goal: Cell,
    ) -> Result<Found, SearchError> {
        self.start(world, start, goal)?;
        self.finish(world)
    }

    /// Steps until there is an answer, however long that takes.
    pub fn finish(&mut self, world: &impl Labelled) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(world, budget))
    }

    /// The level as a table, whose every move is one whole query.
    pub const fn on<'a, W: Labelled>(
        &'a mut self,
        world: &'a W,
    ) -> LabelMoves<'a, W, SLOTS, PORTALS> {
        LabelMoves { search: RefCell::new(self), world }
    }

    #[inline]
    pub(crate) fn write_route(
        &mut self,
        world: &impl Labelled,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let memory = &mut Memory::fitted(world.labels(), &mut self.table, &mut self.portals)?;
        match PORTALS {
            0 => self.query.write::<false>(world, memory, route, budget),
            _ => self.query.write::<true>(world, memory, route, budget),
        }
    }

    pub(crate) fn last_free_cell(&self) -> Option<Cell> {
        self.query.last_free_cell()
    }
}

impl<const SLOTS: usize, const PORTALS: usize> Default for LabelSearch<SLOTS, PORTALS> {
    fn default() -> Self {
        Self::new()
    }
}

/// What [`LabelSearch::on`] gives.
#[derive(Debug)]
#[doc(hidden)]
pub struct LabelMoves<'a, W, const SLOTS: usize, const PORTALS: usize> {
    search: RefCell<&'a mut LabelSearch<SLOTS, PORTALS>>,
    world: &'a W,
}

impl<W: Labelled, const SLOTS: usize, const PORTALS: usize> NextMove<Cell>
    for LabelMoves<'_, W, SLOTS, PORTALS>
{
    fn next(&self, from: Cell, to: Cell) -> Result<Cell, TableError> {
        let mut search = self.search.try_borrow_mut().map_err(|_| TableError::NotReady)?;
        let (_, mut path) = (search.start(self.world, from, to), Path::<1>::new());
        match budget_core::finish(|budget| search.write_route(self.world, &mut path, budget)) {
            Ok(()) => Ok(path.peek().unwrap_or(from)),
            Err(SearchError::NoPath) => Err(TableError::NoPath),
            Err(SearchError::TooManyHubs) => Err(TableError::TooManyBytes),
            Err(SearchError::Blocked) => Err(TableError::WrongLevel),
            Err(SearchError::WrongLevel) => Err(TableError::Corrupt),
            Err(_) => Err(TableError::UnknownNode),
        }
    }
}
