//! `--algo hierarchy`.

use std::collections::HashSet;

use anyhow::Result;
use nav_core::search::RoomSearch;
use nav_core::{Cell, Found, Path, Rooms, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Baked, Memory, Solver, boxed, path_bytes};

const ROOM_SIDE: u16 = 16;

/// Enough for a way across a drawn room of any likely size.
const LEGS: usize = 4_096;

pub(crate) struct Hierarchy;

impl Algorithm for Hierarchy {
    fn bake(&self, level: &Level) -> Result<Baked> {
        Ok(super::baked(level, level.bake_rooms(ROOM_SIDE)?))
    }

    fn solver<'a>(&self, level: &'a Level, baked: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        let rooms = Rooms::open(baked)?;
        let (search, walked) = (boxed(), HashSet::new());
        Ok(Box::new(Traveller {
            level,
            rooms,
            search,
            walked,
            nodes: 0,
            open: 0,
            stops: 0,
            legs: 0,
        }))
    }

    fn template(&self) -> String {
        include_str!("../../../templates/hierarchy.rs").into()
    }
}

struct Traveller<'a> {
    level: &'a Level,
    rooms: Rooms<'a>,
    search: Box<RoomSearch<65_535, 65_535>>,
    /// The last query's stops, which the picture marks.
    walked: HashSet<Cell>,
    nodes: usize,
    open: usize,
    stops: usize,
    legs: usize,
}

impl Traveller<'_> {
    fn finish(&mut self) -> Result<Found, SearchError> {
        let found = self.search.finish(&self.rooms, &self.level.terrain());
        self.nodes = self.nodes.max(self.search.peak_nodes());
        self.open = self.open.max(self.search.peak_open());
        found
    }
}

impl Solver for Traveller<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let rooms = self.rooms;
        let terrain = self.level.terrain();
        self.walked.clear();
        self.search.start(&rooms, &terrain, start, goal)?;
        self.finish()?;
        let (stops, mut cells) = (Vec::from_iter(self.search.stops()), vec![start]);
        self.stops = self.stops.max(stops.len());
        for &stop in &stops {
            let leg_start = cells.len() - 1;
            self.search.start_leg(&rooms, &terrain, cells[leg_start], stop)?;
            self.finish()?;
            let path: Path<LEGS> = self.search.path(&terrain);
            if path.is_cut_off() {
                return Err(SearchError::TooManyNodes);
            }
            cells.extend(path);
            self.legs = self.legs.max(path_bytes(&cells[leg_start..]));
        }
        self.walked.extend(stops);
        Ok(cells)
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.walked.contains(&cell)
    }

    fn memory(&self) -> Memory {
        let Self { nodes, open, stops, legs, .. } = *self;
        Memory {
            types: vec![
                ("Job", format!("RoomSearch<{nodes}, {open}>")),
                ("Stops", format!("[Cell; {stops}]")),
                ("Route", format!("Path<{legs}>")),
            ],
            bytes: 14 * nodes + 8 * open + 4 * stops,
        }
    }
}
