//! `--algo jps`.

use anyhow::Result;
use nav_core::{BitGrid, Cell, JumpSearch, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Baked, Memory, Solver, boxed, cells_of, path_bytes};

/// Copying a longer path than this in one go would be a large piece of work.
const MAX_LEGS: usize = 16;

pub(crate) struct Jps;

impl Algorithm for Jps {
    fn bake(&self, level: &Level) -> Result<Baked> {
        Ok(super::baked(level, level.bake_bit_grid()))
    }

    fn solver<'a>(&self, _: &'a Level, baked: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        let grid = BitGrid::open(baked)?;
        Ok(Box::new(Jumps { grid, search: boxed(), nodes: 0, open: 0, legs: 0 }))
    }

    fn template(&self) -> String {
        include_str!("../../../templates/jps.rs").into()
    }
}

struct Jumps<'a> {
    grid: BitGrid<'a>,
    search: Box<JumpSearch<65_535, 65_535>>,
    nodes: usize,
    open: usize,
    legs: usize,
}

impl Solver for Jumps<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        let found = self.search.find(&self.grid, start, goal);
        self.nodes = self.nodes.max(self.search.peak_nodes());
        self.open = self.open.max(self.search.peak_open());
        let cells = found.map(|_| cells_of(start, self.search.legs()))?;
        self.legs = self.legs.max(path_bytes(&cells));
        Ok(cells)
    }

    fn has_explored(&self, cell: Cell) -> bool {
        self.search.has_explored(cell)
    }

    fn memory(&self) -> Memory {
        let Self { nodes, open, legs, .. } = *self;
        Memory {
            types: vec![
                ("Job", format!("JumpSearch<{nodes}, {open}>")),
                ("Route", format!("Path<{}>", legs.min(MAX_LEGS))),
            ],
            bytes: 14 * nodes + 8 * open,
        }
    }
}
