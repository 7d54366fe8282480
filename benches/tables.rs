//! Each look-up table beside A*, for the first move and for the whole path. A* has to finish its
//! search for either. An iteration answers up to 320 queries, spread evenly over a map's scenario.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use nav_core::{
    AreaTable, BakedGrid, BakedTable, Cell, CompressedTable, GridSearch, IndexedTable, MatrixTable,
    NextMove, NodeId, Path,
};
use thimble_bake::{Level, Query, TableKind};
use thimble_tests::{data, tables};

struct Race<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    level: &'a Level,
    queries: &'a [Query],
    /// What A* says that the routes cost in all.
    shortest: u32,
}

impl Race<'_> {
    /// Times a table, once its routes are seen to cost at most so many hundredths more than A*'s.
    fn enter<T: BakedTable>(&mut self, name: &str, table: T, slack: u32) {
        let walk = |it: &Query| tables::walk(self.level, &table, it.start, it.goal).unwrap();
        let cost: u32 = self.queries.iter().map(walk).sum();
        assert!((self.shortest..=self.shortest + self.shortest * slack / 100).contains(&cost));

        // The cells are turned into nodes within the time, since A* is given cells.
        let ends = |query: &Query| -> [NodeId; 2] {
            black_box([query.start, query.goal]).map(|cell: Cell| table.node_at(cell).unwrap())
        };
        let trips = || self.queries.iter().map(ends);
        self.group.bench_function(format!("{name}-first-move"), |run| {
            let first = |[from, to]: [NodeId; 2]| NextMove::next(&table, from, to).unwrap().0;
            run.iter(|| trips().map(first).sum::<u32>());
        });
        self.group.bench_function(format!("{name}-whole-path"), |run| {
            let moves = |[from, to]: [NodeId; 2]| NextMove::route(&table, from, to).count();
            run.iter(|| trips().map(moves).sum::<usize>());
        });
    }
}

fn tables(criterion: &mut Criterion) {
    let Some(folder) = data::optional_folder("grids") else { return };
    for name in ["den312d", "lak303d"] {
        let (level, queries) = data::benchmark(&folder.join(name).with_extension("map"));
        let queries = Vec::from_iter(queries.iter().copied().step_by(queries.len().div_ceil(320)));
        let mut group = criterion.benchmark_group(format!("tables/{name}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);

        let grid = level.bake_grid();
        let grid = BakedGrid::open(&grid).unwrap();
        let mut search = Box::<GridSearch<{ 256 * 256 }, 4_096>>::default();
        let mut astar = || -> u32 {
            let solve = |query: &Query| {
                let found = search.find(&grid, query.start, query.goal).unwrap();
                black_box::<Path<256>>(search.path());
                found.cost.0
            };
            queries.iter().map(solve).sum()
        };
        group.bench_function("thimble-astar", |run| run.iter(&mut astar));

        let mut race = Race { group, level: &level, queries: &queries, shortest: astar() };
        let bake = |kind| level.table(kind).with_limit(u32::MAX).bake().unwrap().bytes;
        race.enter("matrix", MatrixTable::open(&bake(TableKind::Matrix)).unwrap(), 0);
        race.enter("indexed", IndexedTable::open(&bake(TableKind::Indexed)).unwrap(), 0);
        race.enter("area", AreaTable::open(&bake(TableKind::Area)).unwrap(), 5);
        race.enter("compressed", CompressedTable::open(&bake(TableKind::Compressed)).unwrap(), 0);
    }
}

criterion_group!(benches, tables);
criterion_main!(benches);
