//! A* over the portals of a mesh, on slices so that every capacity shares it. A piece takes one node
//! off the open list, or passes one portal, or estimates and opens what lies beyond it.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::Through;
use super::portal::Portal;
use super::trail::{Trail, Visit};
use crate::geometry::{Cost, Point, Post};
use crate::search::clearing::Clearing;
use crate::search::heap::{self, Entry};
use crate::search::records::{ByHash, Mark, OVERFLOW, Records};
use crate::search::trace::Tracer;
use crate::search::{Found, SearchError};
use crate::space::{Candidates, Hold, NavMesh, Node, NodeId, Space, Spot, cost_of};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const PIECE: u32 = 190;
    pub(super) const LOAD: u32 = 1_250;
    pub(super) const PORTAL: u32 = 620;
    pub(super) const OPEN: u32 = 600;
}

/// What a way must save, in 256ths, to pass a portal again. It is more than rounding can.
const WORTH_A_PASS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    FindingGoal,
    WeighingLinks,
    Seeding,
    Taking,
    Arriving,
    Passing,
    Opening,
    Settling,
    Tracing,
    Done,
    Failed(SearchError),
}

/// The node with the least of some measure.
#[derive(Clone, Copy, Debug)]
struct Best {
    measure: u32,
    handle: u16,
}

impl Best {
    const NONE: Self = Self { measure: u32::MAX, handle: 0 };

    fn offer(&mut self, measure: u32, handle: u16) {
        if measure < self.measure {
            *self = Self { measure, handle };
        }
    }

    fn get(self) -> Option<u16> {
        (self.measure != u32::MAX).then_some(self.handle)
    }
}

