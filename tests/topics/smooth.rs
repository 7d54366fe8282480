//! Sight lines, straight legs and curves, against plain geometry.

use std::iter::{from_fn, once};

use nav_core::smooth::{Curve, Sight, Straightener};
use nav_core::{Cell, Corners, Grid, GridSearch, Moves, Path, Point};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{RANDOM_CELLS, all_cells, draw, random_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};

/// Whether a segment meets a solid cell: its inside only, or its edge too.
fn meets_wall(level: &Level, from: Point, to: Point, edges_count: bool) -> bool {
    let is_before = |a: i32, b: i32| a < b || edges_count && a == b;
    all_cells(level).filter(|&cell| !level.is_open(cell)).any(|cell| {
        let (west, north) = (i32::from(cell.x) * 256, i32::from(cell.y) * 256);
        let overlaps =
            |a: i32, b: i32, low: i32| is_before(a.min(b), low + 256) && is_before(low, a.max(b));
        let side = |(x, y): (i32, i32)| {
            (to.x - from.x) * (north + y - from.y) - (to.y - from.y) * (west + x - from.x)
        };
        let sides = [(0, 0), (256, 0), (0, 256), (256, 256)].map(side);
        let is_astride = sides.iter().any(|&side| is_before(side, 0))
            && sides.iter().any(|&side| is_before(0, side));
        overlaps(from.x, to.x, west) && overlaps(from.y, to.y, north) && (is_astride || from == to)
    })
}

fn length(points: &[Point]) -> f64 {
    points.array_windows().map(|[a, b]| f64::from(a.x - b.x).hypot((a.y - b.y).into())).sum()
}

/// The centres of a path's cells, of its corners once straightened, and a curve's points.
fn shapes(level: &Level, start: Cell, goal: Cell, slices: &[u32]) -> [Vec<Point>; 3] {
    let mut search = GridSearch::<RANDOM_CELLS, 1_024>::new();
    search.start_near(level, start, goal).unwrap();
    run_sliced(WHOLE, |budget| search.step(level, budget)).0.unwrap();
    let mut path: Path<RANDOM_CELLS> = search.path();
    let cells = Vec::from_iter(once(start).chain(path.clone()).map(Cell::centre));
    let (mut straightener, mut curve) = (Straightener::new(&path), Curve::new());
    let corners =
        from_fn(|| run_sliced(slices, |budget| straightener.step(level, &mut path, budget)).0);
    let corners = Vec::from_iter(once(start).chain(corners).map(Cell::centre));
    let points = from_fn(|| run_sliced(slices, |budget| curve.step(level, &corners, budget)).0);
    let points = once(start.centre()).chain(points).collect();
    [cells, corners, points]
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    #[test]
    fn between_centres_sight_is_exact_and_mutual((level, start, goal) in random_query()) {
        let (from, to) = (start.centre(), goal.centre());
        let is_clear = Sight::is_clear(&level, from, to);
        assert_eq!(Sight::is_clear(&level, to, from), is_clear);
        let (grazes, enters) = (meets_wall(&level, from, to, true), meets_wall(&level, from, to, false));
        match level.moves() {
            Moves::Four | Moves::Eight(Corners::Never) => assert_eq!(is_clear, !grazes),
            Moves::Eight(Corners::Always) => assert_eq!(is_clear, !enters),
            Moves::Eight(Corners::OneOpen) => assert!(if is_clear { !enters } else { grazes }),
        }
    }

    #[test]
    fn between_any_points_a_wall_blocks_and_nothing_else_does((level, start, goal) in random_query(), offsets in [0..4, 0..4, 0..4, 0..4], unit in prop_oneof![Just(64), 1..86]) {
        let point = |cell: Cell, at: usize| Point { x: i32::from(cell.x) * 256 + offsets[at] * unit, y: i32::from(cell.y) * 256 + offsets[at + 1] * unit };
        let (from, to) = (point(start, 0), point(goal, 2));
        let is_clear = Sight::is_clear(&level, from, to);
        assert_eq!(Sight::is_clear(&level, to, from), is_clear);
        assert!(if is_clear { !meets_wall(&level, from, to, false) } else { meets_wall(&level, from, to, true) });
    }

    #[test]
    fn straight_legs_and_curves_keep_the_ends_and_stay_out_of_walls((level, start, goal) in random_query(), slices in slicings()) {
        let [cells, corners, points] = shapes(&level, start, goal, &slices);
        assert_eq!([corners.last(), points.last()], [cells.last(); 2]);
        assert!(length(&corners) <= length(&cells) + 1e-6 && corners.iter().all(|corner| points.contains(corner)));
        for &[from, to] in corners.array_windows().chain(points.array_windows()) {
            assert!(Sight::is_clear(&level, from, to) && !meets_wall(&level, from, to, false));
        }
        assert_eq!(shapes(&level, start, goal, WHOLE), [cells, corners, points]);
    }
}

#[test]
fn on_open_ground_a_curve_is_the_catmull_rom_spline() {
    let level = Level::from_fn(20, 20, |_| true).unwrap();
    let corners = [(3, 3), (9, 4), (10, 10), (16, 12)].map(|(x, y)| Cell::new(x, y).centre());
    let mut curve = Curve::new();
    let points = Vec::from_iter(from_fn(|| curve.next_point(&level, &corners)));
    for (eighth, point) in (1..=8).zip(&points[8..]) {
        let t = f64::from(eighth) / 8.0;
        let spline = |[a, b, c, d]: [f64; 4]| {
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        let expected =
            (spline(corners.map(|it| it.x.into())), spline(corners.map(|it| it.y.into())));
        assert!((f64::from(point.x) - expected.0).hypot(f64::from(point.y) - expected.1) < 1.0);
    }
}

#[test]
fn sight_does_not_slip_between_two_diagonal_walls_against_the_rule() {
    let (level, start, goal) = draw("S# #G");
    let sees =
        |moves| Sight::is_clear(&level.clone().with_moves(moves), start.centre(), goal.centre());
    assert_eq!(Moves::ALL.map(sees), [false, false, true, false]);
    assert!(!Sight::is_clear(&level, start.centre(), Point { x: i32::MIN, y: i32::MAX }));
}
