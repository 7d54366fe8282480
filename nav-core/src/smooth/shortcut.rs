//! Drops the waypoints of a route that an agent can see past.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Sight;
use crate::geometry::Point;
use crate::space::{Grid, LinkKind, Move};

/// What beginning one look costs on a Cortex-M0+, rounded up.
const LOOK_CREDITS: u32 = 240;

/// Gives the moves of a route over waypoints, with walks joined where the straight line is clear.
/// The result is never longer, and every other kind of move is kept. It takes 40 bytes.
#[derive(Clone, Debug, Default)]
pub struct Shortcut {
    at: Point,
    /// The furthest move whose end is known to be in reach.
    next: usize,
    /// To the end of the one after.
    sight: Option<Sight>,
}

impl Shortcut {
    /// Begins where the route does.
    pub const fn new(start: Point) -> Self {
        Self { at: start, next: 0, sight: None }
    }

    /// Works towards the next move while `budget` lasts: `None` after the last. Lend the same moves
    /// each time.
    pub fn step(
        &mut self,
        grid: &impl Grid,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Poll<Option<Move>> {
        while let Some([first, rest @ ..]) = moves.get(self.next..) {
            let is_past = match &mut self.sight {
                Some(sight) => ready!(sight.step(grid, budget)),
                None if !budget.spend(LOOK_CREDITS) => return Poll::Pending,
                None => {
                    let walks = |next: &&Move| [first.kind, next.kind] == [LinkKind::Walk; 2];
                    self.sight = rest.first().filter(walks).map(|it| Sight::new(self.at, it.to));
                    if self.sight.is_some() {
                        continue;
                    }
                    false
                }
            };
            (self.sight, self.next) = (None, self.next + 1);
            if !is_past {
                self.at = first.to;
                return Poll::Ready(Some(*first));
            }
        }
        Poll::Ready(None)
    }

    /// The next move, in one call.
    pub fn next_move(&mut self, grid: &impl Grid, moves: &[Move]) -> Option<Move> {
        budget_core::finish(|budget| self.step(grid, moves, budget))
    }
}
