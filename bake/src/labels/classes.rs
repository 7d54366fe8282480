//! What each cell needs of the labels that it sees. Neighbouring cells share one list, their class, until that makes a
//! query too much dearer.

use std::ops::Range;

use nav_core::{Cell, Direction, Grid, Labels};
use rayon::prelude::*;

use super::hubs::{FAR, Hubs};
use super::subgoals::{Subgoals, octile};
use super::{Job, Refusal};

/// A class may cost a query so many percent of what its cheapest cell would alone.
const GROWTH_PERCENT: usize = 133;

/// What a via costs a query, in entries; and a query with none.
const VIA_PRICE: usize = 10;
const LEAST_PRICE: usize = 10;

/// How many rows are worked on at once.
const BAND: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Class {
    pub(super) near: Vec<usize>,
    /// A subgoal, and a part of its label.
    pub(super) vias: Vec<(usize, Range<usize>)>,
    pub(super) reach: u16,
}

pub(super) struct Classes {
    pub(super) all: Vec<Class>,
    /// Each open cell's, row by row. A solid cell's means nothing.
    pub(super) of_cells: Vec<u32>,
}

/// What one cell needs.
struct Needs {
    cell: Cell,
    seen: Vec<usize>,
    /// For each hub that it does not see, the equally good ways there: a place in `seen`, and an entry of that label.
    far: Vec<Vec<(usize, usize)>>,
    /// How much each place in `seen` is preferred.
    ranks: Vec<usize>,
    /// Its class if it has one to itself.
    alone: Class,
}

/// The cells of a class, and the price of the first of them.
struct Members {
    cells: Vec<Cell>,
    first_price: usize,
}

impl Class {
    fn price(&self) -> usize {
        self.near.len() + self.vias.iter().map(|via| via.1.len() + VIA_PRICE).sum::<usize>()
    }

    fn subgoals(&self) -> impl Iterator<Item = usize> {
        self.near.iter().copied().chain(self.vias.iter().map(|via| via.0))
    }

    /// Its vias, each cut into pieces of work.
    pub(super) fn short_vias(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        const MOST: usize = Labels::MAX_RECORD_HUBS;
        self.vias.iter().flat_map(|(subgoal, part)| {
            part.clone().step_by(MOST).map(|first| (*subgoal, first..part.end.min(first + MOST)))
        })
    }

    /// What it takes in ROM.
    fn bytes(&self) -> usize {
        3 + 4 * self.short_vias().count() + 2 * self.near.len()
    }

    /// The class that serves one more cell, by the ways that add the least.
    fn widened(&self, needs: &Needs) -> Self {
        let mut wider = Self { reach: self.reach.max(needs.alone.reach), ..self.clone() };
        wider.near.extend(needs.alone.near.iter().filter(|hub| !self.near.contains(hub)));
        let mut vias = Vec::from_iter(
            needs.seen.iter().map(|&it| self.vias.iter().position(|via| via.0 == it)),
        );
        let joined =
            |part: &Range<usize>, entry: usize| part.start.min(entry)..part.end.max(entry + 1);
        for ways in &needs.far {
            let growth = |&&(place, entry): &&(usize, usize)| {
                let part = vias[place].map(|at| &wider.vias[at].1);
                (
                    part.map_or(VIA_PRICE + 2, |it| joined(it, entry).len() - it.len()),
                    usize::MAX - needs.ranks[place],
                )
            };
            let Some(&(place, entry)) = ways.iter().min_by_key(growth) else { continue };
            let at = *vias[place].get_or_insert_with(|| {
                wider.vias.push((needs.seen[place], entry..entry + 1));
                wider.vias.len() - 1
            });
            wider.vias[at].1 = joined(&wider.vias[at].1, entry);
        }
        wider
    }
}

/// For each hub, the best cost from one cell, and the ways that have it.
struct Scratch {
    costs: Vec<u32>,
    ways: Vec<Vec<(usize, usize)>>,
}

fn needs(
    subgoals: &Subgoals<'_>,
    hubs: &Hubs,
    cell: Cell,
    Scratch { costs, ways }: &mut Scratch,
) -> Result<Needs, Refusal> {
    // Whatever sees a subgoal shares a hub with it, so a subgoal need not look.
    let (seen, reach) = match subgoals.at(cell) {
        Some(subgoal) => (vec![subgoal], 0),
        None => {
            let view = subgoals.view(cell);
            (view.subgoals, view.reach)
        }
    };
    let (portals, mut met) = (subgoals.portals(), seen.clone());
    seen.iter().for_each(|&it| costs[it] = octile(cell, subgoals.cells[it]));
    for (place, &subgoal) in seen.iter().enumerate().filter(|it| *it.1 >= portals) {
        let way = octile(cell, subgoals.cells[subgoal]);
        for (index, entry) in hubs.labels[subgoal].iter().enumerate() {
            let (cost, best) = (way + entry.cost, &mut costs[entry.hub]);
            met.extend((*best == FAR).then_some(entry.hub));
            if cost >= u16::MAX.into() {
                return Err(Refusal::Far);
            } else if cost < *best {
                *best = cost;
                ways[entry.hub].clear();
            }
            ways[entry.hub].extend((cost == *best).then_some((place, index)));
        }
    }
    // A hub is not needed if a more important one lies on the way to it.
    let is_needed = |hub: usize| {
        hub < portals
            || !hubs.labels[hub]
                .iter()
                .any(|it| it.hub >= portals && costs[it.hub] + it.cost <= costs[hub])
    };
    let near = Vec::from_iter(seen.iter().copied().filter(|&hub| is_needed(hub)));
    let mut far = Vec::from_iter(
        met[seen.len()..].iter().filter(|&&hub| is_needed(hub)).map(|&hub| ways[hub].clone()),
    );
    far.sort_by_key(Vec::len);
    for hub in met {
        costs[hub] = FAR;
        ways[hub].clear();
    }
    let ranks = ranks(seen.len(), &far);
    let mut needs = Needs { cell, seen, far, ranks, alone: Class { near, vias: vec![], reach } };
    needs.alone = Class::default().widened(&needs);
    Ok(needs)
}

