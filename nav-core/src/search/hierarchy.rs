//! Room-to-room search: one A* that sees some rooms cell by cell, and crosses the rest in a stride.
//!
//! The rooms seen in full are the start's, the goal's, and those near an edited cell. So neither
//! end needs joining to a graph of doorways, and a door that an overlay shuts or a wall that it
//! opens is taken into account exactly.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::general::Problem;
use super::table::sealed::Storage;
use super::{Found, Hashed, Search, SearchError, Strategy, check_goal, check_start};
use crate::geometry::{Cell, Direction};
use crate::path::Path;
use crate::space::{BATCH, Grid, Node, Rooms, Rules, Space, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const FORGET_EDITS: u32 = 330;
    pub(super) const EDIT: u32 = 800;
    pub(super) const ROOM: u32 = 60;
    pub(super) const PORTAL: u32 = 260;
    pub(super) const LINK: u32 = 90;
    pub(super) const THIN: u32 = 130;
}

/// Finds the rooms to pass through, and then each leg as the agent comes to it. Only the rooms at
/// the ends are searched cell by cell, so it suits large levels of weighted terrain or several
/// floors. Routes are a few percent longer than the shortest on average, with no
/// bound on a single one.
///
/// It takes 14 bytes for each of `NODES`, 8 for each of `OPEN` entries, and about 600 more. Lend it
/// the terrain from which the [`Rooms`] were baked, with or without an
/// [`Overlay`](crate::Overlay); it does not see other changes in the rooms that it strides across.
/// So each kind of agent, a [`Wide`](crate::Wide) one too, needs rooms baked from its own terrain.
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
    search: Search<Hashed<Cell, NODES>, OPEN>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    /// Searching, or repeating what the search says.
    Plain,
    /// With this many edits read.
    ReadingEdits(u32),
    Searching,
    /// Dropping all but the first cell in each room: the last node kept and its room, the next node,
    /// and how many are left.
    Thinning {
        kept: u16,
        room: Option<u16>,
        next: u16,
        left: u32,
    },
}

#[derive(Clone, Debug)]
struct Trip {
    phase: Phase,
    is_leg: bool,
    goal: Cell,
    end_rooms: [u16; 2],
    /// A bit for each room near an edit, modulo 1,024. A room that shares a bit costs only time.
    edited: [u32; 32],
}

impl<const NODES: usize, const OPEN: usize> RoomSearch<NODES, OPEN> {
    /// An idle search. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        let (phase, goal) = (Phase::Plain, Cell::ZERO);
        let trip = Trip { phase, is_leg: false, goal, end_rooms: [0; 2], edited: [0; 32] };
        Self { trip, search: Search::new() }
    }

    /// Begins to look for the [`stops`](Self::stops) on the way to a goal, in constant time. The
    /// legs between them will cost no more than is found.
    #[inline]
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
    /// there is none, the level has changed, so [`start`](Self::start) again; or the rooms were
    /// baked from another terrain.
    #[inline]
    pub fn start_leg(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        stop: Cell,
    ) -> Result<(), SearchError> {
        let checked = self.trip.aim(rooms, terrain, start, stop);
        self.search.begin(start, Strategy::A_STAR, checked.map(|()| 0))
    }

    /// Searches while `budget` lasts. Once there is an answer, each further call repeats it.
    #[inline]
    pub fn step(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        ready!(self.trip.read_edits(rooms, terrain.grid(), budget));
        let Search { engine, table, pool, .. } = &mut self.search;
        let view = View { rooms, terrain, trip: &self.trip };
        let found = ready!(engine.step(&view, table.view(), pool, budget))?;
        if self.trip.phase == Phase::Searching {
            let (first, len) = engine.route();
            self.trip.phase = Phase::Thinning { kept: first, room: None, next: first, left: len };
        }
        while let Phase::Thinning { kept, room, next, left } = &mut self.trip.phase {
            if !budget.spend(credits::THIN) {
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
        }
        Poll::Ready(Ok(found))
    }

    /// Searches to the end in one call.
    #[inline]
    pub fn finish(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
    ) -> Result<Found, SearchError> {
        budget_core::finish(|budget| self.step(rooms, terrain, budget))
    }

    /// Starts and finishes a search.
    #[inline]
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
    #[inline]
    pub fn stop(&mut self) {
        self.search.stop();
    }

    /// The first cell in each room on the way, and then the end. Copy as many as the agent has room
    /// for, since a leg reuses this memory; when they run out, start again from there.
    #[inline]
    pub fn stops(&self) -> impl Iterator<Item = Cell> + Clone {
        let is_ready = self.trip.phase == Phase::Plain && !self.trip.is_leg;
        self.search.nodes(|_| 0).skip(1).take_while(move |_| is_ready)
    }

    /// The leg found, as [`Search::path`] gives it. After [`start`](Self::start) it is empty: that
    /// finds only the stops.
    #[inline]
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
    #[inline]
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
        self.peak_nodes() > 0
            && self.search.table.mark(cell, 0).is_some_and(|mark| mark.is_closed())
    }

    /// The least `NODES` with which this search would have come this far.
    pub const fn peak_nodes(&self) -> usize {
        self.search.peak_nodes()
    }

    /// The least `OPEN` with which this search would have come this far.
    pub const fn peak_open(&self) -> usize {
        self.search.peak_open()
    }
}

