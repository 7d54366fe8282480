//! Drops links until no node has too many, without parting any two nodes.
//!
//! Every crowded node begins with its cheapest links. Each in turn then chooses again, against what
//! the others hold at that time, so none relies on a link that is later dropped for want of room.

use rayon::prelude::*;

use super::network::{Edge, Edges};
use super::walks::nearest_first;
use crate::Error;

/// A node that is short of room in one round may be relieved by the others for the next.
const ROUNDS: usize = 4;

/// The cost to a node that cannot be reached: more than any number of real ones.
const STRANDED: u128 = 1 << 80;

pub(super) fn trim(all: &Edges, most: usize) -> Result<Vec<Vec<Edge>>, Error> {
    let mut kept: Vec<Vec<Edge>> =
        all.iter().map(|edges| edges.iter().copied().take(most).collect()).collect();
    let crowded = Vec::from_iter((0..all.len()).filter(|&node| all[node].len() > most));
    let mut failure = None;
    for _ in 0..ROUNDS {
        for &node in &crowded {
            kept[node] = choose(&kept, node, &all[node], most);
        }
        failure = crowded.par_iter().find_map_first(|&node| {
            let costs = costs_to(&kept, node, None, &all[node]);
            Some((node, all[node][costs.iter().position(Option::is_none)?].to))
        });
        if failure.is_none() {
            break;
        }
    }
    let Some((node, lost)) = failure else { return Ok(kept) };
    Err(Error::Invalid(format!(
        "node {node} has {} links, and a 4-bit table allows {most}; with any more trimmed it cannot reach node {lost}, so link its neighbours to each other, split it, or use a compressed table",
        all[node].len()
    )))
}

/// The cost from a node to the end of each of some links, by routes that do not go on from `barred`.
fn costs_to(edges: &Edges, from: usize, barred: Option<usize>, ends: &[Edge]) -> Vec<Option<u64>> {
    let mut slots = Vec::from_iter(ends.iter().enumerate().map(|(slot, end)| (end.to, slot)));
    slots.sort_unstable();
    let reached = nearest_first([(from, 0)], |node| {
        let edges = if Some(node) == barred { &[][..] } else { &edges[node] };
        edges.iter().map(|edge| (edge.to, edge.cost.into()))
    });
    let slot = |node| slots.binary_search_by_key(&node, |it| it.0).ok().map(|at| slots[at].1);
    let mut costs = vec![None; ends.len()];
    for (slot, cost) in reached.filter_map(|(at, cost)| Some((slot(at)?, cost))).take(ends.len()) {
        costs[slot] = Some(cost);
    }
    costs
}

/// Drops a node's links one by one: each time the one whose loss adds least to the cost of reaching
/// all the nodes that it was linked to. Of equals, the dearest goes.
fn choose(kept: &Edges, node: usize, links: &[Edge], most: usize) -> Vec<Edge> {
    let onward: Vec<_> =
        links.par_iter().map(|by| costs_to(kept, by.to, Some(node), links)).collect();
    let cost = |by: usize, end: usize| {
        onward[by][end].map_or(STRANDED, |rest| u128::from(rest + u64::from(links[by].cost)))
    };
    let mut held = Vec::from_iter(0..links.len());
    let best_two = |held: &[usize], end: usize| {
        let best =
            |but| held.iter().copied().filter(|&by| by != but).min_by_key(|&by| cost(by, end));
        let first = best(usize::MAX).expect("more links are held than are allowed");
        [first, best(first).unwrap_or(first)]
    };
    let mut ways = Vec::from_iter((0..links.len()).map(|end| best_two(&held, end)));
    while held.len() > most {
        let mut losses = vec![0; links.len()];
        for (end, &[first, second]) in ways.iter().enumerate() {
            losses[first] += cost(second, end) - cost(first, end);
        }
        let dropped = held.iter().copied().rev().min_by_key(|&by| losses[by]);
        held.retain(|&by| Some(by) != dropped);
        for (end, way) in ways.iter_mut().enumerate() {
            if way.iter().any(|&by| Some(by) == dropped) {
                *way = best_two(&held, end);
            }
        }
    }
    held.into_iter().map(|by| links[by]).collect()
}
