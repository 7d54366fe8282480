//! Gives each subgoal its label, by pruned landmark labelling (Akiba, Iwata and Yoshida, 2013).
//!
//! Hubs are added in the order of how many shortest paths they cover, as sampled trees tell. The portals come first, and
//! are never pruned: each is in the label of every subgoal that reaches it without passing another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use budget_core::random;
use nav_core::Cost;
use rayon::prelude::*;

use super::subgoals::{Subgoals, octile};
use super::{ENTRY_BYTES, Job, Refusal};

pub(super) const FAR: u32 = 1 << 28;

/// Trees are sampled until they have so many nodes for each subgoal.
const SAMPLE_SIZE: usize = 48;

/// How many trees are grown at once. It is fixed, so that any number of cores gives the same bytes.
const BATCH: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) hub: usize,
    pub(super) cost: u32,
    /// The next subgoal on the way there.
    pub(super) next: usize,
}

pub(super) struct Hubs {
    /// None holds its own subgoal. A portal's holds only portals.
    pub(super) labels: Vec<Vec<Entry>>,
    /// The subgoals, the most important first.
    pub(super) order: Vec<usize>,
}

struct Labeller {
    portals: usize,
    links: Vec<Vec<(u32, u32)>>,
    hubs: Hubs,
    /// Each label's hubs and costs again, packed for the pruning, and without the portals.
    covers: Vec<Vec<(u32, u32)>>,
}

/// A node of a tree of shortest paths. Its parent comes before it, or is itself.
#[derive(Clone, Copy)]
struct Branch {
    subgoal: usize,
    cost: u32,
    parent: usize,
}

/// Each is `FAR` between one tree and the next.
struct Scratch {
    from_root: Vec<u32>,
    costs: Vec<u32>,
}

pub(super) fn label(subgoals: &Subgoals<'_>, job: &Job<'_>) -> Result<Hubs, Refusal> {
    let (count, portals) = (subgoals.cells.len(), subgoals.portals());
    let seen: Vec<_> =
        subgoals.cells.par_iter().map(|&cell| subgoals.view(cell).subgoals).collect();
    let mut links = vec![vec![]; count];
    let mut steps = vec![vec![]; portals];
    for (from, to) in
        seen.iter().enumerate().flat_map(|(from, all)| all.iter().map(move |&to| (from, to)))
    {
        let cost = octile(subgoals.cells[from], subgoals.cells[to]);
        if subgoals.is_conditional(from, to) {
            steps[from].push(Entry { hub: to, cost: Cost::DIAGONAL.0, next: to });
        } else {
            links[from].push((to as u32, cost));
            links[to].push((from as u32, cost));
        }
    }
    for list in &mut links {
        list.sort_unstable();
        list.dedup();
    }
    let hubs = Hubs { labels: vec![vec![]; count], order: vec![] };
    let mut labeller = Labeller { portals, links, hubs, covers: vec![vec![]; count] };
    let (mut scratch, mut seed) = (Scratch::new(count), 0);
    (0..portals).try_for_each(|portal| labeller.add(portal, &mut scratch))?;
    let mut left = Vec::from_iter(portals..count);
    while !left.is_empty() {
        let mut forest = labeller.sample(&left, &mut seed);
        for _ in 0..left.len().min(1 + (count - portals - left.len()) / 4) {
            let best = (0..left.len()).max_by_key(|&at| forest.scores[left[at]]).unwrap_or(0);
            let hub = left.swap_remove(best);
            labeller.add(hub, &mut scratch)?;
            forest.cover(hub);
        }
        job.check_size(ENTRY_BYTES * labeller.hubs.labels.iter().map(Vec::len).sum::<usize>())?;
        // Each round takes about as long, and adds a quarter to the hubs.
        job.report(0.0..0.5, ((count - left.len()) as f64).ln_1p() / (count as f64).ln_1p());
    }
    let mut hubs = labeller.hubs;
    hubs.labels.iter_mut().zip(steps).for_each(|(label, steps)| label.extend(steps));
    for (subgoal, label) in hubs.labels.iter_mut().enumerate().skip(portals) {
        label.sort_by_cached_key(|entry| bearing(subgoals, subgoal, entry.next));
    }
    Ok(hubs)
}

/// The angle from a subgoal's corner round to another subgoal. A cell needs only the entries that bend round the corner
/// away from it, and in this order those lie together.
fn bearing(subgoals: &Subgoals<'_>, from: usize, to: usize) -> u32 {
    let (here, there, (x, y)) =
        (subgoals.cells[from], subgoals.cells[to], subgoals.corners[from].offset());
    let (dx, dy) = (f64::from(there.x) - f64::from(here.x), f64::from(there.y) - f64::from(here.y));
    let (across, along) =
        (f64::from(x) * dy - f64::from(y) * dx, f64::from(x) * dx + f64::from(y) * dy);
    // This grows with the angle, and unlike `atan2` is the same on every host.
    let rise = along / (across.abs() + along.abs());
    ((if across >= 0.0 { 1.0 - rise } else { 3.0 + rise }) * 1e6) as u32
}

impl Scratch {
    fn new(count: usize) -> Self {
        Self { from_root: vec![FAR; count], costs: vec![FAR; count] }
    }
}

