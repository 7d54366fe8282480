//! Bakes the compressed table. A row is cut into runs as soon as it is found, so memory grows with
//! the output and not with the square of the level.

use std::collections::HashMap;

use budget_core::baked::HEADER_BYTES;
use nav_core::{CompressedTable, Point};
use rayon::prelude::*;

use super::network::neighbours;
use super::rows::{Choices, Row, Rows};
use super::sections::{self, bytes};
use super::{Job, Network, Places, Table, order};
use crate::{Error, envelope};

/// How many rows each order of the nodes is tried on.
const SAMPLE_ROWS: usize = 200;

/// How many rows are baked before their size is checked.
const BATCH_ROWS: usize = 512;

/// A row begins at an index of three bytes.
const MAX_RUNS: usize = 1 << 24;

/// Its first rank, and its symbol.
type Run = [u8; 3];

/// For a graph, the link to take for the goals in each octant.
type Compass = [u8; 8];

pub(super) fn bake(job: &Job<'_>) -> Result<Table, Error> {
    job.check_links(CompressedTable::MAX_LINKS)?;
    let (network, count) = (job.network, job.network.len());
    let encoder =
        Encoder { network, rows: Rows::new(&network.edges), positions: positions(network) };
    let order = encoder.best_order();
    let mut ranks = vec![0; count];
    order.iter().enumerate().for_each(|(rank, &node)| ranks[node] = rank);

    let is_graph = matches!(network.places, Places::Graph(_));
    let mut head = sections::nodes(network);
    head.extend(if is_graph { sections::links(&network.targets()) } else { vec![] });
    let (mut records, mut runs, mut starts) = (vec![], vec![], HashMap::new());
    for first in (0..count).step_by(BATCH_ROWS) {
        let batch = (first..count.min(first + BATCH_ROWS)).into_par_iter();
        let batch = batch.map_init(Row::default, |row, from| {
            let compass = encoder.prepare(row, from);
            job.advance(count);
            (from, compass, encoder.runs(row, from, compass, &order))
        });
        for (from, compass, row) in batch.collect::<Vec<_>>() {
            let start = *starts.entry(row).or_insert_with_key(|row| {
                runs.extend_from_slice(row);
                runs.len() - row.len()
            });
            records.extend(bytes::<2>(ranks[from]).into_iter().chain(bytes::<3>(start)));
            if is_graph {
                let (x, y) = encoder.positions[from];
                head.extend(
                    [x, y].into_iter().flat_map(|it| (it as u16).to_le_bytes()).chain(compass),
                );
            }
        }
        let size = HEADER_BYTES + head.len() + records.len() + 3 * runs.len();
        let job = Job { limit: job.limit.min(3 * MAX_RUNS as u64), done: 0.into(), ..*job };
        job.check_size(size as u64, "at least ")?;
    }
    let body = [&head, &records, runs.as_flattened()].concat();
    Ok(Table::exact(envelope::seal(CompressedTable::LAYOUT, network.fingerprint, &body), count))
}

/// A grid's cells, or a graph's points moved and shrunk to fit sixteen bits.
fn positions(network: &Network) -> Vec<(i32, i32)> {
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

struct Encoder<'a> {
    network: &'a Network,
    rows: Rows,
    positions: Vec<(i32, i32)>,
}

/// The symbols that would do for some goals.
#[derive(Clone, Copy, PartialEq)]
struct Symbols {
    links: Choices,
    points: bool,
    no_path: bool,
}

impl Symbols {
    const NONE: Self = Self { links: Choices::NONE, points: false, no_path: false };

    fn and(self, other: Self) -> Self {
        let (points, no_path) = (self.points & other.points, self.no_path & other.no_path);
        Self { links: self.links.and(other.links), points, no_path }
    }
}

impl Encoder<'_> {
    fn best_order(&self) -> Vec<usize> {
        let (orders, count) =
            (order::candidates(&neighbours(&self.network.edges)), self.network.len());
        let sample = (0..count).into_par_iter().step_by(count.div_ceil(SAMPLE_ROWS).max(1));
        let sizes = sample.map_init(Row::default, |row, from| {
            let compass = self.prepare(row, from);
            Vec::from_iter(orders.iter().map(|order| self.runs(row, from, compass, order).len()))
        });
        let sizes: Vec<_> = sizes.collect();
        let total = |order: usize| sizes.iter().map(|sizes| sizes[order]).sum::<usize>();
        orders.into_iter().enumerate().min_by_key(|it| total(it.0)).unwrap_or_default().1
    }

    fn offset(&self, from: usize, to: usize) -> (i32, i32) {
        let ((x, y), (goal_x, goal_y)) = (self.positions[from], self.positions[to]);
        (goal_x - x, goal_y - y)
    }

    fn octant(&self, from: usize, to: usize) -> usize {
        let (dx, dy) = self.offset(from, to);
        usize::from(dx < 0) | usize::from(dy < 0) << 1 | usize::from(dx.abs() < dy.abs()) << 2
    }

    /// Finds a node's row and, in a graph, the link that is best for the most goals of each octant.
    fn prepare(&self, row: &mut Row, from: usize) -> Compass {
        self.rows.fill(row, from);
        let Places::Graph(_) = self.network.places else { return Compass::default() };
        let mut votes = vec![[0_u32; 8]; self.network.edges[from].len()];
        for (to, choices) in row.choices().iter().enumerate() {
            choices.slots().for_each(|slot| votes[slot][self.octant(from, to)] += 1);
        }
        let winner = |octant: usize| (0..votes.len()).max_by_key(|&slot| votes[slot][octant]);
        std::array::from_fn(|octant| winner(octant).unwrap_or(0) as u8)
    }

    /// Makes each run as long as any one symbol allows, which gives the fewest.
    fn runs(&self, row: &Row, from: usize, compass: Compass, order: &[usize]) -> Vec<Run> {
        let is_grid = matches!(self.network.places, Places::Grid { .. });
        let mut by_way = [Choices::NONE; 11];
        for slot in (0..self.network.edges[from].len()).filter(|_| is_grid) {
            by_way[usize::from(self.network.way(from, slot))] = Choices::only(slot);
        }
        let pointer = |to: usize| {
            let (dx, dy) = self.offset(from, to);
            match is_grid {
                true => by_way[(dx.signum() + 4 * dy.signum() + 5) as usize],
                false => Choices::only(compass[self.octant(from, to)].into()),
            }
        };
        // The row's own node is never looked up, so any run may cover it.
        let goals = order.iter().enumerate().filter(|&(_, &to)| to != from);
        let mut runs: Vec<(usize, Symbols)> = vec![];
        for (rank, &to) in goals {
            let links = row.choices()[to];
            let points = links.and(pointer(to)) != Choices::NONE;
            let symbols = Symbols { links, points, no_path: links == Choices::NONE };
            match runs.last_mut() {
                Some((_, last)) if last.and(symbols) != Symbols::NONE => *last = last.and(symbols),
                _ => runs.push((rank, symbols)),
            }
        }
        if runs.is_empty() {
            runs.push((0, Symbols::NONE));
        }
        runs[0].0 = runs.len();
        let encode = |(rank, symbols): (usize, Symbols)| {
            let otherwise =
                if symbols.points { CompressedTable::POINTS } else { CompressedTable::NO_PATH };
            let [low, high] = bytes(rank);
            [
                low,
                high,
                symbols.links.first().map_or(otherwise, |slot| self.network.way(from, slot)),
            ]
        };
        runs.into_iter().map(encode).collect()
    }
}
