//! Ticking a tree with no stack: down to a leaf, and back up by the links to parents.
//!
//! A node is running only if its parent is. So the first running node within a subtree is the child
//! to resume, and aborting a subtree is clearing a range of flags.

use core::ops::ControlFlow::{self, Break, Continue};

use super::layout::{Entry, Plan};
use super::node::Kind;
use super::runner::Senses;
use super::trace::Trace;
use crate::actor::{Actor, Status};

#[inline(always)]
pub(super) fn is_set(flags: &[u16], flag: usize) -> bool {
    flags.get(flag / 16).is_some_and(|word| word >> (flag % 16) & 1 != 0)
}

/// Go down to this child, or up with this status.
pub(super) type Next = ControlFlow<Status, usize>;

pub(super) struct Walk<'a, A: 'static, Q: 'static, G, const EXTRAS: bool> {
    pub(super) entries: &'static [Entry<A, Q>],
    pub(super) words: &'a mut [u16],
    pub(super) flags: &'a mut [u16],
    pub(super) agent: &'a mut G,
}

impl<'a, A: Copy, Q, G: Actor<A>, const EXTRAS: bool> Walk<'a, A, Q, G, EXTRAS> {
    #[inline(always)]
    pub(super) fn new(plan: &Plan<A, Q>, state: &'a mut [u16], agent: &'a mut G) -> Self {
        let (words, flags) = state.split_at_mut_checked(plan.flags.into()).unwrap_or_default();
        Self { entries: plan.entries, words, flags, agent }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flag: usize, is_set: bool) {
        if let Some(word) = self.flags.get_mut(flag / 16) {
            *word = *word & !(1 << (flag % 16)) | u16::from(is_set) << (flag % 16);
        }
    }

    /// The first running node from `at` up to `end`.
    #[inline]
    pub(super) fn first_running(&self, mut at: usize, end: usize) -> Option<usize> {
        while at < end {
            match self.flags.get(at / 16)? >> (at % 16) {
                0 => at = (at | 15) + 1,
                rest if rest & 1 != 0 => return Some(at),
                _ => at += 1,
            }
        }
        None
    }

    #[inline]
    pub(super) fn abort(&mut self, mut from: usize, end: usize) {
        let mut clean_ups = None;
        while let Some(at) = self.first_running(from, end) {
            let kind = self.entries.get(at).map(|entry| &entry.kind);
            if EXTRAS && matches!(kind, Some(Kind::Finally(_))) {
                clean_ups = Some((clean_ups.map_or(at, |(first, _)| first), at));
            } else {
                self.set(at, false);
            }
            if let Some(&Kind::Act(action)) = kind {
                self.agent.abort(action);
            }
            from = at + 1;
        }
        if let Some((first, last)) = clean_ups {
            self.clean_up_all(first, last);
        }
    }

    /// An action is about to start: aborts whatever it takes the place of.
    #[inline(never)]
    fn make_way(&mut self, mut at: usize) -> Option<()> {
        while at > 0 {
            let child = self.entries.get(at)?;
            at = child.parent.into();
            let parent = self.entries.get(at)?;
            if matches!(parent.kind, Kind::ReactiveSequence | Kind::ReactiveSelector) {
                self.abort(child.end.into(), parent.end.into());
            } else if EXTRAS && matches!(parent.kind, Kind::Utility(_)) {
                self.abort_others((at + 1, parent.end.into()), child.end.into());
            }
        }
        Some(())
    }
}

