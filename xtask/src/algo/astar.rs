//! `--algo astar`.

use std::iter::{once, repeat_n};

use anyhow::Result;
use nav_core::space::MAX_CELLS;
use nav_core::{Cell, Grid, GridSearch, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Memory, Solver, boxed};

/// Copying a longer path than this in one go would be a large piece of work.
const MAX_LEGS: usize = 64;

pub(super) struct AStar;

impl Algorithm for AStar {
    fn bake(&self, level: &Level) -> Result<Vec<u8>> {
        Ok(level.bake_grid())
    }

    fn solver<'a>(&self, level: &'a Level) -> Result<Box<dyn Solver + 'a>> {
        Ok(Box::new(Search { level, search: boxed(), peak_open: 0, peak_legs: 0 }))
    }

    fn template(&self) -> &'static str {
        include_str!("../../templates/astar.rs")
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
        let steps = self.search.legs().flat_map(|leg| repeat_n(leg.direction, leg.steps.into()));
        let cells = steps.scan(start, |at, direction| {
            *at = at.neighbour(direction);
            Some(*at)
        });
        Ok(once(start).chain(cells).collect())
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.search.has_explored(cell)
    }

    fn memory(&self) -> Memory {
        let (width, height, open) = (self.level.width(), self.level.height(), self.peak_open);
        Memory {
            types: vec![
                ("Search", format!("GridSearch<{{ {width} * {height} }}, {open}>")),
                ("Route", format!("Path<{}>", self.peak_legs.min(MAX_LEGS))),
            ],
            bytes: self.level.tiles().len() + 8 * open,
        }
    }
}
