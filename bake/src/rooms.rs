//! Bakes rooms: picks portals along the borders between them, and finds the cheapest way from each
//! portal to the others of its room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use nav_core::space::{Node, Rules};
use nav_core::{Cell, Direction, Grid, Rooms, Space, Terrain};
use rayon::prelude::*;

use crate::level::Feature;
use crate::level::all_cells;
use crate::{Error, Level, envelope};

impl Level {
    /// The bytes of [`Rooms`](nav_core::Rooms) for its [`terrain`](Self::terrain): those that were
    /// drawn, and elsewhere squares of so many cells a side. Sixteen suits most levels, and a power
    /// of two takes the least ROM. For any other terrain or rooms, see [`bake_rooms`].
    pub fn bake_rooms(&self, side: u16) -> Result<Vec<u8>, Error> {
        if side == 0 {
            return Err(Error::Invalid("a room must be at least 1 cell a side".into()));
        }
        bake(&self.terrain(), |cell| self.room(cell, side), Some(self.fingerprint()))
    }
}

/// An opening gets a portal for every so many cells. Fewer portals make routes longer.
const PORTAL_SPACING: usize = 6;

/// Where a link leads, and what it costs.
type Link = (Cell, u32);

/// The bytes of [`Rooms`]. Cells for which `room_of` gives equal names, of any type, are one room;
/// solid cells need one too. A room may have any shape, and need not be connected.
///
/// For several floors, lay them side by side in one level, and make each staircase a
/// [`Teleporter`](nav_core::Teleporter) each way. Bake doors open, and shut them with an overlay.
///
/// ```
/// use thimble_bake::{Cell, Cost, Level, Teleporter, Terrain, bake_rooms};
///
/// let floors = Level::from_fn(33, 16, |cell| cell.x != 16)?;
/// let (foot, head) = (Cell::new(15, 0), Cell::new(32, 0));
/// let stairs = [Teleporter::new(foot, head, Cost(60)), Teleporter::new(head, foot, Cost(40))];
/// let terrain = Terrain::new(&floors).with_teleporters(&stairs);
/// let bytes = bake_rooms(&terrain, |cell| if cell.x < 16 { "hall" } else { "attic" })?;
/// assert_eq!(nav_core::Rooms::open(&bytes)?.room_at(foot), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bake_rooms<G: Grid, R: Rules, Name: Ord>(
    terrain: &Terrain<'_, G, R>,
    room_of: impl Fn(Cell) -> Name,
) -> Result<Vec<u8>, Error>
where
    for<'a> Terrain<'a, G, R>: Sync,
{
    bake(terrain, room_of, None)
}

/// With no level's fingerprint, the rooms get one of their own.
fn bake<G: Grid, R: Rules, Name: Ord>(
    terrain: &Terrain<'_, G, R>,
    room_of: impl Fn(Cell) -> Name,
    fingerprint: Option<u32>,
) -> Result<Vec<u8>, Error>
where
    for<'a> Terrain<'a, G, R>: Sync,
{
    let grid = terrain.grid();
    let level = Level::from_fn(grid.width().into(), grid.height().into(), |it| grid.is_open(it))?
        .with_moves(grid.moves());
    if let Some(stagger) = grid.stagger() {
        level.clone().with_hexagons(stagger).refuse(&[Feature::Hexagons], "rooms")?;
    }
    let plan = Partition::new(terrain, room_of)?;
    let crossings = plan.crossings();
    let portals: Vec<Vec<(Cell, Vec<Link>)>> = (plan.cells.par_iter())
        .map(|cells| {
            let portals =
                cells.iter().filter_map(|cell| Some((*cell, crossings.get(&cell.key())?)));
            let inner = |from| plan.ways_across(from, |cell| crossings.contains_key(&cell.key()));
            portals.map(|(cell, outer)| (cell, [inner(cell), outer.clone()].concat())).collect()
        })
        .collect();

    let (width, height) = (grid.width(), grid.height());
    let corner = |cell: Cell, shift| Cell::new(cell.x >> shift << shift, cell.y >> shift << shift);
    let fits = |&shift: &u8| {
        all_cells(width, height).all(|cell| plan.room(cell) == plan.room(corner(cell, shift)))
    };
    let shift = (1..=12).take_while(fits).last().unwrap_or(0);
    let is_uniform = level
        .open_cells()
        .all(|it| Rooms::cell_digest(terrain, it) == Rooms::cell_digest(&Terrain::new(grid), it));
    let mut body = plan.digests(is_uniform);
    let is_plain = is_uniform && terrain.teleporters().is_empty();
    let fingerprint = fingerprint.unwrap_or_else(|| match is_plain {
        true => level.fingerprint(),
        false => level.fingerprint() ^ envelope::fingerprint(&body),
    });
    let baked_grid = level.bake_walls(fingerprint);
    body.extend((baked_grid.len() as u32).to_le_bytes());
    body.push(shift);
    body.extend((portals.len() as u16).to_le_bytes());
    body.extend(baked_grid);
    let blocks = all_cells(width, height).filter(|&cell| cell == corner(cell, shift));
    body.extend(blocks.flat_map(|cell| plan.room(cell).to_le_bytes()));
    let (mut portals_end, mut links_end) = (0_u32, 0_u32);
    for room in &portals {
        portals_end += room.len() as u32;
        body.extend(portals_end.to_le_bytes());
    }
    for (cell, links) in portals.iter().flatten() {
        links_end += links.len() as u32;
        body.extend([cell.key(), links_end].map(u32::to_le_bytes).as_flattened());
    }
    for (to, cost) in portals.iter().flatten().flat_map(|(_, links)| links) {
        body.extend([to.key(), *cost].map(u32::to_le_bytes).as_flattened());
    }
    Ok(envelope::seal(Rooms::LAYOUT, fingerprint, &body))
}

