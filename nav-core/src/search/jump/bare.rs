//! [`JumpSearch`](super::JumpSearch) without its arrays. Each method is that of the same name there.

use core::task::Poll;

use budget_core::Budget;

use super::engine::Engine;
use crate::search::heap::Entry;
use crate::search::records::{ByHash, Record, look_up};
use crate::search::{Found, SearchError};
use crate::space::Scan;
use crate::{Cell, Leg};

pub type JumpNode = Record<Cell>;
pub type JumpEntry = Entry<(u16, u16)>;

#[derive(Debug)]
pub struct JumpSearch {
    engine: Engine,
    len: u16,
}

impl JumpSearch {
    pub const IDLE: Self = Self { engine: Engine::IDLE, len: 0 };

    #[inline]
    pub fn start(&mut self, grid: &impl Scan, ends: [Cell; 2]) -> Result<(), SearchError> {
        self.engine.start(grid, ends[0], ends[1])
    }

    /// There are as many `heads` as `records`.
    #[inline]
    pub fn step(
        &mut self,
        grid: &impl Scan,
        (records, heads, heap): (&mut [JumpNode], &mut [u16], &mut [JumpEntry]),
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        self.engine.step(grid, ByHash { records, heads, len: &mut self.len }, heap, budget)
    }

    #[inline]
    pub fn stop(&mut self) {
        self.engine.stop();
    }

    #[inline]
    pub fn has_explored(&self, (records, heads): (&[JumpNode], &[u16]), cell: Cell) -> bool {
        self.engine.has_begun()
            && look_up(records, heads, cell).is_some_and(|it| it.mark.is_closed())
    }

    /// Those of the nodes, and of the open list.
    #[inline]
    pub const fn peaks(&self) -> [usize; 2] {
        [
            if self.engine.has_begun() { self.len as usize } else { 0 },
            self.engine.frontier.peak_open,
        ]
    }

    /// The start, and the legs from there.
    #[inline]
    pub fn route<'a>(
        &self,
        records: &'a [JumpNode],
    ) -> (Cell, impl Iterator<Item = Leg> + use<'a>) {
        (self.engine.start, self.engine.legs(records))
    }
}
