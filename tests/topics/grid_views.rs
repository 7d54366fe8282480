//! Overlays, wide agents and radii, against levels edited by hand.

use nav_core::search::DistanceField;
use nav_core::space::{OverlayError, Surface, WeightMap};
use nav_core::{BitGrid, Cell, Cost, Direction, Grid, Overlay, Space, Terrain, TileMap, Wide};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{
    self, RANDOM_CELLS, all_cells, draw, random_cell, random_edits, random_query,
};

fn assert_same(view: &impl Grid, expected: &Level) {
    for cell in
        (0..23 * 23).map(|i| Cell::new(i % 23, i / 23)).chain([Cell::new(u16::MAX, u16::MAX)])
    {
        assert_eq!(view.is_open(cell), expected.is_open(cell), "{cell:?}");
    }
    for cell in expected.open_cells() {
        assert_eq!(view.neighbours(cell), expected.neighbours(cell), "{cell:?}");
    }
}

fn remade(level: &Level, is_open: impl Fn(Cell) -> bool) -> Level {
    Level::from_fn(level.width().into(), level.height().into(), is_open).unwrap()
}

fn check_wide<const SIDE: u16>(level: &Level, edits: &[(Cell, bool)]) {
    let widened = |level: &Level| {
        let square =
            |at: Cell| (0..SIDE * SIDE).map(move |i| Cell::new(at.x + i % SIDE, at.y + i / SIDE));
        remade(level, |at| square(at).all(|cell| level.is_open(cell)))
    };
    let (overlay, before, after) =
        (grids::overlay(edits), widened(level), widened(&grids::edited(level, edits)));
    let overlaid = overlay.on(level);
    let view = Wide::<_, SIDE>::new(&overlaid);
    assert_same(&view, &after);
    let listed = Vec::from_iter((0..).map_while(|index| view.edited_cell(index)));
    assert!(
        all_cells(level)
            .all(|cell| before.is_open(cell) == after.is_open(cell) || listed.contains(&cell))
    );
}

proptest! {
    #![proptest_config(thimble_tests::seeded(600))]

    #[test]
    fn a_test_by_cell_and_a_map_of_weights_show_the_level_that_they_read((level, start, _) in random_query()) {
        let cells = Vec::from_iter(all_cells(&level));
        let by_cell = TileMap::by_cell(&cells, level.width(), |cell, &tile| cell == tile && level.is_open(cell));
        let weight = |cell: Cell| (cell.x * 7 + cell.y) as u8 % 4;
        let weights = WeightMap::new(level.width(), level.height(), |cell| level.tiles()[cells.binary_search(&cell).unwrap()].then(|| weight(cell)));
        assert_same(&by_cell, &level);
        assert_same(weights.grid(), &level);
        assert_same(&Wide::<_, 2>::new(&by_cell), &remade(&level, |cell| Wide::<_, 2>::new(&level).is_open(cell)));
        fn costs(level: &impl Surface, start: Cell, cells: &[Cell]) -> Vec<Option<Cost>> {
            let mut field = DistanceField::<RANDOM_CELLS>::new();
            field.start_from(level, Cost::MAX).and_then(|()| field.finish(level, &[start])).unwrap();
            cells.iter().map(|&cell| field.cost(cell)).collect()
        }
        let terrain = Terrain::new(&by_cell).with_weights(1, |cell| weight(cell).into());
        prop_assert_eq!(costs(&weights, start, &cells), costs(&terrain, start, &cells));
        prop_assert_eq!(costs(&weights.terrain(), start, &cells), costs(&terrain, start, &cells));
    }

    #[test]
    fn a_terrains_rules_mean_the_same_in_any_order((level, _, goal) in random_query()) {
        let (weight, penalty) = (|cell: Cell| cell.x % 4, |cell: Cell| i32::from(cell.y % 5) * 9 - 20);
        let allows = |cell: Cell, way: Direction| !(cell.x + way as u16).is_multiple_of(5);
        let first = Terrain::new(&level).with_weights(2, weight).with_penalties(15, penalty).with_one_way(allows);
        let last = Terrain::new(&level).with_one_way(allows).with_penalties(15, penalty).with_weights(2, weight);
        for (cell, way) in level.open_cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let to = cell.neighbour(way);
            let length = grids::step_cost(&level, cell, to).filter(|_| allows(cell, way));
            let cost = length.map(|it| (to, Cost((it * u32::from(weight(to).max(2))).strict_add_signed(penalty(to).max(-15)))));
            prop_assert_eq!([first.link(cell, way as u32), last.link(cell, way as u32)], [cost; 2]);
            prop_assert_eq!(first.estimate(cell, goal), last.estimate(cell, goal));
        }
    }

    #[test]
    fn an_overlay_shows_its_latest_edits((level, ..) in random_query(), mut edits in random_edits(128), restored in prop::collection::vec(random_cell(), 0..200)) {
        let bytes = level.bake_bit_grid();
        let (grid, mut overlay) = (BitGrid::open(&bytes).unwrap(), grids::overlay(&edits));
        assert_same(&grid, &level);
        assert_same(&overlay.on(&grid), &grids::edited(&level, &edits));
        restored.iter().for_each(|&cell| overlay.restore(cell));
        edits.retain(|edit| !restored.contains(&edit.0));
        assert_same(&overlay.on(&level), &grids::edited(&level, &edits));
    }

    #[test]
    fn a_wide_agent_stands_where_its_whole_square_is_open((level, ..) in random_query(), edits in random_edits(8)) {
        let level = remade(&level, |cell| level.is_open(cell) || (cell.x + 2 * cell.y) % 5 > 0);
        check_wide::<2>(&level, &edits);
        check_wide::<3>(&level, &edits);
        check_wide::<4>(&level, &edits);
    }

    #[test]
    fn a_radius_keeps_the_cells_that_far_from_every_wall((level, ..) in random_query(), quarters in 0..16) {
        let (level, radius) = (remade(&level, |cell| level.is_open(cell) || (cell.x + 2 * cell.y) % 9 > 0), f64::from(quarters) / 4.0);
        let fits = |at: Cell| (0..81_i16).map(|i| (i % 9 - 4, i / 9 - 4)).all(|(dx, dy)| {
            let gap = |cells: i16| (f64::from(cells.abs()) - 0.5).max(0.0);
            level.is_open(Cell::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy))) || gap(dx).hypot(gap(dy)) >= radius
        });
        assert_same(&level.clone().with_radius(radius), &remade(&level, |cell| level.is_open(cell) && fits(cell)));
    }
}

#[test]
fn a_full_overlay_refuses_a_new_cell_and_still_changes_an_old_one() {
    let ((level, start, goal), mut overlay) = (draw("S.G"), Overlay::<1>::new());
    assert_eq!(
        (overlay.block(goal), overlay.block(start)),
        (Ok(()), Err(OverlayError::TooManyEdits))
    );
    assert_same(&overlay.on(&level), &draw("..#").0);
    assert_eq!(
        (overlay.open(goal), overlay.open(Cell::new(4_096, 0))),
        (Ok(()), Err(OverlayError::OffMap))
    );
    assert_same(&overlay.on(&level), &level);
}
