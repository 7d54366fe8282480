//! Turns a chain of parents round in place, so that a route can be read forwards.

use core::task::Poll;

use budget_core::Budget;

use super::records::Records;
use crate::space::Node;

/// What one node costs on a Cortex-M0+, rounded up.
const NODE_CREDITS: u32 = 80;

#[derive(Clone, Debug)]
pub(super) struct Tracer<H> {
    /// In the end, the start.
    pub(super) at: H,
    after: H,
    /// The nodes on the route so far.
    pub(super) len: u32,
}

impl<H: Node> Tracer<H> {
    pub(super) const fn new(end: H) -> Self {
        Self { at: end, after: end, len: 0 }
    }

    /// Even a chain that a changing world has bent into a loop is turned round in finite time.
    pub(super) fn step<N: Node>(
        &mut self,
        start: N,
        records: &mut impl Records<N, Handle = H>,
        number: impl Fn(N) -> u32,
        budget: &mut Budget,
    ) -> Poll<()> {
        while budget.spend(NODE_CREDITS) {
            let Some((node, _, Some(parent))) = records.get(self.at, &number) else {
                return Poll::Ready(());
            };
            let before = core::mem::replace(parent, self.after);
            self.len = self.len.saturating_add(1);
            if node == start || before == self.at || records.is_endless(self.len) {
                return Poll::Ready(());
            }
            (self.at, self.after) = (before, self.at);
        }
        Poll::Pending
    }
}
