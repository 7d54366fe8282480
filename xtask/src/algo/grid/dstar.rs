//! `--algo dstar`.

use std::iter::successors;

use anyhow::Result;
use nav_core::search::DStar;
use nav_core::space::MAX_CELLS;
use nav_core::{Cell, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Memory, Solver, boxed, cell_count};

pub(crate) struct Lite;

impl Algorithm for Lite {
    fn reads_tiles(&self) -> bool {
        true
    }

    fn solver<'a>(&self, level: &'a Level, _: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        Ok(Box::new(Planner { level, search: boxed(), open: 0 }))
    }

    fn template(&self) -> String {
        include_str!("../../../templates/dstar.rs").into()
    }
}

struct Planner<'a> {
    level: &'a Level,
    search: Box<DStar<{ MAX_CELLS as usize }, 65_535>>,
    open: usize,
}

impl Solver for Planner<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let terrain = self.level.terrain();
        self.search.start(&terrain, start, goal)?;
        let cost = self.search.finish(&terrain);
        self.open = self.open.max(self.search.peak_open());
        cost.map(|_| successors(Some(start), |&at| self.search.next(&terrain, at)).collect())
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.search.has_explored(cell)
    }

    fn memory(&self) -> Memory {
        Memory {
            types: vec![("Job", format!("DStar<{}, {}>", cell_count(self.level), self.open))],
            bytes: 10 * self.level.tiles().len() + 8 * self.open,
        }
    }
}