impl<A: Copy, Q: Copy, G: Actor<A> + Senses<Q>, const EXTRAS: bool> Walk<'_, A, Q, G, EXTRAS> {
    pub(super) fn tick(mut self, mut listener: impl FnMut(Trace<A, Q>)) -> Option<Status> {
        let mut at = 0;
        loop {
            let mut entry = self.entries.get(at)?;
            let mut next = self.enter(at, entry)?;
            at = loop {
                let status = match next {
                    Continue(child) => break child,
                    Break(status) => status,
                };
                self.set(at, status == Status::Running);
                listener(Trace { node: at, status, entries: self.entries });
                if at == 0 {
                    return Some(status);
                }
                let sibling = entry.end.into();
                at = entry.parent.into();
                entry = self.entries.get(at)?;
                next = self.resume(at, entry, sibling, status)?;
            };
        }
    }

    /// A node is reached from above.
    #[inline(always)]
    fn enter(&mut self, at: usize, entry: &Entry<A, Q>) -> Option<Next> {
        let (first, end, word) = (at + 1, usize::from(entry.end), usize::from(entry.word));
        Some(match entry.kind {
            Kind::Act(action) => {
                if !is_set(self.flags, at) {
                    self.make_way(at);
                    self.agent.start(action);
                }
                Break(self.agent.tick(action))
            }
            Kind::Check(question) => Break((self.agent.sense(question) != 0).into()),
            Kind::Above(question, on, off) | Kind::Below(question, on, off) => {
                let threshold = if is_set(self.flags, entry.flag.into()) { off } else { on };
                let holds = match (entry.kind, self.agent.sense(question)) {
                    (Kind::Above(..), answer) => answer > threshold,
                    (_, answer) => answer < threshold,
                };
                self.set(entry.flag.into(), holds);
                Break(holds.into())
            }
            Kind::Sequence | Kind::ReactiveSequence | Kind::Parallel if first == end => {
                Break(Status::Success)
            }
            Kind::Selector | Kind::ReactiveSelector | Kind::Race if first == end => {
                Break(Status::Failure)
            }
            Kind::Sequence | Kind::Selector | Kind::Parallel | Kind::Race
                if is_set(self.flags, at) =>
            {
                Continue(self.first_running(first, end).unwrap_or(first))
            }
            Kind::Repeat(0) => Break(Status::Success),
            Kind::Repeat(count) | Kind::Timeout(count @ 1..) if !is_set(self.flags, at) => {
                *self.words.get_mut(word)? = count;
                Continue(first)
            }
            Kind::Timeout(_) if *self.words.get(word)? == 0 => {
                self.abort(first, end);
                Break(Status::Failure)
            }
            Kind::Cooldown(_) if *self.words.get(word)? > 0 => Break(Status::Failure),
            Kind::Hold(_) if *self.words.get(word)? > 0 => {
                Break(is_set(self.flags, entry.flag.into()).into())
            }
            _ if EXTRAS => return self.enter_extra(at, entry),
            _ => Continue(first),
        })
    }

    /// A node is reached from its child before `sibling`, which has this status.
    #[inline(always)]
    fn resume(
        &mut self,
        at: usize,
        entry: &Entry<A, Q>,
        sibling: usize,
        status: Status,
    ) -> Option<Next> {
        use Status::{Failure, Running, Success};
        let (end, word) = (usize::from(entry.end), usize::from(entry.word));
        Some(match (entry.kind, status) {
            (Kind::Sequence | Kind::ReactiveSequence, Success)
            | (Kind::Selector | Kind::ReactiveSelector, Failure)
                if sibling < end =>
            {
                Continue(sibling)
            }
            (Kind::ReactiveSequence | Kind::ReactiveSelector, _) => {
                self.abort(sibling, end);
                Break(status)
            }
            (Kind::Parallel, Failure) | (Kind::Race, Success) => {
                self.abort(at + 1, end);
                Break(status)
            }
            (Kind::Parallel | Kind::Race, _) => {
                // After the first frame, a child that is not running has had its say.
                let waiting = match is_set(self.flags, at) {
                    true => self.first_running(sibling, end),
                    false => (sibling < end).then_some(sibling),
                };
                let is_running = || self.first_running(at + 1, end).is_some();
                waiting.map_or_else(|| Break(if is_running() { Running } else { status }), Continue)
            }
            (Kind::Invert, Success | Failure) => Break((status == Failure).into()),
            (Kind::Forever, Success) => Break(Running),
            (Kind::Repeat(_), Success) => {
                let left = self.words.get_mut(word)?;
                *left = left.saturating_sub(1);
                Break(if *left == 0 { Success } else { Running })
            }
            (Kind::Cooldown(frames), Success) => {
                *self.words.get_mut(word)? = frames;
                Break(Success)
            }
            (Kind::Hold(frames), Success | Failure) => {
                if is_set(self.flags, entry.flag.into()) != (status == Success) {
                    self.set(entry.flag.into(), status == Success);
                    *self.words.get_mut(word)? = frames;
                }
                Break(status)
            }
            _ if EXTRAS => return self.resume_extra(at, entry, sibling, status),
            _ => Break(status),
        })
    }
}
