//! What `--algo` chooses between. A new engine is a variant of [`Algo`] and of [`Engine`], and an arm in each
//! of `data`, `firmware` and `host`.

mod ceiling;
mod data;
mod firmware;
mod host;
mod query;
mod walk;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use nav_core::Grid;
use nav_core::search::{Strategy, Through};
use thimble_bake::{Level, LevelGraph, Mesh, TableKind};

pub(crate) use self::data::Baked;
pub(crate) use self::firmware::Capacities;
pub(crate) use self::host::{Solver, with_stack};
pub(crate) use self::query::{Answer, Query};
pub(crate) use self::walk::{Agents, Avoid, MAX_AGENTS, MAX_TILES, Walk};
use crate::progress::Bar;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Algo {
    /// A* on the grid
    Astar,
    /// Jump point search
    Jps,
    /// Hub labels: a whole path with no search, and doors that shut
    Labels,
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
    /// For budget --map: each of those that suits the level
    All,
}

/// Who is to walk the level.
pub(crate) struct Agent {
    pub(crate) radius: f64,
    /// Its height and its reach.
    pub(crate) jump: Option<[u8; 2]>,
    pub(crate) through: Through,
}

/// A pathfinder, with the level as its agent sees it.
pub(crate) enum Engine {
    OnCells(Level, CellEngine),
    Mesh(Mesh, Through),
    Roadmap(LevelGraph),
    SideView(LevelGraph),
}

/// The names are those of the library's constants and types.
#[derive(Clone, Copy)]
pub(crate) enum CellEngine {
    Grid,
    Compact,
    Weighted,
    Jump,
    Labels,
    General(Strategy, &'static str),
    DStar,
    Rooms,
    Table(TableKind, &'static str),
}

impl Engine {
    /// Whether the game must list the level's teleporters beside the baked data.
    pub(crate) fn needs_teleporters(&self) -> bool {
        matches!(self, Self::OnCells(level, engine)
            if !matches!(engine, CellEngine::Table(..)) && !level.teleporters().is_empty())
    }
}

impl Algo {
    /// With the warnings that the agent's radius and the space add to the level's own.
    pub(crate) fn on_level(
        self,
        level: &Level,
        agent: &Agent,
        progress: &Bar,
    ) -> Result<(Engine, Vec<String>)> {
        use Algo::*;
        let seen = match self {
            Navmesh => return Self::on_mesh(level.mesh()?, agent),
            Quadtree | Visibility | Corridors | Waypoints => {
                level.clone().with_clearance(agent.radius)
            }
            _ => level.clone().with_radius(agent.radius),
        };
        let mut warnings = seen.warnings()[level.warnings().len()..].to_vec();
        let on_cells = |engine| Engine::OnCells(seen.clone(), engine);
        let engine = match self {
            Astar if !level.teleporters().is_empty() => {
                on_cells(CellEngine::General(Strategy::A_STAR, "A_STAR"))
            }
            Astar
                if seen.has_weights()
                    && seen.stagger().is_none()
                    && ceiling::suits_compact(&seen) =>
            {
                on_cells(CellEngine::Compact)
            }
            Astar if seen.has_weights() => on_cells(CellEngine::Weighted),
            Astar => on_cells(CellEngine::Grid),
            Jps => on_cells(CellEngine::Jump),
            Labels => on_cells(CellEngine::Labels),
            Dijkstra => on_cells(CellEngine::General(Strategy::DIJKSTRA, "DIJKSTRA")),
            Bfs => on_cells(CellEngine::General(Strategy::BREADTH_FIRST, "BREADTH_FIRST")),
            Dfs => on_cells(CellEngine::General(Strategy::DEPTH_FIRST, "DEPTH_FIRST")),
            Greedy => on_cells(CellEngine::General(Strategy::GREEDY, "GREEDY")),
            Dstar => on_cells(CellEngine::DStar),
            Hierarchy => on_cells(CellEngine::Rooms),
            Matrix => on_cells(CellEngine::Table(TableKind::Matrix, "MatrixTable")),
            Indexed => on_cells(CellEngine::Table(TableKind::Indexed, "IndexedTable")),
            Area => on_cells(CellEngine::Table(TableKind::Area, "AreaTable")),
            Compressed => on_cells(CellEngine::Table(TableKind::Compressed, "CompressedTable")),
            Quadtree => Engine::Roadmap(seen.quadtree()),
            Visibility => {
                Engine::Roadmap(seen.visibility_graph_with_progress(|done| progress.set(done)))
            }
            Corridors => Engine::Roadmap(seen.corridor_graph()),
            Waypoints => Engine::Roadmap(seen.drawn_graph()?),
            Platforms => {
                let [height, reach] =
                    agent.jump.context("say how far the agent jumps, with --jump HEIGHT,REACH")?;
                Engine::SideView(seen.platform_graph(height, reach))
            }
            Navmesh | All => bail!("--algo {} has no engine on cells", self.name()),
        };
        if let Engine::Roadmap(graph) = &engine {
            warnings.extend_from_slice(graph.warnings());
        }
        Ok((engine, warnings))
    }

    pub(crate) fn on_mesh(mesh: Mesh, agent: &Agent) -> Result<(Engine, Vec<String>)> {
        let mesh = mesh.with_radius(agent.radius)?;
        let warnings = mesh.warnings().to_vec();
        Ok((Engine::Mesh(mesh, agent.through), warnings))
    }

    /// Whether its paths are made of cells.
    pub(crate) fn is_on_grid(self) -> bool {
        use Algo::*;
        !matches!(self, Navmesh | Quadtree | Visibility | Corridors | Waypoints | Platforms)
    }

    /// Whether its data can outgrow the level, so that its baker has a limit.
    pub(crate) fn has_limit(self) -> bool {
        matches!(self, Self::Labels | Self::Matrix | Self::Indexed | Self::Area | Self::Compressed)
    }

    /// Whether it can read a plain array of tiles.
    pub(crate) fn reads_tiles(self) -> bool {
        matches!(
            self,
            Self::Astar | Self::Dijkstra | Self::Bfs | Self::Dfs | Self::Greedy | Self::Dstar
        )
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }
}
