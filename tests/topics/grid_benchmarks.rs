//! The Moving AI benchmarks. The slow searches take every query of the small maps and a sample of
//! the others, unless `THIMBLE_EVERY_QUERY` is set.

use std::iter::successors;

use nav_core::search::goal::At;
use nav_core::search::{DStar, Numbered, RoomSearch, Search, Strategy};
use nav_core::{
    BakedGrid, BitGrid, Cell, GridSearch, JumpSearch, LabelSearch, Labels, Path, Pathfinder, Rooms,
    Terrain,
};
use rayon::prelude::*;
use thimble_bake::{Level, Query};
use thimble_tests::{data, grids, rooms};

const CELLS: usize = 512 * 512;

/// For each map, its name, and each query with the length of the legal path that `solve` gave. A map that
/// bakes to nothing has none.
fn lengths<Job: Default>(
    sample: usize,
    bake: fn(&Level) -> Vec<u8>,
    solve: impl Fn(&mut Job, &[u8], Cell, Cell) -> Vec<Cell> + Sync,
) -> Vec<(String, Vec<(Query, f64)>)> {
    let folder = data::folder("grids");
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let maps = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == "map")));
    assert!(!maps.is_empty());
    let measure = |map: &std::path::PathBuf| {
        let (level, queries) = data::benchmark(map);
        let is_sampled =
            level.tiles().len() > 10_000 && std::env::var_os("THIMBLE_EVERY_QUERY").is_none();
        let step = if is_sampled { queries.len().div_ceil(sample) } else { 1 };
        let (bytes, mut job) = (bake(&level), Box::<Job>::default());
        let lengths =
            queries.into_iter().step_by(step).filter(|_| !bytes.is_empty()).map(|query| {
                let path = solve(&mut job, &bytes, query.start, query.goal);
                assert_eq!((path.first(), path.last()), (Some(&query.start), Some(&query.goal)));
                let step_length = |cost| if cost == 12 { 1.0 } else { 2_f64.sqrt() };
                (query, grids::step_costs(&level, &path).map(step_length).sum())
            });
        (map.display().to_string(), lengths.collect())
    };
    let pool = rayon::ThreadPoolBuilder::new().stack_size(64 << 20).build().unwrap();
    pool.install(|| maps.par_iter().with_max_len(1).map(measure).collect())
}

fn assert_published(maps: Vec<(String, Vec<(Query, f64)>)>) {
    for (map, lengths) in maps {
        for (query, length) in lengths {
            let is_close = (length - query.length).abs() <= f64::max(0.006, query.length / 1e3);
            assert!(is_close, "{map}: {query:?} got {length}");
        }
    }
}

fn classic(strategy: Strategy) -> Vec<(String, Vec<(Query, f64)>)> {
    lengths(
        40,
        Level::bake_grid,
        |search: &mut Search<Numbered<Cell, CELLS>, CELLS>, bytes, start, goal| {
            let grid = BakedGrid::open(bytes).unwrap();
            search.find(&Terrain::new(&grid), start, &At(goal), strategy).unwrap();
            search.route(&Terrain::new(&grid)).collect()
        },
    )
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn grid_a_star_gives_the_published_length() {
    assert_published(lengths(
        usize::MAX,
        Level::bake_grid,
        |search: &mut GridSearch<CELLS, 16_384>, bytes, start, goal| {
            search.find(&BakedGrid::open(bytes).unwrap(), start, goal).unwrap();
            grids::cells(start, search.legs())
        },
    ));
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn jump_point_search_gives_the_published_length() {
    assert_published(lengths(
        usize::MAX,
        Level::bake_bit_grid,
        |search: &mut JumpSearch<65_535, 16_384>, bytes, start, goal| {
            search.find(&BitGrid::open(bytes).unwrap(), start, goal).unwrap();
            grids::cells(start, search.legs())
        },
    ));
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn labels_give_the_published_length_on_every_map_but_the_one_of_noise() {
    let bake = |level: &Level| level.labels().bake().unwrap_or_default();
    let mut maps = lengths(usize::MAX, bake, |search: &mut LabelSearch, bytes, start, goal| {
        let (labels, mut path) = (Labels::open(bytes).unwrap(), Path::<4_096>::new());
        search.find_route(&labels, start.centre(), goal.centre(), &mut path).unwrap();
        [start].into_iter().chain(path).collect()
    });
    let refused = Vec::from_iter(maps.extract_if(.., |(_, lengths)| lengths.is_empty()));
    assert!(refused.iter().all(|(map, _)| map.contains("random")), "{refused:?}");
    assert_published(maps);
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn dijkstra_and_general_a_star_give_the_published_length() {
    assert_published(classic(Strategy::DIJKSTRA));
    assert_published(classic(Strategy::A_STAR));
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn d_star_lite_gives_the_published_length() {
    assert_published(lengths(
        30,
        Level::bake_grid,
        |search: &mut DStar<CELLS, 16_384>, bytes, start, goal| {
            let grid = BakedGrid::open(bytes).unwrap();
            let terrain = Terrain::new(&grid);
            search.start(&terrain, start, goal).unwrap();
            search.finish(&terrain).unwrap();
            successors(Some(start), |&at| search.next(&terrain, at)).collect()
        },
    ));
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn the_blind_and_greedy_searches_give_a_legal_path() {
    for strategy in [Strategy::BREADTH_FIRST, Strategy::DEPTH_FIRST, Strategy::GREEDY] {
        let mut lengths = classic(strategy).into_iter().flat_map(|(_, lengths)| lengths);
        assert!(lengths.all(|(query, length)| length >= query.length - 0.006));
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn room_to_room_is_at_most_five_percent_longer_on_each_map() {
    let bake = |level: &Level| level.bake_rooms(16).unwrap();
    let maps = lengths(400, bake, |search: &mut RoomSearch<32_768, 8_192>, bytes, start, goal| {
        let rooms = Rooms::open(bytes).unwrap();
        rooms::walk(search, &rooms, &Terrain::new(rooms.grid()), start, goal).unwrap().1
    });
    for (map, mut lengths) in maps {
        lengths.retain(|(query, _)| query.length > 0.0);
        let ratios = lengths.iter().map(|(query, length)| length / query.length);
        let mean = ratios.sum::<f64>() / lengths.len() as f64;
        println!("{map}: {:.1}% longer", 100.0 * (mean - 1.0));
        assert!(mean <= 1.05);
    }
}
