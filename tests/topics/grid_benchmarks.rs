//! The Moving AI benchmarks.

use nav_core::{BakedGrid, GridSearch};
use rayon::prelude::*;
use thimble_tests::{data, grids};

#[test]
fn every_query_gets_a_legal_path_of_the_published_length() {
    let Some(folder) = data::folder("grids") else { return };
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "map")).collect();
    assert!(!maps.is_empty());
    rayon::ThreadPoolBuilder::new().stack_size(16 << 20).build().unwrap().install(|| {
        maps.par_iter().for_each(|map| {
            let (level, queries) = data::benchmark(map);
            let bytes = level.bake_grid();
            let grid = BakedGrid::open(&bytes).unwrap();
            let new = Box::<GridSearch<{ 512 * 512 }, 16_384>>::default;
            queries.par_iter().for_each_init(new, |search, query| {
                search.find(&grid, query.start, query.goal).unwrap();
                let path = grids::cells(query.start, search.legs());
                let step_length = |cost| if cost == 12 { 1.0 } else { 2_f64.sqrt() };
                let length: f64 = grids::step_costs(&level, &path).map(step_length).sum();
                let is_close = (length - query.length).abs() <= f64::max(0.006, query.length / 1e3);
                assert!(is_close, "{}: {query:?} got {length}", map.display());
                assert_eq!(path.last(), Some(&query.goal));
            });
        });
    });
}
