//! A baked HDDL problem with left recursion, which only interleaving can solve. An operation is the plan.

#![no_std]
#![no_main]

use plan_core::htn::hddl::{Problem, Task};
use plan_core::htn::{Planner, Preference, Visit};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

static PLANNER: ConstStaticCell<Planner<[u32; 1], Task, 64, 48>> =
    ConstStaticCell::new(Planner::new());
static VISITS: ConstStaticCell<[Visit; 32]> = ConstStaticCell::new([Visit::EMPTY; 32]);

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (planner, visits) = (PLANNER.take(), VISITS.take());
    let Ok(problem) = Problem::open(baked!("heist.htn")) else { panic!("not a problem") };
    let Ok(state) = problem.initial_state([0]) else { panic!("too many facts") };
    planner.set_preference(Preference::Simplest);
    meter.call(300, || planner.start(state, problem.root()));
    let plan = meter.finish(|budget| planner.step_remembering(&problem, visits, budget));
    assert!(plan.is_ok());
    meter.answer(plan.map_or(0, |plan| plan.length));
    planner.steps().for_each(|step| meter.mix(step.id));
}
