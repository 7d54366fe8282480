//! Finds the moves of an area table that must be overruled, by following it from every node to every goal.
//!
//! A correction is always a best move, so it only ever shortens routes. Those for one goal are made nearest
//! first: the route beyond a corrected node is then already within its bound, and so cannot lead back to it.

use std::ops::Range;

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
const MAX_RUNS: usize = 255 << 16;

/// One node's way to some goals.
pub(super) struct Run {
    pub(super) from: usize,
    pub(super) goals: Range<usize>,
    pub(super) way: u8,
}

/// In order of their nodes, and then of their goals.
pub(super) fn find(job: &Job<'_>, uncorrected: &[u8]) -> Result<Vec<Run>, Error> {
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
    let mut all: Vec<_> = goals.map_init(Row::default, for_goal).flatten_iter().collect();
    all.par_sort_unstable();
    let mut runs = Vec::<Run>::new();
    for (from, goal, way) in all {
        match runs.last_mut() {
            Some(run)
                if (run.from, run.goals.end, run.way) == (from, goal, way)
                    && run.goals.len() < 256 =>
            {
                run.goals.end += 1;
            }
            _ => runs.push(Run { from, goals: goal..goal + 1, way }),
        }
    }
    if runs.len() >= MAX_RUNS {
        return Err(Error::Invalid(
            "these areas make too many detours; use others, or a compressed table".into(),
        ));
    }
    Ok(runs)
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
        let slot = |(edges, from): (&Vec<Edge>, u32)| {
            let next = table.next(NodeId(from), NodeId(goal as u32)).ok()?;
            edges.iter().position(|edge| edge.to == next.0 as usize)
        };
        let slots = network.edges.iter().zip(0..).map(|node| slot(node).unwrap_or(0)).collect();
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
