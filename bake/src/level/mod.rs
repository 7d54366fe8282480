//! A grid level on the host, whatever file it came from.

mod constants;
mod features;

use std::hash::Hash;

use nav_core::space::{MAX_CELLS, MAX_SIDE};
use nav_core::{BakedGrid, BitGrid, Cell, Direction, Grid, Moves, WeightedGrid};
use rayon::prelude::*;

pub(crate) use self::features::{DrawnLink, Features};
use crate::table::{Edge, Network, Places};
use crate::{Error, TableBaker, TableKind, envelope};

/// The side of the areas of a table that lie outside every drawn room.
const AREA_SIDE: u16 = 16;

/// Open and solid cells, with the moves that agents make on them. It is a [`Grid`], so it can be
/// searched as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    width: u16,
    height: u16,
    open: Vec<bool>,
    moves: Moves,
    /// These three have an entry for each cell, or else none.
    pub(crate) weights: Vec<u8>,
    pub(crate) ladders: Vec<bool>,
    pub(crate) rooms: Vec<Option<u16>>,
    pub(crate) features: Features,
}

impl Level {
    /// A level whose open cells are those that `is_open` picks.
    pub fn from_fn(
        width: usize,
        height: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let (width, height) = (width as u16, height as u16);
        let open = all_cells(width, height).map(is_open).collect();
        let (weights, ladders, rooms, features, moves) = Default::default();
        Ok(Self { width, height, open, moves, weights, ladders, rooms, features })
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
        let sides = 1..=usize::from(MAX_SIDE);
        if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_CELLS as usize
        {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the level is {width} × {height}; a side must be from 1 to {MAX_SIDE} cells, and the whole at most {MAX_CELLS}"
        )))
    }

    /// Allows other steps than the default eight with no corner cut. Baked data keeps the rule.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The level as a round agent sees it: a cell stays open if a circle of that radius, in cells,
    /// fits round its centre. Touching a wall is allowed, so up to a half changes nothing.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        self.worn(radius, 0.5)
    }

    /// The same for paths at any angle, such as a [`LevelGraph`](crate::LevelGraph)'s: a cell stays open
    /// only if the circle fits round every point of it.
    #[must_use]
    pub fn with_clearance(self, radius: f64) -> Self {
        self.worn(radius, 1.0)
    }

    /// A wall that is `n` cells off leaves `n - less` of room.
    fn worn(mut self, radius: f64, less: f64) -> Self {
        let width = usize::from(self.width);
        // For each cell, how many columns off the nearest wall in its row is.
        let mut gaps = vec![0_u16; self.open.len()];
        for (gaps, open) in gaps.chunks_mut(width).zip(self.open.chunks(width)) {
            let mut run = 0;
            for (gap, &open) in gaps.iter_mut().zip(open) {
                run = if open { run + 1 } else { 0 };
                *gap = run;
            }
            gaps.iter_mut().rfold(0, |after, gap| {
                *gap = (*gap).min(after + 1);
                *gap
            });
        }
        let clearance = |cells: usize| (cells as f64 - less).max(0.0);
        let is_clear = |at: Option<usize>, rows: usize| {
            let gap = at.and_then(|at| gaps.get(at)).map_or(0, |&gap| gap.into());
            clearance(gap).hypot(clearance(rows)) >= radius
        };
        self.open.par_iter_mut().enumerate().for_each(|(at, open)| {
            *open &= (0..).take_while(|&rows| clearance(rows) < radius).all(|rows| {
                is_clear(at.checked_sub(rows * width), rows)
                    && is_clear(Some(at + rows * width), rows)
            });
        });
        self
    }

    /// Whether each cell is open, row by row.
    pub fn tiles(&self) -> &[bool] {
        &self.open
    }

    /// The open cells, row by row: the order in which a table numbers its nodes.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_open(cell))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        all_cells(self.width, self.height)
    }

    /// Where a cell of the map comes, row by row.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell).then_some(index)
    }

    pub(crate) fn close(&mut self, cell: Cell) {
        self.index(cell).into_iter().for_each(|at| self.open[at] = false);
    }

    /// The bytes of a [`BakedGrid`].
    pub fn bake_grid(&self) -> Vec<u8> {
        let body = self.grid_body();
        envelope::seal(BakedGrid::LAYOUT, envelope::fingerprint(&body), &body)
    }

    /// The bytes of a [`WeightedGrid`].
    pub fn bake_weighted_grid(&self) -> Vec<u8> {
        let mut body = Vec::new();
        envelope::section(&mut body, self.bake_grid());
        envelope::section(&mut body, self.cells().map(|cell| self.weight(cell)));
        envelope::seal(WeightedGrid::LAYOUT, self.fingerprint(), &body)
    }

    /// The bytes of a [`BitGrid`].
    pub fn bake_bit_grid(&self) -> Vec<u8> {
        let bitmap = |lines: u16, length: u16, cell: fn(u16, u16) -> Cell| {
            // The lines begin one before the first.
            let bytes = (0..lines + 2).flat_map(move |line| {
                (0..=length / 8).map(move |byte| {
                    let is_open = |bit| self.is_open(cell(8 * byte + bit, line.wrapping_sub(1)));
                    (0..8).fold(0, |bits, bit| bits | u8::from(is_open(bit)) << bit)
                })
            });
            [0; 4].into_iter().chain(bytes).chain([0; 4])
        };
        let mut body = self.header();
        body.extend(bitmap(self.height, self.width, Cell::new));
        body.extend(bitmap(self.width, self.height, |y, x| Cell::new(x, y)));
        envelope::seal(BitGrid::LAYOUT, self.fingerprint(), &body)
    }

    /// A look-up table over the open cells, ready to [`bake`](TableBaker::bake). It heeds weights,
    /// and not teleporters. If rooms were drawn, they are an area table's areas.
    pub fn table<'a>(&self, kind: TableKind) -> TableBaker<'a> {
        let baker = TableBaker::new(kind, self.open_cells().count(), || self.network());
        match self.rooms.is_empty() {
            true => baker,
            false => baker.with_areas(self.open_cells().map(|cell| self.room(cell, AREA_SIDE))),
        }
    }

    /// An area table with the designer's areas: cells for which `area_of` gives equal names, of any
    /// type. An area that is not all connected, or is very large, is split.
    pub fn area_table<'a, Name: Hash + Eq>(
        &self,
        area_of: impl Fn(Cell) -> Name,
    ) -> TableBaker<'a> {
        self.table(TableKind::Area).with_areas(self.open_cells().map(area_of))
    }

    /// The number that all data baked from this level, under these moves, shares.
    pub fn fingerprint(&self) -> u32 {
        envelope::fingerprint(&self.grid_body())
    }

    fn network(&self) -> Network {
        let cells: Vec<Cell> = self.open_cells().collect();
        let node_at =
            |cell: Cell| cells.partition_point(|other| (other.y, other.x) < (cell.y, cell.x));
        let edges_from = |&cell: &Cell| {
            let allowed = self.moves.allowed(self.neighbours(cell));
            let directions =
                Direction::ALL.into_iter().filter(|&way| allowed >> way as u8 & 1 == 1);
            let edge = |way: Direction| {
                let to = cell.neighbour(way);
                Edge { to: node_at(to), cost: way.cost().0 * u32::from(self.weight(to)) }
            };
            directions.map(edge).collect()
        };
        let edges: Vec<_> = cells.iter().map(edges_from).collect();
        let Self { width, height, moves, .. } = *self;
        Network::new(edges, Places::Grid { width, height, moves, cells }, self.fingerprint())
    }

    fn header(&self) -> Vec<u8> {
        envelope::grid_header(self.width, self.height, self.moves)
    }

    fn grid_body(&self) -> Vec<u8> {
        let mut body = self.header();
        for strip in 0..self.width.div_ceil(4) {
            // Both the rows and the columns begin one before the first.
            body.extend((0..self.height + 2).map(|row| {
                let cell =
                    |bit: u16| Cell::new((4 * strip + bit).wrapping_sub(1), row.wrapping_sub(1));
                (0..6).fold(0, |byte, bit| byte | u8::from(self.is_open(cell(bit))) << bit)
            }));
        }
        body
    }
}

pub(crate) fn all_cells(width: u16, height: u16) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}

impl Grid for Level {
    fn width(&self) -> u16 {
        self.width
    }

    fn height(&self) -> u16 {
        self.height
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|at| self.open[at])
    }

    fn moves(&self) -> Moves {
        self.moves
    }
}
