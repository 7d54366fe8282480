//! Tables that are filled on the device: the routing cache and the 4-bit table's builder.

use std::task::Poll;

use budget_core::baked::Verifier;
use nav_core::space::Reversible;
use nav_core::table::{RouteCache, TableBuilder};
use nav_core::{
    BakedError, Budget, Cell, Cost, IndexedTable, NextMove, NodeId, Overlay, Space, TableError,
    Terrain,
};
use proptest::prelude::*;
use thimble_bake::Level;
use thimble_tests::graphs::{Links, random_graph};
use thimble_tests::grids::{RANDOM_CELLS, draw, random_query};
use thimble_tests::jobs::{WHOLE, run_pieces, run_sliced, slicings};
use thimble_tests::tables;
use thimble_tests::worlds::random_trip;

/// Steps a job in slices, and a copy of it made part of the way in one go.
fn build<T: PartialEq + std::fmt::Debug, J: Clone>(
    job: &mut J,
    (pieces, slices): &(usize, Vec<u32>),
    step: impl Fn(&mut J, &mut Budget) -> Poll<T>,
) -> (T, J) {
    run_pieces(*pieces, |budget| step(job, budget));
    let mut twin = job.clone();
    let whole = run_sliced(WHOLE, |budget| step(&mut twin, budget));
    assert_eq!(run_sliced(slices, |budget| step(job, budget)), whole);
    (whole.0, twin)
}

proptest! {
    #![proptest_config(thimble_tests::seeded(150))]

    #[test]
    fn a_cache_gives_the_cheapest_routes_under_every_rule(
        (world, start, goal) in random_trip(), slicing in (0..50_usize, slicings()),
    ) {
        let (terrain, mut cache) = (world.terrain(&world.level), RouteCache::<RANDOM_CELLS, 2_048>::new());
        for start in [start].into_iter().chain(world.level.open_cells().step_by(9)) {
            if cache.on(&terrain).next(start, goal) == Err(TableError::NotReady) {
                let (result, twin) = build(&mut cache, &slicing, |cache, budget| cache.step(&terrain, budget));
                assert_eq!((result, twin.on(&terrain).next(start, goal)), (Ok(()), cache.on(&terrain).next(start, goal)));
            }
            let cost = tables::cells(&cache.on(&terrain), start, goal).map(|cells| world.cost_of(&cells));
            assert_eq!(cost, world.distances(start).get(&goal).copied());
        }
    }

    #[test]
    fn in_a_graph_both_give_what_dijkstra_says(
        links in random_graph(16), slicing in (0..400_usize, slicings()),
    ) {
        let links = Links(links.0, links.1.iter().map(|&(a, b, cost)| (a, b, cost % (1 << 15))).collect());
        let mut job = (TableBuilder::<128>::new(), [0xA5; IndexedTable::bytes_for_graph(16, 15)]);
        job.0.start();
        let (length, twin) = build(&mut job, &slicing, |(builder, bytes), budget| builder.step(&links, bytes, budget));
        let most = (0..links.0).map(|node| links.leaving(node).count()).max().unwrap();
        assert_eq!((length, twin.1), (Ok(IndexedTable::bytes_for_graph(links.0 as u16, most as u8)), job.1));
        assert_eq!(Verifier::verify(&job.1), Ok(()));

        let (table, mut cache) = (IndexedTable::open(&job.1).unwrap(), RouteCache::<24, 128>::new());
        for (from, to, shortest) in links.pairs() {
            assert_eq!(links.walk(&table, from, to), shortest);
            let _ = cache.find(&links, NodeId(from), NodeId(to));
            assert_eq!(links.walk(&cache.on(&links), from, to), shortest);
        }
    }

    #[test]
    fn a_table_built_on_a_grid_gives_the_cheapest_routes_whatever_was_built_before(
        (world, start, _) in random_trip(), (other, ..) in random_query(), pieces in 0..900_usize,
    ) {
        let mut bytes = vec![0; IndexedTable::bytes_for_grid(20, 20, 400, 15)];
        let mut builder = TableBuilder::<2_048>::new();
        builder.start();
        run_pieces(pieces, |budget| builder.step(&Terrain::new(&other), &mut bytes, budget));
        // The level changes in mid-job, which must only end.
        let _ = run_sliced(&[50_000], |budget| builder.step(&world.terrain(&world.level), &mut bytes, budget));
        builder.start();
        builder.finish(&world.terrain(&world.level), &mut bytes).unwrap();
        let (table, distances) = (IndexedTable::open(&bytes).unwrap(), world.distances(start));
        for goal in world.level.open_cells() {
            let cost = tables::cells(&table, start, goal).map(|cells| world.cost_of(&cells));
            assert_eq!(cost, distances.get(&goal).copied());
        }
    }
}

fn road() -> Level {
    Level::from_fn(20, 1, |_| true).unwrap()
}

#[test]
fn the_least_recently_used_goal_is_dropped() {
    let (level, here) = (road(), Cell::new(0, 0));
    let (terrain, mut cache) = (Terrain::new(&level), RouteCache::<30, 8>::new());
    for x in [1, 2, 3, 1, 4] {
        assert_eq!(cache.find(&terrain, here, Cell::new(x, 0)), Ok(Cell::new(1, 0)));
    }
    let is_held = [1, 2, 3, 4].map(|x| cache.on(&terrain).next(here, Cell::new(x, 0)).is_ok());
    assert_eq!(is_held, [true, false, true, true]);
}

