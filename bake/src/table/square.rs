//! The two tables with an entry for every pair: the matrix and the 4-bit table. Each row is written
//! straight into its place.

use budget_core::baked::HEADER_BYTES;
use nav_core::{IndexedTable, MatrixTable};
use rayon::prelude::*;

use super::report::Tally;
use super::rows::{Row, Rows};
use super::sections::{self, bytes};
use super::{Job, Network, Table, TableKind, trim};
use crate::{Error, envelope};

const NO_LINK: u8 = 15;

fn slots(network: &Network) -> usize {
    network.edges.iter().map(Vec::len).max().unwrap_or(0).min(IndexedTable::MAX_LINKS)
}

/// What comes before the rows, and the size of each.
fn shape(network: &Network, kind: TableKind) -> Option<(Vec<u8>, usize)> {
    let (nodes, slots) = (sections::nodes(network), slots(network));
    match kind {
        TableKind::Matrix => Some((nodes, 2 * network.len())),
        TableKind::Indexed => {
            Some(([nodes, vec![slots as u8]].concat(), 2 * (slots + network.len().div_ceil(4))))
        }
        TableKind::Area | TableKind::Compressed => None,
    }
}

pub(super) fn size(network: &Network, kind: TableKind) -> Option<u64> {
    let (head, row) = shape(network, kind)?;
    Some((HEADER_BYTES + head.len()) as u64 + row as u64 * network.len() as u64)
}

/// The body, with `write` given each node's row of first moves and its bytes.
fn body(job: &Job<'_>, rows: &Rows, write: impl Fn(usize, &Row, &mut [u8]) + Sync) -> Vec<u8> {
    let (mut body, size) = shape(job.network, job.kind).unwrap_or_default();
    let (head, count) = (body.len(), job.network.len());
    body.resize(head + size * count, 0);
    let places = body[head..].par_chunks_mut(size.max(1)).enumerate();
    places.for_each_init(Row::default, |row, (from, place)| {
        rows.fill(row, from);
        write(from, row, place);
        job.advance(count);
    });
    body
}

pub(super) fn matrix(job: &Job<'_>) -> Table {
    let Network { edges, fingerprint, .. } = job.network;
    let body = body(job, &Rows::new(edges), |from, row, place| {
        for (to, (entry, choices)) in
            place.as_chunks_mut().0.iter_mut().zip(row.choices()).enumerate()
        {
            let next = choices.first().map_or(usize::MAX, |slot| edges[from][slot].to);
            *entry = bytes::<2>(if to == from { to } else { next });
        }
    });
    Table::exact(envelope::seal(MatrixTable::LAYOUT, *fingerprint, &body), edges.len())
}

pub(super) fn indexed(job: &Job<'_>) -> Result<Table, Error> {
    let (network, slots) = (job.network, slots(job.network));
    let edges = trim::trim(&network.edges, IndexedTable::MAX_LINKS)?;
    let trimmed_links = network.edges.iter().flatten().count() - edges.iter().flatten().count();
    let (untrimmed, tally) = (Rows::new(&network.edges), std::sync::Mutex::new(Tally::default()));
    let body = body(job, &Rows::new(&edges), |from, row, place| {
        let (links, moves) = place.split_at_mut(2 * slots);
        for (slot, link) in links.as_chunks_mut().0.iter_mut().enumerate() {
            *link = bytes::<2>(edges[from].get(slot).map_or(from, |edge| edge.to));
        }

        let slot = |to: usize| row.choices().get(to)?.first();
        let link = |to| slot(to).map_or(NO_LINK, |slot| slot as u8);
        (0..).zip(moves).for_each(|(at, pair)| *pair = link(2 * at) | link(2 * at + 1) << 4);
        if trimmed_links > 0 {
            let shortest = &mut Row::default();
            untrimmed.fill(shortest, from);
            let others = (0..edges.len()).filter(|&to| to != from);
            let routes = others.filter_map(|to| Some(Tally::of(row.cost(to)?, shortest.cost(to)?)));
            let routes = routes.fold(Tally::default(), Tally::and);
            let mut tally = tally.lock().expect("no row panics");
            *tally = tally.and(routes);
        }
    });
    let tally = tally.into_inner().expect("no row panics");
    let bytes = envelope::seal(IndexedTable::LAYOUT, network.fingerprint, &body);
    let lengthening = (trimmed_links > 0).then(|| tally.lengthening());
    Ok(Table { bytes, node_count: edges.len(), trimmed_links, lengthening })
}
