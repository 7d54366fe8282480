//! The public benchmarks, which are not in the repository. `THIMBLE_DATA` names their folder.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::path::{Path, PathBuf};

use nav_core::{Cell, Direction, Grid, GridSearch};
use thimble_bake::{Level, Query, Scenario};

use crate::grids;

/// A folder of benchmarks. A test that calls this is marked as ignored, and fails without the data.
pub fn folder(name: &str) -> PathBuf {
    optional_folder(name).expect("this test needs THIMBLE_DATA")
}

/// The same, or `None` after a notice.
pub fn optional_folder(name: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("THIMBLE_DATA") else {
        eprintln!("set THIMBLE_DATA to a folder that holds {name}/");
        return None;
    };
    // A relative path is taken from the checkout, wherever cargo runs the test.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(root).join(name);
    assert!(folder.is_dir(), "THIMBLE_DATA is set, but there is no {}", folder.display());
    Some(folder)
}

/// A Moving AI map and the queries of its scenario.
pub fn benchmark(map: &Path) -> (Level, Vec<Query>) {
    let scenario = Scenario::read(map.with_extension("map.scen")).unwrap();
    (Level::read(map).unwrap(), scenario.queries)
}

/// Puts doors of up to five cells where they matter most: from wall to wall, across the most used routes, and apart.
pub fn add_doors(level: &mut Level, queries: &[Query], count: usize) {
    let (mut search, mut uses) =
        (Box::<GridSearch<{ 512 * 512 }, 16_384>>::default(), HashMap::<Cell, usize>::new());
    for query in queries.iter().step_by(queries.len().div_ceil(64)) {
        search.find(level, query.start, query.goal).unwrap();
        grids::cells(query.start, search.legs())
            .into_iter()
            .for_each(|cell| *uses.entry(cell).or_default() += 1);
    }
    let span = |(cell, way): (Cell, Direction)| {
        let cells = successors(Some(cell), |it| Some(it.neighbour(way)))
            .take_while(|&it| level.is_open(it));
        let cells = Vec::from_iter(cells.take(6));
        (!level.is_open(cell.neighbour(way.opposite())) && cells.len() < 6).then_some(cells)
    };
    let starts =
        level.open_cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]);
    let mut spans = Vec::from_iter(starts.filter_map(span));
    spans.sort_by_key(|cells| {
        Reverse(10 * cells.iter().filter_map(|it| uses.get(it)).sum::<usize>() / cells.len())
    });
    for cells in spans {
        let is_apart =
            |door: &[Cell]| door[0].x.abs_diff(cells[0].x).max(door[0].y.abs_diff(cells[0].y)) > 8;
        if level.doors().count() < count && level.doors().all(is_apart) {
            level.add_door(cells);
        }
    }
}
