//! Bakes the compressed table. A row is cut into runs as soon as it is found, so memory grows with
//! the output and not with the square of the level.

mod alphabet;
mod order;

use std::collections::HashMap;

use budget_core::baked::HEADER_BYTES;
use nav_core::{CompressedTable, Point};
use rayon::prelude::*;

use self::alphabet::{Alphabet, Position, Symbols};
use super::network::neighbours;
use super::rows::{Row, Rows};
use super::sections::{self, bytes};
use super::{Job, Network, Places, Table};
use crate::{Error, envelope};

/// How many rows each order of the nodes is tried on.
const SAMPLE_ROWS: usize = 200;

/// How many rows are baked before their size is checked.
const BATCH_ROWS: usize = 512;

/// A row begins at an index of three bytes.
const MAX_RUNS: usize = 1 << 24;

/// Its first rank, and its symbol.
type Run = [u8; 3];

pub(super) fn bake(job: &Job<'_>) -> Result<Table, Error> {
    job.check_links(CompressedTable::MAX_LINKS)?;
    let job = &Job { limit: job.limit.min(3 * MAX_RUNS as u64), done: 0.into(), ..*job };
    let (network, count) = (job.network, job.network.len());
    let (rows, positions) = (Rows::new(&network.edges), positions(network));
    let prepare = |row: &mut Row, from| {
        rows.fill(row, from);
        Alphabet::new(network, &positions, from, row)
    };
    let order = best_order(network, prepare);
    let mut ranks = vec![0; count];
    order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);

    let mut body = sections::nodes_without_cells(network);
    let mut targets =
        Vec::from_iter(network.teleporters().iter().flat_map(|&(from, to)| [from, to]));
    let (mut all_runs, mut starts) = (vec![], HashMap::new());
    for first in (0..count).step_by(BATCH_ROWS) {
        let batch = (first..count.min(first + BATCH_ROWS)).into_par_iter();
        let batch = batch.map_init(Row::default, |row, from| {
            let alphabet = prepare(row, from);
            job.advance(count);
            (runs(&alphabet, row, &order), alphabet)
        });
        for (from, (row, alphabet)) in (first..).zip(batch.collect::<Vec<_>>()) {
            let start = *starts.entry(row).or_insert_with_key(|row| {
                all_runs.extend_from_slice(row);
                all_runs.len() - row.len()
            });
            let (x, y) = positions[from];
            body.extend([x as usize, y as usize, ranks[from]].into_iter().flat_map(bytes::<2>));
            body.extend(alphabet.write(&mut targets).into_iter().chain(bytes::<3>(start)));
        }
        let size = HEADER_BYTES + body.len() + 2 * targets.len() + 3 * all_runs.len();
        job.check_size(size as u64, "at least ")?;
    }
    body.extend(
        bytes::<4>(targets.len()).into_iter().chain(targets.into_iter().flat_map(bytes::<2>)),
    );
    body.extend(all_runs.as_flattened());
    Ok(Table::exact(envelope::seal(CompressedTable::LAYOUT, network.fingerprint, &body), count))
}

/// A grid's cells, or a graph's points moved and shrunk to fit sixteen bits.
fn positions(network: &Network) -> Vec<Position> {
    let points = match &network.places {
        Places::Grid { cells, .. } => {
            return cells.iter().map(|it| (it.x.into(), it.y.into())).collect();
        }
        Places::Graph(points) => points,
    };
    let least = |axis: fn(&Point) -> i32| points.iter().map(axis).min().unwrap_or(0);
    let (left, top) = (least(|point| point.x), least(|point| point.y));
    let offsets = || points.iter().map(|point| (point.x.abs_diff(left), point.y.abs_diff(top)));
    let bits = offsets().fold(0, |bits, (x, y)| bits | x | y).checked_ilog2().unwrap_or(0);
    let shift = bits.saturating_sub(15);
    offsets().map(|(x, y)| ((x >> shift) as i32, (y >> shift) as i32)).collect()
}

fn best_order<'a>(
    network: &Network,
    prepare: impl Fn(&mut Row, usize) -> Alphabet<'a> + Sync,
) -> Vec<usize> {
    let (orders, count) = (order::candidates(&neighbours(&network.edges)), network.len());
    let sample = (0..count).into_par_iter().step_by(count.div_ceil(SAMPLE_ROWS).max(1));
    let sizes = sample.map_init(Row::default, |row, from| {
        let alphabet = prepare(row, from);
        Vec::from_iter(orders.iter().map(|order| runs(&alphabet, row, order).len()))
    });
    let sizes: Vec<_> = sizes.collect();
    let total = |order: usize| sizes.iter().map(|sizes| sizes[order]).sum::<usize>();
    orders.into_iter().enumerate().min_by_key(|it| total(it.0)).unwrap_or_default().1
}

/// Makes each run as long as any one symbol allows, which gives the fewest.
fn runs(alphabet: &Alphabet<'_>, row: &Row, order: &[usize]) -> Vec<Run> {
    // The row's own node is never looked up, so any run may cover it.
    let goals = order.iter().enumerate().filter(|&(_, &to)| to != alphabet.from);
    let mut runs: Vec<(usize, Symbols)> = vec![];
    for (rank, &to) in goals {
        let symbols = alphabet.symbols(to, row.choices()[to]);
        match runs.last_mut() {
            Some((_, last)) if last.and(symbols) != Symbols::NONE => *last = last.and(symbols),
            _ => runs.push((rank, symbols)),
        }
    }
    runs.resize(runs.len().max(1), (0, Symbols::NONE));
    runs[0].0 = runs.len();
    let encode = |(rank, symbols): (usize, Symbols)| {
        let [low, high] = bytes(rank);
        [low, high, symbols.pick()]
    };
    runs.into_iter().map(encode).collect()
}
