//! Jump point search, against the `pathfinding` crate and the contract.

use nav_core::space::Scan;
use nav_core::{BitGrid, Cell, Cost, Found, Grid, JumpSearch, Moves, SearchError};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{self, noise, random_edits, random_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

type Search = JumpSearch<2_048, 2_048>;
type Answer = (Result<Found, SearchError>, Vec<Cell>);

fn baked(level: &Level) -> BitGrid<'static> {
    BitGrid::open(level.bake_bit_grid().leak()).unwrap()
}

/// Runs a search that has been started. Returns its answer and the credits it took.
fn finish<const NODES: usize, const OPEN: usize>(
    search: &mut JumpSearch<NODES, OPEN>,
    grid: &impl Scan,
    slices: &[u32],
) -> (Answer, u64) {
    let (found, credits) = run_sliced(slices, |budget| search.step(grid, budget));
    ((found, grids::cells(search.path::<0>().cell(), search.legs())), credits)
}

fn solve(grid: &impl Scan, start: Cell, goal: Cell, slices: &[u32]) -> (Answer, u64) {
    let mut search = Search::new();
    search.start(grid, start, goal).unwrap();
    finish(&mut search, grid, slices)
}

/// Checks that an answer is the cheapest legal route to `end`, if there is one.
fn check(level: &Level, end: Cell, (found, path): Answer) {
    let expected = grids::distances(level, path[0]).get(&end).copied().ok_or(SearchError::NoPath);
    assert_eq!(found.map(|found| found.cost.0), expected);
    if let Ok(found) = found {
        assert_eq!((found.end, path.last()), (end, Some(&end)));
        assert_eq!(grids::step_costs(level, &path).sum::<u32>(), found.cost.0);
    }
}

/// A level that takes several windows to cross, with few walls.
fn long_query() -> impl Strategy<Value = (Level, Cell, Cell)> {
    let shape = (
        1..130_u16,
        1..14_u16,
        any::<bool>(),
        0..120_u32,
        prop::sample::select(Moves::ALL.to_vec()),
    );
    (shape, any::<u32>(), any::<[u16; 4]>()).prop_map(
        |((long, short, is_tall, walls, moves), seed, ends)| {
            let (width, height) = if is_tall { (short, long) } else { (long, short) };
            let [start, goal] = [0, 2].map(|at| Cell::new(ends[at] % width, ends[at + 1] % height));
            let roll = |cell: Cell| noise(seed, u32::from(cell.y) << 8 | u32::from(cell.x)) % 1_000;
            let level = Level::from_fn(width.into(), height.into(), |cell| {
                roll(cell) >= walls || cell == start || cell == goal
            });
            (level.unwrap().with_moves(moves), start, goal)
        },
    )
}

proptest! {
    #![proptest_config(thimble_tests::seeded(2_000))]

    #[test]
    fn paths_are_the_cheapest_however_sliced((level, start, goal) in prop_oneof![random_query(), long_query()], slices in slicings()) {
        let answer = solve(&baked(&level), start, goal, WHOLE);
        assert_eq!(solve(&baked(&level), start, goal, &slices), answer);
        check(&level, goal, answer.0);
    }

    #[test]
    fn an_overlay_is_as_good_as_an_edited_level((level, start, goal) in prop_oneof![random_query(), long_query()], edits in random_edits(60)) {
        let edits = [edits, vec![(start, true), (goal, true)]].concat();
        let (overlay, grid) = (grids::overlay(&edits), baked(&level));
        check(&grids::edited(&level, &edits), goal, solve(&overlay.on(&grid), start, goal, WHOLE).0);
    }

    #[test]
    fn a_copy_goes_on_alike_and_a_restart_leaves_nothing_behind((level, start, goal) in random_query(), (next, from, to) in random_query(), pieces in 0..300_usize) {
        let (grid, next, mut search) = (baked(&level), baked(&next), Search::new());
        search.start(&grid, start, goal).unwrap();
        run_pieces(pieces, |budget| search.step(&grid, budget));
        assert_eq!(finish(&mut search.clone(), &grid, WHOLE).0, solve(&grid, start, goal, WHOLE).0);
        search.stop();
        search.start(&next, from, to).unwrap();
        assert_eq!(finish(&mut search, &next, WHOLE), solve(&next, from, to, WHOLE));
    }

    #[test]
    fn a_stopped_search_gives_a_way_to_where_it_got((level, start, goal) in random_query(), pieces in 100..200_usize) {
        let (grid, mut search) = (baked(&level), Search::new());
        search.find(&grid, goal, start).ok();
        search.start(&grid, start, goal).unwrap();
        run_pieces(pieces, |budget| search.step(&grid, budget));
        search.stop();
        let (answer, _) = finish(&mut search, &grid, &[1]);
        let found = answer.0.unwrap();
        assert_eq!(found.is_partial, found.end != goal);
        assert_eq!((answer.1.last(), grids::step_costs(&level, &answer.1).sum()), (Some(&found.end), found.cost.0));
    }

    #[test]
    fn too_few_nodes_is_reported_however_the_search_is_sliced((level, start, goal) in random_query(), slices in slicings()) {
        let (grid, mut roomy) = (baked(&level), Search::new());
        let expected = roomy.find(&grid, start, goal);
        let (mut few_nodes, mut few_open) = (JumpSearch::<10, 64>::new(), JumpSearch::<400, 5>::new());
        few_nodes.start(&grid, start, goal).unwrap();
        few_open.start(&grid, start, goal).unwrap();
        let unless = |fits: bool, error| if fits { expected } else { Err(error) };
        assert_eq!(finish(&mut few_nodes, &grid, &slices).0.0, unless(roomy.peak_nodes() <= 10, SearchError::TooManyNodes));
        assert_eq!(finish(&mut few_open, &grid, &slices).0.0, unless(roomy.peak_open() <= 5, SearchError::OpenListFull));
    }

    #[test]
    fn a_search_ends_on_corrupt_data_and_with_another_level_at_each_step((level, start, goal) in random_query(), (other, ..) in random_query(), fill in prop_oneof![Just(255), any::<u8>()]) {
        let mut bytes = level.bake_bit_grid();
        bytes[25..].fill(fill);
        for grids in [[BitGrid::open(&bytes).unwrap(); 2], [baked(&level), baked(&other)]] {
            let (mut search, mut turns) = (Search::new(), grids.iter().cycle());
            let _ = search.start(&grids[0], start, goal);
            let _ = run_sliced(&[1], |budget| search.step(turns.next().unwrap(), budget));
            assert!(search.legs().take(5_000).count() <= 4_096);
        }
    }
}

#[test]
fn an_empty_level_of_the_largest_size_takes_two_nodes() {
    let grid = baked(&Level::from_fn(4_096, 1_024, |_| true).unwrap());
    let mut search = JumpSearch::<2, 1>::new();
    let found = search.find(&grid, Cell::new(4_095, 1_023), Cell::new(0, 1)).unwrap();
    assert_eq!((found.cost, grid.width()), (Cost(1_022 * 17 + 3_073 * 12), 4_096));
    assert_eq!(search.path::<140>().last(), Some(Cell::new(0, 1)));
}
