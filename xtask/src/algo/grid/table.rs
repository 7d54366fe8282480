//! `--algo matrix`, `indexed`, `area` and `compressed`.

use std::iter::once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use nav_core::{
    AreaTable, Cell, CompressedTable, IndexedTable, MatrixTable, NextMove, SearchError,
};
use thimble_bake::{Level, TableKind};
use thousands::Separable;

use super::{Algorithm, Baked, Solver, check_ends};

/// A kind of table, and the name of its reader.
pub(crate) struct Table(pub(crate) TableKind, pub(crate) &'static str);

/// How many seconds pass between two lines of progress.
const PROGRESS_SECONDS: u64 = 2;

impl Algorithm for Table {
    fn bake(&self, level: &Level) -> Result<Baked> {
        let (start, lines) = (Instant::now(), AtomicU64::new(0));
        let baker = level.table(self.0).with_progress(|done| {
            let due = start.elapsed().as_secs() / PROGRESS_SECONDS;
            if lines.fetch_max(due, Ordering::Relaxed) < due {
                eprintln!("{:3.0}% baked", 100.0 * done);
            }
        });
        let size = baker.size().map(|size| format!(": {} bytes", size.separate_with_commas()));
        let nodes = baker.node_count().separate_with_commas();
        eprintln!("Baking the {} for {nodes} nodes{}", self.0, size.unwrap_or_default());
        let table = baker.bake()?;
        Ok(Baked { report: table.to_string(), bytes: table.bytes })
    }

    fn solver<'a>(&self, level: &'a Level, baked: &'a [u8]) -> Result<Box<dyn Solver + 'a>> {
        Ok(match self.0 {
            TableKind::Matrix => Box::new((level, MatrixTable::open(baked)?)),
            TableKind::Indexed => Box::new((level, IndexedTable::open(baked)?)),
            TableKind::Area => Box::new((level, AreaTable::open(baked)?)),
            _ => Box::new((level, CompressedTable::open(baked)?)),
        })
    }

    fn template(&self) -> String {
        include_str!("../../../templates/table.rs").replace("IndexedTable", self.1)
    }
}

impl<T: NextMove<Cell>> Solver for (&Level, T) {
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError> {
        check_ends(self.0, start, goal)?;
        let path = once(Ok(start)).chain(self.1.route(start, goal));
        path.collect::<Result<_, _>>().map_err(|_| SearchError::NoPath)
    }
}
