//! Points of visibility: the cells just off each corner, linked wherever they can see each other.

use std::collections::HashSet;

use nav_core::space::Gait;
use nav_core::{Cell, Direction, Grid, NodeId};
use rayon::prelude::*;

use super::LevelGraph;
use crate::Level;

/// A link is left out if two shorter ones are at most this much longer. That drops most of them.
const SLACK: f64 = 1.01;

impl Level {
    /// A node off each corner that juts into open ground and at each end of a teleporter, linked to those that it can see.
    pub fn visibility_graph(&self) -> LevelGraph {
        self.top_down_graph(Self::corners)
    }

    fn corners(&self) -> LevelGraph {
        let mut made = LevelGraph::new(self, Gait::Shortcuts);
        let ends = self.teleporters().iter().flat_map(|it| <[Cell; 2]>::from(it.ends()));
        let ends = HashSet::<Cell>::from_iter(ends);
        let is_corner = |cell: &Cell| self.is_off_a_corner(*cell) || ends.contains(cell);
        let corners = Vec::from_iter(self.open_cells().filter(is_corner));
        for &cell in &corners {
            let node = made.graph.add_node(cell.centre());
            made.set_home(cell, node);
        }
        let kept = Vec::from_par_iter(corners.par_iter().map(|&from| made.worth_linking(from)));
        for (from, all) in (0..).map(NodeId).zip(&kept) {
            let is_mutual = |to: &&NodeId| from < **to && kept[to.0 as usize].contains(&from);
            all.iter().filter(is_mutual).for_each(|&to| made.graph.join(from, to));
        }
        made.homes.fill(None);
        made.complete()
    }

    fn is_off_a_corner(&self, cell: Cell) -> bool {
        Direction::ALL.into_iter().filter(|way| way.is_diagonal()).any(|way| {
            let Cell { x, y } = cell.neighbour(way);
            let is_open = |x, y| self.is_open(Cell::new(x, y));
            !is_open(x, y) && is_open(x, cell.y) && is_open(cell.x, y)
        })
    }

    /// Visits at least every cell whose centre can be seen from a cell's, by casting shadows a row at
    /// a time over each quarter of the view.
    fn visit_lit(&self, from: Cell, mut visit: impl FnMut(Cell)) {
        for (ahead_x, ahead_y) in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
            let cell = |depth: i32, across: i32| {
                let x = i32::from(from.x) + depth * ahead_x - across * ahead_y;
                Cell::new(x as u16, (i32::from(from.y) + depth * ahead_y + across * ahead_x) as u16)
            };
            // Each is a row, and the slopes between which it is lit.
            let mut waiting = vec![(1, -1.0, 1.0)];
            while let Some((depth, mut low, high)) = waiting.pop() {
                let rows = f64::from(depth);
                let mut is_lit = false;
                for across in (low * rows).round() as i32..=(high * rows).round() as i32 {
                    let (is_open, edge) =
                        (self.is_open(cell(depth, across)), (f64::from(across) - 0.5) / rows);
                    if is_open {
                        visit(cell(depth, across));
                        low = if is_lit { low } else { edge.max(low) };
                    } else if is_lit && low < edge {
                        waiting.push((depth + 1, low, edge));
                    }
                    is_lit = is_open;
                }
                waiting.extend((is_lit && low < high).then_some((depth + 1, low, high)));
            }
        }
    }
}

impl LevelGraph {
    /// The corners that one can see, but for those that a nearer one leads to almost as straight.
    fn worth_linking(&self, from: Cell) -> Vec<NodeId> {
        let (at, mut lit) = (from.centre(), Vec::new());
        self.level.visit_lit(from, |cell| {
            lit.extend(self.home(cell).map(|node| (at.distance(cell.centre()), node)));
        });
        lit.sort_unstable();
        lit.dedup();
        let mut kept = Vec::<(u32, NodeId)>::new();
        for (length, node) in lit {
            let to = self.graph.position(node);
            let is_on_the_way = |&(so_far, by): &(u32, NodeId)| {
                let (by, most) = (self.graph.position(by), SLACK * f64::from(length));
                let rest = by.distance(to);
                so_far.max(rest) < length && f64::from(so_far + rest) <= most && self.sees(by, to)
            };
            if !kept.iter().any(is_on_the_way) && self.sees(at, to) {
                kept.push((length, node));
            }
        }
        kept.into_iter().map(|(_, node)| node).collect()
    }
}
