//! Any kind of baked table behind one type.

use nav_core::{
    AreaTable, BakedError, BakedTable, Cell, CompressedTable, Grid, IndexedTable, MatrixTable,
    NextMove, NodeId, TableError,
};
use thimble_bake::TableKind;

use crate::grids;

/// Every kind.
pub const KINDS: [TableKind; 4] =
    [TableKind::Matrix, TableKind::Indexed, TableKind::Area, TableKind::Compressed];

/// Opens the bytes as that kind, for the level with that fingerprint.
pub fn open(kind: TableKind, bytes: &[u8], level: u32) -> Result<Any<'_>, BakedError> {
    Ok(match kind {
        TableKind::Matrix => Any::Matrix(MatrixTable::open(bytes)?.for_level(level)?),
        TableKind::Indexed => Any::Indexed(IndexedTable::open(bytes)?.for_level(level)?),
        TableKind::Area => Any::Area(AreaTable::open(bytes)?.for_level(level)?),
        _ => Any::Compressed(CompressedTable::open(bytes)?.for_level(level)?),
    })
}

/// A table of some kind.
#[derive(Debug)]
#[expect(missing_docs, reason = "one for each kind")]
pub enum Any<'a> {
    Matrix(MatrixTable<'a>),
    Indexed(IndexedTable<'a>),
    Area(AreaTable<'a>),
    Compressed(CompressedTable<'a>),
}

macro_rules! moves_between {
    ($($node:ty),*) => {$(
        impl NextMove<$node> for Any<'_> {
            fn next(&self, from: $node, to: $node) -> Result<$node, TableError> {
                match self {
                    Self::Matrix(table) => table.next(from, to),
                    Self::Indexed(table) => table.next(from, to),
                    Self::Area(table) => table.next(from, to),
                    Self::Compressed(table) => table.next(from, to),
                }
            }
        }
    )*};
}
moves_between!(NodeId, Cell);

/// Every cell of a table's route, start included, or `None` if it says that there is none.
pub fn cells(table: &impl NextMove<Cell>, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    if table.next(from, to) == Err(TableError::NoPath) {
        return None;
    }
    let cells = Vec::from_iter([from].into_iter().chain(table.route(from, to).map(Result::unwrap)));
    assert_eq!(cells.last(), Some(&to));
    Some(cells)
}

/// What that route costs. Panics if a step is not allowed.
pub fn walk(level: &impl Grid, table: &impl NextMove<Cell>, from: Cell, to: Cell) -> Option<u32> {
    cells(table, from, to).map(|cells| grids::step_costs(level, &cells).sum())
}
