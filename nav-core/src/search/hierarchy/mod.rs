//! Room-to-room search: one A* that sees some rooms cell by cell, and crosses the rest in a stride.
//!
//! The rooms seen in full are the start's, the goal's, and those near an edited cell. So neither
//! end needs joining to a graph of doorways, and a door that an overlay shuts or a wall that it
//! opens is taken into account exactly.

mod check;
mod route;
mod trip;
mod view;

use core::task::{Poll, ready};

use budget_core::Budget;

use self::route::Refinement;
use self::trip::{Phase, Trip};
use self::view::View;
use super::table::sealed::Storage;
use super::{Found, Hashed, Search, SearchError, Strategy};
use crate::geometry::Cell;
use crate::route::Path;
use crate::space::{Grid, Rooms, Rules, Terrain};

/// What looking at one node of the route costs on a Cortex-M0+, rounded up.
const THIN_CREDITS: u32 = 150;

/// Finds the rooms to pass through, and then each leg as the agent comes to it. Only the rooms at
/// the ends are searched cell by cell, so it suits large levels of weighted terrain or several
/// floors. Routes are a few percent longer than the shortest on average, with no
/// bound on a single one.
///
/// It takes 14 bytes for each of `NODES`, 8 for each of `OPEN` entries, and about 700 more. Lend it
/// the terrain from which the [`Rooms`] were baked, with or without an [`Overlay`](crate::Overlay). Each kind
/// of agent, a [`Wide`](crate::Wide) one too, needs rooms of its own: other teleporters, or other cells or costs in a
/// room on the way, are [`WrongLevel`](SearchError::WrongLevel).
///
/// As a [`Pathfinder`](crate::Pathfinder) on `(&terrain, &rooms)`, it writes all the legs into one route.
///
/// ```
/// use nav_core::search::RoomSearch;
/// use nav_core::{Cell, Path, Rooms, Terrain};
///
/// let level = thimble_bake::Level::from_fn(64, 8, |cell| cell.x % 8 != 0 || cell.y == 4)?;
/// let bytes = level.bake_rooms(8)?;
/// let rooms = Rooms::open(&bytes)?;
/// let terrain = Terrain::new(rooms.grid());
/// let (mut at, goal) = (Cell::new(1, 1), Cell::new(63, 7));
///
/// let mut search = RoomSearch::<256, 128>::new();
/// search.start(&rooms, &terrain, at, goal)?;
/// search.finish(&rooms, &terrain)?;
/// let stops: Vec<Cell> = search.stops().collect();
/// for stop in stops {
///     search.start_leg(&rooms, &terrain, at, stop)?;
///     search.finish(&rooms, &terrain)?;
///     let path: Path<8> = search.path(&terrain);
///     at = path.last().unwrap_or(at);
/// }
/// assert_eq!(at, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoomSearch<const NODES: usize, const OPEN: usize> {
    trip: Trip,
    refinement: Refinement,
    search: Search<Hashed<Cell, NODES>, OPEN>,
}

