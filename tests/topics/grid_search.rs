//! Grid A*, against the `pathfinding` crate and the contract.

use std::task::Poll;

use nav_core::{
    BakedGrid, Budget, Cell, Corners, Cost, Found, Grid, GridSearch, Moves, Path, SearchError,
    TileMap,
};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{self, RANDOM_CELLS, draw, random_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};

type Search = GridSearch<RANDOM_CELLS, 1_024>;
type Answer = (Result<Found, SearchError>, Vec<Cell>);

/// Runs a search that has been started. Returns its answer and the credits it took.
fn finish<const OPEN: usize>(
    search: &mut GridSearch<RANDOM_CELLS, OPEN>,
    grid: &impl Grid,
    slices: &[u32],
) -> (Answer, u64) {
    let (found, credits) = run_sliced(slices, |budget| search.step(grid, budget));
    let start = search.path::<0>().cell();
    ((found, grids::cells(start, search.legs())), credits)
}

fn solve(grid: &impl Grid, start: Cell, goal: Cell, slices: &[u32]) -> (Answer, u64) {
    let mut search = Search::new();
    search.start(grid, start, goal).unwrap();
    finish(&mut search, grid, slices)
}

/// Checks that a route is legal, ends where it says, and is the cheapest way there.
fn check_route(level: &Level, found: Found, path: &[Cell]) {
    assert_eq!(path.last(), Some(&found.end));
    assert_eq!(grids::step_costs(level, path).sum::<u32>(), found.cost.0);
    assert_eq!(grids::distances(level, path[0])[&found.end], found.cost.0);
}

proptest! {
    #![proptest_config(thimble_tests::seeded(2_000))]

    #[test]
    fn paths_are_as_cheap_as_the_pathfinding_crates((level, start, goal) in random_query()) {
        let ((found, path), _) = solve(&level, start, goal, WHOLE);
        let expected = grids::distances(&level, start).get(&goal).copied().ok_or(SearchError::NoPath);
        assert_eq!(found.map(|found| found.cost.0), expected);
        if let Ok(found) = found {
            assert!(found.end == goal && !found.is_partial);
            check_route(&level, found, &path);
        }
    }

    #[test]
    fn every_kind_of_grid_has_the_same_cells_and_paths((level, start, goal) in random_query()) {
        let bytes = level.bake_grid();
        let baked = BakedGrid::open(&bytes).unwrap();
        let with_part_of_a_row = [level.tiles(), &vec![true; usize::from(level.width() - 1)]].concat();
        let tiles = TileMap::new(&with_part_of_a_row, level.width(), |&open| open).with_moves(level.moves());
        for cell in (0..23 * 23).map(|i| Cell::new(i % 23, i / 23)).chain([Cell::new(u16::MAX, u16::MAX)]) {
            assert_eq!([baked.is_open(cell), tiles.is_open(cell)], [level.is_open(cell); 2]);
            if level.contains(cell) {
                assert_eq!([baked.neighbours(cell), tiles.neighbours(cell)], [level.neighbours(cell); 2]);
            }
        }
        let expected = solve(&level, start, goal, WHOLE).0;
        assert_eq!(solve(&baked, start, goal, WHOLE).0, expected);
        assert_eq!(solve(&tiles, start, goal, WHOLE).0, expected);
    }



    #[test]
    fn a_stopped_search_gives_the_cheapest_way_to_where_it_got((level, start, goal) in random_query(), pieces in 0..100_usize) {
        let mut search = Search::new();
        search.find(&level, goal, start).ok();
        search.start(&level, start, goal).unwrap();
        run_pieces(pieces, |budget| search.step(&level, budget));
        search.stop();
        let ((found, path), _) = finish(&mut search, &level, &[1]);
        assert_eq!(found.unwrap().is_partial, found.unwrap().end != goal);
        check_route(&level, found.unwrap(), &path);
    }

    #[test]
    fn with_no_path_stop_leads_to_the_closest_cell_that_can_be_reached((level, start, goal) in random_query()) {
        let mut search = Search::new();
        search.find(&level, start, goal).ok();
        search.stop();
        let ((found, path), _) = finish(&mut search, &level, WHOLE);
        let open_ground = Level::from_fn(20, 20, |_| true).unwrap().with_moves(level.moves());
        let from_goal = grids::distances(&open_ground, goal);
        let closest = grids::distances(&level, start).keys().map(|cell| from_goal[cell]).min();
        assert_eq!(Some(from_goal[&found.unwrap().end]), closest);
        check_route(&level, found.unwrap(), &path);
    }

    #[test]
    fn near_a_solid_or_walled_in_goal_is_the_closest_cell_by_the_shortest_way((level, start, _) in random_query(), goal in grids::random_cell()) {
        let mut search = Search::new();
        let started = search.start_near(&level, start, goal);
        assert_eq!(started, if level.contains(goal) { Ok(()) } else { Err(SearchError::GoalOffMap) });
        if let ((Ok(found), path), _) = finish(&mut search, &level, &[1]) {
            let from_goal = grids::distances(&Level::from_fn(20, 20, |_| true).unwrap().with_moves(level.moves()), goal);
            let best = grids::distances(&level, start).iter().map(|(cell, &cost)| (from_goal[cell], cost)).min();
            assert_eq!((Some((from_goal[&found.end], found.cost.0)), found.is_partial), (best, found.end != goal));
            check_route(&level, found, &path);
        } else {
            assert!(started.is_err());
        }
    }

    #[test]
    fn an_overlay_is_as_good_as_an_edited_level((level, start, goal) in random_query(), edits in grids::random_edits(40)) {
        let edits = [edits, vec![(start, true), (goal, true)]].concat();
        let expected = solve(&grids::edited(&level, &edits), start, goal, WHOLE).0;
        assert_eq!(solve(&grids::overlay(&edits).on(&level), start, goal, WHOLE).0, expected);
    }

    #[test]
    fn a_small_open_list_gives_the_same_path_or_says_it_is_full((level, start, goal) in random_query(), slices in slicings()) {
        let (mut roomy, mut cramped) = (Search::new(), GridSearch::<RANDOM_CELLS, 12>::new());
        let expected = roomy.find(&level, start, goal);
        cramped.start(&level, start, goal).unwrap();
        let ((found, _), _) = finish(&mut cramped, &level, &slices);
        assert_eq!(found, if roomy.peak_open() <= 12 { expected } else { Err(SearchError::OpenListFull) });
    }

    #[test]
    fn a_search_ends_even_if_another_level_is_lent_at_each_step((level, start, goal) in random_query(), (other, ..) in random_query()) {
        let (mut search, mut levels) = (Search::new(), [&level, &other].into_iter().cycle());
        search.start(&level, start, goal).unwrap();
        let (found, _) = run_sliced(&[1], |budget| search.step(levels.next().unwrap(), budget));
        assert!(search.legs().take(RANDOM_CELLS + 1).count() <= RANDOM_CELLS);
        assert!(matches!(found, Ok(_) | Err(SearchError::NoPath)));
    }
}

