//! A level as the table bakers see it: numbered nodes and their links, whatever it came from.

use nav_core::{Cell, Direction, Moves, Point, Stagger};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) cost: u32,
}

/// The way, or the symbol, for the first teleporter that leaves a cell.
pub(super) const FIRST_TELEPORTER: usize = 16;

/// The links that leave each node.
pub(super) type Edges = [Vec<Edge>];

/// Where the nodes are.
#[derive(Clone, Debug)]
pub(crate) enum Places {
    /// The open cells, row by row.
    Grid {
        width: u16,
        height: u16,
        /// On hexagons, these are all eight.
        moves: Moves,
        stagger: Option<Stagger>,
        cells: Vec<Cell>,
        /// The two nodes of each link that is not a step, in order.
        teleporters: Vec<(usize, usize)>,
    },
    Graph(Vec<Point>),
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// With no link from a node to itself, and only the cheapest between any two.
    pub(super) edges: Vec<Vec<Edge>>,
    pub(super) places: Places,
    pub(super) fingerprint: u32,
}

impl Network {
    /// Each node's links come out cheapest first. Among equals the order turns with the node's own
    /// number, so that no one node is every other's first choice.
    pub(crate) fn new(mut edges: Vec<Vec<Edge>>, places: Places, fingerprint: u32) -> Self {
        for (from, edges) in edges.iter_mut().enumerate() {
            edges.retain(|edge| edge.to != from);
            edges.sort_by_key(|edge| (edge.to, edge.cost));
            edges.dedup_by_key(|edge| edge.to);
            edges.sort_by_key(|edge| (edge.cost, edge.to.wrapping_sub(from)));
        }
        Self { edges, places, fingerprint }
    }

    pub(super) fn len(&self) -> usize {
        self.edges.len()
    }

    /// None for a graph.
    pub(super) fn teleporters(&self) -> &[(usize, usize)] {
        if let Places::Grid { teleporters, .. } = &self.places { teleporters } else { &[] }
    }

    /// A link's place among the teleporters that leave its cell, if it is one.
    pub(super) fn teleporter(&self, from: usize, to: usize) -> Option<usize> {
        let all = self.teleporters();
        Some(all.binary_search(&(from, to)).ok()? - all.partition_point(|it| it.0 < from))
    }

    /// The way that a link of a grid leads, if it is a step.
    pub(super) fn direction(&self, from: usize, to: usize) -> Option<Direction> {
        let Places::Grid { cells, .. } = &self.places else { return None };
        cells[from].direction_to(cells[to]).filter(|_| self.teleporter(from, to).is_none())
    }

    /// How an area table names a node's link: a step by its offsets, and any other by its place in a list.
    pub(super) fn way(&self, from: usize, slot: usize) -> u8 {
        let to = self.edges[from][slot].to;
        match self.direction(from, to).map(Direction::offset) {
            Some((x, y)) => (x + 1 + 4 * (y + 1)) as u8,
            None => self.teleporter(from, to).map_or(slot, |at| FIRST_TELEPORTER + at) as u8,
        }
    }

    /// The nodes that each node has a link to.
    pub(super) fn targets(&self) -> Vec<Vec<usize>> {
        self.edges.iter().map(|edges| edges.iter().map(|edge| edge.to).collect()).collect()
    }
}

/// Each link turned round.
pub(super) fn reversed(edges: &Edges) -> Vec<Vec<Edge>> {
    let mut reversed = vec![vec![]; edges.len()];
    for (from, edges) in edges.iter().enumerate() {
        edges.iter().for_each(|edge| reversed[edge.to].push(Edge { to: from, cost: edge.cost }));
    }
    reversed
}

/// For each node, those that it is linked with either way.
pub(super) fn neighbours(edges: &Edges) -> Vec<Vec<usize>> {
    let both = edges.iter().zip(reversed(edges)).map(|(leaving, entering)| {
        let mut nodes = Vec::from_iter(leaving.iter().chain(&entering).map(|edge| edge.to));
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    });
    both.collect()
}
