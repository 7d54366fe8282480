//! One path, found on the host.

use nav_core::{Ground, Move, Pathfinder, Point, SearchError};

use super::host::{LongRoute, Task};
use crate::sketch::Explored;

#[derive(Default)]
pub(crate) struct Query {
    pub(crate) ends: [Point; 2],
    /// Whether to shut the goal in, so that the search tries everything.
    pub(crate) is_walled_in: bool,
    /// What the search looks at is added to this.
    pub(crate) explored: Option<Explored>,
}

pub(crate) struct Answer {
    /// Those after the start.
    pub(crate) moves: Result<Vec<Move>, SearchError>,
    /// The most nodes and open entries that the search held.
    pub(crate) peaks: [usize; 2],
}

impl Task for Query {
    type Outcome = Answer;

    fn walled_in(&self) -> Option<Point> {
        self.is_walled_in.then_some(self.ends[1])
    }

    fn run<W: Ground, P: Pathfinder<W, Part = R::Part>, R: LongRoute>(
        &mut self,
        (finder, route): (&mut P, &mut R),
        world: &W,
        peaks: fn(&P) -> [usize; 2],
        note_explored: impl FnOnce(&P, &mut Explored),
    ) -> Answer {
        let _ = finder.start(world, self.ends[0], self.ends[1]);
        if let Some(explored) = &mut self.explored {
            let _ = budget_core::finish(|budget| finder.step(world, budget));
            note_explored(finder, explored);
        }
        let written = budget_core::finish(|budget| finder.write(world, route, budget));
        let moves = written.and_then(|()| match route.is_cut_off() {
            true => Err(SearchError::TooManyNodes),
            false => {
                Ok(std::iter::from_fn(|| route.peek_move().inspect(|_| route.advance())).collect())
            }
        });
        Answer { moves, peaks: peaks(finder) }
    }
}
