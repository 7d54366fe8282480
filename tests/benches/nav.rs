//! Grid search beside the `pathfinding` crate. An iteration answers a map's whole scenario.

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use nav_core::{BakedGrid, Cell, Direction, Grid, GridSearch, Path};
use pathfinding::prelude::astar;
use thimble_bake::{Level, Query};
use thimble_tests::data;

/// The peer at its best: nodes are plain numbers, and each cell's moves are worked out beforehand.
struct Peer {
    width: u32,
    successors: Vec<Vec<(u32, u32)>>,
}

impl Peer {
    fn new(level: &Level) -> Self {
        let mut peer =
            Self { width: level.width().into(), successors: vec![vec![]; level.tiles().len()] };
        for cell in level.open_cells() {
            let allowed = level.moves().allowed(level.neighbours(cell));
            let ways = Direction::ALL.into_iter().filter(|&way| allowed >> way as u8 & 1 == 1);
            let node = peer.node(cell) as usize;
            peer.successors[node] =
                ways.map(|way| (peer.node(cell.neighbour(way)), way.cost().0)).collect();
        }
        peer
    }

    fn node(&self, cell: Cell) -> u32 {
        u32::from(cell.y) * self.width + u32::from(cell.x)
    }

    fn cost(&self, &Query { start, goal, .. }: &Query) -> u32 {
        let octile = |node: &u32| {
            let (dx, dy) = (
                (node % self.width).abs_diff(goal.x.into()),
                (node / self.width).abs_diff(goal.y.into()),
            );
            12 * dx.max(dy) + 5 * dx.min(dy)
        };
        let successors = |&node: &u32| self.successors[node as usize].iter().copied();
        let goal = self.node(goal);
        astar(&self.node(start), successors, octile, |&node| node == goal).unwrap().1
    }
}

fn nav(criterion: &mut Criterion) {
    let Some(folder) = data::folder("grids") else { return };
    for name in ["den312d", "lak303d", "brc202d"] {
        let (level, queries) = data::benchmark(&folder.join(name).with_extension("map"));
        let (bytes, peer) = (level.bake_grid(), Peer::new(&level));
        let grid = BakedGrid::open(&bytes).unwrap();
        let mut search = Box::<GridSearch<{ 512 * 512 }, 4_096>>::default();
        let mut thimble = |query: &Query| {
            let found = search.find(&grid, query.start, query.goal).unwrap();
            std::hint::black_box::<Path<256>>(search.path());
            found.cost.0
        };
        assert!(queries.iter().all(|query| thimble(query) == peer.cost(query)));

        let mut group = criterion.benchmark_group(format!("nav/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.bench_function("thimble-astar", |run| {
            run.iter(|| queries.iter().map(&mut thimble).sum::<u32>())
        });
        group.bench_function("pathfinding", |run| {
            run.iter(|| queries.iter().map(|query| peer.cost(query)).sum::<u32>())
        });
    }
}

criterion_group!(benches, nav);
criterion_main!(benches);
