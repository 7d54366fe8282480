//! Hub labels, against the `pathfinding` crate, with doors of any shape.

use nav_core::tactics::{Hunt, Probability};
use nav_core::{
    Cell, Cost, Grid, LabelSearch, Labels, Moves, NextMove, Overlay, Path, Pathfinder, SearchError,
    Teleporter,
};
use proptest::prelude::*;
use rayon::prelude::*;
use thimble_bake::Level;
use thimble_tests::data;
use thimble_tests::grids::{self, draw, noise, random_cell, random_edits, random_plain_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};

/// What the route costs, once its every step has been checked and it is seen to cost what was said.
fn walked<W: nav_core::table::Labelled, const SLOTS: usize>(
    search: &mut LabelSearch<SLOTS>,
    (world, now): (&W, &Level),
    [from, to]: [Cell; 2],
) -> Result<u32, SearchError> {
    let (said, mut path) = (search.find(world, from, to)?.cost.0, Path::<2_048>::new());
    search.find_route(world, from.centre(), to.centre(), &mut path)?;
    let cells = Vec::from_iter([from].into_iter().chain(path));
    assert_eq!((grids::step_costs(now, &cells).sum::<u32>(), cells.last()), (said, Some(&to)));
    Ok(said)
}

/// The cells of the doors that have a bit in `shut`, as edits.
fn shut_cells(level: &Level, shut: u32) -> Vec<(Cell, bool)> {
    let doors = level.doors().enumerate().filter(|(door, _)| shut >> door & 1 == 1);
    doors.flat_map(|(_, cells)| cells).map(|&cell| (cell, false)).collect()
}

