//! A crowd, walked on the host.

use anyhow::{Result, bail};
use clap::ValueEnum;
use nav_core::crowd::{Bodies, CrowdError, Passing, Sharing, Tiles};
use nav_core::route::{Kept, Stride};
use nav_core::space::Surface;
use nav_core::{Budget, Crowd, Destination, Ground, Habits, Path, Pathfinder, Point, Progress};

use super::host::{LongRoute, Task};
use crate::sketch::Explored;

pub(crate) const MAX_AGENTS: usize = 10_000;

/// The most columns or rows that a crowd on tiles can have here.
pub(crate) const MAX_TILES: usize = 1_024;

/// An eighth of a cell a frame. The level never changes, so no route is ever stale.
const HABITS: Habits = Habits::new(32).with_stale_after(u16::MAX);

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Avoid {
    /// They pass through each other
    None,
    /// Each holds one tile
    Tiles,
    /// They are round, with a radius of 0.4
    Bodies,
}

/// Where each agent is, and how its journey is going.
pub(crate) type Agents = Vec<(Point, Progress)>;

/// Sends an agent on each trip, with no limit on the work in a frame. It needs a large stack.
pub(crate) struct Walk<'a> {
    pub(crate) trips: &'a [[Point; 2]],
    pub(crate) avoid: Avoid,
    /// Is shown each frame, and says whether there is to be another.
    pub(crate) watch: &'a mut dyn FnMut(&Agents) -> Result<bool>,
}

impl Walk<'_> {
    #[inline(never)]
    fn walk<P: Default, R: Kept, H: Sharing>(
        &mut self,
        finder: &mut P,
        update: impl Fn(&mut Crowd<P, MAX_AGENTS, R, H>, &mut Budget),
    ) -> Result<Agents> {
        let (mut crowd, mut handles) = (Crowd::new(std::mem::take(finder)), Vec::new());
        for &[start, goal] in self.trips {
            let agent = crowd.add(start, HABITS)?;
            crowd.go(agent, Destination::At(goal))?;
            handles.push(agent);
        }
        loop {
            update(&mut crowd, &mut Budget::new(u32::MAX));
            let look = |&agent| Ok((crowd.position(agent)?, crowd.progress(agent)?));
            let agents = handles.iter().map(look).collect::<Result<_, CrowdError>>()?;
            if !(self.watch)(&agents)? {
                return Ok(agents);
            }
        }
    }
}

impl Task for Walk<'_> {
    type Outcome = Result<Agents>;

    fn run<W: Ground, P: Pathfinder<W, Part = R::Part> + Default, R: LongRoute>(
        &mut self,
        (finder, _): (&mut P, &mut R),
        world: &W,
        _: fn(&P) -> [usize; 2],
        _: impl FnOnce(&P, &mut Explored),
    ) -> Result<Agents> {
        match self.avoid {
            Avoid::None => {
                self.walk::<P, R::Short, Passing>(finder, |crowd, it| crowd.update(world, it))
            }
            Avoid::Bodies => {
                self.walk::<P, R::Short, Bodies<128>>(finder, |crowd, it| crowd.update(world, it))
            }
            Avoid::Tiles => bail!(
                "--avoid tiles needs an algorithm that goes from cell to cell, such as astar or compressed"
            ),
        }
    }

    fn run_on_cells<W: Surface, P: Pathfinder<W, Part = Stride> + Default>(
        &mut self,
        finder: &mut P,
        world: &W,
    ) -> Option<Result<Agents>> {
        (self.avoid == Avoid::Tiles).then(|| {
            self.walk::<P, Path<1_024>, Tiles<MAX_TILES, MAX_TILES>>(finder, |crowd, it| {
                crowd.update(world, it)
            })
        })
    }
}
