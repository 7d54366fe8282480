//! Room-to-room search, against the `pathfinding` crate and the contract.

use nav_core::search::RoomSearch;
use nav_core::{Cell, Cost, Grid, Rooms, SearchError, Teleporter, Terrain};
use proptest::prelude::*;
use thimble_bake::bake_rooms;
use thimble_tests::grids::{self, RANDOM_CELLS, draw, noise, random_edits};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::rooms::walk;
use thimble_tests::worlds::{World, random_trip};

type Search = RoomSearch<RANDOM_CELLS, 2_048>;

/// Rooms that are oblongs, of which some share a name and so are one room of an odd shape.
fn baked(world: &World, (across, down, names): (u16, u16, u32)) -> Vec<u8> {
    let name = |cell: Cell| noise((cell.x / across).into(), (cell.y / down).into()) % names;
    bake_rooms(&world.terrain(&world.level), name).unwrap()
}

fn shapes() -> impl Strategy<Value = (u16, u16, u32)> {
    (1..10_u16, 1..10_u16, prop_oneof![Just(6), Just(1_000_000)])
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    #[test]
    fn there_is_a_route_just_when_the_edited_level_has_one((mut world, start, goal) in random_trip(), shape in shapes(), edits in random_edits(6)) {
        let bytes = baked(&world, shape);
        let edits = Vec::from_iter(edits.into_iter().filter(|edit| ![start, goal].contains(&edit.0)));
        world.level = grids::edited(&world.level, &edits);
        let (rooms, overlay) = (Rooms::open(&bytes).unwrap(), grids::overlay(&edits));
        let level = overlay.on(rooms.grid());
        match walk(&mut Search::new(), &rooms, &world.terrain(&level), start, goal) {
            Ok((cost, cells)) => assert!(cells.last() == Some(&goal) && world.cost_of(&cells) <= cost.0),
            Err(why) => assert_eq!((why, world.distances(start).get(&goal)), (SearchError::NoPath, None)),
        }
    }

    #[test]
    fn neither_slicing_nor_an_earlier_search_changes_anything((world, start, goal) in random_trip(), shape in shapes(), edits in random_edits(6), pieces in 0..200_usize, slices in slicings()) {
        let (bytes, overlay) = (baked(&world, shape), grids::overlay(&edits));
        let (rooms, edited) = (Rooms::open(&bytes).unwrap(), overlay.on(&world.level));
        let (terrain, before, mut used) = (world.terrain(&world.level), world.terrain(&edited), Search::new());
        let _ = used.start(&rooms, &before, goal, start);
        run_pieces(pieces, |budget| used.step(&rooms, &before, budget));
        let run = |search: &mut Search, slices| {
            search.start(&rooms, &terrain, start, goal).unwrap();
            (run_sliced(slices, |budget| search.step(&rooms, &terrain, budget)), Vec::from_iter(search.stops()))
        };
        assert_eq!(run(&mut used, &slices), run(&mut Search::new(), WHOLE));
        used.stop();
        let found = used.finish(&rooms, &terrain).unwrap();
        assert_eq!((used.stops().last().unwrap_or(start), found.is_partial), (found.end, found.end != goal));
    }

}

#[test]
fn the_stops_are_the_way_into_each_room_over_two_floors() {
    let (level, start, goal) = draw(
        "S.#..#...#.
         .....#.#..G
         ..#..#...#.",
    );
    let stairs = [Teleporter::new(Cell::new(4, 2), Cell::new(6, 0), Cost(30))];
    let terrain = Terrain::new(&level).with_teleporters(&stairs);
    let bytes =
        bake_rooms(&terrain, |cell| [2, 5, 9].iter().filter(|&&wall| cell.x >= wall).count())
            .unwrap();
    let (rooms, mut search) = (Rooms::open(&bytes).unwrap(), Search::new());
    search.start(&rooms, &terrain, start, goal).unwrap();
    assert_eq!(search.finish(&rooms, &terrain).unwrap().cost, Cost(2 * 17 + 30 + 7 * 12));
    assert!(search.stops().eq([(2, 1), (6, 0), (9, 1), (10, 1)].map(|(x, y)| Cell::new(x, y))));
    assert!(!search.has_explored(Cell::new(7, 0)));

    let other = draw("S.G").0;
    assert_eq!(
        search.start(&rooms, &Terrain::new(&other), start, start),
        Err(SearchError::WrongLevel)
    );
    let mut cramped = RoomSearch::<4, 16>::new();
    cramped.start(&rooms, &terrain, start, goal).unwrap();
    assert_eq!(
        (cramped.finish(&rooms, &terrain), rooms.grid().width()),
        (Err(SearchError::TooManyNodes), 11)
    );
}