fn check_from(level: &Level, labels: &Labels<'_>, shut: u32, from: Cell, every: usize) {
    let edits = shut_cells(level, shut);
    let (now, doors, mut search) =
        (grids::edited(level, &edits), grids::overlay(&edits), <LabelSearch>::new());
    if now.is_open(from) {
        let costs = grids::distances(&now, from);
        for to in now.open_cells().step_by(every) {
            let cost = walked(&mut search, (&doors.on(labels), &now), [from, to]);
            assert_eq!(
                cost,
                costs.get(&to).copied().ok_or(SearchError::NoPath),
                "{from:?} to {to:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(400))]

    #[test]
    fn routes_stay_shortest_whichever_doors_are_shut_and_however_those_lie(
        (level, start, goal) in random_plain_query(),
        doors in prop::collection::vec((random_cell(), 1..4_u16, 1..3_u16), 0..5),
        shut in any::<[u32; 2]>(),
    ) {
        let mut level = level.with_moves(Moves::default());
        for (Cell { x, y }, width, height) in doors {
            let (x, y) = (x % level.width(), y % level.height());
            level.add_door((0..width * height).map(|at| Cell::new(x + at % width, y + at / width)));
        }
        let bytes = level.labels().bake().unwrap();
        let labels = Labels::open(&bytes).unwrap();
        assert!(grids::all_cells(&level).all(|cell| labels.is_open(cell) == level.is_open(cell)));
        let in_a_door = level.doors().flatten().next().copied().unwrap_or(start);
        for (shut, from) in [(0, start), (shut[0], goal), (shut[1], in_a_door), (u32::MAX, start)] {
            check_from(&level, &labels, shut, from, 1);
        }
    }

    #[test]
    fn an_edit_that_is_no_door_never_gives_a_wrong_answer((level, from, to) in random_plain_query(), door in random_cell(), edits in random_edits(6)) {
        let mut level = level.with_moves(Moves::default());
        level.add_door([door, Cell::new(door.x + 1, door.y)]);
        let edits = [edits, vec![(door, from.x % 2 == 0)]].concat();
        let (bytes, now, overlay) = (level.labels().bake().unwrap(), grids::edited(&level, &edits), grids::overlay(&edits));
        prop_assume!(now.is_open(from) && now.is_open(to));
        let best = grids::distances(&now, from).get(&to).copied();
        let has_new_way = now.open_cells().any(|cell| !level.is_open(cell));
        match walked(&mut <LabelSearch>::new(), (&overlay.on(&Labels::open(&bytes).unwrap()), &now), [from, to]) {
            Ok(cost) => assert!(has_new_way || Some(cost) == best),
            Err(SearchError::Blocked) => assert_ne!(now.tiles(), level.tiles()),
            Err(why) => assert_eq!((why, best), (SearchError::NoPath, None)),
        }
    }

    #[test]
    fn first_moves_add_up_to_a_shortest_path((level, from, to) in random_plain_query()) {
        let level = level.with_moves(Moves::default());
        let (bytes, mut search) = (level.labels().bake().unwrap(), <LabelSearch>::new());
        let labels = Labels::open(&bytes).unwrap();
        let cells: Result<Vec<_>, _> = [Ok(from)].into_iter().chain(search.on(&labels).route(from, to)).collect();
        let cost = cells.ok().map(|cells| grids::step_costs(&level, &cells).sum());
        assert_eq!(cost, grids::distances(&level, from).get(&to).copied());
    }

    #[test]
    fn a_hunt_by_labels_makes_the_moves_of_one_that_is_told_the_distances((level, a, b) in random_plain_query(), picks in any::<[usize; 3]>(), slices in slicings()) {
        let level = level.with_moves(Moves::default());
        let (bytes, open) = (level.labels().bake().unwrap(), Vec::from_iter(level.open_cells()));
        let (labels, rooms) = (Labels::open(&bytes).unwrap(), picks.map(|pick| open[pick % open.len()]));
        let costs = rooms.map(|room| grids::distances(&level, room));
        let mut told = Hunt::<2, 3>::new();
        *told.probabilities_mut() = [1, 2, 3].map(|share| Probability::ratio(share, 6));
        told.start();
        let runs = [WHOLE, &slices].map(|slices| {
            let (mut hunt, mut search) = (told.clone(), <LabelSearch>::new());
            let (_, credits) = run_sliced(slices, |budget| hunt.step_by((&mut search, &labels), &[a, b], &rooms, budget));
            ([hunt.next(0), hunt.next(1)], credits)
        });
        told.finish(&level, &[a, b], |room, cell| costs[room].get(&cell).map(|cost| cost.div_ceil(12) as u16));
        assert_eq!((runs[0].0, runs[0]), ([told.next(0), told.next(1)], runs[1]));
    }
}

#[test]
fn a_route_with_more_hops_than_the_table_holds_is_whole() {
    // One corridor that winds to and fro, with 300 corners.
    let level = Level::from_fn(3, 301, |Cell { x, y }| y % 2 == 0 || x == y % 4 / 2 * 2).unwrap();
    let bytes = level.labels().bake().unwrap();
    let (labels, mut search) = (Labels::open(&bytes).unwrap(), LabelSearch::<32>::new());
    for from in [0, 150, 300].map(|y| Cell::new(1, y)) {
        for (to, cost) in grids::distances(&level, from) {
            assert_eq!(walked(&mut search, (&labels, &level), [from, to]), Ok(cost));
        }
    }
}

#[test]
fn too_few_slots_or_portals_are_named() {
    let (mut level, start, goal) = draw("S.#.. ..... ..#.G");
    level.add_door([Cell::new(2, 1)]);
    let bytes = level.labels().bake().unwrap();
    let labels = Labels::open(&bytes).unwrap();
    assert_eq!((labels.slots(), labels.portals()), (16, 1));
    assert_eq!(
        LabelSearch::<16, 1>::new().find(&labels, start, goal).map(|it| it.cost),
        Ok(Cost(2 * 17 + 2 * 12))
    );
    assert_eq!(
        LabelSearch::<15, 1>::new().find(&labels, start, goal),
        Err(SearchError::TooManyHubs)
    );
    assert_eq!(
        LabelSearch::<16, 0>::new().find(&labels, start, goal),
        Err(SearchError::TooManyHubs)
    );
    let mut doors = Overlay::<1>::new();
    doors.block(Cell::new(2, 1)).unwrap();
    assert_eq!(
        LabelSearch::<16, 1>::new().find(&doors.on(&labels), start, goal),
        Err(SearchError::NoPath)
    );
}

#[test]
fn a_level_that_labels_do_not_suit_is_refused_with_what_to_use_instead() {
    let (level, start, goal) = draw("S.#.. ..... ..#.G");
    let [mut muddy, mut linked] = [level.clone(), level.clone()];
    muddy.set_weight(goal, 2);
    linked.add_teleporter(Teleporter::new(start, goal, Cost(1)));
    let mut doors = Level::from_fn(200, 1, |_| true).unwrap();
    (0..129).for_each(|x| doors.add_door([Cell::new(x, 0)]));
    let noise =
        Level::from_fn(400, 400, |cell| !noise(cell.x.into(), cell.y.into()).is_multiple_of(10))
            .unwrap();
    let endless =
        Level::from_fn(300, 99, |Cell { x, y }| y % 2 == 0 || x == y % 4 / 2 * 299).unwrap();
    for (level, words) in [
        (muddy, ["weights", "--no-weights"]),
        (linked, ["teleporters", "--no-teleporters"]),
        (level.with_moves(Moves::Four), ["rule of movement", "--algo compressed"]),
        (doors, ["129 cells", "--algo jps"]),
        (noise, ["corners", "--algo jps"]),
        (endless, ["5,400 steps", "--algo jps"]),
    ] {
        let refusal = level.labels().bake().unwrap_err().to_string();
        assert!(words.iter().all(|it| refusal.contains(it)), "{refusal}");
    }
}

#[test]
#[ignore = "needs THIMBLE_DATA"]
fn on_game_levels_labels_give_dijkstras_cost_under_random_doors() {
    let folder = data::folder("grids");
    ["den312d", "arena", "lak303d", "brc202d", "32room_000"].par_iter().for_each(|name| {
        let (mut level, queries) = data::benchmark(&folder.join(name).with_extension("map"));
        data::add_doors(&mut level, &queries, 12);
        // And one that stands free.
        level.add_door([queries[queries.len() / 2].start]);
        let bytes = level.labels().bake().unwrap();
        let (labels, every) = (Labels::open(&bytes).unwrap(), level.open_cells().count() / 400);
        for (query, round) in queries.iter().rev().step_by(queries.len() / 8).zip(0..) {
            check_from(&level, &labels, noise(round, 1) & noise(round, 2), query.start, every);
        }
    });
}
