//! `--algo dijkstra`, `bfs`, `dfs` and `greedy`.

use anyhow::Result;
use nav_core::search::goal::At;
use nav_core::search::{Numbered, Search, Strategy};
use nav_core::space::MAX_CELLS;
use nav_core::{Cell, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Memory, Solver, boxed, cell_count, path_bytes};

/// An agent has no use for more of a path than this at once.
const MAX_LEGS: usize = 256;

const CELLS: usize = MAX_CELLS as usize;

/// A strategy, and its name in Rust.
pub(crate) struct General(pub(crate) Strategy, pub(crate) &'static str);

impl Algorithm for General {
    fn reads_tiles(&self) -> bool {
        true
    }

    fn solver<'a>(&self, level: &'a Level, _: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        Ok(Box::new(Classic { level, strategy: self.0, search: boxed(), open: 0, legs: 0 }))
    }

    fn template(&self) -> String {
        include_str!("../../../templates/general.rs").replace("A_STAR", self.1)
    }
}

struct Classic<'a> {
    level: &'a Level,
    strategy: Strategy,
    search: Box<Search<Numbered<Cell, CELLS>, CELLS>>,
    open: usize,
    legs: usize,
}

impl Solver for Classic<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let terrain = self.level.terrain();
        let found = self.search.find(&terrain, start, &At(goal), self.strategy);
        self.open = self.open.max(self.search.peak_open());
        let cells: Vec<Cell> = found.map(|_| self.search.route(&terrain).collect())?;
        self.legs = self.legs.max(path_bytes(&cells));
        Ok(cells)
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.search.has_explored(&self.level.terrain(), cell)
    }

    fn memory(&self) -> Memory {
        let (cells, open) = (cell_count(self.level), self.open);
        Memory {
            types: vec![
                ("Job", format!("Search<Numbered<Cell, {cells}>, {open}>")),
                ("Route", format!("Path<{}>", self.legs.min(MAX_LEGS))),
            ],
            bytes: 8 * (self.level.tiles().len() + open),
        }
    }
}
