//! The algorithms whose paths are made of cells.

pub(super) mod astar;
pub(super) mod dstar;
pub(super) mod general;
pub(super) mod hierarchy;
pub(super) mod jps;
pub(super) mod table;

use std::collections::HashSet;
use std::iter::{once, repeat_n};

use anyhow::Result;
use nav_core::{Cell, Grid, Leg, LinkKind, Move, Point, SearchError};
use thimble_bake::Level;

use super::{Baked, CELL_END, Engine, Firmware, Memory, Router, boxed, check_ends};
use crate::picture::Sketch;

pub(super) trait Algorithm {
    /// The ROM data that it needs.
    fn bake(&self, level: &Level) -> Result<Baked> {
        Ok(baked(
            level,
            if level.has_weights() { level.bake_weighted_grid() } else { level.bake_grid() },
        ))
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

pub(super) trait Solver {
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

pub(super) struct OnGrid {
    pub(super) algorithm: &'static dyn Algorithm,
    pub(super) level: Level,
}

impl Engine for OnGrid {
    fn bake(&self) -> Result<Baked> {
        self.algorithm.bake(&self.level)
    }

    fn router<'a>(&'a self, baked: &'a [u8]) -> Result<Box<dyn Router + 'a>> {
        let (level, solver) = (&self.level, self.algorithm.solver(&self.level, baked)?);
        Ok(Box::new(Walker { level, solver, explored: HashSet::new(), unexplored: None }))
    }

    fn firmware(&self, baked: Vec<u8>, tiles: bool) -> Firmware {
        let (level, width) = (&self.level, self.level.width());
        let (bytes, grid) = if tiles {
            let moves = format!("{:?}", level.moves()).replace('(', "(Corners::");
            let grid = format!(
                "TileMap::new(bytes, {width}, |&tile| tile == 0).with_moves(Moves::{moves})"
            );
            (level.tiles().iter().map(|&open| u8::from(!open)).collect(), grid)
        } else {
            let bytes = if self.reads_tiles() { level.bake_grid() } else { baked };
            (bytes, "BakedGrid::open(bytes).ok().unwrap()".into())
        };
        let (mut terrain, mut weights) = ("Terrain::new(grid)".to_owned(), Vec::new());
        if level.has_weights() {
            terrain += ".with_weights(1, |cell| weight(cell).into())";
            let cells = (0..level.height()).flat_map(|y| (0..width).map(move |x| Cell::new(x, y)));
            weights.extend(cells.map(|cell| level.weight(cell)));
        }
        if !level.teleporters().is_empty() {
            terrain += ".with_teleporters(teleporters::ALL)";
        }
        let source = format!(
            "{CELL_END}{}
            pub fn grid(bytes: &[u8]) -> impl Grid {{ {grid} }}
            pub fn terrain<G: Grid>(grid: &G) -> Terrain<'_, G, impl space::Rules> {{ {terrain} }}
            pub fn weight(cell: Cell) -> u8 {{
                let at = usize::from(cell.y) * {width} + usize::from(cell.x);
                include_bytes!(\"weights.bin\").get(at).copied().unwrap_or(1)
            }}\n",
            level.constants()
        );
        Firmware { template: self.algorithm.template(), source, level: bytes, weights }
    }

    fn is_on_grid(&self) -> bool {
        true
    }

    fn reads_tiles(&self) -> bool {
        self.algorithm.reads_tiles()
    }
}

struct Walker<'a> {
    level: &'a Level,
    solver: Box<dyn Solver + 'a>,
    explored: HashSet<Cell>,
    unexplored: Option<Vec<Cell>>,
}

impl Router for Walker<'_> {
    fn route(&mut self, start: Point, goal: Point) -> Result<Vec<Move>, SearchError> {
        let cells = self.solver.solve(start.cell(), goal.cell())?;
        let moves = cells.array_windows().map(|&[from, to]| {
            let allowed = self.level.moves().allowed(self.level.neighbours(from));
            let is_step = from.direction_to(to).is_some_and(|way| allowed >> way as u8 & 1 == 1);
            Move::new(to.centre(), if is_step { LinkKind::Walk } else { LinkKind::Teleport })
        });
        Ok(once(Move::walk(start.cell().centre())).chain(moves).collect())
    }

    fn note_explored(&mut self) {
        let unexplored = self.unexplored.get_or_insert_with(|| self.level.open_cells().collect());
        self.explored.extend(unexplored.extract_if(.., |&mut cell| self.solver.has_explored(cell)));
    }

    fn sketch(&self) -> Sketch {
        let ends = self.level.teleporters().iter().map(|teleporter| teleporter.ends());
        Sketch {
            cells: Some(self.level.clone()),
            explored_cells: self.explored.clone(),
            links: ends
                .map(|(from, to)| (from.centre(), Move::new(to.centre(), LinkKind::Teleport)))
                .collect(),
            ..Sketch::default()
        }
    }

    fn memory(&self) -> Memory {
        self.solver.memory()
    }
}

fn baked(level: &Level, bytes: Vec<u8>) -> Baked {
    Baked::of(level.open_cells().count(), bytes)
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
    let bytes =
        |leg: &[Option<_>]| if leg[0].is_some() { leg.len().div_ceil(31) } else { 5 * leg.len() };
    steps.chunk_by(PartialEq::eq).map(bytes).sum()
}

/// A level's number of cells, as a game would write it.
fn cell_count(level: &Level) -> String {
    format!("{{ {} * {} }}", level.width(), level.height())
}
