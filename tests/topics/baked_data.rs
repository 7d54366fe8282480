//! The layouts of `docs/formats.md`, and readers on damaged bytes.

use budget_core::baked::Verifier;
use nav_core::{
    BakedError, BakedGrid, Cell, Cost, GridSearch, IndexedTable, NodeId, Point, Waypoints,
};
use proptest::prelude::*;
use thimble_bake::Graph;
use thimble_tests::grids::{RANDOM_CELLS, draw, random_query};
use thimble_tests::jobs::run_sliced;

fn pair_of_waypoints() -> Graph {
    let mut graph = Graph::new();
    let [a, b] = [Point { x: 1, y: -1 }, Point { x: 2, y: 3 }].map(|point| graph.add_node(point));
    graph.link(a, b, Cost(7)).unwrap();
    graph
}

#[test]
fn each_layout_is_as_documented() {
    let (level, ..) = draw("..#.. #....");
    let grid = level.bake_grid();
    assert_eq!((&grid[..4], &grid[8..16]), (&b"THMB"[..], &b"GR\x01\0\x21\0\0\0"[..]));
    assert_eq!(grid[20..], [5, 0, 2, 0, 0, 0, 0b110110, 0b111100, 0, 0, 0b11, 0b11, 0]);

    let rows = [0, 0, 0, 0, 0, 0b11011, 0b11110, 0, 0, 0, 0, 0];
    let columns = [0, 0, 0, 0, 0, 0b01, 0b11, 0b10, 0b11, 0b11, 0, 0, 0, 0, 0];
    assert_eq!(level.bake_bit_grid()[20..], [&grid[20..25], &rows, &columns].concat());

    // Two rooms of two cells, whose portals face each other.
    let (corridor, ..) = draw("....");
    let inner = corridor.bake_grid();
    let words = [1, 2, 1, 1, 2, 2, 2, 12, 1, 12].map(u32::to_le_bytes);
    let expected =
        [&[inner.len() as u8, 0, 0, 0, 1, 2, 0], &inner[..], &[0, 0, 1, 0], words.as_flattened()];
    assert_eq!(corridor.bake_rooms(2).unwrap()[20..], expected.concat());

    let graph = pair_of_waypoints();
    let nodes = [1, -1, 1, 2, 3, 1].map(i32::to_le_bytes);
    let waypoints = graph.bake_waypoints().unwrap();
    let rate = ((7_u32 << 24) / (12 * 4 + 5)).to_le_bytes();
    assert_eq!(
        waypoints[20..],
        [&[2, 0], &rate[..], nodes.as_flattened(), &[1, 0, 7, 0, 0, 0]].concat()
    );
    let table = graph.bake_indexed().unwrap();
    assert_eq!(table[20..], [2, 0, 1, 1, 0, 0x0F, 0xFF, 1, 0, 0xFF, 0xFF]);

    assert_eq!([&grid, &waypoints, &table].map(|bytes| Verifier::verify(bytes)), [Ok(()); 3]);
    assert_eq!(BakedGrid::open(&table).unwrap_err(), BakedError::WrongKind);
    let fingerprint = IndexedTable::open(&table).unwrap().fingerprint();
    assert_eq!(fingerprint, Waypoints::open(&waypoints).unwrap().fingerprint());
    assert_ne!(fingerprint, BakedGrid::open(&grid).unwrap().fingerprint());
}

fn damage(mut bytes: Vec<u8>, edits: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    for (at, byte) in edits {
        *at.get_mut(&mut bytes[20..]) = *byte;
    }
    bytes
}

proptest! {
    #![proptest_config(thimble_tests::seeded(1_500))]

    #[test]
    fn damaged_bytes_cause_no_panic_and_no_endless_walk(
        (level, start, goal) in random_query(),
        edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..30),
    ) {
        if let Ok(grid) = BakedGrid::open(&damage(level.bake_grid(), &edits)) {
            // Room enough that a step off the map lands on some byte.
            let mut search = GridSearch::<20_000, 512>::new();
            search.start(&grid, start, goal).ok();
            let _ = run_sliced(&[5_000], |budget| search.step(&grid, budget));
            search.stop();
            let _ = run_sliced(&[5_000], |budget| search.step(&grid, budget));
            assert!(search.legs().take(20_001).count() <= 20_000);
        }
        if let Ok(table) = IndexedTable::open(&damage(level.bake_indexed().unwrap(), &edits)) {
            for goal in (0..table.node_count()).map(NodeId) {
                assert!(table.route(NodeId(0), goal).take(2 * RANDOM_CELLS).count() <= RANDOM_CELLS + 1);
                table.node_at(table.cell_of(goal).unwrap_or(Cell::new(0, 0)));
            }
        }
        if let Ok(waypoints) = Waypoints::open(&damage(pair_of_waypoints().bake_waypoints().unwrap(), &edits)) {
            assert!((0..3).all(|node| waypoints.links(NodeId(node)).len() <= 5));
        }
    }
}
