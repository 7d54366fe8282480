//! Finds the moves of an area table that must be overruled, by following it from every node to every goal.
//!
//! A correction is always a best move, so it only ever shortens routes. Those for one goal are made nearest
//! first: the route beyond a corrected node is then already within its bound, and so cannot lead back to it.

use std::collections::BTreeSet;

use nav_core::smooth::Sight;
use nav_core::{AreaTable, Cell, NextMove, NodeId};
use rayon::prelude::*;

use crate::table::network::reversed;
use crate::table::rows::{Row, Rows, link_length};
use crate::table::{Edge, Job, Network, Places};
use crate::{Error, Level};

/// A goal in plain view, and at most so many columns and rows away, gets a shortest route.
const NEARBY: u16 = 8;

/// With the index before them, they are counted in three bytes.
const MAX_RUNS: usize = 254 << 16;

/// How many marks there are. Where an area has more goal areas with corrections, some share one.
const MARKS: usize = 16;

/// None is the default.
#[derive(Default)]
pub(super) struct Corrections {
    /// For each area and goal area: one bit, or none if no move between them is corrected.
    pub(super) marks: Vec<usize>,
    pub(super) nodes: Vec<Listed>,
}

/// All of a node's moves towards the goal areas that have these marks.
pub(super) struct Listed {
    pub(super) marks: usize,
    /// Each is a first goal and a way.
    pub(super) runs: Vec<(usize, u8)>,
}

/// A node, a goal, and the way to it.
type Correction = (usize, usize, u8);

/// `areas` has each node's area, of so many.
pub(super) fn find(
    job: &Job<'_>,
    uncorrected: &[u8],
    areas: &[usize],
    area_count: usize,
) -> Result<Corrections, Error> {
    let table = AreaTable::open(uncorrected).expect("a table that was just baked opens");
    let (network, backwards) = (job.network, Rows::new(&reversed(&job.network.edges)));
    let view = View::of(network)?;
    let for_goal = |shortest: &mut Row, goal| {
        backwards.fill(shortest, goal);
        job.advance(network.len());
        let mut tree = Tree::new(network, &table, shortest, goal);
        view.iter().flat_map(|view| view.nearby(goal)).for_each(|node| tree.make_shortest(node));
        tree.keep_within_twice();
        let ways =
            tree.corrected.iter().map(|&node| (node, goal, network.way(node, tree.slots[node])));
        Vec::from_iter(ways)
    };
    let goals = (0..network.len()).into_par_iter();
    let mut all: Vec<Correction> = goals.map_init(Row::default, for_goal).flatten_iter().collect();
    all.par_sort_unstable();
    if all.is_empty() {
        return Ok(Corrections::default());
    }
    let pair = |from: usize, goal: usize| areas[from] * area_count + areas[goal];
    let pairs = Vec::from_iter(BTreeSet::from_iter(all.iter().map(|it| pair(it.0, it.1))));
    let mut marks = vec![0; area_count * area_count];
    for of_area in pairs.chunk_by(|a, b| a / area_count == b / area_count) {
        of_area.iter().enumerate().for_each(|(nth, &pair)| marks[pair] = 1 << (nth % MARKS));
    }
    let listed = |from: usize| {
        let own =
            &all[all.partition_point(|it| it.0 < from)..all.partition_point(|it| it.0 <= from)];
        let node_marks = own.iter().fold(0, |all, it| all | marks[pair(from, it.1)]);
        let way = |goal: usize| match own.binary_search_by_key(&goal, |it| it.1) {
            Ok(at) => own[at].2,
            Err(_) => network.way(from, usual_slot(network, &table, from, goal)),
        };
        let goals = (0..network.len())
            .filter(|&goal| goal != from && marks[pair(from, goal)] & node_marks != 0);
        let mut runs = Vec::from_iter(goals.map(|goal| (goal, way(goal))));
        runs.dedup_by_key(|run| run.1);
        Listed { marks: node_marks, runs }
    };
    let nodes: Vec<Listed> = (0..network.len()).into_par_iter().map(listed).collect();
    if nodes.iter().map(|node| node.runs.len()).sum::<usize>() >= MAX_RUNS {
        return Err(Error::Invalid(
            "these areas make too many detours; use others, or a compressed table".into(),
        ));
    }
    Ok(Corrections { marks, nodes })
}

