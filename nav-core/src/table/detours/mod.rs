//! Changes to an area table, kept in RAM, and the ways round them.
//!
//! While anything is changed, each goal area gets a column: for every other area, the crossing to
//! leave it by. The patched area has an entry for each of its nodes instead, so its own table is not
//! read. A column is a tree, so no route loops.

mod changes;
mod filling;

use core::task::Poll;

use budget_core::Budget;

use self::changes::{Changes, MAX_CUTS};
use self::filling::{Filling, SHORTCUTS_HOLD, UNREACHED};
use super::area::Crossing;
use super::interface::next_cell;
use super::reader::{at, number};
use super::recent::Recent;
use super::{AreaTable, NextMove, PortalId, TableError};
use crate::geometry::Cell;
use crate::search::heap::Entry;
use crate::space::NodeId;

/// Closed portals and one patched area of an [`AreaTable`], whose ROM stays as it is.
///
/// A change takes constant time. After it, the first move towards each area gives
/// [`TableError::NotReady`], until [`step`](Self::step) has found the ways round. Up to 16 goal
/// areas are held, and as many wait; in the patched area, each node is a goal of its own. With every
/// change undone, the table answers as it was baked.
///
/// [`AreaTable::detour_bytes`] gives `BYTES`. The open list takes 8 bytes for each of `OPEN`, and
/// the rest about 520.
///
/// ```
/// use nav_core::table::Detours;
/// use nav_core::{AreaTable, BakedTable, Cell, NextMove};
///
/// // Two rooms, with a door at each end of the wall between them.
/// let level = thimble_bake::Level::from_fn(5, 5, |cell| cell.x != 2 || cell.y % 4 == 0)?;
/// let bytes = level.area_table(|cell| cell.x < 2).bake()?.bytes;
/// let table = AreaTable::open(&bytes)?;
/// let [west, door, east] = [1, 2, 3].map(|x| table.node_at(Cell::new(x, 0)).unwrap());
///
/// let mut detours = Detours::<128, 32>::new();
/// detours.close(&table, table.portal_between(west, door).unwrap())?;
/// assert_eq!(table.cell_of(detours.find(&table, west, east)?), Some(Cell::new(1, 1)));
/// assert_eq!(detours.on(&table).route(west, east).count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Detours<const BYTES: usize, const OPEN: usize = 128> {
    state: State,
    pool: [Entry<u32>; OPEN],
    /// The changes' flags, and then the columns.
    store: [u8; BYTES],
}

#[derive(Clone, Debug)]
#[repr(C)]
struct State {
    changes: Changes,
    recent: Recent,
}

impl<const BYTES: usize, const OPEN: usize> Detours<BYTES, OPEN> {
    /// The most links that can be [`cut`](Self::cut) at once.
    pub const MAX_CUTS: usize = MAX_CUTS;

    /// What a move costs while something is changed, for charging to a [`Budget`].
    pub const NEXT_CREDITS: u32 = 600;

    /// What a change costs.
    pub const CHANGE_CREDITS: u32 = 400;

    /// No changes. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let state = State { changes: Changes::NONE, recent: Recent::new() };
        Self { state, pool: [Entry { key: 0, item: 0 }; OPEN], store: [0; BYTES] }
    }

    /// Closes a portal, both ways.
    pub fn close(&mut self, table: &AreaTable<'_>, portal: PortalId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_closed(table, store, portal, true))
    }

    /// Opens it again.
    pub fn open(&mut self, table: &AreaTable<'_>, portal: PortalId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_closed(table, store, portal, false))
    }

    /// Makes a node solid, which patches its area. There is then no path to it or from it, and on a
    /// grid the rule for corners applies to it.
    pub fn block(&mut self, table: &AreaTable<'_>, node: NodeId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_blocked(table, store, node, true))
    }

    /// Undoes that. An area with nothing blocked or cut is no longer patched.
    pub fn restore(&mut self, table: &AreaTable<'_>, node: NodeId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_blocked(table, store, node, false))
    }

    /// Cuts the links between two nodes. That patches `a`'s area, unless `b`'s is the patched one,
    /// even if they have no link. A diagonal across a border stands for two straight steps, so it
    /// may go with them.
    pub fn cut(&mut self, table: &AreaTable<'_>, a: NodeId, b: NodeId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_cut(table, store, (a, b), true))
    }

    /// Undoes that.
    pub fn mend(&mut self, table: &AreaTable<'_>, a: NodeId, b: NodeId) -> Result<(), TableError> {
        self.change(table, |changes, store| changes.set_cut(table, store, (a, b), false))
    }

    #[inline(always)]
    fn change(
        &mut self,
        table: &AreaTable<'_>,
        change: impl FnOnce(&mut Changes, &mut [u8]) -> Result<bool, TableError>,
    ) -> Result<(), TableError> {
        table.nodes.moves.ok_or(TableError::NeedsSquares)?;
        if change(&mut self.state.changes, &mut self.store)? {
            self.state.recent.clear();
        }
        Ok(())
    }

    /// The table that agents ask.
    pub const fn on<'a>(&'a self, table: &'a AreaTable<'a>) -> Detoured<'a> {
        Detoured { state: &self.state, store: &self.store, table }
    }

    /// Works on the goal that has waited longest, while `budget` lasts. It is ready when that goal
    /// is done, or if none waits. A goal that fails is dropped.
    pub fn step(
        &mut self,
        table: &AreaTable<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        self.state.step(table, &mut self.store, &mut self.pool, budget)
    }

    /// The next move now, however long that takes.
    pub fn find<N: Copy + Eq>(
        &mut self,
        table: &AreaTable<'_>,
        from: N,
        to: N,
    ) -> Result<N, TableError>
    where
        for<'a> Detoured<'a>: NextMove<N>,
    {
        loop {
            match self.on(table).next(from, to) {
                Err(TableError::NotReady) => budget_core::finish(|it| self.step(table, it))?,
                answer => return answer,
            }
        }
    }

    /// The least `OPEN` with which the last goal would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.state.recent.peak_open()
    }
}

