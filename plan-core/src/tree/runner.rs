//! One agent's place in a tree.

use super::layout::Tree;
use super::node::Kind;
use super::trace::Trace;
use super::walk::{Walk, is_set};
use crate::actor::{Actor, Status};

/// Answers a tree's questions of type `Q`.
pub trait Senses<Q> {
    /// A measure for [`above`](super::above) and [`below`](super::below), or `bool::into` for a
    /// [`check`](super::check).
    fn sense(&self, question: Q) -> i32;
}

/// One agent's place in a [`Tree`]. Use it with one tree, or [`abort`](Self::abort) it first. It
/// takes 2 bytes for each of `WORDS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runner<const WORDS: usize>([u16; WORDS]);

impl<const WORDS: usize> Runner<WORDS> {
    /// About what a tick costs for each node that it visits, apart from the game's own code.
    pub const NODE_CREDITS: u32 = 220;

    /// A runner at the start. It is all zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self([0; WORDS])
    }

    /// Runs one frame, and returns the root's status. After success or failure, the next tick starts
    /// over. No node is visited twice, so the tree's size bounds the time.
    ///
    /// Except under a [`parallel`](super::parallel) or a [`race`](super::race), an interrupted action
    /// is aborted before the one that replaces it is started.
    #[inline]
    pub fn tick<A: Copy, Q: Copy, const EXTRAS: bool>(
        &mut self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
        agent: &mut (impl Actor<A> + Senses<Q>),
    ) -> Status {
        self.tick_traced(tree, agent, drop)
    }

    /// The same, and tells `listener` of each node that it visits.
    #[inline]
    pub fn tick_traced<A: Copy, Q: Copy, G: Actor<A> + Senses<Q>, const EXTRAS: bool>(
        &mut self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
        agent: &mut G,
        listener: impl FnMut(Trace<A, Q>),
    ) -> Status {
        self.wait(tree, 1);
        Walk::<_, _, _, EXTRAS>::new(&tree.plan, &mut self.0, agent)
            .tick(listener)
            .unwrap_or(Status::Failure)
    }

    /// Seeds the draws of [`random`](super::random). Agents with the same seed draw alike.
    pub fn set_seed<A, Q, const EXTRAS: bool>(
        &mut self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
        seed: u32,
    ) {
        let words = self.0.get_mut(tree.plan.seed.into()..tree.plan.flags.into());
        if let Some([low, high]) = words {
            (*low, *high) = (seed as u16, (seed >> 16) as u16);
        }
    }

    /// Lets frames pass on the timers, for an agent that is not ticked in every frame.
    #[inline]
    pub fn wait<A, Q, const EXTRAS: bool>(
        &mut self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
        frames: u16,
    ) {
        for timer in self.0.iter_mut().take(tree.plan.timers.into()) {
            *timer = timer.saturating_sub(frames);
        }
    }

    /// Aborts every running action, runs any clean-ups, and goes back to the start. Cooldowns, held answers and the places of
    /// resuming sequences go too.
    pub fn abort<A: Copy, Q, const EXTRAS: bool>(
        &mut self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
        agent: &mut impl Actor<A>,
    ) {
        let (plan, words) = (&tree.plan, &mut self.0);
        Walk::<_, _, _, EXTRAS>::new(plan, words, agent).abort(0, plan.entries.len());
        let forgotten = (0..)
            .zip(words)
            .filter(|(at, _)| !(plan.seed.into()..u32::from(plan.flags)).contains(at));
        forgotten.for_each(|(_, word)| *word = 0);
    }

    /// The actions that are running.
    pub fn running<A: Copy, Q, const EXTRAS: bool>(
        &self,
        tree: &Tree<A, Q, WORDS, EXTRAS>,
    ) -> impl Iterator<Item = A> {
        let flags = self.0.get(tree.plan.flags.into()..).unwrap_or_default();
        tree.plan.entries.iter().enumerate().filter_map(move |(at, entry)| match entry.kind {
            Kind::Act(action) if is_set(flags, at) => Some(action),
            _ => None,
        })
    }
}

impl<const WORDS: usize> Default for Runner<WORDS> {
    fn default() -> Self {
        Self::new()
    }
}
