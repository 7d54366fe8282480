//! The one test that every pausable job takes.

use std::cell::Cell;
use std::fmt::Debug;
use std::task::Poll;

use budget_core::Budget;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;

use crate::jobs::{WHOLE, run_pieces, run_sliced, slicings};

/// Two worlds, and how to interrupt a job in them.
#[derive(Debug)]
pub struct Trial<W> {
    worlds: [W; 2],
    slices: Vec<u32>,
    moment: Index,
}

/// Runs `test` on 200 seeded trials.
pub fn trials<S: Strategy>(worlds: impl Fn() -> S, test: impl Fn(Trial<S::Value>)) {
    let trials = ([worlds(), worlds()], slicings(), any::<Index>());
    let outcome = TestRunner::new(crate::seeded(200)).run(&trials, |(worlds, slices, moment)| {
        test(Trial { worlds, slices, moment });
        Ok(())
    });
    outcome.unwrap_or_else(|why| panic!("{why}"));
}

/// The same for a job with capacities. `test` gives its answer with room enough and with too little, which
/// must be the same or say that memory ran out. Each must happen in some trial.
pub fn trials_with_little_memory<S: Strategy, A: PartialEq + Debug, E: PartialEq + Debug + Copy>(
    worlds: impl Fn() -> S,
    is_out_of_memory: fn(E) -> bool,
    test: impl Fn(Trial<S::Value>) -> [Result<A, E>; 2],
) {
    let (answered, ran_out) = (Cell::new(false), Cell::new(false));
    trials(worlds, |trial| match test(trial) {
        [_, Err(why)] if is_out_of_memory(why) => ran_out.set(true),
        [roomy, cramped] => {
            assert_eq!(roomy, cramped);
            answered.set(answered.get() || roomy.is_ok());
        }
    });
    assert_eq!((answered.get(), ran_out.get()), (true, true), "the trials show nothing");
}

impl<W> Trial<W> {
    /// The same trial in worlds that are made from these.
    pub fn map<'a, V>(&'a self, make: impl Fn(&'a W) -> V) -> Trial<V> {
        self.with_worlds(self.worlds.each_ref().map(make))
    }

    /// The same trial in other worlds.
    pub fn with_worlds<V>(&self, worlds: [V; 2]) -> Trial<V> {
        Trial { worlds, slices: self.slices.clone(), moment: self.moment }
    }

    /// The first is the one whose answer is returned.
    pub fn worlds(&self) -> [&W; 2] {
        self.worlds.each_ref()
    }

    /// Holds a job to the contract, and returns its answer in the first world. The answer that `step` gives
    /// should hold all that can be read from the job.
    pub fn check<J: Clone, A: PartialEq + Debug, Started>(
        &self,
        idle: J,
        start: impl Fn(&mut J, &W) -> Started,
        step: impl Fn(&mut J, &W, &mut Budget) -> Poll<A>,
    ) -> A {
        let [world, other] = &self.worlds;
        let run = |job: &mut J, slices| run_sliced(slices, |budget| step(job, world, budget));
        let restarted = |mut job: J, world| {
            start(&mut job, world);
            job
        };
        let interrupted = |world| {
            let (mut job, mut pieces) = (restarted(idle.clone(), world), 0);
            let mut scout = job.clone();
            run_sliced(&[1], |budget| {
                pieces += 1;
                step(&mut scout, world, budget)
            });
            run_pieces(self.moment.index(pieces), |budget| step(&mut job, world, budget));
            job
        };

        let mut finished = restarted(idle.clone(), world);
        let whole = run(&mut finished, WHOLE);
        assert_eq!(run(&mut restarted(idle.clone(), world), &self.slices), whole, "slicing");

        let mut original = interrupted(world);
        let mut copy = original.clone();
        let rest = run(&mut original, WHOLE);
        assert_eq!(rest.0, whole.0, "pausing");
        assert_eq!(run(&mut copy, &self.slices), rest, "a copy");

        // The world changes once, or before every step. `run_sliced` fails if the job does not end.
        let [mut changed, mut flickered] = [interrupted(other), interrupted(other)];
        run(&mut changed, &self.slices);
        let mut worlds = self.worlds.iter().cycle();
        run_sliced(&self.slices, |budget| step(&mut flickered, worlds.next().unwrap(), budget));

        for used in [interrupted(other), finished, changed, flickered] {
            assert_eq!(run(&mut restarted(used, world), WHOLE), whole, "a restart");
        }
        whole.0
    }

    /// The same for a small job, which is made anew for each question.
    pub fn check_new<J: Clone, A: PartialEq + Debug>(
        &self,
        new: impl Fn(&W) -> J,
        step: impl Fn(&mut J, &W, &mut Budget) -> Poll<A>,
    ) -> A {
        self.check(new(&self.worlds[0]), |job, world| *job = new(world), step)
    }

    /// The same for one that gives its items one by one.
    pub fn check_items<J: Clone, T: Clone + PartialEq + Debug>(
        &self,
        new: impl Fn(&W) -> J,
        step: impl Fn(&mut J, &W, &mut Budget) -> Poll<Option<T>>,
    ) -> Vec<T> {
        self.check_new(
            |world| (new(world), Vec::new()),
            |(job, items), world, budget| {
                while let Some(item) = std::task::ready!(step(job, world, budget)) {
                    items.push(item);
                    assert!(items.len() < 100_000, "the items do not end");
                }
                Poll::Ready(items.clone())
            },
        )
    }
}
