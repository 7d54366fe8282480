//! Distance fields and region labels, against the `pathfinding` crate.

use std::iter::successors;

use nav_core::search::{DistanceField, Regions};
use nav_core::{Cell, Cost, Grid, SearchError, Terrain};
use proptest::prelude::*;
use thimble_tests::grids::{self, RANDOM_CELLS, all_cells, draw, random_cell, random_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::worlds::random_trip;

type Field = DistanceField<RANDOM_CELLS, 2_048>;

proptest! {
    #![proptest_config(thimble_tests::seeded(150))]

    #[test]
    fn a_crowd_chases_the_nearest_source_by_the_cheapest_way((world, a, b) in random_trip(), stray in random_cell()) {
        let stray = if world.level.is_open(stray) { stray } else { Cell::new(stray.x, 99) };
        let (terrain, sources, mut field) = (world.terrain(&world.level), [a, stray, b], Field::new());
        field.start_towards(&terrain, Cost::MAX).unwrap();
        field.finish(&terrain, &sources).unwrap();
        for cell in world.level.open_cells().step_by(7) {
            let costs = world.distances(cell);
            let cheapest = sources.iter().filter_map(|source| costs.get(source).copied()).min();
            let walk = Vec::from_iter(successors(Some(cell), |&at| field.next(&terrain, at)));
            assert_eq!(field.cost(cell), cheapest.map(Cost));
            assert_eq!((world.cost_of(&walk), sources.contains(&walk[walk.len() - 1])), (cheapest.unwrap_or(0), cheapest.is_some()));
        }
    }

    #[test]
    fn movement_points_reach_just_the_cells_that_they_pay_for((world, start, other) in random_trip(), points in 0..400_u32, pieces in 0..600_usize, slices in slicings()) {
        let (terrain, mut field, mut fresh) = (world.terrain(&world.level), Field::new(), Field::new());
        field.start_from(&terrain, Cost::MAX).unwrap();
        run_pieces(pieces, |budget| field.step(&terrain, &[other], budget));
        let costs = world.distances(other);
        assert!(all_cells(&world.level).all(|cell| field.cost(cell).is_none_or(|cost| cost.0 == costs[&cell])));

        field.start_from(&terrain, Cost(points)).unwrap();
        fresh.start_from(&terrain, Cost(points)).unwrap();
        let sliced = run_sliced(&slices, |budget| field.step(&terrain, &[start], budget));
        assert_eq!(sliced, run_sliced(WHOLE, |budget| fresh.step(&terrain, &[start], budget)));
        let costs = world.distances(start);
        for cell in all_cells(&world.level) {
            assert_eq!(field.cost(cell), costs.get(&cell).filter(|&&cost| cost <= points).map(|&cost| Cost(cost)));
            let mut way = Vec::from_iter(successors(Some(cell), |&at| field.next(&terrain, at)));
            way.reverse();
            assert_eq!(world.cost_of(&way), field.cost(cell).unwrap_or_default().0);
        }
    }

    #[test]
    fn those_who_flee_end_where_no_step_leads_further_off((level, threat, _) in random_query(), slices in slicings()) {
        let (terrain, mut field, costs) = (Terrain::new(&level), Field::new(), grids::distances(&level, threat));
        field.start_towards(&terrain, Cost::MAX).unwrap();
        assert_eq!(field.start_fleeing(), Err(SearchError::NotReady));
        field.finish(&terrain, &[threat]).unwrap();
        field.start_fleeing().unwrap();
        run_sliced(&slices, |budget| field.step(&terrain, &[], budget)).0.unwrap();
        for &cell in costs.keys() {
            let walk = Vec::from_iter(successors(Some(cell), |&at| field.next(&terrain, at)));
            let end = walk[walk.len() - 1];
            assert_eq!(grids::step_costs(&level, &walk).count(), walk.len() - 1);
            assert!(costs[&end] >= costs[&cell] && grids::steps(&level, end).all(|(next, _)| costs[&next] <= costs[&end]));
            assert!(cell == threat || field.cost(cell) < field.cost(threat));
        }
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn regions_say_what_a_flood_would((level, start, _) in random_query(), (other, ..) in random_query(), pieces in 0..400_usize, slices in slicings()) {
        let (mut regions, mut cramped, costs) = (Regions::<200>::new(), Regions::<30>::new(), grids::distances(&level, start));
        regions.start(&other).unwrap();
        run_pieces(pieces, |budget| regions.step(&other, budget));
        regions.start(&level).unwrap();
        assert_eq!(regions.check(start, start), Err(SearchError::NotReady));
        run_sliced(&slices, |budget| regions.step(&level, budget)).0.unwrap();
        for cell in all_cells(&level) {
            let expected = costs.get(&cell).map(drop).ok_or(if level.is_open(cell) { SearchError::NoPath } else { SearchError::GoalInWall });
            assert_eq!(regions.check(start, cell), expected);
            assert_eq!(regions.region_at(cell) == regions.region_at(start), expected.is_ok());
        }
        assert_eq!(cramped.find(&level), if regions.peak_runs() <= 30 { Ok(()) } else { Err(SearchError::TooManyRuns) });
    }
}

#[test]
fn one_who_flees_leaves_a_short_dead_end_for_the_long_way_out() {
    let (level, threat, agent) = draw(
        "###...##########################################
         .G..S...........................................",
    );
    let (terrain, mut field) = (Terrain::new(&level), Field::new());
    field.start_towards(&terrain, Cost::MAX).unwrap();
    field.finish(&terrain, &[threat]).unwrap();
    field.start_fleeing().unwrap();
    field.finish(&terrain, &[]).unwrap();
    assert_eq!(
        successors(Some(agent), |&at| field.next(&terrain, at)).last(),
        Some(Cell::new(47, 1))
    );
}

#[test]
fn a_teleporter_joins_two_regions_and_too_little_memory_is_named() {
    let ((level, start, goal), mut regions) = (draw("S#G#."), Regions::<3>::new());
    regions.find(&level).unwrap();
    regions.join(goal, start).unwrap();
    assert_eq!(
        (regions.check(start, goal), regions.check(start, Cell::new(4, 0))),
        (Ok(()), Err(SearchError::NoPath))
    );
    assert_eq!(regions.check(Cell::new(5, 0), goal), Err(SearchError::StartOffMap));

    let (terrain, mut field) = (Terrain::new(&level), DistanceField::<5, 1>::new());
    assert_eq!(
        DistanceField::<4, 8>::new().start_from(&terrain, Cost::MAX),
        Err(SearchError::TooManyCells)
    );
    field.start_from(&terrain, Cost::MAX).unwrap();
    assert_eq!(
        field.finish(&terrain, &[start, goal, Cell::new(4, 0)]),
        Err(SearchError::OpenListFull)
    );
}
