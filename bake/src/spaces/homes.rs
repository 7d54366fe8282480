//! Gives each cell a node that it can see, and mends a graph that falls short of its level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nav_core::{Cell, Direction, Grid, NodeId};

use super::LevelGraph;

impl LevelGraph {
    /// Spreads each node over the cells that can see it, nearest first.
    pub(super) fn find_homes(&mut self) {
        self.spread((0..self.graph.node_count() as u32).map(NodeId));
    }

    fn spread(&mut self, nodes: impl Iterator<Item = NodeId>) {
        let entry = |this: &Self, node: NodeId, cell: Cell| {
            Reverse((this.graph.position(node).distance(cell.centre()), node, cell.y, cell.x))
        };
        let mut open =
            BinaryHeap::from_iter(nodes.map(|it| entry(self, it, self.graph.position(it).cell())));
        while let Some(Reverse((_, node, y, x))) = open.pop() {
            let cell = Cell::new(x, y);
            if self.home(cell).is_none() && self.sees(cell.centre(), self.graph.position(node)) {
                self.set_home(cell, node);
                let around = Direction::ALL.map(|way| cell.neighbour(way)).into_iter();
                let waiting =
                    around.filter(|&it| self.level.is_open(it) && self.home(it).is_none());
                open.extend(waiting.map(|it| entry(self, node, it)));
            }
        }
    }

    /// Adds what it takes for every open cell to have a home, and for the homes of any two
    /// neighbours to be joined. Then a path exists on the graph whenever it does on the grid.
    pub(super) fn complete(mut self) -> Self {
        self.find_homes();
        let cells = Vec::from_iter(self.level.open_cells());
        for &cell in &cells {
            if self.home(cell).is_none() {
                let node = self.graph.add_node(cell.centre());
                self.spread([node].into_iter());
            }
        }
        let mut parts = Parts(Vec::from_iter(0..self.graph.node_count() as u32));
        self.graph.links().for_each(|(from, to)| _ = parts.unite(from, to));
        for (&cell, way) in
            cells.iter().flat_map(|it| [(it, Direction::East), (it, Direction::South)])
        {
            let other = cell.neighbour(way);
            let Some((from, to)) = self.home(cell).zip(self.home(other)) else { continue };
            if !parts.unite(from, to) {
                continue;
            } else if self.sees(self.graph.position(from), self.graph.position(to)) {
                self.graph.join(from, to);
            } else if let (Some(from), Some(to)) = (self.node_at(cell), self.node_at(other)) {
                self.graph.join(from, to);
            }
        }
        self
    }
}

/// Which nodes are joined: each has a parent, up to one that stands for its part.
struct Parts(Vec<u32>);

impl Parts {
    /// Returns whether they were apart.
    fn unite(&mut self, a: NodeId, b: NodeId) -> bool {
        let [a, b] = [a, b].map(|NodeId(mut node)| {
            while self.0[node as usize] != node {
                let grandparent = self.0[self.0[node as usize] as usize];
                (self.0[node as usize], node) = (grandparent, grandparent);
            }
            node
        });
        self.0[a.max(b) as usize] = a.min(b);
        a != b
    }
}