impl Labeller {
    /// The shortest paths from a subgoal that no hub covers yet.
    fn tree(&self, root: usize, Scratch { from_root, costs }: &mut Scratch) -> Vec<Branch> {
        self.covers[root].iter().for_each(|&(hub, cost)| from_root[hub as usize] = cost);
        let (mut tree, mut reached) = (Vec::new(), vec![root]);
        let mut open = BinaryHeap::from([Reverse((0, root as u32, 0))]);
        costs[root] = 0;
        while let Some(Reverse((cost, subgoal, parent))) = open.pop() {
            let subgoal = subgoal as usize;
            let is_covered = |&(hub, rest): &(u32, u32)| from_root[hub as usize] + rest <= cost;
            if cost > costs[subgoal] || self.covers[subgoal].iter().any(is_covered) {
                continue;
            }
            tree.push(Branch { subgoal, cost, parent: parent as usize });
            if subgoal < self.portals && subgoal != root {
                continue;
            }
            for &(next, length) in &self.links[subgoal] {
                let is_wanted = next as usize >= self.portals || root < self.portals;
                if is_wanted && cost + length < costs[next as usize] {
                    costs[next as usize] = cost + length;
                    reached.push(next as usize);
                    open.push(Reverse((cost + length, next, tree.len() as u32 - 1)));
                }
            }
        }
        self.covers[root].iter().for_each(|&(hub, _)| from_root[hub as usize] = FAR);
        reached.into_iter().for_each(|subgoal| costs[subgoal] = FAR);
        tree
    }

    fn add(&mut self, hub: usize, scratch: &mut Scratch) -> Result<(), Refusal> {
        let tree = self.tree(hub, scratch);
        self.hubs.order.push(hub);
        for &Branch { subgoal, cost, parent } in &tree {
            if hub >= self.portals {
                self.covers[subgoal].push((hub as u32, cost));
            }
            let label = &mut self.hubs.labels[subgoal];
            label.extend((subgoal != hub).then(|| Entry { hub, cost, next: tree[parent].subgoal }));
            // A portal may get four more, for its diagonal steps.
            if label.len() + 4 > u8::MAX.into() {
                return Err(Refusal::Crowded);
            } else if cost >= u16::MAX.into() {
                return Err(Refusal::Far);
            }
        }
        Ok(())
    }

    fn sample(&self, left: &[usize], seed: &mut u32) -> Forest {
        let (count, mut roots, mut branches) = (self.links.len(), left.to_vec(), Vec::new());
        let mut scratches = Vec::from_iter((0..BATCH).map(|_| Scratch::new(count)));
        // Later trees are small, so each task grows several.
        let each = (self.hubs.order.len() / 64).clamp(1, 16);
        while branches.len() < SAMPLE_SIZE * count && !roots.is_empty() {
            let picks = 0..roots.len().min(BATCH * each);
            let picked = Vec::from_iter(
                picks.map(|_| roots.swap_remove(random::draw(roots.len() as u16, seed).into())),
            );
            let grow = |(roots, scratch): (&[usize], &mut Scratch)| {
                Vec::from_iter(roots.iter().map(|&root| self.tree(root, scratch)))
            };
            let trees: Vec<_> =
                picked.par_chunks(each).zip(&mut scratches).flat_map_iter(grow).collect();
            for tree in trees {
                let first = branches.len();
                branches
                    .extend(tree.into_iter().map(|it| Branch { parent: first + it.parent, ..it }));
            }
        }
        Forest::new(branches, count, roots.is_empty())
    }
}

/// Sampled trees, and for each subgoal how many of their paths through it no hub covers.
struct Forest {
    branches: Vec<Branch>,
    /// How many such paths end at or below each branch.
    sizes: Vec<u32>,
    /// Lists through the branches: each one's children, and each subgoal's places.
    first_child: Vec<u32>,
    next_sibling: Vec<u32>,
    first_place: Vec<u32>,
    next_place: Vec<u32>,
    scores: Vec<u64>,
    /// Whether every subgoal is a root. In a sample the roots would score too well.
    counts_roots: bool,
}

const END: u32 = u32::MAX;

fn list(first: u32, next: &[u32]) -> impl Iterator<Item = usize> {
    let link = |at: u32| (at != END).then_some(at as usize);
    std::iter::successors(link(first), move |&at| link(next[at]))
}

impl Forest {
    fn new(branches: Vec<Branch>, subgoals: usize, counts_roots: bool) -> Self {
        let lists = vec![END; branches.len()];
        let mut it = Self {
            sizes: vec![1; branches.len()],
            first_child: lists.clone(),
            next_sibling: lists.clone(),
            first_place: vec![END; subgoals],
            next_place: lists,
            scores: vec![0; subgoals],
            counts_roots,
            branches,
        };
        for (at, &Branch { subgoal, parent, .. }) in it.branches.iter().enumerate().rev() {
            it.next_place[at] = std::mem::replace(&mut it.first_place[subgoal], at as u32);
            if parent != at {
                it.sizes[parent] += it.sizes[at];
                it.next_sibling[at] = std::mem::replace(&mut it.first_child[parent], at as u32);
            }
            if counts_roots || parent != at {
                it.scores[subgoal] += u64::from(it.sizes[at]);
            }
        }
        it
    }

    fn cover(&mut self, hub: usize) {
        let mut below = Vec::new();
        for place in Vec::from_iter(list(self.first_place[hub], &self.next_place)) {
            let (size, mut above) = (self.sizes[place], place);
            while size > 0 && self.branches[above].parent != above {
                above = self.branches[above].parent;
                self.shrink(above, size);
            }
            below.push(place);
            while let Some(at) = below.pop() {
                if self.sizes[at] > 0 {
                    self.shrink(at, self.sizes[at]);
                    below.extend(list(self.first_child[at], &self.next_sibling));
                }
            }
        }
    }

    fn shrink(&mut self, at: usize, paths: u32) {
        let Branch { subgoal, parent, .. } = self.branches[at];
        self.sizes[at] -= paths;
        if self.counts_roots || parent != at {
            self.scores[subgoal] -= u64::from(paths);
        }
    }
}
