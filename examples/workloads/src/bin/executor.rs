//! Eight guards share one planner. Intruders come and go, and guards get hurt, so plans are finished,
//! broken and outranked. An operation is one guard's frame, with its share of planning.

#![no_std]
#![no_main]

use plan_core::htn::{Executor, Planner, Progress};
use plan_core::{Actor, Status};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::guard::{Castle, Guard, Place, Task};

thimble_harness::workload!(run);

type Mind = Executor<Guard, Task, 6>;

static PLANNER: ConstStaticCell<Planner<Guard, Task, 16, 6>> = ConstStaticCell::new(Planner::new());
static MINDS: ConstStaticCell<[Mind; 8]> = ConstStaticCell::new([const { Mind::new() }; 8]);

/// Every action takes a few frames.
struct Body {
    frames_left: u8,
    aborts: u8,
}

impl Actor<Task> for Body {
    fn start(&mut self, task: Task) {
        self.frames_left = if matches!(task, Task::Walk(_)) { 7 } else { 2 };
    }

    fn tick(&mut self, _: Task) -> Status {
        self.frames_left -= 1;
        if self.frames_left == 0 { Status::Success } else { Status::Running }
    }

    fn abort(&mut self, _: Task) {
        self.aborts += 1;
    }
}

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (planner, minds) = (PLANNER.take(), MINDS.take());
    let mut guards = [const { (Guard::at(Place::Gate), Body { frames_left: 0, aborts: 0 }) }; 8];
    for frame in 0..256_u32 {
        for (number, (mind, (guard, body))) in (0..).zip(minds.iter_mut().zip(&mut guards)) {
            match (frame + 15 * number) % 128 {
                10 => guard.foe = Some(if number % 2 == 0 { Place::Yard } else { Place::Wall }),
                25 => guard.health = 2,
                70 => *guard = Guard::at(guard.at),
                _ => {}
            }
            assert!(
                meter
                    .finish(|budget| mind.think(planner, &Castle, guard, Task::Live, budget))
                    .is_ok()
            );
            let outcome = meter.call(Mind::FRAME_CREDITS, || mind.tick(&Castle, guard, body));
            meter.answer(u32::from(outcome == Progress::Acting) << 8 | guard.at as u32);
        }
    }
    assert!(guards.iter().all(|(_, body)| body.aborts > 0));
}