impl<const BYTES: usize, const OPEN: usize> Default for Detours<BYTES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

impl State {
    fn step(
        &mut self,
        table: &AreaTable<'_>,
        store: &mut [u8],
        pool: &mut [Entry<u32>],
        budget: &mut Budget,
    ) -> Poll<Result<(), TableError>> {
        let Self { changes, recent } = self;
        if changes.is_empty() {
            return Poll::Ready(Ok(()));
        }
        let (flags, columns) =
            store.split_at_mut_checked(changes.flag_bytes()).ok_or(TableError::TooManyBytes)?;
        let world = changes.on(table, flags)?;
        let filling = |goal, column| Filling { world, goal, column };
        recent.step((columns, world.column_bytes()), pool, budget, filling)
    }
}

/// An [`AreaTable`] and its [`Detours`], as one table.
#[derive(Clone, Copy, Debug)]
pub struct Detoured<'a> {
    state: &'a State,
    store: &'a [u8],
    table: &'a AreaTable<'a>,
}

impl NextMove for Detoured<'_> {
    fn next(&self, from: NodeId, to: NodeId) -> Result<NodeId, TableError> {
        let Self { state: State { changes, recent }, store, table } = *self;
        if changes.is_empty() {
            return table.next(from, to);
        }
        let world = changes.on(table, store)?;
        let (here, goal) = table.place(from).zip(table.place(to)).ok_or(TableError::UnknownNode)?;
        let (is_patched, goal_is_patched) = (world.is_patched(here), world.is_patched(goal));
        if from == to {
            return Ok(to);
        } else if here.area() == goal.area() && !is_patched {
            // The table's corrections may lead out of the area, and through what is closed.
            return table.follow(from, table.way_near(here, goal).ok_or(TableError::Corrupt)?);
        }
        if world.is_blocked(goal) {
            return Err(TableError::NoPath);
        }
        let key = if goal_is_patched { filling::node_goal(to) } else { goal.area() };
        let columns = store.get(changes.flag_bytes()..).unwrap_or_default();
        let column = recent.column(key, columns, world.column_bytes())?.as_chunks::<2>().0;
        let entry = |place| at(column, world.slot(place)).map_or(UNREACHED, |&it| number(it));
        let crossing = match entry(here) {
            UNREACHED => return Err(TableError::NoPath),
            next if is_patched => return Ok(NodeId(next)),
            crossing => at(table.crossings, crossing).map(Crossing::read),
        };
        let has_shortcuts = !goal_is_patched && entry(goal) == SHORTCUTS_HOLD;
        let way = match (has_shortcuts.then(|| table.way_near(here, goal)).flatten(), crossing) {
            (None, Some(crossing)) if crossing.from == from => return Ok(crossing.to),
            (None, Some(crossing)) => {
                table.place(crossing.from).and_then(|to| table.way_near(here, to))
            }
            (way, _) => way,
        };
        table.follow(from, way.ok_or(TableError::Corrupt)?)
    }
}

impl NextMove<Cell> for Detoured<'_> {
    #[inline]
    fn next(&self, from: Cell, to: Cell) -> Result<Cell, TableError> {
        next_cell(self.table, self, from, to)
    }

    fn has_step(&self, from: Cell, to: Cell) -> bool {
        self.table.has_step(from, to)
    }
}
