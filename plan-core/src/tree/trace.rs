//! Why a tree did what it did.

use core::fmt;

use super::layout::Entry;
use super::node::Kind;
use crate::actor::Status;

/// How one node stood at the end of its part in a [traced tick](super::Runner::tick_traced). Children come before their
/// parent. Printed one to a line, each is indented by its depth.
#[derive(Clone, Copy, Debug)]
pub struct Trace<A: 'static, Q: 'static> {
    /// The node's number. The root is 0, and the rest are in the order that they are written.
    pub node: usize,
    /// What it gave.
    pub status: Status,
    pub(super) entries: &'static [Entry<A, Q>],
}

impl<A: Copy, Q: Copy> Trace<A, Q> {
    /// How many nodes lie above it.
    pub fn depth(&self) -> usize {
        let parent = |&at: &usize| Some(self.entries.get(at)?.parent.into());
        core::iter::successors(Some(self.node), parent).take_while(|&at| at != 0).count()
    }

    /// The function that made it, and its action or its question if it has one.
    pub fn describe(&self) -> (&'static str, Option<A>, Option<Q>) {
        let plain = |name| (name, None, None);
        let Some(entry) = self.entries.get(self.node) else { return plain("") };
        match entry.kind {
            Kind::Act(action) => ("act", Some(action), None),
            Kind::Finally(action) => ("finally", Some(action), None),
            Kind::Check(question) => ("check", None, Some(question)),
            Kind::Above(question, ..) => ("above", None, Some(question)),
            Kind::Below(question, ..) => ("below", None, Some(question)),
            Kind::Scored(question) => ("scored", None, Some(question)),
            Kind::Sequence => plain("sequence"),
            Kind::Selector => plain("selector"),
            Kind::ReactiveSequence => plain("reactive_sequence"),
            Kind::ReactiveSelector => plain("reactive_selector"),
            Kind::Parallel => plain("parallel"),
            Kind::Race => plain("race"),
            Kind::Invert => plain("invert"),
            Kind::Forever => plain("forever"),
            Kind::Repeat(_) => plain("repeat"),
            Kind::Cooldown(_) => plain("cooldown"),
            Kind::Timeout(_) => plain("timeout"),
            Kind::Hold(_) => plain("hold"),
            Kind::Wait(_) => plain("wait"),
            Kind::Retry(_) => plain("retry"),
            Kind::Resuming => plain("resuming_sequence"),
            Kind::Random => plain("random"),
            Kind::Weighted(_) => plain("weighted"),
            Kind::Utility(_) => plain("utility"),
        }
    }
}

impl<A: Copy + fmt::Debug, Q: Copy + fmt::Debug> fmt::Display for Trace<A, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, action, question) = self.describe();
        (0..self.depth()).try_for_each(|_| f.write_str("  "))?;
        f.write_str(name)?;
        action.iter().try_for_each(|action| write!(f, " {action:?}"))?;
        question.iter().try_for_each(|question| write!(f, " {question:?}"))?;
        write!(f, ": {:?}", self.status)
    }
}
