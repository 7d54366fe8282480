//! D* Lite's loop. A piece takes one entry, lists a few links, or updates one cell.

use core::task::{Poll, ready};

use budget_core::Budget;

use super::open::{Entry, INFINITE, Memory, NEWS, Open, State};
use crate::geometry::{Cell, Cost, Direction};
use crate::search::clearing::Clearing;
use crate::search::records::OVERFLOW;
use crate::search::{SearchError, check_goal, check_start};
use crate::space::{BATCH, Grid, Node, Rules, Space, Terrain};

/// What each kind of work costs on a Cortex-M0+, rounded up.
mod credits {
    pub(super) const TAKE: u32 = 330;
    pub(super) const ANSWER: u32 = 200;
    pub(super) const LIST: u32 = 360;
    pub(super) const UPDATE: u32 = 260;
    pub(super) const FILE: u32 = 220;
}

/// The most that an estimate, or the offset of keys, may add to a cost. Twice their sum fits a key.
const MAX_ESTIMATE: u32 = OVERFLOW / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Phase {
    Idle,
    Clearing,
    Searching,
    /// Until there is news.
    Answered(Result<Cost, SearchError>),
    Failed(SearchError),
}

#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Engine {
    phase: Phase,
    open: Open,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// Where the agent was when keys were last made, and the estimates of all its moves before.
    keyed_from: Cell,
    key_offset: u32,
    /// The cell whose neighbours are being updated, and the next of its links.
    cell: Cell,
    next_link: Option<u32>,
    /// Its new cost, if that has fallen. Otherwise its neighbours' lookaheads are worked out afresh.
    offer: Option<u32>,
    /// For the one being worked out afresh: its next link, and the least so far.
    afresh: (u32, u32),
    waiting: usize,
    clearing: Clearing,
    cell_count: usize,
    links: [(Cell, u32); BATCH + 1],
}

impl Engine {
    pub(super) const IDLE: Self = Self {
        phase: Phase::Idle,
        open: Open::new(0),
        start: Cell::ZERO,
        goal: Cell::ZERO,
        keyed_from: Cell::ZERO,
        key_offset: 0,
        cell: Cell::ZERO,
        next_link: None,
        offer: None,
        afresh: (0, 0),
        waiting: 0,
        clearing: Clearing::NEW,
        cell_count: 0,
        links: [(Cell::ZERO, 0); BATCH + 1],
    };

    /// `checked` is the number of cells, if the query can be searched.
    pub(super) fn start(
        &mut self,
        width: u16,
        (start, goal): (Cell, Cell),
        checked: Result<usize, SearchError>,
    ) -> Result<(), SearchError> {
        (self.start, self.goal, self.cell_count) = (start, goal, checked.unwrap_or(0));
        self.restart(width);
        checked.map(drop).inspect_err(|&error| self.phase = Phase::Failed(error))
    }

    fn restart(&mut self, width: u16) {
        (self.phase, self.open, self.clearing) = (Phase::Clearing, Open::new(width), Clearing::NEW);
        (self.keyed_from, self.key_offset) = (self.start, 0);
        (self.next_link, self.waiting, self.afresh) = (None, 0, (0, INFINITE));
    }

    pub(super) fn move_to(&mut self, cell: Cell) {
        if core::mem::replace(&mut self.start, cell) != cell && self.is_live() {
            self.phase = Phase::Searching;
        }
    }

    pub(super) fn notice(&mut self, memory: &mut Memory<'_>, cell: Cell) {
        if self.is_live() {
            let listed = self.open.put(memory, Entry { key: NEWS, item: cell });
            self.phase =
                listed.map_or(Phase::Failed(SearchError::OpenListFull), |_| Phase::Searching);
        }
    }

    /// Whether the states belong to this search.
    fn is_live(&self) -> bool {
        matches!(self.phase, Phase::Searching | Phase::Answered(_))
    }

    pub(super) const fn peak_open(&self) -> usize {
        self.open.peak
    }

