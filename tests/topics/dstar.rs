//! D* Lite, against fresh searches of the level as it stands.

use std::iter::successors;

use nav_core::search::goal::At;
use nav_core::search::{DStar, Numbered, Search};
use nav_core::{Cell, Cost, Grid, SearchError, Teleporter, Terrain};
use proptest::prelude::*;
use thimble_tests::grids::{self, RANDOM_CELLS, draw, random_cell};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::worlds::random_trip;

type Planner = DStar<RANDOM_CELLS, 512>;

#[derive(Clone, Debug)]
enum Event {
    Set(Cell, bool),
    /// Blocks the cell so many steps along the route.
    BlockRoute(usize),
    Reweigh(Cell, u16),
    Walk(usize),
    Leap(Cell),
    /// So many pieces, so that the next event comes in mid-search.
    Think(usize),
    Check,
}

fn events() -> impl Strategy<Value = Vec<Event>> {
    let event = prop_oneof![
        3 => (random_cell(), any::<bool>()).prop_map(|(cell, is_open)| Event::Set(cell, is_open)),
        2 => (1..8_usize).prop_map(Event::BlockRoute),
        2 => (random_cell(), 0..12_u16).prop_map(|(cell, weight)| Event::Reweigh(cell, weight)),
        1 => (1..4_usize).prop_map(Event::Walk),
        1 => random_cell().prop_map(Event::Leap),
        2 => (0..120_usize).prop_map(Event::Think),
        3 => Just(Event::Check),
    ];
    prop::collection::vec(event, 0..40)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_000))]

    #[test]
    fn after_any_edits_the_cost_is_a_fresh_searchs((mut world, mut at, goal) in random_trip(), events in events()) {
        let (rom, mut edits, mut planner) = (world.level.clone(), vec![], Planner::new());
        let on_map = |cell: Cell| Cell::new(cell.x % rom.width(), cell.y % rom.height());
        planner.start(&world.terrain(&rom), at, goal).unwrap();
        for event in events.into_iter().chain([Event::Check]) {
            let (overlay, now) = (grids::overlay(&edits), world.clone());
            let level = overlay.on(&rom);
            let terrain = now.terrain(&level);
            let ahead = |steps| successors(Some(at), |&cell| planner.next(&terrain, cell)).take(steps + 1).last().unwrap();
            let mut edit = None;
            match event {
                Event::Set(cell, is_open) => edit = Some((on_map(cell), is_open)),
                Event::BlockRoute(steps) => edit = Some((ahead(steps), false)).filter(|edit| ![at, goal].contains(&edit.0)),
                Event::Reweigh(cell, weight) => {
                    world.reweighted.insert(cell, weight);
                    planner.notice(cell);
                }
                Event::Walk(steps) => at = ahead(steps),
                Event::Leap(cell) => at = on_map(cell),
                Event::Think(pieces) => run_pieces(pieces, |budget| planner.step(&terrain, budget)),
                Event::Check => {
                    let fresh = Search::<Numbered<Cell, RANDOM_CELLS>, 2_048>::new().find(&terrain, at, &At(goal), nav_core::search::Strategy::A_STAR);
                    let cost = planner.finish(&terrain);
                    assert_eq!(cost, fresh.map(|found| found.cost));
                    if let Ok(cost) = cost {
                        let walk = Vec::from_iter(successors(Some(at), |&cell| planner.next(&terrain, cell)).take(RANDOM_CELLS));
                        assert_eq!((walk.last(), [world.cost_of(&walk), world.distances(at)[&goal]]), (Some(&goal), [cost.0; 2]));
                    }
                }
            }
            planner.move_to(at);
            if let Some(edit) = edit {
                edits.push(edit);
                world.level = grids::edited(&rom, &edits);
                planner.notice(edit.0);
            }
        }
    }

    #[test]
    fn neither_slicing_nor_an_earlier_search_changes_anything((world, start, goal) in random_trip(), (other, from, to) in random_trip(), pieces in 0..300_usize, slices in slicings()) {
        let (terrain, before) = (world.terrain(&world.level), other.terrain(&other.level));
        let (mut used, mut fresh, mut cramped) = (Planner::new(), Planner::new(), DStar::<RANDOM_CELLS, 16>::new());
        used.start(&before, from, to).unwrap();
        run_pieces(pieces, |budget| used.step(&before, budget));
        used.notice(from);
        used.start(&terrain, start, goal).unwrap();
        fresh.start(&terrain, start, goal).unwrap();
        cramped.start(&terrain, start, goal).unwrap();
        let expected = run_sliced(WHOLE, |budget| fresh.step(&terrain, budget));
        assert_eq!(run_sliced(&slices, |budget| used.step(&terrain, budget)), expected);
        let expected = if fresh.peak_open() <= 16 { expected.0 } else { Err(SearchError::OpenListFull) };
        assert_eq!(run_sliced(&slices, |budget| cramped.step(&terrain, budget)).0, expected);
    }
}

#[test]
fn a_crate_beside_the_agent_is_mended_for_a_fraction_of_the_first_search() {
    let (level, start, goal) = draw(
        &["S........#.........", &".........#......... ".repeat(16), "..................G"]
            .join(" "),
    );
    let (mut planner, crates) = (Planner::new(), grids::overlay(&[(Cell::new(1, 1), false)]));
    let weight = |cell: Cell| 1 + (cell.x * 7 + cell.y * 3) % 4;
    let terrain = Terrain::new(&level).with_weights(1, weight);
    planner.start(&terrain, start, goal).unwrap();
    let (_, first) = run_sliced(WHOLE, |budget| planner.step(&terrain, budget));
    planner.notice(Cell::new(1, 1));
    let level = crates.on(&level);
    let (cost, repair) = run_sliced(WHOLE, |budget| {
        planner.step(&Terrain::new(&level).with_weights(1, weight), budget)
    });
    assert!(cost.is_ok() && repair < first / 8, "{repair} against {first}");
}

#[test]
fn an_overflow_is_an_error_and_an_agent_can_wander_for_ever() {
    let ((level, start, goal), mut planner) = (draw("S#G"), Planner::new());
    let links = [Teleporter::new(start, goal, Cost(u32::MAX))];
    let terrain = Terrain::new(&level).with_teleporters(&links);
    planner.start(&terrain, start, goal).unwrap();
    assert_eq!(planner.finish(&terrain), Err(SearchError::CostOverflow));

    // Each leap adds 18 × 16,380 to the keys, so they would pass 32 bits.
    let (level, start, goal) = draw("S.................. ..................G");
    let terrain = Terrain::new(&level).with_weights(1_365, |_| 0);
    planner.start(&terrain, start, goal).unwrap();
    for (at, steps) in
        [(Cell::new(0, 1), 18), (Cell::new(18, 0), 1)].into_iter().cycle().take(16_000)
    {
        planner.move_to(at);
        planner.notice(at);
        assert_eq!(planner.finish(&terrain), Ok(Cost(steps * 12 * 1_365)));
    }
}
