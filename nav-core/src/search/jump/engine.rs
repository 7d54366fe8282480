//! The phases of a jump point search, on slices so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::frontier::{Frontier, Item};
use crate::geometry::{Cell, Cost, Direction};
use crate::path::Leg;
use crate::search::heap::Entry;
use crate::search::records::{ByHash, CLEAR_BLOCK_CREDITS, Record, Records};
use crate::search::trace::Tracer;
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::{Node, Scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Searching,
    Tracing,
    Done,
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Engine {
    phase: Phase,
    is_stopped: bool,
    pub(super) start: Cell,
    blocks_cleared: usize,
    tracer: Tracer<u16>,
    pub(super) frontier: Frontier,
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        is_stopped: false,
        start: Cell::ZERO,
        blocks_cleared: 0,
        tracer: Tracer::new(0),
        frontier: Frontier::ZERO,
    };

    pub(super) fn start(
        &mut self,
        grid: &impl Scan,
        start: Cell,
        goal: Cell,
    ) -> Result<(), SearchError> {
        self.frontier.aim(start, goal, grid.moves());
        (self.start, self.blocks_cleared, self.is_stopped) = (start, 0, false);
        let checked = check_grid_query(grid, start, goal).map(drop);
        self.phase = checked.map_or_else(Phase::Failed, |()| Phase::Clearing);
        checked
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
        if matches!(self.phase, Phase::Failed(_)) && self.has_begun() {
            self.phase = Phase::Searching;
        }
    }

    /// Whether the start has been opened, so that the table belongs to this search.
    pub(super) const fn has_begun(&self) -> bool {
        self.frontier.peak_open > 0
    }

    pub(super) fn step(
        &mut self,
        grid: &impl Scan,
        mut nodes: ByHash<'_, Cell>,
        heap: &mut [Entry<Item>],
        budget: &mut Budget,
    ) -> Poll<Result<Found, SearchError>> {
        loop {
            self.phase = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Clearing => {
                    ready!(self.clear(&mut nodes, budget));
                    Phase::Searching
                }
                Phase::Searching if self.is_stopped => self.begin_tracing(),
                Phase::Searching => {
                    match ready!(self.frontier.advance(grid, &mut nodes, heap, budget)) {
                        Ok(()) => self.begin_tracing(),
                        Err(error) => Phase::Failed(error),
                    }
                }
                Phase::Tracing => {
                    ready!(self.tracer.step(self.start, &mut nodes, |_| 0, budget));
                    Phase::Done
                }
                Phase::Done => {
                    let record = nodes.records.get(usize::from(self.frontier.closest));
                    let (end, cost) = match record.filter(|_| self.has_begun()) {
                        Some(record) => (record.node, Cost(record.mark.cost())),
                        None => (self.start, Cost(0)),
                    };
                    let is_partial = end != self.frontier.goal();
                    return Poll::Ready(Ok(Found { end, cost, is_partial }));
                }
            };
        }
    }

    #[inline]
    fn clear(&mut self, nodes: &mut ByHash<'_, Cell>, budget: &mut Budget) -> Poll<()> {
        while budget.spend(CLEAR_BLOCK_CREDITS) {
            if !nodes.clear(self.blocks_cleared, 0) {
                return Poll::Ready(());
            }
            self.blocks_cleared += 1;
        }
        Poll::Pending
    }

    fn begin_tracing(&mut self) -> Phase {
        self.tracer = Tracer::new(self.frontier.closest);
        if self.has_begun() { Phase::Tracing } else { Phase::Done }
    }

    /// From each jump point to the next: diagonally, or with four moves across, and then straight.
    #[inline]
    pub(super) fn legs<'a>(
        &self,
        records: &'a [Record<Cell>],
    ) -> impl Iterator<Item = Leg> + Clone + use<'a> {
        let mut nodes_left = if self.phase == Phase::Done { self.tracer.len } else { 0 };
        let (mut at, mut index, is_four_way) =
            (self.start, self.tracer.at, self.frontier.is_four_way());
        core::iter::from_fn(move || {
            loop {
                let record = records.get(usize::from(index)).filter(|_| nodes_left > 0)?;
                if record.node != at {
                    let leg = first_leg(at, record.node, is_four_way);
                    at = at.moved(leg.direction, leg.steps);
                    return Some(leg);
                }
                (index, nodes_left) = (record.parent, nodes_left - 1);
            }
        })
    }
}

#[inline]
fn first_leg(from: Cell, to: Cell, is_four_way: bool) -> Leg {
    let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
    let dy = if is_four_way && dx != 0 { 0 } else { dy };
    let steps = if dx == 0 || dy != 0 && dy.abs() < dx.abs() { dy } else { dx };
    Leg { direction: Direction::towards(dx, dy), steps: steps.unsigned_abs() as u16 }
}
