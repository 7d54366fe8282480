//! A crowd, walked on the host.

use anyhow::Result;
use nav_core::crowd::CrowdError;
use nav_core::{Budget, Crowd, Destination, Ground, Habits, Pathfinder, Point, Progress};

use super::host::{LongRoute, Task};
use crate::sketch::Explored;

pub(crate) const MAX_AGENTS: usize = 10_000;

/// An eighth of a cell a frame. The level never changes, so no route is ever stale.
const HABITS: Habits = Habits::new(32).with_stale_after(u16::MAX);

/// Where each agent is, and how its journey is going.
pub(crate) type Agents = Vec<(Point, Progress)>;

/// Sends an agent on each trip, with no limit on the work in a frame. It needs a large stack.
pub(crate) struct Walk<'a, F> {
    pub(crate) trips: &'a [[Point; 2]],
    /// Is shown each frame, and says whether there is to be another.
    pub(crate) watch: F,
}

impl<F: FnMut(&Agents) -> Result<bool>> Task for Walk<'_, F> {
    type Outcome = Result<Agents>;

    fn run<W: Ground, P: Pathfinder<W, Part = R::Part> + Default, R: LongRoute>(
        &mut self,
        (finder, _): (&mut P, &mut R),
        world: &W,
        _: fn(&P) -> [usize; 2],
        _: impl FnOnce(&P, &mut Explored),
    ) -> Result<Agents> {
        let mut crowd = Crowd::<P, MAX_AGENTS, R::Short>::new(std::mem::take(finder));
        let mut handles = Vec::new();
        for &[start, goal] in self.trips {
            let agent = crowd.add(start, HABITS)?;
            crowd.go(agent, Destination::At(goal))?;
            handles.push(agent);
        }
        loop {
            crowd.update(world, &mut Budget::new(u32::MAX));
            let look = |&agent| Ok((crowd.position(agent)?, crowd.progress(agent)?));
            let agents = handles.iter().map(look).collect::<Result<_, CrowdError>>()?;
            if !(self.watch)(&agents)? {
                return Ok(agents);
            }
        }
    }
}
