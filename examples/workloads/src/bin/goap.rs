//! A settler plans for four goals, from a few actions away to over a dozen. An operation is one plan.

#![no_std]
#![no_main]

use core::hint::black_box;

use plan_core::goap::Planner;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::camp::{Camp, GOALS};

thimble_harness::workload!(run);

static PLANNER: ConstStaticCell<Planner<u16, 1_024, 384>> = ConstStaticCell::new(Planner::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let planner = PLANNER.take();
    for camp in black_box(GOALS).map(Camp) {
        meter.call(200, || planner.start(&camp, 0));
        let plan = meter.finish(|budget| planner.step(&camp, budget));
        assert!(plan.is_ok());
        meter.answer(plan.map_or(0, |plan| plan.cost.0));
        planner.actions(&camp).for_each(|action| meter.mix(action.2.into()));
    }
}
