//! The four baked tables, against Dijkstra's algorithm.

use std::sync::Mutex;

use nav_core::table::AreaId;
use nav_core::{
    AreaTable, BakedTable, Cell, IndexedTable, NextMove, NodeId, TableError, Waypoints,
};
use proptest::prelude::*;
use thimble_bake::{Graph, Level, TableKind};
use thimble_tests::graphs::{Links, mansion, random_graph};
use thimble_tests::grids::{self, all_cells, draw, noise, random_query};
use thimble_tests::tables::{self, KINDS};

fn check_all_pairs(links: &Links, kind: TableKind, bytes: &[u8]) {
    let table = tables::open(kind, bytes, links.graph().fingerprint()).unwrap();
    for (from, to, shortest) in links.pairs() {
        let cost = links.walk(&table, from, to);
        assert_eq!(cost.is_some(), shortest.is_some(), "{kind} from {from} to {to}");
        assert!(kind == TableKind::Area || cost == shortest, "{kind} from {from} to {to}");
    }
}

proptest! {
    #![proptest_config(thimble_tests::seeded(200))]

    #[test]
    fn a_baked_graph_has_the_nodes_and_links_it_was_given(links in random_graph(13)) {
        let bytes = links.graph().bake_waypoints().unwrap();
        let waypoints = Waypoints::open(&bytes).unwrap();
        assert_eq!(waypoints.node_count(), links.0);
        for node in 0..links.0 + 2 {
            assert_eq!(waypoints.position(NodeId(node)).is_some(), node < links.0);
            let baked = waypoints.links(NodeId(node)).map(|link| (link.to.0, link.cost.0.into()));
            assert!(baked.eq(links.leaving(node)));
        }
    }

    #[test]
    fn every_route_in_a_graph_arrives_and_but_for_areas_costs_what_dijkstra_says(
        links in random_graph(24),
    ) {
        for kind in KINDS {
            let table = links.graph().table(kind).bake().unwrap();
            assert_eq!(table.trimmed_links, 0);
            check_all_pairs(&links, kind, &table.bytes);
        }
    }

    #[test]
    fn a_designers_areas_work_whatever_their_shape(links in random_graph(40), areas in 1..6_u32) {
        let table = links.graph().area_table(|node| noise(node.0, 0) % areas).bake().unwrap();
        check_all_pairs(&links, TableKind::Area, &table.bytes);
    }

    #[test]
    fn routes_on_a_grid_are_legal_and_but_for_areas_shortest(
        (level, start, _) in random_query(),
        side in 2..8_u16,
    ) {
        let distances = grids::distances(&level, start);
        let squares = (TableKind::Area, level.area_table(|cell| (cell.x / side, cell.y / side)));
        for (kind, baker) in KINDS.map(|kind| (kind, level.table(kind))).into_iter().chain([squares]) {
            let bytes = baker.bake().unwrap().bytes;
            let table = tables::open(kind, &bytes, level.fingerprint()).unwrap();
            for goal in level.open_cells() {
                let (cost, shortest) = (tables::walk(&level, &table, start, goal), distances.get(&goal));
                assert_eq!(cost.is_some(), shortest.is_some());
                assert!(kind == TableKind::Area || cost.as_ref() == shortest, "{kind}");
            }
        }
    }

    #[test]
    fn nodes_are_the_open_cells_row_by_row((level, ..) in random_query()) {
        let bytes = level.table(TableKind::Compressed).bake().unwrap().bytes;
        let (table, open) = (nav_core::CompressedTable::open(&bytes).unwrap(), Vec::from_iter(level.open_cells()));
        let around = all_cells(&Level::from_fn(30, 22, |_| true).unwrap());
        for cell in around.chain([Cell::new(u16::MAX, 0), Cell::new(0, u16::MAX)]) {
            let node = open.iter().position(|&it| it == cell).map(|node| NodeId(node as u32));
            assert_eq!(table.node_at(cell), node);
            assert_eq!(node.and_then(|node| table.cell_of(node)), node.map(|_| cell));
        }
    }

    #[test]
    fn trimming_parts_nothing_and_reports_what_it_cost(
        nodes in 17..34_u32, gaps in 0..30_u32, spread in prop::sample::select(vec![1, 3, 100]), seed: u32,
    ) {
        let pairs = (0..nodes * nodes).filter(|&pair| noise(pair, seed) % 100 >= gaps);
        let link = |pair| (pair / nodes, pair % nodes, 1 + noise(seed, pair) % spread);
        let links = Links(nodes, pairs.map(link).collect());
        let baked = links.graph().table(TableKind::Indexed).bake().unwrap();
        let excess = |node| links.leaving(node).filter(|it| it.0 != node).count().saturating_sub(15);
        assert_eq!(baked.trimmed_links, (0..nodes).map(excess).sum::<usize>());

        let (table, mut shares) = (IndexedTable::open(&baked.bytes).unwrap(), vec![]);
        for (from, to, shortest) in links.pairs().filter(|pair| pair.0 != pair.1) {
            shares.push(links.walk(&table, from, to).unwrap() as f64 / shortest.unwrap() as f64 - 1.0);
        }
        let report = baked.lengthening.unwrap_or_default();
        assert!((report.mean - shares.iter().sum::<f64>() / shares.len() as f64).abs() < 1e-5);
        assert!((report.worst - shares.into_iter().fold(0.0, f64::max)).abs() < 1e-5);
    }
}