#[test]
fn with_more_goals_than_columns_every_agent_still_arrives() {
    let level = road();
    let (terrain, mut cache) = (Terrain::new(&level), RouteCache::<10, 8>::new());
    let mut agents = [Cell::new(0, 0); 16];
    for _ in 0..16 * 16 {
        for (x, agent) in (1..).zip(&mut agents) {
            *agent = cache.on(&terrain).next(*agent, Cell::new(x, 0)).unwrap_or(*agent);
        }
        assert_eq!(cache.step(&terrain, &mut Budget::new(1_000_000)), Poll::Ready(Ok(())));
    }
    assert!(agents.iter().map(|agent| agent.x).eq(1..=16));
}

#[test]
fn a_changed_level_drops_the_cache_when_it_is_told_or_when_it_meets_the_change() {
    let (level, start, goal) = draw("S.G .#. ...");
    let (mut doors, mut cache) = (Overlay::<4>::new(), RouteCache::<64, 32>::new());
    assert_eq!(cache.find(&Terrain::new(&level), start, goal), Ok(Cell::new(1, 0)));
    doors.block(Cell::new(1, 0)).unwrap();
    assert_eq!(cache.find(&Terrain::new(&doors.on(&level)), start, goal), Ok(Cell::new(0, 1)));
    assert_eq!(cache.find(&Terrain::new(&level), start, goal), Ok(Cell::new(0, 1)));
    cache.clear();
    assert_eq!(cache.find(&Terrain::new(&level), start, goal), Ok(Cell::new(1, 0)));
    assert_eq!(cache.on(&Terrain::new(&road())).next(start, goal), Err(TableError::NotReady));
}

#[test]
fn a_space_whose_links_all_have_one_back_needs_no_more() {
    struct Ring;
    impl Space for Ring {
        type Node = NodeId;
        fn link_count(&self, _: NodeId) -> u32 {
            2
        }
        /// Uphill costs four times as much.
        fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
            Some((NodeId((node.0 + 1 + 8 * index) % 10), Cost(1 + 3 * index)))
        }
        fn node_count(&self) -> u32 {
            10
        }
    }
    impl Reversible for Ring {}
    let mut cache = RouteCache::<5, 8>::new();
    let moves = [1, 3].map(|from| cache.find(&Ring, NodeId(from), NodeId(0)));
    assert_eq!(moves, [Ok(NodeId(0)), Ok(NodeId(4))]);
}

#[test]
fn each_failure_is_named_and_leaves_the_job_fit_for_more() {
    let (field, corner) = (Level::from_fn(6, 6, |_| true).unwrap(), Cell::new(5, 5));
    let (terrain, origin) = (Terrain::new(&field), Cell::new(0, 0));
    assert_eq!(
        RouteCache::<17, 64>::new().find(&terrain, origin, corner),
        Err(TableError::TooManyBytes)
    );
    let mut cache = RouteCache::<36, 2>::new();
    assert_eq!(cache.find(&terrain, origin, corner), Err(TableError::OpenListFull));
    assert_eq!(cache.find(&terrain, origin, Cell::new(6, 0)), Err(TableError::UnknownNode));
    let fan = Links(17, (1..17).map(|node| (0, node, 1)).collect());
    assert_eq!(cache.find(&fan, NodeId(0), NodeId(16)), Err(TableError::TooManyLinks));
    assert_eq!(cache.find(&fan, NodeId(0), NodeId(15)), Ok(NodeId(15)));
    let dear = Links(3, vec![(0, 1, Cost::MAX.0), (1, 2, u32::MAX)]);
    assert_eq!(cache.find(&dear, NodeId(0), NodeId(2)), Err(TableError::CostOverflow));

    const BYTES: usize = IndexedTable::bytes_for_grid(6, 6, 36, 8);
    let (mut builder, bytes) = (TableBuilder::<64>::new(), &mut [0; 8_000]);
    assert_eq!(builder.finish(&terrain, bytes), Err(TableError::NotStarted));
    let mut build = |space: &dyn Fn(&mut TableBuilder<64>) -> Result<usize, TableError>| {
        builder.start();
        space(&mut builder)
    };
    let plain = Level::from_fn(41, 25, |_| true).unwrap();
    assert_eq!(
        build(&|it| it.finish(&Terrain::new(&plain), &mut [0; 8_000])),
        Err(TableError::LevelTooLarge)
    );
    assert_eq!(build(&|it| it.finish(&fan, &mut [0; 900])), Err(TableError::TooManyLinks));
    assert_eq!(build(&|it| it.finish(&dear, &mut [0; 900])), Err(TableError::CostOverflow));
    for length in 0..BYTES {
        assert_eq!(
            build(&|it| it.finish(&terrain, &mut [0; BYTES][..length])),
            Err(TableError::TooManyBytes)
        );
    }
    builder.start();
    assert_eq!(builder.finish(&terrain, &mut bytes[..BYTES]), Ok(BYTES));
    builder.start();
    run_pieces(100, |budget| builder.step(&terrain, bytes, budget));
    assert_eq!(IndexedTable::open(bytes).unwrap_err(), BakedError::NotBaked);
}
