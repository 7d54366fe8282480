//! Writes a whole room-to-room route out, searching for each leg in turn.
//!
//! A leg reuses the search's memory, so the stops are first moved to the end of the open list's pool.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::RoomSearch;
use crate::geometry::{Cell, Cost};
use crate::route::{Route, Stride, Writing, restart_on};
use crate::search::{Found, LinkCursor, SearchError};
use crate::space::{Grid, Node, Rooms, Rules, Space, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const STOP: u32 = 150;
    pub(super) const LEG: u32 = 800;
}

/// A route's stops, and how far they have been turned into steps.
#[derive(Clone, Debug)]
pub(super) struct Refinement {
    stops: Stops,
    writing: Writing<Cursor>,
    start: Cell,
    found: Found,
    /// The most nodes and open entries that any search before the current one took.
    peaks: [usize; 2],
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
enum Stops {
    InTheSearch,
    /// With so many moved.
    Moving(LinkCursor<u16>, usize),
    InThePool(usize),
}

/// Each has the index of the stop that the leg leads to or, while it is copied, of the one after.
#[derive(Clone, Copy, Debug)]
enum Cursor {
    Starting(Cell, usize),
    Searching(usize),
    Copying(LinkCursor<u16>, Cell, usize),
}

impl Refinement {
    pub(super) const IDLE: Self = Self {
        stops: Stops::InTheSearch,
        writing: Writing::Idle,
        start: Cell::ZERO,
        found: Found::new(Cell::ZERO, Cost(0)),
        peaks: [0; 2],
    };

    /// The answer, once the search no longer has it.
    pub(super) const fn found(&self) -> Option<Found> {
        if matches!(self.stops, Stops::InThePool(_)) { Some(self.found) } else { None }
    }

    /// How much of the pool a leg may not use.
    pub(super) const fn stop_count(&self) -> usize {
        if let Stops::InThePool(count) = self.stops { count } else { 0 }
    }

    pub(super) const fn peak_nodes(&self, current: usize) -> usize {
        if current > self.peaks[0] { current } else { self.peaks[0] }
    }

    pub(super) const fn peak_open(&self, current: usize) -> usize {
        let current = current.saturating_add(self.stop_count());
        if current > self.peaks[1] { current } else { self.peaks[1] }
    }
}

impl<const NODES: usize, const OPEN: usize> RoomSearch<NODES, OPEN> {
    /// Call it with the answer that `step` gave.
    pub(crate) fn write_route<G: Grid, R: Rules>(
        &mut self,
        (terrain, rooms): (&Terrain<'_, G, R>, &Rooms<'_>),
        found: Found,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        if self.trip.is_leg && self.refinement.found().is_none() {
            return self.search.write_route(terrain, route, budget);
        }
        ready!(self.move_stops(terrain, found, budget))?;
        let Refinement { mut writing, start, .. } = self.refinement;
        let begin = |route: &mut _| {
            restart_on(route, start, Terrain::<G, R>::IS_UNIFORM);
            Cursor::Starting(start, 0)
        };
        let next = |at: &mut _, budget: &mut _| self.next_stride(at, rooms, terrain, budget);
        let poll = writing.step(route, budget, begin, next);
        self.refinement.writing = writing;
        poll.map_err(|why| if why.is_out_of_memory() { why } else { SearchError::Blocked })
    }

    fn move_stops(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        found: Found,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        loop {
            self.refinement.stops = match self.refinement.stops {
                Stops::InThePool(_) => return Poll::Ready(Ok(())),
                _ if !budget.spend(credits::STOP) => return Poll::Pending,
                Stops::InTheSearch => Stops::Moving(self.search.links(), 0),
                Stops::Moving(mut links, count) => match self.search.next_link(&mut links, terrain)
                {
                    Some([_, stop]) => {
                        let entry = self.search.pool.get_mut(Self::slot(count));
                        entry.ok_or(SearchError::OpenListFull)?.key = stop.key();
                        Stops::Moving(links, count + 1)
                    }
                    None => {
                        self.note_peaks();
                        (self.refinement.start, self.refinement.found) =
                            (self.search.engine.start_node(), found);
                        // An empty leg, so that the last search is not counted beside the stops.
                        let _ = self.search.begin(found.end, super::Strategy::A_STAR, Ok(0));
                        self.trip.is_leg = true;
                        Stops::InThePool(count)
                    }
                },
            };
        }
    }

    fn next_stride(
        &mut self,
        cursor: &mut Cursor,
        rooms: &Rooms<'_>,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        budget: &mut Budget,
    ) -> Poll<Result<Option<Stride>, SearchError>> {
        loop {
            *cursor = match cursor {
                Cursor::Starting(_, index) if *index >= self.refinement.stop_count() => {
                    return Poll::Ready(Ok(None));
                }
                Cursor::Starting(..) if !budget.spend(credits::LEG) => return Poll::Pending,
                Cursor::Starting(from, index) => {
                    let key = self.search.pool.get(Self::slot(*index)).map_or(0, |entry| entry.key);
                    self.note_peaks();
                    self.begin_leg(
                        rooms,
                        terrain,
                        [*from, Cell::new(key as u16, (key >> 16) as u16)],
                    )?;
                    Cursor::Searching(*index)
                }
                Cursor::Searching(index) => {
                    let leg = ready!(self.advance(rooms, terrain, budget))?;
                    // A search that was stopped ends its route with that leg.
                    let next = if leg.is_partial { usize::MAX } else { *index + 1 };
                    Cursor::Copying(self.search.links(), leg.end, next)
                }
                Cursor::Copying(links, end, next) => {
                    match ready!(links.next_stride(&self.search.table, terrain, budget)) {
                        None => Cursor::Starting(*end, *next),
                        stride => return Poll::Ready(Ok(stride)),
                    }
                }
            };
        }
    }

    /// Where a stop lies in the pool.
    const fn slot(index: usize) -> usize {
        OPEN.wrapping_sub(index).wrapping_sub(1)
    }

    fn note_peaks(&mut self) {
        self.refinement.peaks = [self.peak_nodes(), self.peak_open()];
    }
}