/// Node 0, with a link of cost 10 to each of so many others and back.
fn hub(spokes: u32) -> Links {
    Links(spokes + 1, (1..=spokes).flat_map(|node| [(0, node, 10), (node, 0, 10)]).collect())
}

#[test]
fn the_link_that_is_trimmed_is_the_one_best_replaced() {
    let mut links = hub(16);
    // The way round to node 3 costs 1 more, and to node 9 costs 5 more.
    links.1.extend([(2, 3, 1), (8, 9, 5)]);
    let baked = links.graph().table(TableKind::Indexed).bake().unwrap();
    let table = IndexedTable::open(&baked.bytes).unwrap();
    assert_eq!([3, 9].map(|to| table.next(NodeId(0), NodeId(to))), [Ok(NodeId(2)), Ok(NodeId(9))]);
    assert!(
        baked
            .to_string()
            .contains("1 link was trimmed\nroutes are 0.3% longer on average, and 10.0%"),
        "{baked}"
    );
}

#[test]
fn within_an_area_a_crowded_node_keeps_the_links_that_trimming_would() {
    let mut links = hub(16);
    // Only the link to node 3 has a good replacement; the rim makes every other a poor one.
    links.1.push((2, 3, 1));
    links.1.extend((1..=16).map(|node| (node, node % 16 + 1, 30)));
    let baked = links.graph().area_table(|_| 0).bake().unwrap();
    let table = AreaTable::open(&baked.bytes).unwrap();
    for to in 1..=16 {
        assert_eq!(links.walk(&table, 0, to), Some(if to == 3 { 11 } else { 10 }));
    }
    assert!(baked.to_string().contains("\nin a sample, routes are "), "{baked}");
}

#[test]
fn a_hub_that_cannot_be_trimmed_is_refused_by_name_and_suits_the_other_tables() {
    let links = hub(200);
    let error = links.graph().table(TableKind::Indexed).bake().unwrap_err().to_string();
    assert!(error.starts_with("node 0 has 200 links, and a 4-bit table allows 15"), "{error}");
    for kind in [TableKind::Matrix, TableKind::Area, TableKind::Compressed] {
        check_all_pairs(&links, kind, &links.graph().table(kind).bake().unwrap().bytes);
    }
    for kind in [TableKind::Area, TableKind::Compressed] {
        let error = hub(256).graph().table(kind).bake().unwrap_err().to_string();
        assert!(error.starts_with("node 0 has 256 links"), "{error}");
    }
}

#[test]
fn a_row_of_hundreds_of_runs_is_read_right() {
    // A long road, whose stops are reached by different feeders in turn.
    let road = (3..600).map(|node| (node, node + 1, 9));
    let feeders = (3..600).map(|node| (600 + node / 100 * 2 + node % 2 + 1, node, 1));
    let mut links = Links(620, road.chain(feeders).collect());
    links.1.extend((601..613).map(|node| (0, node, 1)));
    let bytes = links.graph().table(TableKind::Compressed).bake().unwrap().bytes;
    let table = nav_core::CompressedTable::open(&bytes).unwrap();
    assert!((3..600).all(|to| links.walk(&table, 0, to) == Some(2)));
}

#[test]
fn a_table_for_a_thousand_waypoints_of_fifteen_links_fits_542_kb() {
    let links = (0..15_000).map(|i| (i / 15, (i / 15 + i % 15 + 1) % 1_000, 1)).collect();
    let bytes = Links(1_000, links).graph().table(TableKind::Indexed).bake().unwrap().bytes;
    assert!(bytes.len() <= 542_000, "{}", bytes.len());
    assert_eq!(IndexedTable::open(&bytes).unwrap().next(NodeId(0), NodeId(990)), Ok(NodeId(15)));
}

