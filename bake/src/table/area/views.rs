//! The table of each area: a row for each of its nodes, and for the guests just outside a wide
//! border.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::borders::{Borders, Crossing};
use super::plan::Plan;
use crate::table::Edge;
use crate::table::rows::{Choices, Row, Rows};
use crate::table::walks::nearest_first;

/// How many links from a border a guest may be.
const GUEST_DEPTH: u64 = 1;

/// How many areas a node can be a guest of.
pub(super) const MAX_HOSTS: usize = 2;

/// An area, and a move to each of its members, two in a byte.
pub(super) type View = (usize, Vec<u8>);

/// For each node, its row in its own area's table, and then those in others'.
pub(super) fn rows(plan: &Plan<'_>, borders: &Borders) -> Vec<Vec<View>> {
    let mut tables = Vec::from_iter(plan.members.iter().cloned().enumerate());
    tables.extend(guests(plan, borders));
    let rows = tables.par_iter().flat_map_iter(|(host, nodes)| rows_in(plan, *host, nodes));
    let mut views = vec![vec![]; plan.areas.len()];
    rows.collect::<Vec<_>>().into_iter().for_each(|(node, view)| views[node].push(view));
    views
}

/// Each host area, with some guests from one other. Where one link is the only way, a route by the
/// exits is as good, and there are none.
fn guests(plan: &Plan<'_>, borders: &Borders) -> Vec<(usize, Vec<usize>)> {
    let mut sides = BTreeMap::<(usize, usize), Vec<&Crossing>>::new();
    for crossing in &borders.crossings {
        sides
            .entry((plan.areas[crossing.to], plan.areas[crossing.from]))
            .or_default()
            .push(crossing);
    }
    let mut hosts = vec![vec![]; plan.areas.len()];
    for (&(host, area), side) in sides.iter().filter(|(_, side)| side.len() > 1) {
        let inside = |&&node: &&usize| plan.areas[node] == area;
        let steps = |node: usize| plan.neighbours[node].iter().filter(inside).map(|&it| (it, 1));
        let near = nearest_first(side.iter().map(|it| (it.from, 0)), steps);
        for (node, depth) in near.take_while(|&(_, depth)| depth <= GUEST_DEPTH) {
            hosts[node].push((depth, host));
        }
    }
    let mut guests = BTreeMap::<(usize, usize), Vec<usize>>::new();
    for (node, hosts) in hosts.iter_mut().enumerate() {
        hosts.sort_unstable();
        for &(_, host) in hosts.iter().take(MAX_HOSTS) {
            guests.entry((host, plan.areas[node])).or_default().push(node);
        }
    }
    guests.into_iter().map(|((host, _), nodes)| (host, nodes)).collect()
}

/// The rows of some nodes in a host's table: its own members, or guests. A guest's routes pass only
/// other guests until they enter the host, and never leave it, so every node on them has a row.
fn rows_in(plan: &Plan<'_>, host: usize, nodes: &[usize]) -> Vec<(usize, View)> {
    let members = &plan.members[host];
    let guests = if plan.areas[nodes[0]] == host { &[][..] } else { nodes };
    let number = |node: usize| match plan.areas[node] == host {
        true => Some(plan.indices[node]),
        false => guests.binary_search(&node).ok().map(|at| members.len() + at),
    };
    let links = |&node: &usize| -> (Vec<u8>, Vec<Edge>) {
        let links = plan.links_within(node, Some(host));
        let renumber = |edge: Edge| Some(Edge { to: number(edge.to)?, ..edge });
        links
            .filter_map(|(slot, edge)| Some((plan.network.way(node, slot), renumber(edge)?)))
            .unzip()
    };
    let (ways, edges): (Vec<_>, Vec<_>) = members.iter().chain(guests).map(links).unzip();
    let (rows, row) = (Rows::new(&edges), &mut Row::default());
    let view = |&node: &usize| {
        let from = number(node)?;
        rows.fill(row, from);
        row.cost(0)?;
        let way = |it: &Choices| it.first().map_or(0, |slot| ways[from][slot]);
        let pairs = row.choices()[..members.len()].chunks(2);
        let pairs = pairs.map(|pair| way(&pair[0]) | pair.get(1).map_or(0, way) << 4);
        Some((node, (host, pairs.collect())))
    };
    nodes.iter().filter_map(view).collect()
}
