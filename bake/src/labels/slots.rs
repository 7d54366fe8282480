//! Numbers the hubs so that no two of one class have the same low bits, which are their slot in a query's table.

use fixedbitset::FixedBitSet;
use nav_core::Labels;

use super::classes::Class;
use super::hubs::Hubs;
use super::{MAX_SUBGOALS, Refusal};

/// With fewer, a route's hops would seldom fit the table.
const LEAST_SLOTS: usize = 16;

pub(super) struct Numbering {
    pub(super) numbers: Vec<usize>,
    pub(super) slots: usize,
}

/// A portal keeps its number, and has a slot to itself.
pub(super) fn number(hubs: &Hubs, classes: &[Class], portals: usize) -> Result<Numbering, Refusal> {
    let mut holders = vec![vec![]; hubs.labels.len()];
    for (number, class) in classes.iter().enumerate() {
        let far =
            class.vias.iter().flat_map(|(subgoal, part)| &hubs.labels[*subgoal][part.clone()]);
        far.map(|entry| entry.hub)
            .chain(class.near.iter().copied())
            .for_each(|hub| holders[hub].push(number));
    }
    let attempt = |slots: usize| {
        let mut used = vec![FixedBitSet::with_capacity(slots); classes.len()];
        let (mut numbers, mut counts) = (Vec::from_iter(0..hubs.labels.len()), vec![0; slots]);
        for &hub in hubs.order.iter().filter(|&&hub| hub >= portals) {
            let mut taken = FixedBitSet::with_capacity(slots);
            holders[hub].iter().for_each(|&class| taken.union_with(&used[class]));
            let slot =
                taken.zeroes().filter(|&slot| slot >= portals).min_by_key(|&slot| counts[slot])?;
            numbers[hub] = Some(counts[slot] * slots + slot).filter(|&it| it < MAX_SUBGOALS)?;
            counts[slot] += 1;
            holders[hub].iter().for_each(|&class| used[class].insert(slot));
        }
        Some(Numbering { numbers, slots })
    };
    // A slot's low bits also count the vias.
    let most = classes.iter().map(|class| class.short_vias().count()).fold(portals, usize::max);
    let sizes = (LEAST_SLOTS.ilog2()..=Labels::MAX_SLOTS.ilog2()).map(|bits| 1 << bits);
    sizes.filter(|&slots| slots > most).find_map(attempt).ok_or(Refusal::Crowded)
}
