//! Trips across the keep by its points of visibility. An operation joins both ends to the graph,
//! searches it and takes the shortcuts.

#![no_std]
#![no_main]

use nav_core::join::Join;
use nav_core::search::{Numbered, Search, Strategy, goal::At};
use nav_core::smooth::Shortcut;
use nav_core::{Move, NodeId, Roadmap};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::{FRAME_CREDITS, baked, keep};

thimble_harness::workload!(run);

static JOBS: ConstStaticCell<(Join, Search<Numbered<NodeId, 320>, 128>)> =
    ConstStaticCell::new((Join::new(), Search::new()));

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(map) = Roadmap::open(baked!("keep.corners")) else { panic!("not a roadmap") };
    let (join, search) = JOBS.take();
    for (start, goal) in keep::round().chain([(keep::POSTS[0], keep::VAULT)]) {
        assert!(meter.call(1_200, || join.start(&map, start, goal)).is_ok());
        assert!(meter.finish(|budget| join.step(&map, budget)).is_ok());
        let space = join.on(&map);
        let end = At(space.goal());
        let _ = meter.call(400, || search.start(&space, space.start(), &end, Strategy::A_STAR));
        let answer = meter.finish(|budget| search.step(&space, &end, budget));
        assert_eq!(keep::report(meter, answer), goal != keep::VAULT);

        let (mut found, mut moves, mut count) =
            (space.moves(search.route(&space)), [Move::default(); 32], 0);
        while let Some(step) = meter.call(1_000, || found.next()) {
            (moves[count], count) = (step, count + 1);
        }
        let (mut shortcut, moves) = (Shortcut::new(start.centre()), &moves[..count]);
        while let Some(step) = meter.finish(|budget| shortcut.step(map.grid(), moves, budget)) {
            keep::mix_point(meter, step.to);
        }
    }
}