/// A terrain and its rooms, numbered in the order of their names.
struct Partition<'a, 'b, G, R> {
    terrain: &'a Terrain<'b, G, R>,
    /// Each room's cells, row by row.
    cells: Vec<Vec<Cell>>,
    /// Each cell's room, and its place in that list.
    places: Vec<(u16, u32)>,
}

impl<'a, 'b, G: Grid, R: Rules> Partition<'a, 'b, G, R> {
    fn new<Name: Ord>(
        terrain: &'a Terrain<'b, G, R>,
        room_of: impl Fn(Cell) -> Name,
    ) -> Result<Self, Error> {
        let mut rooms = BTreeMap::<Name, Vec<Cell>>::new();
        for cell in all_cells(terrain.grid().width(), terrain.grid().height()) {
            rooms.entry(room_of(cell)).or_default().push(cell);
            if rooms.len() > usize::from(u16::MAX) {
                return Err(Error::Invalid(
                    "there are more than 65535 rooms; make them larger".into(),
                ));
            }
        }
        let cells: Vec<Vec<Cell>> = rooms.into_values().collect();
        let mut places = vec![(0, 0); terrain.node_count() as usize];
        for (room, cells) in cells.iter().enumerate() {
            for (place, &cell) in (0..).zip(cells) {
                places[terrain.number(cell) as usize] = (room as u16, place);
            }
        }
        Ok(Self { terrain, cells, places })
    }

    fn room(&self, cell: Cell) -> u16 {
        self.places[self.terrain.number(cell) as usize].0
    }

