//! Waypoint graphs and the 4-bit table.

use nav_core::{Cell, Cost, IndexedTable, NodeId, Point, TableError, Waypoints};
use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use thimble_bake::{Graph, Level};
use thimble_tests::grids::{self, random_query};

fn graph(nodes: u32, links: &[(u32, u32, u32)]) -> Graph {
    let mut graph = Graph::new();
    for node in 0..nodes as i32 {
        graph.add_node(Point { x: node, y: -node });
    }
    for &(from, to, cost) in links {
        graph.link(NodeId(from), NodeId(to), Cost(cost)).unwrap();
    }
    graph
}

/// One-way links, islands, loops, doubled links, and costs that are often equal or zero.
fn random_graph() -> impl Strategy<Value = (u32, Vec<(u32, u32, u32)>)> {
    (1..14_u32).prop_flat_map(|nodes| {
        let links = prop::collection::vec((0..nodes, 0..nodes, 0..4_u32), 0..3 * nodes as usize);
        (Just(nodes), links)
    })
}

proptest! {
    #![proptest_config(thimble_tests::seeded(300))]

    #[test]
    fn a_baked_graph_has_the_nodes_and_links_it_was_given((nodes, links) in random_graph()) {
        let bytes = graph(nodes, &links).bake_waypoints().unwrap();
        let waypoints = Waypoints::open(&bytes).unwrap();
        assert_eq!(waypoints.node_count(), nodes);
        for node in 0..nodes + 2 {
            let position = (node < nodes).then_some(Point { x: node as i32, y: -(node as i32) });
            assert_eq!(waypoints.position(NodeId(node)), position);
            let baked = waypoints.links(NodeId(node)).map(|link| (node, link.to.0, link.cost.0));
            assert!(baked.eq(links.iter().copied().filter(|link| link.0 == node)));
        }
    }

    #[test]
    fn every_route_in_a_graph_costs_what_dijkstra_says((nodes, links) in random_graph()) {
        let bytes = graph(nodes, &links).bake_indexed().unwrap();
        let table = IndexedTable::open(&bytes).unwrap();
        let leaving = |&node: &u32| links.iter().filter(move |link| link.0 == node).map(|link| (link.1, link.2));
        for (from, to) in (0..nodes * nodes).map(|pair| (pair / nodes, pair % nodes)) {
            let walked = table.route(NodeId(from), NodeId(to)).try_fold((from, 0), |(at, cost), next| {
                let NodeId(next) = next?;
                let link = leaving(&at).filter(|link| link.0 == next).min().expect("a move is a link");
                Ok((next, cost + link.1))
            });
            let expected = dijkstra(&from, leaving, |&node| node == to).map(|(_, cost)| (to, cost));
            assert_eq!(walked, expected.ok_or(TableError::NoPath));
        }
    }

    #[test]
    fn routes_on_a_grid_are_legal_and_shortest((level, start, _) in random_query()) {
        let bytes = level.bake_indexed().unwrap();
        let table = IndexedTable::open(&bytes).unwrap();
        let distances = grids::distances(&level, start);
        for goal in level.open_cells() {
            let route = table.route(table.node_at(start).unwrap(), table.node_at(goal).unwrap());
            let cells = route.map(|node| table.cell_of(node.ok()?));
            let path: Option<Vec<Cell>> = [Some(start)].into_iter().chain(cells).collect();
            let cost = path.map(|path| grids::step_costs(&level, &path).sum());
            assert_eq!(cost, distances.get(&goal).copied());
        }
    }
}

#[test]
fn a_table_for_a_thousand_waypoints_of_fifteen_links_fits_542_kb() {
    let links: Vec<_> = (0..15_000).map(|i| (i / 15, (i / 15 + i % 15 + 1) % 1_000, 1)).collect();
    let bytes = graph(1_000, &links).bake_indexed().unwrap();
    assert!(bytes.len() <= 542_000, "{}", bytes.len());
    assert_eq!(IndexedTable::open(&bytes).unwrap().next(NodeId(0), NodeId(990)), Ok(NodeId(15)));
}

#[test]
fn an_unknown_node_and_an_arrival_have_their_own_answers() {
    let bytes = graph(2, &[(0, 1, 5)]).bake_indexed().unwrap();
    let table = IndexedTable::open(&bytes).unwrap();
    assert_eq!(table.next(NodeId(1), NodeId(1)), Ok(NodeId(1)));
    for (from, to) in [(2, 0), (0, 2), (2, 2), (u32::MAX, 0)] {
        assert!(table.route(NodeId(from), NodeId(to)).eq([Err(TableError::UnknownNode)]));
    }
}

#[test]
fn what_cannot_be_baked_is_refused_with_its_numbers() {
    let hub: Vec<_> = (0..16).map(|to| (16, to, 1)).collect();
    let error = graph(17, &hub).bake_indexed().unwrap_err().to_string();
    assert!(error.starts_with("node 16 has 16 links; a 4-bit table allows 15"), "{error}");
    let error = Level::from_fn(100, 100, |_| true).unwrap().bake_indexed().unwrap_err().to_string();
    assert!(error.starts_with("a 4-bit table for 10000 nodes would take 50 MB"), "{error}");
    let error = graph(2, &[]).connect(NodeId(0), NodeId(2)).unwrap_err().to_string();
    assert_eq!(error, "there is no node 2; the graph has 2 nodes");
}
