//! The phases of a query, on slices so that every capacity shares them. `DOORS` is whether there is room for portals;
//! if not, their code drops out.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::data::{Labelled, Labels, Spot, Via};
use super::line;
use super::meeting::{EMPTY, Meeting, Memory, Pass};
use super::portals::{self, Crossing, Edits, Portal};
use super::walk::Walk;
use crate::geometry::{Cell, Cost};
use crate::route::{Legs, Route, Stride};
use crate::search::clearing::fill_blocks;
use crate::search::{Found, SearchError, check_grid_query};
use crate::space::{Grid, Steps};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const BEGIN: u32 = 700;
    pub(super) const CLEAR: u32 = 40;
    pub(super) const END: u32 = 140;
    pub(super) const RESTART: u32 = 260;
    pub(super) const CHECK: u32 = 110;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    /// Or failed.
    Idle,
    Beginning,
    /// Reading the overlay.
    Editing,
    /// Along the hop from the start to the goal.
    Looking,
    Clearing,
    Scattering,
    Gathering,
    Crossing,
    Ending,
    /// Walking the route, since the overlay has changed more than doors.
    Checking,
    Done,
    Writing,
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Query {
    phase: Phase,
    has_failed: bool,
    why: SearchError,
    is_direct: bool,
    edits: Edits,
    crossing: Crossing,
    goal_class: usize,
    /// How the start gets to the best hub.
    via: Via,
    /// How far the look or the check has come.
    probe: Spot,
    meeting: Meeting,
    walk: Walk,
    /// What is left of the hop that is being checked.
    unchecked: Legs,
}

impl<'a> Memory<'a> {
    #[inline(always)]
    pub(super) fn fitted(
        labels: &'a Labels<'a>,
        table: &'a mut [u32],
        portals: &'a mut [Portal],
    ) -> Result<Self, SearchError> {
        let used = table.get_mut(..labels.slots()).zip(portals.get_mut(..labels.portals()));
        used.map(|(table, portals)| Self { labels, table, portals }).ok_or(SearchError::TooManyHubs)
    }
}

