//! `--algo astar`, with or without costs.

use anyhow::Result;
use nav_core::search::WeightedSearch;
use nav_core::space::MAX_CELLS;
use nav_core::{Cell, GridSearch, Leg, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Memory, Solver, boxed, cell_count, cells_of};

/// Copying a longer path than this in one go would be a large piece of work.
const MAX_LEGS: usize = 64;

const CELLS: usize = MAX_CELLS as usize;

pub(crate) struct AStar {
    pub(crate) has_weights: bool,
}

impl Algorithm for AStar {
    fn reads_tiles(&self) -> bool {
        true
    }

    fn solver<'a>(&self, level: &'a Level, _: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        let job = if self.has_weights { Job::Weighted(boxed()) } else { Job::Plain(boxed()) };
        Ok(Box::new(Search { level, job, peak_open: 0, peak_legs: 0 }))
    }

    fn template(&self) -> String {
        let plain = include_str!("../../../templates/astar.rs");
        if !self.has_weights {
            return plain.into();
        }
        plain
            .replace("goal));", "goal, 1));")
            .replace("&grid, budget", "&grid, level::weight, budget")
    }
}

enum Job {
    Plain(Box<GridSearch<CELLS, 65_535>>),
    Weighted(Box<WeightedSearch<CELLS, { 1 << 20 }>>),
}

struct Search<'a> {
    level: &'a Level,
    job: Job,
    peak_open: usize,
    peak_legs: usize,
}

impl Solver for Search<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let level = self.level;
        let (found, open, legs): (_, _, Vec<Leg>) = match &mut self.job {
            Job::Plain(job) => {
                (job.find(level, start, goal), job.peak_open(), job.legs().collect())
            }
            Job::Weighted(job) => {
                job.start(level, start, goal, 1)?;
                (
                    job.finish(level, |cell| level.weight(cell)),
                    job.peak_open(),
                    job.legs().collect(),
                )
            }
        };
        (self.peak_open, self.peak_legs) =
            (self.peak_open.max(open), self.peak_legs.max(legs.len()));
        found.map(|_| cells_of(start, legs.into_iter()))
    }

    fn has_explored(&self, cell: Cell) -> bool {
        match &self.job {
            Job::Plain(job) => job.has_explored(cell),
            Job::Weighted(job) => job.has_explored(cell),
        }
    }

    fn memory(&self) -> Memory {
        let (cells, open) = (cell_count(self.level), self.peak_open);
        let job = if matches!(self.job, Job::Plain(_)) { "GridSearch" } else { "WeightedSearch" };
        Memory {
            types: vec![
                ("Job", format!("{job}<{cells}, {open}>")),
                ("Route", format!("Path<{}>", self.peak_legs.min(MAX_LEGS))),
            ],
            bytes: self.level.tiles().len() + 8 * open,
        }
    }
}
