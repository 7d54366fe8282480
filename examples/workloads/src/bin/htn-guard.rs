//! A guard sees an intruder, and plans to ring the bell, fetch a sword and strike. An operation is one
//! plan: six steps, by seven methods, after six others were refused.

#![no_std]
#![no_main]

use core::hint::black_box;

use plan_core::htn::{Planned, Planner};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::guard::{Castle, Guard, Place, Task};

thimble_harness::workload!(run);

/// The capacities that `peak_tasks` and `peak_choices` give.
static PLANNER: ConstStaticCell<Planner<Guard, Task, 13, 2>> = ConstStaticCell::new(Planner::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let planner = PLANNER.take();
    for round in 0..200 {
        let at = if round % 2 == 0 { Place::Gate } else { Place::Wall };
        let guard = || black_box(Guard { foe: Some(Place::Yard), ..Guard::at(at) });
        meter.call(400, || planner.start(guard(), black_box(Task::Live)));
        let is_good = |plan: Planned| plan.length == 6 && !plan.lacked_memory;
        assert!(
            meter.finish(|budget| planner.step(&Castle, budget).map(|it| it.is_ok_and(is_good)))
        );
        meter.answer(planner.state().map_or(0, |guard| guard.at as u32));
    }
}
