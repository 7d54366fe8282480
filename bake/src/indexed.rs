//! Bakes the 4-bit table: one run of Dijkstra's algorithm for each row, on every core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nav_core::{Cell, IndexedTable};
use rayon::prelude::*;

use crate::{Error, envelope};

/// The table for this many is 32 MiB, as large as a cartridge gets.
const MAX_NODES: usize = 8_192;

const NO_PATH: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) cost: u32,
}

pub(crate) fn check_node_count(nodes: usize) -> Result<(), Error> {
    if nodes <= MAX_NODES {
        return Ok(());
    }
    let megabytes = (nodes as u64).pow(2) / 2_000_000;
    Err(Error::Invalid(format!(
        "a 4-bit table for {nodes} nodes would take {megabytes} MB; it can have at most {MAX_NODES} nodes, so search this level instead"
    )))
}

pub(crate) fn bake(
    edges: &[Vec<Edge>],
    cells: &[Cell],
    fingerprint: u32,
) -> Result<Vec<u8>, Error> {
    let limit = IndexedTable::MAX_LINKS;
    if let Some((node, links)) =
        edges.iter().map(Vec::len).enumerate().find(|&(_, links)| links > limit)
    {
        return Err(Error::Invalid(format!(
            "node {node} has {links} links; a 4-bit table allows {limit}, so remove some or split the node"
        )));
    }
    let slots = edges.iter().map(Vec::len).max().unwrap_or(0);
    let mut body = [&(edges.len() as u16).to_le_bytes()[..], &[slots as u8]].concat();
    body.par_extend((0..edges.len()).into_par_iter().flat_map_iter(|from| {
        let targets =
            (0..slots).map(move |slot| edges[from].get(slot).map_or(from, |edge| edge.to));
        let mut moves = first_moves(edges, from);
        moves.resize(edges.len().next_multiple_of(4), NO_PATH);
        let pairs = moves.chunks(2).map(|pair| pair[0] | pair[1] << 4);
        targets.flat_map(|to| (to as u16).to_le_bytes()).chain(pairs).collect::<Vec<u8>>()
    }));
    body.extend(cells.iter().flat_map(|cell| [cell.x, cell.y]).flat_map(u16::to_le_bytes));
    Ok(envelope::seal(IndexedTable::LAYOUT, fingerprint, &body))
}

/// For each node, which of `from`'s links begins a cheapest path to it.
///
/// Of equally cheap paths the one with the fewest links wins, so that every move gets nearer and
/// links of no cost cannot form a loop. After that, the earliest link wins.
fn first_moves(edges: &[Vec<Edge>], from: usize) -> Vec<u8> {
    let mut best = vec![(u64::MAX, 0_u32, NO_PATH); edges.len()];
    best[from] = (0, 0, NO_PATH);
    let mut open = BinaryHeap::from([Reverse((best[from], from))]);
    while let Some(Reverse((label @ (cost, hops, first), node))) = open.pop() {
        if label > best[node] {
            continue;
        }
        for (slot, edge) in (0..).zip(&edges[node]) {
            let label =
                (cost + u64::from(edge.cost), hops + 1, if node == from { slot } else { first });
            if label < best[edge.to] {
                best[edge.to] = label;
                open.push(Reverse((label, edge.to)));
            }
        }
    }
    best.into_iter().map(|(_, _, first)| first).collect()
}
