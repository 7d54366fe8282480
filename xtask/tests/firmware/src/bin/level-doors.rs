//! Paths by labels, with other doors shut for each. The input is 32 queries, eight doors of five cells, and the labels.

#![no_std]
#![no_main]

use nav_core::{LabelSearch, Labels, Overlay, Path, Pathfinder};
use thimble_harness::Meter;
use thimble_test_firmware::{cell, input};

thimble_harness::workload!(run);

fn run(meter: &mut Meter) {
    let (cells, labels) = input().split_at(4 * (2 * 32 + 8 * 5));
    let (queries, doors) = cells.as_chunks().0.split_at(2 * 32);
    let Ok(labels) = Labels::open(labels) else { panic!("not labels") };
    let (search, mut path) = (&mut LabelSearch::<128, 40>::new(), Path::<32>::new());
    meter.set_frame_credits(200_000);
    for ([from, to], query) in queries.as_chunks().0.iter().zip(0..) {
        // Each door is shut for a quarter of the queries.
        let mut shut = Overlay::<40>::new();
        for door in [query % 8, (query + 1 + query / 8) % 8] {
            assert!(doors[5 * door..][..5].iter().all(|it| shut.block(cell(it)).is_ok()));
        }
        let world = &shut.on(&labels);
        let _ = meter.call(800, || search.start(world, cell(from), cell(to)));
        let answer = meter.finish(|budget| search.write(world, &mut path, budget));
        meter.answer(answer.map_or(0, |()| path.by_ref().count() as u32));
    }
}
