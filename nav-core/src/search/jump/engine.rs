//! The phases of a jump point search, on slices so that every capacity shares them.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::frontier::{Frontier, Item};
use crate::geometry::{Cell, Cost, Direction};
use crate::route::{Leg, Route, Stride, Writing, restart_on};
use crate::search::clearing::Clearing;
use crate::search::heap::Entry;
use crate::search::records::{ByHash, Record, Records};
use crate::search::trace::Tracer;
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::{Node, Scan};

/// What writing out one leg costs on a Cortex-M0+, rounded up.
const LEG_CREDITS: u32 = 240;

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
    clearing: Clearing,
    writing: Writing<Legs>,
    tracer: Tracer<u16>,
    pub(super) frontier: Frontier,
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        is_stopped: false,
        start: Cell::ZERO,
        clearing: Clearing::NEW,
        writing: Writing::Idle,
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
        (self.start, self.is_stopped) = (start, false);
        (self.clearing, self.writing) = (Clearing::NEW, Writing::Idle);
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
                    ready!(nodes.clear(&mut self.clearing, 0, budget));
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

    fn begin_tracing(&mut self) -> Phase {
        self.tracer = Tracer::new(self.frontier.closest);
        if self.has_begun() { Phase::Tracing } else { Phase::Done }
    }

    fn first_legs(&self) -> Legs {
        let nodes_left = if self.phase == Phase::Done { self.tracer.len } else { 0 };
        Legs { at: self.start, index: self.tracer.at, nodes_left }
    }

    #[inline]
    pub(super) fn legs<'a>(
        &self,
        records: &'a [Record<Cell>],
    ) -> impl Iterator<Item = Leg> + Clone + use<'a> {
        let (mut legs, is_four_way) = (self.first_legs(), self.frontier.is_four_way());
        core::iter::from_fn(move || legs.next(records, is_four_way))
    }

    /// Call it once `step` has an answer.
    pub(super) fn write_route(
        &mut self,
        records: &[Record<Cell>],
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let (first, is_four_way) = (self.first_legs(), self.frontier.is_four_way());
        let begin = |route: &mut _| {
            restart_on(route, first.at, true);
            first
        };
        self.writing.step(route, budget, begin, |legs, budget| {
            if !budget.has_credit() {
                return Poll::Pending;
            }
            let leg = legs.next(records, is_four_way);
            // A path takes a byte for every 31 steps.
            let _ = budget.spend(LEG_CREDITS + leg.map_or(0, |leg| u32::from(leg.steps)));
            Poll::Ready(Ok(leg.map(Stride::Walk)))
        })
    }
}

/// A place on the route found, and the jump point that it is heading for.
#[derive(Clone, Copy, Debug)]
struct Legs {
    at: Cell,
    index: u16,
    nodes_left: u32,
}

impl Legs {
    /// From each jump point to the next: diagonally, or with four moves across, and then straight.
    #[inline]
    fn next(&mut self, records: &[Record<Cell>], is_four_way: bool) -> Option<Leg> {
        loop {
            let record = records.get(usize::from(self.index)).filter(|_| self.nodes_left > 0)?;
            if record.node != self.at {
                let leg = first_leg(self.at, record.node, is_four_way);
                self.at = self.at.moved(leg.direction, leg.steps);
                return Some(leg);
            }
            (self.index, self.nodes_left) = (record.parent, self.nodes_left - 1);
        }
    }
}

#[inline]
fn first_leg(from: Cell, to: Cell, is_four_way: bool) -> Leg {
    let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
    let dy = if is_four_way && dx != 0 { 0 } else { dy };
    let steps = if dx == 0 || dy != 0 && dy.abs() < dx.abs() { dy } else { dx };
    Leg { direction: Direction::towards(dx, dy), steps: steps.unsigned_abs() as u16 }
}
