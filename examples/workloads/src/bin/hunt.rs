//! Tactics in the keep: six signals, three guards that search for them together, a pass of an influence
//! map, every choke point, cover, and a manager's review. An operation is one of those jobs.

#![no_std]
#![no_main]

use nav_core::Cell;
use nav_core::tactics::{Chokes, Cover, Hunt, InfluenceMap, Probability, Signal, Spread};
use plan_core::squad::Manager;
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::FRAME_CREDITS;
use thimble_workloads::keep::{self, CELLS, POSTS};

thimble_harness::workload!(run);

type Jobs = ([Signal<CELLS, 128>; 6], Hunt<3, 6>, InfluenceMap<64, 48>, Manager<64, 32>);

static JOBS: ConstStaticCell<Jobs> = ConstStaticCell::new((
    [const { Signal::new() }; 6],
    Hunt::new(),
    InfluenceMap::new(),
    Manager::new(),
));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let (level, (signals, hunt, danger, manager)) = (keep::grid(), JOBS.take());
    for (signal, post) in signals.iter_mut().zip(POSTS) {
        let _ = meter.call(500, || signal.start(&level, post, 255));
        assert!(meter.finish(|budget| signal.step(&level, budget)).is_ok());
        meter.answer(signal.strength(POSTS[2]).into());
        danger.add(post, 200);
    }
    *hunt.probabilities_mut() = [1, 2, 1, 2, 1, 3].map(|tenths| Probability::ratio(tenths, 10));
    let mut guards = keep::DOORS;
    while *hunt.probabilities_mut() != [Probability::NEVER; 6] {
        hunt.start();
        meter.finish(|budget| {
            hunt.step(&level, &guards, |room, at| signals[room].distance(at), budget)
        });
        guards = core::array::from_fn(|guard| hunt.next(guard).unwrap_or(guards[guard]));
        keep::mix(meter, guards);
        meter.answer(0);
    }
    meter.finish(|budget| danger.step(&level, Spread::new(200, 20), budget));
    meter.answer(danger.at(Cell::new(3, 3)).into());
    let mut chokes = Chokes::new(3);
    while let Some(choke) = meter.finish(|budget| chokes.step(&level, budget)) {
        keep::mix(meter, [choke.first]);
    }
    meter.answer(0);
    let mut cover = Cover::new(POSTS[2].centre());
    let found = meter.finish(|budget| cover.step(&level, &signals[2], budget));
    keep::mix(meter, found);
    meter.answer(0);
    *manager.priorities_mut() = core::array::from_fn(|task| 1 + (task * 7 % 5) as u8);
    manager.start(10);
    meter.finish(|budget| {
        manager.step(|member, task| Some((member * task % 64) as u16), 10, budget)
    });
    meter.answer(manager.task_of(9).unwrap_or(99) as u32);
}
