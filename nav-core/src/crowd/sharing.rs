//! The ways in which a crowd's agents share space.

use super::CrowdError;
use crate::geometry::Point;
use crate::navigator::journey::Heading;
use crate::navigator::{Habits, Progress};
use crate::storage::{Blank, Storage};

/// A crowd's fourth parameter: [`Passing`], [`Tiles`](super::Tiles) or [`Bodies`](super::Bodies). A game pays only for the one
/// that it names.
pub trait Sharing {
    #[doc(hidden)]
    type Space<const AGENTS: usize, M: Storage>: Space<M>;
}

/// What one of those keeps beside the agents' journeys. An index is that of an agent's handle.
#[doc(hidden)]
pub trait Space<M>: Blank {
    /// Whether `redirect` does anything.
    const HEEDS_ORDERS: bool = true;

    fn borrow_from(&mut self, _storage: &mut M) {}

    /// The point that stands for one that the game gives.
    #[inline(always)]
    fn snap(point: Point) -> Point {
        point
    }

    /// Puts an agent somewhere. If that is refused, it stays where it was.
    #[inline(always)]
    fn place(&mut self, _index: usize, _at: Point, _is_new: bool) -> Result<(), CrowdError> {
        Ok(())
    }

    #[inline(always)]
    fn remove(&mut self, _index: usize) {}

    /// Notes an agent's habits, and gives those that its journey is to have.
    #[inline(always)]
    fn adopt(&mut self, _index: usize, habits: Habits) -> Habits {
        habits
    }

    /// Hears that an agent has another destination, and that it has none.
    #[inline(always)]
    fn redirect(&mut self, _index: usize) {}

    #[inline(always)]
    fn stop(&mut self, _index: usize) {}

    /// Each of these corrects what the agent's journey says.
    #[inline(always)]
    fn position(&self, _index: usize, at: Point, _: Heading) -> Point {
        at
    }

    #[inline(always)]
    fn facing(&self, _index: usize, facing: Point) -> Point {
        facing
    }

    #[inline(always)]
    fn progress(&self, _index: usize, progress: Progress) -> Progress {
        progress
    }
}

/// Agents pass through each other. This takes no memory and no time.
#[derive(Clone, Copy, Debug)]
pub struct Passing;

impl Sharing for Passing {
    type Space<const AGENTS: usize, M: Storage> = Self;
}

impl Blank for Passing {
    const BLANK: Self = Self;
}

impl<M> Space<M> for Passing {
    const HEEDS_ORDERS: bool = false;
}
