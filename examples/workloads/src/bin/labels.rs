//! Hub labels: trips round the keep and to its vault, with its doors open, shut, and beside a crate. Then a hunt takes its
//! distances from them. An operation is a whole path, or the hunt's move.

#![no_std]
#![no_main]

use nav_core::tactics::{Hunt, Probability};
use nav_core::{Cell, LabelSearch, Labels, Overlay, Path};
use static_cell::ConstStaticCell;
use thimble_harness::Meter;
use thimble_workloads::errand::errand;
use thimble_workloads::keep::{self, POSTS, VAULT};
use thimble_workloads::{FRAME_CREDITS, baked};

thimble_harness::workload!(run);

static SEARCH: ConstStaticCell<LabelSearch<128, 8>> = ConstStaticCell::new(LabelSearch::new());

fn run(meter: &mut Meter) {
    meter.set_frame_credits(FRAME_CREDITS);
    let Ok(labels) = Labels::open(baked!("keep.labels")) else { panic!("not labels") };
    let (search, mut doors) = (SEARCH.take(), Overlay::<4>::new());
    for round in 0..3 {
        let world = &doors.on(&labels);
        for trip in keep::round() {
            assert!(errand::<_, Path<32>>(meter, (search, 700), world, trip) || round == 2);
        }
        assert!(!errand::<_, Path<32>>(meter, (search, 700), world, (POSTS[0], VAULT)));
        match round {
            0 => keep::shut_doors(meter, &mut doors),
            _ => assert!(doors.block(Cell::new(3, 3)).is_ok()),
        }
    }
    doors.restore(Cell::new(3, 3));
    let (mut hunt, guards) = (Hunt::<2, 6>::new(), [Cell::new(22, 19), Cell::new(40, 3)]);
    *hunt.probabilities_mut() = [Probability::ratio(1, 6); 6];
    hunt.start();
    meter
        .finish(|budget| hunt.step_by((&mut *search, &doors.on(&labels)), &guards, &POSTS, budget));
    keep::mix(meter, [0, 1].into_iter().filter_map(|guard| hunt.next(guard)));
    meter.answer(0);
}