impl<const NODES: usize, const OPEN: usize> RoomSearch<NODES, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self { trip: Trip::IDLE, refinement: Refinement::IDLE, search: Search::new() }
    }

    /// Begins to look for the [`stops`](Self::stops) on the way to a goal, in constant time. The
    /// legs between them will cost no more than is found.
    pub fn start(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        self.start_leg(rooms, terrain, start, goal)?;
        (self.trip.phase, self.trip.is_leg) = (Phase::ReadingEdits(0), false);
        Ok(())
    }

    /// Begins to look for the [`path`](Self::path) to the next stop, without leaving the room. If
    /// there is none, the level has changed, so [`start`](Self::start) again.
    pub fn start_leg(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        stop: Cell,
    ) -> Result<(), SearchError> {
        self.refinement = Refinement::IDLE;
        self.begin_leg(rooms, terrain, [start, stop])
    }

    fn begin_leg(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        [start, stop]: [Cell; 2],
    ) -> Result<(), SearchError> {
        let checked = self.trip.aim(rooms, terrain, start, stop);
        self.search.begin(start, Strategy::A_STAR, checked.map(|()| 0))
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    pub fn step(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        match self.refinement.found() {
            Some(found) => Poll::Ready(Ok(found)),
            None => self.advance(rooms, terrain, budget),
        }
    }

    fn advance(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        loop {
            if let Err(why) = ready!(self.trip.prepare(rooms, terrain, budget)) {
                let start = self.search.engine.start_node();
                let _ = self.search.begin(start, Strategy::A_STAR, Err(why));
            }
            let Search { engine, table, pool, .. } = &mut self.search;
            let pool = pool.get_mut(..OPEN.wrapping_sub(self.refinement.stop_count()));
            let view = View { rooms, terrain, trip: &self.trip };
            let found = ready!(engine.step(&view, table.view(), pool.unwrap_or_default(), budget))?;
            if self.trip.phase == Phase::Searching {
                let (first, left) = engine.route();
                self.trip.phase = Phase::Thinning { kept: first, room: None, next: first, left };
            }
            if ready!(self.thin(rooms, budget)) {
                return Poll::Ready(Ok(found));
            }
        }
    }

    /// Drops all but the first cell in each room. Returns whether it is done, and not just at a room that must
    /// be checked.
    fn thin(&mut self, rooms: &Rooms<'_>, budget: &mut Budget) -> Poll<bool> {
        let Search { engine, table, .. } = &mut self.search;
        while let Phase::Thinning { kept, room, next, left } = &mut self.trip.phase {
            if !budget.spend(THIN_CREDITS) {
                return Poll::Pending;
            }
            let Some(&record) = table.records.get(usize::from(*next)).filter(|_| *left > 0) else {
                self.trip.phase = Phase::Plain;
                break;
            };
            let is_first = room.is_none();
            let is_new = core::mem::replace(room, rooms.room_at(record.node)) != *room;
            if !is_new && *left > 1 {
                engine.tracer.len = engine.tracer.len.saturating_sub(1);
            } else if !is_first && let Some(before) = table.records.get_mut(usize::from(*kept)) {
                (before.parent, *kept) = (*next, *next);
            }
            (*next, *left) = (record.parent, *left - 1);
            if let Some(room) = room.filter(|_| is_new)
                && self.trip.check_on_the_way(rooms, room)
            {
                return Poll::Ready(false);
            }
        }
        Poll::Ready(true)
    }

    /// Searches to the end in one call.
    pub fn finish(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
    ) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(rooms, terrain, budget))
    }

    /// Starts and finishes a search.
    pub fn find(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        goal: Cell,
    ) -> Result<Found, SearchError> {
        self.start(rooms, terrain, start, goal)?;
        self.finish(rooms, terrain)
    }

    /// Settles for the explored cell that is closest to the goal, as [`Search::stop`] does.
    pub fn stop(&mut self) {
        self.search.stop();
    }

    /// Of the cells that it has expanded, the closest to the goal.
    pub(crate) fn closest_cell(&self) -> Option<Cell> {
        self.search.closest_node(|_| 0)
    }

    /// The first cell in each room on the way, and then the end. Copy as many as the agent has room
    /// for, since a leg reuses this memory; when they run out, start again from there.
    pub fn stops(&self) -> impl Iterator<Item = Cell> + Clone {
        let is_ready = self.trip.phase == Phase::Plain && !self.trip.is_leg;
        self.search.nodes(|_| 0).skip(1).take_while(move |_| is_ready)
    }

    /// The leg found, as [`Search::path`] gives it. After [`start`](Self::start) it is empty: that
    /// finds only the stops.
    pub fn path<const LEGS: usize>(
        &self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
    ) -> Path<LEGS> {
        if self.trip.is_leg {
            self.search.path(terrain)
        } else {
            Path::at(self.search.engine.start_node())
        }
    }

    /// The same in pieces, as [`Search::copy_path`] gives it.
    pub fn copy_path<const LEGS: usize>(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        path: &mut Path<LEGS>,
        budget: &mut Budget,
    ) -> Poll<()> {
        if self.trip.is_leg {
            return self.search.copy_path(terrain, path, budget);
        }
        *path = Path::at(self.search.engine.start_node());
        Poll::Ready(())
    }

    /// Whether the search has expanded a cell, for drawing what it did.
    pub fn has_explored(&self, cell: Cell) -> bool {
        self.search.peak_nodes() > 0
            && self.search.table.mark(cell, 0).is_some_and(|mark| mark.is_closed())
    }

    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        self.refinement.peak_nodes(self.search.peak_nodes())
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.refinement.peak_open(self.search.peak_open())
    }
}

impl<const NODES: usize, const OPEN: usize> Default for RoomSearch<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}
