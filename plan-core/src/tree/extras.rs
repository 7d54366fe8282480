//! The nodes whose code is linked only for a tree that asks for `EXTRAS`.

use core::cmp::Reverse;
use core::ops::ControlFlow::{Break, Continue};

use super::layout::Entry;
use super::node::Kind;
use super::runner::Senses;
use super::walk::{Next, Walk, is_set};
use crate::actor::Actor;
use crate::actor::Status::{self, Failure, Running, Success};
use crate::random::{STRIDE, below, scramble};

/// Each child of a node, with its place.
fn children<A, Q>(
    entries: &[Entry<A, Q>],
    parent: usize,
) -> impl Iterator<Item = (usize, &Entry<A, Q>)> + Clone {
    let end = entries.get(parent).map_or(0, |entry| entry.end.into());
    let child = move |at: usize| entries.get(at).filter(|_| at < end).map(|entry| (at, entry));
    core::iter::successors(child(parent.wrapping_add(1)), move |(_, entry)| child(entry.end.into()))
}

impl<A: Copy, Q, G: Actor<A>, const EXTRAS: bool> Walk<'_, A, Q, G, EXTRAS> {
    /// Runs the clean-ups that an abort has left flagged, inner before outer.
    pub(super) fn clean_up_all(&mut self, from: usize, end: usize) {
        for at in (from..if self.first_running(from, end).is_some() { end } else { from }).rev() {
            if let Some(&Entry { kind: Kind::Finally(action), .. }) = self.entries.get(at)
                && is_set(self.flags, at)
            {
                self.set(at, false);
                self.clean_up(action);
            }
        }
    }

    fn clean_up(&mut self, action: A) {
        self.agent.start(action);
        if self.agent.tick(action) == Running {
            self.agent.abort(action);
        }
    }

    /// Aborts all of a node's children but the one that spans `kept`.
    pub(super) fn abort_others(&mut self, at: usize, kept: usize) {
        // Only one other can be running.
        for (child, entry) in children(self.entries, at) {
            if is_set(self.flags, child) && !(child..entry.end.into()).contains(&kept) {
                self.abort(child, entry.end.into());
            }
        }
    }
}

impl<A: Copy, Q: Copy, G: Actor<A> + Senses<Q>, const EXTRAS: bool> Walk<'_, A, Q, G, EXTRAS> {
    #[inline(never)]
    pub(super) fn enter_extra(&mut self, at: usize, entry: &Entry<A, Q>) -> Option<Next> {
        let (first, end, word) = (at + 1, usize::from(entry.end), usize::from(entry.word));
        let is_running = is_set(self.flags, at);
        if let Kind::Wait(count) | Kind::Retry(count) = entry.kind
            && !is_running
        {
            *self.words.get_mut(word)? = count;
        }
        Some(match entry.kind {
            Kind::Wait(_) => Break(if *self.words.get(word)? == 0 { Success } else { Running }),
            Kind::Retry(0) => Break(Failure),
            Kind::Resuming if first == end => Break(Success),
            Kind::Resuming => Continue(first.max(usize::from(*self.words.get(word)?))),
            Kind::Random if is_running => Continue(self.first_running(first, end)?),
            Kind::Random => self.draw(at).map_or(Break(Failure), Continue),
            Kind::Utility(margin) => {
                children(self.entries, at)
                    .for_each(|(_, child)| self.set(child.flag.into(), false));
                self.choose(at, margin)
            }
            _ => Continue(first),
        })
    }

    #[inline(never)]
    pub(super) fn resume_extra(
        &mut self,
        at: usize,
        entry: &Entry<A, Q>,
        sibling: usize,
        status: Status,
    ) -> Option<Next> {
        let (end, word) = (usize::from(entry.end), usize::from(entry.word));
        match (entry.kind, status) {
            (Kind::Retry(_), Failure) => {
                let left = self.words.get_mut(word)?;
                *left = left.saturating_sub(1);
                return Some(Break(if *left == 0 { Failure } else { Running }));
            }
            (Kind::Resuming, Success) if sibling < end => {
                *self.words.get_mut(word)? = sibling as u16;
                return Some(Continue(sibling));
            }
            (Kind::Resuming, Success | Failure) => *self.words.get_mut(word)? = 0,
            (Kind::Finally(action), Success | Failure) => self.clean_up(action),
            (Kind::Scored(_), Failure) => self.set(entry.flag.into(), true),
            (Kind::Utility(margin), Failure) => return Some(self.choose(at, margin)),
            (Kind::Utility(_), _) => self.abort_others(at, sibling.wrapping_sub(1)),
            _ => {}
        }
        Some(Break(status))
    }

    /// The best child that has not failed in this frame.
    fn choose(&self, at: usize, margin: u32) -> Next {
        let scores = children(self.entries, at).filter_map(|(child, entry)| match entry.kind {
            Kind::Scored(question) if !is_set(self.flags, entry.flag.into()) => {
                let (score, is_running) = (self.agent.sense(question), is_set(self.flags, child));
                let score = score.saturating_add_unsigned(if is_running { margin } else { 0 });
                Some((score, is_running, Reverse(child)))
            }
            _ => None,
        });
        scores.max().map_or(Break(Failure), |(_, _, Reverse(child))| Continue(child))
    }

    fn draw(&mut self, at: usize) -> Option<usize> {
        let [low, high] = self.words.last_chunk_mut()?;
        let seed = (u32::from(*high) << 16 | u32::from(*low)).wrapping_add(STRIDE);
        (*low, *high) = (seed as u16, (seed >> 16) as u16);
        let weight =
            |entry: &Entry<A, Q>| if let Kind::Weighted(it) = entry.kind { it.into() } else { 1 };
        let mut all = children(self.entries, at);
        let total = all.clone().fold(0_u16, |sum, (_, child)| sum.saturating_add(weight(child)));
        let mut left = Some(below(total, scramble(seed)));
        let is_drawn = |(_, child): &(usize, &Entry<A, Q>)| {
            left = left.and_then(|left| left.checked_sub(weight(child)));
            left.is_none()
        };
        all.find(is_drawn).map(|(child, _)| child)
    }
}