#[test]
fn on_two_thousand_waypoints_in_rooms_areas_take_a_tenth_of_the_4_bit_table() {
    for (rooms, across, side) in [(80, 10, 5), (41, 7, 7), (20, 5, 10)] {
        let graph = mansion(rooms, across, side);
        let square = graph.table(TableKind::Indexed).size().unwrap();
        let found = graph.table(TableKind::Area).bake().unwrap();
        let given = graph.area_table(|node| node.0 / (side * side)).bake().unwrap();
        println!("{rooms} rooms, against {square} bytes\nfound: {found}\ngiven: {given}");
        for table in [found, given] {
            assert!(10 * table.bytes.len() as u64 <= square, "{table}");
            assert!(table.lengthening.unwrap().mean < 0.05, "{table}");
        }
    }
}

#[test]
fn an_area_that_is_in_pieces_or_very_large_is_split() {
    let (level, start, goal) = draw("S.#.G ..#..");
    let bytes = level.area_table(|_| "all").bake().unwrap().bytes;
    let table = AreaTable::open(&bytes).unwrap();
    let areas = [start, goal].map(|cell| table.area_of(table.node_at(cell).unwrap()));
    assert_eq!(areas, [Some(AreaId(0)), Some(AreaId(1))]);

    let field = Level::from_fn(50, 50, |_| true).unwrap();
    let bytes = field.area_table(|_| ()).bake().unwrap().bytes;
    let table = AreaTable::open(&bytes).unwrap();
    assert!(table.area_count() >= 3);
    let cost = tables::walk(&field, &table, Cell::new(0, 0), Cell::new(49, 49));
    assert!(cost.is_some_and(|cost| cost < 49 * 17 * 6 / 5));
}

#[test]
fn an_unknown_node_an_arrival_and_an_empty_level_have_their_own_answers() {
    let (graph, solid) =
        (Links(2, vec![(0, 1, 5)]).graph(), Level::from_fn(3, 3, |_| false).unwrap());
    for kind in KINDS {
        let bytes = graph.table(kind).bake().unwrap().bytes;
        let table = tables::open(kind, &bytes, graph.fingerprint()).unwrap();
        assert_eq!(table.next(NodeId(1), NodeId(1)), Ok(NodeId(1)));
        for (from, to) in [(2, 0), (0, 2), (2, 2), (u32::MAX, 0)] {
            assert!(table.route(NodeId(from), NodeId(to)).eq([Err(TableError::UnknownNode)]));
        }
        let empty = [
            (solid.table(kind), solid.fingerprint()),
            (Graph::new().table(kind), Graph::new().fingerprint()),
        ];
        for (baker, fingerprint) in empty {
            let bytes = baker.bake().unwrap().bytes;
            let table = tables::open(kind, &bytes, fingerprint).unwrap();
            assert_eq!(table.next(Cell::new(0, 0), Cell::new(1, 1)), Err(TableError::UnknownNode));
        }
    }
}

#[test]
fn the_size_is_foretold_progress_ends_at_one_and_any_number_of_cores_gives_the_same_bytes() {
    let level =
        Level::from_fn(30, 30, |cell| !noise(cell.x.into(), cell.y.into()).is_multiple_of(5))
            .unwrap();
    for kind in KINDS {
        let shares = Mutex::new(vec![]);
        let baker = level.table(kind).with_progress(|done| shares.lock().unwrap().push(done));
        let (size, table) = (baker.size(), baker.bake().unwrap());
        let is_square = [TableKind::Matrix, TableKind::Indexed].contains(&kind);
        assert_eq!(size, is_square.then_some(table.bytes.len() as u64));
        let shares = shares.into_inner().unwrap();
        assert!(shares.len() > 4 && shares[0] < 0.5 && shares.last() == Some(&1.0));
        for threads in [1, 5] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(pool.install(|| level.table(kind).bake().unwrap()), table);
        }
        let bytes = table.bytes.len() as u32;
        assert!(level.table(kind).with_limit(bytes).bake().is_ok());
        let error = level.table(kind).with_limit(bytes / 2).bake().unwrap_err().to_string();
        assert!(error.contains("bytes, and the limit is"), "{error}");
    }
}

#[test]
fn what_cannot_be_baked_is_refused_with_its_numbers() {
    let refusal = |side, kind| {
        Level::from_fn(side, side, |_| true).unwrap().table(kind).bake().unwrap_err().to_string()
    };
    let error = refusal(100, TableKind::Indexed);
    let expected =
        "the 4-bit table for 10,000 nodes takes 50,203,928 bytes, and the limit is 33,554,432";
    assert!(error.starts_with(expected), "{error}");
    let error = refusal(256, TableKind::Compressed);
    assert!(error.starts_with("the level has 65,536 nodes, and a table at most 65,535"), "{error}");
    let error = hub(1).graph().connect(NodeId(0), NodeId(2)).unwrap_err().to_string();
    assert_eq!(error, "there is no node 2; the graph has 2 nodes");
}