/// Ranks the subgoals that a cell sees by a greedy cover of its far hubs, so that it needs few vias.
fn ranks(places: usize, far: &[Vec<(usize, usize)>]) -> Vec<usize> {
    let (mut ranks, mut left) = (vec![0; places], Vec::from_iter(far));
    for rank in (1..=places).rev() {
        let mut counts = vec![0; places];
        // A hub with one way leaves no choice, so such come first.
        left.iter().for_each(|ways| {
            ways.iter().for_each(|way| counts[way.0] += if ways.len() == 1 { far.len() } else { 1 })
        });
        let Some(best) =
            (0..places).max_by_key(|&place| counts[place]).filter(|_| !left.is_empty())
        else {
            break;
        };
        ranks[best] = rank;
        left.retain(|ways| ways.iter().all(|way| way.0 != best));
    }
    ranks
}

/// `taken` is what the labels take already.
pub(super) fn classify(
    subgoals: &Subgoals<'_>,
    hubs: &Hubs,
    job: &Job<'_>,
    taken: usize,
) -> Result<Classes, Refusal> {
    let level = subgoals.level;
    let mut classes = Classes { all: vec![], of_cells: vec![0; level.tiles().len()] };
    let (mut members, rows) = (Vec::new(), Vec::from_iter(0..level.height()));
    let row_needs = |&y: &u16| -> Result<Vec<Needs>, Refusal> {
        let count = hubs.labels.len();
        let mut scratch = Scratch { costs: vec![FAR; count], ways: vec![vec![]; count] };
        let cells = (0..level.width()).map(|x| Cell::new(x, y)).filter(|&it| level.is_open(it));
        cells.map(|cell| needs(subgoals, hubs, cell, &mut scratch)).collect()
    };
    let mut bytes = taken;
    for band in rows.chunks(BAND) {
        let needs: Vec<_> = band.par_iter().map(row_needs).collect();
        for row in needs {
            let before = classes.all.len();
            row?.into_iter().for_each(|it| classes.add(subgoals, &mut members, it));
            bytes += classes.all[before..].iter().map(Class::bytes).sum::<usize>();
        }
        // Classes that are alike are stored once, which never saves half.
        job.check_size(taken.midpoint(bytes))?;
        job.report(0.5..0.95, f64::from(band[0]) / f64::from(level.height()));
    }
    Ok(classes)
}

impl Classes {
    fn add(&mut self, subgoals: &Subgoals<'_>, members: &mut Vec<Members>, needs: Needs) {
        use Direction::{North, NorthEast, NorthWest, West};
        let (level, cell, price) = (subgoals.level, needs.cell, needs.alone.price());
        let is_plain = |cell: Cell| level.is_open(cell) && subgoals.portal_at(cell).is_none();
        let mut tried = Vec::new();
        let join = |way: Direction| {
            let other = Some(cell.neighbour(way)).filter(|&it| is_plain(it) && is_plain(cell))?;
            let number = Some(self.of_cells[level.index(other)?] as usize)
                .filter(|it| !tried.contains(it))?;
            tried.push(number);
            let (class, Members { cells, first_price }) = (&self.all[number], &members[number]);
            class.subgoals().all(|it| subgoals.is_hop(cell, subgoals.cells[it])).then_some(())?;
            let wider = class.widened(&needs);
            let new_vias = wider.vias[class.vias.len()..].iter().map(|via| &via.0);
            let mut added = wider.near[class.near.len()..].iter().chain(new_vias);
            let is_cheap =
                100 * wider.price() <= GROWTH_PERCENT * (price.min(*first_price) + LEAST_PRICE);
            let is_seen = is_cheap
                && added.all(|&it| {
                    cells.iter().rev().all(|&from| subgoals.is_hop(from, subgoals.cells[it]))
                });
            is_seen.then_some((number, wider))
        };
        let number = match [West, North, NorthEast, NorthWest].into_iter().find_map(join) {
            Some((number, wider)) => {
                self.all[number] = wider;
                number
            }
            None => {
                self.all.push(needs.alone);
                members.push(Members { cells: vec![], first_price: price });
                self.all.len() - 1
            }
        };
        members[number].cells.push(cell);
        level.index(cell).into_iter().for_each(|at| self.of_cells[at] = number as u32);
    }
}
