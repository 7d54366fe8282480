//! Both forms of field, by each of their loops and on each view of a level, against the `pathfinding` crate.

use std::collections::HashMap;
use std::iter::successors;

use nav_core::search::{CompactField, DistanceField, padded_cells};
use nav_core::space::Surface;
use nav_core::{
    BakedGrid, BitGrid, Cell, Cost, Grid, SearchError, Teleporter, Terrain, TileMap, Wide,
};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::grids::{self, all_cells, noise, random_edits, random_query};
use thimble_tests::jobs::{WHOLE, run_sliced, slicings};

const SIDE: u16 = 90;

/// Floods from the first source and then from the second, so that the second flood meets old values.
macro_rules! floods {
    ($field:ty, $level:expr, $sources:expr, $slices:expr) => {{
        let (level, [before, source]): (_, [Cell; 2]) = ($level, $sources);
        let mut field = Box::<$field>::default();
        field.start_towards(level, Cost::MAX).unwrap();
        let _ = field.finish(level, &[before]);
        field.start_towards(level, Cost::MAX).unwrap();
        let mut copy = field.clone();
        let answer = run_sliced($slices, |budget| field.step(level, &[source], budget));
        assert_eq!(answer, run_sliced(WHOLE, |budget| copy.step(level, &[source], budget)));
        let cells = (0..SIDE * SIDE).map(|at| Cell::new(at % SIDE, at / SIDE));
        let known =
            cells.filter_map(|cell| Some((cell, (field.cost(cell)?.0, field.next(level, cell)))));
        answer.0.map(|()| HashMap::from_iter(known))
    }};
}

type Moves = HashMap<Cell, (u32, Option<Cell>)>;

/// `links` gives those that enter a cell.
fn check(
    level: &impl Surface,
    sources: [Cell; 2],
    slices: &[u32],
    links: impl Fn(Cell) -> Vec<(Cell, u32)>,
) {
    let reached = dijkstra_all(&sources[1], |&cell| links(cell))
        .into_iter()
        .map(|(cell, (_, cost))| (cell, cost));
    let costs = HashMap::<_, _>::from_iter(reached.chain([(sources[1], 0)]));
    let wide: Result<Moves, _> = floods!(DistanceField<{ 90 * 90 }, 2_048>, level, sources, slices);
    let compact: Result<Moves, _> =
        floods!(CompactField<{ padded_cells(SIDE, SIDE) }, 2_048>, level, sources, slices);
    let fits = costs.values().all(|&cost| cost <= 32_000);
    assert_eq!(compact, if fits { wide.clone() } else { Err(SearchError::CostOverflow) });
    let wide = wide.unwrap();
    assert_eq!(wide.len(), costs.len());
    for (cell, (cost, next)) in wide {
        let onward = next.and_then(|next| {
            links(next).iter().filter(|it| it.0 == cell).map(|it| it.1 + costs[&next]).min()
        });
        assert_eq!((cost, onward.unwrap_or(0)), (costs[&cell], cost), "{cell:?}");
    }
}

fn check_plain(view: &impl Grid, sources: [Cell; 2]) {
    if view.is_open(sources[1]) {
        check(view, sources, WHOLE, |cell| grids::steps(view, cell).collect());
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(300))]

    #[test]
    fn weights_and_teleporters_give_dijkstras_costs(
        (level, a, b) in random_query(),
        heaviest in prop::sample::select(vec![1, 2, 5, 20, 255, 3_000]),
        teleporters in prop::collection::vec(any::<(usize, usize, u8)>(), 0..4),
        slices in slicings(),
    ) {
        let open = Vec::from_iter(level.open_cells());
        let link = |&(from, to, cost): &(usize, usize, u8)| Teleporter::new(open[from % open.len()], open[to % open.len()], Cost(u32::from(cost % 32)));
        let teleporters = Vec::from_iter(teleporters.iter().map(link));
        let weight = |cell: Cell| 1 + (noise(cell.x.into(), cell.y.into()) % heaviest) as u16;
        let links = |weight: u16, cell: Cell| {
            let entering = teleporters.iter().filter(|it| it.ends().1 == cell).map(|it| (it.ends().0, it.cost().0));
            Vec::from_iter(grids::steps(&level, cell).map(|(from, length)| (from, length * u32::from(weight))).chain(entering))
        };
        let terrain = Terrain::new(&level).with_teleporters(&teleporters);
        check(&terrain, [a, b], &slices, |cell| links(1, cell));
        check(&terrain.with_weights(1, weight), [a, b], &slices, |cell| links(weight(cell), cell));
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(40))]

    #[test]
    fn every_view_of_a_level_gives_its_own_walls(width in 1..=SIDE, height in 1..12_u16, seed in any::<u32>(), edits in random_edits(30), x in 0..SIDE) {
        let level = Level::from_fn(width.into(), height.into(), |it| !noise(seed ^ u32::from(it.x), it.y.into()).is_multiple_of(25)).unwrap();
        let edits = Vec::from_iter(edits.into_iter().map(|(cell, is_open)| (Cell::new(cell.x * 4, cell.y / 2), is_open)));
        let (bytes, overlay, sources) = ([level.bake_grid(), level.bake_bit_grid()], grids::overlay(&edits), [Cell::new(0, 0), Cell::new(x % width, 0)]);
        let (baked, bits) = (BakedGrid::open(&bytes[0]).unwrap(), BitGrid::open(&bytes[1]).unwrap());
        let tiles = TileMap::new(level.tiles(), width, |&is_open| is_open);
        check_plain(&baked, sources);
        check_plain(&overlay.on(&bits), sources);
        check_plain(&overlay.on(&tiles.with_test_credits(700)), sources);
        check_plain(&Wide::<_, 2>::new(&overlay.on(&baked)), sources);
        check_plain(&Wide::<_, 3>::new(&bits), sources);
        check_plain(&Wide::<_, 4>::new(&tiles), sources);
        check_plain(&Wide::<_, 3>::new(&tiles.with_test_credits(700)), sources);
    }
}

#[test]
fn the_compact_form_holds_costs_up_to_its_ceiling_and_names_any_past_it() {
    let mut field = Box::<CompactField<{ padded_cells(2_700, 1) }, 4>>::default();
    for (width, limit, answer) in [
        (2_667, Cost::MAX, Ok(())),
        (2_668, Cost::MAX, Err(SearchError::CostOverflow)),
        (2_700, Cost(31_999), Ok(())),
    ] {
        let level = Level::from_fn(width, 1, |_| true).unwrap();
        field.start_towards(&level, limit).unwrap();
        assert_eq!(field.finish(&level, &[Cell::new(0, 0)]), answer);
        assert_eq!(
            all_cells(&level).filter_map(|cell| field.cost(cell)).max(),
            Some(Cost(2_666 * 12))
        );
        assert_eq!(
            successors(Some(Cell::new(2_666, 0)), |&at| field.next(&level, at)).count(),
            2_667
        );
    }
}
