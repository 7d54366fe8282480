//! Waypoint graphs made from a level, each with a way onto it from every cell.

mod corridors;
mod doors;
mod drawn;
mod homes;
mod horizon;
mod jumps;
mod platforms;
mod quadtree;
mod visibility;

use nav_core::smooth::Sight;
use nav_core::space::Gait;
use nav_core::{Cell, Grid, LinkKind, Moves, NodeId, Point, Roadmap};

use crate::envelope::{self, section};
use crate::level::{Feature, Tiling};
use crate::{Error, Graph, Level};

/// A graph that was made from a level, to be baked as a [`Roadmap`].
///
/// The top-down ones never cut a corner. In those that the baker draws, two cells are joined exactly when
/// they are on the level's grid, whichever of its doors are shut. None can be baked from a level with hexagons, with weights or
/// with other moves than the default.
#[derive(Clone, Debug)]
pub struct LevelGraph {
    level: Level,
    graph: Graph,
    gait: Gait,
    warnings: Vec<String>,
    /// For each cell, the node at which an agent there gets onto the graph.
    homes: Vec<Option<NodeId>>,
}

impl LevelGraph {
    fn new(level: &Level, gait: Gait) -> Self {
        let (mut graph, homes) = (Graph::new(), vec![None; level.tiles().len()]);
        let refusal =
            level.refuse(&[Feature::Hexagons, Feature::Weights, Feature::Moves], "a roadmap");
        graph.refusal = refusal.err().map(|why| why.to_string());
        // One that is refused is still drawn, as if on squares.
        let mut level = level.clone().with_moves(Moves::default());
        level.tiling = Tiling::Squares;
        Self { level, graph, gait, warnings: Vec::new(), homes }
    }

    /// What is odd about it, and not wrong enough to refuse it: each drawn link that passes through a wall.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Its nodes and links, to bake a table from.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The bytes of a [`Roadmap`].
    pub fn bake(&self) -> Result<Vec<u8>, Error> {
        let (mut rows, mut runs) = (vec![0], Vec::<u32>::new());
        for y in 0..self.level.height() {
            // A solid cell's home is never asked for, so it goes with the run that it is in.
            let cells = (0..self.level.width()).map(|x| Cell::new(x, y));
            let cells = cells.filter(|&cell| self.level.is_open(cell));
            let mut row = Vec::from_iter(cells.map(|cell| (cell.x, self.home(cell))));
            row.dedup_by_key(|(_, home)| *home);
            runs.extend(
                row.iter().map(|&(x, home)| u32::from(x) << 20 | home.map_or(0xF_FFFF, |it| it.0)),
            );
            rows.push(runs.len() as u32);
        }
        let mut body = Vec::new();
        section(&mut body, self.level.bake_walls(self.level.fingerprint()));
        section(&mut body, self.graph.bake_waypoints()?);
        section(&mut body, rows.into_iter().flat_map(u32::to_le_bytes));
        section(&mut body, runs.into_iter().flat_map(u32::to_le_bytes));
        body.push(self.gait as u8);
        Ok(envelope::seal(Roadmap::LAYOUT, self.graph.fingerprint(), &body))
    }

    fn home(&self, cell: Cell) -> Option<NodeId> {
        self.homes[self.level.index(cell)?]
    }

    fn set_home(&mut self, cell: Cell, home: NodeId) {
        if let Some(at) = self.level.index(cell) {
            self.homes[at] = Some(home);
        }
    }

    fn sees(&self, from: Point, to: Point) -> bool {
        Sight::is_clear(&self.level, from, to)
    }

    /// A node at a cell's centre: its home, or a new one that is joined to that.
    fn node_at(&mut self, cell: Cell) -> Option<NodeId> {
        let home = self.home(cell)?;
        if self.graph.position(home) == cell.centre() {
            return Some(home);
        }
        let node = self.graph.add_node(cell.centre());
        self.graph.join(home, node);
        Some(node)
    }

    fn with_teleporters(mut self) -> Self {
        for teleporter in self.level.teleporters().to_vec() {
            let (from, to) = teleporter.ends();
            if let (Some(from), Some(to)) = (self.node_at(from), self.node_at(to)) {
                self.graph.push(from, to, teleporter.cost(), LinkKind::Teleport);
            }
        }
        self
    }
}
