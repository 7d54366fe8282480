//! Drops the waypoints of a route that an agent can see past.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Sight;
use crate::geometry::Point;
use crate::space::{Grid, LinkKind, Move};

/// What beginning one look costs on a Cortex-M0+, rounded up.
const LOOK_CREDITS: u32 = 240;

/// Gives the moves of a route over waypoints, with walks joined where the straight line is clear.
/// The result is never longer, and every other kind of move is kept. It takes 64 bytes.
#[derive(Clone, Debug, Default)]
pub struct Shortcut {
    at: Point,
    /// How many moves of a slice have been read.
    read: usize,
    /// The furthest move whose end is known to be in reach.
    held: Option<Move>,
    /// The one after, and the line to its end.
    ahead: Option<(Move, Sight)>,
}

impl Shortcut {
    /// Begins where the route does.
    pub const fn new(start: Point) -> Self {
        Self { at: start, read: 0, held: None, ahead: None }
    }

    /// Works towards the next move while `budget` lasts: `None` after the last. Lend the same moves
    /// each time.
    pub fn step(
        &mut self,
        grid: &impl Grid,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Poll<Option<Move>> {
        let mut read = self.read;
        let poll = self.step_through(grid, budget, |_| {
            Poll::Ready(moves.get(read).copied().inspect(|_| read += 1))
        });
        self.read = read;
        poll
    }

    /// The same for moves that `source` works out as they are needed.
    pub(crate) fn step_through(
        &mut self,
        grid: &impl Grid,
        budget: &mut Budget,
        mut source: impl FnMut(&mut Budget) -> Poll<Option<Move>>,
    ) -> Poll<Option<Move>> {
        let given = loop {
            if let Some((ahead, sight)) = &mut self.ahead {
                let is_clear = ready!(sight.step_open(grid, budget));
                let passed = self.held.replace(*ahead);
                self.ahead = None;
                if !is_clear {
                    break passed;
                }
            }
            if !budget.has_credit() {
                return Poll::Pending;
            }
            let next = ready!(source(budget));
            budget.charge(LOOK_CREDITS);
            match (self.held, next) {
                (None, Some(_)) => self.held = next,
                (Some(held), Some(next)) if [held.kind, next.kind] == [LinkKind::Walk; 2] => {
                    self.ahead = Some((next, Sight::new(self.at, next.to)));
                }
                _ => break core::mem::replace(&mut self.held, next),
            }
        };
        self.at = given.map_or(self.at, |step| step.to);
        Poll::Ready(given)
    }

    /// The next move, in one call.
    pub fn next_move(&mut self, grid: &impl Grid, moves: &[Move]) -> Option<Move> {
        budget_core::finish(|budget| self.step(grid, moves, budget))
    }
}
