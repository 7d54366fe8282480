//! Writes a route out a part at a time, for every engine.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Route;
use crate::search::SearchError;

/// What emptying a route and finding its first part cost on a Cortex-M0+, rounded up.
const BEGIN_CREDITS: u32 = 130;

/// How far the writing has come. Unlike an `Option`, it is all zeros when idle, whatever the cursor.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Writing<Cursor> {
    Idle,
    At(Cursor),
}

impl<Cursor> Writing<Cursor> {
    /// `begin` restarts the route. `next` pays for each part that it gives, and gives `None` after the last.
    /// Once this is ready, another call writes the route from its start again.
    pub(crate) fn step<R: Route>(
        &mut self,
        route: &mut R,
        budget: &mut Budget,
        begin: impl FnOnce(&mut R) -> Cursor,
        mut next: impl FnMut(&mut Cursor, &mut Budget) -> Poll<Result<Option<R::Part>, SearchError>>,
    ) -> Poll<Result<(), SearchError>> {
        if matches!(self, Self::Idle) && budget.spend(BEGIN_CREDITS) {
            *self = Self::At(begin(route));
        }
        let Self::At(cursor) = self else { return Poll::Pending };
        let outcome = loop {
            match ready!(next(cursor, budget)) {
                Ok(Some(part)) if route.push(part) => {}
                last => break last.map(drop),
            }
        };
        *self = Self::Idle;
        Poll::Ready(outcome)
    }
}
