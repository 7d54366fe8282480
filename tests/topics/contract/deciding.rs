use adversary_core::{Difficulty, Minimax, MonteCarlo, SearchError, TableEntry};
use plan_core::goap;
use plan_core::htn::{Executor, PlanError, Planner, Preference, Visit};
use plan_core::squad::Manager;
use proptest::prelude::*;
use thimble_tests::contract::{Trial, trials, trials_with_little_memory};
use thimble_tests::domain::{Limited, Task};
use thimble_tests::games::Graph;
use thimble_tests::grids::noise;
use thimble_tests::networks::{Table, random_table};

use crate::camp::Camp;

type Plan = Result<Vec<Task>, PlanError>;

fn networks() -> impl Strategy<Value = (Table, u8, usize)> {
    (random_table(true, true), 0..8_u8, 0..20_usize)
}

#[test]
fn htn_planner() {
    fn with<const TASKS: usize>(trial: &Trial<(Table, u8, usize)>) -> Plan {
        trial.check(
            (Planner::<u8, Task, TASKS, 12>::new(), [Visit::EMPTY; 20]),
            |(job, _), (_, state, visits)| {
                job.set_preference([Preference::EarliestMethods, Preference::Simplest][visits % 2]);
                job.start(*state, (0, 0));
            },
            |(job, memory), (table, _, visits), budget| {
                let poll = match visits {
                    ..10 => job.step(&Limited(table, None), budget),
                    _ => {
                        job.step_remembering(&Limited(table, None), &mut memory[..*visits], budget)
                    }
                };
                poll.map(|answer| match answer? {
                    plan if plan.lacked_memory => Err(PlanError::TooManyTasks),
                    _ => Ok(job.actions().collect()),
                })
            },
        )
    }
    trials_with_little_memory(networks, PlanError::is_out_of_memory, |trial| {
        [with::<12>(&trial), with::<5>(&trial)]
    });
}

#[test]
fn an_executors_thinking() {
    fn with<const STEPS: usize>(trial: &Trial<(Table, u8, usize)>) -> Plan {
        trial.check_new(
            |_| (Executor::<u8, Task, STEPS>::new(), Planner::<u8, Task, 12, 12>::new()),
            |(job, planner), (table, state, _), budget| {
                job.think(planner, &Limited(table, None), state, (0, 0), budget)
                    .map_ok(|()| job.plan().collect())
            },
        )
    }
    trials_with_little_memory(networks, PlanError::is_out_of_memory, |trial| {
        [with::<24>(&trial), with::<2>(&trial)]
    });
}

#[test]
fn goap_planner() {
    fn with<const STATES: usize>(trial: &Trial<[u16; 2]>) -> Result<Vec<u16>, goap::PlanError> {
        trial.check(
            goap::Planner::<u16, STATES, 2_048>::new(),
            |job, &[state, goal]| job.start(&Camp(goal), state),
            |job, &[_, goal], budget| {
                job.step(&Camp(goal), budget)
                    .map_ok(|_| job.actions(&Camp(goal)).map(|it| it.2).collect())
            },
        )
    }
    trials_with_little_memory(
        || [0..64_u16, 0..64],
        goap::PlanError::is_out_of_memory,
        |trial| [with::<2_048>(&trial), with::<20>(&trial)],
    );
}

/// Who has which task is meant to last, so there is no restart.
#[test]
fn squad_manager() {
    trials(any::<u32>, |trial| {
        trial.check_new(
            |&seed| {
                let mut job = Manager::<7, 5>::new();
                *job.priorities_mut() = [0, 1, 2, 3, 4].map(|task| (noise(seed, task) % 4) as u8);
                job.start(0);
                job
            },
            |job, &seed, budget| {
                let fitness = |member, task| {
                    (noise(seed, (member * 8 + task) as u32) as u16 % 9).checked_sub(2)
                };
                job.step(fitness, 50, budget)
                    .map(|()| Vec::from_iter((0..7).map(|it| job.task_of(it))))
            },
        );
    });
}

fn games() -> impl Strategy<Value = (Graph, u8)> {
    (any::<(u64, bool)>(), 0..200_u8).prop_map(|((seed, has_dice), level)| {
        (Graph { may_change: true, ..Graph::random(seed, 3, has_dice) }, level)
    })
}

/// The table and the seed are meant to last, so a restart renews them.
#[test]
fn minimax() {
    fn with<const MOVES: usize>(trial: &Trial<(Graph, u8)>) -> Result<String, SearchError> {
        trial.check(
            (Minimax::<_, _, 12, MOVES>::new(), [TableEntry::EMPTY; 16]),
            |(job, _), (_, level)| {
                job.set_difficulty(Difficulty::new(*level));
                job.set_seed(1);
                job.clear_table();
                job.start(0, 6)
            },
            |(job, table), (game, _), budget| {
                job.step(game, table, budget).map_ok(|best| format!("{best:?} {:?}", job.line()))
            },
        )
    }
    trials_with_little_memory(games, SearchError::is_out_of_memory, |trial| {
        [with::<100>(&trial), with::<8>(&trial)]
    });
}

#[test]
fn monte_carlo() {
    fn with<const NODES: usize>(trial: &Trial<(Graph, u8)>) -> Result<String, SearchError> {
        trial.check(
            MonteCarlo::<_, _, NODES, 8>::new(),
            |job, _| {
                job.set_seed(1);
                job.start(0, 12)
            },
            |job, (game, _), budget| {
                job.step(game, budget).map(|answer| match answer? {
                    favourite if favourite.lacked_memory => Err(SearchError::TooManyNodes),
                    favourite => Ok(format!("{favourite:?}")),
                })
            },
        )
    }
    trials_with_little_memory(games, SearchError::is_out_of_memory, |trial| {
        [with::<500>(&trial), with::<12>(&trial)]
    });
}