pub(super) struct Memory<'a> {
    pub(super) records: ByHash<'a, Visit>,
    pub(super) open: &'a mut [Entry<u16>],
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Engine {
    phase: Phase,
    through: Through,
    is_stopped: bool,
    /// Whether a polygon that is switched off holds the end being looked for.
    is_in_wall: bool,
    /// Of the node being expanded: its handle, its estimate, the polygon before it, and its edges
    /// and links that are still to try.
    handle: u16,
    estimate: u32,
    behind: NodeId,
    edges: (u32, u32),
    links: (u32, u32),
    open_len: usize,
    pub(super) peak_open: usize,
    clearing: Clearing,
    links_weighed: u32,
    /// No way to the goal by a link is shorter than this.
    by_link: u32,
    portal: Portal,
    /// The polygon that the goal is inside, unless it is on a border.
    last: Option<NodeId>,
    goal: Spot,
    start: Spot,
    arrival: Best,
    closest: Best,
    candidates: Candidates,
    /// To the node being expanded, and on through `portal`.
    trail: Trail,
    next: Trail,
    tracer: Tracer<u16>,
    found: Found<Point>,
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        through: Through::Nearest,
        is_stopped: false,
        is_in_wall: false,
        handle: 0,
        estimate: 0,
        behind: NodeId(0),
        last: None,
        edges: (0, 0),
        links: (0, 0),
        open_len: 0,
        peak_open: 0,
        clearing: Clearing::NEW,
        links_weighed: 0,
        by_link: 0,
        portal: Portal(0),
        goal: Spot { point: Post::ZERO.at, floor: 0 },
        start: Spot { point: Post::ZERO.at, floor: 0 },
        arrival: Best { measure: 0, handle: 0 },
        closest: Best { measure: 0, handle: 0 },
        candidates: Candidates::NONE,
        trail: Trail::ZERO,
        next: Trail::ZERO,
        tracer: Tracer::new(0),
        found: Found { end: Post::ZERO.at, cost: Cost(0), is_partial: false },
    };

    pub(super) fn start(&mut self, start: Spot, goal: Spot, through: Through) {
        (self.phase, self.start, self.goal, self.through) = (Phase::Clearing, start, goal, through);
        (self.is_stopped, self.is_in_wall, self.links_weighed) = (false, false, 0);
        self.clearing = Clearing::NEW;
        (self.open_len, self.peak_open, self.by_link) = (0, 0, u32::MAX);
        (self.arrival, self.closest) = (Best::NONE, Best::NONE);
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
        if matches!(self.phase, Phase::Failed(_)) && self.closest.get().is_some() {
            self.phase = Phase::Settling;
        }
    }

    /// Whether the table holds nothing from another search.
    pub(super) const fn is_cleared(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Clearing)
    }

    /// The route's first handle, once there is an answer.
    pub(super) fn first(&self) -> Option<u16> {
        (self.phase == Phase::Done).then_some(self.tracer.at)
    }

    #[inline(never)]
    pub(super) fn step(
        &mut self,
        mesh: &NavMesh<'_>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Found<Point>, SearchError>> {
        loop {
            let next = match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Done => return Poll::Ready(Ok(self.found)),
                Phase::Tracing => {
                    // A route's first node is its own parent, which ends the walk back.
                    let never = Visit { pass: Portal(u32::MAX), ..Visit::ZERO };
                    ready!(self.tracer.step(never, &mut memory.records, |_| 0, budget));
                    Ok(Phase::Done)
                }
                Phase::Clearing => {
                    ready!(memory.records.clear(&mut self.clearing, 0, budget));
                    budget.charge(credits::PIECE);
                    self.candidates = mesh.candidates(self.goal.point);
                    Ok(Phase::FindingGoal)
                }
                _ if !budget.spend(credits::PIECE) => return Poll::Pending,
                Phase::FindingGoal => self.find_goal(mesh, budget),
                Phase::WeighingLinks => Ok(self.weigh_link(mesh, budget)),
                Phase::Seeding => self.seed(mesh, memory, budget),
                Phase::Taking => self.take(mesh, memory, budget),
                Phase::Arriving => Ok(self.arrive(mesh, memory, budget)),
                Phase::Passing => Ok(self.pass(mesh, budget)),
                Phase::Opening => self.open(mesh, memory, budget),
                Phase::Settling => self.settle(mesh, memory, budget),
            };
            self.phase = next.unwrap_or_else(Phase::Failed);
        }
    }

    /// Tries the next candidate for an end. `Err` after the last.
    #[inline(never)]
    fn try_candidate(
        &mut self,
        mesh: &NavMesh<'_>,
        spot: Spot,
        budget: &mut Budget,
    ) -> Result<Option<(NodeId, Hold)>, ()> {
        let polygon = mesh.next_candidate(&mut self.candidates).ok_or(())?;
        let hold = mesh.hold(polygon, &spot, budget);
        self.is_in_wall |= hold.is_some();
        Ok(hold.filter(|_| mesh.is_open(polygon)).map(|hold| (polygon, hold)))
    }

    fn find_goal(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Result<Phase, SearchError> {
        match self.try_candidate(mesh, self.goal, budget) {
            Ok(None) => Ok(Phase::FindingGoal),
            Ok(Some((polygon, hold))) => {
                self.last = (hold == Hold::Inside).then_some(polygon);
                Ok(Phase::WeighingLinks)
            }
            Err(()) if self.is_in_wall => Err(SearchError::GoalInWall),
            Err(()) => Err(SearchError::GoalOffMap),
        }
    }

    fn weigh_link(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Phase {
        budget.charge(credits::PORTAL);
        let Some(link) = mesh.link_at(self.links_weighed).filter(|_| mesh.has_shortcuts) else {
            (self.is_in_wall, self.candidates) = (false, mesh.candidates(self.start.point));
            return Phase::Seeding;
        };
        let rest = mesh.vertex(link.to.1).distance(self.goal.point);
        self.by_link = self.by_link.min(link.length.saturating_add(rest));
        self.links_weighed += 1;
        Phase::WeighingLinks
    }

    /// Opens every polygon that holds the start, since at a vertex they need not be joined.
    fn seed(
        &mut self,
        mesh: &NavMesh<'_>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        match self.try_candidate(mesh, self.start, budget) {
            Ok(None) => Ok(Phase::Seeding),
            Ok(Some((polygon, hold))) => {
                if hold == Hold::Inside {
                    self.candidates = Candidates::NONE;
                }
                self.next = Trail::at(Post { at: self.start.point, tag: NavMesh::NONE }, 0);
                (self.portal, self.handle) = (Portal::of_start(polygon), *memory.records.len);
                self.open(mesh, memory, budget).map(|_| Phase::Seeding)
            }
            Err(()) if self.open_len > 0 => Ok(Phase::Taking),
            Err(()) if self.is_in_wall => Err(SearchError::StartInWall),
            Err(()) => Err(SearchError::StartOffMap),
        }
    }

    #[inline(never)]
    fn take(
        &mut self,
        mesh: &NavMesh<'_>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let open = memory.open.get_mut(..self.open_len).unwrap_or_default();
        let is_over = open.first().is_none_or(|first| first.key >= self.arrival.measure);
        if is_over && self.arrival.get().is_some()
            || self.is_stopped && self.closest.get().is_some()
        {
            return Ok(Phase::Settling);
        }
        let (entry, spent) = heap::pop(open, |_, _| {}).ok_or(SearchError::NoPath)?;
        self.open_len -= 1;
        budget.charge(spent);
        let records = &mut *memory.records.records;
        let record = records.get_mut(usize::from(entry.item));
        let Some(record) = record.filter(|it| !it.mark.is_closed()) else {
            return Ok(Phase::Taking);
        };
        self.estimate = record.mark.cost();
        record.mark.close();
        budget.charge(credits::LOAD + self.through.credits());
        let (portal, parent) = (record.node.portal(), record.parent);
        self.trail = Trail::unpack(&record.node, mesh, self.start.point, self.through);
        let polygon = portal.polygon(mesh);
        let before = records.get(usize::from(parent)).filter(|_| portal.is_edge());
        self.behind = before.map_or(polygon, |it| it.node.portal().polygon(mesh));
        let (edges, links) = (mesh.edges_of(polygon), mesh.links_of(polygon));
        (self.edges, self.links) = ((edges.start, edges.end), (links.start, links.end));
        self.handle = entry.item;

        let gap = self.trail.end() - self.goal.point;
        let (dx, dy) = (gap.x.unsigned_abs() / 2, gap.y.unsigned_abs() / 2);
        self.closest.offer(dx.max(dy) + dx.min(dy) / 2, entry.item);
        Ok(if self.last.is_none_or(|it| it == polygon) { Phase::Arriving } else { Phase::Passing })
    }

    /// Sees whether the node that was taken ends a route, and whether any other could do better.
    #[inline(never)]
    fn arrive(&mut self, mesh: &NavMesh<'_>, memory: &Memory<'_>, budget: &mut Budget) -> Phase {
        let record = memory.records.records.get(usize::from(self.handle));
        if record
            .and_then(|it| mesh.hold(it.node.portal().polygon(mesh), &self.goal, budget))
            .is_none()
        {
            return Phase::Passing;
        }
        self.arrival.offer(self.estimate, self.handle);
        let has_rivals = self.trail.length.saturating_add(self.by_link) < self.estimate;
        if has_rivals { Phase::Passing } else { Phase::Settling }
    }

    /// Leads the trail through the next portal that is open.
    #[inline(never)]
    fn pass(&mut self, mesh: &NavMesh<'_>, budget: &mut Budget) -> Phase {
        let is_way_on = |to: NodeId| to != self.behind && mesh.is_open(to);
        let mut spent = credits::PORTAL;
        if let Some(edge) = (self.edges.0..self.edges.1).find(|&it| is_way_on(mesh.edge(it).across))
        {
            (self.portal, self.edges.0, self.next) = (Portal(edge), edge + 1, self.trail);
            let posts = self.portal.posts(mesh);
            match self.through.point(mesh, self.portal, &posts) {
                None => self.next.pass(&posts, &mut spent),
                Some(at) => {
                    spent += self.through.credits();
                    let length = self.trail.length_to(at, &mut spent);
                    self.next = Trail::at(Post { at, tag: NavMesh::NONE }, length);
                }
            }
        } else if self.links.0 < self.links.1 {
            (self.portal, self.edges.0) = (Portal::of_link(self.links.0), self.edges.1);
            self.links.0 += 1;
            let Some(link) = self.portal.link(mesh).filter(|link| mesh.is_open(link.to.0)) else {
                return Phase::Passing;
            };
            let length = self.trail.length_to(mesh.vertex(link.from.1), &mut spent);
            let end = Post { at: mesh.vertex(link.to.1), tag: link.to.1 };
            self.next = Trail::at(end, length.saturating_add(link.length));
        } else {
            return Phase::Taking;
        }
        budget.charge(spent);
        Phase::Opening
    }

    /// Opens the node at the end of `next`, unless as good a way there is known.
    ///
    /// A link that is shorter than its line can bring a better way to a portal that is closed. That way may itself
    /// have come through the portal, so it gets a node of its own.
    #[inline(never)]
    fn open(
        &mut self,
        mesh: &NavMesh<'_>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let (visit, mut spent) = (self.next.pack(self.portal), credits::OPEN);
        let (handle, record) =
            memory.records.entry(visit, budget).ok_or(SearchError::TooManyNodes)?;
        if record.mark.is_closed() && !mesh.has_shortcuts {
            return Ok(Phase::Passing);
        }
        let estimate = self.next.estimate(self.goal.point, &mut spent);
        budget.charge(spent);
        if record.mark.is_closed() {
            let is_better = estimate.saturating_add(WORTH_A_PASS) < record.mark.cost();
            let Some(again) = self.portal.again().filter(|_| is_better) else {
                return Ok(Phase::Passing);
            };
            self.portal = again;
            return Ok(Phase::Opening);
        } else if estimate >= OVERFLOW {
            return Err(SearchError::CostOverflow);
        } else if Mark::open(estimate) <= record.mark {
            return Ok(Phase::Passing);
        } else if self.open_len >= memory.open.len() {
            return Err(SearchError::OpenListFull);
        }
        (record.node, record.mark, record.parent) = (visit, Mark::open(estimate), self.handle);
        let key = estimate.min(self.next.length.saturating_add(self.by_link));
        let entry = Entry { key, item: handle };
        budget.charge(heap::rise(memory.open, self.open_len, entry, |_, _| {}));
        self.open_len += 1;
        self.peak_open = self.peak_open.max(self.open_len);
        Ok(Phase::Passing)
    }

    /// Chooses where the route ends.
    fn settle(
        &mut self,
        mesh: &NavMesh<'_>,
        memory: &Memory<'_>,
        budget: &mut Budget,
    ) -> Result<Phase, SearchError> {
        let handle = self.arrival.get().unwrap_or(self.closest.handle);
        let (mut end, mut length) = (self.goal.point, self.arrival.measure);
        let is_partial = self.arrival.get().is_none();
        if is_partial {
            let record = memory.records.records.get(usize::from(handle));
            let visit = &record.ok_or(SearchError::TooManyNodes)?.node;
            let trail = Trail::unpack(visit, mesh, self.start.point, self.through);
            let mut spent = credits::LOAD + self.through.credits();
            (end, length) = (trail.end(), trail.length_to(trail.end(), &mut spent));
            budget.charge(spent);
        }
        (self.found, self.tracer) =
            (Found { end, cost: cost_of(length), is_partial }, Tracer::new(handle));
        Ok(Phase::Tracing)
    }
}
