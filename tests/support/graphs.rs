//! Waypoint graphs for tests, and a plain statement of their links to judge routes by.

use std::collections::HashMap;

use nav_core::space::Reversible;
use nav_core::{Cost, NextMove, NodeId, Point, Space, TableError};
use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use thimble_bake::Graph;

use crate::grids::noise;

/// So many nodes, and links as `(from, to, cost)`. It is also a space made at run time.
#[derive(Clone, Debug)]
pub struct Links(pub u32, pub Vec<(u32, u32, u32)>);

/// One-way links, islands, loops, doubled links, and costs that are often equal or zero.
pub fn random_graph(most_nodes: u32) -> impl Strategy<Value = Links> {
    let costs = prop::sample::select(vec![0..1_u32, 0..4, 1..4, 12..18, 0..1 << 24]);
    (1..=most_nodes, costs, any::<bool>()).prop_flat_map(|(nodes, costs, is_two_way)| {
        let links = prop::collection::vec((0..nodes, 0..nodes, costs), 0..3 * nodes as usize);
        links.prop_map(move |mut links| {
            let back = links.iter().filter(|_| is_two_way).map(|&(a, b, cost)| (b, a, cost));
            links.extend(Vec::from_iter(back.skip(2)));
            Links(nodes, links)
        })
    })
}

/// Rooms of `side` × `side` waypoints, `across` to a wing, with a door in most walls.
pub fn mansion(rooms: u32, across: u32, side: u32) -> Graph {
    let (mut graph, each) = (Graph::new(), side * side);
    for node in 0..rooms * each {
        let (room, column, row) = (node / each, node % side, node % each / side);
        let at =
            |room: u32, step: u32, axis| (room * (side + 1) + step) * 10 + noise(node, axis) % 5;
        let (x, y) = (at(room % across, column, 0), at(room / across, row, 1));
        graph.add_node(Point::from_units(x as i16, y as i16));
        let has_door = |at: u32, wall| {
            at == noise(room, wall) % side && !noise(room, wall + 2).is_multiple_of(8)
        };
        let links = [
            (column > 0, 1),
            (row > 0, side),
            (column > 0 && row > 0, side + 1),
            (column + 1 < side && row > 0, side - 1),
            (column == 0 && room % across > 0 && has_door(row, 0), each - side + 1),
            (row == 0 && room >= across && has_door(column, 1), (across - 1) * each + side),
        ];
        for (_, back) in links.into_iter().filter(|&(is_there, _)| is_there) {
            graph.connect(NodeId(node), NodeId(node - back)).unwrap();
        }
    }
    graph
}

impl Links {
    /// The graph, with its nodes scattered.
    pub fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for node in 0..self.0 {
            let [x, y] = [0, 1].map(|axis| (noise(node, axis) << 8) as i32 >> (self.0 % 32));
            graph.add_node(Point { x, y });
        }
        for &(from, to, cost) in &self.1 {
            graph.link(NodeId(from), NodeId(to), Cost(cost)).unwrap();
        }
        graph
    }

    /// Where each of a node's links leads, and its cost.
    pub fn leaving(&self, node: u32) -> impl Iterator<Item = (u32, u64)> {
        self.1.iter().filter(move |link| link.0 == node).map(|link| (link.1, link.2.into()))
    }

    /// The cost to each node that can be reached, by the `pathfinding` crate.
    pub fn distances(&self, from: u32) -> HashMap<u32, u64> {
        let reached = dijkstra_all(&from, |&node| self.leaving(node));
        reached.into_iter().map(|(node, (_, cost))| (node, cost)).chain([(from, 0)]).collect()
    }

    /// What a table's route costs, or `None` if it says that there is none. Panics unless every move
    /// is a link and the last is to the goal.
    pub fn walk(&self, table: &impl NextMove, from: u32, to: u32) -> Option<u64> {
        if table.next(NodeId(from), NodeId(to)) == Err(TableError::NoPath) {
            return None;
        }
        let (end, cost) =
            table.route(NodeId(from), NodeId(to)).fold((from, 0), |(at, cost), next| {
                let NodeId(next) = next.unwrap();
                let link = self.leaving(at).filter(|link| link.0 == next).min();
                (next, cost + link.expect("a move is a link").1)
            });
        assert_eq!(end, to);
        Some(cost)
    }

    /// Each pair of nodes, with the least cost between them.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32, Option<u64>)> {
        (0..self.0).flat_map(|from| {
            let distances = self.distances(from);
            (0..self.0).map(move |to| (from, to, distances.get(&to).copied()))
        })
    }
}

impl Space for Links {
    type Node = NodeId;

    fn link_count(&self, node: NodeId) -> u32 {
        self.leaving(node.0).count() as u32
    }

    fn link(&self, node: NodeId, index: u32) -> Option<(NodeId, Cost)> {
        self.leaving(node.0).nth(index as usize).map(|(to, cost)| (NodeId(to), Cost(cost as u32)))
    }

    fn contains(&self, node: NodeId) -> bool {
        node.0 < self.0
    }

    fn node_count(&self) -> u32 {
        self.0
    }
}

impl Reversible for Links {
    fn source_count(&self, _: NodeId) -> u32 {
        self.0
    }

    fn source(&self, _: NodeId, index: u32) -> Option<NodeId> {
        Some(NodeId(index))
    }
}
