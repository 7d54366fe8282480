//! Plans journeys: with a ticket at the first airport, at the second or at neither, with too
//! little money, and in too little memory. An operation is one answer.

#![no_std]
#![no_main]

#[path = "../../../../plan-core/examples/journey/domain.rs"]
mod domain;

use core::hint::black_box;

use domain::Place::{Baltimore, Blagnac, Campus, Dulles, Laboratory};
use domain::{Journey, Task, Traveller};
use plan_core::htn::Planner;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;

thimble_harness::workload!(run);

static PLANNER: ConstStaticCell<Planner<Traveller, Task, 16, 4>> =
    ConstStaticCell::new(Planner::new());
static CRAMPED: ConstStaticCell<Planner<Traveller, Task, 8, 1>> =
    ConstStaticCell::new(Planner::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let planner = PLANNER.take();
    let second_airport = &[(Dulles, Blagnac)];
    for cash in 590..690 {
        plan(meter, planner, &[(Baltimore, Blagnac)], cash);
        plan(meter, planner, second_airport, cash);
        plan(meter, planner, &[], cash);
    }
    assert!(plan(meter, planner, second_airport, 700));
    assert!(!plan(meter, CRAMPED.take(), second_airport, 700));
}

/// Returns whether there is a plan.
#[inline(never)]
fn plan<const TASKS: usize, const CHOICES: usize>(
    meter: &mut Meter,
    planner: &mut Planner<Traveller, Task, TASKS, CHOICES>,
    flights: &[(domain::Place, domain::Place)],
    cash: u16,
) -> bool {
    let journey = black_box(Journey { flights });
    let task = black_box(Task::Travel { from: Campus, to: Laboratory });
    meter.call(400, || planner.start(Traveller::new(Campus, cash), task));
    let answer = meter.finish(|budget| planner.step(&journey, budget));
    meter.answer(answer.map_or_else(|why| why as u32, |plan| plan.length << 8));
    meter.mix(planner.state().map_or(0, |traveller| traveller.cash.into()));
    answer.is_ok()
}
