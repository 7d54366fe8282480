//! A hunt that asks a pathfinder for each distance, and pauses while that works.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::{FAR, Hunt, Phase, Probability};
use crate::geometry::{Cell, Cost};
use crate::pathfind::{Ground, Pathfinder};
use crate::space::Surface;

/// What beginning a query and taking its answer cost on a Cortex-M0+, rounded up.
const QUERY_CREDITS: u32 = 300;

/// The distance that the next piece needs.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Query {
    Unasked,
    Asked,
    Answered(u16),
}

impl<const GUARDS: usize, const ROOMS: usize> Hunt<GUARDS, ROOMS> {
    /// As [`step`](Self::step), with a cell for each room, and distances from a pathfinder that is its own until it is
    /// ready. It asks up to nine times for each room, and once more for each further guard, so use a
    /// [`LabelSearch`](crate::LabelSearch). Then no room needs a signal, and doors count.
    pub fn step_by<W: Surface>(
        &mut self,
        (finder, world): (&mut impl Pathfinder<W>, &W),
        guards: &[Cell; GUARDS],
        rooms: &[Cell; ROOMS],
        budget: &mut Budget,
    ) -> Poll<()> {
        while self.phase != Phase::Done {
            self.query =
                match (self.query, self.question(guards).zip(rooms.get(usize::from(self.room)))) {
                    (Query::Asked, _) => {
                        let moves = |cost: u32| {
                            cost.div_ceil(Cost::STRAIGHT.0).min((FAR - 2).into()) as u16
                        };
                        Query::Answered(
                            ready!(finder.step(world, budget))
                                .map_or(FAR, |found| moves(found.cost.0)),
                        )
                    }
                    _ if !budget.has_credit() => return Poll::Pending,
                    (Query::Unasked, Some((from, room))) => {
                        budget.charge(QUERY_CREDITS + world.move_credits());
                        let _ = finder.start(world, from.centre(), room.centre());
                        Query::Asked
                    }
                    (query, _) => {
                        let distance = |_, _| match query {
                            Query::Answered(moves) if moves != FAR => Some(moves),
                            _ => None,
                        };
                        let _ = budget.with_allowance(1, |piece| {
                            self.step(world.cells(), guards, distance, piece)
                        });
                        Query::Unasked
                    }
                };
        }
        Poll::Ready(())
    }

    /// The cell whose distance to the room the next piece will ask for.
    fn question(&self, guards: &[Cell; GUARDS]) -> Option<Cell> {
        let (guard, room) = (usize::from(self.guard), usize::from(self.room));
        match self.phase {
            Phase::Measuring if *self.probabilities.get(room)? != Probability::NEVER => {
                guards.get(guard).copied()
            }
            Phase::Weighing => self.guards.get(guard)?.weighs(room).then_some(self.choice.to),
            _ => None,
        }
    }
}
