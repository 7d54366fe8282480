//! Shadowcasting, against a plain version in exact fractions; and how it relates to a line of sight.

use std::collections::BTreeSet;

use hexx::Hex;
use nav_core::smooth::Sight;
use nav_core::space::CellSet;
use nav_core::tactics::{FieldOfView, Viewpoint, Vision};
use nav_core::{BakedGrid, Cell, Grid, Point, SearchError, Stagger, TileMap};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{
    self, all_cells, draw, hexagon, hexagon_cell, noise, random_edits, random_query,
    random_query_of_any_shape,
};
use thimble_tests::seeded;

/// A numerator over a positive denominator.
type Slope = (i64, i64);

/// Ford's algorithm as he gives it, with recursion. `cell` places a row's column, unless that is out of range.
fn scan(
    level: &impl Grid,
    cell: &dyn Fn(i64, i64) -> Cell,
    (depth, most): (i64, i64),
    [mut start, end]: [Slope; 2],
    seen: &mut BTreeSet<Cell>,
) {
    let first = (2 * depth * start.0 + start.1).div_euclid(2 * start.1);
    let last = -(end.1 - 2 * depth * end.0).div_euclid(2 * end.1);
    let mut was_open = None;
    for column in (first..=last).filter(|_| depth <= most) {
        let (is_open, border) = (level.is_open(cell(depth, column)), (2 * column - 1, 2 * depth));
        if !is_open || column * start.1 >= depth * start.0 && column * end.1 <= depth * end.0 {
            seen.insert(cell(depth, column));
        }
        match (was_open.replace(is_open), is_open) {
            (Some(false), true) => start = border,
            (Some(true), false) => scan(level, cell, (depth + 1, most), [start, border], seen),
            _ => {}
        }
    }
    if was_open == Some(true) {
        scan(level, cell, (depth + 1, most), [start, end], seen);
    }
}

fn plain_view(level: &impl Grid, eye: Cell, radius: u8) -> BTreeSet<Cell> {
    let (mut seen, rows) = (BTreeSet::from([eye]), (1, radius.into()));
    if let Some(stagger) = level.stagger() {
        for turns in 0..6 {
            let way = |depth: i64, column: i64| {
                Hex::new((depth - column) as i32, column as i32).rotate_cw(turns)
            };
            let cell =
                |depth, column| hexagon_cell(stagger, hexagon(stagger, eye) + way(depth, column));
            scan(level, &cell, rows, [(0, 1), (1, 1)], &mut seen);
        }
    } else {
        for [a, b, c, d] in [[0, 1, -1, 0], [0, 1, 1, 0], [1, 0, 0, 1], [-1, 0, 0, 1]] {
            let along = |at: u16, by: i64| at.wrapping_add(by as u16);
            let cell = |depth, column| {
                Cell::new(
                    along(eye.x, a * depth + b * column),
                    along(eye.y, c * depth + d * column),
                )
            };
            scan(level, &cell, rows, [(-1, 1), (1, 1)], &mut seen);
        }
        seen.retain(|cell| {
            f64::from(cell.x.abs_diff(eye.x)).hypot(cell.y.abs_diff(eye.y).into())
                <= f64::from(radius) + 1e-9
        });
    }
    seen.into_iter().filter(|&cell| level.contains(cell)).collect()
}

fn view(level: &impl Grid, viewpoint: Viewpoint) -> BTreeSet<Cell> {
    let mut seen = CellSet::<8, 250>::new();
    FieldOfView::<120>::new().find(level, viewpoint, &mut seen).unwrap();
    seen.iter().collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_view_equals_the_plain_one_with_walls_and_without((level, eye, _) in random_query_of_any_shape(), radius in 0..24_u8) {
        let mut expected = plain_view(&level, eye, radius);
        prop_assert_eq!(&view(&level, Viewpoint::new(eye, radius)), &expected);
        expected.retain(|&cell| level.is_open(cell));
        prop_assert_eq!(view(&level, Viewpoint::new(eye, radius).without_walls()), expected);
    }

    #[test]
    fn it_is_the_same_on_tiles_baked_data_and_doors((level, eye, _) in random_query(), edits in random_edits(6)) {
        let (bytes, doors, viewpoint) = (level.bake_grid(), grids::overlay(&edits), Viewpoint::new(eye, 19));
        let (baked, expected) = (BakedGrid::open(&bytes).unwrap(), plain_view(&level, eye, 19));
        prop_assert_eq!(&view(&baked, viewpoint), &expected);
        prop_assert_eq!(&view(&TileMap::new(level.tiles(), level.width(), |&it| it), viewpoint), &expected);
        let slow = TileMap::by_cell(level.tiles(), level.width(), |cell, _| level.is_open(cell)).with_test_credits(900);
        prop_assert_eq!(&view(&slow, viewpoint), &expected);
        prop_assert_eq!(view(&doors.on(&baked), viewpoint), plain_view(&grids::edited(&level, &edits), eye, 19));
    }

    #[test]
    fn it_is_symmetric_and_sees_all_that_a_line_of_sight_does((level, eye, _) in random_query_of_any_shape()) {
        let seen = view(&level, Viewpoint::new(eye, 40));
        for cell in level.open_cells() {
            prop_assert_eq!(seen.contains(&cell), view(&level, Viewpoint::new(cell, 40)).contains(&eye));
            let is_clear = Sight::is_clear(&level, eye.centre(), cell.centre());
            prop_assert!(is_clear == seen.contains(&cell) || !is_clear && level.stagger().is_none(), "{cell:?}");
        }
    }

    #[test]
    fn a_cone_keeps_the_cells_that_a_vision_would_look_at((level, eye, other) in random_query_of_any_shape(), degrees in 0..400_u16) {
        let (facing, vision) = (Point::from_units(other.x as i16 - 4, other.y as i16 - 4), Vision::new(40, degrees));
        let open = grids::edited(&level, &Vec::from_iter(all_cells(&level).map(|cell| (cell, true))));
        let mut expected = view(&level, Viewpoint::new(eye, 40));
        expected.retain(|&cell| match level.stagger() {
            Some(stagger) => vision.look_on_hexagons(stagger, eye, facing, cell).finish(&open),
            None => vision.look(eye.centre(), facing, cell.centre()).finish(&open),
        });
        prop_assert_eq!(view(&level, Viewpoint::new(eye, 40).with_cone(facing, degrees)), expected);
    }

    #[test]
    fn vision_sees_a_wall_that_only_hides_itself_and_none_that_is_walled_in((level, eye, _) in random_query()) {
        for wall in all_cells(&level).filter(|&cell| !level.is_open(cell)) {
            let is_seen = Vision::new(40, 360).look(eye.centre(), Point::default(), wall.centre()).finish(&level);
            let is_in_line = Sight::is_clear(&grids::edited(&level, &[(wall, true)]), eye.centre(), wall.centre());
            let has_face = all_cells(&level).any(|cell| cell.chebyshev(wall) == 1 && level.is_open(cell));
            prop_assert!(is_seen >= is_in_line && is_seen <= has_face, "{wall:?}");
        }
    }
}

