//! Hexagons against `hexx`, and every engine on them against `pathfinding`.

use std::collections::BTreeSet;

use hexx::{HexLayout, Vec2};
use nav_core::pathfind::Lookup;
use nav_core::route::Stride;
use nav_core::search::{
    CompactField, CompactSearch, DStar, DistanceField, Numbered, Regions, Search, WeightedSearch,
    padded_cells,
};
use nav_core::smooth::Sight;
use nav_core::table::{Detours, RouteCache};
use nav_core::tactics::Signal;
use nav_core::*;
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use thimble_bake::{Level, TableKind};
use thimble_tests::grids::{
    self, RANDOM_CELLS, all_cells, hexagon, hexagon_cell, noise, random_edits, random_hex_query,
    step_cost,
};
use thimble_tests::seeded;

#[test]
fn neighbours_and_distances_agree_with_hexx() {
    let cells = Vec::from_iter(all_cells(&Level::from_fn(9, 9, |_| true).unwrap()));
    for (stagger, &cell) in
        Stagger::ALL.into_iter().flat_map(|it| cells.iter().map(move |cell| (it, cell)))
    {
        let here = hexagon(stagger, cell);
        let expected = BTreeSet::from(here.all_neighbors().map(|it| hexagon_cell(stagger, it)));
        assert_eq!(BTreeSet::from_iter(stagger.neighbours(cell)), expected);
        for &other in cells.iter().chain(&[Cell::new(4_095, 17), Cell::new(3_000, 4_094)]) {
            assert_eq!(
                stagger.distance(cell, other),
                here.unsigned_distance_to(hexagon(stagger, other))
            );
        }
    }
}

#[test]
fn the_screen_agrees_with_hexx_and_each_step_is_a_straight_line_on_it() {
    for stagger in Stagger::ALL {
        let layout =
            HexLayout::new(grids::hexx_layout(stagger).1).with_hex_size(1.0 / 3_f32.sqrt());
        let first = stagger.to_screen(Cell::new(0, 0).centre());
        let pitch = if stagger.shifts_columns() {
            Vec2::new(0.866_025_4, 1.0)
        } else {
            Vec2::new(1.0, 0.866_025_4)
        };
        let in_world = |point: Point| {
            Vec2::new((point - first).x as f32, (point - first).y as f32) * pitch / 256.0
        };
        for turn in 0..4_000 {
            let point = Point {
                x: (noise(turn, 0) % 3_000) as i32 - 300,
                y: (noise(turn, 1) % 3_000) as i32 - 300,
            };
            let nudged = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|by| {
                hexagon_cell(stagger, layout.world_pos_to_hex(in_world(point) + by * 0.01))
            });
            let on_map = |cell: Cell| (cell.x < 99 && cell.y < 99).then_some(cell);
            assert!(
                nudged.map(on_map).contains(&on_map(stagger.cell_at(point))),
                "{stagger:?} {point:?}"
            );
        }
        for from in [Cell::new(3, 3), Cell::new(4, 4)] {
            let centre = stagger.to_screen(from.centre());
            assert!(
                layout.hex_to_world_pos(hexagon(stagger, from)).distance(in_world(centre)) < 1e-3
            );
            for to in stagger.neighbours(from) {
                let quarter = |from: Point, to: Point| {
                    from + Point { x: (to - from).x / 4, y: (to - from).y / 4 }
                };
                assert_eq!(
                    stagger.to_screen(quarter(from.centre(), to.centre())),
                    quarter(centre, stagger.to_screen(to.centre()))
                );
            }
        }
    }
}

fn weighted(mut level: Level, seed: u32) -> Level {
    all_cells(&level).for_each(|cell| {
        level.set_weight(
            cell,
            [1, 1, 2, 9][noise(seed, u32::from(cell.x + 20 * cell.y)) as usize % 4],
        )
    });
    level
}

fn least_cost(level: &Level, start: Cell, goal: Cell) -> Option<u32> {
    let onward = |&from: &Cell| {
        let steps =
            grids::steps(level, from).map(|(to, cost)| (to, cost * u32::from(level.weight(to))));
        let teleports = level
            .teleporters()
            .iter()
            .filter(|it| it.ends().0 == from)
            .map(|it| (it.ends().1, it.cost().0));
        Vec::from_iter(steps.chain(teleports))
    };
    dijkstra(&start, onward, |&cell| cell == goal).map(|(_, cost)| cost)
}