impl<const NODES: usize, const OPEN: usize> Default for RoomSearch<NODES, OPEN> {
    fn default() -> Self {
        Self::new()
    }
}

impl Trip {
    fn aim(
        &mut self,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        (self.phase, self.is_leg, self.goal) = (Phase::Plain, true, goal);
        let (baked, lent) = (rooms.grid(), terrain.grid());
        if (baked.width(), baked.height(), baked.moves())
            != (lent.width(), lent.height(), lent.moves())
        {
            return Err(SearchError::WrongLevel);
        }
        self.end_rooms = [rooms.room_at(start).unwrap_or(0), rooms.room_at(goal).unwrap_or(0)];
        check_start(terrain, start).and_then(|()| check_goal(terrain, goal))
    }

    /// An edit bears on every step between its neighbours, so their rooms count too.
    fn read_edits(&mut self, rooms: &Rooms<'_>, grid: &impl Grid, budget: &mut Budget) -> Poll<()> {
        while let Phase::ReadingEdits(index) = self.phase {
            if !budget.spend(credits::ROOM) {
                return Poll::Pending;
            } else if index == 0 {
                budget.charge(credits::FORGET_EDITS);
                self.edited = [0; 32];
            }
            let Some((cell, next)) = grid.edited_cell(index).zip(index.checked_add(1)) else {
                self.phase = Phase::Searching;
                break;
            };
            budget.charge(credits::EDIT);
            let around = (0..8).map(|bit| cell.neighbour(Direction::from_bits(bit)));
            for room in around.chain([cell]).filter_map(|cell| rooms.room_at(cell)) {
                if let Some(word) = self.edited.get_mut(usize::from(room / 32 % 32)) {
                    *word |= 1 << (room % 32);
                }
            }
            self.phase = Phase::ReadingEdits(next);
        }
        Poll::Ready(())
    }

    #[inline]
    fn is_seen_in_full(&self, room: u16) -> bool {
        let word = self.edited.get(usize::from(room / 32 % 32));
        self.end_rooms.contains(&room) || word.is_some_and(|word| word >> (room % 32) & 1 == 1)
    }
}

/// The level as one trip sees it.
struct View<'a, 'b, G, R> {
    rooms: &'a Rooms<'a>,
    terrain: &'a Terrain<'b, G, R>,
    trip: &'a Trip,
}

impl<G: Grid, R: Rules> Problem for View<'_, '_, G, R> {
    type Node = Cell;

    fn number(&self, _: Cell) -> u32 {
        0
    }

    #[inline]
    fn visit_links(
        &self,
        cell: Cell,
        first: u32,
        budget: &mut Budget,
        mut visit: impl FnMut(Cell, u32),
    ) -> Option<u32> {
        let Self { rooms, terrain, trip } = self;
        budget.charge(credits::ROOM);
        let room = rooms.room_at(cell)?;
        let mut spent = 0;
        let more = if trip.is_leg || trip.is_seen_in_full(room) {
            terrain.visit(cell, false, first, budget, |to, price| {
                spent += credits::ROOM;
                let may_enter = |other| match other == room {
                    true => true,
                    false if trip.is_leg => to == trip.goal,
                    false => {
                        spent += credits::PORTAL;
                        trip.is_seen_in_full(other) || rooms.portal(other, to).is_some()
                    }
                };
                if rooms.room_at(to).is_some_and(may_enter) {
                    visit(to, price);
                }
            })
        } else {
            spent += credits::PORTAL;
            let links = rooms.links(rooms.portal(room, cell)?, first);
            let more = (links.len() > BATCH).then_some(first.wrapping_add(BATCH as u32));
            for (to, price) in links.take(BATCH) {
                spent += credits::LINK + u32::from(terrain.grid().is_open_credits());
                if terrain.is_open(to) {
                    visit(to, price);
                }
            }
            more
        };
        budget.charge(spent);
        more
    }

    fn arrival(&self, cell: Cell) -> Option<u32> {
        (cell == self.trip.goal).then_some(0)
    }

    fn estimate(&self, cell: Cell) -> u32 {
        self.terrain.estimate(cell, self.trip.goal).0
    }

    fn distance(&self, cell: Cell) -> u32 {
        self.terrain.distance(cell, self.trip.goal).0
    }

    fn credits(&self) -> (u32, u32) {
        (self.terrain.estimate_credits().into(), self.terrain.distance_credits().into())
    }
}
