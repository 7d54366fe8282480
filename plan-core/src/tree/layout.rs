//! A tree as it lies in ROM: each node before its descendants, so that a subtree is a range.
//!
//! The compiler does this work. It recurses, and may refuse a tree, but none of it reaches the program.
//!
//! A runner's words hold the timers; then the counters; then a seed, if it draws; then a flag for each node, set while it runs;
//! and then a flag for each node that remembers an answer.

use super::node::{Kind, Node};

/// Lays out a `const` [`Node`](crate::tree::Node) as a [`Tree`](crate::tree::Tree), at compile time.
///
/// A tree whose `WORDS` are too few does not compile:
///
/// ```compile_fail
/// use plan_core::tree::{Node, Tree, act, timeout};
///
/// const WAIT: Node<(), ()> = timeout(60, &act(()));
/// static TREE: Tree<(), (), 1> = plan_core::tree!(WAIT);
/// ```
#[macro_export]
macro_rules! tree {
    ($root:expr) => {
        const {
            $crate::tree::Tree::from_entries(
                &$root,
                &const { $crate::tree::lay_out::<_, _, { $root.node_count() }>(&$root) },
            )
        }
    };
}

/// A behaviour tree, ready to run: see [`tree!`](crate::tree!). Each agent's state takes `WORDS` of
/// 16 bits, at least [`Node::words`]. A node takes about 20 bytes of ROM.
///
/// `EXTRAS` links the code for `wait`, `retry`, `resuming_sequence`, `finally`, `random` and `utility`. A tree that has one of
/// those does not compile without it.
#[derive(Clone, Copy, Debug)]
pub struct Tree<A: 'static, Q: 'static, const WORDS: usize, const EXTRAS: bool = false> {
    pub(super) plan: Plan<A, Q>,
}

/// A tree, whatever the size of its runners.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan<A: 'static, Q: 'static> {
    pub(super) entries: &'static [Entry<A, Q>],
    pub(super) timers: u16,
    /// The words at which the seed and the flags begin.
    pub(super) seed: u16,
    pub(super) flags: u16,
}

/// A node in its place.
#[derive(Clone, Copy, Debug)]
pub struct Entry<A, Q> {
    pub(super) kind: Kind<A, Q>,
    pub(super) parent: u16,
    /// The first entry after this one's descendants.
    pub(super) end: u16,
    /// Its timer or counter, and its flag for an answer, if it has them.
    pub(super) word: u16,
    pub(super) flag: u16,
}

/// How many there are of each thing, or the number of the next.
#[derive(Clone, Copy)]
struct Counts {
    nodes: usize,
    timers: usize,
    counters: usize,
    answers: usize,
    seed_words: usize,
    has_extras: bool,
}

impl Counts {
    const NONE: Self =
        Self { nodes: 0, timers: 0, counters: 0, answers: 0, seed_words: 0, has_extras: false };

    const fn add<A, Q>(&mut self, kind: &Kind<A, Q>) {
        use Kind::*;
        self.nodes += 1;
        self.timers += matches!(kind, Cooldown(_) | Timeout(_) | Hold(_) | Wait(_)) as usize;
        self.counters += matches!(kind, Repeat(_) | Retry(_) | Resuming) as usize;
        self.answers += matches!(kind, Above(..) | Below(..) | Hold(_) | Scored(_)) as usize;
        self.seed_words = if matches!(kind, Random) { 2 } else { self.seed_words };
        self.has_extras |=
            matches!(kind, Wait(_) | Retry(_) | Resuming | Finally(_) | Random | Utility(_));
    }

    const fn and<A, Q>(mut self, node: &Node<'_, A, Q>) -> Self {
        self.add(&node.kind);
        let mut children = node.children;
        while let [child, rest @ ..] = children {
            (self, children) = (self.and(child), rest);
        }
        self
    }
}

impl<A, Q> Node<'_, A, Q> {
    /// How many nodes this is, with its descendants. For use in a `const`.
    pub const fn node_count(&self) -> usize {
        Counts::NONE.and(self).nodes
    }

    /// The `WORDS` of a [`Tree`] with this root. For use in a `const`.
    pub const fn words(&self) -> usize {
        let Counts { nodes, timers, counters, answers, seed_words, .. } = Counts::NONE.and(self);
        timers + counters + seed_words + (nodes + answers).div_ceil(16)
    }
}

impl<A, Q, const WORDS: usize, const EXTRAS: bool> Tree<A, Q, WORDS, EXTRAS> {
    #[doc(hidden)]
    pub const fn from_entries(root: &Node<'_, A, Q>, entries: &'static [Entry<A, Q>]) -> Self {
        let Counts { nodes, timers, counters, seed_words, has_extras, .. } = Counts::NONE.and(root);
        assert!(nodes <= 32_000, "a tree can have at most 32,000 nodes");
        assert!(
            root.words() <= WORDS,
            "WORDS is too small for this tree; use the root's `words()`"
        );
        assert!(
            EXTRAS || !has_extras,
            "this tree has one of the extra nodes; write `Tree<Action, Question, WORDS, true>`"
        );
        let seed = (timers + counters) as u16;
        Self {
            plan: Plan { entries, timers: timers as u16, seed, flags: seed + seed_words as u16 },
        }
    }
}

/// The work of `tree!`.
pub const fn lay_out<A: Copy, Q: Copy, const NODES: usize>(
    root: &Node<'_, A, Q>,
) -> [Entry<A, Q>; NODES] {
    let all = Counts::NONE.and(root);
    let mut next = Counts { nodes: 0, timers: 0, counters: all.timers, answers: all.nodes, ..all };
    let mut entries = [Entry { kind: root.kind, parent: 0, end: 0, word: 0, flag: 0 }; NODES];
    place(root, 0, &mut next, &mut entries);
    entries
}

const fn place<A: Copy, Q: Copy>(
    node: &Node<'_, A, Q>,
    parent: u16,
    next: &mut Counts,
    entries: &mut [Entry<A, Q>],
) {
    let (own, kind) = (*next, node.kind);
    next.add(&kind);
    let mut children = node.children;
    while let [child, rest @ ..] = children {
        let is_scored = matches!(child.kind, Kind::Scored(_));
        assert!(
            is_scored == matches!(kind, Kind::Utility(_)),
            "the children of `utility`, and no others, must be `scored`"
        );
        place(child, own.nodes as u16, next, entries);
        children = rest;
    }
    let word = if matches!(kind, Kind::Repeat(_) | Kind::Retry(_) | Kind::Resuming) {
        own.counters
    } else {
        own.timers
    } as u16;
    if let Some((_, [entry, ..])) = entries.split_at_mut_checked(own.nodes) {
        *entry = Entry { kind, parent, end: next.nodes as u16, word, flag: own.answers as u16 };
    }
}
