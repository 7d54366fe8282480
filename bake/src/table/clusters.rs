//! Finds a level's natural parts: groups of nodes with few links between them, such as rooms.
//!
//! It is the Louvain method on the constant Potts model, which charges for each link that is cut
//! and for each pair of nodes in one group. An area table pays for just those two things.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// Nodes, or groups of them taken as one.
struct Layer {
    sizes: Vec<i64>,
    /// Each neighbour, and the number of links to it.
    links: Vec<Vec<(usize, i64)>>,
}

/// A group for each node. Cutting a link is as bad as `link_price` more pairs in a group, so a
/// higher price makes larger groups.
pub(super) fn clusters(neighbours: &[Vec<usize>], link_price: i64) -> Vec<usize> {
    let links = neighbours.iter().map(|nodes| nodes.iter().map(|&node| (node, 1)).collect());
    let layer = Layer { sizes: vec![1; neighbours.len()], links: links.collect() };
    // Small groups first: those that grow together come out round.
    let prices = (0..).map(|step| 1 << step).take_while(|&price| price < link_price);
    let mut groups = Vec::from_iter(0..neighbours.len());
    for price in prices.chain([link_price; 2]) {
        groups = layer.improve(groups, price);
    }
    groups
}

/// Numbers from zero for the names, as they first come.
pub(super) fn numbered<Name: Hash + Eq>(names: impl IntoIterator<Item = Name>) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let number = |name| {
        let next = numbers.len();
        *numbers.entry(name).or_insert(next)
    };
    names.into_iter().map(number).collect()
}

impl Layer {
    /// Moves nodes between groups, then whole groups, and then nodes again.
    fn improve(&self, mut groups: Vec<usize>, price: i64) -> Vec<usize> {
        self.settle(&mut groups, price);
        let groups = numbered(groups);
        let count = groups.iter().max().map_or(0, |last| last + 1);
        if count == groups.len() {
            return groups;
        }
        let mut sizes = vec![0; count];
        let mut links = vec![BTreeMap::new(); count];
        for (node, &group) in groups.iter().enumerate() {
            sizes[group] += self.sizes[node];
            for &(other, weight) in self.links[node].iter().filter(|it| groups[it.0] != group) {
                *links[group].entry(groups[other]).or_insert(0) += weight;
            }
        }
        let coarse = Self { sizes, links: links.into_iter().map(Vec::from_iter).collect() };
        let merged = coarse.improve((0..count).collect(), price);
        let mut groups = Vec::from_iter(groups.into_iter().map(|group| merged[group]));
        self.settle(&mut groups, price);
        numbered(groups)
    }

    /// Moves one node at a time into the group beside it that suits it best, until none gains.
    fn settle(&self, groups: &mut [usize], price: i64) {
        let (mut totals, mut ties) = (vec![0; groups.len()], vec![0; groups.len()]);
        groups.iter().zip(&self.sizes).for_each(|(&group, size)| totals[group] += size);
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (node, (links, &size)) in self.links.iter().zip(&self.sizes).enumerate() {
                let old = groups[node];
                totals[old] -= size;
                links.iter().for_each(|&(other, weight)| ties[groups[other]] += weight);
                let gain = |group: usize| price * ties[group] - size * totals[group];
                let beside = links.iter().map(|&(other, _)| groups[other]);
                let new =
                    beside.fold(old, |best, it| if gain(it) > gain(best) { it } else { best });
                links.iter().for_each(|&(other, _)| ties[groups[other]] = 0);
                totals[new] += size;
                groups[node] = new;
                has_moved |= new != old;
            }
        }
    }
}