/// The place in a node's list of the link that the table takes, or 0 if it takes none.
fn usual_slot(network: &Network, table: &AreaTable<'_>, from: usize, goal: usize) -> usize {
    let next = table.next(NodeId(from as u32), NodeId(goal as u32)).ok();
    let edges = &network.edges[from];
    next.and_then(|next| edges.iter().position(|edge| edge.to == next.0 as usize)).unwrap_or(0)
}

/// A grid's cells, to look across.
struct View<'a> {
    level: Level,
    cells: &'a [Cell],
}

impl<'a> View<'a> {
    fn of(network: &'a Network) -> Result<Option<Self>, Error> {
        let &Places::Grid { width, height, moves, ref cells, .. } = &network.places else {
            return Ok(None);
        };
        let mut rest = cells.iter().peekable();
        let level =
            Level::from_fn(width.into(), height.into(), |it| rest.next_if_eq(&&it).is_some())?;
        Ok(Some(Self { level: level.with_moves(moves), cells }))
    }

    /// The nodes from which a goal is in plain view, and near.
    fn nearby(&self, goal: usize) -> impl Iterator<Item = usize> {
        let Cell { x, y } = self.cells[goal];
        let first_from = |x: u16, y: u16| self.cells.partition_point(|it| (it.y, it.x) < (y, x));
        let row = move |y| first_from(x.saturating_sub(NEARBY), y)..first_from(x + NEARBY + 1, y);
        let sees = move |&node: &usize| {
            Sight::is_clear(&self.level, self.cells[node].centre(), Cell::new(x, y).centre())
        };
        (y.saturating_sub(NEARBY)..=y + NEARBY).flat_map(row).filter(sees)
    }
}

/// Every node's move towards one goal.
struct Tree<'a> {
    network: &'a Network,
    shortest: &'a Row,
    goal: usize,
    /// The link that each node takes, by its place in the node's list.
    slots: Vec<usize>,
    corrected: Vec<usize>,
}

impl<'a> Tree<'a> {
    fn new(network: &'a Network, table: &AreaTable<'_>, shortest: &'a Row, goal: usize) -> Self {
        let slots = (0..network.len()).map(|from| usual_slot(network, table, from, goal)).collect();
        Self { network, shortest, goal, slots, corrected: Vec::new() }
    }

    fn link(&self, node: usize) -> Edge {
        self.network.edges[node][self.slots[node]]
    }

    /// Gives a node a best move, unless it has one. Of those it prefers the one that leads nearest the goal, since
    /// that is the same for goals side by side.
    fn correct(&mut self, node: usize) {
        let (edges, shortest) = (&self.network.edges[node], self.shortest);
        let is_best = |&slot: &usize| {
            let Edge { to, cost } = edges[slot];
            shortest.length(to).checked_add(link_length(cost)) == Some(shortest.length(node))
        };
        if !is_best(&self.slots[node]) {
            let best = (0..edges.len())
                .filter(is_best)
                .min_by_key(|&slot| shortest.length(edges[slot].to));
            self.slots[node] = best.expect("a node that reaches the goal has a best move");
            self.corrected.push(node);
        }
    }

    fn make_shortest(&mut self, mut node: usize) {
        while node != self.goal && self.shortest.cost(node).is_some() {
            self.correct(node);
            node = self.link(node).to;
        }
    }

    fn keep_within_twice(&mut self) {
        let mut costs = vec![None; self.slots.len()];
        costs[self.goal] = Some(0);
        let (mut trail, mut too_long) = (Vec::new(), Vec::new());
        for first in (0..costs.len()).filter(|&node| self.shortest.cost(node).is_some()) {
            let mut node = first;
            while costs[node].is_none() {
                trail.push(node);
                node = self.link(node).to;
            }
            while let Some(node) = trail.pop() {
                let Edge { to, cost } = self.link(node);
                costs[node] = costs[to].map(|rest: u64| rest + u64::from(cost));
                too_long.extend((costs[node] > self.bound(node)).then_some(node));
            }
        }
        too_long.sort_unstable_by_key(|&node| (self.shortest.length(node), node));
        for node in too_long {
            if Some(self.cost_from(node)) > self.bound(node) {
                self.correct(node);
            }
        }
    }

    fn bound(&self, node: usize) -> Option<u64> {
        self.shortest.cost(node).map(|cost| 2 * cost)
    }

    fn cost_from(&self, first: usize) -> u64 {
        let nodes = std::iter::successors(Some(first), |&node| {
            (node != self.goal).then(|| self.link(node).to)
        });
        nodes.filter(|&node| node != self.goal).map(|node| u64::from(self.link(node).cost)).sum()
    }
}