    #[inline]
    pub(super) fn cost(&self, states: &[State], cell: Cell) -> Option<u32> {
        let state = states.get(..self.cell_count)?.get(self.open.index(cell))?;
        let is_known = self.is_live() && usize::from(cell.x) < self.open.width;
        Some(state.cost).filter(|&cost| is_known && cost != INFINITE)
    }

    pub(super) fn next(
        &self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        states: &[State],
        cell: Cell,
    ) -> Option<Cell> {
        let has_failed = matches!(self.phase, Phase::Answered(Err(_)));
        if has_failed || cell == self.goal || !terrain.is_open(cell) {
            return None;
        }
        Some(terrain.best_link(cell, false, |other| self.cost(states, other))?.0)
    }

    pub(super) fn step(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Cost, SearchError>> {
        // Cells would share states, and could unsettle each other for ever.
        if (self.is_live() || self.phase == Phase::Clearing)
            && usize::from(terrain.grid().width()) != self.open.width
        {
            self.phase = Phase::Failed(SearchError::WrongLevel);
        }
        loop {
            match self.phase {
                Phase::Idle => return Poll::Ready(Err(SearchError::NotStarted)),
                Phase::Failed(error) => return Poll::Ready(Err(error)),
                Phase::Answered(answer) => return Poll::Ready(answer),
                _ if !budget.has_credit() => return Poll::Pending,
                Phase::Clearing => ready!(self.clear(memory, budget)),
                Phase::Searching if self.keyed_from != self.start => {
                    // Rather than lower every key on the list, raise those still to be made.
                    budget.charge(credits::FILE + u32::from(terrain.estimate_credits()));
                    let moved = terrain.estimate(self.keyed_from, self.start).0;
                    self.key_offset = self.key_offset.saturating_add(moved);
                    self.keyed_from = self.start;
                    if self.key_offset >= MAX_ESTIMATE {
                        self.restart(self.open.width as u16);
                    }
                }
                Phase::Searching if self.waiting > 0 => self.update(terrain, memory, budget),
                Phase::Searching => match self.next_link {
                    Some(first) => self.list(terrain, memory, first, budget),
                    None => self.take(terrain, memory, budget),
                },
            }
        }
    }

    fn clear(&mut self, memory: &mut Memory<'_>, budget: &mut Budget) -> Poll<()> {
        let states = memory.states.get_mut(..self.cell_count).unwrap_or_default();
        ready!(self.clearing.step(states, State::UNSEEN, budget));
        budget.charge(credits::FILE);
        self.phase = Phase::Searching;
        self.notice(memory, self.goal);
        Poll::Ready(())
    }

    fn key(&self, terrain: &Terrain<'_, impl Grid, impl Rules>, cell: Cell, state: State) -> u32 {
        self.key_of(state, terrain.estimate(self.start, cell).0.min(MAX_ESTIMATE))
    }

    /// Of equal estimates, a cost that has risen must come first, and the rest may come in any order
    /// (Likhachev and Koenig, "A generalized framework for lifelong planning A* search", 2005).
    fn key_of(&self, State { cost, lookahead }: State, estimate: u32) -> u32 {
        let total = cost.min(lookahead).saturating_add(estimate).saturating_add(self.key_offset);
        total.saturating_add(total).saturating_add(1 + u32::from(cost >= lookahead))
    }

    fn take(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) {
        budget.charge(credits::TAKE + u32::from(terrain.estimate_credits()));
        let state_of = |cell| memory.states.get(self.open.index(cell)).copied();
        let here = state_of(self.start).unwrap_or(State::UNSEEN);
        let (cost, lookahead) = (here.cost, here.lookahead);
        let matters = |first: &Entry| cost != lookahead || first.key < self.key_of(here, 0);
        let Some(Entry { key, item: cell }) = self.open.first(memory).filter(matters) else {
            budget.charge(credits::ANSWER);
            let ends =
                check_start(terrain, self.start).and_then(|()| check_goal(terrain, self.goal));
            self.phase = Phase::Answered(ends.and(match cost {
                INFINITE => Err(SearchError::NoPath),
                OVERFLOW => Err(SearchError::CostOverflow),
                _ => Ok(Cost(cost)),
            }));
            return;
        };
        let mut state = state_of(cell).unwrap_or(State::UNSEEN);
        if key == NEWS {
            budget.charge(self.open.remove_at(memory, 0) + credits::LIST);
            // By the corner rule, a cell bears on the steps between its neighbours too.
            for (bit, link) in (0..).zip(&mut self.links) {
                link.0 = if bit < 8 { cell.neighbour(Direction::from_bits(bit)) } else { cell };
            }
            (self.cell, self.offer, self.waiting) = (cell, None, BATCH + 1);
            self.next_link = Some(8).filter(|_| !terrain.teleporters().is_empty());
            return;
        } else if key >= self.key(terrain, cell, state) {
            self.offer = Some(state.lookahead).filter(|&lookahead| lookahead < state.cost);
            state.cost = self.offer.unwrap_or(INFINITE);
            (self.cell, self.next_link) = (cell, Some(0));
        }
        self.file(terrain, memory, cell, state, budget);
    }

    /// Lists a few of the cells that lead to the one whose cost has changed.
    fn list(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        memory: &Memory<'_>,
        first: u32,
        budget: &mut Budget,
    ) {
        budget.charge(credits::LIST);
        self.next_link = terrain.visit(self.cell, true, first, budget, |from, price| {
            let lookahead = memory.states.get(self.open.index(from)).map_or(0, |it| it.lookahead);
            let offer = self.offer.map_or(0, |cost| cost.saturating_add(price).min(OVERFLOW));
            if let Some(link) = self.links.get_mut(self.waiting).filter(|_| offer < lookahead) {
                (*link, self.waiting) = ((from, offer), self.waiting + 1);
            }
        });
    }

    /// Brings the lookahead of the last cell listed up to date, or nearer to that.
    fn update(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        memory: &mut Memory<'_>,
        budget: &mut Budget,
    ) {
        budget.charge(credits::UPDATE);
        let (cell, offer) = self.links.get(self.waiting - 1).copied().unwrap_or_default();
        let state = memory.states.get(self.open.index(cell)).filter(|_| terrain.contains(cell));
        let Some(mut state) = state.copied() else { return self.waiting -= 1 };
        let lookahead = if self.offer.is_some() {
            offer.min(state.lookahead)
        } else if !terrain.is_open(cell) {
            INFINITE
        } else if cell == self.goal {
            0
        } else {
            let (first, mut least) = self.afresh;
            budget.charge(credits::LIST);
            let more = terrain.visit(cell, false, first, budget, |to, price| {
                if let Some(cost) = self.cost(memory.states, to) {
                    least = least.min(cost.saturating_add(price).min(OVERFLOW));
                }
            });
            if let Some(next) = more {
                return self.afresh = (next, least);
            }
            least
        };
        (self.waiting, self.afresh) = (self.waiting - 1, (0, INFINITE));
        if lookahead != state.lookahead {
            state.lookahead = lookahead;
            self.file(terrain, memory, cell, state, budget);
        }
    }

    /// Stores a cell's state, and lists the cell if its cost is out of date.
    fn file(
        &mut self,
        terrain: &Terrain<'_, impl Grid, impl Rules>,
        memory: &mut Memory<'_>,
        cell: Cell,
        state: State,
        budget: &mut Budget,
    ) {
        if let Some(stored) = memory.states.get_mut(self.open.index(cell)) {
            *stored = state;
        }
        let spent = if state.cost == state.lookahead {
            Some(self.open.remove(memory, cell))
        } else {
            budget.charge(terrain.estimate_credits().into());
            self.open.put(memory, Entry { key: self.key(terrain, cell, state), item: cell })
        };
        budget.charge(credits::FILE + spent.unwrap_or(0));
        if spent.is_none() {
            self.phase = Phase::Failed(SearchError::OpenListFull);
        }
    }
}
