//! Plans whichever HDDL problem the build was given. An operation is one step of the plan.

#![no_std]
#![no_main]

use plan_core::htn::hddl::{Problem, Task};
use plan_core::htn::{Planner, Preference, Visit};

thimble_harness::workload!(run);

fn run(meter: &mut thimble_harness::Meter) {
    let Ok(problem) = Problem::open(thimble_test_firmware::input()) else {
        panic!("not a problem")
    };
    let Ok(state) = problem.initial_state([0; 9]) else { panic!("too many facts") };
    let (mut planner, mut visits) = (Planner::<_, Task, 200, 100>::new(), [Visit::EMPTY; 256]);
    meter.set_frame_credits(200_000);
    planner.set_preference(Preference::Simplest);
    planner.start(state, problem.root());
    assert!(meter.finish(|budget| planner.step_remembering(&problem, &mut visits, budget)).is_ok());
    planner.steps().for_each(|step| meter.answer(step.id));
}
