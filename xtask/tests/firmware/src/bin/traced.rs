//! Says through `defmt` why there is no plan.

#![no_std]
#![no_main]

use plan_core::htn::{Defined, Definition, Domain, Planner, Trace};

thimble_harness::workload!(run);

#[derive(Clone, Copy, PartialEq, defmt::Format)]
enum Task {
    Enter,
    Unlock,
}

struct Door;

impl Domain for Door {
    type State = bool;
    type Task = Task;

    fn define(&self, task: Task, it: Definition<'_, Self>) -> Defined {
        match task {
            Task::Enter => it.method("by the door", |_| Some([Task::Unlock])).done(),
            Task::Unlock => it.action().when("has the key", |&has_key| has_key).done(),
        }
    }

    fn trace(&self, trace: Trace<'_, Task>) {
        #[cfg(target_os = "none")]
        defmt::println!("{}", trace);
        core::hint::black_box(trace.task);
    }
}

fn run(meter: &mut thimble_harness::Meter) {
    let mut planner = Planner::<_, _, 4, 1>::new();
    planner.start(false, Task::Enter);
    let answer = meter.finish(|budget| planner.step(&Door, budget));
    meter.answer(answer.is_ok().into());
}
