//! `--algo indexed`.

use std::iter::once;

use anyhow::Result;
use nav_core::{Cell, IndexedTable, SearchError};
use thimble_bake::Level;

use super::{Algorithm, Solver, check_ends};

pub(super) struct Indexed;

impl Algorithm for Indexed {
    fn bake(&self, level: &Level) -> Result<Vec<u8>> {
        Ok(level.bake_indexed()?)
    }

    fn solver<'a>(&self, level: &'a Level) -> Result<Box<dyn Solver + 'a>> {
        // A command bakes one table, and needs it until it exits.
        Ok(Box::new(Table { level, table: IndexedTable::open(self.bake(level)?.leak())? }))
    }

    fn template(&self) -> String {
        include_str!("../../templates/indexed.rs").into()
    }
}

struct Table<'a> {
    level: &'a Level,
    table: IndexedTable<'static>,
}

impl Solver for Table<'_> {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        check_ends(self.level, start, goal)?;
        let table = &self.table;
        let path = || {
            let route = table.route(table.node_at(start)?, table.node_at(goal)?);
            once(Some(start))
                .chain(route.map(|node| table.cell_of(node.ok()?)))
                .collect::<Option<_>>()
        };
        path().ok_or(SearchError::NoPath)
    }
}
