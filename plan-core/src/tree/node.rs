//! The nodes of a tree, as a designer nests them.

use core::slice::from_ref;

/// A behaviour, with actions `A` and questions `Q`. Nodes can be named and used in several places.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a, A, Q> {
    pub(super) kind: Kind<A, Q>,
    pub(super) children: &'a [Self],
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Kind<A, Q> {
    Act(A),
    Check(Q),
    /// The question, and the thresholds for turning true and for staying so.
    Above(Q, i32, i32),
    Below(Q, i32, i32),
    Sequence,
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    Parallel,
    Race,
    Invert,
    Forever,
    Repeat(u16),
    Cooldown(u16),
    Timeout(u16),
    Hold(u16),
    Wait(u16),
    Retry(u16),
    Resuming,
    Finally(A),
    Random,
    Weighted(u8),
    /// The margin.
    Utility(u32),
    Scored(Q),
}

const fn over<'a, A, Q>(kind: Kind<A, Q>, children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    Node { kind, children }
}

/// Runs an action, and has its status. It may be [a whole plan](crate::htn::Progress).
pub const fn act<'a, A, Q>(action: A) -> Node<'a, A, Q> {
    over(Kind::Act(action), &[])
}

/// Succeeds if the answer is not zero.
pub const fn check<'a, A, Q>(question: Q) -> Node<'a, A, Q> {
    over(Kind::Check(question), &[])
}

/// Succeeds if the answer is above `threshold`, and from then on while it is above
/// `threshold - margin`.
pub const fn above<'a, A, Q>(question: Q, threshold: i32, margin: u32) -> Node<'a, A, Q> {
    over(Kind::Above(question, threshold, threshold.saturating_sub_unsigned(margin)), &[])
}

/// Succeeds if the answer is below `threshold`, and from then on while it is below
/// `threshold + margin`.
pub const fn below<'a, A, Q>(question: Q, threshold: i32, margin: u32) -> Node<'a, A, Q> {
    over(Kind::Below(question, threshold, threshold.saturating_add_unsigned(margin)), &[])
}

/// Runs each child in turn, until one fails. A child that has succeeded is not run again.
pub const fn sequence<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Sequence, children)
}

/// Runs each child in turn, until one succeeds. A child that has failed is not run again.
pub const fn selector<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Selector, children)
}

/// A [`sequence`] that begins with its first child in every frame. A running child is aborted when an
/// earlier one fails or starts an action.
pub const fn reactive_sequence<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::ReactiveSequence, children)
}

/// A [`selector`] that begins with its first child in every frame. A running child is aborted when an
/// earlier one succeeds or starts an action, so guard each action with a [`check`].
pub const fn reactive_selector<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::ReactiveSelector, children)
}

/// Runs all its children at once, until all have succeeded. If one fails, it aborts the rest and fails.
pub const fn parallel<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Parallel, children)
}

/// Runs all its children at once, until all have failed. If one succeeds, it aborts the rest and
/// succeeds.
pub const fn race<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Race, children)
}

/// Turns success into failure, and failure into success.
pub const fn invert<'a, A, Q>(child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Invert, from_ref(child))
}

/// Runs its child until that has succeeded so many times, or fails. Each run begins in a new frame.
pub const fn repeat<'a, A, Q>(times: u16, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Repeat(times), from_ref(child))
}

/// Runs its child until that fails. Each run begins in a new frame.
pub const fn forever<'a, A, Q>(child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Forever, from_ref(child))
}

/// Once its child has succeeded, fails without running it until so many frames later.
pub const fn cooldown<'a, A, Q>(frames: u16, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Cooldown(frames), from_ref(child))
}

/// Gives its child so many frames, and then aborts it and fails.
pub const fn timeout<'a, A, Q>(frames: u16, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Timeout(frames), from_ref(child))
}

/// Steadies a condition: when its child's answer changes, the new one stands for so many frames, and
/// the child is not asked. The answer before the first is failure.
pub const fn hold<'a, A, Q>(frames: u16, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Hold(frames), from_ref(child))
}

/// Runs, and succeeds so many frames later.
pub const fn wait<'a, A, Q>(frames: u16) -> Node<'a, A, Q> {
    over(Kind::Wait(frames), &[])
}

/// Runs its child until that succeeds, or has failed so many times. Each try begins in a new frame.
pub const fn retry<'a, A, Q>(tries: u16, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Retry(tries), from_ref(child))
}

/// A [`sequence`] that, after an interruption, begins with the child that it had come to.
pub const fn resuming_sequence<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Resuming, children)
}

/// Runs its child, and has its status. When that succeeds, fails or is aborted, `clean_up` is started and ticked once,
/// in the same frame. It cannot be put off, so if it wants more frames it is aborted.
pub const fn finally<'a, A, Q>(clean_up: A, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Finally(clean_up), from_ref(child))
}

/// Draws one child, runs it to its end, and has its status. A child's odds are its [weight](weighted), or else 1, of a
/// total of up to 65,535. Give each runner [a seed](super::Runner::set_seed).
pub const fn random<'a, A, Q>(children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Random, children)
}

/// A child of [`random`].
pub const fn weighted<'a, A, Q>(weight: u8, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Weighted(weight), from_ref(child))
}

/// A [`reactive_selector`] that takes its children from the highest score down, in every frame. One that is running
/// gives way only to a score that is higher by more than `margin`. Each child must be [`scored`].
pub const fn utility<'a, A, Q>(margin: u32, children: &'a [Node<'a, A, Q>]) -> Node<'a, A, Q> {
    over(Kind::Utility(margin), children)
}

/// A child of [`utility`], whose score is the answer to a question.
pub const fn scored<'a, A, Q>(question: Q, child: &'a Node<'a, A, Q>) -> Node<'a, A, Q> {
    over(Kind::Scored(question), from_ref(child))
}
