//! Generalised cylinders: the centre lines of open ground, which meet at junctions.
//!
//! The ground is worn away from the walls inwards, never parting or joining anything, until lines
//! one cell wide are left. Each is then drawn with as few nodes as will follow it.

use std::collections::{HashMap, HashSet};

use nav_core::space::Gait;
use nav_core::{Cell, Direction, Grid, NodeId};

use super::LevelGraph;
use crate::Level;

const SIDES: [Direction; 4] =
    [Direction::North, Direction::South, Direction::West, Direction::East];

/// How many cells a link may stray from the centre line.
const MAX_STRAY: f64 = 1.0;

/// How many cells of the centre line one link may stand for, since an agent joins it only at nodes.
const MAX_RUN: usize = 12;

impl Level {
    /// Nodes along the middle of each room and passage, and where those meet.
    pub fn corridor_graph(&self) -> LevelGraph {
        self.top_down_graph(Self::corridors)
    }

    fn corridors(&self) -> LevelGraph {
        let (lines, mut made) = (self.centre_lines(), LevelGraph::new(self, Gait::Along));
        let ways = |cell: Cell| {
            SIDES.map(|way| cell.neighbour(way)).into_iter().filter(|&it| lines.is_open(it))
        };
        let (mut nodes, mut walked) = (HashMap::<Cell, NodeId>::new(), HashSet::new());
        // Junctions and ends come first. What is left after them is rings.
        let (stops, rest): (Vec<_>, Vec<_>) =
            lines.open_cells().partition(|&it| ways(it).count() != 2);
        nodes.extend(stops.iter().map(|&cell| (cell, made.graph.add_node(cell.centre()))));
        for start in stops.into_iter().chain(rest) {
            for second in ways(start) {
                if walked.contains(&(start, second)) {
                    continue;
                }
                let mut line = vec![start, second];
                while let &[.., before, last] = line.as_slice()
                    && last != start
                    && !nodes.contains_key(&last)
                {
                    line.extend(ways(last).find(|&next| next != before));
                }
                walked.extend(line.array_windows().flat_map(|&[a, b]| [(a, b), (b, a)]));
                for ends in made.straight_runs(&line) {
                    let [from, to] = ends.map(|it| {
                        *nodes.entry(it).or_insert_with(|| made.graph.add_node(it.centre()))
                    });
                    made.graph.join(from, to);
                }
            }
        }
        made.complete()
    }

    /// For each cell, how many steps of any of the eight kinds the nearest wall is away.
    fn depths(&self) -> Vec<u16> {
        let mut depths =
            Vec::from_iter(self.tiles().iter().map(|&is_open| if is_open { u16::MAX } else { 0 }));
        let cells = Vec::from_iter(self.open_cells());
        for &cell in cells.iter().chain(cells.iter().rev()) {
            let depth = |way| self.index(cell.neighbour(way)).map_or(0, |at| depths[at]);
            let least = Direction::ALL.map(depth).into_iter().min().unwrap_or(0);
            if let Some(at) = self.index(cell) {
                depths[at] = depths[at].min(least.saturating_add(1));
            }
        }
        depths
    }

    fn centre_lines(&self) -> Self {
        let (depths, mut left) = (self.depths(), self.clone());
        let depth = |cell| self.index(cell).map_or(0, |at| depths[at]);
        let mut cells = Vec::from_iter(self.open_cells());
        cells.sort_by_key(|&cell| depth(cell));
        let may_go = |left: &Self, cell: Cell| {
            let ring = left.neighbours(cell);
            // A side counts unless the next corner and side are open too, which join it to the next.
            let parts =
                (ring & !(ring.rotate_right(1) & ring.rotate_right(2)) & 0b1010_1010).count_ones();
            let is_middle =
                || Direction::ALL.iter().all(|&way| depth(cell.neighbour(way)) <= depth(cell));
            parts == 1 && !((ring & 0b1010_1010).count_ones() == 1 && is_middle())
        };
        for layer in cells.chunk_by(|&a, &b| depth(a) == depth(b)) {
            let mut waiting = layer.to_vec();
            while !waiting.is_empty() {
                let mut freed = Vec::new();
                for side in SIDES {
                    let is_bare =
                        |&cell: &Cell| left.is_open(cell) && !left.is_open(cell.neighbour(side));
                    for cell in Vec::from_iter(waiting.iter().copied().filter(is_bare)) {
                        if left.is_open(cell) && may_go(&left, cell) {
                            left.close(cell);
                            freed.extend(Direction::ALL.map(|way| cell.neighbour(way)));
                        }
                    }
                }
                freed.retain(|&cell| left.is_open(cell) && depth(cell) <= depth(layer[0]));
                freed.sort_unstable_by_key(|cell| (cell.y, cell.x));
                freed.dedup();
                waiting = freed;
            }
        }
        left
    }
}

impl LevelGraph {
    /// Cuts a line of cells where it strays furthest, until each part is near enough to straight and
    /// clear of walls (Douglas and Peucker, 1973).
    fn straight_runs(&self, line: &[Cell]) -> Vec<[Cell; 2]> {
        let (mut runs, mut waiting) = (Vec::new(), vec![line]);
        while let Some(part @ &[from, ref inner @ .., to]) = waiting.pop() {
            let span = |it: Cell| {
                (f64::from(it.x) - f64::from(from.x), f64::from(it.y) - f64::from(from.y))
            };
            let stray = |&cell: &Cell| {
                let ((x, y), (along_x, along_y)) = (span(cell), span(to));
                let share = ((x * along_x + y * along_y)
                    / (along_x.powi(2) + along_y.powi(2)).max(1.0))
                .clamp(0.0, 1.0);
                ((x - share * along_x).powi(2) + (y - share * along_y).powi(2)).sqrt()
            };
            match inner.iter().map(stray).zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((stray, at))
                    if stray > MAX_STRAY || !self.sees(from.centre(), to.centre()) =>
                {
                    waiting.extend([&part[at..], &part[..=at]]);
                }
                _ if inner.len() >= MAX_RUN => {
                    waiting.extend([&part[part.len() / 2..], &part[..=part.len() / 2]]);
                }
                _ => runs.push([from, to]),
            }
        }
        runs
    }
}
