//! `plan-core`.

use plan_core::htn::hddl::{Fact, Problem, Task};
use plan_core::htn::{
    Defined, Definition, Domain, Executor, Keyed, Planner, Trace, any_order, in_order,
};
use plan_core::machine::{Chart, Machine, Reaction};
use plan_core::tree::{Runner, Senses, Tree};
use plan_core::{Actor, Status, goap};

use crate::{any, keep};

struct Anything;

impl Domain for Anything {
    type State = [u32; 3];
    type Task = u16;

    fn define(&self, _: u16, it: Definition<'_, Self>) -> Defined {
        if any() {
            let it = it.action().when("", |_| any()).during("", |_| any());
            return it.does(|state| *state = any()).expects(|state| *state = any()).done();
        }
        let it = if any() { it.shuffled() } else { it };
        let it = if any() { it.later(|state| *state = any()) } else { it.methods() };
        it.method("one", |_| any::<Option<[u16; 3]>>())
            .method("unordered", |_| Some(any_order(any::<[u16; 3]>()).before::<0, 2>()))
            .method_for_each("many", any::<&[u8]>(), |_, _| {
                Some(in_order(any::<&[u16]>().iter().copied()))
            })
            .done()
    }

    fn credits(&self, _: u16) -> u16 {
        any()
    }

    fn trace(&self, trace: Trace<'_, u16>) {
        keep((trace.depth(), trace.event));
    }
}

impl Keyed for Anything {
    fn key(&self, _: &[u32; 3], _: u16) -> Option<u64> {
        any()
    }
}

impl<A> Actor<A> for Anything {
    fn tick(&mut self, _: A) -> Status {
        any()
    }

    fn abort(&mut self, action: A) {
        keep(action);
    }
}

impl Senses<u8> for Anything {
    fn sense(&self, _: u8) -> i32 {
        any()
    }
}

impl Chart for Anything {
    type State = u16;
    type Event = u8;

    fn react(&mut self, _: u16, _: &u8) -> Reaction<'_, u16> {
        any()
    }

    fn name(&self, _: u16) -> &'static str {
        any()
    }

    fn parent(&self, _: u16) -> Option<u16> {
        any()
    }

    fn initial(&self, _: u16) -> Option<u16> {
        any()
    }
}

impl goap::Problem for Anything {
    type State = u32;
    type Action = u8;

    fn actions(&self) -> &[u8] {
        any()
    }

    fn apply(&self, _: u32, _: u8) -> Option<(u32, goap::Cost)> {
        any()
    }

    fn is_goal(&self, _: u32) -> bool {
        any()
    }

    fn estimate(&self, _: u32) -> goap::Cost {
        any()
    }
}

pub fn call_everything() {
    htn();
    hddl();

    let planner = any::<&mut goap::Planner<u32, 64, 32>>;
    planner().start(&Anything, any());
    planner().stop();
    keep((planner().step(&Anything, any()), planner().find(&Anything, any())));
    planner().actions(&Anything).for_each(keep);

    let (runner, tree) = (any::<&mut Runner<5>>, any::<&Tree<u16, u8, 5>>);
    keep(runner().tick(tree(), &mut Anything));
    runner().wait(tree(), any());
    runner().stop(tree(), &mut Anything);
    runner().running(tree()).for_each(keep);

    let machine = any::<&mut Machine<u16, 3>>;
    keep((machine().start(&mut Anything, any(), any()), machine().send(&mut Anything, any())));
    keep((machine().is_in(&Anything, any()), machine().name(&Anything)));
}

fn htn() {
    let planner = any::<&mut Planner<[u32; 3], u16, 20, 5>>;
    planner().set_limits(any(), any());
    planner().start(any(), any());
    planner().stop();
    keep((planner().step(&Anything, any()), planner().step_remembering(&Anything, any(), any())));
    keep((planner().find(&Anything, any(), any()), planner().state()));
    planner().actions().for_each(keep);
    planner().decomposition().for_each(keep);

    let executor = any::<&mut Executor<[u32; 3], u16, 7>>;
    keep(executor().think(planner(), &Anything, any(), any(), any()));
    keep((executor().tick(&Anything, any(), &mut Anything), executor().running()));
    executor().stop(&mut Anything);
    executor().plan().for_each(keep);
}

fn hddl() {
    keep(Problem::<[u32; 3]>::open(any()));
    let (problem, planner) =
        (any::<&Problem<'_, [u32; 3]>>, any::<&mut Planner<[u32; 3], Task, 20, 5>>);
    keep((problem().initial_state(any()), problem().fact(any(), any())));
    keep(planner().step_remembering(problem(), any(), any()));
    keep(planner().step(&problem().traced(|trace| keep(trace.event)), any()));
    keep((problem().name(any()), problem().method_name(any(), any())));
    problem().arguments(any()).for_each(keep);
    any::<Fact>().set(any::<&mut [u32; 3]>(), any::<Fact>().holds(any::<&[u32; 3]>()));
}
