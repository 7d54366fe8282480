//! What `--algo` chooses between. A new algorithm is one file and its lines in [`Algo`].

mod astar;
mod dstar;
mod general;
mod hierarchy;
mod jps;
mod table;

use std::iter::{once, repeat_n};

use anyhow::Result;
use clap::ValueEnum;
use nav_core::search::Strategy;
use nav_core::{Cell, Grid, Leg, SearchError};
use thimble_bake::{Level, TableKind};
use thousands::Separable;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Algo {
    /// A* on the grid
    #[default]
    Astar,
    /// Jump point search
    Jps,
    /// Dijkstra's algorithm
    Dijkstra,
    /// Breadth-first: the fewest steps
    Bfs,
    /// Depth-first: some path, often a long one
    Dfs,
    /// Greedy best-first: some path, quickly
    Greedy,
    /// D* Lite
    Dstar,
    /// Room to room, in squares of 16 cells
    Hierarchy,
    /// The plain look-up table: two bytes for each pair of cells
    Matrix,
    /// The 4-bit look-up table
    Indexed,
    /// A look-up table for each area, and one between them
    Area,
    /// The compressed look-up table
    Compressed,
}

impl Algo {
    pub(crate) fn get(self) -> &'static dyn Algorithm {
        match self {
            Self::Astar => &astar::AStar,
            Self::Jps => &jps::Jps,
            Self::Dijkstra => &general::General(Strategy::DIJKSTRA, "DIJKSTRA"),
            Self::Bfs => &general::General(Strategy::BREADTH_FIRST, "BREADTH_FIRST"),
            Self::Dfs => &general::General(Strategy::DEPTH_FIRST, "DEPTH_FIRST"),
            Self::Greedy => &general::General(Strategy::GREEDY, "GREEDY"),
            Self::Dstar => &dstar::Lite,
            Self::Hierarchy => &hierarchy::Hierarchy,
            Self::Matrix => &table::Table(TableKind::Matrix, "MatrixTable"),
            Self::Indexed => &table::Table(TableKind::Indexed, "IndexedTable"),
            Self::Area => &table::Table(TableKind::Area, "AreaTable"),
            Self::Compressed => &table::Table(TableKind::Compressed, "CompressedTable"),
        }
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

pub(crate) trait Algorithm {
    /// The ROM data that it needs.
    fn bake(&self, level: &Level) -> Result<Baked> {
        Ok(Baked::of(level, level.bake_grid()))
    }

    /// Whether it can read a plain array of tiles instead.
    fn reads_tiles(&self) -> bool {
        false
    }

    /// The library's own code on that data, with as much memory as it can use.
    fn solver<'a>(&self, level: &'a Level, baked: &'a [u8]) -> Result<Box<dyn Solver + 'a>>;

    /// The source that answers queries on a board. See `templates/main.rs`.
    fn template(&self) -> String;
}

pub(crate) struct Baked {
    pub(crate) bytes: Vec<u8>,
    /// Its size, and anything else that a designer should know.
    pub(crate) report: String,
}

impl Baked {
    fn of(level: &Level, bytes: Vec<u8>) -> Self {
        let nodes = level.open_cells().count();
        if nodes == 0 {
            return Self { report: format!("{} bytes, and no nodes", bytes.len()), bytes };
        }
        let each = bytes.len() as f64 / nodes as f64;
        let [size, nodes] = [bytes.len(), nodes].map(|number| number.separate_with_commas());
        Self { bytes, report: format!("{size} bytes, {each:.1} for each of {nodes} nodes") }
    }
}

pub(crate) trait Solver {
    /// Every cell of a path, start and goal included.
    fn solve(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>, SearchError>;

    /// Whether the last query looked at this cell.
    fn has_explored(&self, _: Cell) -> bool {
        false
    }

    /// The least memory that would have answered every query so far.
    fn memory(&self) -> Memory {
        Memory::default()
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    /// The types that a game would declare, each under the name that the template uses.
    pub(crate) types: Vec<(&'static str, String)>,
    /// About how much they take.
    pub(crate) bytes: usize,
}

/// Every cell of a route, its start included.
fn cells_of(start: Cell, legs: impl Iterator<Item = Leg>) -> Vec<Cell> {
    let steps = legs.flat_map(|leg| repeat_n(leg.direction, leg.steps.into()));
    let cells = steps.scan(start, |at, direction| {
        *at = at.neighbour(direction);
        Some(*at)
    });
    once(start).chain(cells).collect()
}

/// The bytes that a [`nav_core::Path`] needs for a walk.
fn path_bytes(cells: &[Cell]) -> usize {
    let steps: Vec<_> = cells.array_windows().map(|[from, to]| from.direction_to(*to)).collect();
    steps.chunk_by(PartialEq::eq).map(|leg| leg.len().div_ceil(31)).sum()
}

/// A level's number of cells, as a game would write it.
fn cell_count(level: &Level) -> String {
    format!("{{ {} * {} }}", level.width(), level.height())
}

/// Gives algorithms that have no check of their own the answers that A* gives.
fn check_ends(level: &Level, start: Cell, goal: Cell) -> Result<(), SearchError> {
    match nav_core::GridSearch::<0, 0>::new().start(level as &dyn Grid, start, goal) {
        Err(why) if !why.is_out_of_memory() => Err(why),
        _ => Ok(()),
    }
}

/// Builds a value too large for the main thread's stack.
fn boxed<T: Default + Send>() -> Box<T> {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(4 * size_of::<T>() + (1 << 20));
        let thread = builder.spawn_scoped(scope, Box::default).expect("a thread can be started");
        thread.join().expect("a default value does not panic")
    })
}
