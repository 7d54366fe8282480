//! Bakes area tables. With no areas given, it tries several sizes and keeps the smallest table whose
//! routes are good.

mod borders;
mod choices;
mod plan;
mod sample;
mod views;

use std::collections::HashMap;

use nav_core::{AreaTable, IndexedTable};
use rayon::prelude::*;

use self::borders::Borders;
use self::plan::Plan;
use self::sample::Sample;
use super::clusters::clusters;
use super::network::{neighbours, reversed};
use super::sections::{self, bytes, starts};
use super::trim::trim;
use super::{Job, Network, Places, Table};
use crate::{Error, envelope};

/// From areas of about two dozen cells of open ground to areas of several hundred.
const LINK_PRICES: [i64; 6] = [30, 75, 200, 500, 1_500, 5_000];

/// Routes that are longer by no more than this share on average count as good.
const GOOD_ENOUGH: f64 = 0.04;

/// A crossing's index takes two bytes, and the last two values are marks.
const MAX_CROSSINGS: usize = 65_534;

pub(super) fn bake(job: &Job<'_>, areas: Option<&[usize]>) -> Result<Table, Error> {
    job.check_links(AreaTable::MAX_LINKS)?;
    let network = &best_links_first(job.network);
    let job = &Job { network, done: 0.into(), ..*job };
    let (neighbours, sample) = (neighbours(&job.network.edges), Sample::new(job.network));
    let attempt = |groups: &[usize]| -> Result<Table, Error> {
        let bytes = write(job, &Plan::new(job.network, &neighbours, groups))?;
        let lengthening = Some(sample.lengthening(&bytes));
        Ok(Table { lengthening, ..Table::exact(bytes, job.network.len()) })
    };
    if let Some(areas) = areas {
        return attempt(areas);
    }
    let attempts = LINK_PRICES.par_iter().map(|&price| {
        let table = attempt(&clusters(&neighbours, price));
        job.advance(LINK_PRICES.len());
        table
    });
    let badness = |attempt: &Result<Table, Error>| match attempt {
        Ok(table) => {
            let excess = table.lengthening.map_or(0.0, |it| it.mean.max(GOOD_ENOUGH));
            (table.bytes.len() as u64 > job.limit, excess.to_bits(), table.bytes.len())
        }
        Err(_) => (true, u64::MAX, 0),
    };
    attempts.min_by_key(badness).expect("there are prices to try")
}

/// Within an area a node can use only its first 15 links, so those are the ones that trimming would
/// keep. The rest still cross borders and serve detours. Where nothing can be trimmed, areas split.
fn best_links_first(network: &Network) -> Network {
    let mut network = network.clone();
    let kept = trim(&network.edges, IndexedTable::MAX_LINKS).unwrap_or_default();
    for (edges, kept) in network.edges.iter_mut().zip(kept) {
        edges.sort_by_key(|edge| !kept.contains(edge));
    }
    network
}

/// A cost in one byte: its top four bits, and how far they are shifted up.
fn rough_cost(cost: u64) -> u8 {
    let cost = cost.clamp(1, 15 << 15);
    let shift = cost.ilog2().saturating_sub(3);
    (shift << 4) as u8 | (cost >> shift) as u8
}

fn write(job: &Job<'_>, plan: &Plan<'_>) -> Result<Vec<u8>, Error> {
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

    let mut body = sections::nodes(network);
    if let Places::Graph(_) = network.places {
        body.extend(links(network, plan));
    }
    let [records, hosts, exits, rows] = node_sections(plan, &borders);
    let largest = plan.members.iter().map(Vec::len).max().unwrap_or(0);
    let counts = [areas, borders.portal_count, largest, hosts.len() / 8];
    body.extend(counts.into_iter().flat_map(bytes::<2>).chain(bytes::<4>(exits.len() / 3)));
    body.extend(starts(borders.entering.iter().map(Vec::len)).flat_map(bytes::<2>));
    for crossing in borders.entering.iter().flatten().map(|&it| &borders.crossings[it]) {
        body.extend([crossing.from, crossing.to, crossing.portal].into_iter().flat_map(bytes::<2>));
        let is_spare = !crossing.is_exit && matches!(network.places, Places::Grid { .. });
        body.extend([rough_cost(crossing.cost), crossing.nearest_exit as u8, is_spare.into()]);
    }
    body.extend(
        [choices::table(plan, &borders), records, hosts, exits, rows].into_iter().flatten(),
    );
    Ok(envelope::seal(AreaTable::LAYOUT, network.fingerprint, &body))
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