impl Query {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        has_failed: false,
        why: SearchError::NoPath,
        is_direct: false,
        edits: Edits::NEW,
        crossing: Crossing::NEW,
        goal_class: 0,
        via: Via::ZERO,
        probe: Spot::ZERO,
        meeting: Meeting::ZERO,
        walk: Walk::DONE,
        unchecked: Legs::NONE,
    };

    #[inline(always)]
    pub(super) fn start(
        &mut self,
        world: &impl Labelled,
        [start, goal]: [Cell; 2],
        fits: bool,
    ) -> Result<(), SearchError> {
        (self.meeting.start, self.meeting.goal) = (Spot::new(start), Spot::new(goal));
        (self.phase, self.has_failed) = (Phase::Beginning, false);
        match check_grid_query(world, start, goal) {
            Ok(_) if fits => Ok(()),
            checked => Err(self.fail(checked.err().unwrap_or(SearchError::TooManyHubs))),
        }
    }

    #[inline(always)]
    const fn fail(&mut self, why: SearchError) -> SearchError {
        (self.phase, self.has_failed, self.why) = (Phase::Idle, true, why);
        why
    }

    /// Why there is no query to work on.
    #[inline(always)]
    const fn error(&self) -> SearchError {
        if self.has_failed { self.why } else { SearchError::NotStarted }
    }

    #[inline(always)]
    pub(super) const fn found(&self) -> Found {
        Found::new(self.meeting.goal.cell(), Cost(self.meeting.cost))
    }

    /// Goes through the phases in order, each of which may pause.
    #[inline(never)]
    pub(super) fn step<const DOORS: bool, W: Labelled>(
        &mut self,
        world: &W,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        let labels = world.labels();
        if self.phase == Phase::Beginning && budget.spend(credits::BEGIN) {
            if DOORS {
                portals::reset(memory.portals, budget);
                self.crossing = Crossing::NEW;
            }
            self.begin(world);
        }
        if W::HAS_OVERLAY && self.phase == Phase::Editing {
            ready!(self.edits.step(world, memory.portals, budget));
            self.phase = self.first_look(labels);
        }
        if self.phase == Phase::Looking {
            self.is_direct =
                ready!(line::is_clear(&labels.floor, &mut self.probe, self.meeting.goal, budget));
            self.phase = if self.is_direct { Phase::Ending } else { Phase::Clearing };
        }
        if self.phase == Phase::Clearing && budget.spend(credits::CLEAR + 4 * labels.mask) {
            fill_blocks(memory.table.as_chunks_mut().0, EMPTY);
            self.phase = Phase::Scattering;
        }
        if self.phase == Phase::Scattering {
            ready!(self.meeting.pass(memory, &Pass::SCATTER, budget));
            (self.phase, self.meeting.cursor) = (Phase::Gathering, self.goal_class.wrapping_add(1));
        }
        if self.phase == Phase::Gathering {
            ready!(self.meeting.pass(memory, &const { Pass::gather::<DOORS>() }, budget));
            self.phase =
                if DOORS && !memory.portals.is_empty() { Phase::Crossing } else { Phase::Ending };
        }
        if DOORS && self.phase == Phase::Crossing {
            ready!(self.crossing.step(world, &mut self.meeting, memory, budget));
            self.phase = Phase::Ending;
        }
        if self.phase == Phase::Ending && budget.spend(credits::END) {
            self.end::<DOORS, W>(labels, memory.table);
        }
        if W::HAS_OVERLAY && self.phase == Phase::Checking {
            ready!(self.check::<DOORS>(world, memory, budget));
        }
        match self.phase {
            Phase::Idle => Poll::Ready(Err(self.error())),
            Phase::Done | Phase::Writing => Poll::Ready(Ok(())),
            Phase::Beginning | Phase::Clearing | Phase::Ending => Poll::Pending,
            _ => Poll::Ready(Err(self.fail(SearchError::WrongLevel))),
        }
    }

    #[inline(always)]
    fn begin<W: Labelled>(&mut self, world: &W) {
        let (labels, meeting) = (world.labels(), &mut self.meeting);
        (meeting.start_class, self.goal_class) =
            (labels.class_of(meeting.start), labels.class_of(meeting.goal));
        (meeting.cost, meeting.cursor) = (u32::MAX, meeting.start_class.wrapping_add(1));
        (self.probe, self.is_direct) = (meeting.start, false);
        if !W::HAS_OVERLAY {
            self.phase = self.first_look(labels);
        } else if labels.is_open(meeting.start.cell()) && labels.is_open(meeting.goal.cell()) {
            (self.phase, self.edits) = (Phase::Editing, Edits::NEW);
        } else {
            // The overlay has opened a cell that has no class.
            self.fail(SearchError::Blocked);
        }
    }

    #[inline(always)]
    fn first_look(&self, labels: &Labels<'_>) -> Phase {
        let reach = labels.reach(self.meeting.start_class).min(labels.reach(self.goal_class));
        let (columns, rows) = self.meeting.start.offset_to(self.meeting.goal);
        let is_in_reach = columns.unsigned_abs().max(rows.unsigned_abs()) <= reach;
        if is_in_reach { Phase::Looking } else { Phase::Clearing }
    }

    #[inline(always)]
    fn end<const DOORS: bool, W: Labelled>(&mut self, labels: &Labels<'_>, table: &mut [u32]) {
        let is_foreign = W::HAS_OVERLAY && self.edits.is_foreign;
        self.phase = Phase::Done;
        if self.is_direct {
            self.meeting.cost = self.meeting.start.cost_to(self.meeting.goal);
        } else if self.meeting.cost == u32::MAX {
            self.probe = self.meeting.start;
            self.fail(if is_foreign { SearchError::Blocked } else { SearchError::NoPath });
            return;
        } else {
            self.via = self.meeting.via_of_start(labels, table);
        }
        if is_foreign {
            (self.phase, self.probe, self.unchecked) =
                (Phase::Checking, self.meeting.start, Legs::NONE);
            self.begin_walk::<DOORS>(table);
        }
    }

    #[inline(always)]
    fn begin_walk<const DOORS: bool>(&mut self, table: &mut [u32]) {
        self.walk.begin::<DOORS>(&self.meeting, (!self.is_direct).then_some(self.via), table);
    }

    #[inline(never)]
    fn check<const DOORS: bool>(
        &mut self,
        world: &impl Labelled,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<()> {
        while self.phase == Phase::Checking {
            if self.unchecked.is_empty() {
                self.phase = Phase::Done;
                let walked = self.walk.run::<DOORS>((&self.meeting, memory), budget, |legs| {
                    (self.phase, self.unchecked) = (Phase::Checking, legs);
                    false
                });
                if walked.is_pending() {
                    self.phase = Phase::Checking;
                    return Poll::Pending;
                }
                continue;
            }
            if !budget.spend(credits::CHECK) {
                return Poll::Pending;
            }
            let next = self.probe.cell().neighbour(self.unchecked.take_step());
            match world.step_cost(self.probe.cell(), next, budget) {
                Some(_) => self.probe = Spot::new(next),
                None => _ = self.fail(SearchError::Blocked),
            }
        }
        Poll::Ready(())
    }

    #[inline(never)]
    pub(super) fn write<const DOORS: bool>(
        &mut self,
        world: &impl Labelled,
        memory: &mut Memory<'_>,
        route: &mut impl Route<Part = Stride>,
        budget: &mut Budget,
    ) -> Poll<Result<(), SearchError>> {
        ready!(self.step::<DOORS, _>(world, memory, budget))?;
        if self.phase == Phase::Done {
            if !budget.spend(credits::RESTART) {
                return Poll::Pending;
            }
            route.restart(self.meeting.start.cell().centre());
            self.begin_walk::<DOORS>(memory.table);
            self.phase = Phase::Writing;
        }
        let take = |legs: Legs| route.push_legs(legs);
        ready!(self.walk.run::<DOORS>((&self.meeting, memory), budget, take));
        self.phase = Phase::Done;
        Poll::Ready(if self.walk.is_corrupt() { Err(SearchError::WrongLevel) } else { Ok(()) })
    }

    /// The last cell of a route that was blocked.
    pub(super) fn last_free_cell(&self) -> Option<Cell> {
        (self.error() == SearchError::Blocked).then_some(self.probe.cell())
    }
}
