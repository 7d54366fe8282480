//! Points of visibility: the cells just off each corner, linked wherever they can see each other.
//!
//! A corner looks only as far as its nearest few in each direction, as in a Yao graph. Those lead on to the rest
//! almost as straight, and so the work grows with the level and not with its square.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use nav_core::space::Gait;
use nav_core::{Cell, Direction, Grid, NodeId};
use rayon::prelude::*;

use super::LevelGraph;
use super::horizon::{Horizon, Survey};
use crate::Level;

/// A link is left out if two shorter ones are at most this much longer. That drops most of them.
const SLACK: f64 = 1.01;

impl Level {
    /// A node off each corner that juts into open ground and at each end of a teleporter, linked to those that it can see.
    pub fn visibility_graph(&self) -> LevelGraph {
        self.visibility_graph_with_progress(|_| {})
    }

    /// The same. It tells `progress` how much is done, from 0 to 1, from any thread.
    pub fn visibility_graph_with_progress(&self, progress: impl Fn(f64) + Sync) -> LevelGraph {
        self.top_down_graph(|level| level.corners(&progress))
    }

    fn corners(&self, progress: &(dyn Fn(f64) + Sync)) -> LevelGraph {
        let mut made = LevelGraph::new(self, Gait::Shortcuts);
        let ends = self.teleporters().iter().flat_map(|it| <[Cell; 2]>::from(it.ends()));
        let ends = HashSet::<Cell>::from_iter(ends);
        let is_corner = |cell: &Cell| self.is_off_a_corner(*cell) || ends.contains(cell);
        let corners = Vec::from_iter(self.open_cells().filter(is_corner));
        for &cell in &corners {
            let node = made.graph.add_node(cell.centre());
            made.set_home(cell, node);
        }
        let (survey, done) =
            (Survey::new(self, |cell| made.home(cell).is_some()), AtomicUsize::new(0));
        let views = Vec::from_par_iter(corners.par_iter().map(|&from| {
            progress(done.fetch_add(1, Ordering::Relaxed) as f64 / corners.len() as f64);
            let (lit, horizon) = survey.look_from(from);
            (made.worth_linking(from, lit), horizon)
        }));
        link_if_agreed(&mut made, &corners, &views);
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
}

/// Makes each link that one end wants, unless the other end has looked at it and knows a way that will do.
fn link_if_agreed(made: &mut LevelGraph, corners: &[Cell], views: &[(Vec<NodeId>, Horizon)]) {
    for ((from, &cell), (wanted, _)) in (0..).map(NodeId).zip(corners).zip(views) {
        for &to in wanted {
            let (back, horizon) = &views[to.0 as usize];
            let is_new =
                if back.contains(&from) { from < to } else { horizon.falls_short_of(cell) };
            if is_new {
                made.graph.join(from, to);
            }
        }
    }
}

impl LevelGraph {
    /// Those of the `lit` corners that one can see, but for those that a nearer one leads to almost as straight.
    fn worth_linking(&self, from: Cell, lit: Vec<Cell>) -> Vec<NodeId> {
        let at = from.centre();
        let lit =
            lit.into_iter().filter_map(|cell| Some((at.distance(cell.centre()), self.home(cell)?)));
        let mut lit = Vec::from_iter(lit);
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
