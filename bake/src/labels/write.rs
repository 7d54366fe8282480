//! Lays labels out as `nav_core::Labels` reads them.

use std::collections::HashMap;

use nav_core::{Cell, Grid, Labels};
use rayon::prelude::*;

use super::Refusal;
use super::classes::{Class, Classes};
use super::hubs::{Entry, Hubs};
use super::slots::Numbering;
use super::subgoals::{Subgoals, octile};
use crate::Level;
use crate::envelope::{self, section};

fn two(number: usize) -> [u8; 2] {
    (number as u16).to_le_bytes()
}

fn three(number: usize) -> Result<[u8; 3], Refusal> {
    match (number as u64).to_le_bytes() {
        [a, b, c, 0, 0, 0, 0, 0] => Ok([a, b, c]),
        _ => Err(Refusal::Crowded),
    }
}

pub(super) fn write(
    subgoals: &Subgoals<'_>,
    hubs: &Hubs,
    classes: &Classes,
    numbering: &Numbering,
) -> Result<Vec<u8>, Refusal> {
    let (level, numbers) = (subgoals.level, &numbering.numbers);
    let mut records = vec![[0; 8]; numbers.iter().max().map_or(0, |most| most + 1)];
    let mut entries = Vec::new();
    for ((label, cell), &number) in hubs.labels.iter().zip(&subgoals.cells).zip(numbers) {
        let parts: [&[u8]; 4] = [
            &cell.x.to_le_bytes(),
            &cell.y.to_le_bytes(),
            &three(entries.len())?,
            &[label.len() as u8],
        ];
        records[number].copy_from_slice(&parts.concat());
        entries.extend(label.iter().map(|it| [two(numbers[it.hub]), two(it.cost as usize)]));
    }
    let hops_of = |(from, label): (usize, &Vec<Entry>)| {
        Vec::from_iter(label.iter().flat_map(|it| hop(subgoals, hubs, numbers, from, it)))
    };
    let hops: Vec<u8> = hubs.labels.par_iter().enumerate().flat_map_iter(hops_of).collect();

    let (mut lists, mut known) = (Vec::new(), HashMap::new());
    let offsets = Vec::from_iter(classes.all.iter().map(|class| {
        *known.entry(list(class, numbers)).or_insert_with_key(|list| {
            lists.extend_from_slice(list);
            lists.len() - list.len()
        })
    }));
    lists.extend([0; 2]);
    let (mut rows, mut columns, mut runs) = (vec![0; 4], Vec::new(), Vec::new());
    for (y, numbers) in (0..).zip(classes.of_cells.chunks(level.width().into())) {
        let open = (0..).zip(numbers).filter(|&(x, _)| level.is_open(Cell::new(x, y)));
        let mut row = Vec::from_iter(open.map(|(x, &class)| (x, offsets[class as usize])));
        row.dedup_by_key(|run| run.1);
        for (x, offset) in row {
            columns.extend(x.to_le_bytes());
            runs.extend(three(offset)?);
        }
        rows.extend((columns.len() as u32 / 2).to_le_bytes());
    }

    let size = [level.width(), level.height()].map(u16::to_le_bytes).concat();
    let header = [size, vec![numbering.slots.ilog2() as u8]].concat();
    let (records, entries, doors) =
        (records.concat(), entries.concat().concat(), subgoals.door_bytes().collect());
    let bitmap =
        |level: &Level| Vec::from_iter(level.bitmap(level.height(), level.width(), Cell::new));
    let floor = if subgoals.portals() > 0 { bitmap(&level.with_doors_shut()) } else { Vec::new() };
    let mut body = Vec::new();
    for bytes in
        [header, records, entries, hops, rows, columns, runs, lists, doors, bitmap(level), floor]
    {
        section(&mut body, bytes);
    }
    Ok(envelope::seal(Labels::LAYOUT, level.fingerprint(), &body))
}

fn list(class: &Class, numbers: &[usize]) -> Vec<u8> {
    let via = |(subgoal, part): (usize, std::ops::Range<usize>)| {
        (numbers[subgoal], part.start as u8, part.len() as u8)
    };
    let mut vias = Vec::from_iter(class.short_vias().map(via));
    let mut near = Vec::from_iter(class.near.iter().map(|&hub| numbers[hub]));
    vias.sort_unstable();
    near.sort_unstable();
    let mut list = vec![class.reach.div_ceil(Labels::REACH_UNIT).try_into().unwrap_or(u8::MAX)];
    for (subgoal, first, count) in vias {
        list.extend(two(subgoal).into_iter().chain([first, count]));
    }
    let records = near.len().div_ceil(Labels::MAX_RECORD_HUBS).max(1);
    for record in 0..records {
        let hubs = near.chunks(Labels::MAX_RECORD_HUBS).nth(record).unwrap_or_default();
        list.extend([hubs.len() as u8, Labels::NEAR[usize::from(record + 1 == records)]]);
        list.extend(hubs.iter().flat_map(|&hub| two(hub)));
    }
    list
}

/// The farthest subgoal on the way to an entry's hub that is one hop off, and the hub's entry there.
fn hop(
    subgoals: &Subgoals<'_>,
    hubs: &Hubs,
    numbers: &[usize],
    from: usize,
    entry: &Entry,
) -> [u8; 3] {
    let (here, mut next, mut best) = (subgoals.cells[from], entry.next, [0; 3]);
    loop {
        let label = if next == entry.hub { &[][..] } else { &hubs.labels[next] };
        let (there, onward) =
            (subgoals.cells[next], label.iter().position(|it| it.hub == entry.hub));
        if entry.cost - onward.map_or(0, |at| label[at].cost) != octile(here, there) {
            return best;
        }
        if let Some(is_straight_first) =
            [(here, there), (there, here)].iter().position(|it| subgoals.is_hop(it.0, it.1))
        {
            let [low, high] = two(numbers[next] << 1 | is_straight_first);
            best = [low, high, onward.unwrap_or(0) as u8];
        }
        let Some(onward) = onward else { return best };
        next = label[onward].next;
    }
}