#[test]
fn each_corner_rule_allows_its_own_steps() {
    let cost = |picture, moves| {
        let (level, start, goal) = draw(picture);
        Search::new().find(&level.with_moves(moves), start, goal).ok().map(|found| found.cost.0)
    };
    let rules = [Corners::Never, Corners::OneOpen, Corners::Always].map(Moves::Eight);
    assert_eq!(rules.map(|moves| cost("S# .G", moves)), [Some(24), Some(17), Some(17)]);
    assert_eq!(rules.map(|moves| cost("S# #G", moves)), [None, None, Some(17)]);
    assert_eq!(cost("S. .G", Moves::Four), Some(24));
}

#[test]
fn each_bad_query_has_its_own_answer_and_the_next_query_works() {
    let (level, start, goal) = draw("S.# ..G");
    let (wall, outside) = (Cell::new(2, 0), Cell::new(3, 0));
    let mut search = Search::new();
    assert_eq!(search.step(&level, &mut Budget::new(1)), Poll::Ready(Err(SearchError::NotStarted)));
    for (from, to, error) in [
        (outside, goal, SearchError::StartOffMap),
        (wall, goal, SearchError::StartInWall),
        (start, outside, SearchError::GoalOffMap),
        (start, wall, SearchError::GoalInWall),
    ] {
        assert_eq!(search.start(&level, from, to), Err(error));
        search.stop();
        assert_eq!(search.step(&level, &mut Budget::new(1)), Poll::Ready(Err(error)));
        assert_eq!(search.path::<4>().count(), 0);
        assert_eq!(search.find(&level, start, goal).unwrap().cost, Cost(29));
    }
    assert_eq!(GridSearch::<5, 8>::new().find(&level, start, goal), Err(SearchError::TooManyCells));
    assert_eq!(GridSearch::<6, 0>::new().find(&level, start, goal), Err(SearchError::OpenListFull));
    let too_wide = TileMap::new(&[(); 4_097], 4_097, |()| true);
    assert_eq!(search.find(&too_wide, start, start), Err(SearchError::LevelTooLarge));
}

#[test]
fn a_start_that_is_the_goal_is_a_path_of_no_steps() {
    let (level, start, _) = draw(".S.");
    let ((found, path), _) = solve(&level, start, start, &[1]);
    assert_eq!(
        (found.unwrap().cost, found.unwrap().is_partial, path),
        (Cost(0), false, vec![start])
    );
}

#[test]
fn the_longest_estimate_fits_and_long_runs_are_split() {
    let run = || {
        let level = TileMap::new(&[(); 1 << 22], 4_096, |()| true).with_moves(Moves::Four);
        let mut search = Box::<GridSearch<{ 1 << 22 }, 16_384>>::default();
        let found = search.find(&level, Cell::new(4_095, 1_023), Cell::new(0, 0)).unwrap();
        assert_eq!(found.cost, Cost(12 * (4_095 + 1_023)));
        assert_eq!(search.path::<200>().last(), Some(Cell::new(0, 0)));
    };
    std::thread::Builder::new().stack_size(32 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn an_agent_with_a_short_path_gets_there_by_searching_again() {
    let (level, mut at, goal) = draw(
        "S#...#.
         .#.#.#.
         ...#..G",
    );
    let (mut search, mut steps, mut searches) = (Search::new(), 0, 0);
    while at != goal {
        search.find(&level, at, goal).unwrap();
        let mut path: Path<2> = search.path();
        (steps, searches, at) = (steps + path.by_ref().count(), searches + 1, path.cell());
        assert_eq!(path.is_cut_off(), at != goal);
    }
    assert_eq!((steps, searches), (12, 3));
}

#[test]
fn only_the_cells_on_the_starts_side_of_a_wall_are_explored() {
    let (level, start, goal) = draw("S..#.G");
    let mut search = Search::new();
    let explored =
        |search: &Search| Vec::from_iter((0..8).filter(|&x| search.has_explored(Cell::new(x, 0))));
    assert_eq!(search.find(&level, start, goal), Err(SearchError::NoPath));
    assert_eq!(explored(&search), [0, 1, 2]);
    search.start(&level, goal, start).unwrap();
    assert!(explored(&search).is_empty());
}
