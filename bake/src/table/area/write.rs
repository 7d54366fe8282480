//! Writes the bytes of an area table.

use std::collections::HashMap;

use nav_core::AreaTable;

use super::borders::Borders;
use super::corrections::{Corrections, Listed};
use super::plan::Plan;
use super::{choices, views};
use crate::table::network::reversed;
use crate::table::sections::{self, bytes, starts};
use crate::table::{Job, Network, Places};
use crate::{Error, envelope};

/// A crossing's index takes two bytes, and the last two values are marks.
const MAX_CROSSINGS: usize = 65_534;

/// All of a table but its corrections.
pub(super) struct Draft<'a> {
    network: &'a Network,
    pub(super) areas: Vec<usize>,
    pub(super) area_count: usize,
    /// What follows the corrections, and where in that the choices begin.
    rest: Vec<u8>,
    choices_at: usize,
}

/// A cost in one byte: its top four bits, and how far they are shifted up.
fn rough_cost(cost: u64) -> u8 {
    let cost = cost.clamp(1, 15 << 15);
    let shift = cost.ilog2().saturating_sub(3);
    (shift << 4) as u8 | (cost >> shift) as u8
}

impl<'a> Draft<'a> {
    pub(super) fn new(job: &Job<'a>, plan: &Plan<'_>) -> Result<Self, Error> {
        let (network, areas) = (job.network, plan.members.len());
        let pairs = areas as u64 * areas as u64 * 3 * AreaTable::CHOICES as u64;
        let inner = plan.members.iter().map(|nodes| (nodes.len() as u64).pow(2) / 2).sum::<u64>();
        job.check_size(pairs + inner, "at least ")?;
        let borders = Borders::new(plan)?;
        if borders.crossings.len() > MAX_CROSSINGS {
            return Err(Error::Invalid(format!(
                "{} links lead from one area to another, and at most {MAX_CROSSINGS} may; use larger areas, or a compressed table",
                borders.crossings.len()
            )));
        }

        let mut body = Vec::new();
        if let Places::Graph(_) = network.places {
            body.extend(links(network, plan));
        }
        let [records, hosts, exits, rows] = node_sections(plan, &borders);
        let largest = plan.members.iter().map(Vec::len).max().unwrap_or(0);
        let counts = [areas, borders.portal_count, largest, hosts.len() / 8];
        body.extend(counts.into_iter().flat_map(bytes::<2>).chain(bytes::<4>(exits.len() / 3)));
        body.extend(starts(borders.entering.iter().map(Vec::len)).flat_map(bytes::<2>));
        for crossing in borders.entering.iter().flatten().map(|&it| &borders.crossings[it]) {
            body.extend(
                [crossing.from, crossing.to, crossing.portal].into_iter().flat_map(bytes::<2>),
            );
            let is_spare = !crossing.is_exit && matches!(network.places, Places::Grid { .. });
            body.extend([rough_cost(crossing.cost), crossing.nearest_exit as u8, is_spare.into()]);
        }
        let choices_at = body.len();
        body.extend(
            [choices::table(plan, &borders), records, hosts, exits, rows].into_iter().flatten(),
        );
        Ok(Self { network, areas: plan.areas.clone(), area_count: areas, rest: body, choices_at })
    }

    pub(super) fn seal(&self, corrections: &Corrections) -> Vec<u8> {
        let (network, mut body) = (self.network, sections::nodes(self.network));
        let (mut index, mut entries) = (Vec::new(), Vec::new());
        let index_len = 2 * corrections.nodes.len();
        for Listed { marks, runs } in &corrections.nodes {
            index.extend([*marks, index_len + entries.len() / 3].into_iter().flat_map(bytes::<3>));
            for (nth, &(goal, way)) in runs.iter().enumerate() {
                entries.extend(bytes::<2>(if nth == 0 { runs.len() } else { goal }));
                entries.push(way);
            }
        }
        let counts = [network.teleporters().len(), index_len + entries.len() / 3];
        body.extend(counts.into_iter().flat_map(bytes::<4>));
        body.extend(
            network.teleporters().iter().flat_map(|&(from, to)| [from, to]).flat_map(bytes::<2>),
        );
        body.extend([index, entries].concat());
        let mut rest = self.rest.clone();
        let choices = rest[self.choices_at..].chunks_mut(3 * AreaTable::CHOICES);
        for (choices, &mark) in choices.zip(&corrections.marks) {
            choices[1..3].copy_from_slice(&bytes::<2>(mark));
        }
        envelope::seal(AreaTable::LAYOUT, network.fingerprint, &[body, rest].concat())
    }
}

/// The nodes' records, and the hosts, exits and rows that those point to.
fn node_sections(plan: &Plan<'_>, borders: &Borders) -> [Vec<u8>; 4] {
    let [mut records, mut all_hosts, mut exits, mut rows]: [Vec<u8>; 4] = Default::default();
    let mut known_hosts = HashMap::new();
    for (node, views) in views::rows(plan, borders).into_iter().enumerate() {
        let (area, index, start) = (plan.areas[node], plan.indices[node], rows.len());
        let mut hosts = [[usize::MAX, 0]; views::MAX_HOSTS];
        rows.extend(&views[0].1);
        for (place, (host, moves)) in hosts.iter_mut().zip(&views[1..]) {
            *place = [*host, rows.len() - start];
            rows.extend(moves);
        }
        let count = known_hosts.len();
        let hosts = *known_hosts.entry(hosts).or_insert_with(|| {
            all_hosts.extend(hosts.into_iter().flatten().flat_map(bytes::<2>));
            count
        });
        records.extend([area, index, hosts].into_iter().flat_map(bytes::<2>));
        records.extend(bytes::<3>(exits.len() / 3).into_iter().chain(bytes::<4>(start)));
        for exit in &borders.exits[area] {
            exits.push(exit.ways[index]);
            exits.extend(bytes::<2>(exit.costs[index] as usize));
        }
    }
    [records, all_hosts, exits, rows]
}

/// A graph's links, and what it costs to come back along each. A node also lists those with a
/// one-way link to it, after its own, so that a detour can be found backwards from its goal.
fn links(network: &Network, plan: &Plan<'_>) -> Vec<u8> {
    let (mut lists, mut costs) = (network.targets(), vec![]);
    for (list, entering) in lists.iter_mut().zip(reversed(&network.edges)) {
        let unlisted =
            Vec::from_iter(entering.iter().map(|it| it.to).filter(|it| !list.contains(it)));
        list.extend(unlisted);
        costs.extend(list.iter().map(|from| {
            let link = entering.binary_search_by_key(from, |edge| edge.to);
            link.map_or(0, |at| rough_cost(plan.scaled(entering[at].cost)))
        }));
    }
    [sections::links(&lists), costs].concat()
}
