//! Plain ways of going through a graph, for the bakers' smaller jobs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each node that can be reached from the sources, with its cost, cheapest first. It does no more
/// work than is asked for.
pub(super) fn nearest_first<Links: IntoIterator<Item = (usize, u64)>>(
    sources: impl IntoIterator<Item = (usize, u64)>,
    mut links: impl FnMut(usize) -> Links,
) -> impl Iterator<Item = (usize, u64)> {
    let mut open = BinaryHeap::from_iter(sources.into_iter().map(|(at, cost)| Reverse((cost, at))));
    let mut closed = Vec::new();
    std::iter::from_fn(move || {
        let is_closed = |closed: &[bool], node: usize| closed.get(node) == Some(&true);
        let Reverse((cost, node)) =
            std::iter::from_fn(|| open.pop()).find(|entry| !is_closed(&closed, entry.0.1))?;
        closed.resize(closed.len().max(node + 1), false);
        closed[node] = true;
        let onward = links(node).into_iter().filter(|&(to, _)| !is_closed(&closed, to));
        open.extend(onward.map(|(to, price)| Reverse((cost + price, to))));
        Some((node, cost))
    })
}

/// A tree of a depth-first walk.
#[derive(Default)]
pub(super) struct Tree {
    /// Its nodes as they were first met.
    pub(super) entered: Vec<usize>,
    /// And as they were left for good.
    pub(super) left: Vec<usize>,
}

/// Walks from each root that has not been met yet, taking each node's links in order.
pub(super) fn depth_first(
    links: &[Vec<usize>],
    roots: impl IntoIterator<Item = usize>,
) -> Vec<Tree> {
    let (mut met, mut trees) = (vec![false; links.len()], vec![]);
    for root in roots {
        if std::mem::replace(&mut met[root], true) {
            continue;
        }
        let mut tree = Tree { entered: vec![root], left: vec![] };
        let mut trail = vec![(root, links[root].iter())];
        while let Some((node, rest)) = trail.last_mut() {
            if let Some(&next) = rest.find(|&&next| !met[next]) {
                met[next] = true;
                tree.entered.push(next);
                trail.push((next, links[next].iter()));
            } else {
                tree.left.push(*node);
                trail.pop();
            }
        }
        trees.push(tree);
    }
    trees
}

/// For each node, a number that it shares with just those that it can reach and be reached from
/// (Kosaraju's algorithm).
pub(super) fn strong_components(links: &[Vec<usize>]) -> Vec<usize> {
    let mut back = vec![vec![]; links.len()];
    for (from, links) in links.iter().enumerate() {
        links.iter().for_each(|&to| back[to].push(from));
    }
    let finished = depth_first(links, 0..links.len()).into_iter().flat_map(|tree| tree.left);
    let mut components = vec![0; links.len()];
    for (component, tree) in depth_first(&back, finished.rev()).into_iter().enumerate() {
        tree.entered.into_iter().for_each(|node| components[node] = component);
    }
    components
}

/// The nodes of each group, in order.
pub(super) fn members(groups: &[usize]) -> Vec<Vec<usize>> {
    let mut members = vec![vec![]; groups.iter().max().map_or(0, |last| last + 1)];
    groups.iter().enumerate().for_each(|(node, &group)| members[group].push(node));
    members
}
