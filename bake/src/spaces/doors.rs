//! Makes a graph in which any door can be shut.
//!
//! The graph is drawn with every door shut. Each cell of a door then gets a node, joined to the cells beside
//! it, so no other link depends on that door.

use nav_core::{Cell, Direction, Grid};

use super::LevelGraph;
use crate::Level;

impl Level {
    pub(crate) fn with_doors_shut(&self) -> Self {
        let mut shut = self.clone();
        self.doors().flatten().for_each(|&cell| shut.close(cell));
        shut
    }

    /// What `draw` makes of the rooms, with the doors and teleporters between them.
    pub(super) fn top_down_graph(&self, draw: impl FnOnce(&Self) -> LevelGraph) -> LevelGraph {
        let mut made = draw(&self.with_doors_shut());
        made.level = self.clone().with_moves(made.level.moves());
        for &cell in self.doors().flatten().filter(|&&cell| self.is_open(cell)) {
            made.add_door_cell(cell);
        }
        made.with_teleporters()
    }
}

impl LevelGraph {
    fn add_door_cell(&mut self, cell: Cell) {
        if self.home(cell).is_some() {
            return;
        }
        let node = self.graph.add_node(cell.centre());
        self.set_home(cell, node);
        for way in Direction::ALL.into_iter().filter(|way| !way.is_diagonal()) {
            // A cell of a door that has no node yet is joined when it gets one.
            if let Some(beside) = self.node_at(cell.neighbour(way)) {
                self.graph.join(node, beside);
            }
        }
    }
}