/// What the route costs, which must be what the pathfinder says, and be made of steps and teleporters.
#[track_caller]
fn route_cost<W>(
    level: &Level,
    mut finder: impl Pathfinder<W, Part = Stride>,
    world: &W,
    [start, goal]: [Cell; 2],
) -> Option<u32> {
    let mut path = Path::<512>::new();
    match finder.find_route(world, start.centre(), goal.centre(), &mut path) {
        Err(SearchError::NoPath) => return None,
        found => found.unwrap(),
    }
    let mut paid = 0;
    while let (from, is_step, Some(to)) = (path.cell(), path.direction().is_some(), path.next()) {
        paid += match is_step {
            true => step_cost(level, from, to).unwrap() * u32::from(level.weight(to)),
            false => {
                level.teleporters().iter().find(|it| it.ends() == (from, to)).unwrap().cost().0
            }
        };
    }
    let found = budget_core::finish(|budget| finder.step(world, budget)).unwrap();
    assert_eq!((path.cell(), found.cost.0), (goal, paid));
    Some(paid)
}

type General = Search<Numbered<Cell, RANDOM_CELLS>, 512>;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_star_finds_the_fewest_steps_on_tiles_baked_data_and_doors((level, start, goal) in random_hex_query(), edits in random_edits(8)) {
        let (ends, least, bytes) = ([start, goal], least_cost(&level, start, goal), level.bake_grid());
        let (tiles, baked) = (TileMap::new(level.tiles(), level.width(), |&it| it).with_moves(Moves::Four), Hexagons::open(&bytes).unwrap());
        let search = GridSearch::<RANDOM_CELLS>::new;
        prop_assert_eq!(route_cost(&level, search(), &Hexagons::new(&tiles, level.stagger().unwrap()), ends), least);
        prop_assert_eq!(route_cost(&level, search(), &baked, ends), least);
        prop_assert_eq!(route_cost(&level, General::new(), &Terrain::new(&baked), ends), least);
        let edits = [edits, vec![(start, true), (goal, true)]].concat();
        let edited = grids::edited(&level, &edits);
        prop_assert_eq!(route_cost(&edited, search(), &grids::overlay(&edits).on(&baked), ends), least_cost(&edited, start, goal));

        let mut signal = Signal::<RANDOM_CELLS, RANDOM_CELLS>::new();
        signal.start(&baked, start, 255).and_then(|()| signal.finish(&baked)).unwrap();
        prop_assert_eq!(signal.strength(goal), least.map_or(0, |cost| 255 - (cost / 12) as u8));
    }

    #[test]
    fn weights_and_teleporters_are_heeded_by_each_search_and_table((level, start, goal) in random_hex_query(), seed: u32) {
        let (mut level, ends) = (weighted(level, seed), [start, goal]);
        let bytes = level.bake_weighted_grid();
        let baked = WeightedGrid::open_hexagons(&bytes).unwrap();
        prop_assert_eq!(route_cost(&level, WeightedSearch::<RANDOM_CELLS, 2_048>::new(), &baked, ends), least_cost(&level, start, goal));

        // Across a corner, which may or may not be a step.
        let corner = start.neighbour(Direction::ALL[seed as usize % 4 * 2]);
        if level.is_open(corner) {
            level.add_teleporter(Teleporter::new(start, corner, Cost(seed % 30)));
        }
        let (terrain, least) = (baked.terrain().with_teleporters(level.teleporters()), least_cost(&level, start, goal));
        prop_assert_eq!(route_cost(&level, General::new(), &terrain, ends), least);
        prop_assert_eq!(route_cost(&level, DStar::<RANDOM_CELLS, 512>::new(), &terrain, ends), least);
        prop_assert_eq!(route_cost(&level, Lookup::with_cache(RouteCache::<1_024, 512>::new()), &terrain, ends), least);
        let table = |kind| level.table(kind).bake().unwrap().bytes;
        let (matrix, indexed, compressed, area) = (table(TableKind::Matrix), table(TableKind::Indexed), table(TableKind::Compressed), table(TableKind::Area));
        prop_assert_eq!(route_cost(&level, Lookup::new(), &(&terrain, &MatrixTable::open(&matrix).unwrap()), ends), least);
        prop_assert_eq!(route_cost(&level, Lookup::new(), &(&terrain, &IndexedTable::open(&indexed).unwrap()), ends), least);
        prop_assert_eq!(route_cost(&level, Lookup::new(), &(&terrain, &CompressedTable::open(&compressed).unwrap()), ends), least);
        let by_areas = route_cost(&level, Lookup::new(), &(&terrain, &AreaTable::open(&area).unwrap()), ends);
        prop_assert!(by_areas.is_some() == least.is_some() && by_areas <= least.map(|it| 2 * it + 24));
    }

    #[test]
    fn a_field_has_every_cost_and_leads_there_or_away((level, _, goal) in random_hex_query(), seed: u32) {
        let mut compact = CompactField::<{ padded_cells(20, 20) }, 256>::new();
        compact.start_towards(&level, Cost::MAX).and_then(|()| compact.finish(&level, &[goal])).unwrap();
        let (muddy, mut wide) = (weighted(level.clone(), seed), DistanceField::<RANDOM_CELLS>::new());
        let terrain = muddy.terrain();
        wide.start_towards(&terrain, Cost::MAX).and_then(|()| wide.finish(&terrain, &[goal])).unwrap();
        let mut away = compact.clone();
        away.start_fleeing().and_then(|()| away.finish(&level, &[goal])).unwrap();
        for cell in level.open_cells().step_by(3) {
            prop_assert_eq!(compact.cost(cell).map(|it| it.0), least_cost(&level, cell, goal));
            prop_assert_eq!(wide.cost(cell).map(|it| it.0), least_cost(&muddy, cell, goal));
            let after = wide.next(&terrain, cell).map(|to| wide.cost(to).unwrap() + Cost(step_cost(&level, cell, to).unwrap()) * muddy.weight(to).into());
            prop_assert_eq!(after, wide.cost(cell).filter(|_| cell != goal));
            prop_assert!(away.next(&level, cell).is_none_or(|to| step_cost(&level, cell, to).is_some()));
        }
    }

    #[test]
    fn sight_follows_hexxs_line_to_either_side((level, from, _) in random_hex_query()) {
        let stagger = level.stagger().unwrap();
        for to in all_cells(&level) {
            let [a, b] = [from, to].map(|cell| hexagon(stagger, cell));
            let steps = a.unsigned_distance_to(b);
            let is_clear = |nudge: f32| (0..=steps).all(|step| {
                let at = a.as_vec2().lerp(b.as_vec2(), step as f32 / steps.max(1) as f32) + Vec2::new(nudge, 3.0 * nudge);
                level.is_open(hexagon_cell(stagger, hexx::Hex::round(at.into())))
            });
            prop_assert_eq!(Sight::is_clear(&level, from.centre(), to.centre()), is_clear(1e-3) || is_clear(-1e-3), "{:?}", to);
        }
    }
}

