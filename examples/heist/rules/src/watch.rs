//! The night watch: six guards in one budget.

use core::task::Poll;

use nav_core::{Budget, Cell, GridSearch, Point};

use crate::alarm::Alarm;
use crate::guard::{Detour, Guard, SharedPlanner};
use crate::museum::{CELLS, Museum, routes};

pub const GUARDS: usize = 6;

const ROUNDS: [&[Cell]; GUARDS] = [
    routes::ROUND_1,
    routes::ROUND_2,
    routes::ROUND_3,
    routes::ROUND_4,
    routes::ROUND_5,
    routes::ROUND_6,
];

/// What this file's own work costs.
mod credits {
    /// Looking at each guard, even if none has anything to do.
    pub(super) const FRAME: u32 = 3_000;
    pub(super) const START: u32 = 700;
    pub(super) const PATH: u32 = 900;
}

#[derive(Clone)]
pub struct Watch {
    pub guards: [Guard; GUARDS],
    /// How many ways round a door have been found, and how many moves the team has made together.
    pub detours: u32,
    pub team_moves: u32,
    pub(crate) alarm: Alarm,
    planner: SharedPlanner,
    search: GridSearch<CELLS, 48>,
    /// Whose detour is being searched for, and where to.
    searcher: Option<(usize, Cell)>,
    /// Who goes first. They take turns, so that none is always last.
    first: usize,
}

impl Watch {
    pub(crate) fn new() -> Self {
        Self {
            guards: ROUNDS.map(Guard::new),
            detours: 0,
            team_moves: 0,
            alarm: Alarm::new(),
            planner: SharedPlanner::new(),
            search: GridSearch::new(),
            searcher: None,
            first: 0,
        }
    }

    /// In place, since the console's stack has no room for a second watch.
    pub(crate) fn restart(&mut self) {
        for (guard, round) in self.guards.iter_mut().zip(ROUNDS) {
            *guard = Guard::new(round);
        }
        (self.alarm, self.planner) = (Alarm::new(), SharedPlanner::new());
        (self.detours, self.team_moves, self.searcher, self.first) = (0, 0, None, 0);
    }

    pub const fn is_alarmed(&self) -> bool {
        self.alarm.is_ringing
    }

    /// The most urgent work comes first, and the team's search has what is left.
    pub(crate) fn think(&mut self, museum: &Museum, thief: Point, skill: u8, budget: &mut Budget) {
        budget.charge(credits::FRAME);
        let grid = museum.grid();
        self.first = if self.first + 1 < GUARDS { self.first + 1 } else { 0 };
        let turns = (self.first..GUARDS).chain(0..self.first);
        for number in turns.clone() {
            let guard = &mut self.guards[number];
            guard.sense(thief, &grid, skill, budget);
            guard.decide(&mut self.planner, museum, self.alarm.is_ringing, budget);
            if let Some(near) = guard.body.call.take() {
                budget.charge(credits::START);
                self.alarm.raise(near);
            }
        }
        for number in turns {
            let guard = &mut self.guards[number];
            _ = guard.torch.step(&guard.body.walker, &grid, budget);
        }
        self.find_detour(museum, budget);
        self.team_moves += u32::from(self.alarm.step(&mut self.guards, museum, budget));
    }

    /// The guards share one search, which runs for as many frames as it needs.
    fn find_detour(&mut self, museum: &Museum, budget: &mut Budget) {
        let grid = museum.grid();
        let wish = |number: usize| match self.guards[number].body.detour {
            Detour::Wanted(goal) => Some((number, goal)),
            _ => None,
        };
        self.searcher = self.searcher.filter(|&it| wish(it.0) == Some(it));
        if self.searcher.is_none()
            && let Some((number, goal)) = (0..GUARDS).find_map(wish)
            && budget.spend(credits::START)
        {
            _ = self.search.start(&grid, self.guards[number].walker().cell, goal);
            self.searcher = Some((number, goal));
        }
        if let Some((number, _)) = self.searcher
            && budget.has_credit()
            && let Poll::Ready(answer) = self.search.step(&grid, budget)
        {
            budget.charge(credits::PATH);
            self.guards[number].body.detour =
                answer.map_or(Detour::Impossible, |_| Detour::Found(self.search.path()));
            (self.searcher, self.detours) = (None, self.detours + u32::from(answer.is_ok()));
        }
    }
}
