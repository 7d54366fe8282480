//! The night watch: twelve guards in one budget.

use core::task::Poll;

use budget_core::{Pace, Priority, Scheduler};
use nav_core::crowd::Tiles;
use nav_core::{Budget, Cell, Crowd, GridSearch, Habits, Path, Point};

use crate::alarm::Alarm;
use crate::guard::{Guard, SharedPlanner};
use crate::museum::{CELLS, HEIGHT, Museum, WIDTH, routes};

pub const GUARDS: usize = 12;

const ROUNDS: [&[Cell]; GUARDS] = [
    routes::ROUND_1,
    routes::ROUND_2,
    routes::ROUND_3,
    routes::ROUND_4,
    routes::ROUND_5,
    routes::ROUND_6,
    routes::ROUND_7,
    routes::ROUND_8,
    routes::ROUND_9,
    routes::ROUND_10,
    routes::ROUND_11,
    routes::ROUND_12,
];

/// Each guard holds a tile, so none walks through another.
pub(crate) type Walkers =
    Crowd<GridSearch<CELLS, 48>, GUARDS, Path<16>, Tiles<{ WIDTH as usize }, { HEIGHT as usize }>>;

/// The scheduler's jobs are each guard's mind, then each guard's torch, and then the team's search.
const TORCHES: usize = GUARDS;
const ALARM: usize = 2 * GUARDS;

/// What this file's own work costs.
mod credits {
    /// Reading where each guard is.
    pub(super) const FRAME: u32 = 1_500;
    pub(super) const RAISE: u32 = 700;
}

#[derive(Clone)]
pub struct Watch {
    pub guards: [Guard; GUARDS],
    /// How many moves the team has made together.
    pub team_moves: u32,
    pub(crate) alarm: Alarm,
    walkers: Walkers,
    planner: SharedPlanner,
    scheduler: Scheduler<{ ALARM + 1 }>,
}

impl Watch {
    /// Its guards stand at their posts until it is begun.
    #[inline(never)]
    pub(crate) fn new() -> Self {
        Self {
            guards: ROUNDS.map(Guard::new),
            team_moves: 0,
            alarm: Alarm::new(),
            walkers: Walkers::new(GridSearch::new()),
            planner: SharedPlanner::new(),
            scheduler: Scheduler::new(),
        }
    }

    /// In place, since the console's stack has no room for a second watch.
    pub(crate) fn begin(&mut self) {
        self.guards
            .iter()
            .filter_map(|guard| guard.agent)
            .for_each(|it| _ = self.walkers.remove(it));
        for (guard, round) in self.guards.iter_mut().zip(ROUNDS) {
            *guard = Guard::new(round);
            guard.agent = self.walkers.add(guard.position(), Habits::new(0)).ok();
        }
        (0..=ALARM).for_each(|job| _ = self.scheduler.set(job, Pace::every(8)));
        (self.alarm, self.planner, self.team_moves) = (Alarm::new(), SharedPlanner::new(), 0);
    }

    pub const fn is_alarmed(&self) -> bool {
        self.alarm.is_ringing
    }

    /// Whether any part of a guard is on a tile.
    pub(crate) fn holds(&self, tile: Cell) -> bool {
        self.walkers.occupant(tile).is_some()
    }

    /// The crowd has up to half of the budget, and the scheduler shares out the rest.
    pub(crate) fn think(&mut self, museum: &Museum, thief: Point, skill: u8, budget: &mut Budget) {
        let Self { guards, team_moves, alarm, walkers, planner, scheduler } = self;
        let grid = museum.grid();
        budget.with_allowance(budget.remaining() / 2, |budget| walkers.update(&grid, budget));
        budget.charge(credits::FRAME);
        guards.iter_mut().for_each(|guard| guard.follow(walkers));

        scheduler.begin_frame();
        _ = scheduler.step(budget, |turn, budget| {
            if turn.agent == ALARM {
                return alarm
                    .step(guards, museum, budget)
                    .map(|has_moved| *team_moves += u32::from(has_moved));
            }
            let is_torch = turn.agent >= TORCHES;
            let guard = &mut guards[if is_torch { turn.agent - TORCHES } else { turn.agent }];
            // Those near the thief matter most, and are on the screen.
            turn.pace = if guard.is_near(thief) {
                Pace::every(4).with_priority(Priority::High)
            } else {
                Pace::every(12)
            };
            if is_torch {
                return guard.shine(&grid, budget);
            }
            guard.sense(thief, &grid, (skill, turn.frames), budget);
            guard.decide((planner, walkers), alarm.is_ringing, (skill, turn.frames), budget);
            if guard.is_in_line() {
                turn.pace = Pace::every(1).with_priority(Priority::High);
            }
            if let Some(near) = guard.body.call.take() {
                budget.charge(credits::RAISE);
                alarm.raise(near);
            }
            Poll::Ready(())
        });
    }
}