    /// What lets a search tell this terrain from another.
    fn digests(&self, is_uniform: bool) -> Vec<u8> {
        let teleporters = self.terrain.teleporters().iter().map(Rooms::teleporter_digest);
        let mut body = [is_uniform.into(), teleporters.fold(0, u32::wrapping_add)]
            .map(u32::to_le_bytes)
            .concat();
        let room = |cells: &Vec<Cell>| {
            let corner = |pick: fn(u16, u16) -> u16| {
                let corner =
                    cells.iter().copied().reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)));
                corner.unwrap_or_default().key()
            };
            let digests = cells.iter().map(|&cell| Rooms::cell_digest(self.terrain, cell));
            [corner(u16::min), corner(u16::max), digests.fold(0, u32::wrapping_add)]
        };
        envelope::section(&mut body, self.cells.iter().flat_map(room).flat_map(u32::to_le_bytes));
        body
    }

    fn step(&self, from: Cell, way: Direction) -> Option<Link> {
        let (to, cost) =
            self.terrain.is_open(from).then(|| self.terrain.link(from, way as u32))??;
        Some((to, cost.0))
    }

    /// Every portal, by its key, with its links to other rooms.
    fn crossings(&self) -> BTreeMap<u32, Vec<Link>> {
        let mut portals = BTreeMap::<u32, Vec<Link>>::new();
        let mut add = |from: Cell, link: Link| {
            portals.entry(link.0.key()).or_default();
            portals.entry(from.key()).or_default().push(link);
        };
        let grid = self.terrain.grid();
        for from in all_cells(grid.width(), grid.height()).filter(|&cell| self.is_on_border(cell)) {
            for way in Direction::ALL {
                match self.crossing(from, way) {
                    Some(link) if way.is_diagonal() && !self.has_detour(from, way) => {
                        add(from, link)
                    }
                    Some(_) if !way.is_diagonal() => {
                        self.portals_of_opening(from, way)
                            .into_iter()
                            .for_each(|(at, link)| add(at, link));
                    }
                    _ => {}
                }
            }
        }
        // An overlay may open either end later, so solid ones count too.
        for teleporter in self.terrain.teleporters() {
            let (from, to) = teleporter.ends();
            if grid.contains(from) && grid.contains(to) {
                add(from, (to, teleporter.cost().0));
            }
        }
        portals
    }

    fn is_on_border(&self, cell: Cell) -> bool {
        let is_elsewhere =
            |other| self.terrain.contains(other) && self.room(other) != self.room(cell);
        Direction::ALL.into_iter().any(|way| is_elsewhere(cell.neighbour(way)))
    }

    /// A step into another room.
    fn crossing(&self, from: Cell, way: Direction) -> Option<Link> {
        self.step(from, way).filter(|&(to, _)| self.room(to) != self.room(from))
    }

    /// Whether two straight steps can stand in for a diagonal one.
    fn has_detour(&self, from: Cell, way: Direction) -> bool {
        let [left, right] = [7, 1].map(|turn| Direction::ALL[(way as usize + turn) % 8]);
        let goes = |first, second| self.step(from, first).and_then(|(by, _)| self.step(by, second));
        goes(left, right).or(goes(right, left)).is_some()
    }

    /// The portals of the opening that begins with this crossing, if one does. An opening is a row
    /// of crossings along which an agent can walk to and fro on both sides, so any will serve.
    fn portals_of_opening(&self, from: Cell, way: Direction) -> Vec<(Cell, Link)> {
        let along = if way.offset().0 == 0 { Direction::East } else { Direction::South };
        let is_joined = |cell: Cell, side: Direction| {
            let there = self.step(cell, side).filter(|&(to, _)| self.room(to) == self.room(cell));
            there.and_then(|(to, _)| self.step(to, side.opposite())).is_some()
        };
        let beside = |cell: Cell, side: Direction| {
            let next = cell.neighbour(side);
            let link = (is_joined(cell, side) && is_joined(cell.neighbour(way), side))
                .then(|| self.crossing(next, way))??;
            Some((next, link))
        };
        let first = self.crossing(from, way).filter(|_| beside(from, along.opposite()).is_none());
        let opening: Vec<(Cell, Link)> =
            std::iter::successors(first.map(|link| (from, link)), |&(at, _)| beside(at, along))
                .collect();
        let count = opening.len().div_ceil(PORTAL_SPACING);
        let parts = (0..count).map(|part| {
            let [start, end] = [part, part + 1].map(|edge| edge * opening.len() / count);
            // The cheapest, and of those the most central.
            (start..end).min_by_key(|&at| (opening[at].1.1, (2 * at + 1).abs_diff(start + end)))
        });
        parts.flatten().map(|at| opening[at]).collect()
    }

    /// The cheapest ways within a room to its other portals, but for those that pass a third.
    fn ways_across(&self, from: Cell, is_portal: impl Fn(Cell) -> bool) -> Vec<Link> {
        let place = |cell| self.places[self.terrain.number(cell) as usize];
        let (room, first) = place(from);
        let cells = &self.cells[usize::from(room)];
        // A cost, and whether the way passes no portal.
        let mut best = vec![(u64::MAX, true); cells.len()];
        best[first as usize] = (0, true);
        let (mut open, mut ways) =
            (BinaryHeap::from([Reverse(((0, true), first as usize))]), vec![]);
        while let Some(Reverse((label @ (cost, is_direct), at))) = open.pop() {
            let cell = cells[at];
            if label > best[at] {
                continue;
            }
            let is_other_portal = cell != from && is_portal(cell);
            if is_other_portal && is_direct {
                ways.push((cell, cost.try_into().unwrap_or(u32::MAX)));
            }
            for (to, price) in Direction::ALL.into_iter().filter_map(|way| self.step(cell, way)) {
                let label = (cost + u64::from(price), is_direct && !is_other_portal);
                let (other, at) = place(to);
                if other == room && label < best[at as usize] {
                    best[at as usize] = label;
                    open.push(Reverse((label, at as usize)));
                }
            }
        }
        ways
    }
}