#[test]
fn fixed_point_slopes_are_exact_to_the_greatest_radius_among_any_number_of_pillars() {
    for (seed, one_in) in [(1, 8), (2, 40), (3, 200), (4, 900), (5, 3_000)] {
        let is_open =
            |Cell { x, y }| !noise(seed, u32::from(y) << 16 | u32::from(x)).is_multiple_of(one_in);
        let (level, eye) = (Level::from_fn(250, 250, is_open).unwrap(), Cell::new(123, 126));
        for level in [level.clone().with_hexagons(Stagger::ALL[seed as usize % 4]), level] {
            assert_eq!(view(&level, Viewpoint::new(eye, 120)), plain_view(&level, eye, 120));
        }
    }
}

#[test]
fn the_most_beams_that_a_radius_allows_all_fit() {
    // A comb just short of the radius splits each sector as often as can be.
    let eye = Cell::new(30, 30);
    let level =
        Level::from_fn(61, 61, |cell| cell.chebyshev(eye) != 20 || (cell.x + cell.y) % 2 == 0)
            .unwrap();
    let mut seen = CellSet::<2, 61>::new();
    FieldOfView::<30>::new().find(&level, Viewpoint::new(eye, 30), &mut seen).unwrap();
    assert_eq!(BTreeSet::from_iter(seen.iter()), plain_view(&level, eye, 30));
}

#[test]
fn vision_sees_every_wall_of_the_room_that_it_is_in_and_nothing_behind_them() {
    let (level, eye, _) = draw(
        "##############
         ##############
         #.S.........##
         #...........##
         ##############",
    );
    let sees = |cell: &Cell| {
        Vision::new(20, 360).look(eye.centre(), Point::default(), cell.centre()).finish(&level)
    };
    let room = all_cells(&level).filter(|cell| cell.y > 0 && cell.x < 13);
    assert_eq!(Vec::from_iter(all_cells(&level).filter(sees)), Vec::from_iter(room));
}

#[test]
fn what_does_not_fit_is_refused() {
    let (level, mut view) = (Level::from_fn(33, 2, |_| true).unwrap(), FieldOfView::<4>::new());
    let mut find = |x, radius| {
        view.find(&level, Viewpoint::new(Cell::new(x, 0), radius), &mut CellSet::<2, 2>::new())
    };
    assert_eq!(
        [find(0, 4), find(0, 5), find(33, 4)],
        [Ok(()), Err(SearchError::OutOfRange), Err(SearchError::StartOffMap)]
    );
    let narrow = view.find(&level, Viewpoint::new(Cell::new(0, 0), 1), &mut CellSet::<1, 2>::new());
    assert_eq!(narrow, Err(SearchError::TooManyCells));
}

#[test]
fn a_set_of_cells_agrees_with_a_tree_of_them() {
    let (mut sets, mut trees) =
        ([CellSet::<2, 9>::new(), CellSet::new()], [BTreeSet::new(), BTreeSet::new()]);
    for turn in 0..3_000 {
        let (roll, own) = (noise(turn, 0), turn as usize % 2);
        let cell = Cell::new(noise(turn, 1) as u16 % 70, noise(turn, 2) as u16 % 11);
        match roll % 7 {
            0 => (sets[own].clear(), trees[own].clear()).0,
            1 => {
                let (set, tree) = (sets[1 - own].clone(), trees[1 - own].clone());
                (sets[own].union(&set), trees[own].extend(tree)).0
            }
            _ => assert_eq!(
                sets[own].insert(cell),
                cell.x < 64 && cell.y < 9 && (trees[own].insert(cell) | true)
            ),
        }
        assert!(sets[own].iter().eq(trees[own].iter().copied()));
        assert_eq!(sets[own].contains(cell), trees[own].contains(&cell));
    }
}
