//! One row of a table: every best first move from a node to each of the others.
//!
//! Baking is one run of Dijkstra's algorithm for each node, so this is where its time goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::network::Edges;

/// A route's cost lies above a count of its free links. Of equally cheap routes only those with the
/// fewest are best, so every best move gets nearer, and no choice among them makes a loop.
const COST_SHIFT: u32 = 16;

/// With links this alike in cost, a ring of buckets is much faster than a heap.
const BUCKETS: usize = 32;

/// What a link adds to a route's [length](Row::length).
pub(super) fn link_length(cost: u32) -> u64 {
    (u64::from(cost) << COST_SHIFT).max(1)
}

/// Some of a node's links: a group of sixteen in the high half, and a bit for each in the low one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choices(u32);

impl Choices {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn only(slot: usize) -> Self {
        Self((slot as u32 / 16) << 16 | 1 << (slot % 16))
    }

    /// Both, or those of the earlier group.
    fn or(self, other: Self) -> Self {
        Self(if (self.0 ^ other.0) >> 16 == 0 { self.0 | other.0 } else { self.0.min(other.0) })
    }

    pub(super) fn and(self, other: Self) -> Self {
        let both = self.0 & other.0;
        if (self.0 ^ other.0) >> 16 == 0 && both as u16 != 0 { Self(both) } else { Self::NONE }
    }

    pub(super) fn slots(self) -> impl Iterator<Item = usize> {
        let rest = |&bits: &u16| Some(bits & bits.wrapping_sub(1));
        let bits = std::iter::successors(Some(self.0 as u16), rest).take_while(|&bits| bits != 0);
        bits.map(move |bits| ((self.0 >> 16) * 16 + bits.trailing_zeros()) as usize)
    }

    pub(super) fn first(self) -> Option<usize> {
        self.slots().next()
    }
}

/// Links laid out for the search. Threads share it.
pub(super) struct Rows {
    /// Where each node's links begin, and where the last one's end.
    starts: Vec<u32>,
    /// Where each leads, and its cost.
    links: Vec<(u32, u32)>,
    /// If buckets will do: each holds the costs that agree but for so many low bits. No link is
    /// short enough to stay within one.
    bucket_shift: Option<u32>,
}

/// One thread's memory, and the last row that it found.
#[derive(Default)]
pub(super) struct Row {
    lengths: Vec<u64>,
    choices: Vec<Choices>,
    buckets: [Vec<u32>; BUCKETS],
}

impl Row {
    /// None for the row's own node, and for those that it cannot reach.
    pub(super) fn choices(&self) -> &[Choices] {
        &self.choices
    }

    /// Orders the nodes by their cost and then by their free links: `u64::MAX` if there is no route.
    pub(super) fn length(&self, to: usize) -> u64 {
        self.lengths[to]
    }

    pub(super) fn cost(&self, to: usize) -> Option<u64> {
        Some(self.lengths[to]).filter(|&length| length != u64::MAX).map(|it| it >> COST_SHIFT)
    }
}

impl Rows {
    pub(super) fn new(edges: &Edges) -> Self {
        let (mut starts, mut links) = (vec![0], vec![]);
        for edges in edges {
            links.extend(edges.iter().map(|edge| (edge.to as u32, edge.cost)));
            starts.push(links.len() as u32);
        }
        let costs = || links.iter().map(|&(_, cost)| cost);
        let shift = costs().min().and_then(u32::checked_ilog2);
        let fits = |&shift: &u32| costs().all(|cost| ((cost >> shift) as usize) < BUCKETS - 1);
        let bucket_shift = shift.filter(fits).map(|shift| shift + COST_SHIFT);
        Self { starts, links, bucket_shift }
    }

    pub(super) fn fill(&self, row: &mut Row, from: usize) {
        let Row { lengths, choices, buckets } = row;
        *lengths = vec![u64::MAX; self.starts.len() - 1];
        *choices = vec![Choices::NONE; lengths.len()];
        lengths[from] = 0;
        let labels = &mut Labels { lengths, choices, from };
        let Some(shift) = self.bucket_shift else {
            let mut heap = BinaryHeap::from([Reverse((0, from as u32))]);
            while let Some(Reverse((length, node))) = heap.pop() {
                if length == labels.lengths[node as usize] {
                    self.expand(labels, node as usize, |to, _, new| heap.push(Reverse((new, to))));
                }
            }
            return;
        };
        buckets[0].push(from as u32);
        let (mut bucket, mut last) = (0, 0);
        while bucket <= last {
            let mut nodes = std::mem::take(&mut buckets[bucket as usize % BUCKETS]);
            for node in nodes.drain(..).map(|node| node as usize) {
                if labels.lengths[node] >> shift != bucket {
                    continue;
                }
                self.expand(labels, node, |to, old, new| {
                    if old >> shift != new >> shift {
                        buckets[(new >> shift) as usize % BUCKETS].push(to);
                        last = last.max(new >> shift);
                    }
                });
            }
            buckets[bucket as usize % BUCKETS] = nodes;
            bucket += 1;
        }
    }

    /// `improved` hears of each node to which a better route is found, with both lengths.
    #[inline(always)]
    fn expand(
        &self,
        labels: &mut Labels<'_>,
        node: usize,
        mut improved: impl FnMut(u32, u64, u64),
    ) {
        let (so_far, inherited) = (labels.lengths[node], labels.choices[node]);
        let links = &self.links[self.starts[node] as usize..self.starts[node + 1] as usize];
        for (slot, &(to, cost)) in links.iter().enumerate() {
            let new = so_far + link_length(cost);
            let old = labels.lengths[to as usize];
            if new <= old {
                let first = if node == labels.from { Choices::only(slot) } else { inherited };
                let choices = &mut labels.choices[to as usize];
                if new == old {
                    *choices = choices.or(first);
                } else {
                    (labels.lengths[to as usize], *choices) = (new, first);
                    improved(to, old, new);
                }
            }
        }
    }
}

struct Labels<'a> {
    lengths: &'a mut [u64],
    choices: &'a mut [Choices],
    from: usize,
}
