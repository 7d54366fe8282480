//! Grid A* with weights, against the `pathfinding` crate and the contract.

use nav_core::search::{CompactSearch, WeightedSearch};
use nav_core::{Cell, Cost, Found, Path, Pathfinder, SearchError, Terrain, TileMap};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{self, RANDOM_CELLS, noise, random_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

type Search = WeightedSearch<RANDOM_CELLS, 2_048>;

type Compact = CompactSearch<{ 2 * RANDOM_CELLS }, 2_048>;

/// The least weight, how many weights there are from zero, and a seed.
type Weights = (u8, u32, u32);

fn weights() -> impl Strategy<Value = Weights> {
    (prop_oneof![4 => 0..4_u8, 1 => any::<u8>()], prop_oneof![1..24_u32, Just(256)], any::<u32>())
}

fn weight((_, count, seed): Weights) -> impl Fn(Cell) -> u8 + Copy {
    move |cell| (noise(seed, u32::from(cell.y) << 8 | u32::from(cell.x)) % count) as u8
}

fn finish<const OPEN: usize>(
    search: &mut WeightedSearch<RANDOM_CELLS, OPEN>,
    level: &Level,
    weights: Weights,
    slices: &[u32],
) -> (Result<Found, SearchError>, Vec<Cell>, u64) {
    let (found, credits) = run_sliced(slices, |budget| search.step(level, weight(weights), budget));
    (found, grids::cells(search.path::<0>().cell(), search.legs()), credits)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(3_000))]

    #[test]
    fn whole_and_stopped_paths_are_the_cheapest_at_any_weights((level, start, goal) in random_query(), weights in weights(), pieces in prop_oneof![Just(usize::MAX), 0..200_usize]) {
        let price = |to, length| length * u32::from(weight(weights)(to).max(weights.0).max(1));
        let links = |&from: &Cell| Vec::from_iter(grids::steps(&level, from).map(|(to, length)| (to, price(to, length))));
        let cheapest = |end| dijkstra(&start, links, |&cell| cell == end).map(|(_, cost)| Cost(cost));
        let mut search = Search::new();
        search.start(&level, start, goal, weights.0).unwrap();
        run_pieces(pieces, |budget| search.step(&level, weight(weights), budget));
        if pieces == usize::MAX {
            assert_eq!(search.finish(&level, weight(weights)).map(|found| found.cost), cheapest(goal).ok_or(SearchError::NoPath));
        }
        search.stop();
        let (found, path, _) = finish(&mut search, &level, weights, WHOLE);
        let Found { end, cost, is_partial, .. } = found.unwrap();
        let walked = grids::step_costs(&level, &path).zip(&path[1..]).map(|(length, &to)| price(to, length)).sum();
        assert_eq!((path.last(), Some(cost), cost, is_partial), (Some(&end), cheapest(end), Cost(walked), end != goal));
    }

    #[test]
    fn a_compact_search_gives_the_cheapest_path_or_says_that_it_passes_the_ceiling((level, start, goal) in random_query(), weights in weights(), scale in prop_oneof![3 => Just(1_u16), 1 => 1..256_u16]) {
        let weight = |cell| (u16::from(weight(weights)(cell)) * scale).max(weights.0.max(1).into());
        let links = |&from: &Cell| Vec::from_iter(grids::steps(&level, from).map(|(to, length)| (to, length * u32::from(weight(to)))));
        let (terrain, mut search, mut path) = (Terrain::new(&level).with_weights(weights.0.into(), weight), Compact::new(), Path::<RANDOM_CELLS>::new());
        let answer = search.find_route(&terrain, start.centre(), goal.centre(), &mut path);
        match dijkstra(&start, links, |&cell| cell == goal) {
            None => assert!(matches!(answer, Err(SearchError::NoPath | SearchError::CostOverflow))),
            Some((_, 60_001..)) => assert_eq!(answer, Err(SearchError::CostOverflow)),
            Some((_, cheapest)) => {
                let cells = Vec::from_iter([start].into_iter().chain(path));
                let walked = grids::step_costs(&level, &cells).zip(&cells[1..]).map(|(length, &to)| length * u32::from(weight(to))).sum();
                let said = budget_core::finish(|budget| search.step(&terrain, budget)).map(|found| found.cost.0);
                assert_eq!((answer, cells.last(), said, walked), (Ok(()), Some(&goal), Ok(cheapest), cheapest));
            }
        }
    }

    #[test]
    fn weights_that_change_at_every_piece_hide_no_path((level, start, goal) in random_query(), seed: u32) {
        fn end<P: Pathfinder<W, Part = nav_core::route::Stride>, W>(mut search: P, world: &W, [start, goal]: [Cell; 2], change: impl Fn()) -> Option<Vec<Cell>> {
            let mut path = Path::<RANDOM_CELLS>::new();
            search.start(world, start.centre(), goal.centre()).unwrap();
            let (answer, _) = run_sliced(&[1], |budget| {
                change();
                search.write(world, &mut path, budget)
            });
            answer.ok().map(|()| Vec::from_iter([start].into_iter().chain(path)))
        }
        let now = std::cell::Cell::new(seed);
        let terrain = Terrain::new(&level).with_weights(1, |cell| weight((1, 9, now.get()))(cell).into());
        let change = || now.set(now.get().wrapping_add(1));
        let is_joined = dijkstra(&start, |&from| Vec::from_iter(grids::steps(&level, from)), |&cell| cell == goal).is_some();
        for cells in [end(Search::new(), &terrain, [start, goal], change), end(Compact::new(), &terrain, [start, goal], change)] {
            let ends = cells.map(|cells| (grids::step_costs(&level, &cells).count() + 1 == cells.len(), cells[cells.len() - 1]));
            assert_eq!(ends, is_joined.then_some((true, goal)));
        }
    }

    #[test]
    fn neither_slicing_nor_an_earlier_search_changes_anything((level, start, goal) in random_query(), weights in weights(), pieces in 0..200_usize, slices in slicings()) {
        let (mut used, mut fresh, mut cramped) = (Search::new(), Search::new(), WeightedSearch::<RANDOM_CELLS, 20>::new());
        used.start(&level, goal, start, 1).unwrap();
        run_pieces(pieces, |budget| used.step(&level, |_| 9, budget));
        used.start(&level, start, goal, weights.0).unwrap();
        fresh.start(&level, start, goal, weights.0).unwrap();
        cramped.start(&level, start, goal, weights.0).unwrap();
        let expected = finish(&mut fresh, &level, weights, WHOLE);
        assert_eq!(finish(&mut used, &level, weights, &slices), expected);
        let expected = if fresh.peak_open() <= 20 { expected.0 } else { Err(SearchError::OpenListFull) };
        assert_eq!(finish(&mut cramped, &level, weights, &slices).0, expected);
    }
}

#[test]
fn a_route_past_the_greatest_cost_is_an_error() {
    // One corridor winds to and fro, for 2,048 × 200 steps of 12 × 255.
    let tiles = Vec::from_iter(
        (0..2_048 * 399)
            .map(|at| matches!((at / 2_048 % 4, at % 2_048), (0 | 2, _) | (1, 2_047) | (3, 0))),
    );
    let run = move || {
        let (level, mut search) = (
            TileMap::new(&tiles, 2_048, |&open| open),
            Box::<WeightedSearch<{ 2_048 * 399 }, 8>>::default(),
        );
        search.start(&level, Cell::new(0, 0), Cell::new(0, 398), 1).unwrap();
        assert_eq!(search.finish(&level, |_| 255), Err(SearchError::CostOverflow));
    };
    std::thread::Builder::new().stack_size(32 << 20).spawn(run).unwrap().join().unwrap();
}
