//! A village, and the minds of those who live there: fourteen plan with one HTN planner, one is a tree, and one uses GOAP.

mod by_goap;
mod by_htn;
mod by_tree;
mod village;

use core::task::Poll;

use plan_core::tree::Runner;
use plan_core::{Budget, Setbacks, goap, htn};

use self::by_goap::GOALS;
use self::by_htn::Knows;
use self::by_tree::{TREE, WORDS};
use self::village::{Task, Village, Villager};

pub(crate) const VILLAGERS: usize = 16;
pub(crate) const FRAMES: u32 = 20_000;

/// The numbers of the last two.
pub(crate) const BY_TREE: usize = 14;
const BY_GOAP: usize = 15;

/// How many frames a villager keeps off an action that has failed.
const GRUDGE: u16 = 900;

struct Mind {
    executor: htn::Executor<Knows, Task, 5>,
    setbacks: Setbacks<Task, 2>,
}

pub(crate) struct Colony {
    pub(crate) village: Village,
    runner: Runner<WORDS>,
    seeker: goap::Executor<u8, Task, 4>,
    goap: goap::Planner<u8, 32, 16>,
    htn: htn::Planner<Knows, Task, 10, 3>,
    minds: [Mind; BY_TREE],
}

impl Colony {
    pub(crate) const fn new() -> Self {
        Self {
            village: Village::new(),
            runner: Runner::new(),
            seeker: goap::Executor::new(),
            goap: goap::Planner::new(),
            htn: htn::Planner::new(),
            minds: [const { Mind { executor: htn::Executor::new(), setbacks: Setbacks::new() } };
                BY_TREE],
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        self.village.elapse();
    }

    pub(crate) fn think(&mut self, number: usize, budget: &mut Budget) -> Poll<()> {
        let me = Villager { village: &mut self.village, number };
        match self.minds.get_mut(number) {
            Some(Mind { executor, setbacks }) => executor
                .think(&mut self.htn, &setbacks.on(&me), &me.knows(), Task::Live, budget)
                .map(|answer| assert!(answer.is_ok())),
            None if number == BY_GOAP => self
                .seeker
                .think(&mut self.goap, &GOALS, me.facts(), budget)
                .map(|answer| assert!(answer.is_ok())),
            None => Poll::Ready(()),
        }
    }

    pub(crate) fn act(&mut self, number: usize) {
        let mut me = Villager { village: &mut self.village, number };
        match self.minds.get_mut(number) {
            Some(Mind { executor, setbacks }) => {
                let mut knows = me.knows();
                executor.tick_as(&mut me, &mut knows);
                // Another was quicker to a bed, which is no reason to keep off it.
                if let Some(walk @ Task::Walk(_)) = executor.failed() {
                    setbacks.add(walk, GRUDGE);
                }
                if setbacks.elapse(1) {
                    executor.reconsider();
                }
            }
            None if number == BY_GOAP => _ = self.seeker.tick(&GOALS, &mut me.facts(), &mut me),
            None => _ = self.runner.tick(&TREE, &mut me),
        }
    }

    /// Whether each thing that is reserved is still going to be given back.
    pub(crate) fn is_in_order(&self) -> bool {
        (0..).zip(self.village.owners).all(|(thing, owner)| {
            let gives_back = |step| step == Task::Release(thing);
            match owner.checked_sub(1).map(usize::from) {
                None => true,
                Some(BY_GOAP) => self.seeker.plan().any(gives_back),
                Some(BY_TREE) => self
                    .runner
                    .running(&TREE)
                    .any(|it| [Task::Walk(thing), Task::Use(thing)].contains(&it)),
                Some(number) => self.minds[number].executor.plan().any(gives_back),
            }
        })
    }
}
