//! Two blocks of 32 round bodies cross a square, each to the place opposite its own. An operation is one body's frame, until all
//! have arrived. Every body chooses its velocity in every frame.

#![no_std]
#![no_main]

use nav_core::crowd::{Bodies, CrowdError};
use nav_core::{BakedGrid, Crowd, Destination, GridSearch, Habits, Path, Point, Progress};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{baked, keep};

thimble_harness::workload!(run);

type Blocks = Crowd<GridSearch<{ 40 * 40 }, 256>, 64, Path<8>, Bodies>;

static CROWD: ConstStaticCell<Blocks> = ConstStaticCell::new(Crowd::new(GridSearch::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(2_000_000);
    assert!(cross(meter, CROWD.take()).is_ok());
}

fn cross(meter: &mut Meter, crowd: &mut Blocks) -> Result<(), CrowdError> {
    let Ok(level) = BakedGrid::open(baked!("square.grid")) else { panic!("not a grid") };
    let place = |index: i32| Point {
        x: (if index < 32 { 10 } else { 24 } + index / 8 % 4 * 2) * 256 + index * index * 7 % 128,
        y: (12 + index % 8 * 2) * 256 + index * index * 11 % 128,
    };
    for index in 0..64 {
        let agent = crowd.add(place(index), Habits::new(32))?;
        crowd.go(agent, Destination::At(place(63 - index)))?;
    }
    for _ in 0..600 {
        meter.frame(|budget| crowd.update(&level, budget));
        for agent in crowd.agents() {
            keep::mix_point(meter, crowd.position(agent)?);
            meter.answer(0);
        }
        if crowd.agents().all(|agent| crowd.progress(agent) == Ok(Progress::Arrived)) {
            return Ok(());
        }
    }
    panic!("some have not arrived")
}
