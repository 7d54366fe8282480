//! What `--algo` chooses between. A new algorithm is one file and its lines in [`Algo`].

mod grid;
mod mesh;
mod roadmap;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nav_core::search::{Strategy, Through};
use nav_core::{Cell, Grid, Move, Point, SearchError};
use thimble_bake::{Level, Mesh, TableKind};
use thousands::Separable;

use self::grid::{Algorithm, OnGrid, astar, dstar, general::General, hierarchy, jps, table::Table};
use self::roadmap::{Gait, OnGraph};
use crate::picture::Sketch;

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
    /// Room to room: those that were drawn, or else squares of 16 cells
    Hierarchy,
    /// The plain look-up table: two bytes for each pair of cells
    Matrix,
    /// The 4-bit look-up table
    Indexed,
    /// A look-up table for each area, and one between them
    Area,
    /// The compressed look-up table
    Compressed,
    /// A navigation mesh, with the path pulled tight
    Navmesh,
    /// Open ground merged into squares
    Quadtree,
    /// Points of visibility, off the corners of walls
    Visibility,
    /// The centre lines of rooms and passages
    Corridors,
    /// The waypoints and links that were drawn in the editor
    Waypoints,
    /// A side view, with walks, falls, ladders and jumps
    Platforms,
}

/// Who is to walk the level.
pub(crate) struct Agent {
    pub(crate) radius: f64,
    /// Its height and its reach.
    pub(crate) jump: Option<[u8; 2]>,
    pub(crate) through: Through,
}

impl Algo {
    pub(crate) fn on_level(self, level: Level, agent: &Agent) -> Result<Box<dyn Engine>> {
        use Algo::*;
        let (name, has_teleporters) = (self.name(), !level.teleporters().is_empty());
        ensure!(
            !level.has_weights()
                || !matches!(
                    self,
                    Jps | Navmesh | Quadtree | Visibility | Corridors | Waypoints | Platforms
                ),
            "the level has costs, and --algo {name} needs every cell to cost the same; use astar, hierarchy or a table"
        );
        if has_teleporters && matches!(self, Jps | Matrix | Indexed | Area | Compressed) {
            eprintln!("warning: --algo {name} does not use the level's teleporters");
        }
        let level = match self {
            Navmesh => level,
            Quadtree | Visibility | Corridors | Waypoints => level.with_clearance(agent.radius),
            _ => level.with_radius(agent.radius),
        };
        let graph =
            |graph, gait| Ok(Box::new(OnGraph { graph, gait, has_squares: self == Quadtree }) as _);
        let algorithm: &'static dyn Algorithm = match self {
            Astar if has_teleporters => &General(Strategy::A_STAR, "A_STAR"),
            Astar if level.has_weights() => &astar::AStar { has_weights: true },
            Astar => &astar::AStar { has_weights: false },
            Jps => &jps::Jps,
            Dijkstra => &General(Strategy::DIJKSTRA, "DIJKSTRA"),
            Bfs => &General(Strategy::BREADTH_FIRST, "BREADTH_FIRST"),
            Dfs => &General(Strategy::DEPTH_FIRST, "DEPTH_FIRST"),
            Greedy => &General(Strategy::GREEDY, "GREEDY"),
            Dstar => &dstar::Lite,
            Hierarchy => &hierarchy::Hierarchy,
            Matrix => &Table(TableKind::Matrix, "MatrixTable"),
            Indexed => &Table(TableKind::Indexed, "IndexedTable"),
            Area => &Table(TableKind::Area, "AreaTable"),
            Compressed => &Table(TableKind::Compressed, "CompressedTable"),
            Navmesh => return Self::on_mesh(level.mesh()?, agent),
            Quadtree => return graph(level.quadtree(), Gait::Shortcuts),
            Visibility => return graph(level.visibility_graph(), Gait::Shortcuts),
            Corridors => return graph(level.corridor_graph(), Gait::Along),
            Waypoints => return graph(level.drawn_graph()?, Gait::Along),
            Platforms => {
                let [height, reach] =
                    agent.jump.context("say how far the agent jumps, with --jump HEIGHT,REACH")?;
                return graph(level.platform_graph(height, reach), Gait::SideView);
            }
        };
        Ok(Box::new(OnGrid { algorithm, level }))
    }

    pub(crate) fn on_mesh(mesh: Mesh, agent: &Agent) -> Result<Box<dyn Engine>> {
        Ok(Box::new(mesh::OnMesh(mesh.with_radius(agent.radius)?, agent.through)))
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}

/// An algorithm with its level.
pub(crate) trait Engine {
    /// The ROM data that it needs.
    fn bake(&self) -> Result<Baked>;

    /// The library's own code on that data, with as much memory as it can use.
    fn router<'a>(&'a self, baked: &'a [u8]) -> Result<Box<dyn Router + 'a>>;

    /// What answers queries on a board, from that data or else from a plain array of `tiles`.
    fn firmware(&self, baked: Vec<u8>, tiles: bool) -> Firmware;

    /// Whether its paths are made of cells.
    fn is_on_grid(&self) -> bool {
        false
    }

    /// Whether it can read a plain array of tiles.
    fn reads_tiles(&self) -> bool {
        false
    }
}

pub(crate) trait Router {
    /// A path, whose first move is to its start.
    fn route(&mut self, start: Point, goal: Point) -> Result<Vec<Move>, SearchError>;

    /// Adds what the last query looked at to the sketch.
    fn note_explored(&mut self) {}

    fn sketch(&self) -> Sketch;

    /// The least memory that would have answered every query so far.
    fn memory(&self) -> Memory;

    /// A start or a goal, as the firmware's `end` reads it.
    fn encode(&self, end: Point) -> Vec<u8> {
        [end.cell().x.to_le_bytes(), end.cell().y.to_le_bytes()].concat()
    }
}

/// The `end` that reads cells.
const CELL_END: &str = "pub fn end(bytes: &[u8; 4]) -> Cell {
    let number = |at: usize| u16::from_le_bytes(bytes.as_chunks().0[at]);
    Cell::new(number(0), number(1))
}\n";

/// The parts of a firmware that depend on the algorithm. See `templates/main.rs`.
pub(crate) struct Firmware {
    pub(crate) template: String,
    /// What `level.rs` holds, besides the types.
    pub(crate) source: String,
    pub(crate) level: Vec<u8>,
    pub(crate) weights: Vec<u8>,
}

pub(crate) struct Baked {
    pub(crate) bytes: Vec<u8>,
    /// Its size, and anything else that a designer should know.
    pub(crate) report: String,
}

impl Baked {
    fn of(nodes: usize, bytes: Vec<u8>) -> Self {
        if nodes == 0 {
            return Self { report: format!("{} bytes, and no nodes", bytes.len()), bytes };
        }
        let each = bytes.len() as f64 / nodes as f64;
        let [size, nodes] = [bytes.len(), nodes].map(|number| number.separate_with_commas());
        Self { bytes, report: format!("{size} bytes, {each:.1} for each of {nodes} nodes") }
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    /// The types that a game would declare, each under the name that the template uses.
    pub(crate) types: Vec<(&'static str, String)>,
    /// About how much they take.
    pub(crate) bytes: usize,
}

/// Gives algorithms that have no check of their own the answers that A* gives.
fn check_ends(level: &impl Grid, start: Cell, goal: Cell) -> Result<(), SearchError> {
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