#[test]
fn what_cannot_take_hexagons_refuses_them_by_name() {
    let level = Level::from_fn(40, 40, |_| true).unwrap().with_hexagons(Stagger::EvenColumns);
    let (start, goal, refused) = (Cell::new(0, 0), Cell::new(3, 3), Err(SearchError::NeedsSquares));
    assert_eq!(CompactSearch::<2_000>::new().start(&level, start.centre(), goal.centre()), refused);
    assert_eq!(Regions::<64>::new().find(&level), refused);
    assert_eq!(motion::WallFollower::new(goal, 0).next(&level, start).map(drop), refused);
    let circle = search::goal::Within::new(goal, 2);
    assert_eq!(
        Search::<Numbered<Cell, 1_600>, 64>::new().start(
            &level.terrain(),
            start,
            &circle,
            search::Strategy::A_STAR
        ),
        refused
    );
    let area = level.table(TableKind::Area).bake().unwrap().bytes;
    assert_eq!(
        Detours::<4_096>::new().block(&AreaTable::open(&area).unwrap(), NodeId(0)),
        Err(TableError::NeedsSquares)
    );

    let baked = [
        level.try_bake_bit_grid(),
        level.labels().bake(),
        level.bake_rooms(8),
        level.mesh().map(|_| vec![]),
        level.quadtree().bake(),
        level.visibility_graph().bake(),
        level.corridor_graph().bake(),
        level.platform_graph(1, 1).bake(),
    ];
    for why in baked.map(|it| it.unwrap_err().to_string()) {
        assert!(why.starts_with("the level has hexagons"), "{why}");
    }
    assert_eq!(BakedGrid::open(&level.bake_grid()).err(), Some(BakedError::WrongKind));
    assert_eq!(WeightedGrid::open(&level.bake_weighted_grid()).err(), Some(BakedError::WrongKind));
    let fingerprints = Stagger::ALL.map(|it| level.clone().with_hexagons(it).fingerprint());
    assert_eq!(BTreeSet::from(fingerprints).len(), 4);
}

#[test]
fn a_radius_closes_the_hexagons_within_so_many_steps_of_a_wall() {
    let wall = Cell::new(9, 9);
    let level =
        Level::from_fn(19, 19, |cell| cell != wall).unwrap().with_hexagons(Stagger::OddRows);
    let closed_near = |radius| {
        let worn = level.clone().with_radius(radius);
        all_cells(&level).filter(|&cell| cell.chebyshev(wall) < 5 && !worn.is_open(cell)).count()
    };
    assert_eq!([0.5, 0.6, 1.5, 2.0].map(closed_near), [1, 7, 7, 19]);
}
