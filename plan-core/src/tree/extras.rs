//! The nodes whose code is linked only for a tree that asks for `EXTRAS`.

use core::ops::ControlFlow::{Break, Continue};

use super::layout::Entry;
use super::node::Kind;
use super::runner::Senses;
use super::walk::{Next, Walk, is_set};
use crate::actor::Actor;
use crate::actor::Status::{self, Failure, Running, Success};
use crate::random::{STRIDE, below, scramble};

/// Each child of a node, with its place.
#[inline(always)]
fn children<A, Q>(
    entries: &[Entry<A, Q>],
    (mut at, end): (usize, usize),
) -> impl Iterator<Item = (usize, &Entry<A, Q>)> + Clone {
    core::iter::from_fn(move || {
        let entry = entries.get(at).filter(|_| at < end)?;
        Some((core::mem::replace(&mut at, entry.end.into()), entry))
    })
}

impl<A: Copy, Q, G: Actor<A>, const EXTRAS: bool> Walk<'_, A, Q, G, EXTRAS> {
    /// Runs the clean-ups that an abort has left flagged, from the last back, and so inner before outer.
    #[inline(never)]
    pub(super) fn clean_up_all(&mut self, first: usize, last: usize) {
        for at in (first..last.wrapping_add(1)).rev() {
            if is_set(self.flags, at)
                && let Some(&Entry { kind: Kind::Finally(action), .. }) = self.entries.get(at)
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

    /// Aborts a child that is running, unless it is the one that ends at `kept`.
    pub(super) fn abort_others(&mut self, children_at: (usize, usize), kept: usize) {
        for (child, entry) in children(self.entries, children_at) {
            if usize::from(entry.end) != kept && is_set(self.flags, child) {
                self.abort(child, entry.end.into());
            }
        }
    }
}

impl<A: Copy, Q: Copy, G: Actor<A> + Senses<Q>, const EXTRAS: bool> Walk<'_, A, Q, G, EXTRAS> {
    #[inline(always)]
    pub(super) fn enter_extra(&mut self, at: usize, entry: &Entry<A, Q>) -> Option<Next> {
        let (first, end, word) = (at + 1, usize::from(entry.end), usize::from(entry.word));
        Some(match entry.kind {
            Kind::Wait(0) => Break(Success),
            Kind::Retry(0) => Break(Failure),
            Kind::Wait(count) | Kind::Retry(count) if !is_set(self.flags, at) => {
                *self.words.get_mut(word)? = count;
                if first == end { Break(Running) } else { Continue(first) }
            }
            Kind::Wait(_) => Break(if *self.words.get(word)? == 0 { Success } else { Running }),
            Kind::Resuming if first == end => Break(Success),
            Kind::Resuming => Continue(first.max(usize::from(*self.words.get(word)?))),
            Kind::Random if is_set(self.flags, at) => Continue(self.first_running(first, end)?),
            Kind::Random => self.draw((first, end)).map_or(Break(Failure), Continue),
            Kind::Utility(margin) => self.choose((first, end), margin, true),
            _ => Continue(first),
        })
    }

    #[inline(always)]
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
            (Kind::Utility(margin), Failure) => {
                return Some(self.choose((at + 1, end), margin, false));
            }
            (Kind::Utility(_), _) => self.abort_others((at + 1, end), sibling),
            _ => {}
        }
        Some(Break(status))
    }

    /// The best child that has not failed in this frame.
    fn choose(&mut self, children_at: (usize, usize), margin: u32, is_first: bool) -> Next {
        let (mut next, mut best) = (Break(Failure), i32::MIN);
        for (child, entry) in children(self.entries, children_at) {
            let Kind::Scored(question) = entry.kind else { continue };
            if is_set(self.flags, entry.flag.into()) {
                if !is_first {
                    continue;
                }
                self.set(entry.flag.into(), false);
            }
            let (score, is_running) = (self.agent.sense(question), is_set(self.flags, child));
            let score = if is_running { score.saturating_add_unsigned(margin) } else { score };
            if score > best || score == best && is_running || next.is_break() {
                (next, best) = (Continue(child), score);
            }
        }
        next
    }

    fn draw(&mut self, children_at: (usize, usize)) -> Option<usize> {
        let [low, high] = self.words.last_chunk_mut()?;
        let seed = (u32::from(*high) << 16 | u32::from(*low)).wrapping_add(STRIDE);
        (*low, *high) = (seed as u16, (seed >> 16) as u16);
        let weight =
            |entry: &Entry<A, Q>| if let Kind::Weighted(it) = entry.kind { it.into() } else { 1 };
        let mut all = children(self.entries, children_at);
        let total = all.clone().fold(0_u16, |sum, (_, child)| sum.saturating_add(weight(child)));
        let mut left = Some(below(total, scramble(seed)));
        let is_drawn = |(_, child): &(usize, &Entry<A, Q>)| {
            left = left.and_then(|left| left.checked_sub(weight(child)));
            left.is_none()
        };
        all.find(is_drawn).map(|(child, _)| child)
    }
}
