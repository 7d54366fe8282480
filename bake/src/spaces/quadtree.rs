//! Open ground merged into the largest squares that a quadtree allows.

use std::collections::BTreeSet;

use nav_core::space::Gait;
use nav_core::{Cell, Direction, Grid, Point};

use super::LevelGraph;
use crate::Level;

impl Level {
    /// A node at the centre of each open square of a quadtree, linked to the squares beside it.
    pub fn quadtree(&self) -> LevelGraph {
        self.top_down_graph(Self::squares)
    }

    fn squares(&self) -> LevelGraph {
        let mut made = LevelGraph::new(self, Gait::Shortcuts);
        let mut waiting = vec![(0, 0, self.width().max(self.height()).next_power_of_two())];
        while let Some((left, top, side)) = waiting.pop() {
            let cells =
                (top..top + side).flat_map(|y| (left..left + side).map(move |x| Cell::new(x, y)));
            if cells.clone().all(|cell| self.is_open(cell)) {
                let [x, y] = [left, top].map(|edge| i32::from(2 * edge + side) * Point::UNIT / 2);
                let node = made.graph.add_node(Point { x, y });
                cells.for_each(|cell| made.set_home(cell, node));
            } else if side > 1 && self.contains(Cell::new(left, top)) {
                let half = side / 2;
                waiting.extend(
                    [(half, half), (0, half), (half, 0), (0, 0)]
                        .map(|(x, y)| (left + x, top + y, half)),
                );
            }
        }
        // Squares line up, so the line between two centres crosses the side that they share.
        let beside = self
            .open_cells()
            .flat_map(|it| [Direction::East, Direction::South].map(|way| (it, way)));
        let pairs =
            beside.filter_map(|(cell, way)| made.home(cell).zip(made.home(cell.neighbour(way))));
        for (a, b) in BTreeSet::from_iter(pairs.filter(|(a, b)| a != b)) {
            made.graph.join(a, b);
        }
        made
    }
}
