//! `--algo astar`.

use anyhow::Result;
use nav_core::space::MAX_CELLS;
use nav_core::{Cell, GridSearch, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Memory, Solver, boxed, cell_count, cells_of};

/// Copying a longer path than this in one go would be a large piece of work.
const MAX_LEGS: usize = 64;

pub(super) struct AStar;

impl Algorithm for AStar {
    fn reads_tiles(&self) -> bool {
        true
    }

    fn solver<'a>(&self, level: &'a Level, _: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        Ok(Box::new(Search { level, search: boxed(), peak_open: 0, peak_legs: 0 }))
    }

    fn template(&self) -> String {
        include_str!("../../templates/astar.rs").into()
    }
}

struct Search<'a> {
    level: &'a Level,
    search: Box<GridSearch<{ MAX_CELLS as usize }, 65_535>>,
    peak_open: usize,
    peak_legs: usize,
}

impl Solver for Search<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let found = self.search.find(self.level, start, goal);
        self.peak_open = self.peak_open.max(self.search.peak_open());
        self.peak_legs = self.peak_legs.max(self.search.legs().count());
        found?;
        Ok(cells_of(start, self.search.legs()))
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.search.has_explored(cell)
    }

    fn memory(&self) -> Memory {
        let (cells, open) = (cell_count(self.level), self.peak_open);
        Memory {
            types: vec![
                ("Job", format!("GridSearch<{cells}, {open}>")),
                ("Route", format!("Path<{}>", self.peak_legs.min(MAX_LEGS))),
            ],
            bytes: self.level.tiles().len() + 8 * open,
        }
    }
}
